"""The castle's colours: warm stone over cool floors, in a wood at night."""

from canvas import Colour, ramp

SAND = ramp("2e2030 523a44 765652 94725e a88668 c2a47c e0c898 f6e8c0")
SLATE = ramp("2c3450 3e4866 495573 4e5b79 546280 62728f 7d8ca5")
NIGHT = ramp("0b121e 101b29 142431 1a313b 224246 2e5752")
LEAF = ramp("1d3a3c 2c5644 3f7349 4a8050 6c9e54 a0c468")
WATER = ramp("1a4468 206a90 26769a 3c9cb0 7ccfcc d0f4e4")
EARTH = ramp("3e3038 5c4844 6b5449 786050 927860")
OAK = ramp("3a2428 62402f 734c34 7c5438 946842")
PARQUET = ramp("46282c 583234 6c3e3a 7c4a40 8e5a4a")
GLAZE = ramp("324c60 426272 4a6d7a 587e88")
WINE = ramp("3c1428 6a1c34 84243a 9c3440 bc5450")
CHECKS = ramp("2a223c 3c3252 443a5b 524266 5d4c71")


def shade(alpha: int) -> Colour:
    return (16, 14, 44, alpha)
