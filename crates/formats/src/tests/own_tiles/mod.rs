//! Maps in the user's own tilesets, read back from their files.

mod ldtk_loaders;
mod objects;
mod readers;
mod studio;
mod tiled_loaders;

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{Choices, Opened, TileMode, open};
use hedgerow_core::grid::{Cell, Size, Turn};
use hedgerow_core::level::{DoorKind, DoorOverride, DoorPlace, Flips};
use hedgerow_testing::{FILES, cases, random_level, snapshot, tile_sketch};
use readers::{drawn, list, picture_at, tiles_of};
use studio::Studio;

const MAPS: [&str; 4] = ["maps/a.tmx", "maps/a.tmj", "maps/a.ldtk", "maps/a.tscn"];

impl Studio {
    fn json(&self, name: &str) -> Value {
        self.export(name).unwrap();
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The corners at which a border across meets one down. Layers cannot tell which of the two lies on top.
    fn joints(&self) -> BTreeSet<Cell> {
        let layout = snapshot(&self.level).layout;
        let mut ends = [BTreeSet::new(), BTreeSet::new()];
        layout.for_each_border(layout.size().area(), |edge| {
            ends[usize::from(edge.below)].extend(edge.ends())
        });
        &ends[0] & &ends[1]
    }

    /// Returns the warnings.
    #[track_caller]
    fn assert_looks_like_the_png(&self, map: &str) -> Vec<String> {
        self.export("maps/a.png").unwrap();
        let warnings = self.export(map).unwrap();
        let wanted = picture_at(&self.path("maps/a.png"));
        let found = drawn(&tiles_of(&self.path(map)), wanted.width, wanted.height);
        let px = wanted.width as i32 / self.level.size().width;
        let joints = self.joints();
        let mut pixels = Size::new(wanted.width as i32, wanted.height as i32)
            .area()
            .cells();
        let wrong = pixels.find(|&Cell { x, y }| {
            let [ours, theirs] = [&wanted, &found].map(|it| it.at(x as u32, y as u32));
            ours.iter().zip(theirs).any(|(a, b)| a.abs_diff(b) > 2)
                && !joints.contains(&Cell::new((x + px / 2) / px, (y + px / 2) / px))
        });
        assert_eq!(wrong, None, "a pixel of {map} differs");
        warnings
    }
}

fn named<'a>(items: &'a Value, name: &str) -> &'a Value {
    let found = list(items).iter().find(|item| item["name"] == name);
    found.unwrap_or_else(|| panic!("there is no {name}"))
}

fn property<'a>(owner: &'a Value, name: &str) -> &'a str {
    named(&owner["properties"], name)["value"].as_str().unwrap()
}

proptest! {
    #![proptest_config(cases(4))]

    #[test]
    fn any_level_looks_in_every_format_as_its_picture_does(seed: u32) {
        let mut studio = Studio::new();
        studio.level = random_level(seed);
        studio.level.settings.looks.theme = "theme".into();
        for map in MAPS {
            studio.assert_looks_like_the_png(map);
        }
    }

    #[test]
    fn a_prefab_s_tiles_are_in_every_export_at_its_origin_under_each_turn(x in 9..20, y in 0..6, seed: u32) {
        let mut studio = Studio::new();
        studio.level.settings.seed = seed;
        studio.level.settings.looks.theme = ["theme", "garden"][seed as usize % 2].into();
        studio.level.graph.links = Default::default();
        for number in 0..Turn::COUNT {
            let den = studio.level.graph.rooms.edit(2);
            (den.at, den.turn) = (Some(Cell::new(x, y)), Some(number));
            let (turn, flips) = (Turn::numbered(number), Flips::from(Turn::numbered(number)));
            let decor = [((1, 1), 28, false), ((3, 1), 29, false), ((3, 1), 30, false), ((2, 2), 31, true)];
            let wanted = decor.map(|(cell, id, is_mirrored)| {
                let place = turn.cell(cell.into(), Size::new(5, 4)).moved(x, y);
                (place, id, Flips::new(is_mirrored, false, false).then(flips))
            });
            let map = MAPS[(usize::from(number) + seed as usize / 2) % 4];
            studio.export(map).unwrap();
            let decor = tiles_of(&studio.path(map)).into_iter().filter(|it| it.layer.starts_with("Decor"));
            let found = decor.map(|tile| {
                let is_turned = tile.picture.to_string_lossy().contains("turned");
                (tile.place, tile.id, Flips { diagonal: tile.flips.diagonal || is_turned, ..tile.flips })
            });
            prop_assert_eq!(BTreeSet::from_iter(found), BTreeSet::from(wanted), "{} at turn {}", map, number);

            let file = ["maps/a.json", "maps/a.baked.ron"][seed as usize / 8 % 2];
            studio.export(file).unwrap();
            let Ok(Opened::Snapshot(read)) = open(FILES, &studio.path(file), &Choices::default()) else {
                panic!("{file} is not read as an export");
            };
            prop_assert_eq!(tile_sketch(&read.layout), tile_sketch(&snapshot(&studio.level).layout));
            prop_assert_eq!(read.layout.tilesets()[0].file.as_deref(), Some("../art/cave.tsx"));
        }
    }
}

#[test]
fn an_artist_s_room_looks_as_its_picture_does_under_rules_and_under_sprites() {
    let mut studio = Studio::new();
    for map in MAPS {
        studio.assert_looks_like_the_png(map);
    }
    studio.level.settings.looks.theme = "garden".into();
    studio.cell_px = Some(40);
    studio.assert_looks_like_the_png("maps/a.tmx");
}

#[test]
fn a_tsx_is_referred_to_and_what_it_says_now_is_embedded() {
    let studio = Studio::new();
    studio.edit("art/cave.tsx", r#"value="7""#, r#"value="9""#);
    assert_eq!(studio.export("maps/a.tmx").unwrap(), [""; 0]);
    assert_eq!(
        studio
            .read("maps/a.tmx")
            .matches(r#" source="../art/cave.tsx"/>"#)
            .count(),
        1
    );
    let map = studio.json("maps/a.tmj");
    let cave = named(&map["tilesets"], "cave");
    let [rock, flame] = list(&cave["tiles"]) else {
        panic!("{cave}");
    };
    assert_eq!(
        json!([
            cave["image"],
            rock["type"],
            rock["properties"][0]["value"],
            rock["objectgroup"]["objects"][0]["width"],
            flame["animation"][1]
        ]),
        json!(["../art/cave.png", "rock", 9, 8.0, {"tileid": 17, "duration": 250}])
    );
    studio.export("maps/a.tscn").unwrap();
    for line in [
        "1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-4, -4, 4, -4, 4, 4, -4, 4)",
        "1:0/0/custom_data_1 = 9",
        "custom_data_layer_1/name = \"hardness\"",
        "0:2/animation_frame_1/duration = 0.25",
    ] {
        assert!(studio.read("maps/a.tscn").contains(line), "{line}");
    }
    let cave = &studio.json("maps/a.ldtk")["defs"]["tilesets"][2];
    assert_eq!(
        cave["enumTags"],
        json!([{"enumValueId": "solid", "tileIds": [1]}])
    );
}

#[test]
fn a_tsx_that_is_gone_or_cut_otherwise_is_embedded_from_the_copy() {
    let studio = Studio::new();
    studio.edit("art/cave.tsx", r#"spacing="2""#, r#"spacing="0""#);
    let warnings = studio.assert_looks_like_the_png("maps/a.tmx");
    assert!(
        warnings[0].contains("no longer has its tiles"),
        "{warnings:?}"
    );
    std::fs::remove_file(studio.path("art/cave.tsx")).unwrap();
    let warnings = studio.assert_looks_like_the_png("maps/a.tmx");
    assert!(
        warnings[0].contains("embedded as it was last read"),
        "{warnings:?}"
    );
}

#[test]
fn the_layers_keep_their_names_and_order_and_what_is_overhead_lies_over_the_markers() {
    let mut studio = Studio::new();
    let mut lists = BTreeSet::new();
    for seed in 0..6 {
        studio.level.settings.seed = seed;
        let map = studio.json("maps/a.tmj");
        let is_further = |layer: &&Value| layer["properties"][0]["name"] == "part_of";
        let layers = list(&map["layers"])
            .iter()
            .filter(|layer| !is_further(layer));
        lists
            .insert(Vec::from_iter(layers.map(|layer| layer["name"].as_str().unwrap())).join(", "));
    }
    let names = "Backdrop, Floor, Rock & roots, Ground, Decor, Edges, Caves, Doors, Cells, Rooms, Doorways, Partitions, Markers, Tops";
    assert_eq!(Vec::from_iter(lists), [names]);
}

#[test]
fn a_door_s_tiles_turn_the_map_into_one_on_which_it_is_open() {
    let mut studio = Studio::new();
    let shut = studio.json("maps/a.tmj");
    let doors = list(&named(&shut["layers"], "Doorways")["objects"]);
    let door = doors
        .iter()
        .find(|door| property(door, "kind") == "door" && property(door, "room_a") == "hall");
    let door = door
        .or(doors.iter().find(|door| property(door, "kind") == "door"))
        .unwrap();
    let [layers, xs, ys, shut_tiles, open_tiles] =
        ["tile_layer", "tile_x", "tile_y", "shut_tile", "open_tile"]
            .map(|name| Vec::from_iter(property(door, name).split(',')));
    let mut swapped = shut.clone();
    for (item, name) in layers.into_iter().enumerate() {
        let [x, y, shut_tile, open_tile] =
            [&xs, &ys, &shut_tiles, &open_tiles].map(|list| list[item].parse::<usize>().unwrap());
        let layer = swapped["layers"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .find(|layer| layer["name"] == name);
        let tile = &mut layer.unwrap()["data"][30 * y + x];
        assert_eq!(*tile, shut_tile);
        *tile = open_tile.into();
    }
    std::fs::write(studio.path("maps/swapped.tmj"), swapped.to_string()).unwrap();

    let layout = snapshot(&studio.level).layout;
    let place = doors.iter().position(|other| other == door).unwrap();
    let [one, other] = layout.doors()[place].cells();
    studio.level.graph.doors.push(DoorOverride {
        open: true,
        ..DoorOverride::new(DoorPlace::At(one, other), DoorKind::Door)
    });
    studio.export("maps/open.tmj").unwrap();
    let [shut, swapped, open] = ["a", "swapped", "open"].map(|name| {
        drawn(
            &tiles_of(&studio.path(&format!("maps/{name}.tmj"))),
            240,
            176,
        )
    });
    assert!(swapped == open && swapped != shut);
}

#[test]
fn figures_are_the_user_s_tiles() {
    let map = Studio::new().json("maps/a.tmj");
    let first = named(&map["tilesets"], "cave")["firstgid"]
        .as_u64()
        .unwrap();
    assert_eq!(property(&map, "player_tile"), (first + 24).to_string());
    let markers = list(&named(&map["layers"], "Markers")["objects"]);
    let id_of = |kind: &str| {
        markers.iter().find(|it| it["type"] == kind).unwrap()["gid"]
            .as_u64()
            .unwrap()
            .checked_sub(first)
    };
    assert_eq!(
        ["exit", "key", "start"].map(id_of),
        [Some(25), Some(26), None]
    );
}

#[test]
fn the_export_says_what_it_did_where_a_format_cannot_hold_a_tile() {
    let mut studio = Studio::new();
    studio.edit(
        "theme/rules.ron",
        "every: (3, 2),",
        "every: (3, 2), scatter_x: (-3, 3),",
    );
    studio.edit("theme/rules.ron", r#"name: "Floor""#, r#"name: "Cells""#);
    let warnings = studio.export("maps/a.tmx").unwrap().join("\n");
    assert!(
        warnings.contains(r#"in "Tops", tiles with an offset of their own were moved"#),
        "{warnings}"
    );
    assert!(
        warnings.contains(r#"the layer "Cells" is named "Cells_tiles""#),
        "{warnings}"
    );
    let warnings = studio.assert_looks_like_the_png("maps/a.ldtk").join("\n");
    assert!(
        warnings.contains("only square tiles") && warnings.contains("cannot turn a tile"),
        "{warnings}"
    );
    assert!(!warnings.contains("offset"), "{warnings}");
    studio.tiles = TileMode::Blended;
    assert_eq!(studio.assert_looks_like_the_png("maps/a.tmx"), [""; 0]);
}

#[test]
fn another_size_of_cell_has_scaled_copies_with_the_same_ids() {
    let mut studio = Studio::new();
    studio.cell_px = Some(16);
    let warnings = studio.assert_looks_like_the_png("maps/a.tmx");
    assert!(warnings[0].contains("another size of cell"), "{warnings:?}");
    let map = tiled::Loader::new()
        .load_tmx_map(studio.path("maps/a.tmx"))
        .unwrap();
    let cave = map
        .tilesets()
        .iter()
        .find(|set| set.name == "cave")
        .unwrap();
    let (rock, flame) = (cave.get_tile(1).unwrap(), cave.get_tile(16).unwrap());
    let shape = &rock.collision.as_ref().unwrap().object_data()[0].shape;
    assert_eq!(
        *shape,
        tiled::ObjectShape::Rect {
            width: 16.0,
            height: 16.0
        }
    );
    assert_eq!(
        rock.properties["hardness"],
        tiled::PropertyValue::IntValue(7)
    );
    assert_eq!(flame.animation.as_ref().unwrap()[1].duration, 250);
}

#[test]
fn the_cells_of_such_a_map_are_imported_again() {
    let studio = Studio::new();
    let layout = snapshot(&studio.level).layout;
    for map in &MAPS[..3] {
        studio.export(map).unwrap();
        let opened = open(FILES, &studio.path(map), &Choices::default()).unwrap();
        let back = opened.into_level().unwrap().0.generate(0);
        assert_eq!(back.size(), layout.size());
        assert!(
            layout
                .size()
                .area()
                .cells()
                .all(|cell| back.kind(cell) == layout.kind(cell)),
            "{map}"
        );
    }
}

#[test]
fn no_export_replaces_a_tileset_or_its_picture() {
    let mut studio = Studio::new();
    for (theme, file) in [
        ("theme", "art/trees.png"),
        ("theme", "art/cave.tsx"),
        ("garden", "art/cave.png"),
        ("garden", "art/cave.tsx"),
    ] {
        studio.level.settings.looks.theme = theme.into();
        let refusal = studio.export(file).unwrap_err().to_string();
        assert!(refusal.contains("never overwritten"), "{refusal}");
    }
}
