//! The part of a level that is lists of things, which name each other by the ids of rooms.

use std::fmt;
use std::fmt::Formatter;

use super::door::read_doors;
use super::fields::read_fields;
use super::link::read_links;
use super::loops::read_loops;
use super::marker::read_markers;
use super::props::{edit_references, references};
use super::room::read_rooms;
use super::syntax::{write_list, write_list_if_any};
use super::undo::undo_by_fields;
use super::{
    Depths, DoorOverride, Link, LinkFrom, List, Loop, Marker, Patch, Props, Reference, Room, Text,
    limits,
};
use crate::store::quoted;

/// The rooms of a level, the ways between them, and what is put into them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub rooms: List<Room>,
    pub links: List<Link>,
    pub loops: List<Loop>,
    pub doors: List<DoorOverride>,
    pub patches: List<Patch>,
    pub markers: List<Marker>,
}

read_fields!(Graph {
    "rooms" => rooms = read_rooms,
    "links" => links = read_links,
    "loops" => loops = read_loops,
    "doors" => doors = read_doors,
    "patches" => patches = limits::definitions,
    "markers" => markers = read_markers,
});

undo_by_fields!(Graph => GraphChange {
    rooms: List<Room>,
    links: List<Link>,
    loops: List<Loop>,
    doors: List<DoorOverride>,
    patches: List<Patch>,
    markers: List<Marker>,
});

impl Graph {
    pub(super) fn write(&self, f: &mut Formatter) -> fmt::Result {
        write_list(f, "rooms", self.rooms.iter())?;
        write_list_if_any(f, "links", &self.links)?;
        write_list_if_any(f, "loops", &self.loops)?;
        write_list(f, "doors", self.doors.iter())?;
        write_list_if_any(f, "patches", &self.patches)?;
        write_list(f, "markers", self.markers.iter())
    }

    /// Lets every reference in the props of its rooms, links, doors and markers be changed.
    pub fn edit_references(&mut self, mut edit: impl FnMut(&mut Reference)) {
        let has_any = |props: &Props| !references(props).is_empty();
        self.rooms.edit_where(
            |it| has_any(&it.props),
            |it| edit_references(&mut it.props, &mut edit),
        );
        self.links.edit_where(
            |it| has_any(&it.props),
            |it| edit_references(&mut it.props, &mut edit),
        );
        self.doors.edit_where(
            |it| has_any(&it.props),
            |it| edit_references(&mut it.props, &mut edit),
        );
        self.markers.edit_where(
            |it| has_any(&it.props),
            |it| edit_references(&mut it.props, &mut edit),
        );
    }

    /// The names of its doors and links.
    pub fn door_names(&self) -> impl Iterator<Item = &Text> {
        let of_links = self.links.iter().map(|link| &link.name);
        self.doors
            .iter()
            .map(|door| &door.name)
            .chain(of_links)
            .flatten()
    }

    /// Whether nothing stands on the map. Links do not count, since a valid one has rooms.
    pub(super) fn is_empty(&self) -> bool {
        self.rooms.is_empty()
            && self.loops.is_empty()
            && self.doors.is_empty()
            && self.patches.is_empty()
            && self.markers.is_empty()
    }

    /// Whether its rooms and links are a plan, which each seed expands into plain ones.
    pub fn is_a_plan(&self) -> bool {
        let varies = |room: &Room| room.stands_for_others() || room.depths != Depths::ALL;
        self.links.iter().any(Link::varies) || self.rooms.iter().any(varies)
    }

    /// For a sentence: `the link from "Hub" to "Shop"`.
    pub fn phrase_of_link(&self, link: &Link) -> String {
        let from = match &link.from {
            LinkFrom::Room(id) => self.label_of(id),
            LinkFrom::Any(any) => any.phrase(),
        };
        format!("the link from {from} to {}", self.label_of(&link.to))
    }

    /// What people call the room with this id, in quotes.
    pub(super) fn label_of(&self, id: &Text) -> String {
        let room = self.rooms.iter().find(|room| room.id == *id);
        let label: &Text = room.map_or(id, Room::label);
        quoted(label).to_string()
    }

    /// Whether the two differ only in words: names, props, and where the rooms' nodes are drawn.
    pub(super) fn grows_like(&self, other: &Self) -> bool {
        let Self {
            rooms,
            links,
            loops,
            doors,
            patches,
            markers,
        } = self;
        if self == other {
            return true;
        }
        // The rooms and markers that a seed makes are copies, which new words would not reach.
        let has_copies =
            self.is_a_plan() || markers.iter().any(|marker| marker.kind.table().is_some());
        !has_copies
            && (links, loops, doors, patches)
                == (&other.links, &other.loops, &other.doors, &other.patches)
            && are_alike(rooms, &other.rooms, |a, b| {
                rules_of_room(a) == rules_of_room(b)
            })
            && are_alike(markers, &other.markers, |a, b| {
                rules_of_marker(a) == rules_of_marker(b)
            })
    }
}

fn are_alike<T: PartialEq>(ours: &List<T>, theirs: &List<T>, is_alike: fn(&T, &T) -> bool) -> bool {
    let Some((mut changed, _)) = ours.difference(theirs) else {
        return true;
    };
    ours.len() == theirs.len() && changed.all(|index| is_alike(&ours[index], &theirs[index]))
}

/// All of a room that bears on a layout.
fn rules_of_room(room: &Room) -> impl PartialEq {
    let Room {
        id,
        name: _,
        at,
        within,
        shape,
        row,
        count,
        per_depth,
        depths,
        made,
        turn,
        seed,
        margin,
        gate,
        chance,
        ground,
        tags,
        props: _,
        graph_at: _,
        touch_ups,
    } = room;
    // Tiles are only drawn.
    let touch_ups = Vec::from_iter(
        touch_ups
            .iter()
            .map(|own| (own.number, own.turn, &own.cells, &own.removed)),
    );
    let plan = (row, count, per_depth, depths, made, chance);
    (
        id, at, within, shape, turn, seed, margin, gate, plan, ground, tags, touch_ups,
    )
}

/// All of a marker that bears on a layout.
fn rules_of_marker(marker: &Marker) -> impl PartialEq {
    let Marker {
        kind,
        place,
        count,
        per_depth,
        depths,
        on,
        inside,
        chance,
        spot,
        apart,
        from_doors,
        turned,
        props: _,
        id: _,
        name: _,
        opens,
        figure,
        touch_up,
    } = marker;
    // A layout may hold a turned copy of a touch-up's marker, so any change to that is grown anew.
    let touched = touch_up.map(|_| marker);
    // The shape of a figure bears only on where its key is picked up.
    let reach = (
        figure.is_some(),
        marker.tile(),
        opens.as_ref().and(figure.as_ref()),
    );
    let amount = (count, per_depth, depths, chance);
    (
        kind, place, inside, amount, on, spot, apart, from_doors, turned, opens, reach, touched,
    )
}
