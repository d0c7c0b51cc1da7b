"""A thing is the art of a custom marker: drawings that are centred on the cells which it takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from canvas import CELL, CLEAR, QUARTER, SHADOW, Canvas, Colour, Point, length
from palette import INK


@dataclass(frozen=True)
class Thing:
    """Each drawing covers `size` cells and a quarter all round. `turned` are for the size with its sides swapped."""

    drawings: Sequence[Canvas]
    size: Point = (1, 1)
    turned: Sequence[Canvas] = field(default_factory=tuple)
    animated: bool = False  # Whether the drawings are frames, rather than variants.

    def margin(self) -> int:
        """How many quarters the drawings need round their cells."""
        def overflows(canvas: Canvas) -> bool:
            inner = canvas.crop(QUARTER, QUARTER, canvas.width - CELL, canvas.height - CELL)
            return inner.padded(QUARTER).pixels != canvas.pixels

        return int(any(overflows(canvas) for canvas in (*self.drawings, *self.turned)))


Things = dict[str, Thing]


def stage(size: Point = (1, 1)) -> Canvas:
    return Canvas((size[0] + 1) * CELL, (size[1] + 1) * CELL)


def place(canvas: Canvas, figure: Canvas, gap: int) -> Canvas:
    """Centres a figure on a stage, with its foot `gap` pixels above the bottom of the cells."""
    return canvas.paste(figure, (canvas.width - figure.width) // 2, canvas.height - QUARTER - gap - figure.height)


def on_round_foot(figure: Canvas, half_width: float, gap: int = 4, size: Point = (1, 1)) -> Canvas:
    canvas = stage(size)
    canvas.oval(canvas.width / 2 + 2, canvas.height - QUARTER - gap - 3, half_width, half_width / 4 + 1.5, SHADOW)
    return place(canvas, figure.inked(INK), gap)


def on_square_foot(figure: Canvas, depth: int, gap: int = 3, size: Point = (1, 1)) -> Canvas:
    """`depth` is how much of the figure's height is its footprint."""
    canvas = stage(size)
    left = (canvas.width - figure.width) // 2
    canvas.rect(left + 1, canvas.height - QUARTER - gap - depth, figure.width + 2, depth + 2, SHADOW)
    return place(canvas, figure.inked(INK), gap)


def lying(figure: Canvas) -> Canvas:
    """Flat on the floor, in the middle of its cell."""
    return place(stage(), figure, (CELL - figure.height) // 2)


def haloed(canvas: Canvas, colour: Colour, height: int, radius: int) -> Canvas:
    """With a glow in a few rings behind it, about a point `height` pixels above the middle of its cells."""
    def colour_at(x: int, y: int) -> Colour:
        nearness = 1 - length(x + 0.5 - canvas.width / 2, y + 0.5 - canvas.height / 2 + height) / radius
        if nearness <= 0:
            return CLEAR
        return colour[0], colour[1], colour[2], (10, 22, 38, 58, 80)[min(4, int(nearness * 6))]

    return Canvas.of(canvas.width, canvas.height, colour_at).paste(canvas)
