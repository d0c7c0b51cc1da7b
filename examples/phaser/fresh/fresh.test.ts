// Presses keys in headless Chromium, and holds each new map to the command line's export of its seed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { context } from "esbuild";
import { chromium } from "playwright-core";

declare const game: import("phaser").Game;

const SITE = "build/fresh";
const LEVEL = `${SITE}/maps/level.ron`;

test("each key press grows a new level that passes its checks", async (t) => {
  cpSync("fresh/level.ron", LEVEL);
  cpSync("public/fresh.html", `${SITE}/index.html`);
  cpSync("node_modules/hedgerow/hedgerow_bg.wasm", `${SITE}/build/hedgerow_bg.wasm`);
  execFileSync("hedgerow", ["export", LEVEL, "-o", `${SITE}/maps/level.tmj`]);
  const entryPoints = { fresh: "fresh/main.ts" };
  const bundler = await context({ entryPoints, bundle: true, format: "esm", outdir: `${SITE}/build` });
  t.after(() => bundler.dispose());
  const { port } = await bundler.serve({ servedir: SITE, host: "127.0.0.1", port: 0 });
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  t.after(() => browser.close());

  const page = await browser.newPage({ viewport: { width: 480, height: 480 } });
  const errors: string[] = [];
  const pictures: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => request.url().endsWith(".png") && pictures.push(request.url()));
  page.setDefaultTimeout(180_000);
  await page.goto(`http://127.0.0.1:${port}/`);

  let shown = "";
  for (const key of ["Space", "n", "Enter"]) {
    const next = await page.waitForFunction((old) => {
      const map = "game" in window && game.cache.tilemap?.get("level")?.data;
      const facts = map && JSON.stringify(map.properties);
      return facts !== old && facts;
    }, shown);
    shown = await next.jsonValue();
    const seed = (await page.title()).replace("Seed ", "");
    execFileSync("hedgerow", ["check", LEVEL, "--seed", seed]);
    execFileSync("hedgerow", ["export", LEVEL, "--seed", seed, "-o", `${SITE}/expected.tmj`]);
    const layers = await page.evaluate(() => JSON.stringify(game.cache.tilemap.get("level").data.layers));
    assert.deepEqual(JSON.parse(layers), JSON.parse(readFileSync(`${SITE}/expected.tmj`, "utf8")).layers);
    await page.keyboard.press(key);
  }
  assert.equal(pictures.length, new Set(pictures).size, "a picture was loaded twice");
  assert.deepEqual(errors, []);
});
