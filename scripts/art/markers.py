"""The markers that a designer places."""

from canvas import Canvas, Ramp, Sprites
from figures import centred, standing
from palette import BLUE, GOLD, INK, IRON, WHITE, WOOD

KEY = """
..hhhgg...............
.hhggggf..............
hhg...ggf.............
hg.....ghhhhhhhhhhhhhg
hg.....ggggggggggggggf
gg.....gfeeeeeegfeegfe
ggf...gfe......gf..gf.
.gfffffe.......gf..gf.
..feeee........fe..fe.
"""
FLAG = """
....hg................
....gf................
....42sssss...........
....42srrrrssss....ss.
....42srrrrrrrqssssrq.
....42srrrrrrrqrrrrq..
....42srrrrrrrqrrrq...
....42srrrrrrrqrrq....
....42srrrrrrrqrrrq...
....42qqqqqrrrqrrrrq..
....42.....qqqpqqqqqq.
....42................
....42................
....42................
....42................
....42................
....42................
....42................
....42................
....31................
..llkkkj..............
.lkkkkjjj.............
.kjjjjjii.............
"""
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


def _chest() -> Canvas:
    canvas = Canvas()
    canvas.block(8, 20, 24, 11, WOOD, 1)
    canvas.block(8, 11, 24, 9, WOOD, 2)
    canvas.rect(9, 10, 22, 4, WOOD[3])
    canvas.rect(9, 11, 22, 1, WOOD[4])
    canvas.rect(9, 25, 22, 1, WOOD[0])
    for x in (10, 27):
        canvas.block(x, 10, 3, 21, GOLD, 1)
    canvas.rect(8, 19, 24, 1, GOLD[1])
    canvas.rect(8, 20, 24, 1, INK)
    canvas.block(17, 17, 6, 7, GOLD, 2)
    canvas.rect(19, 19, 2, 3, IRON[0])
    return standing(canvas, 31, 15)


def markers(stone: Ramp) -> Sprites:
    """`stone` has five tones."""
    key = standing(centred(KEY, 14), 29, 10, 2.5)
    for x, y in ((27, 10), (26, 11), (27, 11), (28, 11), (27, 12)):
        key.put(x, y, WHITE)
    return {
        "start": [_start(stone)],
        "exit": [_exit(stone)],
        "key": [key],
        "custom": [standing(Canvas().paste(centred(FLAG, 8), 4), 31, 8, 3)],
        "chest": [_chest()],
    }
