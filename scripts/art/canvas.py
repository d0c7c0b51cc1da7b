"""An RGBA image and the few drawing operations that the sprites need."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence

Colour = tuple[int, int, int, int]
Ramp = tuple[Colour, ...]
Point = tuple[int, int]

CELL = 40
QUARTER = 20
CLEAR: Colour = (0, 0, 0, 0)
# The map's only colour that is neither clear nor opaque, which keeps a picture of it within 256 colours.
SHADOW: Colour = (18, 20, 48, 84)
SIDES: tuple[Point, ...] = ((0, -1), (0, 1), (-1, 0), (1, 0))


def ramp(codes: str) -> Ramp:
    """Opaque colours from hex codes, darkest first."""
    return tuple((int(code[:2], 16), int(code[2:4], 16), int(code[4:], 16), 255) for code in codes.split())


def tone(colours: Ramp, level: float) -> Colour:
    """The ramp's colour nearest to a level."""
    return colours[max(0, min(len(colours) - 1, math.floor(level + 0.5)))]


def length(x: float, y: float) -> float:
    """Unlike `math.hypot`, a square root is rounded alike everywhere."""
    return math.sqrt(x * x + y * y)


def grid(width: int, height: int) -> list[Point]:
    return [(x, y) for y in range(height) for x in range(width)]


class Canvas:
    """Drawing outside it is ignored, and reading outside it gives `CLEAR`."""

    def __init__(self, width: int = CELL, height: int = CELL, fill: Colour = CLEAR) -> None:
        self.width = width
        self.height = height
        self.pixels = [fill] * (width * height)

    @staticmethod
    def of(width: int, height: int, colour_at: Callable[[int, int], Colour]) -> Canvas:
        canvas = Canvas(width, height)
        canvas.pixels = [colour_at(x, y) for x, y in grid(width, height)]
        return canvas

    @staticmethod
    def parse(art: str, legend: Mapping[str, Colour]) -> Canvas:
        """A drawing with one word a row and one letter a pixel; a dot is clear."""
        rows = art.split()
        width = max(map(len, rows))
        rows = [row.ljust(width, ".") for row in rows]
        return Canvas.of(width, len(rows), lambda x, y: CLEAR if rows[y][x] == "." else legend[rows[y][x]])

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def get(self, x: int, y: int) -> Colour:
        return self.pixels[y * self.width + x] if self.contains(x, y) else CLEAR

    def opaque(self, x: int, y: int) -> bool:
        return self.get(x, y)[3] == 255

    def put(self, x: int, y: int, colour: Colour) -> None:
        if self.contains(x, y):
            self.pixels[y * self.width + x] = colour

    def rect(self, left: int, top: int, width: int, height: int, colour: Colour) -> None:
        for x, y in grid(width, height):
            self.put(left + x, top + y, colour)

    def block(self, left: int, top: int, width: int, height: int, colours: Ramp, level: int) -> None:
        """A rectangle with a bevel, lit from the top left."""
        self.rect(left, top, width, height, tone(colours, level - 1))
        self.rect(left, top, width - 1, height - 1, tone(colours, level + 1))
        self.rect(left + 1, top + 1, width - 2, height - 2, tone(colours, level))

    def ball(self, cx: float, cy: float, rx: float, ry: float, colours: Ramp) -> None:
        """An ellipse shaded through the whole ramp, lit from the top left."""
        for y in range(math.floor(cy - ry), math.ceil(cy + ry)):
            for x in range(math.floor(cx - rx), math.ceil(cx + rx)):
                u = (x + 0.5 - cx) / rx
                v = (y + 0.5 - cy) / ry
                if length(u, v) <= 1:
                    light = 1 - length(u + 0.35, v + 0.45) / 1.45
                    self.put(x, y, tone(colours, light * len(colours) - 0.4))

    def oval(self, cx: float, cy: float, rx: float, ry: float, colour: Colour) -> None:
        self.ball(cx, cy, rx, ry, (colour,))

    def lathe(self, cx: int, top: int, radii: Sequence[int], colours: Ramp, sag: float = 0) -> None:
        """A round body with a radius for each row, lit from the left. Seen from above, its rows `sag` in the middle."""
        for row, radius in enumerate(radii):
            for x in range(cx - radius, cx + radius):
                across = (x + 0.5 - cx) / radius
                light = 1 - abs(across + 0.4) / 1.4
                drop = math.floor(sag * math.sqrt(1 - across * across) + 0.5)
                self.put(x, top + row + drop, tone(colours, light * len(colours) - 0.5))

    def line(self, points: Sequence[Point], colour: Colour, width: int = 1) -> None:
        for (x0, y0), (x1, y1) in zip(points, points[1:]):
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            for step in range(steps + 1):
                x = math.floor(x0 + (x1 - x0) * step / steps + 0.5)
                y = math.floor(y0 + (y1 - y0) * step / steps + 0.5)
                self.rect(x, y, width, width, colour)

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        sides = list(zip(corners, [*corners[1:], corners[0]]))
        for y in range(self.height):
            crossings = sorted(x0 + (y + 0.5 - y0) * (x1 - x0) / (y1 - y0)
                               for (x0, y0), (x1, y1) in sides if (y0 <= y) != (y1 <= y))
            for start, end in zip(crossings[::2], crossings[1::2]):
                for x in range(math.floor(start + 0.5), math.floor(end + 0.5)):
                    self.put(x, y, colour)

    def paste(self, other: Canvas, left: int = 0, top: int = 0) -> Canvas:
        """Draws another canvas over this one. Shadow darkens what is opaque, and does not pile up elsewhere."""
        for (x, y), colour in zip(grid(other.width, other.height), other.pixels):
            if colour == SHADOW and self.opaque(left + x, top + y):
                under = self.get(left + x, top + y)
                red, green, blue = ((colour[i] * colour[3] + under[i] * (255 - colour[3])) // 255 for i in range(3))
                self.put(left + x, top + y, (red, green, blue, 255))
            elif colour != CLEAR:
                self.put(left + x, top + y, colour)
        return self

    def crop(self, left: int, top: int, width: int, height: int) -> Canvas:
        return Canvas.of(width, height, lambda x, y: self.get(left + x, top + y))

    def mirrored(self) -> Canvas:
        return Canvas.of(self.width, self.height, lambda x, y: self.get(self.width - 1 - x, y))

    def transposed(self) -> Canvas:
        """Swaps the axes, which leaves the light at the top left."""
        return Canvas.of(self.height, self.width, lambda x, y: self.get(y, x))

    def outlined(self, colour: Colour) -> Canvas:
        def colour_at(x: int, y: int) -> Colour:
            touches = not self.opaque(x, y) and any(self.opaque(x + dx, y + dy) for dx, dy in SIDES)
            return colour if touches else self.get(x, y)

        return Canvas.of(self.width, self.height, colour_at)

    def bevelled(self, colours: Ramp) -> Canvas:
        """Its shape in three tones: light along the top and left, and dark along the bottom and right."""
        def colour_at(x: int, y: int) -> Colour:
            if not self.opaque(x, y):
                return CLEAR
            if not (self.opaque(x, y + 1) and self.opaque(x + 1, y)):
                return colours[0]
            return colours[1] if self.opaque(x, y - 1) and self.opaque(x - 1, y) else colours[2]

        return Canvas.of(self.width, self.height, colour_at)

    def recoloured(self, old: Ramp, new: Ramp) -> Canvas:
        swaps = dict(zip(old, new))
        return Canvas.of(self.width, self.height, lambda x, y: swaps.get(self.get(x, y), self.get(x, y)))

    def padded(self, margin: int = 1) -> Canvas:
        return self.crop(-margin, -margin, self.width + 2 * margin, self.height + 2 * margin)

    def inked(self, colour: Colour) -> Canvas:
        """Outlined, and a pixel larger all round for it."""
        return self.padded().outlined(colour)

    def shadowed(self, dx: int, dy: int) -> Canvas:
        """With the shadow of its own shape, cast by an offset."""
        shadow = Canvas.of(self.width, self.height, lambda x, y: SHADOW if self.opaque(x - dx, y - dy) else CLEAR)
        return shadow.paste(self)


Sprites = dict[str, list[Canvas]]
