"""What burns or glows, and what hangs on walls."""

from canvas import Canvas, Ramp
from figures import drawn, symmetric
from palette import BLUE, BONE, FIRE, GOLD, GREEN, INK, IRON, PURPLE, RED, STONE, TEAL, WHITE, WOOD
from thing import Thing, Things, haloed, lying, on_round_foot, place, stage

FRAMES = range(3)
EMBLEMS = ("g..g.. gg.ggg gggggg gggrgg ffffff", "....g. ...ggg .ggggg ..gggg ..gg.g")
LANTERN = "....j ...jk .jkkk jjjjj .jghh .jgh* .jgh* .jghh .jfgg jjjjj ..iii"


def flame(width: int, height: int, frame: int) -> Canvas:
    """Tongues within tongues, whose tips lean with the frame."""
    canvas = Canvas(width + 2, height)
    middle = width // 2 + 1
    lean = (-1, 1, 0)[frame]
    for scale, colour in ((1, FIRE[1]), (0.8, FIRE[2]), (0.55, FIRE[3]), (0.3, FIRE[5])):
        radius = width / 2 * scale
        belly = height - width * 0.4
        tip = round(belly * (1 - scale)) + frame % 2
        canvas.oval(middle, belly, radius, radius * 0.85, colour)
        left, right = round(middle - radius), round(middle + radius)
        canvas.polygon(((left, round(belly)), (middle + lean * width // 6, tip), (right, round(belly))), colour)
        if width > 10 and scale > 0.5:
            for x, drop in ((left + 1, 3 + 2 * frame), (right - 1, 7 - 2 * frame)):
                canvas.polygon(((left, round(belly)), (x, tip + drop), (right, round(belly))), colour)
    return canvas


def candle(height: int, frame: int) -> Canvas:
    canvas = Canvas(6, height + 8)
    wax = Canvas(4, height)
    wax.lathe(2, 0, [2] * height, BONE[1:])
    canvas.paste(wax.inked(INK), 0, 6)
    tongue = (".f.. .gf. fhgf f*hf .hg. .ee.", "..f. .fg. fghf fh*f .gh. .ee.", ".... .ff. fggf f**f .hh. .ee.")
    return canvas.paste(drawn(tongue[frame]), 1, 1)


def _torch(frame: int) -> Canvas:
    sconce = symmetric("lkkk kjjj .jii ..32 ..32 .kkj .jji ..21 ..21 ...1")
    canvas = place(stage(), sconce.inked(INK), 0)
    return haloed(place(canvas, flame(10, 16, frame), 10), FIRE[2], -6, 32 + frame % 2)


def _lantern(frame: int) -> Canvas:
    canvas = Canvas(14, 24)
    canvas.block(10, 0, 3, 24, WOOD, 2)
    canvas.block(3, 0, 10, 3, WOOD, 3)
    canvas.paste(symmetric(LANTERN).recoloured(GOLD[2:], GOLD[2 - frame % 2:]), 0, 3)
    return haloed(place(stage(), canvas.inked(INK), -1), GOLD[2], -4, 27 + frame % 2)


def _brazier(frame: int) -> Canvas:
    canvas = Canvas(26, 22)
    for leg in (((6, 10), (3, 19)), ((18, 10), (21, 19)), ((12, 10), (12, 20))):
        canvas.line(leg, IRON[1], 2)
    canvas.lathe(13, 4, (12, 12, 11, 10, 9, 7, 5), IRON, 4)
    canvas.oval(13, 4.5, 12.5, 4.5, GOLD[1])
    canvas.oval(13, 4.5, 10, 3, FIRE[0])
    return haloed(place(on_round_foot(canvas, 12), flame(16, 22, frame), 20), FIRE[2], 4, 35 + frame % 2)


def _campfire(frame: int) -> Canvas:
    canvas = Canvas(32, 20)
    canvas.oval(16, 10, 13, 7, WOOD[0])
    for x, y in ((11, 3), (21, 3), (4, 7), (28, 7), (4, 13), (28, 13), (11, 17), (21, 17)):
        canvas.ball(x, y, 4.4, 3.2, STONE[1:])
    canvas.line(((8, 12), (21, 7)), WOOD[2], 3)
    canvas.line(((9, 7), (21, 12)), WOOD[3], 3)
    return haloed(place(on_round_foot(canvas, 15), flame(14, 22, frame), 13), FIRE[3], 0, 33 + frame % 2)


def _candles(frame: int) -> Canvas:
    canvas = Canvas(24, 26)
    canvas.oval(12, 21, 11, 4, BONE[1])
    for index, (x, height, foot) in enumerate(((9, 12, 21), (2, 7, 23), (16, 5, 24))):
        canvas.paste(candle(height, (frame + index) % 3), x, foot - height - 8)
    return haloed(lying(canvas), GOLD[2], 3, 24)


def _cauldron(frame: int) -> Canvas:
    canvas = Canvas(32, 32)
    for x in (6, 22):
        canvas.block(x, 27, 4, 5, IRON, 1)
    canvas.ball(16, 18, 15, 12, (INK, *IRON[:3]))
    canvas.oval(16, 11, 14, 6.5, IRON[2])
    canvas.oval(16, 11, 11.5, 4.6, GREEN[2])
    canvas.oval(16, 11.8, 10.5, 3.6, GREEN[3])
    for index, x in enumerate((10, 16, 22)):
        age = (frame + index) % 3
        canvas.ball(x, 11 - 4 * age, 2.6 - age * 0.4, 2.6 - age * 0.4, (*GREEN[3:], WHITE))
    return haloed(on_round_foot(canvas, 14, 3), GREEN[3], 4, 28)


def _crystal(colours: Ramp, is_mirrored: bool) -> Canvas:
    canvas = Canvas(32, 38)
    for foot, tip, top, half in ((16, 15, 0, 6), (10, 3, 14, 4), (22, 28, 11, 4), (16, 18, 23, 3)):
        shard = Canvas(32, 38)
        shoulder = top + half + 2
        shard.polygon(((foot - half, 35), (tip - half, shoulder), (tip, top), (tip + half, shoulder),
                       (foot + half, 35), (foot, 37)), colours[1])
        shard.polygon(((foot - half, 35), (tip - half, shoulder), (tip, top), (tip + 1, shoulder), (foot + 1, 37)),
                      colours[2])
        shard.line(((tip - 1, top + 2), (tip - 2, shoulder), (foot - 2, 31)), colours[3])
        shard.put(tip - 1, top + 3, WHITE)
        canvas.paste(shard.outlined(colours[0]))
    return haloed(on_round_foot(canvas.mirrored() if is_mirrored else canvas, 13, 3), colours[2], 0, 32)


def _mushrooms(caps: Ramp, variant: int, glows: bool) -> Canvas:
    canvas = Canvas(32, 28)
    for x, y, radius in ((12, 7, 8), (24, 14, 5), (7, 19, 4)):
        one = Canvas(32, 28)
        one.lathe(x, y, [2 if radius > 4 else 1] * (radius + 3), BONE[1:])
        cap = Canvas(32, y + 2)
        cap.ball(x, y + 1, radius, radius * 0.85, caps[1:])
        for dx, dy in ((-radius // 2, -1), (radius // 3, -radius // 3 - 1)):
            cap.rect(x + dx, y + dy, 2, 1 + (radius > 5), WHITE)
        canvas.paste(one.paste(cap).outlined(INK))
    figure = lying((canvas.mirrored() if variant else canvas).shadowed(2, 1))
    return haloed(figure, caps[2], 0, 24) if glows else figure


def _banner(cloth: Ramp, emblem: str) -> Canvas:
    canvas = Canvas(22, 25)
    canvas.polygon(((2, 1), (20, 1), (20, 19), (11, 25), (2, 19)), INK)
    canvas = canvas.bevelled((GOLD[0], cloth[2], cloth[3]))
    canvas.rect(16, 2, 3, 17, cloth[1])
    canvas.paste(symmetric(emblem), 5, 8)
    canvas.rect(0, 0, 22, 1, GOLD[2])
    canvas.rect(0, 1, 22, 1, GOLD[0])
    return place(stage(), canvas.inked(INK).shadowed(1, 1), -7)


def lights(is_indoors: bool) -> Things:
    torch, brazier = (_torch, _brazier) if is_indoors else (_lantern, _campfire)
    return {
        "torch": Thing([torch(frame) for frame in FRAMES], animated=True),
        "brazier": Thing([brazier(frame) for frame in FRAMES], animated=True),
        "candles": Thing([_candles(frame) for frame in FRAMES], animated=True),
        "cauldron": Thing([_cauldron(frame) for frame in FRAMES], animated=True),
        "crystal": Thing([_crystal(BLUE, False), _crystal(BLUE, True), _crystal(PURPLE, False)]),
        "mushrooms": Thing([_mushrooms(TEAL if is_indoors else RED, variant, is_indoors) for variant in range(2)]),
        "banner": Thing([_banner(RED if is_indoors else BLUE, emblem) for emblem in EMBLEMS]),
    }
