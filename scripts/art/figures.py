"""What markers and units have in common: letters for colours, an outline and a shadow to stand on."""

from canvas import CELL, SHADOW, Canvas
from palette import BLUE, FUR, GOLD, INK, IRON, PINK, RED, SKIN, WHITE, WOOD

_LETTERS = (
    ("01234", WOOD), ("ijkl", IRON), ("efgh", GOLD), ("pqrs", RED), ("abcd", BLUE),
    ("mno", PINK), ("tu", SKIN), ("wxyz", FUR), ("#*", (INK, WHITE)),
)
LEGEND = {letter: colour for letters, colours in _LETTERS for letter, colour in zip(letters, colours)}


def centred(art: str, top: int) -> Canvas:
    drawing = Canvas.parse(art, LEGEND)
    return Canvas().paste(drawing, (CELL - drawing.width) // 2, top)


def standing(figure: Canvas, ground: float, half_width: float, half_depth: float = 3.5) -> Canvas:
    canvas = Canvas()
    canvas.ball(CELL / 2 + 1, ground, half_width, half_depth, (SHADOW,))
    return canvas.paste(figure.outlined(INK))
