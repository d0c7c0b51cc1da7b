"""What markers and units have in common: letters for colours, an outline and a shadow to stand on."""

from canvas import CELL, SHADOW, Canvas
from palette import BLUE, BONE, FUR, GOLD, GREEN, INK, IRON, PINK, PURPLE, RED, SKIN, WHITE, WOOD

_LETTERS = (
    ("01234", WOOD), ("ijkl", IRON), ("efgh", GOLD), ("pqrs", RED), ("abcd", BLUE),
    ("mno", PINK), ("tu", SKIN), ("wxyz", FUR), ("#*", (INK, WHITE)),
    ("ABCD", BONE), ("EFGHI", GREEN), ("PQRS", PURPLE),
)
LEGEND = {letter: colour for letters, colours in _LETTERS for letter, colour in zip(letters, colours)}


def drawn(art: str) -> Canvas:
    return Canvas.parse(art, LEGEND)


def symmetric(left_half: str) -> Canvas:
    return drawn(" ".join(row + row[::-1] for row in left_half.split()))


def centred(art: str, top: int) -> Canvas:
    drawing = drawn(art)
    return Canvas().paste(drawing, (CELL - drawing.width) // 2, top)


def standing(figure: Canvas, ground: float, half_width: float, half_depth: float = 3.5) -> Canvas:
    canvas = Canvas()
    canvas.ball(CELL / 2 + 1, ground, half_width, half_depth, (SHADOW,))
    return canvas.paste(figure.outlined(INK))
