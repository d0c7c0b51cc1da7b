"""The grounds, each in thirteen quarters that have the shapes of the walls'.

What is built (planks, carpet, tiles) fills its cells and has a trim. What is natural falls a little short of them, with
a ragged rim that is always `INSET` deep where it meets the next quarter.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from canvas import CLEAR, QUARTER, Canvas, Colour, Ramp, Sprites, grid, length, ramp
from palette import FIRE, INK
from rng import Rng
from walls import GRASS, SHAPES, Shape

INSET = 2
ROUND = 18  # The radius of the corners of what is natural.
VOID = ramp("07060c")[0]
LAVA = ramp("4a1420 8c2226 d8482a f5822a ffc24a")
MIDDLE = replace(GRASS, name="middle", variants=12)


@dataclass(frozen=True)
class Soils:
    """A theme's colours for the grounds: five tones each."""

    bank: Ramp
    water: Ramp
    planks: Ramp
    carpet: Ramp
    carpet_trim: Ramp  # Two tones.
    tiles: Ramp
    grass: Ramp
    dirt: Ramp


class Patch:
    """One quarter of a ground, and how deep within the ground each of its pixels is."""

    def __init__(self, ground: str, shape: Shape, variant: int) -> None:
        self.shape = shape
        self.variant = variant
        self.rng = Rng(ground, shape.name, variant)
        self._swells = [0.0, *(self.rng.unit() * 2 - 0.7 for _ in range(3)), 0.0]

    def square_depth(self, x: int, y: int) -> int:
        u, v = self.shape.insets(x, y)
        return int(max(u, v) if self.shape.inner else min(u, v))

    def depth(self, x: int, y: int, radius: int, raggedness: float) -> float:
        depth = self.shape.depth(x, y, radius) - INSET
        if bool(self.shape.dx) == bool(self.shape.dy):
            return depth
        along = y if self.shape.dx else x
        step, part = divmod(max(0, min(15.99, along - 1.5)), 4)
        before, after = self._swells[int(step):int(step) + 2]
        return depth - raggedness * (before + (after - before) * part / 4)

    def below_bank(self, x: int, y: int, radius: int, most: int) -> int | None:
        """How far a pixel is below the northern rim, whose face shows."""
        return next((drop for drop in range(most) if self.depth(x, y - drop - 1, radius, 1) < 0), None)

    def sprinkle(self, canvas: Canvas, drawings: tuple[str, ...], colours: Ramp, count: int) -> Canvas:
        """Small drawings that stay within the quarter, in the letters a to e for the tones."""
        for _ in range(count):
            detail = Canvas.parse(self.rng.pick(drawings), dict(zip("abcde", colours)))
            x = self.rng.between(0, QUARTER - detail.width)
            canvas.paste(detail, x, self.rng.between(0, QUARTER - detail.height))
        return canvas


def _plain(colour: Colour) -> Canvas:
    return Canvas(QUARTER, QUARTER, colour)


def _sunken(patch: Patch, soils: Soils, radius: int, face: Ramp, inside: Callable[[int, int, float], Colour]) -> Canvas:
    """A hollow with a lip. `face` is the northern bank, a colour a row."""
    def colour_at(x: int, y: int) -> Colour:
        depth = patch.depth(x, y, radius, 1)
        if depth < -2:
            return CLEAR
        if depth < 0:
            return soils.bank[4 if depth >= -1 else 3]
        drop = patch.below_bank(x, y, radius, len(face))
        if drop is not None:
            is_crack = (x + drop // 4 * 3) % 7 == 3 and drop > 0
            return face[min(drop + 3 * is_crack, len(face) - 1)]
        if depth < 1:
            return soils.bank[0]
        bank = patch.below_bank(x, y, radius, len(face) + 6)
        return inside(x, y, depth if bank is None else min(depth, bank - len(face) + 1.5))

    return Canvas.of(QUARTER, QUARTER, colour_at)


def _water(patch: Patch, soils: Soils) -> Canvas:
    water = soils.water
    ripples = ("..ccc.. cc...cc", "cccc", ".ddd.. c...cc", "aaaaa", "ccc... ...ccc")
    surface = patch.sprinkle(_plain(water[1]), ripples, water, patch.variant % 3)

    def inside(x: int, y: int, shore: float) -> Colour:
        if shore < 2:
            return water[4 if (x + 2 * y) % 10 < 6 else 3]
        return water[2] if shore < 5 or (shore < 6.5 and (x + y) % 2) else surface.get(x, y)

    bank = soils.bank
    return _sunken(patch, soils, ROUND, (bank[2], bank[2], bank[1], bank[1], bank[0]), inside)


def _pit(patch: Patch, soils: Soils) -> Canvas:
    bank = soils.bank
    face = (*[bank[2]] * 3, *[bank[1]] * 4, *[bank[0]] * 3, *[INK] * 3, VOID)
    return _sunken(patch, soils, 7, face, lambda x, y, shore: INK if shore < 2 and y > 15 else VOID)


def _lava(patch: Patch, soils: Soils) -> Canvas:
    """A molten sheet that is hottest along its shore, with a raft of crust or a bubble here and there."""
    surface = patch.sprinkle(_plain(LAVA[2]), ("..dddd.. dd....dd", "ddddd", "ddd.. ..ddd"), LAVA, 2)
    rafts = ("..ddddd.. .dbbbbbd. dbaaabbbd dbbaaaabd .dbbbbbd. ..ddddd..", ".dddd. dbbbbd dbaabd .dbbd. ..dd..")
    patch.sprinkle(surface, rafts, LAVA, int(patch.variant % 4 == 1))
    patch.sprinkle(surface, (".ee. e..e e..e .dd.", ".e. ede .e."), LAVA, int(patch.variant % 4 == 3))

    def inside(x: int, y: int, shore: float) -> Colour:
        if shore < 3.5:
            return FIRE[4] if shore < 2 else LAVA[4]
        return LAVA[3] if shore < 6 or (shore < 8 and (x + y) % 2) else surface.get(x, y)

    return _sunken(patch, soils, ROUND, (soils.bank[1], soils.bank[0], LAVA[0], LAVA[1]), inside)


def _trimmed(patch: Patch, field: Canvas, trim: Ramp) -> Canvas:
    """`trim` has a colour for each pixel inwards from the rim."""
    def colour_at(x: int, y: int) -> Colour:
        depth = patch.square_depth(x, y)
        return trim[depth] if depth < len(trim) else field.get(x, y)

    return Canvas.of(QUARTER, QUARTER, colour_at)


def _planks(patch: Patch, soils: Soils) -> Canvas:
    wood = soils.planks
    field = patch.sprinkle(_plain(wood[2]), ("bbbbb", "ddddddd", "dddd", "bbb"), wood, 4)
    for board, (top, height) in enumerate(((0, 7), (7, 6), (13, 7))):
        field.rect(0, top, QUARTER, 1, wood[3])
        field.rect(0, top + height - 1, QUARTER, 1, wood[0])
        if patch.variant % 4 == board:
            x = patch.rng.between(3, 15)
            field.rect(x, top, 1, height, wood[0])
            field.put(x - 2, top + 3, wood[1])
            field.put(x + 2, top + 3, wood[1])
    return _trimmed(patch, field, (wood[0], wood[4], wood[3], wood[0]))


def _carpet(patch: Patch, soils: Soils) -> Canvas:
    pile = soils.carpet

    def colour_at(x: int, y: int) -> Colour:
        from_middle = abs(x - 10) + abs(y - 10)
        if from_middle == 10:
            return pile[1]
        return pile[3] if from_middle in (0, 3) else pile[2]

    field = Canvas.of(QUARTER, QUARTER, colour_at)
    dull, bright = soils.carpet_trim
    return _trimmed(patch, field, (pile[0], pile[2], bright, dull, pile[1], pile[1], dull, pile[1]))


def _tiles(patch: Patch, soils: Soils) -> Canvas:
    """A slab to each quarter, in two tones, and a few of them cracked."""
    glaze = soils.tiles
    level = 3 if patch.variant % 3 == 1 else 2
    field = _plain(glaze[1])
    field.rect(0, 0, QUARTER - 1, QUARTER - 1, glaze[level])
    field.rect(1, 0, QUARTER - 3, 1, glaze[level + 1])
    for x, y in ((0, 0), (QUARTER - 2, 0), (0, QUARTER - 2), (QUARTER - 2, QUARTER - 2)):
        field.put(x, y, glaze[1])
    patch.sprinkle(field, ("dd", "cc", "d. .d"), glaze, 2)
    patch.sprinkle(field, ("b.... .b... .bb.. ...b. ...bb",), glaze, int(patch.variant == 11))
    return _trimmed(patch, field, (glaze[0], glaze[4], glaze[3], glaze[1]))


def _blotched(patch: Patch, colours: Ramp) -> Canvas:
    """The middle tone, with a ragged spot of the next on some quarters, which breaks up a wide field."""
    field = _plain(colours[2])
    if patch.variant % 3 == 1:
        cx, cy = patch.rng.between(8, 11), patch.rng.between(6, 13)
        for x, y in grid(QUARTER, QUARTER):
            if length((x - cx) / 8, (y - cy) / 5) + patch.rng.unit() * 0.5 < 1.1:
                field.put(x, y, colours[3])
    return field


def _grass(patch: Patch, soils: Soils) -> Canvas:
    green = soils.grass
    tufts = ("d.d .d.", "b...b .b.b. .b.b.", ".d d. b.", "b.b .b.", "..b.. b.b.b .bbb.", "e.. .de .b.")
    field = patch.sprinkle(_blotched(patch, green), tufts, green, 1 + patch.variant % 4 // 2)

    def depth(x: int, y: int) -> float:
        is_inland = 1 < x < QUARTER - 2 or 1 < y < QUARTER - 2
        along = y if patch.shape.insets(x, y)[0] < patch.shape.insets(x, y)[1] else x
        blade = (0, 0, 1.2, 0, -1)[along % 5] if is_inland and 1 < along < QUARTER - 2 else 0
        return patch.depth(x, y, ROUND, 1) + blade

    def colour_at(x: int, y: int) -> Colour:
        if depth(x, y) < 0:
            return CLEAR
        if depth(x, y + 1) < 0:
            return green[0]
        return green[1] if depth(x, y) < 1 or depth(x, y + 2) < 0 else field.get(x, y)

    return Canvas.of(QUARTER, QUARTER, colour_at)


def _dirt(patch: Patch, soils: Soils) -> Canvas:
    earth = soils.dirt
    field = patch.sprinkle(_blotched(patch, earth), ("bb", "ddd", "b", "dd. .bb", ".bbb b..."), earth, 3)
    patch.sprinkle(field, (".ee. eddb .aa.", "ed ba"), earth, int(patch.variant % 4 == 3))

    def colour_at(x: int, y: int) -> Colour:
        depth = patch.depth(x, y, ROUND, 1.4)
        if depth < 0:
            return CLEAR
        return earth[1] if depth < 1 else earth[3] if depth < 2 and (x + y) % 2 else field.get(x, y)

    return Canvas.of(QUARTER, QUARTER, colour_at)


PAINTERS = {
    "water": _water, "pit": _pit, "lava": _lava, "planks": _planks,
    "carpet": _carpet, "tiles": _tiles, "grass": _grass, "dirt": _dirt,
}
REGULAR = ("carpet",)  # Woven alike everywhere, so one drawing of each quarter is enough.


def grounds(soils: Soils) -> dict[str, Sprites]:
    def drawings(name: str, shape: Shape) -> list[Canvas]:
        is_corner = shape.dx and shape.dy
        variants = 1 if is_corner or name in REGULAR or (name, shape) == ("pit", MIDDLE) else shape.variants
        return [PAINTERS[name](Patch(name, shape, variant), soils) for variant in range(variants)]

    return {name: {shape.name: drawings(name, shape) for shape in (MIDDLE, *SHAPES[1:])} for name in PAINTERS}
