// The parts of Hedgerow's `tmj` export that the game reads itself. Phaser reads the rest.

export interface TiledMap {
  properties: TiledObject["properties"];
  tilesets: { name: string; image?: string; tiles?: { image?: string }[] }[];
  layers: { name: string; visible: boolean; objects?: TiledObject[] }[];
}

export interface Point {
  x: number;
  y: number;
}

export interface TiledObject {
  id: number;
  name: string;
  /** Its class. */
  type: string;
  x: number;
  y: number;
  width: number;
  height: number;
  rotation: number;
  visible: boolean;
  gid?: number;
  point?: boolean;
  ellipse?: boolean;
  polygon?: Point[];
  polyline?: Point[];
  properties: { name: string; type: string; value: PropertyValue }[];
}

/** A property of a class has its members. */
type PropertyValue = string | number | boolean | Record<string, unknown>;

/** Gives the map that comes after one: from a file, or grown on the spot. */
export type MapSource = (left: TiledMap) => Promise<TiledMap>;

/** Each picture, with the name of its tileset in Phaser. There, each picture of a collection is a tileset of its own. */
export function picturesOf(map: TiledMap): { name: string; image: string }[] {
  return map.tilesets.flatMap(({ name, image, tiles = [] }) =>
    image ? [{ name, image }] : tiles.flatMap((tile) => (tile.image ? [{ name: tile.image, image: tile.image }] : [])),
  );
}

export function objectsOf(map: TiledMap, layer: string): TiledObject[] {
  return map.layers.find(({ name }) => name === layer)?.objects ?? [];
}

/** The markers are in `Markers`, and in the layers that an artist's objects came from. */
export function markersOf(map: TiledMap): TiledObject[] {
  const others = ["Rooms", "Doorways", "Partitions"];
  const layers = map.layers.filter(({ name }) => !others.includes(name));
  return layers.flatMap(({ visible, objects = [] }) =>
    objects.map((object) => ({ ...object, visible: visible && object.visible })),
  );
}

/** The markers that the properties of an object refer to. */
export function referredTo(object: TiledObject, markers: TiledObject[]): TiledObject[] {
  const ids = object.properties.filter(({ type }) => type === "object").map(({ value }) => value);
  return markers.filter(({ id }) => ids.includes(id));
}

export function property(object: TiledObject | TiledMap, wanted: string): PropertyValue | undefined {
  return object.properties.find(({ name }) => name === wanted)?.value;
}
