"""Python's two usual loaders read our Tiled maps with their default options."""

import unittest

import pytiled_parser  # type: ignore
import pytmx  # type: ignore

from exported import AWKWARD, KEEP, SAMPLES, SHOWCASE, STUDIO, export, layout, wall_quarters

TILE_LAYERS = ["Floor", "Ground", "Shadows", "Walls", "Edges", "Caves", "Doors", "Cells"]
OBJECT_LAYERS = ["Rooms", "Doorways", "Partitions", "Markers"]


class Pytmx(unittest.TestCase):
    def test_finds_walls_doors_and_markers(self) -> None:
        level = layout(KEEP)
        tmx = pytmx.TiledMap(str(export(KEEP, "tmx")))
        # pytmx takes the wall's collision shape for a layer without a name.
        self.assertEqual([layer.name for layer in tmx.layers if layer.name], TILE_LAYERS + OBJECT_LAYERS)
        tiles = tmx.get_layer_by_name("Cells").iter_data()
        walls = {(x, y) for x, y, gid in tiles if gid and tmx.get_tile_properties_by_gid(gid)["collides"]}
        self.assertEqual(walls, wall_quarters(level))
        self.assertEqual(
            [door.properties["collides"] for door in tmx.get_layer_by_name("Doorways")],
            [not door["open"] for door in level["doors"]],
        )
        markers = tmx.get_layer_by_name("Markers")
        self.assertCountEqual(
            [[marker.cell_x, marker.cell_y] for marker in markers],
            [marker["cell"] for marker in level["markers"]],
        )
        self.assertTrue(all(marker.image for marker in markers))

    def test_loads_every_sample_with_its_markers_shown(self) -> None:
        self.assertGreater(len(SAMPLES), 15)
        for file in SAMPLES:
            with self.subTest(file=file.name):
                tmx = pytmx.TiledMap(str(export(file, "tmx")))
                self.assertEqual(tmx.properties["hedgerow_format"], 3)
                markers = tmx.get_layer_by_name("Markers")
                self.assertTrue(markers.visible)
                self.assertEqual(len([marker for marker in markers if marker.image]), len(layout(file)["markers"]))

    def test_finds_a_studios_tiles_with_their_properties_and_animations(self) -> None:
        each_call: list[list[str]] = [[], ["--cell-px", "16"]]
        for flags in each_call:
            tmx = pytmx.TiledMap(str(export(STUDIO, "tmx", *flags)))
            layer = tmx.get_layer_by_name("Rock & roots")
            tiles = [tmx.get_tile_properties_by_gid(gid) for _, _, gid in layer.iter_data() if gid]
            self.assertIn(("rock", 7), [(tile["type"], tile.get("hardness")) for tile in tiles if tile])
            animations = [tile["frames"] for tile in tmx.tile_properties.values() if tile.get("frames")]
            self.assertEqual([frame.duration for frame in animations[0]], [100, 250])

    def test_keeps_text_and_types_under_names_that_are_not_reserved(self) -> None:
        level = layout(AWKWARD)
        tmx = pytmx.TiledMap(str(export(AWKWARD, "tmx")))
        self.assertEqual(tmx.properties["level_name"], level["name"])
        room = tmx.get_layer_by_name("Rooms")[0].properties
        self.assertEqual([room[name] for name in ["room_id", "prop_id", "tags", "links"]], ["a", "1", "safe,lit", "b"])
        chest = tmx.get_layer_by_name("Markers")[0]
        self.assertEqual(chest.type, 'old "chest"')
        self.assertEqual(
            [chest.properties[name] for name in ["prop_type", "gold", "weight", "trapped", "prop_name"]],
            ["oak", 50, 2.0, True, level["markers"][0]["props"]["name"]],
        )


class PytiledParser(unittest.TestCase):
    def test_reads_both_notations(self) -> None:
        for file in [KEEP, AWKWARD]:
            level = layout(file)
            for extension in ["tmx", "tmj"]:
                with self.subTest(file=file.name, extension=extension):
                    layers = {layer.name: layer for layer in pytiled_parser.parse_map(export(file, extension)).layers}
                    self.assertEqual(list(layers), TILE_LAYERS + OBJECT_LAYERS)
                    rows = enumerate(layers["Cells"].data)
                    walls = {(x, y) for y, row in rows for x, gid in enumerate(row) if gid == 1}
                    self.assertEqual(walls, wall_quarters(level))
                    self.assertEqual(len(layers["Markers"].tiled_objects), len(level["markers"]))

    def test_reads_a_studios_tileset(self) -> None:
        for extension in ["tmx", "tmj"]:
            tilesets = pytiled_parser.parse_map(export(STUDIO, extension)).tilesets.values()
            [cave] = [tileset for tileset in tilesets if tileset.name == "cave"]
            self.assertEqual(cave.tiles[1].properties, {"hardness": 7, "solid": True})
            self.assertEqual(len(cave.tiles[1].objects.tiled_objects), 1)

    def test_reads_baked_tiles(self) -> None:
        layers = pytiled_parser.parse_map(export(SHOWCASE, "tmx", "--tiles", "baked")).layers
        self.assertEqual([layer.name for layer in layers], ["Background", "Caves", "Doors", "Cells"] + OBJECT_LAYERS)
