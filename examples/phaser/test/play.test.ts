// Plays yard.ron, and an exported run, in headless Chromium. `hedgerow` and `chromium` must be on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { context } from "esbuild";
import { chromium, type Page } from "playwright-core";
import type { LevelScene } from "../src/level-scene";
import { floorAt, takeStairs } from "./descent";

const SITE = "build/site";
const CELL_PX = 40;

/** Puts the player on a cell and holds a key for two seconds of the game's time. Returns the column that they end in. */
async function walk(page: Page, column: number, row: number, key: string): Promise<number> {
  await page.keyboard.down(key);
  const x = await page.evaluate(
    (start) => {
      const { body } = window.game.scene.getScene("level") as LevelScene;
      body.reset(start.x, start.y);
      for (let frame = 0; frame < 120; frame++) {
        window.game.headlessStep(performance.now(), 1000 / 60);
      }
      return body.center.x;
    },
    { x: (column + 0.5) * CELL_PX, y: (row + 0.5) * CELL_PX },
  );
  await page.keyboard.up(key);
  return Math.floor(x / CELL_PX);
}

/** Exports with some arguments, and opens the game on a map. The list fills with what goes wrong there. */
async function open(t: TestContext, exporting: string[], map: string): Promise<[Page, errors: string[]]> {
  mkdirSync(`${SITE}/maps`, { recursive: true });
  cpSync("public/index.html", `${SITE}/index.html`);
  execFileSync("hedgerow", ["export", ...exporting]);
  const bundler = await context({ entryPoints: ["src/main.ts"], bundle: true, outdir: `${SITE}/build` });
  t.after(() => bundler.dispose());
  const { port } = await bundler.serve({ servedir: SITE, host: "127.0.0.1", port: 0 });
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  t.after(() => browser.close());

  const page = await browser.newPage({ viewport: { width: 480, height: 480 } });
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (/tile/i.test(message.text())) {
      errors.push(message.text());
    }
  });
  page.setDefaultTimeout(120_000);
  await page.goto(`http://127.0.0.1:${port}/?map=${map}`);
  return [page, errors];
}

async function play(t: TestContext, theme: string): Promise<void> {
  const exporting = ["test/yard.ron", "--theme", theme, "-o", `${SITE}/maps/level.tmj`];
  const [page, errors] = await open(t, exporting, "level.tmj");
  await page.waitForFunction(() => (window.game?.scene.getScene("level") as LevelScene | null)?.body);
  await page.screenshot({ path: `build/yard-${theme}.png` });
  await page.evaluate(() => window.game.loop.sleep());

  const walks: [name: string, column: number, row: number, key: string, end: number][] = [
    ["a wall stops the player", 3, 3, "ArrowLeft", 1],
    ["a partition stops the player", 1, 3, "ArrowRight", 4],
    ["water stops the player", 1, 8, "ArrowRight", 2],
    ["a locked door stops the player", 1, 2, "ArrowRight", 4],
    ["an open door lets the player through", 1, 4, "ArrowRight", 8],
    ["a one-way door stops the player from behind", 1, 6, "ArrowRight", 4],
    ["a one-way door lets the player through from the front", 8, 6, "ArrowLeft", 1],
    ["the player walks onto the key", 3, 1, "ArrowLeft", 1],
    ["the locked door then opens", 1, 2, "ArrowRight", 8],
    ["the lever's door stops the player", 1, 5, "ArrowRight", 4],
    ["the player walks to the lever", 3, 7, "ArrowLeft", 1],
    ["the lever has opened its door", 1, 5, "ArrowRight", 8],
  ];
  for (const [name, column, row, key, end] of walks) {
    await t.test(name, async () => assert.equal(await walk(page, column, row, key), end));
  }
  await t.test("a trigger fires once as the player crosses it", async () => {
    const fired = await page.evaluateHandle(() => {
      const names: string[] = [];
      window.game.scene.getScene("level").events.on("trigger", ({ name }: { name: string }) => names.push(name));
      return names;
    });
    await walk(page, 5, 7, "ArrowRight");
    assert.deepEqual(await fired.jsonValue(), ["ambush"]);
  });
  await t.test("a guard walks to both ends of its patrol, and no farther", async () => {
    const columns = await page.evaluate((cellPx) => {
      const guard = window.game.scene.getScene("level").children.getByName("Ulf") as unknown as { x: number };
      const seen = new Set<number>();
      for (let frame = 0; frame < 400; frame++) {
        window.game.headlessStep(performance.now(), 1000 / 60);
        seen.add(Math.floor(guard.x / cellPx));
      }
      return [...seen].sort();
    }, CELL_PX);
    assert.deepEqual(columns, [5, 6, 7, 8]);
  });
  assert.deepEqual(errors, []);
}

test("the game in a theme of sprites", (t) => play(t, "garden"));
test("the game in a theme of rules", (t) => play(t, "castle"));

test("the game descends through the exports of a run, and then begins again", async (t) => {
  const exporting = ["fresh/level.ron", "--run", "-o", `${SITE}/maps/floor-{depth}.tmj`];
  const [page, errors] = await open(t, exporting, "floor-1.tmj");
  for (const depth of [1, 2, 3]) {
    await takeStairs(page, await floorAt(page, depth));
  }
  await floorAt(page, 1);
  assert.deepEqual(errors, []);
});

test("the game draws the tiles of a collection of pictures", async (t) => {
  mkdirSync(`${SITE}/maps`, { recursive: true });
  execFileSync("hedgerow", ["export", "test/yard.ron", "--cell-px", "4", "-o", `${SITE}/maps/post.png`]);
  writeFileSync(
    `${SITE}/maps/posts.ron`,
    `(format: 3, size: (3, 3), paint: ["###", "#.#", "###"],
      tilesets: [(name: "props", tile_px: (40, 40), pictures: [(id: 3, picture: "post.png", size: (40, 40))])],
      tile_layers: [(name: "Props", cell_px: (40, 40), tileset: "props", rows: ["3 _ _"])])`,
  );
  const [page, errors] = await open(t, [`${SITE}/maps/posts.ron`, "-o", `${SITE}/maps/posts.tmj`], "posts.tmj");
  await page.waitForFunction(() => (window.game?.scene.getScene("level") as LevelScene | null)?.body);
  const picture = await page.evaluate(() => {
    const layers = window.game.scene.getScene("level").children.list as Phaser.Tilemaps.TilemapLayer[];
    return layers.find(({ layer }) => layer?.name === "Props")?.getTileAt(0, 0)?.tileset?.image?.key;
  });
  assert.equal(picture, "post.png");
  assert.deepEqual(errors, []);
});
