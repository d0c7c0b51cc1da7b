"""The dungeon theme: capped walls, flagstones, stone partitions and vaulted tunnels."""

import masonry
from canvas import CELL, Canvas, ramp
from doors import Joinery
from grounds import Soils
from masonry import BRICK, CAP, ROCK
from palette import INK, STONE, WOOD
from rng import Rng
from theme import Theme

FLAG = ramp("47424f 544e59 59535d 5e5861 676068")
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


DUNGEON = Theme(
    quarter=masonry.quarter,
    near_wall=masonry.near_rock,
    corner_radius=masonry.RADIUS,
    flower=masonry.flower,
    floor=_floor,
    joinery=Joinery(cap=CAP, brick=BRICK, leaf=WOOD, sill=(FLAG[0], FLAG[2], CAP[1])),
    soils=Soils(
        bank=ramp("241d30 352c42 4a3f55 6a6272 8b828c"),
        water=ramp("1a3c5c 1f4d70 2a6a8c 4a9ab0 a4dcdc"),
        planks=ramp("3f2a2c 573a32 684636 73503c 8a6446"),
        carpet=ramp("35121f 5a1a2c 732334 8c3340 a8484c"),
        carpet_trim=ramp("a8702f dba848"),
        tiles=ramp("3a3038 5c5052 746862 7b6f66 8c8072"),
        grass=ramp("243a36 33503e 3f6044 466946 759457"),
        dirt=ramp("352a2e 4c3c38 594740 5f4c43 82705c"),
    ),
    stone=STONE,
    arch=CAP,
    tunnel=(*ramp("07060c"), INK, ROCK[3], FLAG[0], FLAG[1]),
    is_indoors=True,
    darkness=(112, 108, 156),
)
