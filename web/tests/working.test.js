// The editor's own work, in a browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Editor } from "./editor.js";
import { CAVES, freshProfile, hedgerow, scratch, site, withCaves } from "./rig.js";

test("it shows its progress, opens a sample in Design, and says where work is kept", async (t) => {
  const editor = await Editor.open(await freshProfile(t), site.address);
  const { tabs, view } = await editor.observe();
  assert.deepEqual([tabs, view], [["The manor grounds"], "Design"]);
  assert.equal(await editor.page.title(), "The manor grounds – Hedgerow");
  assert.equal(await editor.page.evaluate(() => document.querySelector("progress")?.position), 1);
  await editor.press("Kept in this browser");
  await editor.shown("No server has it");
  assert.deepEqual(editor.errors, []);
});

test("idle, it draws no frames", async (t) => {
  const editor = await withCaves(await freshProfile(t));
  let [last, idle] = [0, 0];
  await editor.until(({ frames }) => {
    [last, idle] = [frames, frames === last ? idle + 1 : 0];
    return idle === 30;
  });
});

test("without WebGL it says so plainly", async (t) => {
  const page = await (await freshProfile(t)).newPage();
  await page.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  await page.goto(site.address);
  await page.getByText("Hedgerow needs WebGL").waitFor();
  assert.equal(await page.getByRole("progressbar").isVisible(), false);
});

test("a painted wall is drawn, and the room regrows round it", async (t) => {
  const editor = await withCaves(await freshProfile(t));
  /** @returns {Promise<string[]>} */
  const row = async () => {
    const facts = [];
    for (let x = 0; x < 10; x++) {
      facts.push(await editor.pointAt(x, 7));
    }
    return facts;
  };
  const { x, y } = await editor.cell(6, 7);
  const picture = () => editor.page.screenshot({ clip: { x: x - 4, y: y - 4, width: 8, height: 8 } });
  const [floor, before] = [await picture(), await row()];
  assert.match(before[7], /in West/);
  await editor.keys("2");
  await editor.drag(await editor.cell(6, 0), await editor.cell(6, 21));
  const after = await row();
  assert.match(after[6], /painted Wall/i);
  assert.doesNotMatch(after[7], /in West/);
  const inWest = (/** @type {string[]} */ facts) => facts.slice(0, 6).filter((fact) => /in West/.test(fact)).length;
  assert.ok(inWest(after) > inWest(before), `${before.join("\n")}\n\n${after.join("\n")}`);
  assert.notDeepEqual(await picture(), floor);
});

test("a graph is drawn, and becomes a dungeon", async (t) => {
  const editor = await withCaves(await freshProfile(t));
  await editor.keys("F6");
  await editor.press("Node West");
  await editor.keys("a");
  await editor.typeLine("Vault");
  await editor.drag(await editor.widget("Node Vault"), await editor.widget("Node East"));

  await editor.press("Links");
  await editor.shown("West to Vault");
  await editor.shown("Vault to East");
  await editor.shown("3 rooms");
});

test("a search of 1,000 seeds finds those that the command line does", async (t) => {
  const editor = await withCaves(await freshProfile(t));
  const rows = hedgerow("seeds", CAVES, "--seeds", "0..1000", "--where", "path>=17").trim().split("\n").slice(1);
  assert.ok(rows.length > 0 && rows.length < 1000);
  await editor.keys("F4");
  await editor.press("Where");
  await editor.typeLine("path >= 17");
  await editor.shown(`${rows.length} of 1,000 seeds`);
  await editor.widget(`Seed ${rows[0].split(",")[0]}`);
});

test("a large map grows in pauses, and comes out as in a browser that cannot pause", async (t) => {
  const level = join(scratch(t), "vast.ron");
  const rooms = Array.from({ length: 3000 }, (_, room) => `(id: "r${room}", shape: Cave(cells: 40))`);
  writeFileSync(level, `(format: 2, size: (600, 600), connect: Corridors, rooms: [${rooms}])`);
  const figures = [];
  for (const canPause of [true, false]) {
    const profile = await freshProfile(t);
    await profile.addInitScript((canPause) => {
      const { Suspending, promising } = Object(WebAssembly);
      /** @param {() => Promise<void>} wait */
      function Noted(wait) {
        return new Suspending(() => Object.assign(window, { hasPaused: true }) && wait());
      }
      Object.assign(WebAssembly, { Suspending: canPause && Noted, promising: canPause && promising });
    }, canPause);
    const editor = await Editor.open(profile, site.address);
    await editor.page.evaluate(() => Reflect.deleteProperty(window, "hasPaused"));
    await editor.drop(level);
    figures.push(await editor.shown(/^600×600.*doors/));
    assert.equal(await editor.page.evaluate(() => "hasPaused" in window), canPause);
    await editor.page.close();
  }
  assert.equal(figures[0], figures[1]);
});

test("F5 plays and does not reload, and the arrows lead to the exit", async (t) => {
  const editor = await withCaves(await freshProfile(t));
  const claims = await editor.page.evaluateHandle(() => {
    /** @type {Record<string, boolean>} */
    const claims = {};
    addEventListener("keydown", (event) => Object.assign(claims, { [event.key]: event.defaultPrevented }), true);
    return claims;
  });
  await editor.keys("Control+l F5");
  assert.deepEqual(await claims.jsonValue(), { Control: false, l: false, F5: true });
  await editor.until(({ hasWon }) => hasWon === false);
  /** @type {Record<string, string>} */
  const arrows = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
  for (const letter of hedgerow("solve", CAVES).trim()) {
    await editor.keys(arrows[letter]);
  }
  await editor.until(({ hasWon }) => hasWon);
});

test("cells are cut and pasted through the clipboard, by the keys and by the menu", async (t) => {
  const editor = await withCaves(await freshProfile(t));
  await editor.keys("3");
  await editor.drag(await editor.cell(2, 1));
  await editor.keys("r");
  await editor.drag(await editor.cell(1, 0), await editor.cell(3, 2));
  await editor.keys("Control+x");
  assert.doesNotMatch(await editor.pointAt(2, 1), /painted/);
  await editor.keys("Control+v");
  await editor.shown("Click to put it down");
  await editor.drag(await editor.cell(10, 2));
  await editor.press("Edit", "Paste Ctrl+V");
  await editor.shown("Click to put it down");
  await editor.drag(await editor.cell(14, 2));
  assert.match(await editor.pointAt(10, 2), /painted Tunnel/i);
  assert.match(await editor.pointAt(14, 2), /painted Tunnel/i);
});
