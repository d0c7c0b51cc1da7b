"""What a theme must draw itself, and how that becomes all of its art."""

from collections.abc import Callable
from dataclasses import dataclass

from canvas import Canvas, Ramp, Sprites
from creatures import creatures
from doors import Joinery, edges
from effects import effects, roof_blast
from finds import finds
from furniture import furniture
from grounds import Soils, grounds
from keys import keys
from lights import lights
from markers import markers
from mouths import Dress, mouths
from plants import plants
from stonework import stonework
from thing import Things
from units import units
from walls import Shape, quarters, shadows

FLOWERS = 12
FLOORS = 16
NEAR_WALLS = 16


@dataclass(frozen=True)
class Art:
    sprites: Sprites
    grounds: dict[str, Sprites]
    things: Things
    darkness: tuple[int, int, int]


@dataclass(frozen=True)
class Theme:
    quarter: Callable[[Shape, int], Canvas]
    near_wall: Callable[[int], Canvas]
    corner_radius: int
    flower: Callable[[int], Canvas]
    floor: Callable[[int], Canvas]
    joinery: Joinery
    soils: Soils
    stone: Ramp  # Statues, stairs and the like: five tones.
    arch: Ramp  # Around tunnel mouths: five tones.
    tunnel: Ramp  # From the dark of a tunnel to its floor in daylight.
    is_indoors: bool
    darkness: tuple[int, int, int]  # What is left of each channel where no light falls.
    dress_arch: Dress | None = None

    def art(self) -> Art:
        return Art(self._sprites(), grounds(self.soils), self._things(), self.darkness)

    def _sprites(self) -> Sprites:
        walls = quarters(self.quarter)
        return {
            **walls,
            "grass_near": [self.near_wall(variant) for variant in range(NEAR_WALLS)],
            "flower": [self.flower(variant) for variant in range(FLOWERS)],
            "roof_blast": [roof_blast(self.near_wall(0))],
            **shadows(self.corner_radius),
            "floor": [self.floor(variant) for variant in range(FLOORS)],
            **mouths(self.arch, self.tunnel, self.dress_arch),
            **edges(self.joinery),
            **markers(self.stone),
            **keys(),
            **units(),
            **effects(),
        }

    def _things(self) -> Things:
        return {
            **furniture(self.is_indoors),
            **stonework(self.stone, self.soils.water, self.is_indoors),
            **lights(self.is_indoors),
            **plants(self.is_indoors),
            **finds(),
            **creatures(self.is_indoors),
        }
