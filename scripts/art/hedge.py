"""The garden's walls: hedges built leaf by leaf, and the flowers on them."""

from collections.abc import Callable

from canvas import QUARTER, SIDES, Canvas, Ramp, grid, length, ramp, tone
from palette import BLUE, GOLD, PINK, RED, WHITE, WOOD
from rng import Rng
from scatter import inside, scatter
from walls import FACE, GRASS, Shape

LEAF = ramp("0d1f24 12332f 18473a 1f5c3f 2b7343 3f8c45 5fa84b 8cc456 bfdf72")
TEXTURE = "hedge31"  # Of the seeds tried, the one whose leaves line up least across a large hedge.
RADIUS = 8
MARGIN = 2  # How far a leaf reaches from its middle.
# A leaf's lit side, body and the shade under it.
LEAVES = (
    ".++.. ++oo. +oooo -ooo- .---.",
    "..++. .+ooo +ooo- ooo-. ---..",
    "+++.. +ooo. -oooo .-ooo ..---",
    ".++o. +oooo -ooo- .-o-. ..-..",
    "..... .++o. +oooo -oo-- .--..",
)
BLOOMS = (
    "..bb... .bbbbb. bbbxbba bbxxxaa .bbxaa. .baaaa. .aa.aa.",
    ".bb.bb. .bbbbb. bbbxbba baxxxaa ..axa.. .aaaaa. ..a.a..",
    "..bb.. ..bb.. bbxxba bbxxaa ..ba.. ..aa..",
)
BUDS = (".b. bxa .a.", ".bb. bbxa baaa .aa.")
PETALS: tuple[Ramp, ...] = (
    (PINK[2], WHITE, GOLD[1]),
    (PINK[1], PINK[2], GOLD[2]),
    (GOLD[1], GOLD[2], WOOD[2]),
    (RED[2], RED[3], GOLD[3]),
    (BLUE[2], BLUE[3], WHITE),
    (*ramp("9a6fd0 c9a4f0"), GOLD[3]),
)


def leaf(canvas: Canvas, x: int, y: int, level: float, rng: Rng) -> None:
    legend = {"+": tone(LEAF, level + 1), "o": tone(LEAF, level), "-": tone(LEAF, level - 1)}
    canvas.paste(Canvas.parse(rng.pick(LEAVES), legend), x - 2, y - 2)


def _level(shape: Shape, x: int, y: int) -> float:
    """The top is dim deep in the hedge and bright along its rim; the face darkens towards the ground."""
    top = shape.depth(x, y, RADIUS, FACE)
    if top < 0:
        return 2.3 + top / FACE * 1.6
    glow = max(0.0, min(1.0, (19 - shape.depth(x, y, RADIUS, 3)) / 11))
    light = max(-1.0, min(1.0, shape.light(x, y, RADIUS)))
    if shape.dy > 0 and light < 0 and shape.depth(x, y, RADIUS) > 5:
        return 2.4 + glow * 3.3
    return 2.4 + glow * 2.8 + light * max(0.0, 1 - top / 7) * (1.6 if light > 0 else 2.2)


def _mound(rng: Rng) -> Callable[[int, int], float]:
    """A swell in the foliage: how much it lightens the leaves on top of it, and darkens those below."""
    cx, cy = rng.between(0, 19), rng.between(0, 19)
    height = rng.pick((0.6, 0.9, 1.2, 1.4))

    def near(x: int, y: int) -> float:
        return max(0.0, min(1.0, 1.5 - length(x - cx, y - cy) / 4.5))

    return lambda x, y: height * (near(x, y) - 0.9 * near(x - 3, y - 6))


def _scallops(rng: Rng) -> list[int]:
    """How far the leaves fall short along a side: never at its ends, where it meets the next quarter."""
    notches = [0] * QUARTER
    for middle in (rng.between(3, 4), rng.between(8, 11), rng.between(15, 16)):
        profile = rng.pick(((0, 1, 2, 1, 0), (1, 1, 2, 1, 0), (0, 1, 1, 1, 0), (0, 1, 2, 1, 1)))
        notches[middle - 2:middle + 3] = profile
    return notches


def _trim(canvas: Canvas, shape: Shape, rng: Rng) -> None:
    """Cuts the leaves back to the quarter's shape and outlines them."""
    across, down = _scallops(rng), _scallops(rng)

    def solid(x: int, y: int) -> bool:
        if shape.inner:
            return shape.depth(x, y, RADIUS) > 0
        return shape.depth(x + shape.dx * down[y % QUARTER], y + shape.dy * across[x % QUARTER], RADIUS) > 0

    for x, y in grid(QUARTER, QUARTER):
        if not solid(x, y):
            canvas.put(x, y, shape.ground(x, y))
        elif not all(solid(x + dx, y + dy) for dx, dy in SIDES):
            canvas.put(x, y, LEAF[0] if shape.dx > 0 or shape.dy > 0 else LEAF[1])


def quarter(shape: Shape, variant: int) -> Canvas:
    canvas = Canvas.of(QUARTER, QUARTER, lambda x, y: tone(LEAF, _level(shape, x, y) - 0.9))
    mound = _mound(Rng(TEXTURE, "mound", shape.name, variant))
    leaves = []
    for x, y, rng in scatter(TEXTURE, f"{shape.name}{variant}", 3.6, MARGIN):
        # Leaves on the sides repeat in every quarter, so none of them may stand out.
        spread = rng.unit() * 1.2 - 0.55 + mound(x, y) if inside(x, y, MARGIN) else rng.unit() * 0.9 - 0.4
        leaves.append((_level(shape, x, y) + min(spread, 1.5 if shape == GRASS else 0.9), x, y, rng))
    for level, x, y, rng in sorted(leaves, key=lambda item: item[:3]):
        leaf(canvas, x, y, level, rng)
    _trim(canvas, shape, Rng("trim", shape.name, variant))
    return canvas


def near_leaves(variant: int) -> Canvas:
    """The top of a hedge near its rim, where some leaves still catch the light."""
    canvas = quarter(GRASS, 2 * GRASS.variants + variant)
    rng = Rng("near leaves", variant)
    for x, y in rng.shuffled(grid(4, 4))[:7]:
        leaf(canvas, 2 + 5 * x, 2 + 5 * y, rng.pick((3, 3, 4)), rng)
    return canvas


def flower(variant: int) -> Canvas:
    canvas = quarter(GRASS, GRASS.variants + variant)
    rng = Rng("flower", variant)
    legend = dict(zip("abx", PETALS[variant % len(PETALS)]))
    blooms = Canvas(QUARTER, QUARTER)
    spots = rng.shuffled(((1, 2), (10, 0), (2, 10), (10, 9)))
    for art, (x, y) in zip((rng.pick(BLOOMS), rng.pick(BUDS + BLOOMS), rng.pick(BUDS)), spots):
        blooms.paste(Canvas.parse(art, legend), x + rng.between(0, 2), y + rng.between(0, 2))
    for x, y in grid(QUARTER, QUARTER):
        if blooms.opaque(x, y - 1) or blooms.opaque(x - 1, y - 1):
            canvas.put(x, y, LEAF[2])
    return canvas.paste(blooms)
