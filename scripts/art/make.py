#!/usr/bin/env python3
"""Draws the built-in themes and the icon into assets/."""

import argparse
import sys
from pathlib import Path

import png
from castle import castle_files
from dungeon import DUNGEON
from garden import GARDEN
from icon import icon
from sheet import pack

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def _files() -> dict[Path, bytes]:
    themes = {"garden": GARDEN.art(), "dungeon": DUNGEON.art()}
    files = {ASSETS / "icon.png": png.encode(icon(themes["garden"].sprites))}
    for name, art in themes.items():
        sheet, text = pack(art)
        files[ASSETS / name / "sheet.png"] = png.encode(sheet)
        files[ASSETS / name / "theme.ron"] = text.encode()
    return files | {ASSETS / "castle" / name: data for name, data in castle_files().items()}


def _current(path: Path, data: bytes) -> bool:
    if not path.is_file():
        return False
    if path.suffix == ".png":
        return png.content(path.read_bytes()) == png.content(data)
    return path.read_bytes().splitlines() == data.splitlines()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if an asset is out of date")
    check = parser.parse_args().check
    stale = {path: data for path, data in _files().items() if not _current(path, data)}
    for path, data in stale.items():
        if not check:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        print("out of date:" if check else "wrote", path.relative_to(ASSETS.parent))
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
