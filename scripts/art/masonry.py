"""The dungeon's walls: capstones around dark rubble over a brick face, and what grows on them."""

from canvas import QUARTER, SIDES, Canvas, Colour, grid, length, ramp, tone
from palette import BLUE, GOLD, INK, RED, WHITE
from rng import Rng
from scatter import inside, scatter
from walls import FACE, GRASS, Shape

ROCK = ramp("25243a 303149 393b54 43475f 4f556c")
CAP = ramp("45465f 6c6f87 8b8fa2 a3a7b4 c5c6c6")
BRICK = ramp("271c2e 442b3c 5c3843 76494a 916055")
MOSS = ramp("2f4a48 3f6549 59834e 86a95c")
STEM = ramp("a3978f e0d5bf")
RADIUS = 3
CAP_WIDTH = 7
COURSE = 4
MARGIN = 3
TOADSTOOL = "..bbbb.. .bxbbba. bbbbbxaa baxaaaaa ..tss... ...ts... ...ts..."
BUTTON = ".bba. bxbaa .ts.. .ts.."
CAPS = ((RED[1], RED[2], WHITE), (BLUE[2], BLUE[3], WHITE), (GOLD[0], GOLD[1], GOLD[3]))


def _rubble(name: str) -> Canvas:
    """Packed stones: every pixel belongs to the nearest of some scattered points."""
    stones = [(x + rng.unit(), y + rng.unit(), rng.pick((1, 2, 2, 3)) if inside(x, y, MARGIN) else 2)
              for x, y, rng in scatter("rubble", name, 5.5, MARGIN)]
    owner = {(x - 1, y - 1): min(stones, key=lambda stone: length(stone[0] - x + 1, (stone[1] - y + 1) * 1.25))
             for x, y in grid(QUARTER + 2, QUARTER + 2)}

    def colour_at(x: int, y: int) -> Colour:
        stone = owner[x, y]
        if stone != owner[x + 1, y] or stone != owner[x, y + 1]:
            return ROCK[1]
        return ROCK[stone[2] + (stone != owner[x, y - 1] and x < stone[0] + 1)]

    return Canvas.of(QUARTER, QUARTER, colour_at)


def _brick(shape: Shape, variant: int, x: int, y: int) -> Colour:
    row, line = divmod(max(0, y - QUARTER + FACE), COURSE)
    column, at = divmod(x + row % 2 * 5 + 2, 10)
    if line == 0 and row == 0:
        return BRICK[0]
    if line == 0 or at == 0:
        return BRICK[1]
    # Only the brick that lies wholly within the quarter may differ between variants.
    odd = Rng("brick", shape.name, variant, row).pick((-1, 0, 0, 1)) if column == 1 else 0
    return tone(BRICK[2:], (row < 2) + odd + (line == 1 and at < 7) * (row > 0))


def _cap(shape: Shape, x: int, y: int, joint: int, level: int) -> Colour:
    """Capstones are jointed at the end of each quarter, and along a straight side also at `joint`."""
    def depth(dx: int, dy: int) -> float:
        return shape.depth(x + dx, y + dy, RADIUS, FACE)

    u, v = shape.insets(x, y + FACE if shape.dy > 0 else y)
    along = y if (u > v if shape.inner else u < v) else x
    joints = (-1, QUARTER - 1) if shape.dx and shape.dy else (-1, joint, QUARTER - 1)
    if along in joints and not (shape.dx and shape.dy and max(u, v) < CAP_WIDTH - 1 and not shape.inner):
        return CAP[0]
    if not (1 <= depth(0, -1) < CAP_WIDTH and 1 <= depth(-1, 0) < CAP_WIDTH):
        return CAP[4]
    if not (1 <= depth(0, 1) < CAP_WIDTH and 1 <= depth(1, 0) < CAP_WIDTH):
        return CAP[1]
    if along - 1 in joints:
        return CAP[4]
    return CAP[level if along < joint else 3]


def quarter(shape: Shape, variant: int) -> Canvas:
    rubble = _rubble(f"{shape.name}{variant}")
    rng = Rng("cap", shape.name, variant)
    straight = not (shape.dx and shape.dy)
    joint, level = ((8, 2), (-1, 3), (11, 3), (QUARTER - 1, 2))[variant % 4] if straight else (-1, 3)
    chips = [(rng.between(0, QUARTER - 1), rng.between(0, QUARTER - 1)) for _ in range(22)]

    def colour_at(x: int, y: int) -> Colour:
        if shape.depth(x, y, RADIUS) <= 0:
            return shape.ground(x, y)
        if any(shape.depth(x + dx, y + dy, RADIUS) <= 0 for dx, dy in SIDES):
            return INK
        top = shape.depth(x, y, RADIUS, FACE)
        if top < 0:
            return _brick(shape, variant, x, y)
        if top < 1:
            return CAP[0]
        if top < CAP_WIDTH:
            colour = _cap(shape, x, y, joint, level)
            return CAP[CAP.index(colour) - 1] if (x, y) in chips and colour in CAP[3:] else colour
        return ROCK[0] if top < CAP_WIDTH + 1 else rubble.get(x, y)

    return Canvas.of(QUARTER, QUARTER, colour_at)


def flower(variant: int) -> Canvas:
    """A cushion of moss; every other one has mushrooms."""
    canvas = quarter(GRASS, GRASS.variants + variant)
    rng = Rng("moss", variant)
    mushrooms = variant % 2 == 0
    tufts = sorted((rng.between(9 if mushrooms else 4, 16), rng.between(4, 16)) for _ in range(10))
    for y, x in tufts:
        canvas.ball(x, y, 2 + rng.unit() * 1.8, 1.6 + rng.unit(), MOSS[:3])
    for y, x in tufts[::3]:
        canvas.put(x - 1, y - 1, MOSS[3])
    if mushrooms:
        legend = dict(zip("abxst", CAPS[variant // 2 % len(CAPS)] + STEM))
        left, right = ((2, 12), (10, 3))[variant // 6]
        for art, x, y in ((TOADSTOOL, left, rng.between(3, 6)), (BUTTON, right, rng.between(9, 12))):
            canvas.paste(Canvas(QUARTER, QUARTER).paste(Canvas.parse(art, legend), x, y).outlined(ROCK[0]))
    return canvas
