// Files and links, on their way in and out.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Editor } from "./editor.js";
import { CAVES, freshProfile, hedgerow, scratch, site, withCaves, zipfile } from "./rig.js";
import { PROJECT } from "./site.js";

/**
 * @param {string} folder
 * @returns {string} A new folder in it, with two rooms from Tiled and their picture.
 */
function roomsIn(folder) {
  const rooms = join(folder, "crypts");
  for (const name of ["room-door-objects.tmx", "room-short-passage.tmx", "four.png"]) {
    cpSync(join(PROJECT, "tests/rooms", name), join(rooms, name));
  }
  return rooms;
}

/**
 * @param {string} folder
 * @returns {Record<string, Buffer>}
 */
function filesIn(folder) {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

test("a dropped zip of rooms gives a kit, which is there after a reload", async (t) => {
  const [editor, folder] = [await withCaves(await freshProfile(t)), scratch(t)];
  zipfile("--create", join(folder, "from-the-artist.zip"), roomsIn(folder));
  await editor.drop(join(folder, "from-the-artist.zip"));
  await editor.said("Imported 2 rooms");
  await editor.reload();
  await editor.keys("Shift+K");
  await editor.shown("room-door-objects");

  const { bytes } = await editor.download(() => editor.press("File", "Download everything"));
  writeFileSync(join(folder, "all.zip"), bytes);
  zipfile("--extract", join(folder, "all.zip"), join(folder, "all"));
  assert.deepEqual(filesIn(join(folder, "all/crypts")), filesIn(join(folder, "crypts")));
  assert.match(readFileSync(join(folder, "all/crypts.ron"), "utf8"), /room-short-passage/);
  // The level has not been saved with its new kit, so the zip has that as unsaved work, whose paths still hold.
  const [unsaved] = readdirSync(join(folder, "all/unsaved-work/levels"));
  assert.match(readFileSync(join(folder, "all/unsaved-work/levels", unsaved), "utf8"), /crypts\.ron/);
  hedgerow("export", join(folder, "all/unsaved-work/levels", unsaved), "-o", join(folder, "unsaved.json"));
});

test("folders come in by a drop and files by a dialog, and a damaged zip leaves nothing", async (t) => {
  const [editor, folder] = [await Editor.open(await freshProfile(t), site.address), scratch(t)];
  cpSync(CAVES, join(folder, "game/floors/cellar.ron"));
  await editor.drop(join(folder, "game"));
  await editor.until(({ tabs }) => tabs.includes("cellar.ron"));

  await editor.keys("Control+o");
  const [chooser] = await Promise.all([editor.page.waitForEvent("filechooser"), editor.press("Add files…")]);
  await chooser.setFiles(CAVES);
  await editor.until(({ tabs }) => tabs.includes("caves.ron"));

  writeFileSync(join(folder, "bad.zip"), "PK and no more");
  await editor.drop(join(folder, "bad.zip"));
  await editor.shown("bad.zip: cannot unpack it");
  await editor.keys("Escape");
  await editor.press("Kept in this browser", "game/");
  assert.ok(!(await editor.observe()).widgets.some(({ name }) => name.startsWith("bad")));
  assert.equal((await editor.download(() => editor.press("Download"))).name, "game.zip");
});

test("a downloaded export equals the command line's, with the files beside it", async (t) => {
  const [editor, folder] = [await withCaves(await freshProfile(t)), scratch(t)];
  const exportAs = (/** @type {string} */ name) =>
    editor.download(async () => {
      await editor.keys("Control+Shift+E");
      await editor.press("Export to");
      await editor.typeLine(name);
    });
  const json = await exportAs("caves.json");
  hedgerow("export", CAVES, "-o", join(folder, "caves.json"));
  assert.deepEqual(json, { name: "caves.json", bytes: readFileSync(join(folder, "caves.json")) });

  const tiled = await exportAs("caves.tmx");
  writeFileSync(join(folder, tiled.name), tiled.bytes);
  zipfile("--extract", join(folder, "caves.zip"), join(folder, "downloaded"));
  mkdirSync(join(folder, "written"));
  hedgerow("export", CAVES, "-o", join(folder, "written/caves.tmx"));
  assert.ok(readdirSync(join(folder, "written")).length > 1);
  assert.deepEqual(filesIn(join(folder, "downloaded")), filesIn(join(folder, "written")));
});

test("a copied link opens in a fresh profile and replaces nothing, and a damaged one says why", async (t) => {
  const sender = await withCaves(await freshProfile(t));
  await sender.keys("3");
  await sender.drag(await sender.cell(2, 1));
  await sender.press("Next seed");
  await sender.keys("F6");
  await sender.press("File", "Copy link");
  await sender.said("Copied a link");
  const link = await sender.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site.address}#`));
  await sender.page.close();

  const editor = await Editor.open(await freshProfile(t), link);
  await editor.until(({ tabs, view }) => tabs.join() === "caves.ron" && view === "Graph");
  assert.equal(editor.page.url(), site.address);
  assert.ok(site.asked.every((path) => path.length < 100));
  await editor.keys("F2");
  assert.match(await editor.pointAt(2, 1), /painted Tunnel/i);
  const seeds = (await editor.observe()).widgets.map(({ name }) => name);
  assert.ok(seeds.includes("Seed 4") && !seeds.includes("Seed 3"));
  await editor.keys("1");
  await editor.drag(await editor.cell(2, 1));
  await editor.keys("Control+s");

  await editor.page.goto(link.slice(0, -20));
  await editor.shown("The link could not be opened");
  await editor.shown("cut it short");
  await editor.keys("Escape");
  await editor.page.goto(link);
  await editor.said("/links/caves-2/caves.ron");
  await editor.keys("F2 Alt+w");
  await editor.until(({ tabs }) => tabs.length === 1);
  assert.match(await editor.pointAt(2, 1), /painted Floor/i);
});
