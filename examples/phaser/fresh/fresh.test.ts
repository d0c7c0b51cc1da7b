// Presses keys and takes stairs in headless Chromium, and holds each new map to the command line's export of it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { context } from "esbuild";
import { chromium } from "playwright-core";
import { property } from "../src/map";
import { floorAt, takeStairs } from "../test/descent";

declare const game: import("phaser").Game;

const SITE = "build/fresh";
const LEVEL = `${SITE}/maps/level.ron`;

test("a key press begins a run that passes its checks, and each exit leads one floor down", async (t) => {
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

  let seed = "";
  const awaitNewRun = async (): Promise<void> => {
    const next = await page.waitForFunction((old) => {
      const facts: { name: string; value: string }[] = game.cache.tilemap.get("level").data.properties;
      const shown = facts.find(({ name }) => name === "seed")?.value;
      return shown !== old && shown;
    }, seed);
    seed = String(await next.jsonValue());
    execFileSync("hedgerow", ["check", LEVEL, "--seed", seed, "--run"]);
  };
  await floorAt(page, 1);
  await awaitNewRun();
  await page.keyboard.press("Space");
  await awaitNewRun();

  execFileSync("hedgerow", ["export", LEVEL, "--seed", seed, "--run", "-o", `${SITE}/expected-{depth}.tmj`]);
  for (const depth of [1, 2, 3]) {
    const map = await floorAt(page, depth);
    assert.equal(property(map, "seed"), seed);
    assert.deepEqual(map.layers, JSON.parse(readFileSync(`${SITE}/expected-${depth}.tmj`, "utf8")).layers);
    await takeStairs(page, map);
  }
  await awaitNewRun();
  await floorAt(page, 1);
  assert.equal(pictures.length, new Set(pictures).size, "a picture was loaded twice");
  assert.deepEqual(errors, []);
});
