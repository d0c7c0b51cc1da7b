"""What a theme must draw itself, and how that becomes the full set of sprites."""

from collections.abc import Callable
from dataclasses import dataclass

from canvas import Canvas, Ramp, Sprites
from doors import edges
from effects import effects, roof_blast
from markers import markers
from mouths import Dress, mouths
from units import units
from walls import Shape, quarters, shadows

FLOWERS = 12
FLOORS = 16


@dataclass(frozen=True)
class Theme:
    quarter: Callable[[Shape, int], Canvas]
    corner_radius: int
    flower: Callable[[int], Canvas]
    floor: Callable[[int], Canvas]
    run_h: Callable[[], Canvas]
    run_v: Callable[[], Canvas]
    post: Callable[[], Canvas]
    trim: Ramp  # Door jambs and stone markers: five tones.
    sill: Ramp  # Thresholds: three tones.
    arch: Ramp  # Around tunnel mouths: five tones.
    tunnel: Ramp  # From the dark of a tunnel to its floor in daylight.
    dress_arch: Dress | None = None

    def sprites(self) -> Sprites:
        walls = quarters(self.quarter)
        return {
            **walls,
            "flower": [self.flower(variant) for variant in range(FLOWERS)],
            "roof_blast": [roof_blast(walls["grass"][0])],
            **shadows(self.corner_radius),
            "floor": [self.floor(variant) for variant in range(FLOORS)],
            **mouths(self.arch, self.tunnel, self.dress_arch),
            **edges(self.run_h(), self.run_v(), self.post(), self.trim, self.sill),
            **markers(self.trim),
            **units(),
            **effects(),
        }
