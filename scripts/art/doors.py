"""Everything that stands on an edge between two cells: partitions, their posts, doors, and the signs on doors.

A level sprite (`_h`) has its edge along the row `EDGE`, and an upright one (`_v`) down that column. A shut secret door
is a partition drawn late, so no level partition may overlap an upright one: each keeps to its span.
"""

from collections.abc import Callable
from dataclasses import dataclass

from canvas import CELL, QUARTER, Canvas, Ramp, Sprites, grid
from figures import drawn
from palette import GOLD, INK, IRON, WHITE

EDGE = QUARTER
# The part of an edge that is not its posts'. An upright run starts in front of one post and ends behind the next.
SPAN_H = (8, 33)
SPAN_V = (0, 24)
LEAF_TOP = 4
LEAF_HEIGHT = 21
SLAB_WIDTH = 12
SMALL_PADLOCK = "..llll.. .lk..kk. .l....k. DDDDDDDC DlllllkB Dll##lkB Dll##lkB Dlll#kkB CBBBBBBA"


@dataclass(frozen=True)
class Joinery:
    """What a theme's partitions and doors are made of. The sill has three tones, and the rest five."""

    cap: Ramp
    brick: Ramp
    leaf: Ramp
    sill: Ramp


def _bricks(canvas: Canvas, left: int, top: int, width: int, height: int, colours: Ramp) -> None:
    for x, y in grid(width, height):
        row, line = divmod(y, 4)
        at = (left + x + row % 2 * 5 + 2) % 10
        is_mortar = line == 0 or at == 0
        canvas.put(left + x, top + y, colours[1 if is_mortar else 2 + (row < 2) + (line == 1 and row == 1)])


def _run(style: Joinery, upright: bool) -> Canvas:
    """Three cells of partition, which repeats every cell."""
    if upright:
        canvas = Canvas(CELL, 3 * CELL)
        for y in range(-8, 3 * CELL, 10):
            canvas.block(EDGE - 5, y, 10, 10, style.cap, 2)
            canvas.rect(EDGE - 5, y + 9, 10, 1, style.cap[0])
    else:
        canvas = Canvas(3 * CELL, CELL)
        _bricks(canvas, 0, 13, 3 * CELL, 12, style.brick)
        for x in range(0, 3 * CELL, 10):
            canvas.block(x, 7, 10, 6, style.cap, 2)
            canvas.rect(x + 9, 7, 1, 6, style.cap[0])
    return canvas.outlined(INK).shadowed(2, 4)


def _post(style: Joinery) -> Canvas:
    canvas = Canvas()
    canvas.block(14, 14, 12, 12, style.cap, 1)
    canvas.rect(14, 14, 12, 2, style.cap[0])
    canvas.rect(14, 20, 12, 1, style.cap[0])
    canvas.block(14, 5, 12, 9, style.cap, 3)
    return canvas.outlined(INK).shadowed(1, 3)


def _cut(run: Canvas, upright: bool, start: int, end: int, to: int) -> Canvas:
    """A stretch of a run's middle cell, moved to begin at `to`."""
    if upright:
        return Canvas().paste(run.crop(0, CELL + start, CELL, end - start), 0, to)
    return Canvas().paste(run.crop(CELL + start, 0, end - start, CELL), to, 0)


def _planks(width: int, height: int, colours: Ramp) -> Canvas:
    canvas = Canvas(width, height, colours[3])
    for x in range(0, width, 5):
        canvas.rect(x, 0, 1, height, colours[1])
        canvas.rect(x + 4, 0, 1, height, colours[2])
    canvas.rect(0, 0, width, 2, colours[4])
    canvas.rect(0, height - 1, width, 1, colours[1])
    for y in (5, height - 6):
        canvas.rect(0, y, width, 2, IRON[1])
        for x in range(2, width, 5):
            canvas.put(x, y, IRON[3])
    return canvas


def _plates(width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, IRON[2])
    for x in range(-7, width, 10):
        canvas.block(x, 2, 10, height - 4, IRON, 2)
        for y in (4, height - 6):
            canvas.rect(x + 4, y, 2, 2, IRON[0])
            canvas.put(x + 4, y, WHITE)
    for y in (0, height - 2):
        canvas.rect(0, y, width, 1, GOLD[2])
        canvas.rect(0, y + 1, width, 1, GOLD[0])
    return canvas


def _bars(width: int, height: int) -> Canvas:
    canvas = Canvas(width, height)
    for y in (2, height - 6):
        canvas.block(0, y, width, 3, IRON, 2)
    for x in range(2, width, 5):
        canvas.rect(x, 0, 1, height, WHITE)
        canvas.rect(x + 1, 1, 1, height - 1, IRON[2])
    return canvas


Leaf = Callable[[int, int], Canvas]


def _sill(style: Joinery, cells: int, upright: bool) -> Canvas:
    """The threshold, from post to post."""
    canvas = Canvas(cells * CELL, CELL)
    start, end = (7, cells * CELL - 16) if upright else (7, cells * CELL - 7)
    stones = Canvas(cells * CELL, 10)
    for x in range(0, cells * CELL, 10):
        stones.block(x, 0, 10, 10, style.sill, 1)
    canvas.paste(stones.crop(start, 0, end - start, 10), start, 15 if upright else 17)
    return canvas.transposed() if upright else canvas


def _shut(leaf: Leaf, cells: int, upright: bool, has_handles: bool) -> Canvas:
    """Seen from the front when level. When upright it is a thick slab, so that it still shows its colour."""
    canvas = Canvas(cells * CELL, CELL)
    if upright:
        start, end, top, height = 1, cells * CELL - 15, EDGE - SLAB_WIDTH // 2 - 1, SLAB_WIDTH + 2
    else:
        start, end, top, height = 7, cells * CELL - 7, LEAF_TOP, LEAF_HEIGHT
    canvas.paste(leaf(end - start, height), start, top)
    if has_handles:
        seams = [cell * CELL - 7 * upright for cell in range(1, cells)]
        handles = [x for seam in seams for x in (seam - 5, seam + 2)] or [end - 7]
        for seam in seams:
            canvas.rect(seam - 1, top, 1, height, INK)
        for x in handles:
            for y in (top - 2, top + height - 1) if upright else (top + 9,):
                canvas.block(x, y, 3, 3, GOLD, 2)
    return (canvas.transposed() if upright else canvas).outlined(INK).shadowed(2, 3)


def _swung(style: Joinery, cells: int, upright: bool) -> Canvas:
    """The leaves stand square to the edge: one for a narrow door, and one at each end for a wide one."""
    if upright:
        canvas = Canvas(CELL, cells * CELL)
        for y in (1, cells * CELL - 23)[:cells]:
            canvas.paste(_planks(13, 13, style.leaf), 26, y)
    else:
        canvas = Canvas(cells * CELL, CELL)
        for x in (8, cells * CELL - 12)[:cells]:
            canvas.block(x, 2, 4, 12, style.leaf, 4)
            canvas.block(x, 14, 4, 11, style.leaf, 2)
    return canvas.outlined(INK).shadowed(2, 2)


def _groove(style: Joinery, cells: int, upright: bool) -> Canvas:
    """Where a secret panel has sunk into the floor."""
    canvas = Canvas(cells * CELL, CELL)
    length = cells * CELL - (23 if upright else 14)
    canvas.rect(7, 17, length, 7, INK)
    _bricks(canvas, 7, 18, length, 5, style.brick)
    return canvas.transposed() if upright else canvas


def _doorway(name: str, style: Joinery, cells: int, upright: bool) -> Canvas:
    if name == "secret_open":
        return _groove(style, cells, upright)
    canvas = _sill(style, cells, upright)
    if name == "door":
        canvas.paste(_shut(lambda width, height: _planks(width, height, style.leaf), cells, upright, True))
    elif name == "locked":
        canvas.paste(_shut(_plates, cells, upright, False))
    elif name == "grille":
        canvas.paste(_shut(_bars, cells, upright, False))
    elif name == "door_open":
        canvas.paste(_swung(style, cells, upright))
    return canvas


def _arrow(way: str) -> Canvas:
    """Two chevrons on the floor."""
    canvas = Canvas()
    for x in (10, 20):
        canvas.polygon(((x, 12), (x + 5, 12), (x + 12, 20), (x + 5, 28), (x, 28), (x + 7, 20)), INK)
    if way in ("left", "up"):
        canvas = canvas.mirrored()
    if way in ("up", "down"):
        canvas = canvas.transposed()
    is_level = way in ("up", "down")
    return Canvas().paste(canvas.bevelled(GOLD[1:]).outlined(INK), 0, 1 if is_level else -5)


def _lever(side: str) -> Canvas:
    """Stands on the side from which a shortcut opens."""
    lever = drawn("......srq .....srrq .....4qq. ....43... ...43.... .lll3kk.. lkkk#kkj. kjjjjjji.").inked(INK)
    places = {"up": (15, 0), "down": (15, 28), "left": (1, 9), "right": (28, 9)}
    return Canvas().paste(lever, *places[side])


def edges(style: Joinery) -> Sprites:
    sprites = {"post": [_post(style)]}
    for suffix, upright, (start, end) in (("_h", False, SPAN_H), ("_v", True, SPAN_V)):
        run = _run(style, upright)
        sprites["jamb" + suffix] = [_post(style)]
        sprites["joint" + suffix] = [_cut(run, upright, end - CELL, start, end - QUARTER)]
        sprites["partition" + suffix] = [_cut(run, upright, start, end, start)]
        for name in ("archway", "door", "door_open", "locked", "grille", "secret_open"):
            sprites[name + suffix] = [_doorway(name, style, 1, upright)]
            wide = _doorway(name, style, 3, upright)
            for index, part in enumerate(("_first", "_middle", "_last")):
                x, y = (0, index * CELL) if upright else (index * CELL, 0)
                sprites[name + suffix + part] = [wide.crop(x, y, CELL, CELL)]
    for way in ("up", "down", "left", "right"):
        sprites["one_way_" + way] = [_arrow(way)]
        sprites["lever_" + way] = [_lever(way)]
    sprites["small_lock"] = [Canvas().paste(drawn(SMALL_PADLOCK).inked(INK), 15, 8)]
    return sprites
