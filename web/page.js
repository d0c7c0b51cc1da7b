// What the page does for the editor, and what it tells it. `src/browser/page.rs` is the editor's side of this.

import { askForFiles, listenForDrops } from "./arrivals.js";
import { copy, paste } from "./clipboard.js";
import { runJobsIn } from "./turns.js";

/** @import { Cover } from "./cover.js" */
/** @import { Host } from "./hedgerow.js" */
/** @import { Shelf } from "./shelf.js" */

/** In milliseconds. A browser may ask where to save a download before it reads it. */
const DOWNLOAD_LIFE = 600_000;

export class Page {
  #host = /** @type {Host} */ (/** @type {unknown} */ (undefined));
  #shelf;
  #cover;

  /**
   * @param {Shelf} shelf
   * @param {Cover} cover
   */
  constructor(shelf, cover) {
    this.#shelf = shelf;
    this.#cover = cover;
  }

  /** @param {Host} host The editor's end, which needs this page to be made. */
  serve(host) {
    this.#host = host;
  }

  /** @param {HTMLCanvasElement} canvas Where the editor is now running. */
  listen(canvas) {
    const host = this.#host;
    listenForDrops(host);
    window.addEventListener("keydown", (event) => this.#claimKey(event), { capture: true });
    window.addEventListener("hashchange", () => this.#openLink());
    window.addEventListener("beforeunload", (event) => this.#rescue() || event.preventDefault());
    document.addEventListener("visibilitychange", () => document.hidden && this.#rescue());
    // Running out of memory or stack is no panic, so the editor cannot tell of it.
    window.addEventListener("error", ({ error }) => {
      if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
        this.stop(String(error));
      }
    });
    canvas.addEventListener("webglcontextlost", () => {
      this.#rescue();
      this.#cover.fail("The browser has taken the graphics away. Reload the page to go on with your work.", "");
    });
    this.#openLink();
  }

  /** @returns {boolean} Whether the page can now end without a loss. */
  #rescue() {
    this.#host.rescue();
    return this.#shelf.noteWhatWaits();
  }

  /** @param {KeyboardEvent} event Such as F5, which is to play the level and not to reload the page. */
  #claimKey(event) {
    const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (this.#host.claimsKey(key ?? "", code ?? "", ctrlKey || metaKey, altKey, shiftKey)) {
      event.preventDefault();
    }
  }

  #openLink() {
    if (location.hash.length > 1) {
      this.#host.openLink(location.hash);
      // The level is among the stored files from now on, and a reload must not open it a second time.
      history.replaceState(history.state, "", this.address());
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array | undefined} bytes
   * @param {number} modified
   */
  keep(path, bytes, modified) {
    this.#shelf.keep(path, bytes, modified);
  }

  /** @returns {string | undefined} */
  storageFault() {
    return this.#shelf.fault;
  }

  /** @param {boolean} isFolder */
  askForFiles(isFolder) {
    askForFiles(this.#host, isFolder);
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE);
  }

  /** @param {string} text */
  copy(text) {
    copy(this.#host, text);
  }

  askForPaste() {
    paste(this.#host);
  }

  /** @param {string} title */
  setTitle(title) {
    document.title = title;
  }

  /** @returns {string} */
  address() {
    return location.href.split("#")[0];
  }

  /** @param {string} cause */
  stop(cause) {
    this.#cover.stop(cause);
    // The recovery copies that were on their way are still written.
    runJobsIn(0);
  }
}
