//! The marker tool: placing, dragging and removing markers.

use super::gestures::MarkerGesture;
use super::input::{ToolResult, refusal};
use super::{MarkerPlacing, Press, ToolContext, Tools};
use crate::document::Picked;
use crate::document::edits::markers;
use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::layout::{Generated, PlacedMarker};
use hedgerow_core::level::{Fault, Kit, Marker, MarkerKind, MarkerPlace, Spot};
use hedgerow_core::store::quoted;

/// The listed marker that is placed at a cell, or that covers the cell on this seed, with the cell that it stands on.
/// A prefab's marker is not in the level's list, and the error says where it can be changed.
fn marker_at(context: &ToolContext, cell: Cell) -> Result<Option<(usize, Cell)>, Fault> {
    let listed = &context.level().graph.markers;
    if let Some(index) = listed
        .iter()
        .position(|marker| marker.place.cell() == Some(cell) && !marker.is_a_line())
    {
        return Ok(Some((index, cell)));
    }
    let Some(generated) = context.generated else {
        return Ok(None);
    };
    let markers = generated.layout.markers().iter();
    let covering = markers.filter(|marker| marker.area().contains(cell) && marker.has_picture());
    let Some(placed) = covering.min_by_key(|marker| marker.size.cells()) else {
        return Ok(None);
    };
    if placed.index >= generated.level.graph.markers.len() {
        return Err(part_of_a_prefab(generated, placed));
    }
    // The layout may be older than the list.
    let is_current = listed.get(placed.index) == Some(&*placed.listed);
    Ok(is_current.then_some((placed.index, placed.cell)))
}

pub fn part_of_a_prefab(generated: &Generated, marker: &PlacedMarker) -> Fault {
    let room = marker.room.and_then(|room| generated.layout.room_of(room));
    let prefab = match room.and_then(|room| room.prefab()) {
        Some(prefab) => format!("the prefab {}", quoted(&prefab.id)),
        None => "a prefab".to_owned(),
    };
    refusal(format!(
        "this {} is part of {prefab}. To change it, double-click that prefab in the Kit. Shift-click places a marker here",
        noun(marker.kind())
    ))
}

fn noun(kind: &MarkerKind) -> String {
    match kind {
        MarkerKind::Custom(name) => name.replace('_', " "),
        _ => kind.phrase().to_string(),
    }
}

pub fn begin(
    tools: &mut Tools,
    context: &mut ToolContext,
    press: Press,
) -> Result<Option<MarkerGesture>, Fault> {
    let cell = press.spot.cell();
    tools.picked = Picked::Nothing;
    if !press.shift
        && let Some((index, own_cell)) = marker_at(context, cell)?
    {
        if press.erase {
            context.commit("Delete marker", |level| level.graph.markers.remove(index))?;
            return Ok(None);
        }
        tools.picked = Picked::Marker(index);
        return Ok(Some(MarkerGesture {
            marker: context.level().graph.markers[index].clone(),
            index: Some(index),
            pressed: cell,
            last: Some(cell),
            grip: (own_cell.x - cell.x, own_cell.y - cell.y),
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
        pressed: cell,
        last: None,
        grip: (0, 0),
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
    if is_face && !marker.stands_anywhere() && (marker.spot == Spot::OnWall || can_hang()) {
        Spot::OnWall
    } else {
        Spot::Anywhere
    }
}

impl MarkerGesture {
    pub fn reach(&mut self, tools: &mut Tools, context: &mut ToolContext, to: Cell) -> ToolResult {
        let map = context.level().size().area();
        let cell = map.nearest(to);
        if self.last.replace(cell) == Some(cell) {
            return Ok(());
        }
        match (&self.marker.place, context.room_id_at(cell)) {
            (MarkerPlace::At(..), _) => {
                let own_cell = map.nearest(cell.moved(self.grip.0, self.grip.1));
                self.marker.place = own_cell.into();
                self.marker.spot = spot_at(context, &self.marker, own_cell);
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

    /// Says why a marker that was dragged has stayed where it was, if it has.
    pub fn finish(&self, tools: &Tools, context: &ToolContext) -> ToolResult {
        let before = &context.document.settled().graph.markers;
        let has_stayed = self.index.and_then(|index| before.get(index)) == Some(&self.marker);
        if !has_stayed || self.last == Some(self.pressed) {
            return Ok(());
        }
        let noun = noun(&self.marker.kind);
        match &self.marker.place {
            MarkerPlace::At(..) => Ok(()),
            MarkerPlace::In(_) if !tools.is_one_room => Err(refusal(format!(
                "each seed chooses this {noun}'s cell in its room. Drag it to another room, or put it on a cell in its form"
            ))),
            _ => Err(refusal(format!(
                "each seed chooses this {noun}'s cell by a rule, which you can change in its form"
            ))),
        }
    }
}
