"""Packs a theme's art into one sheet, and describes it as a theme.ron."""

from collections.abc import Sequence

from canvas import CELL, QUARTER, Canvas, Point, Sprites
from theme import Art
from thing import Thing

COLUMNS = 48


class Shelves:
    """Lays drawings out in rows. Positions are in quarters."""

    def __init__(self) -> None:
        self._placed: list[tuple[Canvas, Point]] = []
        self._x = 0
        self._top = 0
        self._bottom = 0

    def start_row(self) -> None:
        self._x = 0
        self._top = self._bottom

    def add(self, drawings: Sequence[Canvas]) -> list[Point]:
        """Keeps the drawings of one name side by side."""
        width, height = drawings[0].width // QUARTER, drawings[0].height // QUARTER
        if self._x + width * len(drawings) > COLUMNS:
            self.start_row()
        places = [(self._x + width * index, self._top) for index in range(len(drawings))]
        self._placed.extend(zip(drawings, places))
        self._x += width * len(drawings)
        self._bottom = max(self._bottom, self._top + height)
        return places

    def sheet(self) -> Canvas:
        sheet = Canvas(COLUMNS * QUARTER, self._bottom * QUARTER)
        for drawing, (x, y) in self._placed:
            sheet.paste(drawing, x * QUARTER, y * QUARTER)
        return sheet


def _sprite_lines(sprites: Sprites, shelves: Shelves, indent: str) -> list[str]:
    """Rows of small sprites, then rows of large ones."""
    lines = []
    for size in (QUARTER, CELL):
        shelves.start_row()
        for name, drawings in sprites.items():
            if drawings[0].width == size:
                lines.append(f'{indent}"{name}": {shelves.add(drawings)},')
    return lines


def _thing_line(name: str, thing: Thing, shelves: Shelves) -> str:
    margin = thing.margin()

    def add(drawings: Sequence[Canvas]) -> list[Point]:
        return shelves.add([drawing.padded((margin - 1) * QUARTER) for drawing in drawings])

    fields = [f"at: {add(thing.drawings)}"]
    if thing.size != (1, 1):
        fields.append(f"size: {thing.size}")
    if thing.turned:
        fields.append(f"turned: {add(thing.turned)}")
    if margin:
        fields.append(f"margin: {margin}")
    if thing.animated:
        fields.append("animated: true")
    return f'        "{name}": ({", ".join(fields)}),'


def pack(art: Art) -> tuple[Canvas, str]:
    shelves = Shelves()
    lines = ["Theme(", "    format: 2,", '    sheet: "sheet.png",', f"    cell_px: {CELL},"]
    lines.append(f"    darkness: {art.darkness},")
    lines += ["    sprites: {", *_sprite_lines(art.sprites, shelves, " " * 8), "    },", "    grounds: {"]
    for name, pieces in art.grounds.items():
        lines += [f'        "{name}": {{', *_sprite_lines(pieces, shelves, " " * 12), "        },"]
    lines += ["    },", "    things: {"]
    shelves.start_row()
    by_height = sorted(art.things.items(), key=lambda item: max(item[1].size) + item[1].margin())
    lines += [_thing_line(name, thing, shelves) for name, thing in by_height]
    lines += ["    },", ")"]
    return shelves.sheet(), "\n".join(lines) + "\n"
