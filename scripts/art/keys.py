"""Keys and their locks, in eight shapes. They are grey, and Hedgerow colours them by the key's name."""

from canvas import Canvas, Sprites, ramp
from figures import drawn, standing
from palette import INK

GREY = ramp("404040 808080 c0c0c0 ffffff")
# The left halves, in the order in which Hedgerow numbers the shapes. The moon alone is not symmetric.
HALVES = {
    "ring": "....ooo ..ooooo .oooooo .oooooo ooooooo ooooooo ooooooo ooooooo ooooooo ooooooo .oooooo .oooooo "
            "..ooooo ....ooo",
    "square": "....... .oooooo .oooooo .oooooo .oooooo .oooooo .oooooo .oooooo .oooooo .oooooo .oooooo .oooooo "
              ".oooooo .......",
    "diamond": "......o .....oo ....ooo ...oooo ..ooooo .oooooo ooooooo ooooooo .oooooo ..ooooo ...oooo ....ooo "
               ".....oo ......o",
    "heart": "....... .oooo.. oooooo. ooooooo ooooooo ooooooo ooooooo .oooooo .oooooo ..ooooo ...oooo ....ooo "
             ".....oo ......o",
    "star": "......o .....oo .....oo ....ooo ooooooo ooooooo .oooooo ..ooooo ...oooo ..ooooo ..ooooo .oooooo "
            ".oooo.. .oo....",
    "clover": ".....oo ....ooo ....ooo ....ooo .oooooo ooooooo ooooooo ooooooo ooooooo .oooooo ....ooo ....ooo "
              "....ooo .....oo",
    "skull": "...oooo .oooooo .oooooo ooooooo ooooooo oo...oo oo...oo oo...oo ooooooo .ooooo. ..ooooo ...oooo "
             "...o.oo ...o.o.",
}
MOON = """
....ooooo..... ..oooooo...... .oooooo....... .ooooo........ oooooo........ oooooo........ oooooo........
ooooooo......o oooooooo....oo oooooooooooooo .oooooooooooo. .oooooooooooo. ..oooooooooo.. ....oooooo....
"""
SMALL_KEY = """
...****... .********. .**DDDD**. **D....DDl **D....DDl **D....DDl .*DD..DDl. .DDDDDDll. ...*Dll... ...*Dl.... ...*Dl....
...*Dl.... ...*Dl.... ...*DDDDl. ...*Dllll. ...*Dl.... ...*DDDDl. ...Dlllll.
"""


def _shapes() -> list[tuple[Canvas, bool]]:
    """Each with whether it has room for a hole."""
    shapes = []
    for name, half in HALVES.items():
        art = " ".join(row + row[::-1] for row in half.split())
        shapes.append((Canvas.parse(art, {"o": INK}), name != "skull"))
    return [*shapes, (Canvas.parse(MOON, {"o": INK}), False)]


def _key(shape: Canvas, has_hole: bool) -> Canvas:
    canvas = Canvas()
    for box in ((16, 19, 19, 4), (26, 23, 3, 4), (32, 23, 3, 5)):
        canvas.rect(*box, INK)
    canvas = canvas.paste(shape, 5, 12).bevelled(GREY[1:])
    if has_hole:
        canvas.oval(12, 19, 2.2, 2.2, INK)
    return standing(canvas, 32, 13, 2.5)


def _lock(shape: Canvas, has_hole: bool) -> Canvas:
    plate = shape.bevelled(GREY[1:])
    if has_hole:
        plate.paste(drawn(".##. #### #### .##. .##. .##."), 5, 4)
    return Canvas().paste(plate.inked(INK).inked(INK), 11, 5)


def keys() -> Sprites:
    return {
        "named_key": [_key(*shape) for shape in _shapes()],
        "named_lock": [_lock(*shape) for shape in _shapes()],
        "small_key": [standing(Canvas().paste(drawn(SMALL_KEY), 15, 11), 32, 7, 2)],
    }
