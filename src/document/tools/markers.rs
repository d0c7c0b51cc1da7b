//! The marker tool: placing, dragging and removing markers.

use super::{Outcome, Picked, Press, ToolContext, Tools};
use crate::document::edits::markers;
use crate::grid::Cell;
use crate::level::{Fault, Marker, MarkerPlace};

pub struct Gesture {
    marker: Marker,
    /// Its place in the level's list, unless it is new.
    index: Option<usize>,
    last: Option<Cell>,
}

/// The listed marker that is placed at a cell, or that this seed has put there.
fn marker_at(context: &ToolContext, cell: Cell) -> Option<usize> {
    let listed = &context.level().markers;
    if let Some(index) = listed
        .iter()
        .position(|marker| marker.place.cell() == Some(cell))
    {
        return Some(index);
    }
    let mut placed = context.generated?.layout.markers().iter();
    let placed = placed.find(|marker| marker.cell == cell)?;
    // The layout may be older than the list.
    (listed.get(placed.index) == Some(&*placed.listed)).then_some(placed.index)
}

pub fn begin(
    tools: &mut Tools,
    context: &mut ToolContext,
    press: Press,
) -> Result<Option<Gesture>, Fault> {
    let cell = press.spot.cell();
    tools.picked = Picked::Nothing;
    if let Some(index) = marker_at(context, cell).filter(|_| !press.shift) {
        if press.erase {
            context.commit("Delete marker", |level| level.markers.remove(index))?;
            return Ok(None);
        }
        tools.picked = Picked::Marker(index);
        return Ok(Some(Gesture {
            marker: context.level().markers[index].clone(),
            index: Some(index),
            last: Some(cell),
        }));
    }
    if press.erase || !context.level().size().contains(cell) {
        return Ok(None);
    }
    let place = match context.room_id_at(cell) {
        Some(id) if tools.marker_in_room => MarkerPlace::In(id),
        _ => cell.into(),
    };
    Ok(Some(Gesture {
        marker: Marker::new(tools.marker_kind.clone(), place),
        index: None,
        last: None,
    }))
}

impl Gesture {
    pub fn reach(&mut self, tools: &mut Tools, context: &mut ToolContext, to: Cell) -> Outcome {
        let cell = context.level().size().area().nearest(to);
        if self.last.replace(cell) == Some(cell) {
            return Ok(());
        }
        match (&self.marker.place, context.room_id_at(cell)) {
            (MarkerPlace::At(..), _) => self.marker.place = cell.into(),
            (MarkerPlace::In(_), Some(id)) => self.marker.place = MarkerPlace::In(id),
            _ => {}
        }
        let label = match self.index {
            Some(_) => "Move marker",
            None => "Add marker",
        };
        context.redraft(label, |level| {
            tools.picked = Picked::Marker(markers::put(level, self.index, self.marker.clone()));
        })
    }
}
