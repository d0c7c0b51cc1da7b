// Work is not lost to a reload, a crash, a storage that fails or a second tab.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { Editor } from "./editor.js";
import { freshProfile, scratch, site, VIEWPORT, withCaves, zipfile } from "./rig.js";
import { CHROMIUM } from "./site.js";

/**
 * Paints a cell of the second row as Tunnel.
 * @param {Editor} editor
 * @param {number} x
 */
async function dab(editor, x) {
  await editor.keys("3");
  await editor.drag(await editor.cell(x, 1));
}

/**
 * @param {Editor} editor
 * @returns {Promise<number[]>} Which of the cells that these tests dab are painted.
 */
async function dabs(editor) {
  const painted = [];
  for (const x of [2, 3, 4]) {
    if (/painted Tunnel/i.test(await editor.pointAt(x, 1))) {
      painted.push(x);
    }
  }
  return painted;
}

/** @param {Editor} editor */
async function save(editor) {
  await editor.keys("Control+s");
  await editor.kept();
}

/**
 * @param {Editor} editor
 * @returns {Promise<string>} The kind of question that the browser puts before a reload, which is then called off.
 */
async function questionOnLeaving(editor) {
  const asked = editor.page.waitForEvent("dialog");
  await editor.page.evaluate(() => void setTimeout(() => location.reload()));
  await (await asked).dismiss();
  return (await asked).type();
}

test("a reload at once brings back saved and unsaved work without asking", async (t) => {
  const editor = await withCaves(await freshProfile(t));
  editor.page.on("dialog", (dialog) => assert.fail(`It asked: ${dialog.type()}`));
  await dab(editor, 2);
  await save(editor);
  await editor.press("File", "Samples", "Maze");
  await editor.keys("n");
  await editor.press("Tab caves.ron");
  await dab(editor, 3);
  await editor.reload();
  assert.deepEqual((await editor.observe()).tabs.toSorted(), ["Maze", "caves.ron"]);
  assert.equal(await editor.page.title(), "*caves.ron – Hedgerow");
  assert.deepEqual(await dabs(editor), [2, 3]);

  // What is given up stays away.
  await editor.keys("Alt+w");
  await editor.press("Don't save");
  await editor.until(({ tabs }) => tabs.length === 1);
  await editor.reload();
  assert.deepEqual((await editor.observe()).tabs, ["Maze"]);
  await editor.keys("Control+o");
  await editor.press("caves.ron", "Open");
  await editor.until(({ tabs }) => tabs.includes("caves.ron"));
  assert.deepEqual(await dabs(editor), [2]);
});

test("a save and an edit outlast a reload that ends the storage's work on them", async (t) => {
  const editor = await withCaves(await freshProfile(t));
  await editor.kept();
  await editor.page.evaluate(() => {
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...settings) {
      const transaction = begin.apply(this, settings);
      const stall = () => transaction.objectStore("files").count().addEventListener("success", stall);
      stall();
      return transaction;
    };
  });
  await dab(editor, 2);
  await editor.keys("Control+s");
  await editor.said("Saved");
  await dab(editor, 3);
  await editor.reload();
  assert.deepEqual(await dabs(editor), [2, 3]);
  await editor.kept();
  assert.equal(await editor.page.evaluate(() => localStorage.length), 0);
  const saved = await Editor.open(editor.page.context(), site.address);
  assert.deepEqual(await dabs(saved), [2]);
});

test("work outlasts a crash of the page and the end of the browser", async (t) => {
  const folder = scratch(t);
  const launch = () => chromium.launchPersistentContext(folder, { ...CHROMIUM, viewport: VIEWPORT });
  let profile = await launch();
  try {
    const editor = await withCaves(profile);
    await dab(editor, 2);
    await editor.kept();
    const devTools = await profile.newCDPSession(editor.page);
    // A page that has crashed never answers.
    devTools.send("Page.crash").catch(() => {});
    await editor.page.waitForEvent("crash");
    await profile.close();
    profile = await launch();
    assert.deepEqual(await dabs(await Editor.open(profile, site.address)), [2]);
  } finally {
    await profile.close();
  }
});

test("a full storage says so, keeps what it had, and takes the rest once there is room", async (t) => {
  const [profile, folder] = [await freshProfile(t), scratch(t)];
  const devTools = await profile.newCDPSession(await profile.newPage());
  await devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.address).origin, quotaSize: 500_000 });
  const editor = await withCaves(profile);
  await dab(editor, 2);
  await save(editor);
  writeFileSync(join(folder, "vast.png"), randomBytes(2_000_000));
  await editor.drop(join(folder, "vast.png"));
  await editor.shown("The browser's storage is full");
  await editor.keys("Escape");
  await dab(editor, 3);
  await save(editor);
  assert.equal(await questionOnLeaving(editor), "beforeunload");
  const other = await Editor.open(profile, site.address);
  assert.deepEqual(await dabs(other), [2]);
  await other.page.close();

  await editor.press("Your work is not being kept", "vast.png", "Delete…", "Delete");
  await editor.widget("Kept in this browser");
  await editor.reload();
  assert.deepEqual(await dabs(editor), [2, 3]);
});

test("a refused storage says so, and the work goes on and can be downloaded", async (t) => {
  const [profile, folder] = [await freshProfile(t), scratch(t)];
  await profile.addInitScript(() => {
    const refusal = new DOMException("The user has denied it.", "SecurityError");
    IDBFactory.prototype.open = () => {
      throw refusal;
    };
    Object.defineProperty(navigator, "locks", { value: { query: () => Promise.reject(refusal) } });
  });
  const editor = await Editor.open(profile, site.address);
  await editor.shown("The browser refuses to store files");
  await editor.keys("Escape");
  await editor.press("Level name");
  await editor.typeLine("Not to be lost");
  assert.equal(await questionOnLeaving(editor), "beforeunload");
  await editor.press("Your work is not being kept");
  const { name, bytes } = await editor.download(() => editor.press("Download everything"));
  writeFileSync(join(folder, name), bytes);
  zipfile("--extract", join(folder, name), folder);
  const [unsaved] = readdirSync(join(folder, "unsaved-work/levels"));
  assert.match(readFileSync(join(folder, "unsaved-work/levels", unsaved), "utf8"), /Not to be lost/);
});

test("a second tab says so, leaves the first its unsaved work, and asks it before its save replaces that", async (t) => {
  const profile = await freshProfile(t);
  const first = await withCaves(profile);
  await dab(first, 2);
  await first.kept();
  const second = await Editor.open(profile, site.address);
  await second.said("open in another tab");
  assert.deepEqual(await dabs(second), []);
  await dab(second, 3);
  await save(second);
  await first.shown(/has changed/);
  await first.keys("Enter");
  assert.deepEqual(await dabs(first), [2]);
  await first.reload();
  assert.equal(await first.page.title(), "*caves.ron – Hedgerow");
  await second.reload();
  assert.deepEqual(await dabs(second), [3]);
});

test("of two saves that cross, both are kept", async (t) => {
  const profile = await freshProfile(t);
  await profile.addInitScript(() => {
    // No tab hears of another's save, as if each were made in the same instant.
    BroadcastChannel.prototype.postMessage = () => {};
  });
  const first = await withCaves(profile);
  await dab(first, 2);
  await first.kept();
  const second = await Editor.open(profile, site.address);
  await dab(second, 3);
  await save(first);
  await save(second);
  const [backup] = /caves\.ron\.\d+\.bak/.exec(await second.shown("Another tab had just written")) ?? [""];
  await second.keys("Escape");
  assert.deepEqual(await dabs(second), [3]);
  await second.press("Kept in this browser", backup, "Open");
  await second.until(({ tabs }) => tabs.length === 2);
  assert.deepEqual(await dabs(second), [2]);
});
