"""The garden theme: hedges, gravel, picket fences and timbered burrows."""

import hedge
from canvas import CELL, Canvas, Point, ramp
from palette import INK, WOOD
from rng import Rng
from theme import Theme

GRAVEL = ramp("928f8a a29f95 aca99d b5b2a4 c6c2b1")
PAINT = ramp("57526a 8d8694 c2b8ae e6dcc6 fff8e8")
EARTH = (INK, *ramp("2e1f28 4a322f 6b4d3c 8c7358"))
WEED = ramp("77896c 8b9c74")
PEBBLES = ("de. cb.", ".ee. eddb .aa.", "ed ba")
TUFTS = ("w...w .v.v. .vwv.", "..w. w.v. .vv.")


def _floor(variant: int) -> Canvas:
    rng = Rng("gravel", variant)
    canvas = Canvas(fill=GRAVEL[2])
    for _ in range(120):
        x, y = rng.between(0, CELL - 1), rng.between(0, CELL - 1)
        width = rng.between(1, 2)
        for dx in range(width):
            canvas.put((x + dx) % CELL, y, GRAVEL[3])
            canvas.put((x + dx + width - 1) % CELL, (y + 1) % CELL, GRAVEL[1])
    legend = dict(zip("abcdevw", GRAVEL + WEED))
    details = [rng.pick(PEBBLES) for _ in range(rng.between(1, 3))] + list(TUFTS[variant:variant + 1])
    for art in details:
        canvas.paste(Canvas.parse(art, legend), rng.between(0, CELL - 5), rng.between(0, CELL - 3))
    return canvas


def _run_h() -> Canvas:
    canvas = Canvas()
    for y in (17, 21):
        canvas.rect(0, y, CELL, 1, WOOD[3])
        canvas.rect(0, y + 1, CELL, 1, WOOD[2])
    picket = Canvas.parse(".ee. eedd eddc eddc eddc eddc eddc eddc ddcc cbbb", dict(zip("abcde", PAINT)))
    for x in range(2, CELL, 8):
        canvas.paste(picket, x, 14)
    return canvas


def _run_v() -> Canvas:
    canvas = Canvas()
    picket = Canvas.parse("beeb eedd eddc eddc eddc ddcc cbbb awwa", dict(zip("abcdew", (*PAINT, WOOD[2]))))
    for y in range(0, CELL, 8):
        canvas.paste(picket, 18, y)
    return canvas


def _post() -> Canvas:
    canvas = Canvas()
    canvas.block(16, 17, 8, 9, PAINT, 2)
    canvas.rect(16, 19, 8, 1, PAINT[1])
    canvas.block(16, 12, 8, 7, PAINT, 3)
    canvas.block(18, 14, 4, 3, PAINT, 3)
    return canvas


def _overgrow(canvas: Canvas, crest: list[Point], rng: Rng) -> None:
    """Lets the hedge hang over an arch."""
    for x, y in rng.shuffled(crest)[:len(crest) // 6]:
        hedge.leaf(canvas, x, y, rng.between(5, 6), rng)


GARDEN = Theme(
    quarter=hedge.quarter,
    corner_radius=hedge.RADIUS,
    flower=hedge.flower,
    floor=_floor,
    run_h=_run_h,
    run_v=_run_v,
    post=_post,
    trim=PAINT,
    sill=(GRAVEL[0], GRAVEL[4], PAINT[3]),
    arch=WOOD,
    tunnel=EARTH,
    dress_arch=_overgrow,
)
