"""What masons make, and what is left of it."""

from canvas import Canvas, Point, Ramp
from figures import drawn
from lights import candle
from palette import BLUE, GOLD, GREEN, INK, IRON, RED, WHITE
from rng import Rng
from thing import Thing, Things, lying, on_round_foot, on_square_foot

# The letters a to e are the stone's tones.
KNIGHT = """
........eed.........
.......eeddc........
......eedddcb.......
......edddccb.......
......eaaaaab.......
......eddaccb.......
......eddacbb.......
.......dcccb........
...eeedbbbbbddcc....
..eeedcedeccbdccb...
..eddcbedecdbccbb...
..ddcbaddecccabbb...
...dcbeeeeddcbacb...
...dcbadeeccbaacb...
...eddddeedcccccb...
....dcceeddcbbbb....
.....aaddecbaaa.....
.....eddaebaccb.....
.....eddaebaccb.....
....edddaebacccb....
....edcdaebacbcb....
....dccdaebabbcb....
.....bbaaebaaaa.....
.....edcaebadcb.....
.....edcaebadcb.....
.....edcaebadcb.....
.....ddcaeaadcb.....
....eddcaaaadccb....
"""
OWL = """
..ed..........dc....
..eeeeeedddddddc....
..eeddddddddcccb....
..edeeeddddeeecb....
..deeaaeddeaaeeb....
..deeaaeddeaaeeb....
..ddeeedeedeeecb....
..cdddddebcccbbb....
.eecddddbcccbbdcb...
eeddceeeddddbdccbb..
edddcedcedcdbdccbb..
edddceeeddddbccbbb..
edcdcdcedcdcbcbcbb..
ddddceeddddcbccbbb..
.dcdcedcdcdcbcbcb...
.dddcddddcccbccbb...
..dcbddcdcccbbbb....
...cbcddcccbabb.....
.....eedaadcb.......
....ededaadcdb......
"""


def _carved(art: str, stone: Ramp) -> Canvas:
    return Canvas.parse(art, dict(zip("abcde", stone)))


def _slab(width: int, top: int, front: int, stone: Ramp) -> Canvas:
    canvas = Canvas(width, top + front)
    canvas.block(0, top - 1, width, front + 1, stone, 1)
    canvas.block(0, 0, width, top, stone, 3)
    return canvas


def _statue(art: str, stone: Ramp) -> Canvas:
    canvas = Canvas(28, 46).paste(_slab(28, 11, 9, stone), 0, 26)
    canvas.block(9, 39, 10, 4, GOLD, 1)
    figure = _carved(art, stone).inked(stone[0])
    return on_square_foot(canvas.paste(figure, 4, 35 - figure.height), 12)


def _pillar(stone: Ramp, is_broken: bool, ivy: Ramp | None) -> Canvas:
    canvas = Canvas(28, 54).paste(_slab(28, 10, 5, stone), 0, 39)
    top = 22 if is_broken else 9
    canvas.lathe(14, 40, (11, 11, 11), stone[1:], 3)
    canvas.lathe(14, top, [9] * (40 - top), stone[1:], 3)
    for x, level in ((8, 2), (12, 3), (16, 2), (20, 1)):
        canvas.rect(x, top + 6, 1, 35 - top, stone[level])
    if is_broken:
        canvas.polygon(((5, 24), (6, 17), (12, 19), (16, 16), (23, 22), (22, 26), (13, 28)), stone[3])
        canvas.line(((6, 22), (11, 23), (15, 20), (21, 23)), stone[2])
    else:
        canvas.lathe(14, 11, (11, 11, 10), stone[:4], 3)
        canvas.paste(_slab(26, 9, 4, stone), 1, 0)
    if ivy:
        rng = Rng("ivy", top)
        for y in range(top + 8, 48, 2):
            canvas.ball(6 + (y * 3 // 4) % 15 + rng.between(-1, 1), y, 2.4, 2, ivy[1:4])
    return on_square_foot(canvas, 12)


def _fountain(stone: Ramp, water: Ramp, frame: int) -> Canvas:
    canvas = Canvas(76, 74)
    canvas.lathe(38, 40, [37] * 9, stone[:4], 24)
    for x in (8, 21, 38, 55, 68):
        top = 40 + (14 if x in (8, 68) else 21 if x != 38 else 24)
        canvas.rect(x, top, 1, 9, stone[0])
    canvas.oval(38, 40, 37, 25, stone[4])
    canvas.oval(38.5, 40.5, 35.5, 23.6, stone[3])
    canvas.oval(38, 40, 31, 19.5, stone[1])
    canvas.oval(38, 42.5, 30, 17, water[1])
    canvas.oval(38, 43.5, 28, 15.5, water[2])
    for radius in (24 - 3 * (2 - frame), 15 - 3 * (2 - frame)):
        canvas.oval(38, 44, radius, radius * 0.55, water[3])
        canvas.oval(38, 43.6, radius - 1, radius * 0.55 - 0.8, water[2])
    canvas.lathe(38, 24, [4] * 14 + [5, 6, 7, 7, 7], stone[1:], 3)
    canvas.lathe(38, 19, (14, 14, 13, 12, 10, 7), stone[:4], 6)
    canvas.oval(38, 19, 14, 7, stone[4])
    canvas.oval(38, 19, 11.5, 5, water[2])
    canvas.lathe(38, 5, (2, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4), (water[3], water[4], WHITE))
    for side in (-1, 1):
        arc = [(38 + side * dx - (side < 0), y) for dx, y in ((1, 5), (4, 3), (7, 5), (9, 10), (10, 16))]
        canvas.line(arc, water[4])
        x = 37 + side * 13
        canvas.rect(x, 22, 2, 21, water[3])
        for y in range(22 + 2 * frame, 42, 6):
            canvas.rect(x, y, 2, 2, WHITE)
        canvas.oval(x + 1, 44, 3 + frame % 2, 1.5, WHITE)
    return on_round_foot(canvas, 36, 3, (2, 2))


def _altar(size: Point, stone: Ramp, cloth: Ramp) -> Canvas:
    is_wide = size[0] > size[1]
    width, top = (68, 19) if is_wide else (30, 56)
    canvas = Canvas(width, top + 22)
    canvas.paste(_slab(width, 4, 3, stone), 0, top + 15)
    canvas.block(3, top + 6, width - 6, 12, stone, 1)
    canvas.paste(_slab(width, top, 4, stone), 0, 6)
    runner = 24 if is_wide else 14
    left = (width - runner) // 2
    canvas.block(left, 6, runner, top + 11, cloth, 2)
    canvas.rect(left, top + 6, runner, 11, cloth[1])
    canvas.rect(left, top + 15, runner, 2, GOLD[1])
    chalice = drawn("hhggggf hqqqqqf .hgggf. ..hgf.. ...g... ...g... .hgggf.").inked(INK)
    canvas.paste(chalice, width // 2 - 4, top // 2)
    for spot in ((8, 0), (54, 0)) if is_wide else ((12, 0), (12, 42)):
        canvas.paste(candle(8, 0), *spot)
    return on_square_foot(canvas, top, 3, size)


def _coffin(size: Point, stone: Ramp, is_ajar: bool) -> Canvas:
    lid = Canvas(30, 66)
    lid.polygon(((8, 0), (22, 0), (30, 16), (24, 66), (6, 66), (0, 16)), INK)
    lid = lid.bevelled(stone[2:])
    lid.block(13, 12, 4, 36, stone, 2)
    lid.block(7, 19, 16, 4, stone, 2)
    lid.ball(15, 21, 2.5, 2.5, RED[1:])
    if size[0] > size[1]:
        lid = lid.transposed()
    canvas = Canvas(lid.width + 3, lid.height + 7)
    for drop in range(7, 0, -1):
        canvas.paste(lid.bevelled((stone[drop < 6],) * 3), 0, drop)
    if is_ajar:
        canvas.paste(lid.bevelled((stone[2], INK, stone[2])), 0, 2)
    return on_square_foot(canvas.paste(lid, 3 * is_ajar, 0), lid.height - 12, 2, size)


def stone_lump(width: int, height: int, stone: Ramp, rng: Rng) -> Canvas:
    def at(across: int, down: int) -> Point:
        return across * width // 10, down * height // 10

    peak = rng.between(3, 5)
    canvas = Canvas(width, height)
    canvas.polygon((at(0, 6), at(1, 2), at(peak, 0), at(8, 1), at(10, 5), at(10, 8), at(7, 10), at(1, 10)), stone[1])
    canvas.polygon((at(0, 6), at(1, 2), at(peak, 0), at(7, 5), at(6, 9), at(1, 9)), stone[2])
    canvas.polygon((at(1, 2), at(peak, 0), at(8, 1), at(7, 5), at(3, 5)), stone[3])
    canvas.line((at(1, 2), at(3, 5), at(6, 5)), stone[4])
    return canvas


def _rock(stone: Ramp, variant: int) -> Canvas:
    rng = Rng("rock", variant)
    canvas = Canvas(35, 32).paste(stone_lump(30 - 2 * variant, 24 + 3 * variant, stone, rng), 2, 6 - 3 * variant)
    canvas.paste(stone_lump(12, 10, stone, rng).inked(stone[0]), (21, 0, 20)[variant], 21)
    return on_round_foot(canvas, 16)


def _rubble(stone: Ramp, variant: int) -> Canvas:
    rng = Rng("rubble", variant)
    canvas = Canvas(36, 32)
    for (x, y), width in zip(rng.shuffled(((2, 4), (19, 1), (11, 12), (23, 18), (3, 21))), (11, 8, 7, 5, 4)):
        canvas.paste(stone_lump(width, width * 3 // 4, stone[:4] + stone[3:4], rng).inked(stone[0]), x, y)
    return lying(canvas.shadowed(1, 1))


def _stairs(stone: Ramp) -> Canvas:
    """Going up: each step is narrower and lighter than the one before it."""
    canvas = Canvas(36, 38)
    for step in range(4):
        inset, top = 3 * step, 27 - 9 * step
        width = 36 - 2 * inset
        canvas.rect(inset, top + 6, width, 5, stone[step // 2])
        canvas.rect(inset, top + 6, 2, 5, stone[step // 2 + 1])
        canvas.rect(inset, top, width, 6, stone[2 + (step + 1) // 2])
        canvas.rect(inset, top + 5, width, 1, stone[4])
    return on_square_foot(canvas, 10, 0)


def _spikes(is_bloody: bool) -> Canvas:
    canvas = Canvas(34, 34)
    canvas.block(0, 2, 34, 32, IRON, 1)
    spike = drawn("..*.. ..*.. .*lk. .*lk. .llkj *llkj #####")
    for row in range(3):
        for column in range(3):
            canvas.paste(spike, 4 + 10 * column, 2 + 10 * row)
            if is_bloody and (row + 2 * column) % 4 == 1:
                canvas.paste(drawn(".r. .r. rq."), 5 + 10 * column, 2 + 10 * row)
    return lying(canvas.inked(INK))


def stonework(stone: Ramp, water: Ramp, is_indoors: bool) -> Things:
    wide, tall = (2, 1), (1, 2)
    cloth = RED if is_indoors else BLUE
    ivy = None if is_indoors else GREEN
    return {
        "statue": Thing([_statue(KNIGHT if is_indoors else OWL, stone)]),
        "pillar": Thing([_pillar(stone, False, None), _pillar(stone, False, ivy), _pillar(stone, True, ivy)]),
        "fountain": Thing([_fountain(stone, water, frame) for frame in range(3)], (2, 2), animated=True),
        "altar": Thing([_altar(wide, stone, cloth)], wide, [_altar(tall, stone, cloth)]),
        "coffin": Thing([_coffin(tall, stone, is_ajar) for is_ajar in (False, True)], tall,
                        [_coffin(wide, stone, is_ajar) for is_ajar in (False, True)]),
        "rock": Thing([_rock(stone, variant) for variant in range(3)]),
        "rubble": Thing([_rubble(stone, variant) for variant in range(3)]),
        "stairs": Thing([_stairs(stone)]),
        "spikes": Thing([_spikes(False), _spikes(True)]),
    }
