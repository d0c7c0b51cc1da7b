//! The marks by which the editor shows what the art hides.

use super::{Picture, Pixel, Sprite};
use hedgerow_core::grid::Side;

const PX: u32 = 40;
const CLEAR: Pixel = [0; 4];

/// What sets painted wall off from the rest of the rock, whose mean colour is given: a shade, or on dark rock a haze.
fn wall_ink([red, green, blue, _]: Pixel) -> [u8; 3] {
    if red.max(green).max(blue) < 56 {
        [130, 135, 175]
    } else {
        [6, 8, 22]
    }
}

/// The drawings of a hint, 40 px wide. A tunnel's variant is the mask of the sides that it leads to.
pub fn drawings(sprite: Sprite, rock: Pixel) -> Vec<Picture> {
    let draw = |pixel: &dyn Fn(i32, i32) -> Pixel| {
        Picture::from_fn(PX, PX, |x, y| pixel(x as i32, y as i32))
    };
    match sprite {
        Sprite::HintWall => vec![draw(&|x, y| {
            let [red, green, blue] = wall_ink(rock);
            [red, green, blue, if (x + y) % 10 < 2 { 110 } else { 44 }]
        })],
        Sprite::HintFloor => {
            vec![draw(&|x, y| {
                if from_middle(x) + from_middle(y) <= 6 {
                    [255, 250, 230, 120]
                } else {
                    CLEAR
                }
            })]
        }
        Sprite::HintTunnel => (0..16)
            .map(|sides| draw(&|x, y| tunnel(sides, x, y)))
            .collect(),
        _ => vec![draw(&secret)],
    }
}

/// Twice the distance of a pixel's centre from the middle of the cell.
fn from_middle(at: i32) -> i32 {
    (2 * at + 1 - PX as i32).abs()
}

fn tunnel(sides: u8, x: i32, y: i32) -> Pixel {
    let within = |half: i32| {
        let arm = |side: Side| {
            let (dx, dy) = side.delta();
            from_middle(if dx == 0 { x } else { y }) < half
                && (2 * x + 1 - PX as i32) * dx + (2 * y + 1 - PX as i32) * dy > 0
        };
        Side::in_mask(sides).any(arm) || from_middle(x).max(from_middle(y)) < half
    };
    match (within(10), within(14)) {
        (true, _) => [44, 24, 12, 130],
        (_, true) if (x / 4 + y / 4) % 2 == 0 => [255, 214, 140, 220],
        _ => CLEAR,
    }
}

fn secret(x: i32, y: i32) -> Pixel {
    match from_middle(x) + from_middle(y) {
        0..=4 => [255, 255, 255, 255],
        5..=12 => [190, 90, 240, 255],
        13..=16 => [40, 16, 60, 255],
        _ => CLEAR,
    }
}
