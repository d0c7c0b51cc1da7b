"""Packs sprites into one sheet, and describes it as a theme.ron."""

from canvas import CELL, QUARTER, Canvas, Point, Sprites

COLUMNS = 32


def _place(sprites: Sprites) -> dict[str, list[Point]]:
    """Positions in quarters: rows of small sprites, then rows of large ones."""
    places: dict[str, list[Point]] = {name: [] for name in sprites}
    y = 0
    for size in (QUARTER, CELL):
        x = 0
        step = size // QUARTER
        for name, frames in sprites.items():
            if frames[0].width != size:
                continue
            if x + step * len(frames) > COLUMNS:
                x = 0
                y += step
            for _ in frames:
                places[name].append((x, y))
                x += step
        y += step
    return places


def pack(sprites: Sprites) -> tuple[Canvas, str]:
    places = _place(sprites)
    last_row = max(y for spots in places.values() for _, y in spots)
    sheet = Canvas(COLUMNS * QUARTER, last_row * QUARTER + CELL)
    for name, spots in places.items():
        for frame, (x, y) in zip(sprites[name], spots):
            sheet.paste(frame, x * QUARTER, y * QUARTER)
    lines = [
        "Theme(",
        "    format: 1,",
        '    sheet: "sheet.png",',
        f"    cell_px: {CELL},",
        "    fill: (128, 128, 128),",
        "    sprites: {",
        *(f'        "{name}": {spots},' for name, spots in places.items()),
        "    },",
        ")",
    ]
    return sheet, "\n".join(lines) + "\n"
