"""Levels exported by the `hedgerow` on the PATH, each beside its `json` export to compare with."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]
KEEP = PROJECT / "tests/format-2/keep.ron"
AWKWARD = PROJECT / "tests/engines/awkward.ron"
SHOWCASE = PROJECT / "levels/showcase.ron"
STUDIO = PROJECT / "tests/studio/level.ron"
SAMPLES = sorted((PROJECT / "levels").rglob("*.ron"))
CELL_PX = 40
FOLDER = tempfile.TemporaryDirectory()


def export(level: Path, extension: str, *flags: str) -> Path:
    path = Path(FOLDER.name) / f"{level.stem}.{extension}"
    subprocess.run(["hedgerow", "export", str(level), "-o", str(path), *flags], check=True)
    return path


def layout(level: Path) -> Any:
    return json.loads(export(level, "json").read_text(encoding="utf-8"))


def wall_quarters(level: Any) -> set[tuple[int, int]]:
    """Columns and rows of tiles, which are half a cell wide."""
    quarters = ((x, y) for y in range(2 * level["height"]) for x in range(2 * level["width"]))
    return {(x, y) for x, y in quarters if level["cells"][y // 2][x // 2] == 1}
