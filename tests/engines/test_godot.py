"""Our Godot scenes, as an outside parser reads them, against the level."""

import base64
import struct
import unittest
from pathlib import Path
from typing import Any

import godot_parser  # type: ignore

from exported import AWKWARD, CELL_PX, KEEP, PROJECT, SHOWCASE, export, layout, wall_quarters

Point = tuple[int, int]


def load(path: Path) -> Any:
    return godot_parser.parse(path.read_text(encoding="utf-8"))


def tiles(layer: Any) -> dict[Point, str]:
    """Each place's tile, as the atlas names it."""
    data = base64.b64decode(layer["tile_map_data"].args[0])
    assert data[:2] == bytes(2), "the version of the data"
    records = list(struct.iter_unpack("<hhHHHH", data[2:]))
    assert all(record[2] == 0 for record in records), "the source"
    return {(x, y): f"{column}:{row}/{alternative}" for x, y, _, column, row, alternative in records}


def group(scene: Any, name: str) -> list[Any]:
    return [node for node in scene.get_nodes() if node.header.get("groups") == [name]]


def blocked_edges(scene: Any) -> set[tuple[Point, Point]]:
    """The pairs of cells that have a body between their middles."""
    shapes = {node.parent: node for node in scene.get_nodes() if node.type == "CollisionPolygon2D"}
    edges: set[tuple[Point, Point]] = set()
    for body in group(scene, "Doorways") + group(scene, "Partitions"):
        shape = shapes[f"{body.parent}/{body.name}"]
        if shape["disabled"]:
            continue
        xs = [round((body["position"].x + x) / CELL_PX) for x in shape["polygon"].args[0::2]]
        ys = [round((body["position"].y + y) / CELL_PX) for y in shape["polygon"].args[1::2]]
        edges.update(((x, ys[0] - 1), (x, ys[0])) for x in range(min(xs), max(xs)))
        edges.update(((xs[0] - 1, y), (xs[0], y)) for y in range(min(ys), max(ys)))
    return edges


def shut_borders(level: Any) -> set[tuple[Point, Point]]:
    """The pairs of cells in different rooms that no open door joins."""
    rooms = {(x, y): room for y, row in enumerate(level["room_of"]) for x, room in enumerate(row) if room >= 0}
    pairs = (((x, y), other) for x, y in rooms for other in [(x + 1, y), (x, y + 1)])
    borders = {(a, b) for a, b in pairs if rooms.get(b, rooms[a]) != rooms[a]}
    for door in level["doors"]:
        (ax, ay), (bx, by) = door["cells"]
        for step in range(door.get("width", 1) if door["open"] else 0):
            dx, dy = step * (by - ay), step * (bx - ax)
            borders.remove(((ax + dx, ay + dy), (bx + dx, by + dy)))
    return borders


class Scene(unittest.TestCase):
    def test_tiles_and_collision_are_the_levels(self) -> None:
        for file in [KEEP, SHOWCASE]:
            with self.subTest(file=file.name):
                level = layout(file)
                path = export(file, "tscn")
                scene = load(path)
                files = {resource.type: path.with_name(resource.path) for resource in scene.get_ext_resources()}
                tileset = load(files["TileSet"]) if "TileSet" in files else scene
                for resource in scene.get_ext_resources() + tileset.get_ext_resources():
                    self.assertTrue(path.with_name(resource.path).is_file(), resource.path)
                atlas = tileset.find_sub_resource(type="TileSetAtlasSource").properties
                walls = set()
                for layer in scene.get_nodes():
                    for place, tile in tiles(layer).items() if layer.type == "TileMapLayer" else []:
                        self.assertEqual(atlas[tile], 0)
                        if polygon := atlas.get(f"{tile}/physics_layer_0/polygon_0/points"):
                            self.assertEqual(polygon.args, [-10, -10, 10, -10, 10, 10, -10, 10])
                            walls.add(place)
                self.assertEqual(walls, wall_quarters(level))
                self.assertEqual(blocked_edges(scene), shut_borders(level))
                self.assertEqual(len(group(scene, "Markers")), len(level["markers"]))

    def test_text_stays_text(self) -> None:
        level = layout(AWKWARD)
        scene = load(export(AWKWARD, "tscn"))
        self.assertEqual(scene.get_nodes()[0]["metadata/level_name"], level["name"])
        room = group(scene, "Rooms")[0]
        self.assertEqual([room["metadata/name"], room["metadata/tags"]], [level["rooms"][0]["name"], ["safe", "lit"]])
        [chest] = group(scene, "Markers")
        self.assertEqual(chest["metadata/prop_name"], level["markers"][0]["props"]["name"])
        self.assertEqual(chest["metadata/properties"], {"two words": "x"})
        self.assertEqual([chest["metadata/gold"], chest["metadata/prop_type"]], [50, "oak"])

    def test_the_example_has_its_scripts(self) -> None:
        example = PROJECT / "examples/godot"
        scripts = [resource.path for resource in load(example / "main.tscn").get_ext_resources()]
        self.assertCountEqual(scripts, [f"res://{script.name}" for script in example.glob("*.gd")])
