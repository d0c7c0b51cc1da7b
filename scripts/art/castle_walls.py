"""The castle's walls: a face of masonry, battlements above it, and the dark ground behind them.

A wall cell with no wall below it is a face. Every other wall cell is a top, which has battlements along each side
where it meets something else.
"""

from itertools import combinations, product

from canvas import CELL, CLEAR, SIDES, Canvas, Colour, Point, grid, tone
from castle_palette import NIGHT, SAND, shade
from rng import Rng
from rulebook import Group, Rule, pattern
from tileset import Drawing

RIM = 14  # The width of the battlements.
CORNERS: tuple[Point, ...] = ((-1, -1), (1, -1), (-1, 1), (1, 1))
COURSE = 8
PLINTH = 34  # The row at which the wall's foot begins.
# The back of a wall sinks into the dark, a colour for each row below the battlements.
BACK = (SAND[0], *[SAND[2]] * 4, SAND[1], *[SAND[1]] * 4, SAND[0], *[SAND[0]] * 4, *[NIGHT[0]] * 4)


def gap(x: int, y: int, step: Point) -> Point:
    """The pixels that lie between one of a cell and a neighbouring cell, across and down."""
    return (0, CELL - 1 - x, x)[step[0]], (0, CELL - 1 - y, y)[step[1]]


def merlon(canvas: Canvas, left: int, top: int) -> None:
    """A raised block with its front, and its shadow on the stones around it."""
    for x, y in grid(15, 14):
        if canvas.get(left + x, top + y) in SAND[3:6]:
            canvas.put(left + x, top + y, SAND[2])
    canvas.rect(left, top, 12, 12, SAND[5])
    canvas.rect(left + 11, top + 8, 1, 4, SAND[4])
    canvas.rect(left, top + 11, 12, 1, SAND[4])
    canvas.rect(left, top, 12, 8, SAND[6])
    canvas.rect(left, top + 7, 11, 1, SAND[7])
    canvas.rect(left, top, 1, 8, SAND[7])
    canvas.rect(left + 11, top, 1, 8, SAND[5])
    canvas.rect(left + 4 + top % 3, top + 2 + left % 3, 2, 1, SAND[5])


def _merlon_places(edges: frozenset[Point]) -> list[Point]:
    places = set()
    for dx, dy in CORNERS:
        x, y = (1 if dx < 0 else CELL - RIM + 1), (1 if dy < 0 else CELL - RIM + 1)
        is_beside, is_level = (dx, 0) in edges, (0, dy) in edges
        if is_beside and not is_level:
            places.add((x, 4 if dy < 0 else 24))
        elif is_level and not is_beside:
            places.add((4 if dx < 0 else 24, y))
        elif is_beside or (dx, dy) in edges:
            places.add((x, y))
    return sorted(places)


def top(edges: frozenset[Point]) -> Canvas:
    """`edges` are the steps to the neighbours that are not tops."""
    def depth(x: int, y: int) -> int:
        return min((max(gap(x, y, step)) for step in edges), default=CELL)

    def colour_at(x: int, y: int) -> Colour:
        if depth(x, y) < RIM:
            is_over_face = y == CELL - 1 and depth(x, y - 1) == 1
            return SAND[2] if is_over_face else SAND[0] if depth(x, y) in (0, RIM - 1) else SAND[4]
        drop = next((drop for drop in range(min(y, len(BACK))) if depth(x, y - 1 - drop) < RIM), None)
        if drop is None:
            return NIGHT[0] if x >= 5 and depth(x - 5, y) < RIM else NIGHT[1]
        is_joint = drop < 10 and (x + drop // 5 * 5) % 10 == 2
        return BACK[drop + 5 * is_joint]

    canvas = Canvas.of(CELL, CELL, colour_at)
    for place in _merlon_places(edges):
        merlon(canvas, *place)
    return canvas


def _brick(canvas: Canvas, left: int, row: int, width: int, level: int) -> None:
    canvas.rect(left, row, width - 1, COURSE - 1, SAND[level])
    canvas.rect(left + 1, row, width - 3, 1, SAND[level + 1])
    canvas.put(left + width - 2, row + COURSE - 2, SAND[2])


def masonry(variant: int) -> Canvas:
    """The bricks that lie across a cell's sides have one tone, so that any two variants meet."""
    rng = Rng("castle masonry", variant)
    canvas = Canvas(fill=SAND[2])
    for course, row in enumerate(range(2, PLINTH, COURSE)):
        joints = (-7, 7, rng.between(18, 22), 33, 47) if course % 2 else (0, rng.between(12, 15), 27, 40)
        for left, right in zip(joints, joints[1:]):
            _brick(canvas, left, row, right - left, rng.pick((3, 3, 4, 4)) if 0 <= left and right <= CELL else 3)
    for _ in range(9):
        x, y = rng.between(1, CELL - 3), rng.between(4, PLINTH - 2)
        if canvas.get(x, y) == canvas.get(x + 1, y) == canvas.get(x, y - 1) != SAND[2]:
            canvas.rect(x, y, 2, 1, SAND[3] if canvas.get(x, y) == SAND[4] else SAND[4])
    for row, level in zip(range(PLINTH, CELL), (4, 2, 2, 2, 1, 0)):
        canvas.rect(0, row, CELL, 1, SAND[level])
    for x in (9, 29):
        canvas.rect(x, PLINTH, 1, 4, SAND[1])
    return under_cornice(canvas, 0)


def under_cornice(canvas: Canvas, row: int) -> Canvas:
    for x, y in grid(canvas.width, 4):
        colour = canvas.get(x, row + y)
        if colour in SAND:
            canvas.put(x, row + y, SAND[1] if y < 2 else tone(SAND, SAND.index(colour) - 1))
    return canvas


def battlements(is_left_end: bool, is_right_end: bool) -> Canvas:
    """A straight stretch, seen from the front."""
    ends = [step for step, is_end in (((-1, 0), is_left_end), ((1, 0), is_right_end)) if is_end]
    canvas = top(frozenset([(0, 1), *ends])).crop(0, CELL - RIM, CELL, RIM)
    canvas.rect(0, 0, CELL, 1, SAND[0])
    return canvas


def _face(variant: int, is_low: bool, is_left_end: bool, is_right_end: bool) -> Canvas:
    """A low face is for a wall that is one cell thick, and has its battlements in the same cell."""
    canvas = masonry(variant)
    for course, row in enumerate(range(2, PLINTH, COURSE)):
        width = 8 if course % 2 else 14
        if is_left_end:
            _brick(canvas, 0, row, width, 5)
        if is_right_end:
            _brick(canvas, CELL - width + 1, row, width, 4)
            canvas.rect(CELL - width, row, 1, COURSE, SAND[2])
    if is_left_end or is_right_end or is_low:
        under_cornice(canvas, RIM if is_low else 0)
    if is_low:
        canvas.paste(battlements(is_left_end, is_right_end))
    for x, is_end in ((0, is_left_end), (CELL - 1, is_right_end)):
        if is_end:
            canvas.rect(x, 0, 1, CELL, SAND[0])
    return canvas


def _face_rules(is_low: bool) -> list[Rule]:
    rules = []
    for left, right in product("#-", repeat=2):
        variants = range(6 if left == right == "#" and not is_low else 1)
        faces = [Drawing(_face(variant, is_low, left == "-", right == "-"), is_solid=True) for variant in variants]
        rules.append(Rule(f"?{'-' if is_low else '#'}?/{left}#{right}/?-?", faces))
    return rules


def _top_rules() -> list[Rule]:
    """Each asks only for the tops around it. Those that ask for most come first, so the first that matches fits."""
    around = (*SIDES, *CORNERS)
    rules = []
    for size in range(len(around), -1, -1):
        for tops in combinations(around, size):
            if all({(x, 0), (0, y)} <= set(tops) for x, y in tops if x and y):
                walls = {(x, y + down): "#" for x, y in ((0, 0), *tops) for down in (0, 1)}
                rules.append(Rule(pattern(walls), [Drawing(top(frozenset(around) - set(tops)), is_solid=True)]))
    return rules


def walls() -> list[Group]:
    return [Group("Faces", _face_rules(False)), Group("Thin walls", _face_rules(True)), Group("Tops", _top_rules())]


def _shadow(*casters: Point) -> list[Drawing]:
    """What the walls at some steps cast on a cell, in three bands. The light comes from above and from the left."""
    def colour_at(x: int, y: int) -> Colour:
        for alpha, across, down in ((104, 4, 6), (72, 8, 11), (32, 11, 15)):
            for share in (0.25, 0.5, 0.75, 1):
                if ((x - across * share) // CELL, (y - down * share) // CELL) in casters:
                    return shade(alpha)
        return CLEAR

    return [Drawing(Canvas.of(CELL, CELL, colour_at))]


def shadows() -> list[Group]:
    above, left, corner = (0, -1), (-1, 0), (-1, -1)
    on_floor = [
        Rule("?#?/#-?/???", _shadow(above, left, corner)),
        Rule("##?/?-?/???", _shadow(above, corner)),
        Rule("?#?/?-?/???", _shadow(above)),
        Rule("#??/#-?/???", _shadow(left, corner)),
        Rule("???/#-?/???", _shadow(left)),
        Rule("#??/?-?/???", _shadow(corner)),
    ]
    return [Group("On the floor", on_floor), Group("On faces", [Rule("???/##?/#-?", _shadow(left, corner))])]
