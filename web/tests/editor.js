// Works the editor in a page as a user does, and waits for what it shows.

import { readFile } from "node:fs/promises";

/** @import { BrowserContext, Page } from "playwright-core" */

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { role: string, name: string }} Widget
 * @typedef {object} Observed What `src/editor/app/page/observing.rs` writes.
 * @property {number} frames
 * @property {number} timeAtWork Times are in milliseconds.
 * @property {number} lastFrame
 * @property {number} longestTurn
 * @property {boolean} hasWork
 * @property {boolean} isFresh
 * @property {string[]} tabs
 * @property {string} view
 * @property {boolean | null} hasWon
 * @property {Point & { cell: number, width: number, height: number }} map The middle of its first cell, and its sizes.
 * @property {Widget[]} widgets
 * @typedef {{ hedgerow: { host: import("../hedgerow.js").Host, shelf: import("../shelf.js").Shelf } }} Running
 */

/** In milliseconds. Only a test that is about to fail waits this long. */
const PATIENCE = 60_000;

export class Editor {
  /** @type {string[]} What the page has thrown, or has logged as an error. */
  errors = [];
  /** Listing the widgets takes time, which a benchmark must not count. */
  withWidgets = true;
  /** @type {Set<string>} All that has been seen on the page, with the messages that have gone since. */
  seen = new Set();

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
  }

  /**
   * @param {BrowserContext} profile
   * @param {string} address
   * @returns {Promise<Editor>}
   */
  static async open(profile, address) {
    const editor = new Editor(await profile.newPage());
    await editor.page.goto(address);
    await editor.started();
    return editor;
  }

  async started() {
    await this.page.waitForFunction(() => "hedgerow" in window || document.querySelector("progress")?.hidden);
    await this.until(({ isFresh, frames, widgets }) => isFresh && frames > 1 && widgets.length >= +this.withWidgets);
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /**
   * @param {boolean} wakes Whether the editor is then asked to draw, which it does twice.
   * @returns {Promise<Observed>} What is shown once the browser has had its next frame.
   */
  async observe(wakes = false) {
    const json = await this.page.evaluate(
      async ([withWidgets, wakes]) => {
        await (wakes || new Promise(requestAnimationFrame));
        const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
        if (!cover.hidden) {
          throw new Error(cover.textContent);
        }
        const { host } = /** @type {Running} */ (/** @type {unknown} */ (window)).hedgerow;
        if (wakes) {
          host.wake();
        }
        return host.observe(withWidgets);
      },
      [this.withWidgets, wakes],
    );
    /** @type {Observed} */
    const observed = JSON.parse(json ?? "");
    for (const { name } of observed.widgets) {
      this.seen.add(name);
    }
    return observed;
  }

  /**
   * @template Found
   * @param {(observed: Observed) => Found} find
   * @param {string} what
   * @returns {Promise<Exclude<Found, false | null | undefined>>}
   */
  async until(find, what = String(find)) {
    for (const end = Date.now() + PATIENCE; ; ) {
      const observed = await this.observe();
      const found = find(observed);
      if (found) {
        return /** @type {Exclude<Found, false | null | undefined>} */ (found);
      }
      if (Date.now() > end) {
        const names = observed.widgets.map(({ name }) => name);
        throw new Error(`It never came to ${what}. The editor shows: ${names.join(" | ")}`);
      }
    }
  }

  /** Lets the editor take in the input so far, and draw what comes of it. */
  async frames() {
    const { frames } = await this.observe(true);
    await this.until((observed) => observed.frames >= frames + 2);
  }

  /** Waits until no work is left but background sweeps, and all that it wrote is in the browser's storage. */
  async kept() {
    await this.frames();
    await this.until(({ hasWork }) => !hasWork);
    await this.page.evaluate(() => /** @type {Running} */ (/** @type {unknown} */ (window)).hedgerow.shelf.flush());
  }

  /**
   * @param {string | RegExp} text
   * @returns {Promise<string>} All the text of the widget that has it.
   */
  async shown(text) {
    const has = (/** @type {Widget} */ { name }) => (typeof text === "string" ? name.includes(text) : text.test(name));
    return (await this.until(({ widgets }) => widgets.find(has), `showing ${text}`)).name;
  }

  /** @param {string} text A part of a message, which may have come and gone. */
  async said(text) {
    await this.until(() => [...this.seen].some((name) => name.includes(text)), `saying ${text}`);
  }

  /**
   * @param {string} name A menu's row may have its key after it.
   * @returns {Promise<Point>} The middle of a widget, once it has come to rest. A control goes before a label,
   * and the highest before others.
   */
  async widget(name) {
    /** @type {Widget | undefined} */
    let last;
    return this.until(({ widgets }) => {
      const exact = widgets.filter((widget) => widget.name.trim() === name).sort((a, b) => a.y - b.y);
      const row = widgets.find((widget) => widget.role === "Button" && widget.name.trim().startsWith(`${name} `));
      const before = last;
      last = exact.find(({ role }) => role !== "Label") ?? row ?? exact[0];
      return last?.x === before?.x && last?.y === before?.y && last;
    }, `a widget named ${name}`);
  }

  /** @param {...string} names */
  async press(...names) {
    for (const name of names) {
      await this.drag(await this.widget(name));
    }
  }

  /** @param {string} keys Parted by spaces. */
  async keys(keys) {
    for (const key of keys.split(" ")) {
      await this.#inNoTime(() => this.page.keyboard.press(key));
    }
  }

  /** @param {string} text It replaces what is in the field that has the keyboard. */
  async typeLine(text) {
    await this.keys("Control+a");
    await this.page.keyboard.insertText(text);
    await this.frames();
    await this.keys("Enter");
  }

  /** @param {...Point} points One point is a click. */
  async drag(...[first, ...rest]) {
    await this.page.mouse.move(first.x, first.y);
    await this.frames();
    if (rest.length === 0) {
      return this.#inNoTime(() => this.page.mouse.click(first.x, first.y));
    }
    await this.page.mouse.down();
    for (const { x, y } of rest) {
      await this.page.mouse.move(x, y);
      await this.frames();
    }
    await this.page.mouse.up();
    await this.frames();
  }

  /**
   * Slows the page's clock for a press, which on a busy machine would be too long for a click, or for one step in play.
   * It must not stop, or a sweep in the background would never come to the end of its turn.
   * @param {() => Promise<void>} press
   */
  async #inNoTime(press) {
    await this.page.evaluate(() => {
      const [now, start] = [performance.now.bind(performance), performance.now()];
      performance.now = () => start + (now() - start) / 30;
    });
    await press();
    await this.page.evaluate(() => Reflect.deleteProperty(performance, "now"));
    await this.frames();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Promise<Point>}
   */
  async cell(x, y) {
    const { map } = await this.observe();
    return { x: map.x + x * map.cell, y: map.y + y * map.cell };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Promise<string>} What the status bar says of a cell.
   */
  async pointAt(x, y) {
    const point = await this.cell(x, y);
    await this.page.mouse.move(point.x, point.y);
    await this.frames();
    await this.until(({ isFresh }) => isFresh);
    return this.shown(`(${x}, ${y})`);
  }

  /** @param {...string} files Files and folders of this machine, which the browser reads as it does after a real drop. */
  async drop(...files) {
    const devTools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await devTools.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
    }
    await devTools.detach();
  }

  /**
   * @param {() => Promise<void>} act
   * @returns {Promise<{ name: string, bytes: Buffer }>} What is downloaded because of it.
   */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}
