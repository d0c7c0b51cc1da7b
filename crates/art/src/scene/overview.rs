//! The map from too far to see the art: each cell is a tone of the theme, and a pixel is the mean of a square of cells.

use super::Window;
use crate::theme::{Picture, Pixel, Sprite, Theme};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::CellKind;
use hedgerow_core::level::Paint;

const TUNNEL_TONE: [u32; 4] = [150, 104, 56, 255];

/// One pixel for each square of `step` cells.
pub fn overview(window: &Window, theme: &Theme, step: i32) -> Picture {
    let floor = theme.tone(Sprite::Floor).map(u32::from);
    let wall = theme.tone(Sprite::Grass).map(u32::from);
    let painted_wall = theme.painted_wall_tone().map(u32::from);
    let tone = |cell: Cell| match (window.kind(cell), window.paint(cell)) {
        (CellKind::Floor, _) => match window.ground_at(cell) {
            Some(ground) => {
                let (red, green, blue) = window.ground(ground).colour;
                [red, green, blue, 255].map(u32::from)
            }
            None => floor,
        },
        (CellKind::Tunnel, _) => TUNNEL_TONE,
        (CellKind::Wall, Some(Paint::Wall)) => painted_wall,
        (CellKind::Wall, _) => wall,
    };
    let area = window.area;
    let width = (area.width() as u32).div_ceil(step as u32);
    let height = (area.height() as u32).div_ceil(step as u32);
    Picture::from_fn(width, height, |x, y| {
        let corner = area.origin().moved(x as i32 * step, y as i32 * step);
        mean_tone(Area::sized(corner, step, step).intersection(area), tone)
    })
}

fn mean_tone(square: Area, tone: impl Fn(Cell) -> [u32; 4]) -> Pixel {
    let mut sums = [0; 3];
    for y in square.rows() {
        for x in square.columns() {
            for (sum, channel) in sums.iter_mut().zip(tone(Cell::new(x, y))) {
                *sum += channel;
            }
        }
    }
    let [red, green, blue] = sums.map(|sum| (sum / square.size().cells() as u32) as u8);
    [red, green, blue, 255]
}
