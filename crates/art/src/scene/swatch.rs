//! The small picture that stands for a ground in the editor's lists.

use crate::theme::{Picture, Sprite, Theme, plain_ground};
use crate::tiling::{Quarter, WallRule};
use hedgerow_core::level::Ground;

/// A cell of a ground by itself, on the theme's floor.
pub fn ground_swatch(theme: &Theme, ground: &Ground) -> Picture {
    let px = theme.quarter_px();
    let mut swatch = Picture::filled(2 * px, 2 * px, theme.fill);
    swatch.draw(theme.picture(Sprite::Floor, 0), 0, 0);
    for quarter in Quarter::ALL {
        let piece = WallRule::Corner.sprite(quarter).into();
        let (column, row) = quarter.position();
        let picture = match theme.grounds.get(&*ground.name) {
            Some(art) => &theme.drawings[art.piece(piece).drawing(0, (column, row))],
            None => &plain_ground(piece, ground.colour, px),
        };
        swatch.draw(picture, column * px as i32, row * px as i32);
    }
    swatch
}
