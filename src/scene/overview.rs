use super::Window;
use crate::grid::{Area, Cell};
use crate::layout::CellKind;
use crate::level::Paint;
use crate::theme::{Picture, Sprite, Theme};

/// A window from too far to see the art: one pixel for each square of `step` cells, in the theme's tones.
pub fn overview(window: &Window, theme: &Theme, step: i32) -> Picture {
    let [floor, wall] =
        [Sprite::Floor, Sprite::Grass].map(|sprite| theme.tone(sprite).map(u32::from));
    let (tunnel, painted_wall) = ([150, 104, 56, 255], wall.map(|channel| channel * 3 / 4));
    let tone = |cell: Cell| match (window.kind(cell), window.paint(cell)) {
        (CellKind::Floor, _) => floor,
        (CellKind::Tunnel, _) => tunnel,
        (CellKind::Wall, Some(Paint::Wall)) => painted_wall,
        (CellKind::Wall, _) => wall,
    };
    let area = window.area;
    let [width, height] =
        [area.width(), area.height()].map(|cells| (cells as u32).div_ceil(step as u32));
    Picture::from_fn(width, height, |x, y| {
        let square = Area::sized(
            area.origin().moved(x as i32 * step, y as i32 * step),
            step,
            step,
        )
        .intersection(area);
        let sums = square.cells().map(tone).fold([0; 3], |sums, tone| {
            [sums[0] + tone[0], sums[1] + tone[1], sums[2] + tone[2]]
        });
        let [red, green, blue] = sums.map(|sum| (sum / square.size().cells() as u32) as u8);
        [red, green, blue, 255]
    })
}
