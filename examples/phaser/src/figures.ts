// Where an object lies: its middle, the inside of a zone, and the way along a path.

import Phaser from "phaser";
import type { Point, TiledObject } from "./map";

function rotated({ x, y }: Point, degrees: number): Point {
  return new Phaser.Math.Vector2(x, y).rotate(Phaser.Math.DegToRad(degrees));
}

/** Where a point is that is counted from an object's position, which the object is rotated about. */
function onMap(object: TiledObject, point: Point): Point {
  const { x, y } = rotated(point, object.rotation);
  return { x: object.x + x, y: object.y + y };
}

/** A tile object stands on its bottom left, and any other hangs from its top left. */
export function middleOf(object: TiledObject): Point {
  return onMap(object, { x: object.width / 2, y: object.gid ? -object.height / 2 : object.height / 2 });
}

export function isZone(object: TiledObject): boolean {
  return !object.gid && !object.point && !object.polyline;
}

export function isInside(zone: TiledObject, place: Point): boolean {
  const { x, y } = rotated({ x: place.x - zone.x, y: place.y - zone.y }, -zone.rotation);
  if (zone.polygon) {
    return new Phaser.Geom.Polygon(zone.polygon.flatMap((corner) => [corner.x, corner.y])).contains(x, y);
  }
  const across = x / zone.width - 0.5;
  const down = y / zone.height - 0.5;
  return (zone.ellipse ? Math.hypot(across, down) : Math.max(Math.abs(across), Math.abs(down))) <= 0.5;
}

/** Gives the place of someone who has walked so far along a path, to and fro. */
export function patrol(object: TiledObject): (distance: number) => Point {
  const [first = object, ...rest] = (object.polyline ?? []).map((point) => onMap(object, point));
  const path = new Phaser.Curves.Path(first.x, first.y);
  for (const { x, y } of rest) {
    path.lineTo(x, y);
  }
  return (distance) => path.getPoint(1 - Math.abs(((distance / path.getLength()) % 2) - 1)) ?? first;
}
