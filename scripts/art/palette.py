"""The colours that both themes share. Ramps run from cool shade to warm light."""

from canvas import ramp

INK, WHITE = ramp("1c1626 fff8e8")
WOOD = ramp("43262a 6b3d2c 96592f c08040 e0ac62")
IRON = ramp("2b2c42 464b66 6f7893 a5afc0")
GOLD = ramp("a85f24 e29f2c ffd84f fff3a6")
RED = ramp("5e1630 962334 d13f3c f27a5c")
BLUE = ramp("27346e 3259a8 4a8ad8 8fcdf2")
PINK = ramp("b8527c ee8fa9 ffc9cf")
SKIN = ramp("cf8566 f6bf94")
FUR = ramp("41333f 63505a 8a7373 b39e92")
FIRE = (RED[1], RED[2], *ramp("f5822a"), GOLD[2], GOLD[3], WHITE)
BONE = ramp("6e5f66 a89a8c d8ccb0 f6efd8")
GREEN = ramp("1d4438 2c6b3f 479447 7cbf52 c2e57a")
PURPLE = ramp("2f1f4a 55327d 8552b0 bb8ae0")
TEAL = ramp("1b4a5c 237f8a 3fbdb4 a4f2dc")
CLAY = ramp("5a2a2c 8c4434 b96842 dc9660")
STONE = ramp("38364e 585a74 7f8398 a9adb8 d6d6d2")
MARBLE = ramp("57526a 8d8694 c2b8ae e6dcc6 fff8e8")
