// Takes the player down the stairs, for both games' tests.

import type { Page } from "playwright-core";
import type { LevelScene } from "../src/level-scene";
import type { TiledMap } from "../src/map";

type Game = import("phaser").Game;

/** Waits until the scene shows a floor at this depth, and returns its map. */
export async function floorAt(page: Page, depth: number): Promise<TiledMap> {
  const shown = await page.waitForFunction((wanted) => {
    const { game } = window as unknown as { game?: Game };
    const sign = game?.scene.getScene("level")?.children?.getByName("depth") as { text?: string } | null;
    return sign?.text === wanted && JSON.stringify(game?.cache.tilemap.get("level").data);
  }, `Depth ${depth}`);
  return JSON.parse(String(await shown.jsonValue()));
}

/** Puts the player on the exit of the map that is shown. */
export async function takeStairs(page: Page, map: TiledMap): Promise<void> {
  const exit = map.layers.flatMap(({ objects = [] }) => objects).find(({ type }) => type === "exit");
  if (!exit) {
    throw new Error("The map has no exit.");
  }
  await page.evaluate(({ x, y, width, height }) => {
    const { game } = window as unknown as { game: Game };
    (game.scene.getScene("level") as LevelScene).body.reset(x + width / 2, y - height / 2);
  }, exit);
}
