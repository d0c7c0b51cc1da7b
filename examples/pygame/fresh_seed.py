"""Draws a level that passes its checks, and a new one on each key press.

    hedgerow export levels/boss-key.ron --tiles shared -o art/level.tmj
    python examples/pygame/fresh_seed.py levels/boss-key.ron art

The export is needed once, for the pictures that it writes beside the map.
"""

import functools
import random
import sys
from pathlib import Path
from typing import Any

import pygame
from hedgerow import Level

SEEDS_TO_TRY = 1000
WINDOW = pygame.Rect(0, 0, 1024, 768)


@functools.cache
def picture(file: Path) -> pygame.Surface:
    return pygame.image.load(file)


def tile(tiled_map: dict[str, Any], art: Path, gid: int) -> pygame.Surface:
    number = gid & 0x0FFFFFFF
    tileset = [tileset for tileset in tiled_map["tilesets"] if tileset["firstgid"] <= number][-1]
    row, column = divmod(number - tileset["firstgid"], tileset["columns"])
    width, height, margin, spacing = (tileset[key] for key in ["tilewidth", "tileheight", "margin", "spacing"])
    corner = (margin + column * (width + spacing), margin + row * (height + spacing))
    surface = picture(art / tileset["image"]).subsurface(corner, (width, height))
    # The highest bits are flips: across, down and diagonal, which comes first.
    if gid >> 29 & 1:
        surface = pygame.transform.flip(pygame.transform.rotate(surface, 90), False, True)
    return pygame.transform.flip(surface, bool(gid >> 31), bool(gid >> 30 & 1))


def draw(tiled_map: dict[str, Any], art: Path) -> pygame.Surface:
    side = tiled_map["tilewidth"]
    surface = pygame.Surface((tiled_map["width"] * side, tiled_map["height"] * side), depth=32)
    for layer in tiled_map["layers"]:
        if not layer["visible"]:
            continue
        for place, gid in enumerate(layer.get("data", [])):
            if gid:
                row, column = divmod(place, layer["width"])
                foot = (column * side + layer.get("offsetx", 0), (row + 1) * side + layer.get("offsety", 0))
                shown = tile(tiled_map, art, gid)
                shown.set_alpha(round(255 * layer["opacity"]))
                surface.blit(shown, shown.get_rect(bottomleft=foot))
        for marker in layer.get("objects", []):
            if "gid" in marker:
                # A tile object stands on its bottom left.
                surface.blit(tile(tiled_map, art, marker["gid"]), (marker["x"], marker["y"] - marker["height"]))
    return surface


def show_new_seed(level: Level, art: Path, window: pygame.Surface) -> None:
    start = random.randrange(2**32)
    seed = level.first_passing(start, start + SEEDS_TO_TRY)
    if seed is None:
        sys.exit(f"None of {SEEDS_TO_TRY} seeds passes the level's checks.")
    surface = draw(level.tiles(seed), art)
    place = surface.get_rect().fit(WINDOW)
    window.fill("black")
    window.blit(pygame.transform.smoothscale(surface, place.size), place)
    pygame.display.set_caption(f"Seed {seed}")


def main(level_file: Path, art: Path) -> None:
    level = Level(level_file.read_text(encoding="utf-8"))
    pygame.display.init()
    window = pygame.display.set_mode(WINDOW.size)
    show_new_seed(level, art, window)
    while (event := pygame.event.wait()).type != pygame.QUIT:
        if event.type == pygame.KEYDOWN:
            show_new_seed(level, art, window)
        pygame.display.flip()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
