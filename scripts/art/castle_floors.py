"""The castle's floors that fill their cells: flagstones, planks, and those of the shop and the boss."""

from canvas import CELL, Canvas, Colour, grid, length
from castle_palette import CHECKS, GLAZE, LEAF, OAK, PARQUET, SAND, SLATE, WINE
from palette import GOLD, INK, IRON
from rng import Rng
from rulebook import Group, Rule
from tileset import Drawing

# The ways in which flags fill a cell, each flag as its left, top, width and height.
LAYOUTS = (
    ((0, 0, 24, 20), (24, 0, 16, 20), (0, 20, 14, 20), (14, 20, 26, 20)),
    ((0, 0, 16, 26), (16, 0, 24, 14), (16, 14, 24, 26), (0, 26, 16, 14)),
    ((0, 0, 40, 18), (0, 18, 22, 22), (22, 18, 18, 22)),
    ((0, 0, 26, 26), (26, 0, 14, 26), (0, 26, 18, 14), (18, 26, 22, 14)),
    ((0, 0, 18, 22), (18, 0, 22, 22), (0, 22, 40, 18)),
    ((0, 0, 22, 40), (22, 0, 18, 16), (22, 16, 18, 24)),
)


def _flag(canvas: Canvas, box: tuple[int, int, int, int], rng: Rng) -> None:
    left, top, width, height = box
    level = rng.pick((2, 3, 3, 4))
    canvas.rect(left, top, width, height, SLATE[1])
    canvas.rect(left, top, width - 1, height - 1, SLATE[level])
    canvas.rect(left + 1, top, width - 3, 1, SLATE[5 if level > 2 else 4])
    for x, y in ((0, 0), (width - 2, 0), (0, height - 2), (width - 2, height - 2)):
        canvas.put(left + x, top + y, SLATE[1])
    for _ in range(width * height // 160):
        x, y = left + rng.between(2, width - 7), top + rng.between(3, height - 4)
        canvas.rect(x, y, rng.between(2, 4), 1, SLATE[2 if level > 2 else 4])


def _flags(variant: int) -> Canvas:
    rng = Rng("castle flags", variant)
    canvas = Canvas()
    for box in LAYOUTS[variant % len(LAYOUTS)]:
        _flag(canvas, box, rng)
    return canvas


def _cracked(variant: int) -> Canvas:
    rng = Rng("castle cracks", variant)
    canvas = _flags(variant)
    x, y = rng.between(8, 24), rng.between(2, 10)
    for step in range(5):
        end = (x + rng.between(-3, 6), y + rng.between(2, 5))
        canvas.line(((x + 1, y), (end[0] + 1, end[1])), SLATE[5])
        canvas.line(((x, y), end), SLATE[0])
        if step == 2:
            canvas.line(((x, y), (x - 4, y + 2), (x - 6, y + 6)), SLATE[1])
        x, y = end
    return canvas


def _mossy(variant: int) -> Canvas:
    """Moss grows out of the joints round one spot."""
    rng = Rng("castle moss", variant)
    canvas = _flags(variant)
    joints = [(x, y) for x, y in grid(CELL - 2, CELL - 1) if canvas.get(x, y) == SLATE[1] and min(x, y) > 1]
    middle_x, middle_y = rng.pick([(x, y) for x, y in joints if 8 < min(x, y) and max(x, y) < 32])
    for x, y in joints:
        reach = length(x - middle_x, y - middle_y) + rng.between(0, 7)
        if reach < 24:
            canvas.rect(x, y, rng.between(1, 2), 1, LEAF[rng.pick((1, 1, 2))])
    cushions = Canvas()
    for radius in (4.5, 3.5, 3, 2.5, 2):
        spread = round(13 - 2 * radius)
        x, y = rng.pick([(x, y) for x, y in joints if length(x - middle_x, y - middle_y) < spread])
        cushions.ball(x, y + rng.between(-2, 2), radius + 0.5, radius * 0.7, (LEAF[1], LEAF[2], LEAF[3], LEAF[4]))
    canvas.paste(cushions.shadowed(1, 1))
    return canvas


def _drain() -> Canvas:
    canvas = Canvas()
    _flag(canvas, (0, 0, CELL, CELL), Rng("castle drain"))
    for y, radius, colour in ((20.5, 12, SLATE[5]), (19.5, 12, SLATE[0]), (19.5, 10.5, IRON[2]), (19.5, 9, INK)):
        canvas.oval(19.5, y, radius, radius, colour)
    for x, y in grid(CELL, CELL):
        if canvas.get(x, y) == INK and x % 4 in (1, 2):
            canvas.put(x, y, IRON[3 - x % 4])
    return canvas


def _rose() -> Canvas:
    """A slab of four cells with an inlaid star."""
    canvas = Canvas(2 * CELL, 2 * CELL)
    _flag(canvas, (0, 0, 2 * CELL, 2 * CELL), Rng("castle rose"))
    for radius, level in ((34, 1), (33, 5), (30, 1), (29, 2)):
        canvas.oval(40, 40, radius, radius, SLATE[level])
    for x, y in ((14, 14), (-14, 14), (14, -14), (-14, -14), (28, 0), (-28, 0), (0, 28), (0, -28)):
        for turn, level in ((1, 6), (-1, 1)):
            shoulder = (40 + round((x - turn * y) / 5), 40 + round((y + turn * x) / 5))
            canvas.polygon(((40, 40), shoulder, (40 + x, 40 + y)), SLATE[level])
    return canvas


def _slab(columns: int, rows: int) -> Canvas:
    """A long flag across two cells, between smaller ones, which hides the grid."""
    rng = Rng("castle slab", columns)
    canvas = Canvas(columns * CELL, rows * CELL)
    for left, top, width, height in ((0, 0, 20, 24), (20, 0, 38, 24), (58, 0, 22, 24), (0, 24, 30, 16),
                                     (30, 24, 24, 16), (54, 24, 26, 16)):
        _flag(canvas, (left, top, width, height) if columns > rows else (top, left, height, width), rng)
    return canvas


def _board(canvas: Canvas, left: int, top: int, width: int, height: int, level: int) -> None:
    canvas.rect(left, top, width, height, OAK[0])
    canvas.rect(left, top, width - 1, height - 1, OAK[level])
    canvas.rect(left, top, width - 1, 1, OAK[level + 1])


def _planks(variant: int) -> Canvas:
    rng = Rng("castle planks", variant)
    canvas = Canvas()
    for row, top in enumerate(range(0, CELL, 10)):
        level = 2 + row % 2
        joint = rng.between(6, 34) if (row + variant) % 2 else CELL + 2
        for left in (joint - 2 * CELL, joint):
            _board(canvas, left, top, 2 * CELL, 10, level)
        canvas.rect(0, top + 9, CELL, 1, OAK[1])
        canvas.rect(rng.between(0, 28), top + rng.between(3, 6), rng.between(5, 11), 1, OAK[level - 1])
        for y in (top + 2, top + 6):
            canvas.put(joint + 2, y, OAK[0])
    return canvas


def _parquet() -> Canvas:
    """Boards in a herringbone."""
    canvas = Canvas()
    for step in range(-8, 9):
        for band in (-CELL, 0, CELL):
            left, top = 10 * step + band, 10 * step
            _board(canvas, left, top, 20, 10, 3)
            _board(canvas, left, top + 10, 10, 20, 2)
    return canvas.recoloured(OAK, PARQUET)


def _marble(variant: int) -> Canvas:
    """Dark and light diamonds, with a stud of gold where four of them meet."""
    def colour_at(x: int, y: int) -> Colour:
        reach = abs(x - 19.5) + abs(y - 19.5)
        if min(x, CELL - 1 - x) + abs(y - 19.5) < 2 or min(y, CELL - 1 - y) + abs(x - 19.5) < 2:
            return GOLD[0]
        if reach == 20:
            return CHECKS[0]
        is_vein = variant and (x + y // 3 * 2 + 9 * variant) % 29 == 0
        return CHECKS[(3 if reach < 20 else 1) + int(is_vein or (reach == 19 and y < 20))]

    return Canvas.of(CELL, CELL, colour_at)


def _seal() -> Canvas:
    canvas = _marble(0)
    canvas.polygon(((20, 10), (30, 20), (20, 30), (10, 20)), SAND[3])
    canvas.polygon(((20, 12), (28, 20), (20, 28), (12, 20)), WINE[2])
    return canvas


def _tiles(variant: int) -> Canvas:
    """Glazed squares, with a small diamond of sandstone at each corner of the cell."""
    def colour_at(x: int, y: int) -> Colour:
        across, down = x % 20, y % 20
        corner = min(across + 1, 19 - across) + min(down + 1, 19 - down)
        is_outer = min(x + 1, CELL - 1 - x) < 10 and min(y + 1, CELL - 1 - y) < 10
        if corner < 4 and is_outer:
            return SAND[5 if down > 10 else 4]
        if across == 19 or down == 19 or (corner == 4 and is_outer):
            return GLAZE[0]
        is_dark = (x // 20 + y // 20) % 2
        is_worn = variant and (x * 3 + y // 2 * 7 + variant * 11) % 53 < 2 and y % 2
        return GLAZE[2 - is_dark + int(down == 0 or is_worn)]

    return Canvas.of(CELL, CELL, colour_at)


def floors() -> list[Group]:
    flags = [
        Rule("???/?../?..", [Drawing(_rose())], "chance: 0.05, every: (4, 4)"),
        Rule("???/?../???", [Drawing(_slab(2, 1))], "chance: 0.5, every: (4, 2), start: (2, 0)"),
        Rule("???/?.?/?.?", [Drawing(_slab(1, 2))], "chance: 0.5, every: (4, 4), start: (1, 2)"),
        Rule(".", [Drawing(_mossy(variant)) for variant in range(6)],
             "chance: 0.22, noise: (seed: 1, scale: 0.09, octaves: 2)"),
        Rule(".", [Drawing(_cracked(variant)) for variant in range(4)],
             "chance: 0.12, noise: (seed: 2, scale: 0.15, octaves: 1)"),
        Rule("-", [*(Drawing(_flags(variant), 12) for variant in range(12)), Drawing(_drain())]),
    ]
    marble = [Drawing(_marble(variant), 1 if variant else 4) for variant in range(3)]
    return [
        Group("Shop", [Rule("-", [Drawing(_parquet())])], tag="shop"),
        Group("Planks", [Rule("b", [Drawing(_planks(variant)) for variant in range(4)])]),
        Group("Boss", [Rule("t", [Drawing(_seal())], "every: (2, 2)"), Rule("-", marble)], tag="boss"),
        Group("Tiles", [Rule("t", [Drawing(_tiles(variant), 1 if variant else 3) for variant in range(3)])]),
        Group("Flagstones", flags),
    ]
