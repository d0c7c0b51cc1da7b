"""What hangs on the castle's walls, and the wood that stands behind them."""

from canvas import CELL, CLEAR, Canvas, Colour, Ramp, grid, length
from castle_palette import LEAF, NIGHT, SAND, SLATE, WINE
from figures import symmetric
from lights import EMBLEMS, FRAMES, flame
from palette import BLUE, GOLD, INK, IRON, RED, TEAL
from rng import Rng
from rulebook import Group, Rule
from tileset import Drawing

FACE = "?#?/###/---"


def _lancet(canvas: Canvas, half: int, top: int, bottom: int, colour: Colour) -> None:
    shoulder = top + half + 2
    canvas.polygon(((20 - half, bottom), (20 - half, shoulder), (22 - half, top + half // 2), (20, top - 1),
                    (18 + half, top + half // 2), (20 + half, shoulder), (20 + half, bottom)), colour)


def _window() -> Canvas:
    """Stained glass, and the moonlight that falls through it on the cell below."""
    canvas = Canvas(CELL, 2 * CELL)
    for half, top, colour in ((11, 2, SAND[1]), (10, 3, SAND[6]), (8, 6, SAND[0]), (7, 7, BLUE[2])):
        _lancet(canvas, half, top, 30, colour)
    for x, y in grid(CELL, CELL):
        if canvas.get(x, y) == BLUE[2]:
            is_lead = x in (19, 20) or y in (15, 22)
            pane = GOLD[2] if y < 15 else TEAL[3] if (x + y) % 9 < 2 else BLUE[3] if y < 22 else BLUE[2]
            canvas.put(x, y, BLUE[0] if is_lead else pane)
    canvas.block(8, 30, 24, 3, SAND, 6)
    canvas.rect(9, 33, 24, 1, SAND[1])
    for x, y in grid(16, 24):
        if x not in (7, 8) and y not in (10, 11) and abs(x - 7.5) < 26 - y:
            canvas.put(14 + x + y // 4, CELL + 9 + y, (170, 220, 255, 44))
    return canvas


def _slit() -> Canvas:
    canvas = Canvas()
    for half, top, bottom, level in ((7, 5, 32, 2), (6, 6, 31, 5), (3, 10, 28, 2)):
        _lancet(canvas, half, top, bottom, SAND[level])
    canvas.rect(18, 13, 3, 14, SAND[0])
    canvas.rect(15, 28, 10, 1, SAND[7])
    return canvas


def _tapestry(cloth: Ramp) -> Canvas:
    canvas = Canvas()
    canvas.polygon(((11, 4), (29, 4), (29, 36), (20, 30), (11, 36)), cloth[1])
    canvas = canvas.bevelled((GOLD[0], cloth[1], GOLD[1]))
    canvas.rect(13, 5, 2, 26, cloth[2])
    canvas.rect(26, 5, 2, 27, cloth[0])
    canvas.paste(symmetric("gg.gg ggggg .ffff .gggg .gggg .ggg. .ggg. ffff."), 15, 13)
    canvas.rect(8, 3, 24, 2, IRON[2])
    canvas.rect(8, 3, 24, 1, IRON[3])
    return canvas.outlined(SAND[0]).shadowed(2, 1)


def _arms() -> Canvas:
    """A shield on crossed swords."""
    canvas = Canvas()
    canvas.line(((8, 7), (30, 29)), IRON[3], 2)
    canvas.line(((25, 29), (30, 24)), GOLD[1], 2)
    canvas.paste(canvas.mirrored())
    shield = Canvas()
    shield.polygon(((13, 11), (27, 11), (27, 21), (24, 26), (20, 29), (16, 26), (13, 21)), INK)
    shield = shield.bevelled((GOLD[0], WINE[3], GOLD[2]))
    for x, y in grid(CELL, CELL):
        if shield.get(x, y) == WINE[3] and (x < 20) == (y < 19):
            shield.put(x, y, SAND[7])
    return canvas.outlined(SAND[0]).paste(shield.outlined(SAND[0])).shadowed(1, 1)


def _lit(canvas: Canvas, frame: int) -> Canvas:
    sconce = symmetric("lkkk kjjj .jii ..32 .kkj .jji ..21 ...1").inked(INK)
    return canvas.paste(sconce, 15, 21).paste(flame(10, 16, frame), 14, 7)


def _torch(frame: int) -> Canvas:
    def glow(x: int, y: int) -> Colour:
        reach = length(x - 19.5, y - 17) + frame % 2
        return (255, 196, 96, 84 if reach < 10 else 52 if reach < 14 else 24) if reach < 18 else CLEAR

    return _lit(Canvas.of(CELL, CELL, glow), frame)


def _niche(frame: int) -> Canvas:
    canvas = Canvas()
    for inset, level in ((0, 1), (1, 5), (3, 1), (4, 2)):
        left, right, top, bottom = 6 + inset, 34 - inset, 1 + inset, 38 - inset
        head = ((left, top + 3), (left + 3, top), (right - 3, top), (right, top + 3))
        canvas.polygon((*head, (right, bottom), (left, bottom)), SAND[level])
    for radius, colour in ((10, SAND[3]), (8, GOLD[0]), (6, GOLD[1])):
        canvas.oval(20, 18, radius - frame % 2 / 2, radius + 2, colour)
    canvas.rect(7, 35, 26, 1, SAND[7])
    return _lit(canvas, frame)


def _banner(emblem: str) -> Canvas:
    canvas = Canvas()
    canvas.polygon(((7, 3), (33, 3), (33, 34), (20, 39), (7, 34)), INK)
    canvas = canvas.bevelled((GOLD[0], RED[1], GOLD[1]))
    canvas.rect(9, 4, 2, 29, RED[2])
    canvas.rect(29, 4, 3, 29, RED[0])
    canvas.paste(symmetric(emblem), 14, 15)
    for row, colour in ((2, GOLD[2]), (3, GOLD[0])):
        canvas.rect(5, row, 30, 1, colour)
    return canvas.outlined(SAND[0]).shadowed(2, 0)


def figures() -> dict[str, list[Drawing]]:
    """The kit's markers for walls. Each is wide enough to hide what a rule has hung on the same cell."""
    return {
        "banner": [Drawing(_banner(emblem)) for emblem in EMBLEMS],
        "torch": [Drawing(_niche(frame)) for frame in FRAMES],
    }


def _ivy(variant: int) -> Canvas:
    rng = Rng("castle ivy", variant)
    canvas = Canvas()
    leaf = Canvas.parse(".43. 4332 .221 ..1.", {str(level): colour for level, colour in enumerate(LEAF)})
    bright = leaf.recoloured(LEAF[1:5], LEAF[2:])
    for x in rng.shuffled(range(3, 33, 4))[:4 + variant % 3 * 2]:
        reach = rng.between(6, 32 - abs(x - 18))
        canvas.rect(x + 2, 0, 1, reach, LEAF[0])
        for y in range(0, reach, 3):
            canvas.paste(rng.pick((leaf, leaf, bright)), x + (2 if y % 2 else -1) + rng.between(-1, 0), y)
    return canvas.shadowed(1, 1)


def _pine(variant: int) -> Canvas:
    """Tiers of boughs with the moon on their left."""
    rng = Rng("castle pine", variant)
    canvas = Canvas(2 * CELL, 2 * CELL)
    tiers = 5 - variant % 3
    middle, foot = 40 + rng.between(-2, 2) * (7 - tiers), rng.between(68, 72)
    canvas.oval(middle + 4, foot + 1, 5 * tiers, 7, NIGHT[0])
    canvas.rect(middle - 2, foot - 6, 4, 8, SAND[0])
    for tier in range(tiers):
        half, hem = 5 * (tiers - tier) + 3, foot - 7 - 11 * tier
        height = 17 if tier == tiers - 1 else 22
        bough = Canvas(2 * CELL, 2 * CELL)
        for x in range(-half, half + 1):
            across = x / half
            bottom = hem + round(4 * (1 - across * across)) - abs((x + tier * 2) % 6 - 3)
            first = hem - round(height * (1 - abs(across))) - 2
            for y in range(first, bottom + 1):
                light = -across + (y - hem) / 16 + (x + tier * 2) % 3 * 0.12
                bough.put(middle + x, y, NIGHT[5 if light > 0.55 else 4 if light > -0.1 else 3 if light > -0.7 else 2])
        canvas.paste(bough.outlined(NIGHT[0]))
    return canvas


def _undergrowth(variant: int) -> Canvas:
    rng = Rng("castle undergrowth", variant)
    canvas = Canvas()
    tuft = Canvas.parse("..b...b b.b..b. .bab.a. .aaaaa.", {"a": NIGHT[2], "b": NIGHT[3]})
    for row in range(2, 34, 12):
        canvas.paste(tuft.mirrored() if rng.between(0, 1) else tuft, rng.between(0, 32), row + rng.between(0, 6))
    x, y = rng.between(14, 24), rng.between(14, 24)
    if variant >= 4:
        canvas.oval(x + 2, y + 5, 12, 5, NIGHT[0])
        colours = (NIGHT[2], SLATE[0], SLATE[0], SLATE[1]) if variant == 4 else NIGHT[2:]
        for dx, dy, radius in ((0, -1, 8), (7, 3, 5), (-6, 4, 4)):
            canvas.ball(x + dx, y + dy, radius, radius * 0.8, colours)
    return canvas


def ornaments() -> list[Group]:
    hangings = [Drawing(_window(), 4), Drawing(_tapestry(BLUE), 2), Drawing(_arms()), Drawing(_slit()),
                Drawing(_torch(0), later_frames=[_torch(frame) for frame in FRAMES[1:]])]
    on_walls = [
        Rule(FACE, hangings, "chance: 0.7, every: (3, 1)"),
        Rule("?#?/?#?/?-?", [Drawing(_ivy(variant)) for variant in range(5)],
             "chance: 0.45, noise: (seed: 1, scale: 0.09, octaves: 2)"),
    ]
    # A pine is two cells wide and high, and keeps clear of all battlements.
    clearing = "???????/??####?/??####?/??####?/??####?/??####?/???????"
    pines = [Drawing(_pine(variant), origin=(0, 1)) for variant in range(6)]
    wood = [
        Rule(clearing, pines,
             "chance: 0.85, every: (2, 1), checker: Horizontal, noise: (seed: 3, scale: 0.08, octaves: 2)"),
        Rule(clearing, pines, "chance: 0.35, every: (2, 2)"),
        Rule("?????/?###?/?###?/?###?/?###?",
             [Drawing(_undergrowth(variant), 4 if variant < 4 else 1) for variant in range(7)], "chance: 0.4"),
    ]
    return [Group("On the walls", on_walls), Group("The wood", wood)]
