//! Links on the map: an arrow from room to room through each corridor, and a broken line for one that was not made.

use egui::{Align2, Pos2};

use crate::editor::widgets::style::{CHALK, GOLD, INK, ROSE};
use crate::editor::widgets::{Labels, Pen};
use hedgerow_core::grid::Area;
use hedgerow_core::layout::{Generated, LinkState, PlacedLink};
use hedgerow_core::level::RoomIndex;
use hedgerow_core::words::count;

/// The middle of the cells that a room's builder took. None for a room without any.
pub fn middle(pen: &Pen, generated: &Generated, room: RoomIndex) -> Option<Pos2> {
    /// Enough to find the middle of a room of any size.
    const SAMPLES: usize = 400;
    let cells = generated.built_cells(room);
    let stride = cells.len() / SAMPLES + 1;
    let area = Area::around(cells.step_by(stride));
    (!area.is_empty()).then(|| pen.lens.screen_from_area(area).center())
}

/// From the middle of one room, through the corridor, to the middle of the other.
fn course(pen: &Pen, generated: &Generated, link: &PlacedLink) -> Option<Vec<Pos2>> {
    let [from, to] = link.rooms.map(|room| middle(pen, generated, room));
    let from = from?;
    let to = to?;
    let halfway = match link.length {
        Some(1) => Some(
            pen.lens
                .screen_from_area(Area::around(link.cells.iter().copied()))
                .center(),
        ),
        _ => link
            .cells
            .get(link.cells.len() / 2)
            .map(|&cell| pen.lens.screen_from_cell(cell)),
    };
    let through = halfway.unwrap_or(from.lerp(to, 0.5));
    // Short of the middles, where the names are.
    Some(vec![
        from.lerp(through, 0.55),
        through,
        to.lerp(through, 0.4),
    ])
}

fn paint_link(pen: &Pen, generated: &Generated, link: &PlacedLink, is_picked: bool) {
    let Some(course) = course(pen, generated, link) else {
        return;
    };
    let colour = if is_picked { GOLD } else { CHALK };
    match link.state {
        LinkState::Made => {
            pen.segments(&[[course[0], course[1]]], 2.0, colour);
            pen.arrow(course[1], course[2], colour);
        }
        LinkState::Broken => {
            pen.dashes(&course, if is_picked { GOLD } else { ROSE });
            pen.dot(course[1], 7.0, ROSE);
            pen.letters(course[1], "!", 12.0, INK);
        }
        LinkState::LeftOut => {}
    }
}

pub fn paint_arrows(pen: &Pen, generated: &Generated) {
    if pen.lens.cell >= 2.0 {
        for link in generated.layout.links() {
            paint_link(pen, generated, link, false);
        }
    }
}

pub fn paint_picked(pen: &Pen, generated: &Generated, link: &PlacedLink) {
    pen.outline(&link.cells.iter().copied().collect(), GOLD);
    paint_link(pen, generated, link, true);
}

/// A doorway is the rule, so only a corridor has its length written on it.
pub fn place_lengths(pen: &Pen, labels: &mut Labels, generated: &Generated) {
    for link in generated.layout.links() {
        if let Some(length @ 2..) = link.length
            && let Some(&cell) = link.cells.get(link.cells.len() / 2)
            && pen.lens.view().contains(cell)
        {
            labels.place(
                pen.lens.screen_from_cell(cell),
                Align2::LEFT_BOTTOM,
                &count(length, "cell"),
            );
        }
    }
}
