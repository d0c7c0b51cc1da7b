"""The dungeon's walls: capstones over a brick face, and behind them rock that recedes into the dark."""

from canvas import QUARTER, SIDES, Canvas, Colour, grid, ramp, tone
from palette import INK, PURPLE, TEAL
from rng import Rng
from walls import FACE, GRASS, Shape

ROCK = ramp("110e18 17131f 1e1927 282232 352d3f 453b4d")
CAP = ramp("3d3648 6a6272 8b828c a89fa1 cbc2b8")
BRICK = ramp("1c1626 2c2438 3f3449 524559 695a6b")
MOSS = ramp("1b2a2c 243d35 335440")
RADIUS = 3
CAP_WIDTH = 7
COURSE = 4


def _boulder(canvas: Canvas, x: int, y: int, width: int, height: int, level: int) -> None:
    shape = Canvas(width, height)
    shape.polygon(((0, 2), (2, 0), (width - 2, 0), (width, 2), (width, height - 1), (width - 2, height),
                   (1, height), (0, height - 2)), INK)
    canvas.paste(shape.bevelled(ROCK[level - 1:level + 2]), x, y)


def near_rock(variant: int) -> Canvas:
    """Boulders that still catch some light from a room. None touches a side, so they thin out into the dark."""
    rng = Rng("near rock", variant)
    canvas = Canvas(QUARTER, QUARTER, ROCK[0])
    split = rng.between(8, 12)
    for top, bottom in ((0, split), (split, QUARTER)):
        middle = rng.between(7, 13)
        for left, right in ((0, middle), (middle, QUARTER)):
            shrink = rng.pick((1, 1, 1, 2, 3))
            _boulder(canvas, left + rng.between(0, shrink), top + rng.between(0, shrink),
                     right - left - shrink, bottom - top - shrink, rng.pick((1, 2, 2, 2, 3)))
    return canvas.transposed() if variant % 2 else canvas


def _deep_rock(variant: int) -> Canvas:
    rng = Rng("deep rock", variant)
    canvas = Canvas(QUARTER, QUARTER, ROCK[0])
    if variant % 3 == 0:
        _boulder(canvas, rng.between(0, 10), rng.between(0, 12), rng.between(6, 10), rng.between(5, 8), 1)
    return canvas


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
    def is_cap(dx: int, dy: int) -> bool:
        return 0 <= shape.depth(x + dx, y + dy, RADIUS, FACE) < CAP_WIDTH

    u, v = shape.insets(x, y + FACE if shape.dy > 0 else y)
    along = y if (u > v if shape.inner else u < v) else x
    is_corner = bool(shape.dx and shape.dy)
    joints = (-1, QUARTER - 1) if is_corner else (-1, joint, QUARTER - 1)
    if along in joints and not (is_corner and max(u, v) < CAP_WIDTH and not shape.inner):
        return CAP[0]
    if not is_cap(0, 1) or not is_cap(1, 0):
        return CAP[1]
    if not is_cap(0, -2) or not is_cap(-2, 0) or along - 1 in joints:
        return CAP[3]
    return CAP[level if along < joint else 2]


def quarter(shape: Shape, variant: int) -> Canvas:
    if shape == GRASS:
        return _deep_rock(variant)
    rng = Rng("cap", shape.name, variant)
    rubble = near_rock(rng.between(0, 999)).recoloured(ROCK[1:-1], ROCK[2:])
    is_straight = not (shape.dx and shape.dy)
    joint, level = ((8, 2), (-1, 2), (11, 3), (QUARTER - 1, 2))[variant % 4] if is_straight else (-1, 2)
    chips = [(rng.between(0, QUARTER - 1), rng.between(0, QUARTER - 1)) for _ in range(22)]

    def colour_at(x: int, y: int) -> Colour:
        if shape.depth(x, y, RADIUS) <= 0:
            return shape.ground(x, y)
        if any(shape.depth(x + dx, y + dy, RADIUS) <= 0 for dx, dy in SIDES):
            return INK
        top = shape.depth(x, y, RADIUS, FACE)
        if top < 0:
            return _brick(shape, variant, x, y)
        if top < CAP_WIDTH:
            colour = _cap(shape, x, y, joint, level)
            return CAP[CAP.index(colour) - 1] if (x, y) in chips and colour in CAP[2:] else colour
        return ROCK[0] if top < CAP_WIDTH + 1 else rubble.get(x, y)

    return Canvas.of(QUARTER, QUARTER, colour_at)


def flower(variant: int) -> Canvas:
    """A glint of ore or a smear of moss, dim enough to stay part of the dark."""
    rng = Rng("ore", variant)
    canvas = Canvas(QUARTER, QUARTER, ROCK[0])
    left, top = rng.between(0, 7), rng.between(2, 9)
    _boulder(canvas, left, top, 12, 9, 2)
    specks = ((MOSS[1], MOSS[2]), (ROCK[3], ROCK[4]), (PURPLE[0], PURPLE[1]), (ROCK[3], TEAL[0]))[variant % 4]
    for x, y in rng.shuffled(grid(4, 3))[:4]:
        canvas.rect(left + 2 + 2 * x, top + 1 + 2 * y, 2, 2, specks[0])
        canvas.put(left + 2 + 2 * x, top + 1 + 2 * y, specks[1])
    return canvas
