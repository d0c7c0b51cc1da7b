import Phaser from "phaser";
import { LevelScene } from "./level-scene";
import type { TiledMap } from "./map";

declare global {
  interface Window {
    /** For the browser's console, and the test. */
    game: Phaser.Game;
  }
}

const MAPS = "maps/";

async function fetchMap(): Promise<TiledMap> {
  const response = await fetch(`${MAPS}level.tmj`);
  if (!response.ok) {
    throw new Error(`Export a level to public/${MAPS}level.tmj first.`);
  }
  return response.json();
}

async function main(): Promise<void> {
  const scene = new LevelScene(await fetchMap(), fetchMap, MAPS);
  window.game = new Phaser.Game({
    scale: { mode: Phaser.Scale.RESIZE },
    pixelArt: true,
    physics: { default: "arcade" },
    scene,
  });
}

main().catch((error: Error) => document.body.append(error.message));
