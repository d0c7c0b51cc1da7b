//! How a check fails, on the map: the walk that shows it, and the step after which all is lost.

use crate::editor::widgets::style::{INK, ROSE};
use crate::editor::widgets::{Labels, Pen};
use hedgerow_core::analysis::Evidence;
use hedgerow_core::grid::Area;

pub fn paint(pen: &Pen, labels: &mut Labels, evidence: &Evidence) {
    let Some(walk) = &evidence.walk else {
        return;
    };
    pen.walk(&walk.cells, ROSE);
    let Some([near, far]) = evidence.fatal_step else {
        pen.dot(pen.lens.screen_from_cell(walk.end()), 5.0, ROSE);
        return;
    };
    let door = pen.lens.screen_from_area(Area::spanning(near, far));
    pen.dot(door.center(), 9.0, ROSE);
    pen.letters(door.center(), "×", 16.0, INK);
    labels.place_above(door.expand(8.0), "All is lost after this step");
}
