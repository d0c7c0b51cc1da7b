// Prints the site's figures for the benchmarks, parted by spaces: node measure.js LEVEL CONDITION SEEDS
// They are the milliseconds to the first frame, of a slow dab, of a search, and of the longest turn during that search.

import { basename } from "node:path";
import { Editor } from "./editor.js";
import { openSite } from "./site.js";

/** @import { Observed, Point, Running } from "./editor.js" */

const RUNS = 3;
const WINDOW = { width: 1920, height: 1080 };
const [level, condition, seeds] = process.argv.slice(2);
const site = await openSite();
const freshProfile = () => site.browser.newContext({ viewport: WINDOW });

/** @returns {Promise<number>} */
async function firstFrame() {
  const profile = await freshProfile();
  const page = await profile.newPage();
  await page.goto(site.address, { waitUntil: "commit" });
  const time = await page.waitForFunction(() => {
    const json = /** @type {Partial<Running>} */ (window).hedgerow?.host.observe(false);
    return json && JSON.parse(json).frames > 0 && performance.now();
  });
  const milliseconds = Number(await time.jsonValue());
  await profile.close();
  return milliseconds;
}

/**
 * @param {Observed["map"]} map
 * @param {number} row From 0 to 1.
 * @returns {Point[]} A wavy line across the part of the map that is in view, clear of the panels.
 */
function wavyLine(map, row) {
  const [left, top] = [Math.max(map.x, 0.13 * WINDOW.width), Math.max(map.y, 0.11 * WINDOW.height)];
  const right = Math.min(map.x + map.cell * map.width, 0.72 * WINDOW.width);
  const bottom = Math.min(map.y + map.cell * map.height, 0.66 * WINDOW.height);
  return Array.from({ length: 100 }, (_, dab) => ({
    x: left + (right - left) * (0.05 + 0.008 * dab),
    y: top + (bottom - top) * (row + 0.04 * Math.sin(dab / 5)),
  }));
}

/**
 * Runs in the page. The pointer is down, and makes one stroke.
 * @param {Point[]} points
 * @returns {Promise<number[]>} The time of each dab until a frame has its layout.
 */
async function stroke(points) {
  const { host } = /** @type {Running} */ (/** @type {unknown} */ (window)).hedgerow;
  /** @returns {Observed} */
  const observe = () => JSON.parse(host.observe(false) ?? "");
  const times = [];
  for (const { x: clientX, y: clientY } of points) {
    const { frames } = observe();
    document.dispatchEvent(new MouseEvent("mousemove", { clientX, clientY }));
    while (observe().frames === frames) {
      await new Promise(requestAnimationFrame);
    }
    const first = observe();
    while (!observe().isFresh) {
      await new Promise(requestAnimationFrame);
    }
    times.push(first.lastFrame + observe().timeAtWork - first.timeAtWork);
  }
  return times;
}

/**
 * @param {Editor} editor
 * @returns {Promise<number>} The 99th percentile of four strokes, which are then undone.
 */
async function slowDab(editor) {
  const times = [];
  const { map } = await editor.observe();
  for (const [line, paint] of ["1", "2", "3", "2"].entries()) {
    const points = wavyLine(map, 0.1 + 0.2 * line);
    await editor.keys(paint);
    await editor.page.mouse.move(points[0].x, points[0].y);
    await editor.frames();
    await editor.page.mouse.down();
    times.push(...(await editor.page.evaluate(stroke, points)));
    await editor.page.mouse.up();
  }
  if (!(await editor.page.title()).startsWith("*")) {
    throw new Error("The strokes have painted nothing.");
  }
  await editor.keys("Control+z Control+z Control+z Control+z");
  return times.sort((a, b) => a - b)[Math.ceil(times.length * 0.99) - 1];
}

/**
 * @param {Editor} editor
 * @returns {Promise<[time: number, longestTurn: number]>}
 */
async function search(editor) {
  await editor.keys("F4");
  await editor.press("Where");
  await editor.typeLine(condition);
  await editor.kept();
  await editor.press("Seeds to try");
  await editor.keys("Control+a");
  await editor.page.keyboard.insertText(seeds);
  await editor.page.keyboard.press("Enter");
  const start = performance.now();
  let longest = 0;
  await editor.until(({ widgets, longestTurn }) => {
    longest = Math.max(longest, longestTurn);
    return widgets.some(({ name }) => name.includes(`of ${Number(seeds).toLocaleString("en")} seeds`));
  });
  return [performance.now() - start, longest];
}

const starts = [];
const dabs = [];
for (let run = 0; run < RUNS; run++) {
  starts.push(await firstFrame());
}
const editor = new Editor(await (await freshProfile()).newPage());
editor.withWidgets = false;
await editor.page.goto(site.address);
await editor.started();
await editor.drop(level);
await editor.until(({ tabs, isFresh }) => isFresh && tabs.includes(basename(level)));
await editor.kept();
for (let run = 0; run < RUNS; run++) {
  dabs.push(await slowDab(editor));
}
editor.withWidgets = true;
console.log(Math.min(...starts), dabs.sort((a, b) => a - b)[(RUNS - 1) / 2], ...(await search(editor)));
await site.close();
