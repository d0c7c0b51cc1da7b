"""The castle theme, which is made of tile rules and borrows its things and figures from the dungeon."""

import png
from canvas import CELL
from castle_doors import arches, doors
from castle_floors import floors
from castle_grounds import beds, grounds
from castle_ornaments import figures, ornaments
from castle_palette import NIGHT
from castle_walls import shadows, walls
from rulebook import Layer, Rulebook, rules_text

SIGNS = {
    "b": 'Is(["planks"])',
    "t": 'Is(["tiles"])',
    "T": 'Is(["floor"])',
    "c": 'Is(["carpet"])',
    "C": 'Not(["carpet"])',
    "o": 'Is(["dirt", "floor", "planks", "tiles"])',
    "s": 'Is(["lava", "pit", "water"])',
    "u": 'Is(["grass", "lava", "pit", "water"])',
    # These grounds run on under the walls, and what is natural also under the grounds that are drawn over it.
    **{name[0]: f'Is(["{name}"])' for name in ("water", "lava", "pit", "grass", "dirt")},
    **{name[0].upper(): f'Not(["{name}", "wall"])' for name in ("water", "lava", "pit")},
    "G": 'Not(["grass", "lava", "pit", "wall", "water"])',
    "D": 'Not(["dirt", "grass", "lava", "pit", "wall", "water"])',
}


def rulebook() -> Rulebook:
    layers = [
        Layer("floor", [beds(), *floors()]),
        Layer("grounds", grounds()),
        Layer("walls", walls()),
        Layer("shadows", shadows()),
        Layer("ornaments", ornaments()),
        Layer("doors", doors()),
        Layer("arches", arches(), is_over=True),
    ]
    return Rulebook("castle", (2, 3), layers, SIGNS, figures())


def castle_files() -> dict[str, bytes]:
    book = rulebook()
    tileset = book.tileset()
    fields = ("format: 3", f"cell_px: {CELL}", f"fill: {NIGHT[1][:3]}", 'base: "dungeon"')
    return {
        "theme.ron": "".join(("Theme(\n", *(f"    {field},\n" for field in fields), ")\n")).encode(),
        "rules.ron": rules_text(book, tileset).encode(),
        "castle.tsx": tileset.tsx().encode(),
        "sheet.png": png.encode(tileset.sheet()),
    }
