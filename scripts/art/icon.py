"""The application's icon: a bit of hedge maze, laid from the garden's own sprites."""

from collections.abc import Callable

from canvas import CELL, CLEAR, QUARTER, Canvas, Colour, Sprites, grid, length
from keys import GREY
from palette import GOLD, INK
from rng import Rng
from walls import GRASS, SHAPES

SIZE = 256
MAZE = ("#####", "#...#", "#.#.#", "#.#..", "#.###")


def _wall(x: int, y: int) -> bool:
    return 0 <= y < len(MAZE) and 0 <= x < len(MAZE[y]) and MAZE[y][x] == "#"


def quarter_at(wall: Callable[[int, int], bool], x: int, y: int, dx: int, dy: int) -> str | None:
    """The wall or shadow sprite for a cell's quarter towards (dx, dy)."""
    if wall(x, y):
        opening = (0 if wall(x + dx, y) else dx, 0 if wall(x, y + dy) else dy, False)
        if opening == (0, 0, False) and not wall(x + dx, y + dy):
            opening = (dx, dy, True)
        return next((shape for shape in SHAPES if (shape.dx, shape.dy, shape.inner) == opening), GRASS).name
    north = dy < 0 and wall(x, y - 1)
    west = dx < 0 and wall(x - 1, y)
    first = dx < 0 and dy < 0
    diagonal = wall(x - 1, y - 1)
    if north and west:
        return "shadow_inner"
    if north or west:
        return ("shadow_n" if north else "shadow_w") + ("_start" if first and not diagonal else "")
    return "shadow_corner" if first and diagonal else None


def icon(sprites: Sprites) -> Canvas:
    rng = Rng("icon")
    cells = len(MAZE) + 2
    scene = Canvas(cells * CELL, cells * CELL)
    for x, y in grid(cells, cells):
        scene.paste(rng.pick(sprites["floor"]), x * CELL, y * CELL)
        for i, j in grid(2, 2):
            if name := quarter_at(_wall, x - 1, y - 1, 2 * i - 1, 2 * j - 1):
                scene.paste(rng.pick(sprites[name]), x * CELL + i * QUARTER, y * CELL + j * QUARTER)
    scene.paste(sprites["player_down"][0], 2 * CELL, 4 * CELL)
    scene.paste(sprites["named_key"][0].recoloured(GREY, (INK, *GOLD[1:])), 4 * CELL, 2 * CELL)
    margin = (scene.width - SIZE) // 2

    def colour_at(x: int, y: int) -> Colour:
        out = length(*(max(0, abs(at + 0.5 - SIZE / 2) - 88) for at in (x, y)))
        if out > 36:
            return CLEAR
        return INK if out > 32 else scene.get(x + margin, y + margin)

    return Canvas.of(SIZE, SIZE, colour_at)
