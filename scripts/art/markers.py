"""The start and the exit."""

from canvas import Canvas, Ramp, Sprites
from figures import centred
from palette import BLUE, INK

STAR = """
.....**.....
.....**.....
....****....
************
.**********.
..********..
...******...
..********..
..***..***..
..*......*..
"""


def _start(stone: Ramp) -> Canvas:
    """A round plate set in the floor, which a unit can stand on."""
    canvas = Canvas()
    canvas.ball(20, 22, 14, 12, stone[1:2])
    canvas.ball(20, 20, 14, 12, stone[2:])
    canvas.ball(20, 20, 11, 9, BLUE[:1])
    canvas.ball(20, 20.5, 10.4, 8.4, BLUE[1:3])
    return canvas.paste(centred(STAR, 15)).outlined(INK).shadowed(1, 1)


def _exit(stone: Ramp) -> Canvas:
    """Stairs going down, with an arrow."""
    canvas = Canvas()
    canvas.block(6, 6, 28, 28, stone, 3)
    canvas.rect(9, 9, 22, 22, INK)
    for step, colour in enumerate((stone[4], stone[3], stone[2], stone[1], stone[0])):
        canvas.rect(10 + step // 2, 28 - 4 * step, 20 - step // 2 * 2, 3, colour)
    arrow = centred("...hggf... ...hggf... ...hggf... hhhhggggff .hggggggf. ..hggggf.. ...hggf... ....gf....", 13)
    return canvas.paste(arrow.outlined(INK)).outlined(INK).shadowed(1, 1)


def markers(stone: Ramp) -> Sprites:
    """`stone` has five tones."""
    return {"start": [_start(stone)], "exit": [_exit(stone)]}
