"""The player and the rats."""

from canvas import CELL, CLEAR, SIDES, Canvas, Sprites
from figures import centred, standing
from palette import BLUE, FUR, INK, PINK, RED, WHITE, WOOD

HAT = """
........hhhhgg........
......hhhhgggggf......
.....hhhggggggggf.....
.....hhggggggggff.....
.....srrrrrrrrrqq.....
..hhhrrrrrrrrrqqqggf..
hhhhgggfffffffffgggggf
hggggggggggggggggggfff
.ffgggggggggggggffffe.
...eeffffffffffeeee...
"""
FRONT = """
..1tttttttttt1..
..1uu#uuuu#uu1..
..tuu#uuuu#uut..
...nuuuuuuuun...
....uuuttuut....
...srrtttttrq...
..srcrrrrrrbqq..
.srrcrrrrrrbqqq.
.srqgccccccgpqq.
.uuqcdccccbbput.
.ut.ccbbbbcb.tt.
....cccccbbb....
....cbbbbbba....
"""
BACK = """
..100000000000..
..122121121110..
..t2221211110t..
...1211111100...
....11t11tt0....
...srrrrrrrrq...
..srccrrrrbbqq..
.srrrccrrbbqqqq.
.srqrrccbbqqpqq.
.uuqccccccbbput.
.ut.cdcccbbb.tt.
....cccccbbb....
....cbbbbbba....
"""
SIDE = """
...0011tttttt...
...1121uuu#uu...
...112tuuu#uuu..
....11tuunuuu...
.....1tuuuut....
.....srrttr.....
....srcrrrrq....
....srcrrrcb....
....rrcrrqgb....
....cccccccb....
....ccccccbb....
....cccccbbb....
.....cbbbba.....
"""


def _leg(canvas: Canvas, x: int, lift: int, toe: int) -> None:
    canvas.rect(x, 28, 3, 4 - lift, BLUE[1])
    canvas.rect(x + min(toe, 0), 32 - lift, 3 + abs(toe), 2, WOOD[1])
    canvas.rect(x, 32 - lift, 2, 1, WOOD[2])


def _player(body: str, step: int) -> Canvas:
    """`step` is 0 when standing, else -1 or 1 for the leading foot."""
    canvas = Canvas()
    bob = abs(step)
    if body == SIDE:
        _leg(canvas, 18 - 3 * step, int(step > 0), 2)
        _leg(canvas, 18 + 3 * step, int(step < 0), 2)
    else:
        _leg(canvas, 16, 2 * (step > 0), -1)
        _leg(canvas, 21, 2 * (step < 0), 1)
    canvas.paste(centred(body, 16 - bob)).paste(centred(HAT, 6 - bob))
    if body == SIDE:
        canvas.block(18 - step, 22 - bob, 3, 4, RED, 2)
        canvas.paste(centred("uu ut", 26 - bob), -2 * step)
    return canvas


def _outline(figure: Canvas) -> Canvas:
    """A dotted trace, which is faint without being translucent."""
    def rim(x: int, y: int) -> bool:
        return figure.opaque(x, y) and not all(figure.opaque(x + dx, y + dy) for dx, dy in SIDES)

    return Canvas.of(CELL, CELL, lambda x, y: WHITE if rim(x, y) and (x + y) % 3 else CLEAR)


def _tail(frame: int) -> list[int]:
    return [offset * (1 - 2 * frame) for offset in (0, 0, 1, 1, 2, 2, 1, 0, -1)]


def _rat_side(frame: int) -> Canvas:
    canvas = Canvas()
    for i, offset in enumerate(_tail(frame)):
        canvas.put(11 - i, 22 + offset, PINK[1])
    for x in (13 + 2 * frame, 23 - 2 * frame):
        canvas.rect(x, 27, 3, 1, PINK[1])
    canvas.ball(19, 21.5, 8.5, 5.5 + frame * 0.4, FUR)
    canvas.ball(28, 22.5, 5.5, 3.2, FUR[1:])
    canvas.ball(25.5, 18, 2.6, 2.8, FUR[1:3])
    canvas.rect(25, 17, 2, 3, PINK[1])
    canvas.rect(33, 22, 2, 2, PINK[1])
    canvas.rect(29, 21, 1, 2, INK)
    canvas.put(30, 21, RED[2])
    return standing(canvas, 27.5, 12, 3)


def _rat_upright(frame: int, way: int) -> Canvas:
    """Heading down for a `way` of 1, and up for -1."""
    canvas = Canvas()
    for i, offset in enumerate(_tail(frame)):
        canvas.put(20 + offset, 20 - way * (7 + i), PINK[1])
    for x, y in ((13, 16 + 2 * frame), (25, 18 - 2 * frame), (14, 24 - frame), (24, 23 + frame)):
        canvas.rect(x, y, 2, 2, PINK[1])
    canvas.ball(20, 20.5, 5.8, 7.5, FUR)
    canvas.ball(20, 20.5 + way * 7, 3.6, 5, FUR[1:])
    for side in (-1, 1):
        canvas.ball(20 + 4 * side, 20.5 + way * 5, 2.4, 2.4, FUR[1:3])
        canvas.rect(19 + 4 * side, 20 + way * 5, 2, 2, PINK[1] if way > 0 else PINK[0])
    for x in (18, 21):
        canvas.put(x, 20 + way * 8, INK)
        canvas.put(x, 20 + way * 9, RED[2])
    canvas.rect(19, 20 + way * 12, 2, 1, PINK[1])
    return standing(canvas, 23, 8, 8)


def units() -> Sprites:
    walks = {name: [_player(body, step) for step in (0, -1, 1)]
             for name, body in (("down", FRONT), ("up", BACK), ("right", SIDE))}
    walks["left"] = [frame.mirrored() for frame in walks["right"]]
    return {
        **{f"player_{name}": [standing(frame, 33.5, 9) for frame in frames] for name, frames in walks.items()},
        "player_outline": [_outline(walks["down"][0].outlined(INK))],
        "rat_down": [_rat_upright(frame, 1) for frame in (0, 1)],
        "rat_up": [_rat_upright(frame, -1) for frame in (0, 1)],
        "rat_left": [_rat_side(frame).mirrored() for frame in (0, 1)],
        "rat_right": [_rat_side(frame) for frame in (0, 1)],
    }
