"""Everything that stands on an edge between two cells, cut from a theme's run of fence or low wall.

A closed secret door is a partition drawn late, so a partition must not overlap what is drawn in between: it stays
within 7 px of its edge, clear of blood, and no sprite of a level edge reaches into those of an upright one.
"""

from canvas import CELL, CLEAR, QUARTER, Canvas, Ramp, Sprites
from palette import GOLD, INK, IRON, WOOD

# The part of a run that belongs to the edge. Posts and joints have the rest, and stand taller than they are deep.
SPAN_H = (5, 35)
SPAN_V = (5, 32)
PADLOCK = "..iiii.. .i....i. .i....i. cddddddc dccccccb dcckkccb dcckkccb dccckccb bbbbbbba"


def _part(run: Canvas, upright: bool, start: int, end: int, shift: int = 0) -> Canvas:
    if upright:
        return Canvas().paste(run.crop(0, start, CELL, end - start), 0, start + shift)
    return Canvas().paste(run.crop(start, 0, end - start, CELL), start + shift, 0)


def _joint(run: Canvas, upright: bool) -> Canvas:
    start, end = SPAN_V if upright else SPAN_H
    return _part(run, upright, end, CELL, -QUARTER).paste(_part(run, upright, 0, start, QUARTER))


def _finish(canvas: Canvas, upright: bool) -> Canvas:
    """Outlines and shadows what stands on an edge, and keeps it out of its neighbours' way."""
    canvas = _part(canvas.outlined(INK).shadowed(2, 2), upright, *(SPAN_V if upright else SPAN_H))
    for box in ((25, 0, 15, 7), (25, 28, 15, 12)) if upright else ((0, 27, CELL, 13),):
        canvas.rect(*box, CLEAR)
    return canvas


def _leaf(width: int, height: int, planks: Ramp, bands: Ramp) -> Canvas:
    """A door seen from the front."""
    canvas = Canvas(width, height, planks[1])
    for x in range(0, width, 4):
        canvas.rect(x, 0, 3, height - 1, planks[2])
        canvas.rect(x, 0, 1, height - 1, planks[3])
        canvas.rect(x, 0, 3, 1, planks[-1])
    for y in (3, height - 4) if height > 10 else (4,):
        canvas.rect(0, y, width, 1, bands[1])
        canvas.rect(0, y + 1, width, 1, planks[0])
        for x in range(1, width, 4):
            canvas.put(x, y, bands[3])
    return canvas


def _shut(upright: bool, planks: Ramp, bands: Ramp) -> Canvas:
    if not upright:
        return Canvas().paste(_leaf(20, 14, planks, bands), 10, 10)
    canvas = Canvas()
    canvas.block(17, 9, 6, 18, planks, 2)
    canvas.rect(18, 9, 1, 17, planks[3])
    for y in (12, 22):
        canvas.rect(17, y, 6, 1, bands[1])
        canvas.put(18, y, bands[3])
    return canvas


def _door(upright: bool) -> Canvas:
    canvas = _shut(upright, WOOD[1:], IRON)
    for x in (15, 23) if upright else (25,):
        canvas.block(x, 16, 2, 3, GOLD, 2)
    return canvas


def _locked(upright: bool) -> Canvas:
    lock = Canvas().paste(Canvas.parse(PADLOCK, {**dict(zip("abcd", GOLD)), "i": IRON[3], "k": INK}), 16, 13)
    return _shut(upright, IRON, IRON).paste(lock.outlined(INK))


def _open(upright: bool) -> Canvas:
    """The leaf swung square to its edge."""
    if upright:
        return Canvas().paste(_leaf(12, 10, WOOD[1:], IRON), 24, 8)
    canvas = Canvas()
    canvas.block(10, 7, 4, 17, WOOD, 3)
    canvas.block(10, 16, 4, 8, WOOD, 2)
    canvas.block(14, 10, 2, 2, GOLD, 2)
    return canvas


def _jambs(upright: bool, colours: Ramp) -> Canvas:
    canvas = Canvas()
    for x, y, width, height in ((16, 5, 7, 4), (16, 27, 7, 5)) if upright else ((6, 9, 3, 16), (31, 9, 3, 16)):
        canvas.block(x, y, width, height, colours, 2)
        canvas.block(x, y, width, 3, colours, 4)
    return canvas


def _sill(upright: bool, colours: Ramp) -> Canvas:
    canvas = Canvas()
    for x in (10, 17, 24):
        canvas.block(x - 2 * upright, 17 if upright else 19, 6, 6, colours, 1)
    return canvas.transposed() if upright else canvas


def _secret(run: Canvas, upright: bool, colours: Ramp) -> Canvas:
    """A groove in the floor, and the panel slid along it to one end."""
    start, end = SPAN_V if upright else SPAN_H
    groove = Canvas()
    groove.rect(start, 20 if upright else 22, end - start, 1, colours[0])
    groove.rect(start, 21 if upright else 23, end - start, 1, colours[-1])
    canvas = groove.transposed() if upright else groove
    panel = Canvas().paste(_part(run, upright, 8, 18, -2), *((2, 0) if upright else (0, 1)))
    return canvas.paste(_finish(panel, upright))


def edges(run_h: Canvas, run_v: Canvas, post: Canvas, jambs: Ramp, sill: Ramp) -> Sprites:
    """The runs are one whole edge of partition without outline, and must repeat end to end."""
    sprites = {"post": [post.outlined(INK).shadowed(2, 2)]}
    for suffix, upright, run in (("_h", False, run_h), ("_v", True, run_v)):
        dx, dy = (0, CELL) if upright else (CELL, 0)
        endless = Canvas(CELL + 2 * dx, CELL + 2 * dy).paste(run).paste(run, dx, dy).paste(run, 2 * dx, 2 * dy)
        whole = endless.outlined(INK).shadowed(2, 2).crop(dx, dy, CELL, CELL)
        sprites["joint" + suffix] = [_joint(whole, upright)]
        sprites["partition" + suffix] = [_part(whole, upright, *(SPAN_V if upright else SPAN_H))]
        leaves = {"archway": Canvas(), "door": _door(upright), "door_open": _open(upright), "locked": _locked(upright)}
        for name, leaf in leaves.items():
            frame = leaf.paste(_jambs(upright, jambs))
            sprites[name + suffix] = [_sill(upright, sill).paste(_finish(frame, upright))]
        sprites["secret_open" + suffix] = [_secret(run, upright, sill)]
    return sprites
