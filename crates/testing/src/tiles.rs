//! Levels with tiles, and their tiles as text that a test can compare.

use hedgerow_core::layout::{Layout, TileOrigin};

/// The field of a level that has the tilesets `cave` and `roof`, of 100 tiles each.
pub const TILESETS: &str = r#"tilesets: [
    (name: "cave", tile_px: (8, 8), sheet: (picture: "art/cave.png", size: (80, 80))),
    (name: "roof", file: "art/roof.tsx", tile_px: (8, 8), sheet: (picture: "art/roof.png", size: (80, 80))),
]"#;

/// Each tile and blank of a layout in the order of drawing, as `Floor (1, 2) cave:4h`. A touch-up has `!` after that.
pub fn tile_sketch(layout: &Layout) -> Vec<String> {
    let tiles = layout.tiles_within(layout.size().area());
    let lines = tiles.map(|laid| {
        let layer = &layout.tile_layers()[laid.layer].look.name;
        let tile = laid
            .tile
            .map_or("-".to_owned(), |it| it.tile.spelt("").to_string());
        let mark = if laid.origin == TileOrigin::TouchUp {
            "!"
        } else {
            ""
        };
        format!("{layer} {} {tile}{mark}", laid.cell)
    });
    lines.collect()
}
