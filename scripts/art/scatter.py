"""Even, random scatterings of points for textures whose variants all join one another."""

from canvas import QUARTER, Point, grid, length
from rng import Rng


def _wrapped(a: Point, b: Point) -> float:
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return length(min(dx, QUARTER - dx), min(dy, QUARTER - dy))


def _fill(points: list[Point], candidates: list[Point], gap: float) -> list[Point]:
    for point in candidates:
        if all(_wrapped(point, other) >= gap for other in points):
            points.append(point)
    return points


def inside(x: int, y: int, margin: int) -> bool:
    return margin <= min(x, y) and max(x, y) < QUARTER - margin


def scatter(texture: str, variant: str, gap: float, margin: int) -> list[tuple[int, int, Rng]]:
    """Points in and around a quarter, at least `gap` apart, each with a generator for its looks.

    Those within `margin` of a side are the same in every variant, so what is drawn on them may cross that side.
    """
    everywhere = grid(QUARTER, QUARTER)
    middle = [point for point in everywhere if inside(*point, margin)]
    shared = [point for point in _fill([], Rng(texture).shuffled(everywhere), gap) if point not in middle]
    own = _fill(list(shared), Rng(texture, variant).shuffled(middle), gap)[len(shared):]
    points = [(x, y, Rng(texture, variant, x, y)) for x, y in own]
    for x, y in shared:
        for column, row in grid(3, 3):
            points.append((x + (column - 1) * QUARTER, y + (row - 1) * QUARTER, Rng(texture, x, y)))
    return points
