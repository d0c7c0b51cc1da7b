"""Small things that lie about: to pick up, or to step over."""

from canvas import Canvas, Ramp, ramp
from figures import drawn
from palette import BLUE, BONE, GOLD, GREEN, INK, RED, WHITE, WOOD
from thing import Thing, Things, lying, on_round_foot

SKULL = "..DDDDC.. .DDDDDCC. DDDDDDCCB D##DD##CB D##DC##CB CDDD#CCB. .CDCCCB.. ..D#C#B.."
BONE_LYING = "DC.......DC .DDDDDDDCC. CB.......CB"
BONE_ASLANT = "......DD ......DC .....DC. ....DC.. ...DC... DDDC.... .CB....."
RIBS = "..D..D..C... .DC.DC.DC.C. .D..D..C..C. CCCCCCCCBBBB .C..C..B..B. .CB.CB.BB... ..B..B......"
GLASS = ramp("6f7893 a5c4d4 e4f4f4")
SILK = ramp("8f8ca0 cfccd6")


def _bones(variant: int) -> Canvas:
    heaps = (
        ((SKULL, 4, 4), (BONE_LYING, 6, 21), (BONE_ASLANT, 21, 9)),
        ((RIBS, 13, 12), (SKULL, 2, 9), (BONE_LYING, 18, 24)),
        ((BONE_ASLANT, 5, 6), (BONE_LYING, 16, 19)),
    )
    canvas = Canvas(34, 32)
    for art, x, y in heaps[variant]:
        canvas.paste(drawn(art).recoloured(BONE[1:], (BONE[0], *BONE[1:3])).inked(INK), x, y)
    return lying(canvas.shadowed(1, 1))


def _web(is_mirrored: bool) -> Canvas:
    canvas = Canvas(38, 38)
    hub = (17, 17)
    ends = ((0, 1), (19, 0), (36, 3), (37, 20), (33, 36), (16, 37), (2, 33), (0, 17))
    for reach in (3, 5, 8):
        ring = [(hub[0] + (x - hub[0]) * reach // 11, hub[1] + (y - hub[1]) * reach // 11) for x, y in ends]
        canvas.line([*ring, ring[0]][:9 if reach < 8 else 7], SILK[0])
    for end in ends:
        canvas.line((hub, end), SILK[1])
    return lying(canvas.mirrored() if is_mirrored else canvas)


def _coin(half_width: float) -> Canvas:
    canvas = Canvas(16, 20)
    canvas.oval(8, 8, half_width, 8, GOLD[0])
    canvas.oval(7.5, 7.5, half_width - 0.6, 7.4, GOLD[3])
    canvas.oval(8, 8, half_width - 1.5, 6.4, GOLD[2])
    canvas.rect(7, 4, 2, 8, GOLD[1])
    return on_round_foot(canvas, 6, 7)


def _potion(liquid: Ramp) -> Canvas:
    canvas = Canvas(18, 23)
    canvas.ball(9, 15, 8.5, 8, GLASS)
    canvas.lathe(9, 3, (4, 4, 3, 3, 3, 3), GLASS)
    canvas.block(7, 0, 4, 4, WOOD, 3)
    filling = Canvas(18, 23)
    filling.ball(9, 15, 7.2, 6.8, liquid[1:])
    canvas.paste(filling.crop(0, 12, 18, 11), 0, 12)
    canvas.rect(4, 13, 2, 3, WHITE)
    return on_round_foot(canvas, 8, 7)


def finds() -> Things:
    return {
        "bones": Thing([_bones(variant) for variant in range(3)]),
        "web": Thing([_web(False), _web(True)]),
        "coin": Thing([_coin(half_width) for half_width in (7.5, 5.5, 3, 5.5)], animated=True),
        "potion": Thing([_potion(liquid) for liquid in (RED, BLUE, GREEN[1:])]),
    }
