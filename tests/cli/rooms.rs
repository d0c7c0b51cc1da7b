//! Rooms from Tiled and LDtk become prefabs, and dungeons of them look as the artist drew them.

use std::collections::BTreeSet;

use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Level, Prefab, Prop};

use crate::rig::Rig;
use hedgerow_testing::FILES;

pub const THREE_ROOMS: &str = "hedgerow import rooms/crypt.tmx rooms/mine.tmx rooms/smithy.tmx --prefabs --tag room -o kit.ron";

/// A sheet of tiles of 16 pixels with one between them, each of a colour of its own.
pub fn draw_sheet(rig: &Rig, name: &str, columns: u32) {
    let (width, height) = (17 * columns - 1, 17 * 11 - 1);
    let colour = |index: u32| {
        [
            (index % width / 17 * 16) as u8,
            (index / width / 17 * 20) as u8,
            90,
        ]
    };
    let pixels: Vec<u8> = (0..width * height).flat_map(colour).collect();
    let mut encoder = png::Encoder::new(
        std::fs::File::create(rig.path(name)).unwrap(),
        width,
        height,
    );
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
}

pub fn rig() -> Rig {
    let rig = Rig::new();
    rig.fetch("tests/rooms");
    draw_sheet(&rig, "rooms/tiny.png", 12);
    rig
}

pub fn prefabs(rig: &Rig, kit: &str) -> Vec<Prefab> {
    let kit = Level::parse_unresolved(&rig.read(kit)).unwrap();
    kit.definitions.prefabs.iter().cloned().collect()
}

pub fn rows(prefab: &Prefab) -> String {
    Vec::from_iter(prefab.paint.rows()).join(" ")
}

fn imported(rig: &Rig, arguments: &str) -> Prefab {
    rig.ok(&format!(
        "rm -rf one.ron one-theme; hedgerow import {arguments} --prefabs -o one.ron"
    ));
    prefabs(rig, "one.ron").remove(0)
}

/// Writes a level of rooms in a row, with the fields that an import has said it needs.
pub fn write_dungeon(rig: &Rig, import: &str, names: &[&str]) {
    let told = rig.run(import).err;
    let needs = told
        .lines()
        .find_map(|line| line.strip_prefix("a level beside the kit needs: "));
    let room = |(place, name)| format!("(id: \"r{place}\", shape: Prefab({name:?}))");
    let rooms: Vec<String> = names.iter().enumerate().map(room).collect();
    let link = |place: usize| format!("(from: \"r{}\", to: \"r{place}\")", place - 1);
    let links: Vec<String> = (1..names.len()).map(link).collect();
    let (needs, rooms, links) = (needs.expect(&told), rooms.join(", "), links.join(", "));
    rig.write(
        "floor.ron",
        format!("(format: 3, size: (70, 56), {needs}, rooms: [{rooms}], links: [{links}])"),
    );
}

/// How many of some seeds of that level make every link.
pub fn whole_seeds(rig: &Rig, seeds: u32) -> usize {
    let level = Level::load(FILES, rig.path("floor.ron")).unwrap();
    let is_whole = |&seed: &u32| {
        level
            .generate(seed)
            .links()
            .iter()
            .all(|link| !link.is_broken())
    };
    (0..seeds).filter(is_whole).count()
}

/// A map on `four.png`. Each letter of a layer is a tile from 1 to 4, or none.
fn map(layers: &[(&str, &str)], marks: &str, rest: &str) -> String {
    let rows: Vec<&str> = layers[0].1.split(' ').collect();
    let size = format!("width=\"{}\" height=\"{}\"", rows[0].len(), rows.len());
    let mut text = format!(
        "<map orientation=\"orthogonal\" {size} tilewidth=\"16\" tileheight=\"16\">\
         <tileset firstgid=\"1\" name=\"t\" tilewidth=\"16\" tileheight=\"16\"><image source=\"rooms/four.png\"/>{marks}</tileset>"
    );
    for (name, letters) in layers {
        let tiles: Vec<String> = letters
            .replace(' ', "")
            .replace('.', "0")
            .chars()
            .map(String::from)
            .collect();
        text += &format!(
            "<layer name=\"{name}\" {size}><data encoding=\"csv\">{}</data></layer>",
            tiles.join(",")
        );
    }
    text + rest + "</map>"
}

#[test]
fn door_objects_are_the_only_sockets() {
    let rig = rig();
    let prefab = imported(&rig, "rooms/room-door-objects.tmx");
    assert_eq!(rows(&prefab), "#.....# #.....# +.....# #.....# ###+###");
    assert_eq!(prefab.markers.len(), 3);
    assert!(!prefab.turns);

    let objects = r#"<objectgroup name="things"><object class="Portal" x="48" y="16" width="32" height="16"/>
        <object class="Portal" x="104" y="56"><point/></object><object class="exit" x="56" y="72"><point/></object></objectgroup>"#;
    let walls = "22222222 22222222 22....22 22....22 22....22 22....22 22222222";
    rig.write("a.tmx", map(&[("Walls", walls)], "", objects));
    assert_eq!(
        rows(&imported(&rig, "a.tmx --doors portal")),
        "###++### ###++### ##....## ##....++ ##....## ##....## ########"
    );
}

#[test]
fn a_door_object_is_there_only_where_its_socket_is_used() {
    let rig = rig();
    write_dungeon(
        &rig,
        "hedgerow import rooms/room-door-objects.tmx --prefabs -o kit.ron",
        &["room-door-objects"; 2],
    );
    rig.ok("hedgerow export floor.ron -o a.json");
    let export = rig.read("a.json");
    assert_eq!(export.matches("_door\"").count(), 2, "{export}");
}

#[test]
fn a_passage_has_sockets_however_small_it_is() {
    let rig = rig();
    assert_eq!(
        rows(&imported(&rig, "rooms/room-short-passage.tmx")),
        "#++# #..# #..# #++#"
    );
    let import = "hedgerow import rooms/room-short-passage.tmx --prefabs -o kit.ron";
    write_dungeon(&rig, import, &["room-short-passage"; 3]);
    assert_eq!(whole_seeds(&rig, 5), 5);
}

#[test]
fn a_room_without_doorways_is_dug_into_however_thick_its_walls_are() {
    let rig = rig();
    assert_eq!(
        rows(&imported(&rig, "rooms/room-thick-walls.tmx")),
        "##+++## ##+++## ++...++ ++...++ ++...++ ##+++## ##+++##"
    );
    write_dungeon(
        &rig,
        "hedgerow import rooms/room-thick-walls.tmx --prefabs -o kit.ron",
        &["room-thick-walls"; 3],
    );
    assert_eq!(whole_seeds(&rig, 5), 5);
}

#[test]
fn what_lies_outside_the_walls_is_no_part_of_the_room() {
    let rig = rig();
    assert_eq!(
        rows(&imported(&rig, "rooms/room-in-margin.tmx")),
        "_________ _________ __#####__ __#...#__ __#.#.#__ __#...#__ __#####__ _________ _________"
    );
    // The doorway joins the floor to the margin, and one backdrop is the floor's own tile.
    let walls = "....... .22.22. .2...2. .2...2. .22222. .......";
    for ground in [
        "3333333 3331333 3311133 3311133 3333333 3333333",
        &["1111111"; 6].join(" "),
    ] {
        rig.write(
            "a.tmx",
            map(&[("Ground", ground), ("Walls", walls)], "", ""),
        );
        let prefab = imported(&rig, "a.tmx");
        assert_eq!(
            rows(&prefab),
            "_______ _##+##_ _#...#_ _#...#_ _#####_ _______"
        );
        assert_eq!(prefab.layers.tiles[0].cells.get(Cell::new(0, 0)), None);
    }
    let margin = ".".repeat(150);
    rig.write(
        "a.txt",
        ["###", "#.#", "###"]
            .map(|row| format!("{margin}{row}{margin}\n"))
            .concat(),
    );
    assert_eq!(rows(&imported(&rig, "a.txt")), "### #.# ###");
}

#[test]
fn solid_furniture_is_an_obstacle_and_no_wall() {
    let rig = rig();
    let solid = |id: u32| {
        format!(
            "<tile id=\"{id}\"><properties><property name=\"solid\" value=\"true\"/></properties></tile>"
        )
    };
    let layers = [
        ("Room", "22122 21112 21112 21112 22222"),
        ("Things", "..... ..... ..... .4... ....."),
    ];
    rig.write("a.tmx", map(&layers, &(solid(1) + &solid(3)), ""));
    let prefab = imported(&rig, "a.tmx");
    assert_eq!(rows(&prefab), "##+## #...# #...# #...# #####");
    let grounds = prefab
        .layers
        .ground()
        .cells()
        .map(|(cell, name)| (cell, &**name));
    assert_eq!(Vec::from_iter(grounds), [(Cell::new(1, 3), "obstacle")]);
    assert!(
        rig.read("one.ron")
            .contains("(name: \"obstacle\", blocks: true)")
    );
}

#[test]
fn entities_and_fields_are_markers_props_weights_and_tags() {
    let rig = rig();
    let prefab = imported(&rig, "rooms/room-entities.ldtk");
    assert_eq!(rows(&prefab), "##+## #...# #...# #...# #####");
    assert_eq!(
        (prefab.weight.number(), &prefab.props["kind"]),
        (7.0, &Prop::from("treasure"))
    );
    assert_eq!(
        prefab.markers[0].kind.name().map(|name| &**name),
        Some("Chest")
    );
    assert_eq!(prefab.markers[0].place.cell(), Some(Cell::new(2, 3)));

    let props = r#"<properties><property name="Weight" type="float" value="2.6"/><property name="tags" value="dark, boss room"/>
        <property name="biome" propertytype="Biome" value="Ice"/></properties>"#;
    rig.write("a.tmx", map(&[("Walls", "222 2.2 222")], "", props));
    let prefab = imported(&rig, "a.tmx --tag dark --tag end");
    assert_eq!(
        (prefab.weight.number(), prefab.tags.join("|")),
        (2.6, "Ice|dark|boss room|end".to_owned())
    );
}

#[test]
fn only_walkable_tiles_are_floor_and_tagged_tiles_are_wall() {
    let rig = rig();
    for arguments in [
        "marked-walkable.tmx",
        "enum-tagged-tiles.ldtk",
        "enum-tagged-tiles.ldtk --layer Building",
        "enum-tagged-tiles.ldtk --walls Collide",
    ] {
        let told = rig
            .run(&format!("hedgerow import rooms/{arguments} -o -"))
            .err;
        assert!(told.contains(", 8 floor cells"), "{told}");
    }
    let prefab = imported(&rig, "rooms/marked-walkable.tmx");
    assert_eq!(
        rows(&prefab),
        "_______ _#####_ _#...#_ _#.#.#_ _#...#_ _#####_ _______"
    );
}

#[test]
fn a_dungeon_shows_each_room_as_it_was_drawn_with_its_objects_and_shut_doorways_walled_up() {
    let rig = rig();
    write_dungeon(&rig, THREE_ROOMS, &["crypt", "mine", "smithy"]);
    let kit = prefabs(&rig, "kit.ron");
    assert!(rows(&kit[0]).starts_with("######++###### ######++###### #............# "));
    assert_eq!(kit[0].props["difficulty"], Prop::Int(2));
    assert!(
        rig.read("floor.ron")
            .contains("theme: \"kit-theme\", wall_thickness: (2, 3), corridor_width: 2")
    );
    assert_eq!(whole_seeds(&rig, 5), 5);

    rig.ok(
        "hedgerow export floor.ron -o a.json && hedgerow export floor.ron -o a.png --no-markers",
    );
    let export = rig.json("a.json");
    assert_eq!(export["markers"].as_array().unwrap().len(), 9);
    let (pixels, width) = (rig.pixels("a.png"), rig.picture_size("a.png").0 as i32);
    let tile_at = |cell: Cell| {
        let [red, green, blue, _] = pixels[((16 * cell.y + 8) * width + 16 * cell.x + 8) as usize];
        (blue == 90).then_some(u32::from(green) / 20 * 12 + u32::from(red) / 16)
    };
    let level = Level::load(FILES, rig.path("floor.ron")).unwrap();
    let layout = level.generate(level.seed());
    for (room, prefab) in layout.rooms().zip(&kit) {
        let origin = room.prefab().unwrap().origin;
        let inside = prefab.paint.size().area().grown(-3);
        for cell in inside.cells() {
            let top = prefab
                .layers
                .tiles
                .iter()
                .rev()
                .find_map(|layer| layer.cells.get(cell));
            assert_eq!(
                tile_at(cell.moved(origin.x, origin.y)),
                Some(top.unwrap().tiles[0].tile.id)
            );
        }
    }
    // The tiles that the tileset marks as solid are on the walls and nowhere else, in corridors as in rooms.
    let solid: BTreeSet<u32> = (0..7)
        .chain(12..21)
        .chain(24..30)
        .chain([40, 57, 58, 59])
        .collect();
    for cell in layout.size().area().cells() {
        let is_by_floor = cell
            .neighbours()
            .iter()
            .any(|&near| layout.is_walkable(near));
        if is_by_floor
            && !layout
                .doors()
                .iter()
                .any(|door| door.edge.cell.distance(cell) <= 2)
        {
            assert_eq!(
                tile_at(cell).map(|id| solid.contains(&id)),
                Some(layout.is_wall(cell)),
                "{cell}"
            );
        }
    }
}

#[test]
fn an_import_adds_to_a_kit_and_updates_it() {
    let rig = rig();
    rig.write("kit.ron", "// Ours.\n(format: 2, prefabs: [(id: \"hut\", paint: [\"..\"]), (id: \"mine\", weight: 4, paint: [\"..\"])])");
    rig.ok(THREE_ROOMS);
    let first = rig.read("kit.ron");
    let told = rig.run(THREE_ROOMS).err;
    assert_eq!(told.matches("(unchanged)").count(), 3, "{told}");
    assert_eq!(rig.read("kit.ron"), first);
    assert!(first.starts_with("// Ours.") && !rig.path("kit.ron.bak").exists());

    rig.ok("mkdir more && sed 's,tiny.tsx,../rooms/tiny.tsx,' rooms/mine.tmx > more/mine.tmx && hedgerow import more --prefabs -o kit.ron");
    let kit = prefabs(&rig, "kit.ron");
    let ids = kit.iter().map(|prefab| {
        (
            &*prefab.id,
            prefab.weight.number(),
            prefab.paint.size().width,
        )
    });
    assert_eq!(
        Vec::from_iter(ids),
        [
            ("hut", 1.0, 2),
            ("mine", 4.0, 12),
            ("crypt", 1.0, 14),
            ("smithy", 1.0, 12),
            ("mine-2", 1.0, 12)
        ]
    );
    assert_eq!(rig.read("kit.ron").matches("tile_px").count(), 1);

    rig.write("notes.txt", "not a kit");
    rig.refused(
        "hedgerow import rooms/mine.tmx --prefabs -o notes.txt",
        "cannot add to the kit",
    );
    rig.ok("hedgerow import rooms/mine.tmx --prefabs --theme kit-theme -o other.ron");
    assert!(
        rig.read("other.ron").contains("theme: \"kit-theme\"") && !rig.path("other-theme").exists()
    );
}
