"""What carpenters, coopers and potters make."""

from canvas import Canvas, Point, Ramp
from figures import drawn
from palette import BLUE, BONE, CLAY, GOLD, GREEN, INK, IRON, PINK, PURPLE, RED, TEAL, WHITE, WOOD
from rng import Rng
from thing import Thing, Things, on_round_foot, on_square_foot

CLOTHS = (RED, BLUE, GREEN[:4], PURPLE)
# What lies on tables.
PLATE = "..DDDDDD.. .DCC33CCD. DCC3443CCB DCC2332CCB .BCCCCCCB. ..BBBBBB.."
MUG = "*DDC.. lkkjkk lkkj.k lkkjkk .jji.."
BOOK = ".DDDC.DDDC. DBBBCADBBBC DDDDCADDDDC DBBBCADBBCC DDDDCADDDDC qqqqqpqqqqq"
BOTTLE = ".33. .HG. .HG. HIGF HIGF HGGF .FF."
FRUIT = "...sr.HG.. .srrqHIGF. .rrqqgGFF. 4333333332 .32222221. ..111111.."


def _barrel(contents: Ramp | None) -> Canvas:
    canvas = Canvas(28, 35)
    radii = [11] * 2 + [12] * 4 + [13] * 12 + [12] * 4 + [11] * 3
    canvas.lathe(14, 5, radii, WOOD[1:], 4)
    for x in (5, 10, 16, 21):
        bow = (x > 18) - (x < 8)
        canvas.line(((x, 9), (x + bow, 15), (x + bow, 24), (x, 31)), WOOD[1])
    for row in (5, 17):
        canvas.lathe(14, 5 + row, radii[row:row + 3], IRON, 4)
    canvas.oval(14, 6, 11.5, 6, WOOD[4])
    canvas.oval(14, 6, 9.5, 4.4, WOOD[0])
    canvas.oval(14, 6.8, 9, 3.8, contents[2] if contents else WOOD[3])
    if contents:
        canvas.rect(9, 6, 4, 1, contents[3])
        canvas.rect(15, 8, 3, 1, contents[3])
    else:
        for x in (10, 14, 18):
            canvas.rect(x, 4, 1, 6, WOOD[2])
    return on_round_foot(canvas, 14, 2)


def _box(width: int, top: int, front: int) -> Canvas:
    canvas = Canvas(width, top + front)
    canvas.block(0, 0, width, top, WOOD, 3)
    for y in range(3, top - 1, 4):
        canvas.rect(2, y, width - 4, 1, WOOD[2])
    canvas.block(0, top, width, front, WOOD, 2)
    canvas.rect(3, top + 3, width - 6, front - 6, WOOD[1])
    canvas.rect(3, top + 3, width - 6, 1, WOOD[0])
    canvas.line(((3, top + front - 6), (width - 6, top + 3)), WOOD[2], 3)
    canvas.line(((3, top + front - 7), (width - 7, top + 3)), WOOD[3])
    for x in (1, width - 2):
        for y in (top + 1, top + front - 2):
            canvas.put(x, y, IRON[3])
    return canvas


def _crate(variant: int) -> Canvas:
    canvas = Canvas(32, 42)
    if variant == 1:
        canvas.paste(_box(30, 12, 17), 1, 13).paste(_box(18, 8, 12).inked(INK), 4, 0)
    else:
        canvas.paste(_box(28, 13, 19), 2, 10)
    if variant == 2:
        canvas.rect(4, 12, 24, 9, WOOD[0])
        for y in (13, 17):
            for x in range(7 + y % 3, 27, 5):
                canvas.ball(x, y, 3, 3, RED[1:] if (x + y) % 3 else GREEN[2:])
    return on_square_foot(canvas, 14)


def urn(glaze: Ramp, radii: list[int]) -> Canvas:
    canvas = Canvas(24, len(radii) + 6)
    canvas.lathe(12, 3, radii, glaze, 2)
    band = len(radii) // 2 - 1
    canvas.lathe(12, 3 + band, radii[band:band + 2], BONE[1:], 2)
    canvas.oval(12, 3, radii[0] + 1, 3, glaze[3])
    canvas.oval(12, 3, radii[0] - 1, 1.6, INK)
    return canvas


def _pots() -> list[Canvas]:
    squat = [6, 5, 5, 7, 9, 10, 11, 11, 11, 11, 11, 11, 10, 10, 9, 8, 7, 6]
    tall = [5, 4, 4, 4, 5, 7, 8, 9, 9, 10, 10, 10, 10, 9, 9, 9, 8, 8, 7, 6, 5, 5, 6]
    return [on_round_foot(urn(glaze, radii), 11, 5) for glaze, radii in ((CLAY, squat), (CLAY, tall), (TEAL, squat))]


def _board(width: int, height: int, legs: int) -> Canvas:
    """A top of planks on legs."""
    canvas = Canvas(width, height + 3 + legs)
    for x in (2, width - 6):
        canvas.block(x, height, 4, 3 + legs, WOOD, 1)
    top = Canvas(max(width, height), min(width, height))
    top.block(0, 0, top.width, top.height, WOOD, 3)
    rng = Rng("board", width, height)
    for y in range(6, top.height - 2, 6):
        top.rect(1, y, top.width - 2, 1, WOOD[2])
        top.rect(rng.between(3, top.width - 14), y - 3, 9, 1, WOOD[4])
    canvas.paste(top if width > height else top.transposed())
    canvas.rect(0, height, width, 3, WOOD[1])
    return canvas


def _table(size: Point, variant: int) -> Canvas:
    is_wide = size[0] > size[1]
    canvas = _board(72, 24, 7) if is_wide else _board(30, 62, 7)
    spots = ((8, 9), (31, 4), (52, 10)) if is_wide else ((5, 5), (14, 24), (6, 44))
    for art, spot in zip(((PLATE, MUG, PLATE), (BOOK, BOTTLE, MUG), (MUG, FRUIT, PLATE))[variant], spots):
        canvas.paste(drawn(art).inked(WOOD[0]), *spot)
    return on_square_foot(canvas, canvas.height - 10, 3, size)


def _bench(size: Point) -> Canvas:
    if size[0] < size[1]:
        canvas = Canvas(20, 72).paste(_board(17, 60, 5), 3, 4)
        canvas.block(0, 0, 4, 70, WOOD, 2)
        return on_square_foot(canvas, 62, 4, size)
    canvas = Canvas(68, 30)
    for x in (3, 61):
        canvas.block(x, 0, 4, 14, WOOD, 1)
    for y in (1, 6):
        canvas.block(0, y, 68, 4, WOOD, 2)
    return on_square_foot(canvas.paste(_board(68, 11, 4), 0, 12), 13, 6, size)


def _chair(cloth: Ramp) -> Canvas:
    canvas = Canvas(20, 31)
    for x in (1, 16):
        canvas.block(x, 0, 3, 31, WOOD, 2)
    canvas.block(3, 2, 14, 11, WOOD, 2)
    canvas.block(5, 4, 10, 7, cloth, 1)
    canvas.block(0, 14, 20, 11, WOOD, 3)
    canvas.block(2, 14, 16, 9, cloth, 2)
    canvas.rect(0, 25, 20, 2, WOOD[1])
    return on_square_foot(canvas, 10, 5)


def _bed(size: Point, cloth: Ramp) -> Canvas:
    canvas = Canvas(32, 72)
    canvas.block(1, 6, 30, 62, WOOD, 1)
    canvas.block(3, 9, 26, 54, BONE, 2)
    canvas.block(6, 12, 20, 10, (*BONE[1:], WHITE), 2)
    canvas.rect(9, 18, 14, 1, BONE[2])
    canvas.block(2, 26, 28, 38, cloth, 2)
    canvas.block(2, 25, 28, 6, (*BONE[1:], WHITE), 2)
    for y in (37, 55):
        canvas.rect(3, y, 26, 2, cloth[3])
    canvas.rect(27, 31, 2, 32, cloth[1])
    canvas.paste(drawn("...g... ..ggg.. .gg.gg. gg...gg .gg.gg. ..ggg.. ...g..."), 12, 43)
    for y, height in ((1, 8), (63, 7)):
        canvas.block(1, y, 30, height, WOOD, 2)
        for x in (0, 28):
            canvas.block(x, y - 1, 4, height + 3, WOOD, 3)
    if size[0] > size[1]:
        canvas = canvas.transposed()
    return on_square_foot(canvas, canvas.height - 4, 3, size)


def _shelf(variant: int, has_books: bool) -> Canvas:
    rng = Rng("shelf", variant)
    canvas = Canvas(36, 46)
    canvas.block(0, 0, 36, 6, WOOD, 3)
    canvas.block(0, 6, 36, 40, WOOD, 2)
    for row, top in enumerate((8, 20, 32)):
        canvas.rect(3, top, 30, 10, WOOD[0])
        canvas.rect(2, top + 10, 32, 1, WOOD[4])
        x = 4
        while x < 29:
            colours = rng.pick((*CLOTHS, GOLD, CLAY) if has_books else (CLAY, CLAY, TEAL, GOLD, PINK + (WHITE,)))
            if has_books and row != variant:
                width, height = rng.between(3, 4), rng.between(7, 9)
                canvas.block(x, top + 10 - height, width, height, colours, 1 + (colours in CLOTHS) * rng.between(0, 1))
                canvas.rect(x, top + 12 - height, width - 1, 1, GOLD[2])
                x += width + 2 * (rng.between(0, 5) == 0)
            else:
                canvas.lathe(x + 3, top + 3, (2, 1, 2, 3, 3, 3, 2), colours[1:])
                x += 7
    return on_square_foot(canvas, 14, 5)


def _chest(body: Ramp, bands: Ramp) -> Canvas:
    canvas = Canvas(30, 26)
    canvas.block(0, 13, 30, 13, body, 1)
    canvas.rect(1, 19, 28, 1, body[0])
    for y, level in enumerate((2, 3, 3, 3, 3, 2, 2, 2, 1, 2, 2, 2, 1)):
        inset = max(0, 2 - y)
        canvas.rect(inset, y, 30 - 2 * inset, 1, body[level])
    for x in (3, 23):
        canvas.block(x, 0, 4, 26, bands, 1)
        canvas.rect(x, 1, 3, 4, bands[3])
    canvas.rect(0, 11, 30, 2, bands[1])
    canvas.rect(0, 13, 30, 1, INK)
    canvas.block(11, 9, 8, 9, bands, 2)
    canvas.rect(14, 12, 2, 4, INK)
    return on_square_foot(canvas, 12, 5)


def furniture(is_indoors: bool) -> Things:
    wide, tall = (2, 1), (1, 2)
    cloths = CLOTHS[:2] if is_indoors else CLOTHS[1:3]
    return {
        "barrel": Thing([_barrel(None), _barrel(None).recoloured(IRON, CLAY), _barrel(BLUE)]),
        "crate": Thing([_crate(variant) for variant in range(3)]),
        "pot": Thing(_pots()),
        "chair": Thing([_chair(cloths[0])]),
        "shelf": Thing([_shelf(variant + 1, is_indoors) for variant in range(3)]),
        "chest": Thing([_chest(WOOD, GOLD), _chest(RED, GOLD)]),
        "table": Thing([_table(wide, n) for n in range(3)], wide, [_table(tall, n) for n in range(3)]),
        "bench": Thing([_bench(wide)], wide, [_bench(tall)]),
        "bed": Thing([_bed(tall, cloth) for cloth in cloths], tall, [_bed(wide, cloth) for cloth in cloths]),
    }
