"""Tunnel mouths: an arch around a floor that fades into the dark, or into fire."""

from collections.abc import Callable
from dataclasses import dataclass

from canvas import CELL, Canvas, Point, Ramp, Sprites, grid, length, tone
from palette import FIRE, INK
from rng import Rng

RIM = 4


@dataclass(frozen=True)
class Mouth:
    """An opening on the cell's side towards (dx, dy), small enough to share its cell with the other three."""

    name: str
    dx: int
    dy: int
    half_width: int
    reach: int
    middle: int

    def local(self, x: int, y: int) -> tuple[float, float]:
        """A pixel's distance along the side from the mouth's middle, and inwards from the side."""
        along, inwards = (x, y) if self.dy else (y, x)
        return along + 0.5 - self.middle, CELL - inwards - 0.5 if self.dx + self.dy > 0 else inwards + 0.5

    def outside(self, x: int, y: int) -> float:
        """How far a pixel is outside the opening."""
        along, inwards = self.local(x, y)
        radius = min(self.half_width, self.reach) - 1
        u, v = abs(along) - self.half_width + radius, inwards - self.reach + radius
        return (length(u, v) if min(u, v) > 0 else max(u, v)) - radius

    def segment(self, x: int, y: int) -> int:
        """Which stone or log of the arch a pixel is in, counted from the keystone."""
        along, inwards = self.local(x, y)
        rise = inwards - max(0, self.reach - self.half_width)
        if rise < 0:
            index = 4 + int(-rise // 4)
        else:
            index = sum(abs(along) > rise * slope for slope in (0.24, 0.85, 2.3))
        return index if along > 0 else -index


MOUTHS = (
    Mouth("mouth_up", 0, -1, 10, 11, 20),
    Mouth("mouth_down", 0, 1, 10, 18, 20),
    Mouth("mouth_left", -1, 0, 9, 11, 18),
    Mouth("mouth_right", 1, 0, 9, 11, 18),
)
Dress = Callable[[Canvas, list[Point], Rng], None]


def _draw(mouth: Mouth, arch: Ramp, floor: Ramp, dress: Dress | None) -> Canvas:
    canvas = Canvas()
    crest = []
    for x, y in grid(CELL, CELL):
        out = mouth.outside(x, y)
        along, inwards = mouth.local(x, y)
        if out < 0:
            fade = (inwards + along * along / 32) / (mouth.reach * 0.66) + (x + y) % 2 * 0.1
            canvas.put(x, y, tone(floor, (1 - fade) * (len(floor) - 0.5)))
        elif out < RIM:
            here = mouth.segment(x, y)
            if here != mouth.segment(x + 1, y) or here != mouth.segment(x, y + 1) or out < 1:
                level = 1
            else:
                level = 4 if not 1 <= mouth.outside(x - 1, y - 1) < RIM else 3 - here % 2 * (x > 20)
            canvas.put(x, y, arch[level])
        elif out < RIM + 1:
            canvas.put(x, y, INK)
            if inwards > 4:
                crest.append((x, y))
    if dress:
        dress(canvas, crest, Rng(mouth.name))
    return canvas


def mouths(arch: Ramp, floor: Ramp, dress: Dress | None = None) -> Sprites:
    """`arch` has five tones; `dress` may draw over each arch, and is given the pixels of its outer edge."""
    return {
        mouth.name + suffix: [_draw(mouth, arch, inside, dress)]
        for suffix, inside in (("", floor), ("_blast", FIRE[::-1][:5]))
        for mouth in MOUTHS
    }
