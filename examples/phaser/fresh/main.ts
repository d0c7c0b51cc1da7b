// The game with no map files: each exit, and each key but the arrows, grows a new level that passes its checks.

import { Level } from "hedgerow";
import Phaser from "phaser";
import { LevelScene } from "../src/level-scene";

const MAPS = "maps/";
const SEEDS_TO_TRY = 1000;

const response = await fetch(`${MAPS}level.ron`);
const level = new Level(await response.text());

async function growMap() {
  const from = Math.floor(Math.random() * (2 ** 32 - SEEDS_TO_TRY));
  const seed = level.firstPassing(from, from + SEEDS_TO_TRY);
  if (seed === undefined) {
    throw new Error(`None of ${SEEDS_TO_TRY} seeds passes the level's checks.`);
  }
  document.title = `Seed ${seed}`;
  return level.tiles(seed);
}

const scene = new LevelScene(await growMap(), growMap, MAPS);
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
    void scene.goOn();
  }
});
