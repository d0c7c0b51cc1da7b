import Phaser from "phaser";
import { LevelScene } from "./level-scene";
import { property, type TiledMap } from "./map";

declare global {
  interface Window {
    /** For the browser's console, and the test. */
    game: Phaser.Game;
  }
}

const MAPS = "maps/";
const FIRST = new URLSearchParams(location.search).get("map") ?? "level.tmj";

async function fetchMap(name: string): Promise<TiledMap> {
  const response = await fetch(MAPS + encodeURIComponent(name));
  if (!response.ok) {
    throw new Error(`Export a level to public/${MAPS}${name} first.`);
  }
  return response.json();
}

/** Each floor from `hedgerow export --run` names the next. After the last, the game begins again. */
function fetchNext(left: TiledMap): Promise<TiledMap> {
  const next = String(property(left, "next"));
  return fetchMap(next.endsWith(".tmj") ? next : FIRST);
}

async function main(): Promise<void> {
  const scene = new LevelScene(await fetchMap(FIRST), fetchNext, MAPS);
  window.game = new Phaser.Game({
    scale: { mode: Phaser.Scale.RESIZE },
    pixelArt: true,
    physics: { default: "arcade" },
    scene,
  });
}

main().catch((error: Error) => document.body.append(error.message));
