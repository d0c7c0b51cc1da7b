//! The marker tool: placing, dragging and removing markers.

use super::gestures::MarkerGesture;
use super::input::{ToolResult, refusal};
use super::{MarkerPlacing, Press, ToolContext, Tools};
use crate::document::Picked;
use crate::document::edits::made;
use crate::document::edits::touch_ups::{self, MarkerSource};
use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::layout::{Generated, PlacedMarker};
use hedgerow_core::level::{Any, Fault, Kit, Level, Marker, MarkerKind, MarkerPlace, Spot, Text};
use hedgerow_core::store::quoted;

/// The marker that is placed at a cell, or that covers the cell on this seed, as it is taken in hand.
fn marker_at(context: &ToolContext, cell: Cell) -> Option<(MarkerSource, Marker)> {
    let listed = &context.level().graph.markers;
    if let Some(index) = listed
        .iter()
        .position(|marker| marker.place.cell() == Some(cell) && !marker.is_a_line())
    {
        return Some((MarkerSource::Listed(index), listed[index].clone()));
    }
    let generated = context.generated?;
    let mut lost = generated.furniture.lost.iter();
    if let Some(lost) =
        lost.find(|lost| lost.pinned_to == Some(cell) && lost.listed.touch_up.is_some())
        && listed.get(lost.marker) == Some(&*lost.listed)
    {
        let mut marker = Marker::clone(&lost.listed);
        marker.move_to(cell.into());
        return Some((MarkerSource::Listed(lost.marker), marker));
    }
    let placed = placed_at(generated, cell)?;
    if generated.added_marker(placed.index).is_some() {
        return Some((
            MarkerSource::Drawn(placed.clone()),
            touch_ups::lifted(placed),
        ));
    }
    match MarkerSource::of(context.level(), generated, placed)? {
        // What stands on the cell is only one entry of its table.
        MarkerSource::Listed(index) if listed[index].kind.table().is_some() => {
            Some((MarkerSource::Listed(index), listed[index].clone()))
        }
        source => Some((source, touch_ups::lifted(placed))),
    }
}

fn placed_at(generated: &Generated, cell: Cell) -> Option<&PlacedMarker> {
    let markers = generated.layout.markers().iter();
    let covering = markers.filter(|marker| marker.area().contains(cell) && marker.has_picture());
    covering.min_by_key(|marker| marker.size.cells())
}

pub fn part_of_a_prefab(generated: &Generated, marker: &PlacedMarker) -> Fault {
    let room = marker.room.and_then(|room| generated.layout.room_of(room));
    let prefab = match room.and_then(|room| room.prefab()) {
        Some(prefab) => format!("the prefab {}", quoted(&prefab.id)),
        None => "a prefab".to_owned(),
    };
    refusal(format!(
        "this {} is part of {prefab}. Click it with the marker tool and choose Change this one, or change the prefab itself",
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
        && let Some((mut source, mut marker)) = marker_at(context, cell)
    {
        let own_cell = marker.place.cell().unwrap_or(cell);
        let mut refusal = None;
        if let (MarkerSource::Drawn(placed), Some(generated)) = (&source, context.generated)
            && generated.added_marker(placed.index).is_some()
        {
            let room = placed.room.and_then(|room| generated.layout.listed(room));
            tools.picked = made::picked_by_marker(generated, placed.index, room);
            refusal = touch_ups::check_taking_out(generated, placed).err();
        }
        // A prefab has no touch-ups, and whoever places rules means the rule.
        let takes_rules = refusal.is_none()
            && (tools.is_one_room || tools.marker_placing != MarkerPlacing::OnCell);
        if let (MarkerSource::Drawn(_), Some(index), true) = (&source, source.index(), takes_rules)
        {
            (source, marker) = (
                MarkerSource::Listed(index),
                context.level().graph.markers[index].clone(),
            );
        }
        if press.erase {
            let generated = context.generated;
            if let (MarkerSource::Drawn(placed), Some(generated)) = (&source, generated) {
                touch_ups::check_taking_out(generated, placed)?;
            }
            context.commit("Delete marker", |level| {
                touch_ups::delete_marker(level, generated, &source)
            })?;
            return Ok(None);
        }
        if refusal.is_none() {
            tools.pick_marker(&source);
        }
        return Ok(Some(MarkerGesture {
            refusal,
            marker,
            source,
            generated: context.generated.cloned(),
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
    let made = context.made_room_at(cell).zip(context.generated);
    let listed_as = made.and_then(|(room, generated)| {
        Some(
            generated.level.graph.rooms[room]
                .made
                .as_ref()?
                .source
                .clone(),
        )
    });
    // A table's markers cannot be part of a touch-up, so only a rule takes them along with their room.
    let placing = match tools.marker_placing {
        MarkerPlacing::OnCell if tools.marker_kind.table().is_some() && !tools.is_one_room => {
            MarkerPlacing::InRoom
        }
        placing => placing,
    };
    let place = match (placing, context.room_id_at(cell), listed_as, tag) {
        (MarkerPlacing::OnCell, ..) => cell.into(),
        (MarkerPlacing::InEachAlike, _, _, Some(tag)) => MarkerPlace::Each(tag.into()),
        (_, Some(id), ..) => MarkerPlace::In(id),
        (MarkerPlacing::InEachAlike, _, Some(name), _) if !tools.marker_kind.is_single() => {
            MarkerPlace::Each(name)
        }
        (_, _, Some(name), _) => Any::named(name).into(),
        (_, None, None, _) => cell.into(),
    };
    Ok(Some(MarkerGesture {
        marker: Marker::new(tools.marker_kind.clone(), place),
        source: MarkerSource::New,
        generated: context.generated.cloned(),
        pressed: cell,
        last: None,
        grip: (0, 0),
        refusal: None,
    }))
}

/// A thing with a type that is put on the face of a wall hangs there.
fn spot_at(level: &Level, generated: Option<&Generated>, marker: &Marker, cell: Cell) -> Spot {
    let Some(generated) = generated else {
        return marker.spot;
    };
    let layout = &generated.layout;
    let is_face = layout.is_wall(cell) && layout.is_walkable(cell.step(Side::Down));
    let can_hang = || {
        Kit::of(level)
            .type_of(&marker.kind)
            .is_some_and(|kind| !kind.solid)
    };
    if is_face && !marker.stands_anywhere() && (marker.spot == Spot::OnWall || can_hang()) {
        Spot::OnWall
    } else {
        Spot::Anywhere
    }
}

impl Tools {
    /// Picks a marker, or else its rule together with that one of its markers.
    pub(super) fn pick_marker(&mut self, source: &MarkerSource) {
        self.picked = source.index().map_or(Picked::Nothing, Picked::Marker);
        if let MarkerSource::Drawn(placed) = source {
            self.drawn = Some(placed.clone());
        }
    }
}

impl MarkerGesture {
    pub fn reach(&mut self, tools: &mut Tools, context: &mut ToolContext, to: Cell) -> ToolResult {
        let map = context.level().size().area();
        let cell = map.nearest(to);
        if self.last.replace(cell) == Some(cell) {
            return Ok(());
        }
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        if cell == self.pressed && self.source != MarkerSource::New {
            tools.pick_marker(&self.source);
            context.document.cancel();
            return Ok(());
        }
        let generated = self.generated.as_ref();
        let room = generated.and_then(|generated| generated.layout.room_at(cell));
        let room = room.and_then(|room| Some(context.level().room(&room.id())?.id.clone()));
        if let Some((index, rule)) = room
            .clone()
            .and_then(|room| self.rule_moved_to(context.document.settled(), room))
        {
            tools.picked = Picked::Marker(index);
            return context.redraft("Move marker", |level| {
                *level.graph.markers.edit(index) = rule
            });
        }
        match (&self.marker.place, room) {
            (MarkerPlace::At(..), _) => {
                let own_cell = map.nearest(cell.moved(self.grip.0, self.grip.1));
                self.marker.place = own_cell.into();
                self.marker.spot = spot_at(context.level(), generated, &self.marker, own_cell);
            }
            (MarkerPlace::In(_), Some(id)) => self.marker.place = MarkerPlace::In(id),
            _ => {}
        }
        touch_ups::check_putting_down(
            context.document.settled(),
            generated,
            &self.source,
            &self.marker,
        )?;
        let label = if self.source == MarkerSource::New {
            "Add marker"
        } else {
            "Move marker"
        };
        context.redraft(label, |level| {
            tools.picked = Picked::Marker(touch_ups::put_down(
                level,
                generated,
                &self.source,
                self.marker.clone(),
            ));
        })
    }

    /// The one marker that a rule puts into a room takes its rule along to another, so that every seed still has it.
    fn rule_moved_to(&self, level: &Level, room: Text) -> Option<(usize, Marker)> {
        let MarkerSource::Drawn(placed) = &self.source else {
            return None;
        };
        let rule = level.graph.markers.get(self.source.index()?)?;
        let goes_along =
            *rule.place.room()? != room && rule.count.max == 1 && rule.touch_up.is_none();
        goes_along.then(|| {
            (
                placed.index,
                Marker {
                    place: MarkerPlace::In(room),
                    ..rule.clone()
                },
            )
        })
    }

    /// Says why a marker that was dragged has stayed where it was, if it has.
    pub fn finish(&self, tools: &Tools, context: &ToolContext) -> ToolResult {
        let before = &context.document.settled().graph.markers;
        let has_stayed =
            self.source.index().and_then(|index| before.get(index)) == Some(&self.marker);
        if !has_stayed || self.last == Some(self.pressed) {
            return Ok(());
        }
        let noun = noun(&self.marker.kind);
        match &self.marker.place {
            MarkerPlace::At(..) => Ok(()),
            MarkerPlace::In(_) if !tools.is_one_room => Err(refusal(format!(
                "each seed chooses this {noun}'s cell in its room. Drag it to another room, or choose On a cell at the left to move just this one"
            ))),
            _ => Err(refusal(format!(
                "each seed chooses this {noun}'s cell by a rule, which you can change in its form"
            ))),
        }
    }
}
