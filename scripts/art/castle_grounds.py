"""The castle's grounds that have an edge: water, lava and pits with their banks, carpet, grass and dirt."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from canvas import CELL, CLEAR, SIDES, Canvas, Colour, Point, Ramp, length
from castle_palette import EARTH, LEAF, NIGHT, SAND, SLATE, WATER, WINE, shade
from castle_walls import CORNERS, gap
from grounds import LAVA, VOID
from palette import FIRE, GOLD, PINK
from rng import Rng
from rulebook import Group, Rule, pattern
from tileset import Drawing

KERB = 5
# How far the edge of what is natural falls short along a cell's side. It is whole at the ends, so that all sides meet.
RAGGED = "0001122112334432233211001223321123221100"


@dataclass(frozen=True)
class Shore:
    edges: frozenset[Point]  # The steps to the neighbours that have another ground.
    radius: int  # Of the corners between two such sides.

    def depth(self, x: int, y: int) -> float:
        """How far a pixel lies inside the ground."""
        depth = min((length(*gap(x, y, step)) for step in self.edges), default=CELL)
        for dx, dy in CORNERS:
            across, down = gap(x, y, (dx, dy))
            if {(dx, 0), (0, dy)} <= self.edges and max(across, down) < self.radius:
                depth = min(depth, self.radius - length(self.radius - across, self.radius - down) + 0.4)
        return depth


# Gives a pixel of an edge its colour, from the colour that the middle of the ground has there.
Painter = Callable[[Shore, int, int, Colour], Colour]


@dataclass(frozen=True)
class Ground:
    name: str
    sign: str  # Its capital stands for the cells towards which the ground has an edge.
    middles: list[Canvas]  # With none, it is only an edge, on a ground that the layer below has drawn.
    painter: Painter
    radius: int
    bays: str = ""  # For a natural ground, the sign of the cells whose corners it rounds off.


def _strewn(name: str, fill: Colour, colours: Ramp, arts: tuple[str, ...], counts: tuple[int, ...]) -> list[Canvas]:
    """A variant for each count, with that many of some small drawings, whose digits are places in the ramp."""
    legend = {str(level): colour for level, colour in enumerate(colours)}
    variants = []
    for variant, count in enumerate(counts):
        rng = Rng("castle", name, variant)
        canvas = Canvas(fill=fill)
        for index in range(count):
            mark = Canvas.parse(rng.pick(arts), legend)
            row = (index * CELL + rng.between(0, CELL // 2)) // count
            canvas.paste(mark, rng.between(0, CELL - mark.width), min(row, CELL - mark.height))
        variants.append(canvas)
    return variants


def _sunken(bank: Ramp, shallows: Ramp) -> Painter:
    """A kerb of stone, the northern bank with a colour for each row, and then rings from the shore inwards."""
    def paint(shore: Shore, x: int, y: int, middle: Colour) -> Colour:
        depth = shore.depth(x, y)
        if depth < 0:
            return CLEAR
        if depth < 1:
            return SLATE[0]
        if depth < KERB:
            is_level, is_upright = shore.depth(x + 1, y) == depth, shore.depth(x, y + 1) == depth
            is_joint = (is_level and x % 10 == 4) or (is_upright and y % 10 == 4)
            return SAND[3] if is_joint else SAND[6] if depth >= KERB - 1 else SAND[5]
        drop = next((drop for drop in range(y) if shore.depth(x, y - 1 - drop) < KERB), CELL)
        if drop < len(bank):
            is_joint = (x + drop // 4 * 5) % 10 == 4
            return bank[min(drop + 4 * is_joint, len(bank) - 1)]
        if depth < KERB + 1:
            return bank[-1]
        ring = int(min(depth - KERB - 1, drop - len(bank)))
        ring += ring > 0 and int(RAGGED[(x + y) % CELL]) // 2
        return shallows[ring] if ring < len(shallows) else middle

    return paint


def _hemmed(shore: Shore, x: int, y: int, middle: Colour) -> Colour:
    depth = min(max(gap(x, y, step)) for step in shore.edges)
    braid = GOLD[1] if (x // 2 + y // 2) % 2 else GOLD[0]
    hem = (WINE[0], WINE[3], GOLD[1], WINE[1], WINE[1], braid, braid, WINE[1], WINE[1], GOLD[0])
    return hem[depth] if depth < len(hem) else middle


def _bordered(shore: Shore, x: int, y: int, middle: Colour) -> Colour:
    depth = min(max(gap(x, y, step)) for step in shore.edges)
    border = (SLATE[0], SAND[4], SAND[3], SAND[3], SLATE[0])
    return border[depth] if depth < len(border) else middle


def _carpet() -> Canvas:
    def colour_at(x: int, y: int) -> Colour:
        reach = abs(x % 20 - 9.5) + abs(y % 20 - 9.5)
        return WINE[4] if reach < 2 else WINE[3] if reach == 4 else WINE[1] if reach == 10 else WINE[2]

    return Canvas.of(CELL, CELL, colour_at)


def _frayed(rim: Colour) -> Painter:
    def paint(shore: Shore, x: int, y: int, middle: Colour) -> Colour:
        is_level = abs(shore.depth(x + 1, y) - shore.depth(x, y)) < 0.7
        depth = shore.depth(x, y) - int(RAGGED[x if is_level else y])
        return shade(48) if -1 <= depth < 0 else CLEAR if depth < 0 else rim if depth < 1 else middle

    return paint


def _fillet(ground: Ground) -> Canvas:
    """Rounds off a bay of a natural ground, in the top left corner of the cell that the bay holds."""
    bay = Shore(frozenset(((-1, 0), (0, -1))), ground.radius)

    def colour_at(x: int, y: int) -> Colour:
        return ground.middles[0].get(x, y) if bay.depth(x, y) < int(RAGGED[(x - y) % CELL]) / 2 - 0.5 else CLEAR

    return Canvas.of(CELL, CELL, colour_at)


def _edge(ground: Ground, edges: tuple[Point, ...], middle: Canvas) -> list[Drawing]:
    shore = Shore(frozenset(edges), ground.radius)
    return [Drawing(Canvas.of(CELL, CELL, lambda x, y: ground.painter(shore, x, y, middle.get(x, y))))]


def _lilies(water: Canvas) -> Canvas:
    pads = Canvas()
    for x, y, radius in ((15, 17, 7), (27, 27, 5)):
        pads.ball(x, y, radius, radius * 0.65, LEAF[2:5])
        pads.line(((x, y), (x + radius, y - 2)), CLEAR)
    pads.paste(Canvas.parse(".b.b. bbcbb .aba.", dict(zip("abc", (*PINK[1:], GOLD[2])))), 11, 13)
    return Canvas().paste(water).paste(pads.shadowed(1, 2))


def _group(ground: Ground) -> Group:
    inside, outside = ground.sign, ground.sign.upper()
    rules = []
    if ground.bays:
        bay = f"{inside}{inside}?/{inside}{ground.bays}?/???"
        rules.append(Rule(bay, [Drawing(_fillet(ground))], "flip_x: true, flip_y: true, stops: false"))
    else:
        for dx, dy in CORNERS:
            signs = {(0, 0): inside, (dx, 0): inside, (0, dy): inside, (dx, dy): outside}
            rules.append(Rule(pattern(signs), _edge(ground, ((dx, dy),), Canvas()), "stops: false"))
    for count in range(len(SIDES), 0, -1):
        for edges in combinations(SIDES, count):
            signs = {(0, 0): inside, **dict.fromkeys(edges, outside)}
            rules.append(Rule(pattern(signs), _edge(ground, edges, ground.middles[0] if ground.middles else Canvas())))
    if ground.middles:
        rules.append(Rule(inside, [Drawing(middle) for middle in ground.middles]))
    return Group(ground.name.capitalize(), rules)


def beds() -> Group:
    """Grass and dirt show at the edges of a ground that lies amid them, where the floor would otherwise show."""
    rules = []
    for middle, sign, colour in (("s", "g", LEAF[2]), ("u", "d", EARTH[2])):
        bed = [Drawing(Canvas(fill=colour))]
        for step, flip in (((-1, 0), "flip_x"), ((0, -1), "flip_y")):
            rules.append(Rule(pattern({(0, 0): middle, step: sign}), bed, f"{flip}: true"))
    return Group("Under other grounds", rules)


def grounds() -> list[Group]:
    ripples = ("...33333... 333.....333", "3333333", "..444... 33...333", "..1111111.. 11111111111 ...111111..",
               "33333.... .....3333", "...111111 1111111..")
    embers = ("..3333.. 33....33", "33333", ".44. 4334 .33.", "..3333.. .311113. 31000113 .311113. ..3333..")
    tufts = ("...4... 4..4..4 .4.3.4. .11111.", "4...4 .4.4. .111.", "..4 4.4 3.3 111", "..3333. 3333333 .3333..",
             ".5. 545 .1.", ".333333.. 333333333")
    stones = (".44. 4441 .111", "..33333. 33333333 .3333...", "11111", ".333. 33333", "44 11", "111... ...111",
              "....333333.... .33333333333.. 33333333333333 ..3333333333.. .....3333.....", ".444. 44441 44411 .111.")
    bank = (*[SAND[3]] * 3, SAND[1], *[SAND[2]] * 3, SAND[1], SAND[1], SAND[0])
    chasm = (*bank[:8], *[SAND[1]] * 3, *[SAND[0]] * 5, *[NIGHT[0]] * 4, VOID)
    pools = _strewn("water", WATER[2], WATER, ripples, (4, 5, 3, 4, 3))
    water = _sunken(bank, (WATER[4], WATER[3], WATER[3], WATER[3], WATER[3]))
    lava = _sunken((*bank[:4], LAVA[1], LAVA[1], LAVA[1], LAVA[0]), (FIRE[4], LAVA[4], LAVA[4], *[LAVA[3]] * 3))
    return [_group(ground) for ground in (
        Ground("water", "w", [*pools, _lilies(pools[2])], water, 14),
        Ground("lava", "l", _strewn("lava", LAVA[2], LAVA, embers, (3, 4, 3, 4)), lava, 14),
        Ground("pit", "p", [Canvas(fill=VOID)], _sunken(chasm, ()), 6),
        Ground("carpet", "c", [_carpet()], _hemmed, 0),
        Ground("grass", "g", _strewn("grass", LEAF[2], LEAF, tufts, (5, 6, 7, 4)), _frayed(LEAF[1]), 19, "o"),
        Ground("dirt", "d", _strewn("dirt", EARTH[2], EARTH, stones, (5, 6, 7, 4)), _frayed(EARTH[1]), 19, "."),
        Ground("tiles' border", "t", [], _bordered, 0),
    )]
