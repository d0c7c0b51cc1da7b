#!/usr/bin/env python3
"""Finds the way to the exit of a JSON export, fetching keys as needed, and prints it for `hedgerow play --moves`.

    hedgerow export levels/boss-key.ron -o level.json
    hedgerow play level.json --moves "$(python3 examples/find_exit.py level.json)"
"""
import json
import sys
from collections import deque
from typing import Any, Optional

Cell = tuple[int, int]

WALL, TUNNEL = 1, 2
MOVES = {(0, -1): "U", (0, 1): "D", (-1, 0): "L", (1, 0): "R"}


def as_cell(pair: list[int]) -> Cell:
    return pair[0], pair[1]


class Walk:
    """A player on a level: where they stand, the keys that they hold, and the moves that took them there."""

    def __init__(self, level: dict[str, Any]) -> None:
        self.level = level
        self.doors = {frozenset(map(as_cell, door["cells"])): dict(door) for door in level["doors"]}
        self.keys: set[str] = set()
        self.moves: list[str] = []
        self.cell = self.marked("start") or next(
            (x, y) for y, row in enumerate(level["cells"]) for x, kind in enumerate(row) if kind != WALL
        )

    def marked(self, kind: str) -> Optional[Cell]:
        return next((as_cell(marker["cell"]) for marker in self.level["markers"] if marker["kind"] == kind), None)

    def kind(self, cell: Cell) -> int:
        x, y = cell
        on_map = 0 <= x < self.level["width"] and 0 <= y < self.level["height"]
        return int(self.level["cells"][y][x]) if on_map else WALL

    def can_step(self, here: Cell, there: Cell) -> bool:
        if self.kind(there) == WALL:
            return False
        rooms = {self.level["room_of"][y][x] for x, y in (here, there)}
        if TUNNEL in (self.kind(here), self.kind(there)) or len(rooms) == 1:
            return True
        door = self.doors.get(frozenset((here, there)))
        return door is not None and (door["open"] or door["kind"] != "locked" or door["key"] in self.keys)

    def way_to(self, goals: set[Cell]) -> Optional[list[Cell]]:
        """The cells to step on to get to the nearest goal, with the keys held now."""
        came_from, queue = {self.cell: self.cell}, deque([self.cell])
        while queue:
            here = queue.popleft()
            if here in goals:
                way = []
                while here != self.cell:
                    way.append(here)
                    here = came_from[here]
                return way[::-1]
            for dx, dy in MOVES:
                there = here[0] + dx, here[1] + dy
                if there not in came_from and self.can_step(here, there):
                    came_from[there] = here
                    queue.append(there)
        return None

    def follow(self, way: list[Cell]) -> None:
        for there in way:
            move = MOVES[there[0] - self.cell[0], there[1] - self.cell[1]]
            door = self.doors.get(frozenset((self.cell, there)))
            # Opening a door takes a turn of its own.
            if door and not door["open"]:
                door["open"] = True
                self.moves.append(move)
            self.moves.append(move)
            self.cell = there

    def reach(self, goal: Cell) -> bool:
        """Fetches the nearest new key until the way is open. Keys are never used up, so none is fetched in vain."""
        markers = self.level["markers"]
        keys = [(as_cell(key["cell"]), key["name"]) for key in markers if key["kind"] == "key"]
        keys += [(as_cell(lever["cell"]), lever["opens"]) for lever in markers if "opens" in lever]
        while (way := self.way_to({goal})) is None:
            detour = self.way_to({cell for cell, name in keys if name not in self.keys})
            if detour is None:
                return False
            self.follow(detour)
            self.keys.update(name for cell, name in keys if cell == self.cell)
        self.follow(way)
        return True


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: find_exit.py LEVEL.json")
    with open(sys.argv[1], encoding="utf-8") as file:
        level = json.load(file)
    if not any(marker["kind"] == "exit" for marker in level["markers"]):
        sys.exit("the level has no exit")
    walk = Walk(level)
    goal = walk.marked("exit")
    if goal is None or not walk.reach(goal):
        sys.exit("there is no way to the exit")
    print("".join(walk.moves))


if __name__ == "__main__":
    main()
