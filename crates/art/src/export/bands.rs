//! A map is drawn and written a band of rows at a time, so that a large one is never whole in memory.

use crate::scene::Window;
use crate::theme::Theme;
use crate::tiling::Decorator;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::snapshot::Snapshot;

const BAND_ROWS: i32 = 16;

/// A grid of this size in bands of whole rows, from the top.
pub fn bands(size: Size) -> impl Iterator<Item = Area> {
    let tops = size.area().rows().step_by(BAND_ROWS as usize);
    tops.map(move |top| {
        Area::sized(Cell::new(0, top), size.width, BAND_ROWS).intersection(size.area())
    })
}

pub fn window(snapshot: &Snapshot, cells: Area, theme: &Theme) -> Window {
    Window::of(&snapshot.layout, Decorator::of(snapshot), cells, theme)
}
