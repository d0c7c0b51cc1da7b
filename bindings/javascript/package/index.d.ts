/** A level, parsed once from the text of a packed level file. A seed is a whole number from 0 to 4294967295. */
export class Level {
  /** Throws an Error, with line and cause, if the text is not a valid level. */
  constructor(text: string);
  /** The `json` export of a seed, at a depth of the run from 1 to 1000. Without one, it is the first floor. */
  grow(seed: number, depth?: number): Layout;
  /** The first seed from `from` up to, but without, `to` that is playable and passes the level's checks. */
  firstPassing(from: number, to: number): number | undefined;
  /** The first such seed that passes on every floor of the run. */
  firstPassingRun(from: number, to: number): number | undefined;
  /** How many floors the run has. Throws if the level's `next` is not packed into it. */
  floors(): number;
  /** The `tmj` export of a seed at a depth, with shared tiles. Throws if the level's art is in files of its own. */
  tiles(seed: number, depth?: number): TiledMap;
  /** Gives back the level's memory now, and not when it is collected. It cannot be used afterwards. */
  free(): void;
}

export type Cell = [x: number, y: number];
export type Colour = [red: number, green: number, blue: number];
export type Rectangle = [x: number, y: number, width: number, height: number];
/** In cells. The middle of a cell is at a half. */
export type Point = [x: number, y: number];
/** An index into the layout's list of that name, or null if the seed has no such thing. */
export type Reference = { marker: number } | { door: number } | { room: number } | null;
/** A point is counted from the top left of its marker's cell, or else of the map. */
export type Value =
  | string
  | number
  | boolean
  | Reference
  | { colour: string }
  | { file: string }
  | { point: Point }
  | { enum: string; value: string | number }
  | { class: string; members: Props }
  | Value[];
export interface Props {
  [name: string]: Value;
}

/** Matrices are indexed by row, then column. */
export interface Layout {
  format: number;
  name: string;
  width: number;
  height: number;
  seed: number;
  depth: number;
  decor_seed: number;
  theme: string;
  flowers: number;
  offset: Cell;
  /** 0 is floor, 1 wall and 2 tunnel. */
  cells: number[][];
  /** An index into `rooms`, or -1. */
  room_of: number[][];
  rooms: Room[];
  doors: Door[];
  markers: Marker[];
  metrics: Record<string, number | null>;
  warnings: { code: string; message: string; cell: Cell | null }[];
  links: Link[];
  grounds: { name: string; blocks: boolean; colour: Colour }[];
  /** An index into `grounds`, or -1. */
  ground: number[][];
  obstacles: Cell[];
  marker_types: MarkerType[];
  next: string | null;
  /** These three are as in a level file, and are there only if the level or its prefabs have tiles. */
  tilesets?: Record<string, unknown>[];
  drawn_for?: Record<string, unknown>;
  tile_layers?: Record<string, unknown>[];
}

export interface Room {
  id: string;
  name: string;
  shape: string;
  cells: number;
  suite: number | null;
  tags: string[];
  props: Props;
  bounds: Rectangle | null;
  prefab: string | null;
  turn: number | null;
  origin: Cell | null;
  /** The id that it is listed under, in the level or in a pattern. A hall has none. */
  source: string | null;
  /** The id of the pattern that lists it. */
  pattern: string | null;
  /** The fewest links from the start, before any loops. */
  hops: number | null;
  main_path: boolean;
}

export interface Door {
  rooms: [number, number];
  cells: [Cell, Cell];
  kind: string;
  key: string | null;
  open: boolean;
  width: number;
  frame: boolean;
  from: number | null;
  name?: string;
  props?: Props;
}

export interface Marker {
  kind: string;
  name: string | null;
  cell: Cell;
  props: Props;
  room: number | null;
  size: [width: number, height: number];
  solid: boolean;
  fields: Props;
  own_name?: string;
  /** The name of the key that it is. */
  opens?: string;
  figure?: Figure;
}

/** A path, a zone or an artist's object, counted from the top left of its marker's cell. */
export interface Figure {
  shape: "point" | "rectangle" | "ellipse" | "polygon" | "path";
  offset: Point;
  size: Point;
  /** Counted from `offset`. */
  points: Point[];
  /** Degrees clockwise about `offset` plus half of `size`. */
  rotation: number;
  tile: { tileset: string; id: number; flip_x: boolean; flip_y: boolean; flip_diagonal: boolean } | null;
  layer: string | null;
  hidden: boolean;
  layer_look?: Record<string, unknown>;
  font?: Record<string, unknown>;
  /** An entity's pivot, as shares of its width and height. */
  origin?: [x: number, y: number];
  tags?: string[];
}

export interface Link {
  from: number;
  to: number;
  made: boolean;
  broken: boolean;
  length: number | null;
  hall: number | null;
  width: number;
  name?: string;
  props?: Props;
}

export interface MarkerType {
  name: string;
  solid: boolean;
  size: [width: number, height: number];
  picture: string | null;
  crop: Rectangle | null;
  light: number;
  colour: Colour | null;
  fields: Record<string, unknown>;
}

/** The fields of Tiled's JSON map that games read. It has the others too. */
export interface TiledMap {
  width: number;
  height: number;
  tilewidth: number;
  tileheight: number;
  properties: TiledProperty[];
  tilesets: TiledTileset[];
  layers: { name: string; type: string; visible: boolean; data?: number[]; objects?: TiledObject[] }[];
}

export interface TiledTileset {
  name: string;
  firstgid: number;
  columns: number;
  tilewidth: number;
  tileheight: number;
  /** A collection of single pictures has none, and each of its `tiles` has its own. */
  image?: string;
  tiles?: { id: number; image?: string }[];
}

export interface TiledObject {
  id: number;
  name: string;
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
  polyline?: { x: number; y: number }[];
  polygon?: { x: number; y: number }[];
  properties: TiledProperty[];
}

export interface TiledProperty {
  name: string;
  type: string;
  propertytype?: string;
  /** With the type `object`, the id of an object. With `class`, its members. */
  value: string | number | boolean | Record<string, unknown>;
}
