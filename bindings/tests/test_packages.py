"""Holds each package, and the examples, to what the command line gives. `run` prepares the folder that this runs in."""

import functools
import json
import os
import re
import shutil
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import fresh_seed
import pygame
from hedgerow import Level

PROJECT = Path(__file__).parents[2]
CELLARS = PROJECT / "examples/phaser/fresh/level.ron"
LEVELS = [
    *sorted(PROJECT.glob("levels/*.ron")),
    PROJECT / "tests/format-1/everything.ron",
    PROJECT / "tests/format-2/keep.ron",
    PROJECT / "tests/format-2/by-hand.ron",
    PROJECT / "tests/format-3/plan.ron",
    PROJECT / "tests/format-3/everything.ron",
    PROJECT / "tests/format-3/kept-floor/run-2.ron",
    CELLARS,
]
SEEDS = [0, 7, 2**32 - 1]
VALGRIND = ["valgrind", "--quiet", "--leak-check=full", "--error-exitcode=99"]


def output(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@functools.cache
def packed(level: Path) -> Path:
    file = Path(f"{level.parent.name}-{level.name}")
    output("hedgerow", "pack", level, "-o", file)
    return file


def export(level: Path, seed: int, file: str, *flags: str) -> None:
    command = ["hedgerow", "export", str(level), "--seed", str(seed), "-o", file, *flags]
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)


@functools.cache
def expected(level: Path, seed: int) -> list[Any]:
    """The `json`, the `tmj`, and the seed if it passes `check`."""
    export(packed(level), seed, "expected.json")
    export(packed(level), seed, "expected.tmj", "--tiles", "shared")
    exports = [json.loads(Path(file).read_bytes()) for file in ["expected.json", "expected.tmj"]]
    return [*exports, seed if passes(packed(level), seed) else None]


def passes(level: Path, seed: int, *flags: str) -> bool:
    command = ["hedgerow", "check", str(level), "--seed", str(seed), *flags]
    status = subprocess.run(command, capture_output=True).returncode
    assert status in (0, 1)
    return status == 0


def first_failing() -> int:
    return next(seed for seed in range(100) if not passes(CELLARS, seed))


class Packages(unittest.TestCase):
    def assert_as_exported(self, level: Path, found: list[Any]) -> None:
        wanted = [part for seed in SEEDS for part in expected(level, seed)]
        # The difference between two maps would take minutes to print.
        differing = [place for place, pair in enumerate(zip(found, wanted, strict=True)) if pair[0] != pair[1]]
        self.assertEqual(differing, [], level.name)

    def assert_prints_the_exports(self, levels: list[Path], *command: str) -> None:
        for level in levels:
            lines = output(*command, packed(level), *SEEDS).split("\n")[:-1]
            self.assert_as_exported(level, [json.loads(line) for line in lines])

    def test_javascript_gives_the_exports(self) -> None:
        self.assert_prints_the_exports(LEVELS, "node", "game/build/calls.js")

    def test_the_level_with_every_feature_is_the_same_in_every_build(self) -> None:
        text = (PROJECT / "tests/format-2/everything.packed.ron").read_text(encoding="utf-8")
        file = Path("edited/without-pictures.ron")
        file.parent.mkdir()
        # `check` fails a level whose next floor is not there.
        (file.parent / "by-hand.ron").write_bytes((PROJECT / "tests/format-2/by-hand.ron").read_bytes())
        file.write_text(re.sub(r', picture: "[^"]*", crop: \([^)]*\)', "", text), encoding="utf-8")
        self.assert_prints_the_exports([file], "node", "game/build/calls.js")
        self.assert_prints_the_exports([file], "./calls")

    def test_a_packed_level_in_a_studios_art_needs_no_other_file(self) -> None:
        shutil.copytree(PROJECT / "tests/studio", "studio")
        level = Path("studio/level.ron").rename("studio/own-art.ron")
        # `check` fails a level whose copy of a tileset is out of date.
        output("hedgerow", "sync", level)
        for seed in SEEDS:
            expected(level, seed)
        shutil.rmtree("studio")
        self.assert_prints_the_exports([level], "node", "game/build/calls.js")
        self.assert_prints_the_exports([level], "./calls")
        self.assertTrue(Level(packed(level).read_text()).tiles(7) == expected(level, 7)[1])

    def test_every_package_gives_the_floors_of_the_first_run_that_passes(self) -> None:
        Path("run").mkdir()
        cellars = CELLARS.read_text()
        Path("run/upper.ron").write_text(cellars.replace("floors: 3,", 'floors: 2, next: "lower.ron",'))
        Path("run/lower.ron").write_text(cellars.replace("floors: 3,", "floors: 1,").replace('"dungeon"', '"garden"'))
        file = packed(Path("run/upper.ron"))
        seed = next(seed for seed in range(1000) if passes(file, seed, "--run"))
        wanted: list[Any] = [seed]
        for depth, name in enumerate(["upper", "upper", "lower"], 1):
            for ending in ["json", "tmj"]:
                export(Path(f"run/{name}.ron"), seed, f"expected.{ending}", "--depth", str(depth))
                text = Path(f"expected.{ending}").read_text()
                wanted.append(json.loads(text.replace('"lower.ron"', '"run/lower.ron"')))
        shutil.rmtree("run")

        level = Level(file.read_text())
        floors = [call(seed, depth) for depth in range(1, level.floors() + 1) for call in [level.grow, level.tiles]]
        self.assertTrue([level.first_passing_run(0, 1000), *floors] == wanted)
        for command in [["./calls"], ["node", "game/build/calls.js"]]:
            lines = output(*command, file, "run").split("\n")[:-1]
            self.assertTrue([json.loads(line) for line in lines] == wanted, command)

    def test_c_gives_the_exports_on_several_threads(self) -> None:
        self.assert_prints_the_exports(LEVELS, "./calls")

    def test_c_frees_all_that_it_took(self) -> None:
        self.assert_prints_the_exports([CELLARS], *VALGRIND, "./calls")

    def test_python_gives_the_exports_on_several_threads(self) -> None:
        for file in LEVELS:
            level = Level(packed(file).read_text(encoding="utf-8"))
            with ThreadPoolExecutor() as threads:
                calls = threads.map(
                    lambda seed: [level.grow(seed), level.tiles(seed), level.first_passing(seed, seed + 1)], SEEDS
                )
            self.assert_as_exported(file, [part for parts in calls for part in parts])

    def test_python_refuses_mistakes(self) -> None:
        with self.assertRaisesRegex(ValueError, "^line 2: the map is 0×1"):
            Level("(format: 1,\nsize: (0, 1))")
        level = Level('(format: 1, size: (4, 4), theme: "nowhere", checks: ["rooms > 9"])')
        with self.assertRaisesRegex(ValueError, "no theme here"):
            level.tiles(0)
        with self.assertRaises(OverflowError):
            level.grow(-1)
        with self.assertRaisesRegex(ValueError, "a depth runs from 1"):
            level.grow(0, depth=0)
        self.assertIsNone(level.first_passing(0, 100))

    def test_python_finds_a_theme_from_the_current_folder(self) -> None:
        output("hedgerow", "theme", "new", "own")
        file = Path("themed.ron")
        file.write_text(CELLARS.read_text().replace('"dungeon"', '"own"'))
        export(file, 3, "themed.tmj")
        self.assertTrue(Level(file.read_text()).tiles(3) == json.loads(Path("themed.tmj").read_bytes()))


class Examples(unittest.TestCase):
    def test_c_c_sharp_and_lua_pass_over_a_failing_seed_and_report_bad_text(self) -> None:
        start = first_failing()
        seed = next(seed for seed in range(start, 100) if passes(CELLARS, seed))
        bad = Path("bad.ron")
        bad.write_text("(format: 1,\nsize: (0, 1))")
        lua = str(PROJECT / "examples/lua/fresh_seed.lua")
        for command in [[*VALGRIND, "./fresh_seed"], ["mono", "FreshSeed.exe"], ["luajit", lua]]:
            good_level, bad_level = [it.read_text() if "valgrind" in command else str(it) for it in [CELLARS, bad]]
            self.assertTrue(json.loads(output(*command, good_level, start)) == expected(CELLARS, seed)[0], command)
            refusal = subprocess.run([*command, bad_level, "0"], capture_output=True, encoding="utf-8")
            self.assertEqual(refusal.returncode, 1, command)
            self.assertIn("line 2: the map is 0×1", refusal.stderr)

    def test_pygame_draws_a_passing_seed_as_the_png_export_does(self) -> None:
        export(CELLARS, 0, "art.tmj")
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN))
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        fresh_seed.main(CELLARS, Path())
        self.assertTrue(passes(CELLARS, int(pygame.display.get_caption()[0].removeprefix("Seed "))))

        export(CELLARS, 7, "expected.png")
        wanted = pygame.image.load("expected.png").convert(32)
        drawn = fresh_seed.draw(Level(CELLARS.read_text()).tiles(7), Path())
        self.assertEqual(drawn.get_size(), wanted.get_size())
        # pygame rounds differently where it blends.
        alike = pygame.mask.from_threshold(drawn, (0, 0, 0), (8, 8, 8, 255), wanted)
        self.assertEqual(alike.count(), drawn.get_width() * drawn.get_height())


if __name__ == "__main__":
    unittest.main()
