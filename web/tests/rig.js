// What each file of tests begins with: the site, a fresh profile for each test, a scratch folder and the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { Editor } from "./editor.js";
import { openSite, PROJECT } from "./site.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContext } from "playwright-core" */

/** Two caves, of which the western one grows from (5, 7) and the eastern one from (17, 7). */
export const CAVES = join(PROJECT, "web/tests/caves.ron");
export const VIEWPORT = { width: 1024, height: 640 };

export const site = await openSite();
after(site.close);

/**
 * @param {TestContext} t
 * @returns {Promise<BrowserContext>} A profile that has nothing stored. The test fails if a page of it throws, or asks
 * another host for anything.
 */
export async function freshProfile(t) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const profile = await site.browser.newContext({ viewport: VIEWPORT, permissions });
  /** @type {string[]} */
  const faults = [];
  profile.on("weberror", (thrown) => faults.push(thrown.error().message));
  profile.on("request", (request) => request.url().startsWith(site.address) || faults.push(request.url()));
  t.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  return profile;
}

/**
 * @param {BrowserContext} profile
 * @returns {Promise<Editor>} With the caves dropped on it.
 */
export async function withCaves(profile) {
  const editor = await Editor.open(profile, site.address);
  await editor.drop(CAVES);
  await editor.until(({ tabs, isFresh }) => isFresh && tabs.includes("caves.ron"));
  await editor.frames();
  return editor;
}

/**
 * @param {TestContext} t
 * @returns {string} A folder that lasts as long as the test.
 */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "hedgerow-web-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * @param {...string} words
 * @returns {string} What the desktop's program prints.
 */
export function hedgerow(...words) {
  return execFileSync(process.env.HEDGEROW ?? "hedgerow", words, { encoding: "utf8", stdio: "pipe" });
}

/**
 * Makes and unpacks zips with other code than the editor's.
 * @param {...string} words
 */
export function zipfile(...words) {
  execFileSync("python3", ["-m", "zipfile", ...words]);
}
