//! The marker tool: placing, dragging and removing markers.

use super::{Picked, Press, ToolContext, ToolResult, Tools};
use crate::document::edits::markers;
use crate::grid::{Cell, Side};
use crate::level::{Fault, Kit, Marker, MarkerPlace, Spot};

/// Where a new marker goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerPlacing {
    OnCell,
    /// Anywhere in the room that is clicked.
    InRoom,
    /// In every room that has the first tag of the one that is clicked.
    InEachAlike,
}

pub struct MarkerGesture {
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
) -> Result<Option<MarkerGesture>, Fault> {
    let cell = press.spot.cell();
    tools.picked = Picked::Nothing;
    if let Some(index) = marker_at(context, cell).filter(|_| !press.shift) {
        if press.erase {
            context.commit("Delete marker", |level| level.markers.remove(index))?;
            return Ok(None);
        }
        tools.picked = Picked::Marker(index);
        return Ok(Some(MarkerGesture {
            marker: context.level().markers[index].clone(),
            index: Some(index),
            last: Some(cell),
        }));
    }
    if press.erase || !context.level().size().contains(cell) {
        return Ok(None);
    }
    let room = context
        .generated
        .and_then(|generated| generated.layout.room_at(cell));
    let tag = room
        .and_then(|room| room.tags().next())
        .filter(|_| !tools.marker_kind.is_single());
    let place = match (tools.marker_placing, context.room_id_at(cell), tag) {
        (MarkerPlacing::InEachAlike, _, Some(tag)) => MarkerPlace::Each(tag.into()),
        (MarkerPlacing::InRoom | MarkerPlacing::InEachAlike, Some(id), _) => MarkerPlace::In(id),
        _ => cell.into(),
    };
    Ok(Some(MarkerGesture {
        marker: Marker::new(tools.marker_kind.clone(), place),
        index: None,
        last: None,
    }))
}

/// A thing with a type that is put on the face of a wall hangs there.
fn spot_at(context: &ToolContext, marker: &Marker, cell: Cell) -> Spot {
    let Some(generated) = context.generated else {
        return marker.spot;
    };
    let layout = &generated.layout;
    let is_face = !layout.is_walkable(cell) && layout.is_walkable(cell.step(Side::Down));
    let can_hang = || {
        Kit::of(context.level())
            .type_of(&marker.kind)
            .is_some_and(|kind| !kind.solid)
    };
    if is_face && (marker.spot == Spot::OnWall || can_hang()) {
        Spot::OnWall
    } else {
        Spot::Anywhere
    }
}

impl MarkerGesture {
    pub fn reach(&mut self, tools: &mut Tools, context: &mut ToolContext, to: Cell) -> ToolResult {
        let cell = context.level().size().area().nearest(to);
        if self.last.replace(cell) == Some(cell) {
            return Ok(());
        }
        match (&self.marker.place, context.room_id_at(cell)) {
            (MarkerPlace::At(..), _) => {
                self.marker.place = cell.into();
                self.marker.spot = spot_at(context, &self.marker, cell);
            }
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
