"""The dungeon theme: capped walls, flagstones, low stone partitions and vaulted tunnels."""

import masonry
from canvas import CELL, Canvas, ramp
from masonry import BRICK, CAP, ROCK
from palette import INK
from rng import Rng
from theme import Theme

FLAG = ramp("766e6c 837c76 89827a 8f887f 979085")
SANDSTONE = ramp("4a3a40 7d675c a68e72 c9b48c e8dab0")
CRACKS = ("a.... .a... .aa.. ...a. ...aa", "...a ..a. aa.. .a..", "aa... ..aa. ....a")
COURSES = ((6, 13), (19, 14))  # Top and height of the rows of flags that lie wholly within a cell.


def _flag(canvas: Canvas, left: int, top: int, width: int, height: int, level: int) -> None:
    canvas.rect(left, top, width, height, FLAG[0])
    canvas.rect(left, top, width - 1, height - 1, FLAG[level])
    canvas.rect(left + 1, top, width - 3, 1, FLAG[level + 1])
    for x, y in ((0, 0), (width - 2, height - 2), (0, height - 2)):
        canvas.put(left + x, top + y, FLAG[1])


def _floor(variant: int) -> Canvas:
    """Flags lie across the cell's sides, and have one tone there, so that no joint gives the grid away."""
    rng = Rng("flags", variant)
    canvas = Canvas()
    for top in (-7, 33):
        for left, width in ((-11, 19), (8, 21), (29, 19)):
            _flag(canvas, left, top, width, 13, 2)
    for top, height in COURSES:
        left = rng.between(3, 16)
        right = rng.between(left + 13, 37)
        middle = [(left + right) // 2] if right - left > 25 else []
        joints = [-4, left, *middle, right, CELL + 4]
        for start, end in zip(joints, joints[1:]):
            _flag(canvas, start, top, end - start, height, rng.pick((1, 2, 3, 3)) if 0 < start < end < CELL else 2)
    for _ in range(26):
        x, y = rng.between(0, CELL - 2), rng.between(0, CELL - 1)
        if canvas.get(x, y) == canvas.get(x + 1, y) != FLAG[0]:
            canvas.rect(x, y, rng.between(1, 2), 1, FLAG[rng.pick((1, 3))])
    for art in CRACKS[variant:variant + 1]:
        canvas.paste(Canvas.parse(art, {"a": FLAG[0]}), rng.between(4, 30), rng.pick(COURSES)[0])
    return canvas


def _run_h() -> Canvas:
    canvas = Canvas()
    canvas.rect(0, 19, CELL, 5, BRICK[1])
    for x in range(-10, CELL, 10):
        canvas.block(x + 5, 14, 10, 5, SANDSTONE, 3)
        canvas.rect(x + 14, 14, 1, 5, SANDSTONE[1])
        canvas.rect(x + 1, 20, 9, 2, SANDSTONE[1])
        canvas.rect(x + 6, 23, 9, 1, SANDSTONE[1])
    return canvas


def _run_v() -> Canvas:
    canvas = Canvas()
    for y in range(-5, CELL, 10):
        canvas.block(17, y, 5, 10, SANDSTONE, 3)
        canvas.rect(17, y + 9, 5, 1, SANDSTONE[1])
    return canvas


def _post() -> Canvas:
    canvas = Canvas()
    canvas.block(16, 18, 8, 8, SANDSTONE, 1)
    canvas.rect(16, 22, 8, 1, SANDSTONE[0])
    canvas.block(16, 12, 8, 7, SANDSTONE, 3)
    return canvas


DUNGEON = Theme(
    quarter=masonry.quarter,
    corner_radius=masonry.RADIUS,
    flower=masonry.flower,
    floor=_floor,
    run_h=_run_h,
    run_v=_run_v,
    post=_post,
    trim=SANDSTONE,
    sill=(CAP[0], SANDSTONE[1], SANDSTONE[2]),
    arch=SANDSTONE,
    tunnel=(*ramp("0c0a14"), INK, ROCK[1], *ramp("544e5a"), FLAG[0]),
)
