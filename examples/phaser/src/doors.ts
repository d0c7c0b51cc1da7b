// Who gets through which door.

import { type Point, property, type TiledObject } from "./map";

/** What the player has picked up. */
export class Pockets {
  readonly keys = new Set<string>();
  smallKeys = 0;
}

/** A door's first side is `room_a`, which is above it or to its left. */
function isOnOpeningSide(door: TiledObject, player: Point): boolean {
  const isInRoomA = door.width > door.height ? player.y < door.y : player.x < door.x;
  return property(door, "opens_from") === property(door, isInRoomA ? "room_a" : "room_b");
}

/** Whether the player, who touches an open door, is kept from going through it. */
export function turnsBack(door: TiledObject, player: Point, velocity: Point): boolean {
  if (property(door, "kind") !== "one_way") {
    return false;
  }
  const speedTowardsB = door.width > door.height ? velocity.y : velocity.x;
  const onward = property(door, "opens_from") === property(door, "room_a") ? speedTowardsB : -speedTowardsB;
  return onward < 0 && !isOnOpeningSide(door, player);
}

/** Pushes a shut door, which may use up a small key. Returns whether it opens. */
export function push(door: TiledObject, player: Point, pockets: Pockets): boolean {
  switch (property(door, "kind")) {
    case "locked":
      return pockets.keys.has(String(property(door, "key")));
    case "shortcut":
      return isOnOpeningSide(door, player);
    case "small_lock":
      if (pockets.smallKeys === 0) {
        return false;
      }
      pockets.smallKeys -= 1;
      return true;
    default:
      return true;
  }
}
