//! Where a map's solid things lie: offsets, large tiles, objects among others, fences, and untidy files.

use proptest::prelude::*;

use super::solids::{COLLIDES, layer, property, says, tileset, tmx};
use super::*;
use hedgerow_core::grid::{Cell, Edge, Side};

fn objects(name: &str, objects: &[&str]) -> String {
    let objects: String = objects
        .iter()
        .map(|it| format!("<object {it}</object>"))
        .collect();
    format!("<objectgroup name='{name}'>{objects}</objectgroup>")
}

#[test]
fn a_tile_counts_on_the_cells_that_it_is_shown_on() {
    let shape = |fields| format!("<objectgroup><object {fields}/></objectgroup>");
    let (trunk, edge) = (
        shape("x='10' y='20' width='10' height='10'"),
        shape("width='3' height='30'"),
    );
    const FLIPPED: u32 = 1 << 31 | 1;
    const TURNED: u32 = 1 << 29 | 1;
    for (size, inside, tile, offset, gid, expected) in [
        ("10' tileheight='10", "", COLLIDES, 10, 1, "..../..../..#."),
        ("10' tileheight='10", "", COLLIDES, -5, 1, "..../..../.#.."),
        ("10' tileheight='10", "", COLLIDES, 5, 1, "..../..../.#.."),
        ("4' tileheight='4", "", COLLIDES, 0, 1, "..../..../.#.."),
        (
            "10' tileheight='10",
            "<tileoffset x='-10' y='-19'/>",
            COLLIDES,
            0,
            1,
            "#.../..../....",
        ),
        ("10' tileheight='15", "", COLLIDES, 0, 1, "..../..../.#.."),
        ("10' tileheight='20", "", COLLIDES, 0, 1, "..../.#../.#.."),
        (
            "10' tileheight='20",
            "",
            COLLIDES,
            0,
            TURNED,
            "..../..../.##.",
        ),
        (
            "30' tileheight='30' tilerendersize='grid",
            "",
            COLLIDES,
            0,
            1,
            "..../..../.#..",
        ),
        ("30' tileheight='30", "", &trunk, 0, 1, "..../..../..#."),
        (
            "30' tileheight='30",
            "",
            &edge,
            0,
            FLIPPED,
            "...#/...#/...#",
        ),
        (
            "10' tileheight='10",
            "",
            &format!("{COLLIDES}<image width='20' height='10'/>"),
            0,
            1,
            "..../..../.##.",
        ),
    ] {
        let content = format!(
            "<tileset firstgid='1' tilewidth='{size}'>{inside}<tile id='0'>{tile}</tile></tileset>\
             <group offsetx='{offset}'>{}</group>",
            layer("A", &format!("0,0,0,0,0,0,0,0,0,{gid},0,0"))
        );
        reads("a.tmx", &tmx(4, 3, &content), expected);
    }
    let json = r#"{"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": [{"data": [0,0,0,1,0,0]}],
        "tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 20, "tileoffset": {"x": 10, "y": 0}}]}"#;
    reads("a.tmj", json, ".#./.#.");
    reads("a.tmj walls 1", json, ".#./.#.");
}

#[test]
fn a_tile_object_without_a_size_has_that_of_its_tile() {
    let set = "<tileset firstgid='1' tilewidth='20' tileheight='20'><tileoffset x='10'/></tileset>";
    let content = set.to_owned() + &objects("Collision", &["gid='1' y='20'>"]);
    reads("a.tmx", &tmx(4, 3, &content), ".##./.##./....");
}

#[test]
fn a_property_that_is_a_class_is_read_by_its_members_in_both_notations() {
    for (name, member, value, expected) in [
        ("collision", "solid", true, ".#."),
        ("collision", "solid", false, "##."),
        ("physics", "solid", true, ".#."),
        ("collision", "enabled", false, "##."),
        ("physics", "enabled", true, "##."),
    ] {
        let class = format!(
            "<properties><property name='{name}' type='class'>{}</property></properties>",
            property(member, &value.to_string())
        );
        reads(
            "a.tmx",
            &tmx(3, 1, &(tileset(&class) + &layer("A", "1,2,0"))),
            expected,
        );
        let json = format!(
            r#"{{"width": 3, "height": 1, "layers": [{{"data": [1, 2, 0]}}], "tilesets": [{{"tiles": [{{"id": 1,
            "properties": [{{"name": "{name}", "type": "class", "value": {{"{member}": {value}}}}}]}}]}}]}}"#
        );
        reads("a.tmj", &json, expected);
    }
}

#[test]
fn all_that_the_file_calls_collision_counts_together() {
    let things = objects(
        "Things",
        &[
            "class='Collision' x='20' width='10' height='10'>",
            "class='Block' x='40' width='10' height='10'>",
        ],
    );
    let layers = layer("Wall tops", "2,0,0,0,0") + &layer("Collisions", "0,1,0,0,0") + &things;
    reads("a.tmx", &tmx(5, 1, &layers), ".##..");
    says("a.tmx", &tmx(5, 1, &layers), "kept 1 object");
    reads("a.tmx", &tmx(5, 1, &(tileset(COLLIDES) + &layers)), "###..");
    reads(
        "a.tmx",
        &tmx(5, 1, &(layer("Walls", "1,0,0,0,0") + &things)),
        "#.#..",
    );
    let shapes = objects(
        "Collision",
        &[
            "width='10' height='10'>",
            "name='stairs' x='10' width='10' height='10'>",
            &format!(
                "x='20' width='10' height='10'>{}",
                property("solid", "false")
            ),
        ],
    );
    reads("a.tmx", &tmx(3, 1, &shapes), "#..");
}

#[test]
fn a_donjon_map_loses_no_row_to_a_caption_or_to_small_letters() {
    reads(
        "a.txt",
        "\t\t\n# Saved today\nf\tf\t\nF\t\tF\n",
        "###/..#/.#.",
    );
    says(
        "a.txt",
        "F\tF\nF\tF\n\nF\tF\n",
        "assumed rock for 1 blank line",
    );
}

#[test]
fn our_own_cells_are_known_after_ldtk_has_changed_the_case_of_their_name() {
    let level = include_str!("../../../../.fuzz/seeds/ldtk/ours.ldtkl");
    reads("a.ldtkl", &level.replace("Cells", "CELLS"), ".#=");
}

/// The edges between floor cells that cannot be stepped over.
fn barred(level: &Level) -> Vec<Edge> {
    let layout = level.generate(0);
    let is_barred = |edge: &Edge| {
        let [a, b] = edge.cells();
        layout.is_walkable(a) && layout.is_walkable(b) && !layout.can_step(a, b)
    };
    let cells = level.size().area().cells();
    let edges = cells.flat_map(|cell| [Side::Right, Side::Down].map(|side| Edge::of(cell, side)));
    edges.filter(is_barred).collect()
}

proptest! {
    #![proptest_config(hedgerow_testing::cases(24))]

    #[test]
    fn thin_rectangles_bar_just_the_steps_that_cross_them(
        fences in prop::collection::vec((0..5, 0..4, any::<bool>()), 1..14),
    ) {
        let (mut shapes, mut expected) = (Vec::new(), Vec::new());
        for (along, across, is_upright) in fences {
            let (start, place) = (10 * along, 10 * across + 9);
            shapes.push(match is_upright {
                true => format!("x='{place}' y='{start}' width='2' height='10'>"),
                false => format!("y='{place}' x='{start}' height='2' width='10'>"),
            });
            expected.push(match is_upright {
                true => Edge::of(Cell::new(across, along), Side::Right),
                false => Edge::of(Cell::new(along, across), Side::Down),
            });
        }
        let shapes = objects("Collision", &Vec::from_iter(shapes.iter().map(String::as_str)));
        let mut found = barred(&import("a.tmx", &tmx(5, 5, &shapes)).0);
        found.sort();
        expected.sort();
        expected.dedup();
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn a_line_through_the_centres_of_cells_does_not_leak() {
    for points in ["0,0 40,40", "40,0 0,40", "15,0 15,40"] {
        let line = objects("Collision", &[&format!("><polyline points='{points}'/>")]);
        let (level, reading) = import("a.tmx", &tmx(4, 4, &line));
        assert!(
            reading.contains("made partitions of 1 thin shape"),
            "{reading}"
        );
        assert_eq!(level.graph.rooms.len(), 2, "{points}");
        assert!(level.generate(0).doors().is_empty(), "{points}");
    }
}

#[test]
fn a_thin_wall_entity_of_ldtk_is_a_partition() {
    let project = r#"{"jsonVersion": "1.5.3", "levels": [{"layerInstances": [{"__identifier": "Things",
        "__type": "Entities", "__cWid": 2, "__cHei": 1, "__gridSize": 10, "entityInstances": [
        {"__identifier": "Wall", "px": [9, 0], "width": 2, "height": 10}]}]}]}"#;
    let (level, _) = import("a.ldtk walls Wall", project);
    assert_eq!(barred(&level), [Edge::of(Cell::new(0, 0), Side::Right)]);
}
