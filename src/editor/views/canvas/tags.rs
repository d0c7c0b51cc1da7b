//! The labels that answer what the user is doing: the size of a drag, the marker that is pointed
//! at or picked, and the keys of locked doors.

use super::Canvas;
use crate::editor::commands::ViewContext;
use crate::editor::views::markers;
use crate::editor::widgets::{Labels, Pen, doors_in};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Generated;
use hedgerow_core::level::plain_key;
use hedgerow_document::document::{Picked, Tool, Tools};

impl Canvas {
    pub(in crate::editor::views) fn place_tags(
        &self,
        pen: &Pen,
        labels: &mut Labels,
        cx: &ViewContext,
    ) {
        let tools = cx.tools();
        tag_extent(pen, labels, tools);
        let Some(derived) = cx.derived() else { return };
        let generated = &derived.report.generated;
        if let Some(cell) = self.pointed_cell()
            && !tools.is_busy()
        {
            tag_marker_on(pen, labels, generated, cell);
        }
        if let Picked::Marker(index) = tools.picked {
            tag_picked_marker(pen, labels, generated, index);
        }
        if tools.tool == Tool::Door {
            tag_locks(pen, labels, generated);
        }
    }
}

fn tag_extent(pen: &Pen, labels: &mut Labels, tools: &Tools) {
    let area = match tools.extent() {
        Some(area) => area,
        None if tools.is_busy() => tools.selection.bounds(),
        None => return,
    };
    if !area.is_empty() {
        labels.place_above(pen.lens.screen_from_area(area), &area.size().to_string());
    }
}

fn tag_marker_on(pen: &Pen, labels: &mut Labels, generated: &Generated, cell: Cell) {
    let rect = markers::visible_rect(pen, cell);
    let placed = generated.layout.markers();
    if let Some(marker) = placed
        .iter()
        .filter(|marker| marker.cell == cell)
        .max_by_key(|marker| marker.has_picture())
    {
        labels.place_above(rect, marker.listed.label());
    } else if let Some((_, kind)) = markers::lost(generated).find(|&(at, _)| at == cell) {
        labels.place_above(
            rect,
            &format!(
                "{} (on a wall)",
                kind.name().map_or(kind.word(), |name| name)
            ),
        );
    }
}

/// Of a marker that has many cells, only the first in view is labelled.
fn tag_picked_marker(pen: &Pen, labels: &mut Labels, generated: &Generated, index: usize) {
    let view = pen.lens.view();
    let mut placed = generated.layout.markers().iter();
    if let Some(marker) = placed.find(|marker| marker.index == index && view.contains(marker.cell))
    {
        let rect = markers::visible_rect(pen, marker.cell);
        labels.place_above(rect, marker.listed.label());
    } else if let Some(marker) = generated.level.graph.markers.get(index)
        && let Some(cell) = marker.place.cell()
    {
        tag_marker_on(pen, labels, generated, cell);
    }
}

fn tag_locks(pen: &Pen, labels: &mut Labels, generated: &Generated) {
    for (_, door) in doors_in(&generated.layout, pen.cells_from(6.0)) {
        if let Some(key) = door.kind.key() {
            labels.place_above(pen.rect(door.edge.cell), plain_key(key));
        }
    }
}
