"""Bombs, and what they leave behind."""

from canvas import CELL, QUARTER, SIDES, Canvas, Colour, Sprites, grid, length, tone
from figures import centred, standing
from palette import FIRE, IRON, RED, WHITE
from rng import Rng

COMPASS = (*SIDES, (-0.8, -0.8), (0.8, -0.8), (-0.8, 0.8), (0.8, 0.8))
SPARKS = ("..g.. .ghg. gh*hg .ghg. ..g..", "s.g.s .g*g. g***g .g*g. s.g.s")


def _bomb(frame: int) -> Canvas:
    canvas = Canvas()
    canvas.ball(20, 23, 9 + frame * 0.6, 9 + frame * 0.6, RED[:3] if frame else (IRON[0], *IRON[:3]))
    canvas.block(17, 12, 6, 3, IRON, 2)
    canvas.rect(15, 18, 3, 1, WHITE)
    canvas.rect(15, 19, 1, 2, WHITE)
    canvas.paste(centred("...44 ..4.. .4... .3...", 8), 2)
    return standing(canvas, 31.5, 10).paste(centred(SPARKS[frame], 5), 6)


def _blast(frame: int) -> Canvas:
    """A billowing fireball that just reaches the middle of each side, where it meets the next cell's."""
    rng = Rng("blast", frame)
    canvas = Canvas()
    rings = ((13.0, 7.2, FIRE[:4]), (8.0, 6.0, FIRE[2:5]), (3.0 - frame, 5.0, FIRE[4:]))
    for reach, size, colours in rings:
        for dx, dy in rng.shuffled(COMPASS):
            jitter = 0 if reach > 10 and dx * dy == 0 else rng.unit() * 3 - 1.5
            radius = size + rng.unit()
            canvas.ball(20 + dx * reach + jitter, 20 + dy * reach - jitter, radius, radius, colours)
    for x, y in grid(2, 2):
        canvas.rect(rng.between(0, 3) + 35 * x, rng.between(0, 3) + 35 * y, 2, 2, FIRE[2 + frame])
    return canvas


def _blood(variant: int) -> Canvas:
    rng = Rng("blood", variant)
    canvas = Canvas()
    for _ in range(6):
        canvas.ball(rng.between(15, 25), rng.between(16, 24), rng.between(3, 6), rng.between(2, 4), RED[1:2])
    for _ in range(9):
        canvas.rect(rng.between(8, 30), rng.between(8, 30), rng.between(1, 2), rng.between(1, 2), RED[1])
    for x, y in grid(CELL, CELL):
        if canvas.opaque(x, y) and not canvas.opaque(x, y + 1):
            canvas.put(x, y, RED[0])
        elif all(canvas.opaque(x + dx, y - dy) for dx, dy in grid(2, 3)) and not canvas.opaque(x - 1, y - 3):
            canvas.put(x, y, RED[2])
    return canvas


def roof_blast(grass: Canvas) -> Canvas:
    """A wall's top with fire showing through its darkest gaps."""
    def colour_at(x: int, y: int) -> Colour:
        heat = 11 - length(x - 9.5, y - 9.5)
        gap = sum(grass.get(x, y)) < max(sum(grass.get(x, y - 1)), sum(grass.get(x - 1, y)))
        return tone(FIRE[:5], heat / 2 - 0.3) if heat > 1 and gap else grass.get(x, y)

    return Canvas.of(QUARTER, QUARTER, colour_at)


def effects() -> Sprites:
    return {
        "bomb": [_bomb(frame) for frame in range(2)],
        "blast": [_blast(frame) for frame in range(2)],
        "blood": [_blood(variant) for variant in range(3)],
    }
