//! A ground is drawn in thirteen pieces, which have the shapes and the names of a wall's quarters.

use super::Picture;
use super::picture::tint;
use super::{Sprite, Variants};
use crate::tiling::{Quarter, WallRule};

/// In the order in which a theme holds them. The first is the middle.
pub const GROUND_PIECES: [Sprite; 13] = [
    Sprite::Grass,
    Sprite::EdgeN,
    Sprite::EdgeS,
    Sprite::EdgeW,
    Sprite::EdgeE,
    Sprite::CornerNw,
    Sprite::CornerNe,
    Sprite::CornerSw,
    Sprite::CornerSe,
    Sprite::InnerWn,
    Sprite::InnerEn,
    Sprite::InnerWs,
    Sprite::InnerEs,
];

/// The drawings of one ground, in the order of [`GROUND_PIECES`].
#[derive(Clone, Debug, PartialEq)]
pub struct GroundArt(pub(super) Vec<Variants>);

impl GroundArt {
    pub fn piece(&self, piece: Sprite) -> &Variants {
        let place = GROUND_PIECES.iter().position(|&own| own == piece);
        &self.0[place.unwrap_or(0)]
    }
}

/// What a theme's file and the plan call a piece.
pub fn piece_name(piece: Sprite) -> &'static str {
    match piece {
        Sprite::Grass => "middle",
        _ => piece.name(),
    }
}

/// A piece of a ground that has no art: its colour, with a rim.
pub fn plain_ground(piece: Sprite, (red, green, blue): (u8, u8, u8), px: u32) -> Picture {
    let mut shapes = WallRule::ALL
        .into_iter()
        .flat_map(|rule| Quarter::ALL.map(|quarter| (rule, quarter)));
    let (rule, quarter) = shapes
        .find(|&(rule, quarter)| Sprite::from(rule.sprite(quarter)) == piece)
        .unwrap_or((WallRule::Enclosed, Quarter::NorthWest));
    let (dx, dy) = quarter.outward();
    // In tenths of a quarter, from the side that may be open.
    let inset = |at: u32, way: i32| 10 * (if way < 0 { at } else { px - 1 - at }) / px;
    Picture::from_fn(px, px, |x, y| {
        let across = inset(x, dx);
        let down = inset(y, dy);
        let depth = match rule {
            WallRule::Corner => across.min(down),
            WallRule::OpenVertically => down,
            WallRule::OpenHorizontally => across,
            WallRule::Inner => across.max(down),
            WallRule::Enclosed => u32::MAX,
        };
        let grey = match depth {
            0 => 110,
            1 => 215,
            _ => 192,
        };
        tint([grey, grey, grey, 255], [red, green, blue])
    })
}
