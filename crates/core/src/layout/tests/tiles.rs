//! The tiles on a layout: its prefabs' under their turns, the level's own, and which of them win.

use proptest::prelude::*;

use crate::grid::{Area, Cell, Size, Turn};
use crate::layout::{CellKind, Layout, Node, TileOrigin};
use crate::level::{Level, Paint, Tile};
use crate::testing::{TILESETS, blank, cases, random_cell, snapshot, stream, tile_sketch};

/// Each of its floor's tiles has the number of its cell, and one stands a step to the right and two steps down.
const DEN: &str = r#####"(id: "den", paint: ["#+##", "#..#", "####"],
    drawn_for: (background: (9, 9, 9), rows: ["#.##", "#..#", "####"]),
    tile_layers: [
        (name: "Floor", cell_px: (8, 8), tileset: "cave", rows: ["0 1 2 3", "4 5@1,2 6 7", "8 9 10 11"]),
        (name: "Decor", cell_px: (8, 8), tileset: "cave", rows: ["", "_ _ 50+51"]),
    ])"#####;

fn with_dens(rooms: &str, fields: &str) -> Level {
    blank(
        14,
        12,
        &format!("{TILESETS}, prefabs: [{DEN}], rooms: [{rooms}], {fields}"),
    )
}

fn den(id: &str, x: i32, turn: u8) -> String {
    format!(r#"(id: "{id}", at: ({x}, 1), turn: {turn}, shape: Prefab("den")),"#)
}

fn tiles_at(layout: &Layout, cell: &str) -> Vec<String> {
    let mut tiles = tile_sketch(layout);
    tiles.retain(|tile| tile.contains(cell));
    tiles
}

#[test]
fn a_prefab_s_tiles_lie_on_its_cells_and_are_flipped_under_each_turn() {
    for number in 0..Turn::COUNT {
        let layout = with_dens(&den("a", 2, number), "").generate(0);
        let (turn, size) = (Turn::numbered(number), Size::new(4, 3));
        let on_map = |cell| turn.cell(cell, size).moved(2, 1);
        let floor = layout
            .tiles_within(layout.size().area())
            .filter(|laid| laid.layer == 0);
        let floor = Vec::from_iter(floor);
        assert_eq!(floor.len(), 12);
        for laid in floor {
            let stacked = laid.tile.unwrap();
            let own = Cell::new(stacked.tile.id as i32 % 4, stacked.tile.id as i32 / 4);
            assert_eq!((laid.cell, laid.origin), (on_map(own), TileOrigin::Artist));
            let step = stacked.tile.flips.step(Cell::new(1, 2));
            assert_eq!(laid.cell.moved(step.x, step.y), on_map(own.moved(1, 2)));
            assert_eq!(stacked.offset == (step.x, step.y), stacked.tile.id == 5);
            // The socket was drawn open, and nothing has entered it.
            let drawn = CellKind::of_paint(layout.drawn_for(laid.cell).unwrap().kind);
            assert_eq!(drawn != layout.kind(laid.cell), stacked.tile.id == 1);
        }
    }
}

#[test]
fn a_cell_is_one_artist_s_and_touch_ups_win_in_their_own_layer() {
    let own = r#"drawn_for: (rows: ["", "", "..."]), tile_layers: [
        (name: "Under", cell_px: (8, 8), tileset: "roof", rows: ["", "", "1 2 3"]),
        (name: "Floor", cell_px: (8, 8), tileset: "roof", rows: ["", "", "_ _ 4! - 5"]),
    ]"#;
    let layout = with_dens(&(den("a", 1, 0) + &den("b", 4, 0)), own).generate(0);
    let names = layout.tile_layers().iter().map(|layer| &*layer.look.name);
    assert!(names.eq(["Under", "Floor", "Decor"]));
    assert_eq!(tiles_at(&layout, "(0, 2)"), ["Under (0, 2) roof:1"]);
    assert_eq!(tiles_at(&layout, "(1, 2)"), ["Floor (1, 2) cave:4"]);
    assert_eq!(tiles_at(&layout, "(2, 2)"), ["Floor (2, 2) roof:4!"]);
    assert_eq!(
        tiles_at(&layout, "(3, 2)"),
        [
            "Floor (3, 2) -!",
            "Decor (3, 2) cave:50",
            "Decor (3, 2) cave:51"
        ]
    );
    assert_eq!(tiles_at(&layout, "(4, 1)"), ["Floor (4, 1) cave:3"]);
    let kind = |x, y| layout.drawn_for(Cell::new(x, y)).map(|drawn| drawn.kind);
    assert_eq!(
        [kind(0, 2), kind(1, 2), kind(0, 0)],
        [Some(Paint::Floor), Some(Paint::Wall), None]
    );

    let hidden = layout.with_wall_for(&[Node::new(0)]);
    assert_eq!(tiles_at(&hidden, "(3, 2)"), [""; 0]);
    assert_eq!(tiles_at(&hidden, "(6, 2)"), tiles_at(&layout, "(6, 2)"));
}

#[test]
fn a_layout_has_only_the_art_that_its_level_can_place() {
    let plain = with_dens("", "").generate(0);
    assert!(!plain.has_tiles() && plain.tilesets().is_empty());
    let layout = with_dens(&den("a", 1, 0), "").generate(0);
    assert!(layout.has_tiles());
    assert!(layout.tilesets().iter().map(|set| &*set.name).eq(["cave"]));
}

#[test]
fn a_change_of_tiles_grows_nothing_again() {
    let own = r#"tile_layers: [(name: "Floor", cell_px: (8, 8))]"#;
    let level = with_dens(&den("a", 1, 0), own);
    let mut touched = level.clone();
    let tile = Tile::new("roof".into(), 7);
    touched.layers.list.tiles.edit()[0]
        .cells
        .set(Cell::new(2, 2), Some(tile.into()));
    assert!(level.grows_like(&touched));
    let layout = level.grown().renamed(&touched).layout;
    assert_eq!(*layout, touched.generate(0));
    assert_eq!(tiles_at(&layout, "(2, 2)"), ["Floor (2, 2) roof:7!"]);
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn any_part_of_a_layout_and_the_layout_baked_have_the_tiles_of_the_whole(seed: u32) {
        let rooms: String = (0..4).map(|id| format!(r#"(id: "{id}", shape: Prefab("den")),"#)).collect();
        let row = ["-", "7", "_"].repeat(4).join(" ");
        let own = format!(r#"seed: {seed}, tile_layers: [(name: "Decor", cell_px: (8, 8), tileset: "roof", rows: {:?})]"#, [&row; 9]);
        let snapshot = snapshot(&with_dens(&rooms, &own));
        let (layout, draw) = (&snapshot.layout, &mut stream(seed));
        let all = layout.size().area().grown(2);
        let area = Area::spanning(random_cell(draw, layout.size()), random_cell(draw, layout.size())).grown(1);
        let part = layout.tiles_within(all).filter(|laid| area.contains(laid.cell));
        prop_assert!(part.eq(layout.tiles_within(area)));
        let drawn = area.cells().filter_map(|cell| Some((cell, layout.drawn_for(cell)?)));
        prop_assert!(drawn.eq(layout.drawn_for_within(area)));

        let baked = snapshot.to_level().to_text().parse::<Level>().unwrap().generate(1);
        prop_assert!(baked.tiles_within(all).eq(layout.tiles_within(all)));
        prop_assert!(baked.drawn_for_within(all).eq(layout.drawn_for_within(all)));
    }
}
