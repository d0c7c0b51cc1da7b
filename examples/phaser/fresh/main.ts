// The game with no map files: each exit grows the next floor of a run. The last exit, and each key but the arrows,
// begins a new run, all of whose floors pass their checks.

import { Level } from "hedgerow";
import Phaser from "phaser";
import { LevelScene } from "../src/level-scene";
import { property, type TiledMap } from "../src/map";

const MAPS = "maps/";
const SEEDS_TO_TRY = 1000;

const response = await fetch(`${MAPS}level.ron`);
const level = new Level(await response.text());

async function beginRun(): Promise<TiledMap> {
  const from = Math.floor(Math.random() * (2 ** 32 - SEEDS_TO_TRY));
  const seed = level.firstPassingRun(from, from + SEEDS_TO_TRY);
  if (seed === undefined) {
    throw new Error(`None of ${SEEDS_TO_TRY} seeds passes the level's checks.`);
  }
  document.title = `Seed ${seed}`;
  return level.tiles(seed, 1);
}

async function descend(left: TiledMap): Promise<TiledMap> {
  const depth = Number(property(left, "depth"));
  return depth < level.floors() ? level.tiles(Number(property(left, "seed")), depth + 1) : beginRun();
}

const scene = new LevelScene(await beginRun(), descend, MAPS);
const game = new Phaser.Game({
  scale: { mode: Phaser.Scale.RESIZE },
  pixelArt: true,
  physics: { default: "arcade" },
  scene,
});
// For the browser's console, and the test.
Object.assign(window, { game });

window.addEventListener("keydown", ({ key, repeat }) => {
  if (!repeat && !key.startsWith("Arrow")) {
    void scene.goOn(beginRun);
  }
});
