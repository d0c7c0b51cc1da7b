"""Packs drawings of whole cells into a sheet, and describes it as a Tiled tileset."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from canvas import CELL, CLEAR, Canvas, Colour, Point, grid

COLUMNS = 24
FRAME_MS = 140


@dataclass(frozen=True)
class Drawing:
    """One tile, or a stamp of several."""

    canvas: Canvas
    weight: int = 1
    origin: Point = (0, 0)  # Which of its cells lies on the cell that the rule matched.
    is_solid: bool = False
    is_mirrored: bool = False  # Only for a drawing that is one cell wide.
    later_frames: Sequence[Canvas] = ()


class Tileset:
    """A stamp stays in one piece on the sheet, and equal drawings share their tiles."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._tiles: dict[int, Canvas] = {}
        self._first_ids: dict[tuple[Colour, ...], int] = {}
        self._first_free = 0
        self._solid: set[int] = set()
        self._animations: dict[int, list[int]] = {}

    def _rows(self) -> int:
        return max(self._tiles, default=-1) // COLUMNS + 1

    def start_row(self) -> None:
        self._first_free = self._rows() * COLUMNS

    def _place(self, canvas: Canvas) -> int:
        key = tuple(canvas.pixels)
        if key not in self._first_ids:
            columns = canvas.width // CELL
            cells = grid(columns, canvas.height // CELL)
            first = next(first for first in count(self._first_free) if first % COLUMNS + columns <= COLUMNS
                         and all(first + y * COLUMNS + x not in self._tiles for x, y in cells))
            for x, y in cells:
                self._tiles[first + y * COLUMNS + x] = canvas.crop(x * CELL, y * CELL, CELL, CELL)
            self._first_ids[key] = first
        return self._first_ids[key]

    def add(self, drawing: Drawing) -> None:
        first = self._place(drawing.canvas)
        if drawing.is_solid:
            self._solid.update(tile for tile, _ in self.tiles_of(drawing))
        if drawing.later_frames:
            self._animations[first] = [first, *map(self._place, drawing.later_frames)]

    def tiles_of(self, drawing: Drawing) -> list[tuple[int, Point]]:
        """The ids of its tiles that are not blank, each with its steps from the cell of the rule."""
        first = self._first_ids[tuple(drawing.canvas.pixels)]
        cells = grid(drawing.canvas.width // CELL, drawing.canvas.height // CELL)
        placed = [(first + y * COLUMNS + x, (x - drawing.origin[0], y - drawing.origin[1])) for x, y in cells]
        return [(tile, step) for tile, step in placed if set(self._tiles[tile].pixels) != {CLEAR}]

    def _size(self) -> Point:
        return COLUMNS * CELL, self._rows() * CELL

    def sheet(self) -> Canvas:
        sheet = Canvas(*self._size())
        for tile, canvas in self._tiles.items():
            sheet.paste(canvas, tile % COLUMNS * CELL, tile // COLUMNS * CELL)
        return sheet

    def _opaque_runs(self) -> list[Point]:
        runs: list[Point] = []
        for tile, canvas in sorted(self._tiles.items()):
            if all(colour[3] == 255 for colour in canvas.pixels):
                first = runs.pop()[0] if runs and runs[-1][1] == tile - 1 else tile
                runs.append((first, tile))
        return runs

    def _described(self) -> list[int]:
        return sorted(self._solid | set(self._animations))

    def _json(self, tile: int) -> str:
        data: dict[str, object] = {"id": tile}
        if tile in self._solid:
            box = {"height": CELL, "id": 1, "width": CELL, "x": 0, "y": 0}
            data["objectgroup"] = {"draworder": "index", "objects": [box], "type": "objectgroup"}
        if tile in self._animations:
            data["animation"] = [{"duration": FRAME_MS, "tileid": frame} for frame in self._animations[tile]]
        return json.dumps(data, separators=(",", ":"), sort_keys=True)

    def ron_lines(self) -> list[str]:
        """The copy of the tileset that a rules.ron holds."""
        head = (f'name: "{self._name}", file: "{self._name}.tsx", tile_px: {CELL, CELL}, '
                f'sheet: (picture: "sheet.png", size: {self._size()}), opaque: {self._opaque_runs()}')
        tiles = [f"            {json.dumps(self._json(tile))}," for tile in self._described()]
        return [f"        ({head}, tiles: [", *tiles, "        ]),"]

    def tsx(self) -> str:
        width, height = self._size()
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<tileset version="1.10" name="{self._name}" tilewidth="{CELL}" tileheight="{CELL}" '
            f'tilecount="{self._rows() * COLUMNS}" columns="{COLUMNS}">',
            f' <image source="sheet.png" width="{width}" height="{height}"/>',
        ]
        for tile in self._described():
            lines.append(f' <tile id="{tile}">')
            if tile in self._solid:
                box = f'   <object id="1" x="0" y="0" width="{CELL}" height="{CELL}"/>'
                lines += ['  <objectgroup draworder="index">', box, "  </objectgroup>"]
            if tile in self._animations:
                frames = [f'   <frame tileid="{frame}" duration="{FRAME_MS}"/>' for frame in self._animations[tile]]
                lines += ["  <animation>", *frames, "  </animation>"]
            lines.append(" </tile>")
        return "\n".join([*lines, "</tileset>", ""])
