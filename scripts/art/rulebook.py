"""Tile rules with their drawings, and how they become a theme's rules.ron."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from canvas import CELL, Point
from tileset import Drawing, Tileset


@dataclass(frozen=True)
class Rule:
    pattern: str
    drawings: Sequence[Drawing]
    fields: str = ""  # Its other fields, as the file has them.


@dataclass(frozen=True)
class Group:
    name: str
    rules: Sequence[Rule]
    tag: str | None = None


@dataclass(frozen=True)
class Layer:
    name: str
    groups: Sequence[Group]
    is_over: bool = False


@dataclass(frozen=True)
class Rulebook:
    name: str
    wall_thickness: tuple[int, int]
    layers: Sequence[Layer]
    signs: Mapping[str, str]
    figures: Mapping[str, Sequence[Drawing]]

    def tileset(self) -> Tileset:
        tileset = Tileset(self.name)
        for layer in self.layers:
            tileset.start_row()
            for group in layer.groups:
                for rule in group.rules:
                    for drawing in rule.drawings:
                        tileset.add(drawing)
        for drawings in self.figures.values():
            for drawing in drawings:
                tileset.add(drawing)
        return tileset


def pattern(signs: Mapping[Point, str]) -> str:
    """The smallest square that holds some signs, which are given by their steps from its middle."""
    reach = max(max(abs(x), abs(y)) for x, y in signs)
    steps = range(-reach, reach + 1)
    return "/".join("".join(signs.get((x, y), "?") for x in steps) for y in steps)


def _variant(drawing: Drawing, tileset: Tileset) -> str:
    words = [f"{drawing.weight}*"] if drawing.weight != 1 else []
    for tile, (x, y) in tileset.tiles_of(drawing):
        place = f"@{x * CELL},{y * CELL}" if (x, y) != (0, 0) else ""
        words.append(f"{tile}{'h' if drawing.is_mirrored else ''}{place}")
    return " ".join(words)


def _rule_line(number: int, rule: Rule, tileset: Tileset) -> str:
    tiles = json.dumps([_variant(drawing, tileset) for drawing in rule.drawings])
    fields = [f"id: {number}", f'pattern: "{rule.pattern}"', rule.fields, f"tiles: {tiles}"]
    return f"                ({', '.join(filter(None, fields))}),"


def rules_text(book: Rulebook, tileset: Tileset) -> str:
    signs = ", ".join(f'"{sign}": {meaning}' for sign, meaning in sorted(book.signs.items()))
    lines = ["Rules(", "    format: 3,", f"    cell_px: {CELL},", f"    wall_thickness: {book.wall_thickness},"]
    lines += ["    tilesets: [", *tileset.ron_lines(), "    ],", f"    signs: {{{signs}}},"]
    figures = {name: [_variant(drawing, tileset) for drawing in own] for name, own in book.figures.items()}
    lines += [f"    figures: {json.dumps(figures)},", "    layers: ["]
    # Each group has a range of ids to itself, so that a new rule does not change the chances of the other groups.
    first_ids = iter(range(1, 100_000, 100))
    for layer in book.layers:
        lines.append(f'        (name: "{layer.name}", {"over: true, " if layer.is_over else ""}groups: [')
        for group in layer.groups:
            tag = f'tag: "{group.tag}", ' if group.tag else ""
            lines.append(f'            (name: "{group.name}", {tag}rules: [')
            lines += [_rule_line(number, rule, tileset) for number, rule in enumerate(group.rules, next(first_ids))]
            lines.append("            ]),")
        lines.append("        ]),")
    return "\n".join([*lines, "    ],", ")", ""])
