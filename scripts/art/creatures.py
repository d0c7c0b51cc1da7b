"""Enemies, the boss and the shopkeeper. Each has two frames."""

from collections.abc import Callable

from canvas import CLEAR, Canvas, Ramp
from figures import drawn, symmetric
from palette import BLUE, BONE, CLAY, GOLD, GREEN, INK, IRON, PINK, PURPLE, RED, SKIN, WHITE, WOOD
from thing import Thing, Things, on_round_foot

SKULL = """
...DDDDDDC...
.DDDDDDDDDCC.
.DDDDDDDDDCC.
DDDDDDDDDCCCB
DD###DDD###CB
DD#r#DDD#r#CB
DD###DDC###CB
.CDDDD#CCCCB.
..CDDDDCCCB..
...D#D#C#B...
...CDCCCBB...
"""
RIBCAGE = """
.......CB.......
...DDDDDCCCCB...
..DC###CB###CB..
..D#DDDDCCCB#B..
.DC####CB####CB.
.D..#DDDCCB#..B.
.DC..##CB##..CB.
.....DDDCCB.....
....1222f2110...
....12211.110...
"""
SHINS = ".DC..CB. .DC..CB. .D....B. .DC..CB. DDC..CCB"
SWORD = "..*.. .*lk. .*lk. .*lk. .*lk. .*lk. .*lk. .*lk. .*lk. .*lk. .*lk. hgggf ..2.. ..2.. ..f.."
BAT = """
......R......R..
....RRQ......RR.
..RRQQQR.....RRR
.RQQPQQQR...RRRR
RQQQPQQQQRR.RgRR
RQQPQQQPQQQRR#gR
RQQPQQQPQQQQRRRR
RQ.PQQPQQQPQQR*Q
R...Q.PQQQPQQRRR
......P.QP..QQRR
.............QQQ
.............P.Q
"""
SHOPKEEPER = """
.......RRRRRQ.......
.....RSSRRRRRQQ.....
....RSSRRggRRRQQ....
....RSRRRgrRRQQQ....
....QRRRRRRRQQQP....
....tuuuuuuuuutt....
....uuu#uuuu#uut....
....uuu#uuuu#uut....
....tuuuunnuuutt....
....DDDDDttDDDCC....
.....DDDD##DDCC.....
...RRRDDDDDDCCQQQ...
..RSRRRDDDDCCRRQQQ..
.RSRRQRRDDCCRRQPQQQ.
.RSRQRRRRCCRRRQQPQQ.
.RRRQRRRRggRRRQQPQQ.
.uutQRRRRffRRQQQPut.
.utt11111gg11110.tt.
....RRRRRffRQ343....
....RRRRRQRR34432...
....RRRRRQRQ33g32...
....QQQQQPQQP2221...
.....221....110.....
....2221....1110....
"""
HELM = """
D............
DD...........
CDD..........
CDD......kkll
.CDD...kkllll
.CDDD.kklllll
..CDDDkklllll
...BCCkkkkkll
.....Bjkkkkkl
......j####kl
......j#sg##k
......jj####k
......jkkj###
......jkkkj##
.......jkkj##
........jjj##
"""


def _skeleton(frame: int) -> Canvas:
    canvas = Canvas(28, 30).paste(drawn(SHINS), 10, 24)
    canvas.paste(drawn(RIBCAGE), 6, 14 + frame).paste(drawn(SKULL), 7, 3 + frame)
    canvas.paste(drawn(SWORD).inked(INK), 1, 6 + frame)
    shield = Canvas(10, 11)
    shield.oval(5, 5.5, 5, 5.5, IRON[2])
    shield.ball(5, 5.5, 4, 4.4, WOOD[1:4])
    shield.rect(4, 4, 2, 2, IRON[3])
    return on_round_foot(canvas.paste(shield.inked(INK), 16, 15 + frame), 10)


def _slime(jelly: Ramp, frame: int) -> Canvas:
    canvas = Canvas(30, 22)
    canvas.ball(15, 15 + frame, 13 + frame, 14 - 2 * frame, jelly)
    for x in (0, 1, 2, 3, 26, 27, 28, 29):
        canvas.put(x, 21, CLEAR)
    canvas.oval(9, 7 + 2 * frame, 2.5, 1.6, WHITE)
    for x in (10, 18):
        canvas.rect(x, 11 + frame, 3, 5, INK)
        canvas.rect(x, 11 + frame, 1, 2, WHITE)
    canvas.rect(14, 17 + frame, 3, 1, INK)
    return on_round_foot(canvas, 14, 7)


def _bat(frame: int) -> Canvas:
    canvas = symmetric(BAT).padded(3)
    if frame:
        spread = canvas
        canvas = Canvas.of(spread.width, spread.height,
                           lambda x, y: spread.get(x, y - max(0, int(abs(x - 18.5)) - 6) // 2))
    canvas = Canvas(canvas.width, 29).paste(canvas.recoloured(PURPLE[:3], PURPLE[1:]), 0, -frame)
    return on_round_foot(canvas, 7, 6)


def _spider(frame: int) -> Canvas:
    half = Canvas(18, 27)
    legs = (((13, 12), (6, 3), (2, 8)), ((13, 15), (4, 10), (0, 16)), ((13, 17), (5, 17), (2, 23)),
            ((14, 19), (9, 21), (8, 26)))
    for index, (hip, knee, foot) in enumerate(legs):
        half.line((hip, (knee[0], knee[1] - (index + frame) % 2), foot), CLAY[3])
    canvas = Canvas(36, 27).paste(half).paste(half.mirrored(), 18)
    canvas.ball(18, 9, 8, 9, CLAY[:3])
    canvas.paste(symmetric("hhg .gg ..g .gg ggf"), 15, 5)
    canvas.ball(18, 19, 5.5, 4.5, CLAY[:3])
    return on_round_foot(canvas.paste(symmetric("s... ..ss ..r. .... .D.. .D..").crop(0, 0, 8, 6), 14, 18), 13, 6)


def _shopkeeper(robe: Ramp, frame: int) -> Canvas:
    figure = drawn(SHOPKEEPER).recoloured(PURPLE, robe)
    canvas = Canvas(30, 33)
    canvas.ball(15, 14, 14, 10, WOOD[1:])
    canvas.block(3, 2, 24, 6, RED, 2)
    for x in (7, 21):
        canvas.rect(x, 2, 2, 6, WOOD[0])
    canvas.paste(figure.crop(0, 17, 20, 7).inked(INK), 4, 24)
    return on_round_foot(canvas.paste(figure.crop(0, 0, 20, 18).inked(INK).crop(0, 0, 22, 19), 4, 7 + frame), 12)


def _warlord(frame: int) -> Canvas:
    canvas = Canvas(56, 53)
    canvas.polygon(((14, 18), (42, 18), (48, 50), (8, 50)), RED[1])
    canvas.polygon(((17, 24), (39, 24), (41, 50), (15, 50)), RED[0])
    for x in (18, 30):
        canvas.block(x, 39, 8, 11, IRON, 1)
        canvas.block(x - 1, 48, 10, 5, IRON, 2)
    body = Canvas(56, 53)
    body.lathe(28, 17, [11] * 10 + [10] * 4 + [9] * 5 + [10] * 4, IRON, 2)
    body.lathe(28, 33, (10, 10, 10), GOLD[:3], 2)
    body.block(24, 37, 8, 9, RED, 2)
    body.ball(28, 26, 3, 3.5, (*RED[1:], WHITE))
    for x in (14, 42):
        limb = Canvas(56, 53)
        limb.block(x - 3, 24, 7, 11, IRON, 1)
        limb.ball(x, 35, 4, 4, IRON[1:])
        limb.ball(x, 21, 7, 6, IRON)
        limb.rect(x - 6, 24, 12, 2, GOLD[1])
        limb.polygon(((x - 2, 17), (x + (x - 28) // 4, 10), (x + 2, 17)), BONE[3])
        body.paste(limb.outlined(INK))
    body.paste(symmetric(HELM).inked(INK), 14, 1)
    axe = Canvas(56, 53)
    axe.block(8, 10, 3, 40, WOOD, 2)
    axe.polygon(((8, 15), (3, 9), (1, 14), (1, 24), (3, 29), (8, 23)), IRON[3])
    axe.line(((3, 10), (1, 14), (1, 23), (3, 27)), WHITE)
    return on_round_foot(canvas.paste(body.paste(axe.outlined(INK)), 0, frame), 20, 2)


def _toad_king(frame: int) -> Canvas:
    canvas = Canvas(54, 48)
    for x in (8, 46):
        canvas.ball(x, 37, 8, 9, GREEN[:3])
    body = Canvas(54, 48)
    body.ball(27, 30, 20, 17, GREEN[1:4])
    body.ball(27, 37 - frame, 13 + frame, 9 + frame, (SKIN[0], *BONE[2:]))
    for x in (16, 38):
        body.ball(x, 15, 6.5, 6.5, GREEN[1:])
        body.ball(x, 15.5, 4.2, 4.2, GOLD[1:])
        body.rect(x - 3, 15, 6, 2, INK)
        body.block(x - 3, 36, 6, 10, GREEN, 2)
        body.block(x - 5, 45, 10, 3, GREEN, 3)
    body.line(((12, 28), (16, 25), (37, 25), (41, 28)), INK)
    body.rect(24, 26, 6, 2, PINK[0])
    for x, y in ((24, 21), (29, 21), (10, 31), (43, 32), (12, 22)):
        body.rect(x, y, 2, 1, GREEN[0])
    crown = symmetric("h....h.h hg..hghg hgg.hggg hggggggg hgrggggc hggggggb ffffffff").inked(INK)
    return on_round_foot(canvas.paste(body.outlined(INK)).paste(crown, 18, 4 - frame), 24, 2)


def _animated(draw: Callable[[int], Canvas]) -> Thing:
    return Thing([draw(0), draw(1)], animated=True)


def creatures(is_indoors: bool) -> Things:
    return {
        "skeleton": _animated(_skeleton),
        "slime": _animated(lambda frame: _slime(GREEN[1:] if is_indoors else BLUE, frame)),
        "bat": _animated(_bat),
        "spider": _animated(_spider),
        "shopkeeper": _animated(lambda frame: _shopkeeper(PURPLE if is_indoors else GREEN[:4], frame)),
        "boss": _animated(_warlord if is_indoors else _toad_king),
    }
