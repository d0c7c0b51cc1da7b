"""What grows."""

from canvas import Canvas, Ramp, ramp
from figures import drawn
from furniture import urn
from hedge import BLOOMS, BUDS, PETALS
from palette import CLAY, FUR, GOLD, GREEN, INK, PINK, RED, WHITE, WOOD
from rng import Rng
from thing import Thing, Things, lying, on_round_foot

BLOSSOM = (*ramp("6b3358"), *PINK, WHITE)
FERN = ramp("16302f 1f4a40 2f6b50 4f9463 8cc486")


def _foliage(width: int, height: int, leaves: Ramp, rng: Rng) -> Canvas:
    """A crown made of clumps, lit from the top left."""
    canvas = Canvas(width, height)
    canvas.oval(width / 2, height / 2, width / 2 - 2, height / 2 - 2, leaves[0])
    clumps = []
    for y in range(5, height - 3, 4):
        for x in range(5 + y % 8 // 2, width - 3, 5):
            u, v = (x - width / 2) / (width / 2 - 3), (y - height / 2) / (height / 2 - 3)
            if u * u + v * v <= 1:
                clumps.append((1.2 - 0.8 * u - 1.2 * v + rng.unit() * 0.7 - 0.3, x + rng.between(-1, 1), y))
    for light, x, y in sorted(clumps):
        level = max(0, min(2, int(light)))
        canvas.ball(x, y, 4.6, 4, leaves[level:level + 3])
    return canvas


def _dot(canvas: Canvas, colours: Ramp, count: int, rng: Rng) -> Canvas:
    """Adds fruit."""
    columns = rng.shuffled(range(6, canvas.width - 6, 4))
    for x in columns[:count]:
        canvas.ball(x, rng.between(canvas.height // 4, canvas.height * 3 // 4), 2, 2, colours)
    return canvas


def _tree(leaves: Ramp, fruit: Ramp | None, variant: int) -> Canvas:
    rng = Rng("tree", variant)
    canvas = Canvas(48, 55)
    canvas.lathe(24, 34, [4] * 14 + [5, 5, 6, 7, 8], WOOD[:4], 2)
    canvas.rect(20, 40, 8, 4, WOOD[0])
    crown = _foliage(48, 42, leaves, rng)
    return on_round_foot(canvas.paste(_dot(crown, fruit, 7, rng) if fruit else crown), 18, 3)


def _dead_tree(is_mirrored: bool) -> Canvas:
    canvas = Canvas(42, 52)
    canvas.lathe(21, 26, [3] * 8 + [4] * 11 + [5, 6, 7, 9, 10], (INK,), 2)
    boughs = (
        (((19, 28), (17, 18), (20, 10)), 4), (((21, 30), (30, 22), (32, 14)), 3), (((17, 24), (8, 19), (6, 12)), 3),
        (((20, 10), (18, 1)), 2), (((21, 11), (27, 5)), 2), (((32, 15), (37, 8)), 2), (((31, 22), (39, 20)), 2),
        (((6, 12), (9, 5)), 2), (((7, 17), (0, 14)), 2),
    )
    for points, width in boughs:
        canvas.line(points, INK, width)
    canvas = (canvas.mirrored() if is_mirrored else canvas).bevelled(FUR[:3])
    canvas.oval(21, 38, 1.6, 3, INK)
    return on_round_foot(canvas, 13, 3)


def _bush(leaves: Ramp, berries: Ramp | None, variant: int) -> Canvas:
    rng = Rng("bush", variant)
    canvas = _foliage(34, 28, leaves, rng)
    return on_round_foot(_dot(canvas, berries, 5, rng) if berries else canvas, 15)


def _bloom(petals: Ramp, rng: Rng) -> Canvas:
    return Canvas.parse(rng.pick(BLOOMS + BUDS[1:]), dict(zip("abx", petals))).inked(GREEN[0])


def _flowers(petals: Ramp, variant: int) -> Canvas:
    rng = Rng("flowers", variant)
    canvas = Canvas(36, 36)
    for x, y in ((13, 0), (2, 6), (24, 8), (8, 18), (20, 20)):
        x += rng.between(-1, 1)
        canvas.paste(drawn("...F... GG.F.GG .FGFGF. ..EEE.."), x + 1, y + 8)
        canvas.paste(_bloom(petals, rng), x, y)
    return lying(canvas)


def _flowerpot(petals: Ramp, variant: int) -> Canvas:
    rng = Rng("flowerpot", variant)
    canvas = Canvas(26, 33).paste(urn(CLAY, [9, 10, 10, 9, 9, 8, 8, 8, 7, 7, 7, 6, 6]), 1, 14)
    canvas.paste(_foliage(24, 18, GREEN, rng), 1, 2)
    for spot in ((1, 5), (9, 0), (15, 7)):
        canvas.paste(_bloom(petals, rng), *spot)
    return on_round_foot(canvas, 10)


def plants(is_indoors: bool) -> Things:
    if is_indoors:
        return {
            "tree": Thing([_dead_tree(False), _dead_tree(True)]),
            "bush": Thing([_bush(FERN, None, 0), _bush(FERN, None, 1), _bush(FERN, RED[1:], 2)]),
            "flowers": Thing([_flowers(PETALS[variant], variant) for variant in (0, 4, 5)]),
        }
    return {
        "tree": Thing([_tree(GREEN, RED[1:], 0), _tree(BLOSSOM, None, 1), _tree(GREEN, GOLD[:3], 2)]),
        "bush": Thing([_bush(GREEN, None, 0), _bush(GREEN, PINK, 1), _bush(GREEN, RED[1:], 2)]),
        "flowers": Thing([_flowers(petals, variant) for variant, petals in enumerate(PETALS)]),
        "pot": Thing([_flowerpot(PETALS[variant], variant) for variant in (1, 2, 4)]),
    }
