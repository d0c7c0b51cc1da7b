//! Rules in the picture of a level.

use std::sync::Arc;

use proptest::prelude::*;

use crate::file::with_rules;
use crate::random::Dice;
use hedgerow_art::rules::Rulebook;
use hedgerow_art::scene::{self, Layer, Tiles, Window};
use hedgerow_art::theme::{self, LoadedTileset, Picture, Sprite, Theme};
use hedgerow_art::tiling::Decorator;
use hedgerow_core::chance::Key;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{Flips, Level, Looks};
use hedgerow_testing::{cases, random_level};

/// Every pixel differs. The lower half is half transparent.
fn sheet() -> Picture {
    Picture::from_fn(32, 32, |x, y| {
        [8 * x as u8, 8 * y as u8, 99, if y < 16 { 255 } else { 128 }]
    })
}

fn theme_of(book: Rulebook) -> Arc<Theme> {
    let plain = theme::without_pictures("(format: 3, cell_px: 8, fill: (1, 2, 3))", None);
    let mut tilesets = Vec::new();
    for tileset in &book.tilesets {
        let mut loaded = LoadedTileset::without_pictures(tileset, None, 8);
        let added = loaded.add(&"sheet.png".into(), sheet().into());
        added.expect("the sheet has that size");
        tilesets.push(Arc::new(loaded));
    }
    let plain = Arc::new(plain.expect("it is a theme"));
    Arc::new(plain.with_loaded_rules(book, tilesets))
}

fn theme_with(rules: &str) -> Arc<Theme> {
    theme_of(Rulebook::parse(&with_rules(rules)).expect("they are rules"))
}

fn window(layout: &Layout, theme: &Theme, area: Area) -> Window {
    let decorator = Decorator::new(Looks::default().decor, layout.size());
    Window::of(layout, decorator, area, theme)
}

fn render(layout: &Layout, theme: &Arc<Theme>, area: Area) -> Picture {
    Tiles::new(theme.clone()).render(&window(layout, theme, area), &Layer::PICTURE, 4)
}

/// The id of the tile that is drawn last on each cell.
fn top_tiles(layout: &Layout, theme: &Theme) -> Vec<u32> {
    let area = layout.size().area();
    let mut ids = vec![u32::MAX; layout.size().cells()];
    for layer in &window(layout, theme, area).drawing(theme).layers {
        layer.tiles(|drawn| ids[area.position(drawn.cell)] = drawn.tile.id);
    }
    ids
}

/// Two rooms of 3×3 on row 1, with a corridor from (4, 2) to (6, 2).
fn two_rooms(door: &str) -> Layout {
    let text = format!(
        r#"(format: 2, size: (11, 5), rooms: [
            (id: "shop", at: (1, 1), shape: Rect(width: 3, height: 3), tags: ["shop"]),
            (id: "den", at: (7, 1), shape: Rect(width: 3, height: 3))],
            links: [(from: "shop", to: "den", door: {door}, cells: [(4, 2), (5, 2), (6, 2)])])"#
    );
    text.parse::<Level>().expect("it is a level").generate(0)
}

const WALL_AND_FLOOR: &str = r##"(id: 1, pattern: "#", tiles: ["1"]), (id: 2, tiles: ["2"])"##;

#[test]
fn a_door_is_a_tile_on_its_corridors_cell_and_then_has_no_sprites() {
    let doors = r#"(id: 3, door: (kinds: [Door], sides: [Right], open: false), tiles: ["3"]),"#;
    let theme = theme_with(&format!("{doors} {WALL_AND_FLOOR}"));
    for (kind, tile, has_sprites) in [("Door", 3, false), ("Shortcut", 2, true)] {
        let layout = two_rooms(kind);
        assert_eq!(top_tiles(&layout, &theme)[25..30], [2, 2, 2, tile, 2]);
        let window = window(&layout, &theme, layout.size().area());
        let mut sprites = Vec::new();
        for layer in [Layer::Edges, Layer::Leaves] {
            let drawing = window.drawing(&theme);
            drawing.stamps(layer, &mut |stamp| sprites.push(stamp.sprite));
        }
        assert_eq!(sprites.contains(&Sprite::Post), has_sprites, "{sprites:?}");
    }
}

#[test]
fn a_shut_secret_passage_is_drawn_as_the_wall_that_hides_it() {
    let theme = theme_with(WALL_AND_FLOOR);
    let layout = two_rooms("Secret");
    let passage = render(&layout, &theme, Area::sized(Cell::new(3, 2), 5, 1));
    assert!(passage == render(&layout, &theme, Area::sized(Cell::new(3, 1), 5, 1)));
}

#[test]
fn a_group_keeps_to_the_rooms_with_its_tag_and_the_walls_nearest_them() {
    let shop = r#"(id: 9, tiles: ["9"])]), (name: "Rest", rules: ["#;
    let text = with_rules(&format!("{shop} {WALL_AND_FLOOR}"));
    let text = text.replace(r#""All","#, r#""Shop", tag: "shop","#);
    let theme = theme_of(Rulebook::parse(&text).expect("they are rules"));
    let ids = top_tiles(&two_rooms("Door"), &theme);
    assert_eq!(ids[22..33], [9, 9, 9, 9, 2, 2, 2, 2, 2, 2, 1]);
    assert_eq!(ids[..4], [9; 4]);
    assert_eq!(ids[7..11], [1; 4]);
}

#[test]
fn a_ground_that_no_rule_knows_is_floor_under_the_base_themes_art() {
    let theme = theme_with(&format!(
        r#"(id: 5, pattern: "w", tiles: ["5"]), {WALL_AND_FLOOR}"#
    ));
    let text = r#"(format: 2, size: (3, 1), paint: ["..."],
        ground: (key: {"~": "water", "c": "carpet"}, rows: ["~c_"]))"#;
    let layout = text.parse::<Level>().expect("it is a level").generate(0);
    assert_eq!(top_tiles(&layout, &theme), [5, 2, 2]);
    let cell = |x| render(&layout, &theme, Area::of(Cell::new(x, 0)));
    assert!(cell(0) == sheet().cropped(8, 8, 8, 8));
    assert!(cell(1) != cell(2));
}

#[test]
fn a_sheet_may_gain_rows_but_not_columns() {
    let mut loaded = LoadedTileset::without_pictures(&crate::random::tileset("cave"), None, 8);
    let mut add = |width, height| {
        let picture = Picture::filled(width, height, [0; 4]);
        loaded.add(&"sheet.png".into(), picture.into())
    };
    assert_eq!(add(32, 64), Ok(()));
    let error = add(40, 32).expect_err("its ids have moved").to_string();
    assert!(error.contains("from 4×4 to 5×4 tiles"), "{error}");
    assert!(add(32, 24).is_err());
}

#[test]
fn an_object_is_its_tile_at_its_own_pixel_and_rotation() {
    let theme = theme_with(WALL_AND_FLOOR);
    for (rotation, flips) in [(0, Flips::NONE), (90, Flips::new(true, false, true))] {
        let text = format!(
            r#"(format: 3, size: (3, 3), paint: ["...", "...", "..."],
            tilesets: [(name: "cave", tile_px: (8, 8), sheet: (picture: "sheet.png", size: (32, 32)))],
            markers: [(kind: Custom("urn"), place: At(1, 1), figure:
                (shape: Rect, offset: (0.25, -0.125), size: (1, 1), rotation: {rotation}, tile: "cave:5"))])"#
        );
        let layout = text.parse::<Level>().expect("it is a level").generate(0);
        let mut picture = Picture::filled(24, 24, [0; 4]);
        scene::draw_markers(&mut picture, &theme, layout.markers(), 8);
        let mut wanted = Picture::filled(24, 24, [0; 4]);
        wanted.draw(&sheet().cropped(8, 8, 8, 8).flipped(flips), 10, 7);
        assert!(picture == wanted, "{rotation}");
    }
}

/// The artist drew a wall, a doorway and a wall over a floor, all in tile 7, with an ornament of tile 6 on each wall.
fn artists_doorway(doorway: char, touch_up: &str) -> Layout {
    let text = format!(
        r##"(format: 3, size: (3, 2), paint: ["#{doorway}#", "..."],
        tilesets: [(name: "cave", tile_px: (8, 8), sheet: (picture: "sheet.png", size: (32, 32)))],
        drawn_for: (rows: ["#.#", "..."]),
        tile_layers: [(name: "Map", cell_px: (8, 8), tileset: "cave", rows: ["7 7 7", "7 7 {touch_up}"]),
            (name: "Ornaments", cell_px: (8, 8), tileset: "cave", rows: ["6 _ 6"])])"##
    );
    text.parse::<Level>().expect("it is a level").generate(0)
}

#[test]
fn rules_draw_among_an_artists_tiles_only_where_the_walls_now_give_other_tiles() {
    let shadow = r##"(id: 3, pattern: "?#?/?.?/???", tiles: ["3"]),"##;
    let theme = theme_with(&format!("{shadow} {WALL_AND_FLOOR}"));
    assert_eq!(
        top_tiles(&artists_doorway('.', "7"), &theme),
        [6, 7, 6, 7, 7, 7]
    );
    assert_eq!(
        top_tiles(&artists_doorway('#', "7"), &theme),
        [6, 1, 6, 7, 3, 7]
    );
    assert_eq!(top_tiles(&artists_doorway('#', "-!"), &theme)[5], u32::MAX);
}

#[test]
fn a_shut_doorway_gets_no_half_of_a_fountain() {
    let fountain = r##"(id: 3, pattern: "???/?#?/?.?", chance: 0.999, tiles: ["4 5@0,8"]),"##;
    let theme = theme_with(&format!("{fountain} {WALL_AND_FLOOR}"));
    assert_eq!(
        top_tiles(&artists_doorway('#', "7"), &theme),
        [6, 1, 6, 7, 7, 7]
    );
    assert!(top_tiles(&two_rooms("Archway"), &theme).contains(&5));
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn the_tiles_are_drawn_to_the_pixel_where_the_rules_put_them(seed: u32) {
        let theme = theme_of(Dice(Key(seed.into())).book());
        let layout = random_level(seed).generate(seed);
        let area = layout.size().area();
        let window = window(&layout, &theme, area);
        let mut wanted = Picture::filled(8 * area.width() as u32, 8 * area.height() as u32, [0; 4]);
        for layer in &window.drawing(&theme).layers {
            layer.tiles(|drawn| {
                let tile = theme.tilesets[0].tile(drawn.tile.id, drawn.tile.flips);
                let x = 8 * drawn.cell.x + drawn.offset.x + layer.look.offset.0;
                let y = 8 * drawn.cell.y + drawn.offset.y + layer.look.offset.1;
                wanted.draw(&tile.faded(drawn.alpha), x, y);
            });
        }
        prop_assert!(Tiles::new(theme.clone()).render(&window, &[Layer::Tiles], 4) == wanted);
    }

    #[test]
    fn a_window_is_that_part_of_the_whole_picture(seed: u32) {
        let mut dice = Dice(Key(seed.into()));
        let theme = theme_of(dice.book());
        let layout = random_level(seed).generate(seed);
        let map = layout.size().area();
        let corner = Cell::new(dice.below(map.width()), dice.below(map.height()));
        let area = Area::sized(corner, 7, 5).intersection(map);
        let pixels = Area::sized(Cell::new(8 * corner.x, 8 * corner.y), 8 * area.width(), 8 * area.height());
        prop_assert!(render(&layout, &theme, area) == render(&layout, &theme, map).part(pixels));
    }
}
