//! What is drawn for doors, obstacles, markers and light, and that a part looks as it does in the whole.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::theme::{Picture, Sprite, Theme};
use crate::tiling::Decorator;
use hedgerow_core::grid::Area;
use hedgerow_core::level::Level;
use hedgerow_testing::FILES;
use hedgerow_testing::{blank, cases, level, random_cell, random_level, snapshot, stream};

fn picture(level: &Level, theme: usize, area: Area) -> Picture {
    let snapshot = snapshot(level);
    let window = Window::of(
        &snapshot.layout,
        Decorator::of(&snapshot),
        area,
        &Theme::built_in(0),
    );
    Tiles::new(Theme::built_in(theme)).render(&window, &Layer::PICTURE, 20)
}

/// The same as [`picture`] in the first theme, with no tiles in between.
fn stamped_one_by_one(level: &Level, area: Area) -> Picture {
    let snapshot = snapshot(level);
    let theme = Theme::built_in(0);
    let window = Window::of(
        &snapshot.layout,
        Decorator::of(&snapshot),
        area,
        &Theme::built_in(0),
    );
    let mut picture = Picture::filled(pixels(area.width()), pixels(area.height()), theme.fill);
    for layer in Layer::PICTURE {
        window.stamps(layer, &mut |stamp: Stamp| {
            let drawing = &theme.drawings[theme.drawing(stamp.sprite, stamp.variant, stamp.at)];
            let x = 20 * stamp.at.0 - 40 * area.left;
            let y = 20 * stamp.at.1 - 40 * area.top;
            picture.draw(drawing, x, y);
        });
    }
    picture
}

fn pixels(cells: i32) -> u32 {
    40 * cells as u32
}

#[test]
fn a_closed_secret_door_is_pixel_for_pixel_a_partition() {
    let with_door = |door: &str| {
        let rooms = r#"rooms: [
            (id: "a", at: (3, 3), shape: Diamond(cells: 5)),
            (id: "b", at: (2, 1), shape: Rect(width: 5, height: 5)),
        ]"#;
        blank(8, 7, &format!("{rooms}, doors: [({door})]"))
    };
    let sealed = with_door(r#"place: Between("a", "b"), kind: Sealed"#);
    let area = sealed.size().area();
    for theme in [0, 1] {
        let whole = picture(&sealed, theme, area);
        for edge in sealed.generate(0).partitions() {
            let [a, b] = edge.cells();
            let closed = with_door(&format!("place: At({a}, {b}), kind: Secret"));
            let open = with_door(&format!("place: At({a}, {b}), kind: Secret, open: true"));
            assert!(picture(&closed, theme, area) == whole, "{edge}");
            assert!(picture(&open, theme, area) != whole, "{edge}");
        }
    }
}

proptest! {
    #![proptest_config(cases(25))]

    #[test]
    fn any_rectangle_looks_as_it_does_in_the_whole_and_as_its_stamps_drawn_one_by_one(seed: u32) {
        let level = random_level(seed);
        let draw = &mut stream(seed);
        let area = Area::spanning(random_cell(draw, level.size()), random_cell(draw, level.size()));
        let part = picture(&level, 0, area);
        let whole = picture(&level, 0, level.size().area());
        let [x, y, width, height] = [area.left, area.top, area.width(), area.height()].map(pixels);
        prop_assert!(part == whole.cropped(x, y, width, height));
        prop_assert!(part == stamped_one_by_one(&level, area));
    }
}

fn furnished(fields: &str) -> Level {
    level(&["#######", "#.....#", "#.....#", "#######"], fields)
}

fn stamps(level: &Level, layer: Layer) -> Vec<Stamp> {
    let snapshot = snapshot(level);
    let mut stamps = Vec::new();
    let window = Window::of(
        &snapshot.layout,
        Decorator::of(&snapshot),
        level.size().area(),
        &Theme::built_in(0),
    );
    window.stamps(layer, &mut |stamp| stamps.push(stamp));
    stamps
}

#[test]
fn an_obstacle_is_open_to_the_walls_and_ground_without_art_has_its_colour() {
    let level = furnished(
        r#"grounds: [(name: "acid", blocks: true, colour: (120, 200, 40))],
        ground: (key: {"a": "acid"}, rows: ["_______", "_aa____", "_______", "_______"])"#,
    );
    assert_eq!(
        stamps(&level, Layer::Walls),
        stamps(&furnished(""), Layer::Walls)
    );
    let ground = stamps(&level, Layer::Ground);
    let pieces: Vec<&str> = ground.iter().map(|stamp| stamp.sprite.name()).collect();
    assert_eq!(
        pieces.join(" "),
        "corner_nw edge_n corner_sw edge_s edge_n corner_ne edge_s corner_se"
    );
    let drawn = picture(&level, 1, level.size().area());
    assert_eq!(drawn.at(80, 62), [120, 200, 40, 255]);
}

/// Two rooms, one over the other.
fn with_door(door: &str, fields: &str) -> Level {
    furnished(&format!(
        r#"rooms: [
            (id: "a", at: (1, 1), shape: Painted(rows: ["xxxxx"])),
            (id: "b", at: (1, 2), shape: Painted(rows: ["xxxxx"])),
        ], doors: [({door})], {fields}"#
    ))
}

#[test]
fn a_wide_door_is_one_door_with_one_lock_in_its_middle() {
    let level = with_door(
        r#"place: At((2, 1), (2, 2)), kind: Locked("red"), width: 3"#,
        "",
    );
    let doors = stamps(&level, Layer::Doors);
    let drawn: Vec<_> = doors
        .iter()
        .map(|stamp| (stamp.sprite.name(), stamp.at.0))
        .collect();
    assert_eq!(
        drawn,
        [
            ("locked_h_first", 4),
            ("locked_h_middle", 6),
            ("locked_h_last", 8),
            ("named_lock", 6)
        ]
    );
    let mut edges = stamps(&level, Layer::Edges);
    edges.retain(|stamp| (3..=9).contains(&stamp.at.0));
    assert!(
        edges
            .iter()
            .map(|stamp| stamp.sprite)
            .eq([Sprite::JambH; 2])
    );
}

#[test]
fn every_kind_of_door_looks_unlike_the_others_from_either_side() {
    let down = "place: At((2, 1), (2, 2))";
    let up = "place: At((2, 2), (2, 1))";
    let doors = [
        (down, "Archway"),
        (down, "Archway, frame: false"),
        (down, "Door"),
        (down, "SmallLock"),
        (down, r#"Locked("sun")"#),
        (down, r#"Locked("moon")"#),
        (down, "OneWay"),
        (up, "OneWay"),
        (down, "Shortcut"),
        (up, "Shortcut"),
    ];
    let mut seen = Vec::new();
    for (place, kind) in doors {
        let level = with_door(&format!("{place}, kind: {kind}"), "");
        let drawn = picture(&level, 1, level.size().area());
        assert!(!seen.contains(&drawn), "{place}, {kind}");
        seen.push(drawn);
    }
}

#[test]
fn a_partition_runs_on_past_an_obstacle() {
    let door = "place: At((1, 1), (1, 2))";
    let pit = r#"ground: (key: {"v": "pit"}, rows: ["_______", "_____v_", "_______", "_______"])"#;
    assert_eq!(
        stamps(&with_door(door, pit), Layer::Edges),
        stamps(&with_door(door, ""), Layer::Edges)
    );
}

#[test]
fn a_marker_has_its_picture_or_a_thing_or_the_theme_s_own_custom_or_a_badge() {
    let folder = tempfile::tempdir().unwrap();
    let red = Picture::filled(8, 8, [200, 0, 0, 255]);
    let mut sheet = Vec::new();
    red.write_png(&mut sheet).unwrap();
    std::fs::write(folder.path().join("props.png"), &sheet).unwrap();
    let level = furnished(
        r#"marker_types: [
            (name: "table", size: (2, 1), picture: "props.png", crop: (0, 0, 8, 4)),
            (name: "coin"),
            (name: "well", colour: (10, 90, 200)),
        ], markers: [
            (kind: Custom("table"), place: At(1, 1)),
            (kind: Custom("coin"), place: At(3, 1)),
            (kind: Custom("well"), place: At(4, 1)),
        ]"#,
    );
    let layout = level.generate(0);
    let drawn_in = |theme: Arc<Theme>| {
        let theme = theme_for(FILES, &layout, &theme, folder.path()).unwrap();
        let mut picture = Picture::filled(280, 160, [0; 4]);
        draw_markers(&mut picture, &theme, layout.markers(), 40);
        let table = picture.cropped(40, 40, 80, 40);
        assert_eq!(table, Picture::filled(80, 40, [200, 0, 0, 255]));
        let coin = Arc::new(picture.cropped(120, 40, 40, 40));
        assert!(theme.things["coin"].drawings.contains(&coin));
        picture.at(168, 56)
    };
    assert_eq!(drawn_in(Theme::built_in(0)), [10, 90, 200, 255]);
    let own = r#"(format: 1, sheet: "", cell_px: 8, sprites: {"custom": [(0, 0)]})"#;
    let own = crate::theme::from_bytes(own, &sheet).unwrap();
    assert_eq!(drawn_in(Arc::new(own)), [200, 0, 0, 255]);

    let missing = theme_for(
        FILES,
        &layout,
        &Theme::built_in(0),
        &folder.path().join("gone"),
    );
    let error = missing.unwrap_err().to_string();
    assert!(
        error.contains("\"table\"") && error.contains("props.png"),
        "{error}"
    );
}

#[test]
fn light_fades_with_distance_crosses_obstacles_and_stops_at_walls() {
    let level = level(
        &["......#..", "......#.."],
        r#"marker_types: [(name: "lamp", light: 8, colour: (255, 0, 0))],
        markers: [(kind: Custom("lamp"), place: At(2, 0))],
        ground: (key: {"~": "water"}, rows: ["___~_____", "___~_____"])"#,
    );
    let layout = level.generate(0);
    let lights = Vec::from_iter(Light::of(&layout, &layout.markers()[0]));
    let map = light_map(&layout, level.size().area(), &lights, [20, 20, 20], 1);
    let reds: Vec<u8> = map.row(0).iter().map(|pixel| pixel[0]).collect();
    assert!(reds[3..8].is_sorted_by(|near, far| near > far), "{reds:?}");
    assert_eq!(map.at(7, 0), [20, 20, 20, 255]);
    assert_eq!(map.at(2, 0)[1], 20);
}

#[test]
fn each_built_in_theme_draws_every_marker_type_of_its_kit_at_its_size() {
    for (index, theme) in crate::theme::BUILT_IN.into_iter().enumerate() {
        let name = theme.kit();
        let layout = blank(1, 1, &format!("uses: [{name:?}]")).generate(0);
        assert!(layout.marker_types().len() >= 24);
        for marker_type in layout.marker_types().iter() {
            let thing = &Theme::built_in(index).things[&*marker_type.name];
            assert_eq!(thing.size, marker_type.size, "{}", marker_type.name);
        }
    }
}
