// The parts of Hedgerow's `tmj` export that the game reads itself. Phaser reads the rest.

export interface TiledMap {
  tilesets: { name: string; image: string }[];
  layers: { name: string; objects?: TiledObject[] }[];
}

export interface TiledObject {
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
  gid?: number;
  properties: { name: string; value: string | number | boolean }[];
}

/** Gives the map of the next level to play: from a file, or grown on the spot. */
export type MapSource = () => Promise<TiledMap>;

export function objectsOf(map: TiledMap, layer: string): TiledObject[] {
  return map.layers.find(({ name }) => name === layer)?.objects ?? [];
}

export function property(object: TiledObject, wanted: string): string | number | boolean | undefined {
  return object.properties.find(({ name }) => name === wanted)?.value;
}
