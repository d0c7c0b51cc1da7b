"""LuaJIT, which LÖVE runs on, reads our Lua maps."""

import subprocess
import unittest
from pathlib import Path

from exported import AWKWARD, KEEP, export, layout, wall_quarters

WALLS = """
for _, layer in ipairs(map.layers) do
    for place, gid in ipairs(layer.name == "Cells" and layer.data or {}) do
        if gid == 1 then print((place - 1) % layer.width, math.floor((place - 1) / layer.width)) end
    end
end
"""


def output_of(script: str, path: Path) -> str:
    program = f"local map = dofile(arg[1]) {script}".encode()
    return subprocess.run(["luajit", "-", str(path)], input=program, capture_output=True, check=True).stdout.decode()


class Lua(unittest.TestCase):
    def test_the_walls_are_the_levels(self) -> None:
        lines = output_of(WALLS, export(KEEP, "lua")).splitlines()
        self.assertEqual({tuple(map(int, line.split())) for line in lines}, wall_quarters(layout(KEEP)))

    def test_text_stays_text(self) -> None:
        level, path = layout(AWKWARD), export(AWKWARD, "lua")
        self.assertEqual(output_of("io.write(map.properties.level_name)", path), level["name"])
        chest = "io.write(map.layers[#map.layers].objects[1].properties.prop_name)"
        self.assertEqual(output_of(chest, path), level["markers"][0]["props"]["name"])
