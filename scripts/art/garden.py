"""The garden theme: hedges, gravel, brick walls and timbered burrows."""

import hedge
from canvas import CELL, Canvas, Point, ramp
from doors import Joinery
from grounds import Soils
from palette import BLUE, INK, MARBLE, WOOD
from rng import Rng
from theme import Theme

GRAVEL = ramp("a08e70 b8a680 c0af88 c7b790 d8c89c")
EARTH = (INK, *ramp("2e1f28 4a322f 6b4d3c 8c7358"))
WEED = ramp("77896c 8b9c74")
PEBBLES = ("de. cb.", ".ee. eddb .aa.", "ed ba")
TUFTS = ("w...w .v.v. .vwv.", "..w. w.v. .vv.")


def _floor(variant: int) -> Canvas:
    rng = Rng("gravel", variant)
    canvas = Canvas(fill=GRAVEL[2])
    for _ in range(120):
        x, y = rng.between(0, CELL - 1), rng.between(0, CELL - 1)
        width = rng.between(1, 2)
        for dx in range(width):
            canvas.put((x + dx) % CELL, y, GRAVEL[3])
            canvas.put((x + dx + width - 1) % CELL, (y + 1) % CELL, GRAVEL[1])
    legend = dict(zip("abcdevw", GRAVEL + WEED))
    details = [rng.pick(PEBBLES) for _ in range(rng.between(1, 3))] + list(TUFTS[variant:variant + 1])
    for art in details:
        canvas.paste(Canvas.parse(art, legend), rng.between(0, CELL - 5), rng.between(0, CELL - 3))
    return canvas


def _overgrow(canvas: Canvas, crest: list[Point], rng: Rng) -> None:
    """Lets the hedge hang over an arch."""
    for x, y in rng.shuffled(crest)[:len(crest) // 6]:
        hedge.leaf(canvas, x, y, rng.between(5, 6), rng)


GARDEN = Theme(
    quarter=hedge.quarter,
    near_wall=hedge.near_leaves,
    corner_radius=hedge.RADIUS,
    flower=hedge.flower,
    floor=_floor,
    joinery=Joinery(
        cap=MARBLE,
        brick=ramp("43262a 6b3a36 96503e b06648 cc8458"),
        leaf=(BLUE[0], *BLUE),
        sill=(GRAVEL[0], GRAVEL[1], GRAVEL[4]),
    ),
    soils=Soils(
        bank=ramp("3a2a2e 5c4034 80593c a8946c d8c89c"),
        water=ramp("2c6ca0 3585b8 4aa3c8 7fcadc d8f4f0"),
        planks=ramp("6b4630 8f6540 a3774a ae8452 c8a068"),
        carpet=ramp("2c2f5c 414c8a 4e5ea0 6478b8 8498d0"),
        carpet_trim=ramp("c2b8ae f6efd8"),
        tiles=ramp("7a4a3c 9e6850 b98262 c08c68 d0a47c"),
        grass=ramp("38693e 528a44 65a04a 6faa4e b4d870"),
        dirt=ramp("5c4034 7d5a40 8c6848 926e4c b89c78"),
    ),
    stone=MARBLE,
    arch=WOOD,
    tunnel=EARTH,
    is_indoors=False,
    darkness=(170, 174, 218),
    dress_arch=_overgrow,
)
