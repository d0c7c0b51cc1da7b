"""The shapes of the wall quarters, whatever a theme builds them from, and the shadows that they cast."""

from collections.abc import Callable
from dataclasses import dataclass

from canvas import CLEAR, QUARTER, SHADOW, Canvas, Colour, Sprites, length

FACE = 13  # Height of a wall's south face.
CAST_EAST = 6
CAST_SOUTH = 7
FAR = 99.0


@dataclass(frozen=True)
class Shape:
    """A quarter that is open towards (dx, dy): on those sides or, if `inner`, only on that diagonal."""

    name: str
    dx: int
    dy: int
    variants: int
    inner: bool = False

    def insets(self, x: float, y: float) -> tuple[float, float]:
        """How far a pixel's centre is from the open side across, and from the one above or below."""
        def inset(at: float, side: int) -> float:
            if side == 0:
                return FAR
            return at + 0.5 if side < 0 else QUARTER - at - 0.5

        return inset(x, self.dx), inset(y, self.dy)

    def depth(self, x: float, y: float, radius: float, lift: float = 0) -> float:
        """How far inside the wall a pixel is. `lift` raises the south side: by `FACE`, that gives the wall's top."""
        u, v = self.insets(x, y + lift if self.dy > 0 else y)
        if self.inner:
            return length(u, v) if min(u, v) > 0 else max(u, v)
        return radius - length(radius - u, radius - v) if max(u, v) < radius else min(u, v)

    def light(self, x: float, y: float, radius: float) -> float:
        """From 1 where the nearest rim of the wall's top faces the light to -1 where it faces away."""
        return self.depth(x + 0.5, y + 0.5, radius, FACE) - self.depth(x - 0.5, y - 0.5, radius, FACE)

    def ground(self, x: int, y: int) -> Colour:
        """What lies on the floor where the wall falls short of its quarter."""
        u, v = self.insets(x, y)
        if self.dx * self.dy < 0:
            is_shaded = u > v + 3 if self.dy > 0 else v > u + 3
        else:
            is_shaded = self.dx + self.dy > 0
        return SHADOW if is_shaded else CLEAR


GRASS = Shape("grass", 0, 0, 16)
SHAPES = (
    GRASS,
    Shape("edge_n", 0, -1, 4), Shape("edge_s", 0, 1, 4), Shape("edge_w", -1, 0, 4), Shape("edge_e", 1, 0, 4),
    Shape("corner_nw", -1, -1, 2), Shape("corner_ne", 1, -1, 2),
    Shape("corner_sw", -1, 1, 2), Shape("corner_se", 1, 1, 2),
    Shape("inner_wn", -1, -1, 2, True), Shape("inner_en", 1, -1, 2, True),
    Shape("inner_ws", -1, 1, 2, True), Shape("inner_es", 1, 1, 2, True),
)


def quarters(draw: Callable[[Shape, int], Canvas]) -> Sprites:
    return {shape.name: [draw(shape, variant) for variant in range(shape.variants)] for shape in SHAPES}


def shadows(radius: int) -> Sprites:
    """The shadows on floor quarters, for walls whose corners have this radius."""
    def cast(covers: Callable[[int, int], bool]) -> list[Canvas]:
        return [Canvas.of(QUARTER, QUARTER, lambda x, y: SHADOW if covers(x, y) else CLEAR)]

    start = radius * 3 // 4
    return {
        "shadow_n": cast(lambda x, y: y < CAST_SOUTH),
        "shadow_n_start": cast(lambda x, y: y < CAST_SOUTH and x >= y + start),
        "shadow_w": cast(lambda x, y: x < CAST_EAST),
        "shadow_w_start": cast(lambda x, y: x < CAST_EAST and y >= x + start),
        "shadow_inner": cast(lambda x, y: x < CAST_EAST or y < CAST_SOUTH or x + y <= CAST_EAST + CAST_SOUTH),
        "shadow_corner": cast(lambda x, y: length((x + 0.5) / CAST_EAST, (y + 0.5) / CAST_SOUTH) < 1),
    }
