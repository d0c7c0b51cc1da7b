//! Several layers laid over one map. Wall in any of them is wall, whatever their order.

use std::ops::Range;

use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{Paint, PaintMap};

/// A cell that no layer has set is blank.
pub struct LayerStack(PaintMap);

impl LayerStack {
    pub fn new(size: Size) -> Self {
        Self(PaintMap::filled(size, Paint::Blank))
    }

    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// Paints a stretch of a row, as far as it is on the map.
    pub fn put(&mut self, y: i32, columns: Range<i32>, paint: Paint) {
        let start = columns.start.max(0);
        let end = columns.end.min(self.size().width);
        if start >= end || !self.size().contains(Cell::new(start, y)) {
            return;
        }
        for cell in &mut self.0.row_mut(y)[start as usize..end as usize] {
            if weight(paint) > weight(*cell) {
                *cell = paint;
            }
        }
    }

    pub fn unset_cells(&self) -> usize {
        let in_row = |y| {
            self.0
                .row(y)
                .iter()
                .filter(|&&cell| cell == Paint::Blank)
                .count()
        };
        (0..self.size().height).map(in_row).sum()
    }

    pub fn finish(mut self, unset: Paint) -> PaintMap {
        for y in 0..self.size().height {
            for cell in self.0.row_mut(y) {
                if *cell == Paint::Blank {
                    *cell = unset;
                }
            }
        }
        self.0
    }
}

fn weight(paint: Paint) -> u8 {
    match paint {
        Paint::Blank => 0,
        Paint::Floor => 1,
        Paint::Tunnel => 2,
        Paint::Wall => 3,
    }
}

/// The columns, or rows, whose centres lie from `start` up to but not on `end`. Both are counted in cells.
pub fn centres_between(start: f64, end: f64) -> Range<i32> {
    // Turning a shape by a right angle leaves it a hair off its place.
    const HAIR: f64 = 1e-6;
    let first_from = |edge: f64| (edge - 0.5 - HAIR).ceil().clamp(-1e9, 1e9) as i32;
    first_from(start)..first_from(end)
}

/// The part of a range of columns or rows that is on a map with so many.
pub fn clipped(range: Range<i32>, side: i32) -> Range<i32> {
    range.start.max(0)..range.end.min(side)
}
