//! The picture of a marker that has no art: a plate in its colour, with its initial.

use crate::theme::{LETTER_HEIGHT, LETTER_WIDTH, Picture, Pixel};
use hedgerow_core::level::Colour;

const CELL_PX: i32 = 20;
/// A larger badge is this one enlarged.
const MOST_CELLS: i32 = 8;
const INK: Pixel = [28, 22, 38, 255];
const CHALK: Pixel = [255, 248, 232, 255];

pub fn badge(initial: char, (red, green, blue): Colour, cells: (i32, i32)) -> Picture {
    let longest = cells.0.max(cells.1).max(MOST_CELLS);
    let side = |cells: i32| (cells * CELL_PX * MOST_CELLS / longest).max(CELL_PX);
    let width = side(cells.0);
    let height = side(cells.1);
    let shade = [red, green, blue].map(|channel| channel / 4 * 3);
    let mut badge = Picture::from_fn(width as u32, height as u32, |x, y| {
        let below = height - 1 - y as i32;
        let across = (x as i32).min(width - 1 - x as i32);
        let down = (y as i32).min(below);
        match across.min(down).min(across + down - 3) {
            ..=0 => [0; 4],
            1 => INK,
            _ if below <= 3 => [shade[0], shade[1], shade[2], 255],
            _ => [red, green, blue, 255],
        }
    });
    let is_light = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1500;
    badge.write(
        &initial.to_string(),
        (width + 1 - LETTER_WIDTH as i32) / 2,
        (height - 1 - LETTER_HEIGHT as i32) / 2,
        if is_light { INK } else { CHALK },
    );
    badge.resized(2 * badge.width, 2 * badge.height)
}
