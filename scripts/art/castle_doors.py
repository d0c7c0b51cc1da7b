"""The castle's doors. Each is drawn three cells wide and cut into its first, middle and last part, or one cell wide.

A door above a room is an arch as high as the wall's face. One below a room is as low as a thin wall. One at a room's
side is seen from above, between two posts.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from canvas import CELL, CLEAR, Canvas, Colour, grid, length
from castle_palette import SAND, SLATE, shade
from castle_walls import RIM, battlements
from palette import GOLD, INK, IRON, WOOD
from rulebook import Group, Rule
from tileset import Drawing

JAMB = 6
PIER = 22  # The width of a door that is seen from above.
# Each part, with the width of the door that it is cut from and its place in that.
PARTS = (("Whole", 1, 0), ("First", 3, 0), ("Middle", 3, 1), ("Last", 3, 2))


def _oak(x: int, y: int) -> Colour:
    if y % 14 in (3, 4, 5):
        return IRON[3] if y % 14 == 4 and x % 5 == 2 else IRON[(2, 1, 0)[y % 14 - 3]]
    return WOOD[(1, 3, 2, 2, 2)[x % 5]]


def _iron(x: int, y: int) -> Colour:
    if y % 14 in (3, 4, 5):
        return GOLD[3] if y % 14 == 4 and x % 5 == 2 else GOLD[(2, 1, 0)[y % 14 - 3]]
    return IRON[3] if (x % 10, y % 7) == (5, 4) else IRON[(0, 2, *[1] * 8)[x % 10]]


def _bars(x: int, y: int) -> Colour:
    if x % 5 in (1, 2):
        return IRON[3] if x % 5 == 1 else IRON[1]
    return IRON[2] if y % 9 == 4 else INK if y % 9 == 5 or x % 5 == 3 else shade(120)


@dataclass(frozen=True)
class Leaf:
    name: str
    kinds: str
    colour_at: Callable[[int, int], Colour]
    is_raised: bool = False  # Whether it opens upwards, and not on hinges.


LEAVES = (
    Leaf("Doors", "Door", _oak),
    Leaf("Locked doors", "Locked, SmallLock", _iron),
    Leaf("Grilles", "OneWay, Shortcut", _bars, is_raised=True),
)


def _inside_arch(x: int, y: int, width: int, crown: int) -> float:
    """How far a pixel lies inside the opening of an arch, whose highest row is `crown`."""
    radius = 12
    across, down = min(x, width - 1 - x) - JAMB, y - crown
    return radius - length(radius - across, radius - down) + 0.3 if max(across, down) < radius else min(across, down)


def _crown(is_tall: bool) -> int:
    return 6 if is_tall else RIM + 3


def _arch(cells: int, is_tall: bool) -> Canvas:
    """Two cells high, because a tall arch has its battlements in the cell above."""
    width = cells * CELL

    def colour_at(x: int, y: int) -> Colour:
        depth = _inside_arch(x, y - CELL, width, _crown(is_tall))
        across = min(x, width - 1 - x)
        if depth >= 0 or y < CELL:
            return CLEAR
        if depth >= -1 or across == 0 or y == 2 * CELL - 1:
            return SAND[0]
        if depth < -6:
            return SAND[1] if depth >= -7 else SAND[2]
        down = y - CELL - _crown(is_tall)
        is_joint = y % 8 == 1 if down > 10 else x % 10 == 5 if across > 14 else across - JAMB == down
        return SAND[3] if is_joint else SAND[5] if depth >= -2.5 else SAND[6]

    canvas = Canvas.of(width, 2 * CELL, colour_at)
    for cell in range(cells):
        canvas.paste(battlements(False, False), cell * CELL, CELL - RIM if is_tall else CELL)
    return canvas


def _front_leaf(cells: int, is_tall: bool, leaf: Leaf | None, is_open: bool) -> Canvas:
    """What fills an arch, over its sill. Without a leaf there is only the sill, in the arch's shade."""
    width, crown = cells * CELL, _crown(is_tall)

    def colour_at(x: int, y: int) -> Colour:
        depth = _inside_arch(x, y, width, crown)
        if depth < 0:
            return CLEAR
        if y >= CELL - 3:
            return SAND[(4, 3, 1)[y - CELL + 3]]
        if leaf is not None:
            reach = y - crown if leaf.is_raised else min(x, width - 1 - x) - JAMB
            if not is_open or reach < 6:
                return INK if y == CELL - 4 else leaf.colour_at(x, y - 11)
            if reach == 6 and not leaf.is_raised:
                return INK
        return shade(150 if y < crown + 7 else 104 if y < crown + 14 else 72)

    canvas = Canvas.of(width, CELL, colour_at)
    if leaf is not None and not is_open and not leaf.is_raised:
        # A door two cells wide has only a first and a last part, so the leaves meet where those two end.
        for seam in (CELL // 2,) if cells == 1 else (CELL, 2 * CELL):
            canvas.rect(seam - 1, crown, 2, CELL - 3 - crown, INK)
            for x in (seam - 5, seam + 2):
                canvas.paste(Canvas.parse("aba a.a cac", {"a": GOLD[1], "b": GOLD[3], "c": GOLD[0]}), x, 23)
    return canvas


def _side_leaf(cells: int, leaf: Leaf | None, is_open: bool) -> Canvas:
    """At the left of its cells, with a cell more above them for the face of the wall that it hangs on."""
    canvas = Canvas(CELL, (cells + 1) * CELL)
    for top in range(CELL, canvas.height, 20):
        canvas.rect(0, top, PIER, 20, SLATE[0])
        canvas.block(1, top, PIER - 2, 19, SLATE, 5)
    canvas.rect(0, 0, PIER, CELL, SAND[0])
    for top in range(0, CELL, 8):
        canvas.block(1, top, PIER - 2, 7, SAND, 5)
        canvas.rect(1, top + 7, PIER - 2, 1, SAND[2])
    if leaf is not None and not is_open:
        top = CELL - 14
        canvas.rect(PIER, CELL, 5, canvas.height, shade(72))
        canvas.rect(0, top - 1, PIER, canvas.height, INK)
        for x, y in grid(PIER - 2, canvas.height - top):
            colour = leaf.colour_at(y, x + 2)
            canvas.put(1 + x, top + y, colour if colour[3] == 255 else SLATE[1])
    elif leaf is not None and leaf.is_raised:
        for y in range(CELL + 3, canvas.height, 5):
            canvas.rect(PIER // 2 - 1, y, 2, 2, INK)
    elif leaf is not None:
        canvas.paste(Canvas.of(CELL - PIER - 1, 28, leaf.colour_at).inked(INK), PIER - 1, 11)
    canvas.rect(0, canvas.height - 7, PIER, 7, SAND[0])
    canvas.block(1, canvas.height - 6, PIER - 2, 6, SAND, 6)
    return canvas


def _rules(kinds: str, state: str, leaf: Leaf | None) -> Iterator[Rule]:
    is_open = state == "true"
    for part, cells, place in PARTS:
        def rule(side: str, drawing: Drawing) -> Rule:
            asked = f", open: {state}" if state else ""
            return Rule("?", [drawing], f"door: (kinds: [{kinds}], sides: [{side}], parts: [{part}]{asked})")

        for side in ("Down", "Up"):
            front = _front_leaf(cells, side == "Down", leaf, is_open)
            yield rule(side, Drawing(front.crop(place * CELL, 0, CELL, CELL)))
        above = int(place == 0)
        canvas = _side_leaf(cells, leaf, is_open).crop(0, (place + 1 - above) * CELL, CELL, (1 + above) * CELL)
        for side in ("Left", "Right"):
            yield rule(side, Drawing(canvas, origin=(0, above), is_mirrored=side == "Right"))


def doors() -> list[Group]:
    groups = [Group("Archways", list(_rules("Archway", "", None)))]
    for leaf in LEAVES:
        groups.append(Group(leaf.name, [*_rules(leaf.kinds, "false", leaf), *_rules(leaf.kinds, "true", leaf)]))
    return groups


def arches() -> list[Group]:
    """They are drawn over the actors, who walk under them."""
    kinds = ", ".join(("Archway", *(leaf.kinds for leaf in LEAVES)))
    rules = []
    for side, above in (("Down", 1), ("Up", 0)):
        for part, cells, place in PARTS:
            canvas = _arch(cells, side == "Down").crop(place * CELL, (1 - above) * CELL, CELL, (1 + above) * CELL)
            door = f"door: (kinds: [{kinds}], sides: [{side}], parts: [{part}])"
            rules.append(Rule("?", [Drawing(canvas, origin=(0, above))], door))
    return [Group("Arches", rules)]
