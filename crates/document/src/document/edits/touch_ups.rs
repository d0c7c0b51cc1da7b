//! Edits of the touch-ups of rooms, and of the markers that are put into them.
//!
//! Each takes the layout that the designer is looking at, which may be older than the level.

use rustc_hash::FxHashSet;

use super::{made, markers};
use hedgerow_core::chance::Chance;
use hedgerow_core::grid::{Area, Cell, Mapping, Region, Turn};
use hedgerow_core::layout::{Generated, PlacedMarker, ShownTouchUp};
use hedgerow_core::level::{
    Fault, Level, Marker, MarkerPlace, Paint, RemovedMarker, RoomIndex, Text, TouchUp, TouchUpSpot,
};

/// A touch-up that is ready to be added to.
#[derive(Clone, Copy)]
pub struct Upright {
    room: RoomIndex,
    place: usize,
    /// From the map to its frame. It turns nothing.
    pub to_frame: Mapping,
}

impl Upright {
    /// The touch-up that shows in a room of a layout, or else a new one. Its frame takes in `area`. None if the level
    /// no longer has the room.
    pub fn of(
        level: &mut Level,
        generated: &Generated,
        room: RoomIndex,
        area: Area,
    ) -> Option<Self> {
        let (cells, turn) = generated.cells_and_turn(room);
        let id = &generated.level.graph.rooms[room].id;
        let room = level.room_index(id).filter(|_| !cells.is_empty())?;
        let present = &level.graph.rooms[room].touch_ups;
        let mut fitting = present.iter().enumerate().rev();
        let found = fitting.find_map(|(place, own)| Some((place, own.fit(&cells, turn)?)));
        let (place, mut mapping) = found.unwrap_or_else(|| {
            let touch_ups = &mut level.graph.rooms.edit(room.index()).touch_ups;
            let is_free = |number: &u32| touch_ups.iter().all(|own| own.number != *number);
            let number = (1..u32::MAX).find(is_free).unwrap_or(0);
            let (touch_up, mapping) = TouchUp::new(number, generated.seed, &cells, turn);
            touch_ups.push(touch_up);
            (touch_ups.len() - 1, mapping)
        });
        if mapping.turn != Turn::default() || !mapping.area(mapping.from).holds(area) {
            mapping = level.refit_touch_up((room, place), mapping, (&cells, turn), area);
        }
        Some(Self {
            room,
            place,
            to_frame: mapping.inverse(),
        })
    }

    pub fn edit(self, level: &mut Level) -> &mut TouchUp {
        &mut level.graph.rooms.edit(self.room.index()).touch_ups[self.place]
    }
}

/// The room that something on a cell is to belong to.
///
/// None in a prefab's draft. Nor has a painted room on painted floor any need of touch-ups: it is on the same cells on
/// every seed, and takes along all that lies on them when it is moved.
pub fn owner_of(generated: &Generated, cell: Cell) -> Option<RoomIndex> {
    let room = generated.layout.room_round(cell)?;
    let first = generated.built_cells(room).next()?;
    let is_on_floor = generated.level.layers.paint.get(first) == Some(Paint::Floor);
    let is_paint = generated.level.graph.rooms[room].is_painted() && is_on_floor;
    (!is_paint).then_some(room)
}

/// Where a marker that is in the designer's hand has come from.
#[derive(Clone, Debug, PartialEq)]
pub enum MarkerSource {
    New,
    /// The item at this place in the level's list.
    Listed(usize),
    /// One of the markers that a rule or a prefab places on this seed.
    Drawn(PlacedMarker),
}

impl MarkerSource {
    /// None if the level has changed that marker since the layout was grown, or if a pattern or a lock has added it.
    pub fn of(level: &Level, generated: &Generated, placed: &PlacedMarker) -> Option<Self> {
        if placed.is_of_prefab {
            return Some(Self::Drawn(placed.clone()));
        }
        let listed = level.graph.markers.get(placed.index)?;
        (generated.plan.graph.markers.get(placed.index) == Some(listed)).then(|| {
            if listed.has_own_cell() && !is_asleep(generated, listed) {
                Self::Listed(placed.index)
            } else {
                Self::Drawn(placed.clone())
            }
        })
    }

    /// The place in the level's list of the marker, or of its rule.
    pub fn index(&self) -> Option<usize> {
        match self {
            Self::New => None,
            Self::Listed(index) => Some(*index),
            Self::Drawn(placed) => (!placed.is_of_prefab).then_some(placed.index),
        }
    }
}

/// A marker of a layout as one that is `At` its cell, and lies as it does there.
pub fn lifted(placed: &PlacedMarker) -> Marker {
    let mut marker = Marker::clone(&placed.listed);
    marker.move_to(placed.cell.into());
    marker.turned = placed
        .marker_type
        .as_ref()
        .is_some_and(|it| it.size != placed.size);
    if placed.is_of_prefab || !placed.listed.has_own_cell() {
        marker.chance = Chance::ALWAYS;
    }
    marker
}

/// Refuses what [`put_down`] could only do with a touch-up of a room that a plan has made.
pub fn check_putting_down(
    level: &Level,
    generated: Option<&Generated>,
    source: &MarkerSource,
    marker: &Marker,
) -> Result<(), Fault> {
    let (Some(generated), Some(cell)) = (generated, marker.place.cell()) else {
        return Ok(());
    };
    match source {
        MarkerSource::Listed(index)
            if level
                .graph
                .markers
                .get(*index)
                .is_some_and(|old| old.touch_up.is_none()) =>
        {
            return Ok(());
        }
        MarkerSource::Drawn(placed) => check_taking_out(generated, placed)?,
        MarkerSource::Listed(_) | MarkerSource::New => {}
    }
    owner_of(generated, cell).map_or(Ok(()), |room| {
        made::check_room(generated, room, "has no cell of its own to put a marker on")
    })
}

/// Refuses what [`take_out`] could only do to a marker or a room that a plan has made.
pub fn check_taking_out(generated: &Generated, placed: &PlacedMarker) -> Result<(), Fault> {
    made::check_marker(generated, placed.index, "cannot be changed by itself")?;
    room_of(generated, placed).map_or(Ok(()), |room| {
        made::check_room(
            generated,
            room,
            "cannot have one of its markers changed by hand",
        )
    })
}

/// Puts down a marker that is `At` a cell, and returns its place in the level's list. In a room it becomes part of a
/// touch-up, unless it was on a cell of the map before. A marker with any other place is simply listed.
pub fn put_down(
    level: &mut Level,
    generated: Option<&Generated>,
    source: &MarkerSource,
    mut marker: Marker,
) -> usize {
    let mut index = match source {
        MarkerSource::Listed(index) => Some(*index),
        MarkerSource::New | MarkerSource::Drawn(_) => None,
    };
    let old = index
        .and_then(|index| level.graph.markers.get(index))
        .cloned();
    let is_of_the_map = old.as_ref().is_some_and(|old| old.touch_up.is_none());
    let (Some(generated), Some(cell), false) = (generated, marker.place.cell(), is_of_the_map)
    else {
        return markers::put(level, index, marker);
    };
    let home = match source {
        MarkerSource::Drawn(placed) => room_of(generated, placed),
        _ => old.and_then(|old| generated.level.room_index(old.place.room()?)),
    };
    // A start or an exit takes the place of the other by itself.
    if let MarkerSource::Drawn(placed) = source
        && !marker.kind.is_single()
    {
        take_out(level, generated, placed);
    }
    if marker.kind.is_single() && index.is_none() {
        let mut shown = generated.layout.markers().iter();
        let rival = shown.find(|other| {
            *other.kind() == marker.kind
                && other.listed.touch_up.is_some()
                && !is_asleep(generated, &other.listed)
        });
        let is_listed = |&index: &usize| {
            level
                .graph
                .markers
                .get(index)
                .is_some_and(|it| Some(it) == generated.level.graph.markers.get(index))
        };
        index = rival.map(|rival| rival.index).filter(is_listed);
    }

    let near = generated.layout.room_round(cell);
    // An artist's object may lie in the margin of its prefab, far from any floor.
    let stays_home = near == home || (near.is_none() && marker.stands_anywhere());
    let room = home
        .filter(|_| stays_home)
        .or_else(|| owner_of(generated, cell));
    // A touch-up holds single markers, and no table to draw them from.
    let room = room.filter(|_| marker.kind.table().is_none());
    if let Some(upright) = room.and_then(|room| Upright::of(level, generated, room, Area::of(cell)))
    {
        let number = upright.edit(level).number;
        marker.place = MarkerPlace::In(level.graph.rooms[upright.room].id.clone());
        marker.touch_up = Some(TouchUpSpot {
            number,
            at: upright.to_frame.cell(cell),
        });
    }
    markers::put(level, index, marker)
}

/// Whether a marker is part of a touch-up that does not show. Only a start or an exit is on the map even so.
pub fn is_asleep(generated: &Generated, marker: &Marker) -> bool {
    let has_it = |shown: &ShownTouchUp| {
        marker.is_in_touch_up(&generated.level.graph.rooms[shown.room].id, shown.number)
    };
    marker.touch_up.is_some() && !generated.touch_ups.iter().any(has_it)
}

fn room_of(generated: &Generated, placed: &PlacedMarker) -> Option<RoomIndex> {
    generated.layout.listed(placed.room?)
}

/// Takes away one marker that a rule or a prefab has placed, and leaves the rule or the prefab as it is.
pub fn take_out(level: &mut Level, generated: &Generated, placed: &PlacedMarker) {
    let room = room_of(generated, placed);
    let Some(upright) = room.and_then(|room| Upright::of(level, generated, room, placed.area()))
    else {
        return;
    };
    let listed = &placed.listed;
    let by_rule = !listed.has_own_cell();
    upright.edit(level).removed.push(RemovedMarker {
        kind: listed.kind.clone(),
        id: listed.id.clone().filter(|_| !by_rule),
        name: listed.name.clone().filter(|_| !by_rule),
        at: upright.to_frame.cell(placed.cell),
        by_rule,
    });
}

/// Gives one marker of a rule or a prefab an item of its own, where it stands. Returns its place in the level's list.
pub fn single_out(level: &mut Level, generated: &Generated, placed: &PlacedMarker) -> usize {
    let source = MarkerSource::Drawn(placed.clone());
    put_down(level, Some(generated), &source, lifted(placed))
}

pub fn delete_marker(level: &mut Level, generated: Option<&Generated>, source: &MarkerSource) {
    match (source, generated) {
        (MarkerSource::Listed(index), _) => level.graph.markers.remove(*index),
        (MarkerSource::Drawn(placed), Some(generated)) => take_out(level, generated, placed),
        (MarkerSource::Drawn(_) | MarkerSource::New, _) => {}
    }
}

/// Takes a touch-up out of a room, with its markers.
pub fn remove(level: &mut Level, room: &Text, number: u32) {
    level
        .graph
        .markers
        .retain(|marker| !marker.is_in_touch_up(room, number));
    level.graph.rooms.edit_where(
        |own| own.id == *room,
        |own| own.touch_ups.retain(|touch_up| touch_up.number != number),
    );
}

/// Makes a touch-up that sleeps one for the cells that its room has in a layout, with its middle on theirs.
pub fn wake(level: &mut Level, generated: &Generated, id: &Text, number: u32) {
    let (Some(room), Some(built)) = (level.room_index(id), generated.level.room_index(id)) else {
        return;
    };
    let (cells, turn) = generated.cells_and_turn(built);
    let touch_ups = &level.graph.rooms[room].touch_ups;
    let place = touch_ups.iter().position(|own| own.number == number);
    let Some(place) = place.filter(|_| !cells.is_empty()) else {
        return;
    };
    let touch_up = &touch_ups[place];
    let between = touch_up.turn.inverse().then(turn);
    let corner = Mapping::centred(touch_up.cells.bounds(), cells.bounds().centre(), between).to;
    let laid = touch_up.laid_at(corner, between);
    level.refit_touch_up((room, place), laid, (&cells, turn), Area::default());
    level.graph.rooms.edit(room.index()).touch_ups[place].seed = generated.seed;
}

/// Keeps the touch-ups of a painted room where they are, now that it has other cells than `before`.
pub(super) fn follow_painted_cells(level: &mut Level, room: RoomIndex, before: &Region) {
    let Some(cells) = level.graph.rooms[room].painted_cells(level.size()) else {
        return;
    };
    let (cells, upright): (Region, _) = (cells.collect(), Turn::default());
    for place in 0..level.graph.rooms[room].touch_ups.len() {
        let laid = level.graph.rooms[room].touch_ups[place].fit(before, upright);
        if let Some(laid) = laid.filter(|_| !cells.is_empty()) {
            level.refit_touch_up((room, place), laid, (&cells, upright), Area::default());
        }
    }
}

/// Gives the copy of a room the markers of the original's touch-ups. A level has only one start and one exit.
pub fn copy_markers(level: &mut Level, original: &Text, copy: &Text) {
    let listed = level.graph.markers.clone();
    for marker in listed.iter() {
        if marker.touch_up.is_some()
            && marker.place.room() == Some(original)
            && !marker.kind.is_single()
        {
            level.graph.markers.push(Marker {
                place: MarkerPlace::In(copy.clone()),
                ..marker.clone()
            });
        }
    }
}

/// Drops the touch-ups that no longer hold anything.
pub(in crate::document) fn prune(level: &mut Level) {
    let is_bare = |touch_up: &TouchUp| touch_up.tiles.is_empty() && touch_up.removed.is_empty();
    if !level.touch_ups().any(|(_, touch_up)| is_bare(touch_up)) {
        return;
    }
    let markers = level.graph.markers.clone();
    let with_markers: FxHashSet<(&Text, u32)> = markers
        .iter()
        .filter_map(|marker| Some((marker.place.room()?, marker.touch_up?.number)))
        .collect();
    let is_empty =
        |id: &Text, own: &TouchUp| is_bare(own) && !with_markers.contains(&(id, own.number));
    level.graph.rooms.edit_where(
        |room| room.touch_ups.iter().any(|own| is_empty(&room.id, own)),
        |room| room.touch_ups.retain(|own| !is_empty(&room.id, own)),
    );
}
