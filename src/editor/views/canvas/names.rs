//! The names of the listed rooms that are in view.
//!
//! Their places are worked out again only when the layout or the view changes, and never from so
//! far away that names would be larger than their rooms.

use egui::{Align2, vec2};

use crate::editor::views::middles::middles;
use crate::editor::widgets::style::CHALK;
use crate::editor::widgets::{Labels, Pen};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Level, RoomIndex};
use hedgerow_document::live::Derived;

/// The width of a cell, in points, from which names are shown.
const LEAST_CELL: f32 = 5.0;
const MOST_NAMES: usize = 400;

#[derive(Default)]
pub struct Names {
    /// The serial of the layout, and the cells in view.
    made_for: Option<(u64, Area)>,
    /// Each room, with the cell that its name goes on.
    places: Vec<(RoomIndex, Cell)>,
}

impl Names {
    /// `with_sizes` adds each room's origin, and its cells grown of cells asked.
    pub fn place(&mut self, pen: &Pen, labels: &mut Labels, derived: &Derived, with_sizes: bool) {
        if pen.lens.cell < LEAST_CELL {
            return;
        }
        self.follow(derived, pen.lens.view());
        let generated = &derived.report.generated;
        for &(room, cell) in &self.places {
            let built = generated.built(room);
            let mut text = generated.level.graph.rooms[room].label().to_string();
            if with_sizes {
                text = format!("{text}  {} of {}", built.steps.len(), built.asked);
                if let Some(origin) = built.origin {
                    pen.dot(pen.lens.screen_from_cell(origin), 3.5, CHALK);
                }
            }
            place_near(pen, labels, cell, &text);
        }
    }

    fn follow(&mut self, derived: &Derived, view: Area) {
        if self.made_for == Some((derived.serial, view)) {
            return;
        }
        let layout = derived.report.layout();
        self.made_for = Some((derived.serial, view));
        self.places = middles(layout, view.intersection(layout.size().area()))
            .into_iter()
            .filter_map(|(node, cell)| Some((layout.listed(node)?, cell)))
            .take(MOST_NAMES)
            .collect();
    }
}

/// Names rooms that are not part of a finished layout yet, each in the middle of the rectangle round it.
pub fn place_on_areas(pen: &Pen, labels: &mut Labels, level: &Level, rooms: &[(RoomIndex, Area)]) {
    let view = pen.cells_from(LEAST_CELL);
    let in_view = rooms.iter().filter(|(_, area)| area.overlaps(view));
    for &(room, area) in in_view.take(MOST_NAMES) {
        place_near(
            pen,
            labels,
            area.intersection(view).centre(),
            level.graph.rooms[room].label(),
        );
    }
}

/// Above a cell or below it, since a room's origin and its markers are often at its middle.
fn place_near(pen: &Pen, labels: &mut Labels, cell: Cell, text: &str) {
    let middle = pen.lens.screen_from_cell(cell);
    let places = [-0.85, 0.85, -1.5, 1.5].map(|lines| middle + vec2(0.0, lines * Labels::LINE));
    labels.place_at_best(&places, Align2::CENTER_CENTER, text);
}
