//! Edits that join things: a reference to a marker, a door or a room, and a marker to the lock that it opens.
//!
//! A thing is seen in a layout. If it has no id or name to be known by yet, it is given one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{doors, made};
use crate::document::picked::Picked;
use hedgerow_core::layout::{Door, DoorCause, Generated, Node, Target};
use hedgerow_core::level::{
    DoorKind, DoorOverride, Fault, Field, Graph, Kit, Level, Prop, Props, Reference, Text,
};

/// One step from some props down to a value within them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PropStep {
    Name(String),
    Item(usize),
}

pub fn props_of<'a>(level: &'a mut Level, owner: &Picked) -> Option<&'a mut Props> {
    Some(match owner {
        &Picked::Marker(index) if index < level.graph.markers.len() => {
            &mut level.graph.markers.edit(index).props
        }
        Picked::Room(id) => {
            let index = level.room_index(id)?.index();
            &mut level.graph.rooms.edit(index).props
        }
        Picked::Link(id) => {
            let index = id.position(&level.graph)?;
            &mut level.graph.links.edit(index).props
        }
        Picked::Door(place) => {
            let place = place.unordered();
            let index = level
                .graph
                .doors
                .iter()
                .position(|door| door.place.unordered() == place)?;
            &mut level.graph.doors.edit(index).props
        }
        Picked::Loop(_)
        | Picked::Marker(_)
        | Picked::Patch(_)
        | Picked::Kit(_)
        | Picked::Nothing => return None,
    })
}

/// The value at the end of some steps. A property that is not there yet begins as an unset reference.
pub fn value_at<'a>(props: &'a mut Props, steps: &[PropStep]) -> Option<&'a mut Prop> {
    let [PropStep::Name(name), rest @ ..] = steps else {
        return None;
    };
    let first = props.entry(name.clone()).or_insert(Reference::Unset.into());
    rest.iter()
        .try_fold(first, |value, step| match (value, step) {
            (Prop::List(items), PropStep::Item(place)) => items.get_mut(*place),
            (Prop::Class { members, .. }, PropStep::Name(name)) => members.get_mut(name),
            _ => None,
        })
}

/// The property of a marker that a wire sets: the first that refers to anything, or else `target`.
pub fn wired_property(level: &Level, index: usize) -> String {
    let marker = &level.graph.markers[index];
    let kit = Kit::of(level);
    let fields = kit
        .type_of(&marker.kind)
        .into_iter()
        .flat_map(|it| &it.fields);
    let declared = fields
        .filter(|(_, field)| **field == Field::Reference)
        .map(|(name, _)| name);
    let own = marker
        .props
        .iter()
        .filter(|(_, value)| matches!(value, Prop::Reference(_)));
    match declared.chain(own.map(|(name, _)| name)).next() {
        Some(name) => name.clone(),
        None => free("target", |name| marker.props.contains_key(name)).to_string(),
    }
}

/// `wanted`, or else the first of `wanted 2`, `wanted 3`… that is not taken.
fn free(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Text {
    let stem = match wanted.rsplit_once(' ') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => wanted,
    };
    let mut name = wanted.to_owned();
    for number in 2_u64.. {
        if !is_taken(&name) {
            break;
        }
        name = format!("{stem} {number}");
    }
    name.into()
}

fn marker_ids(graph: &Graph) -> impl Iterator<Item = &Text> {
    graph.markers.iter().filter_map(|marker| marker.id.as_ref())
}

/// The place among the seed's links of the one that has the say on a door.
fn link_of(generated: &Generated, door: &Door) -> Option<usize> {
    doors::link_at(&generated.layout, door.edge)
        .filter(|_| !matches!(door.cause, DoorCause::Override(_)))
}

/// Refuses a thing that a plan has made, since the level has no item for it to name or to lock.
pub fn check_target(generated: &Generated, target: Target) -> Result<(), Fault> {
    const LACK: &str = "cannot be wired";
    let layout = &*generated.layout;
    let check_room = |node| {
        layout
            .listed(node)
            .map_or(Ok(()), |room| made::check_room(generated, room, LACK))
    };
    match target {
        Target::Room(room) => check_room(Node::new(room)),
        Target::Marker(place) => made::check_marker(generated, layout.markers()[place].index, LACK),
        Target::Door(place) => {
            let door = &layout.doors()[place];
            match link_of(generated, door) {
                Some(link) => made::check_link(generated, link, LACK).map(drop),
                None => door.rooms.into_iter().try_for_each(check_room),
            }
        }
    }
}

/// A reference that leads to a thing of the layout. The level is the one that was generated, and [`check_target`] has passed.
pub fn reference_to(level: &mut Level, generated: &Generated, target: Target) -> Reference {
    let layout = &*generated.layout;
    match target {
        Target::Room(room) => match layout.room(room) {
            Some(room) => Reference::Room(room.id().into()),
            None => Reference::Unset,
        },
        Target::Marker(place) => {
            let placed = &layout.markers()[place];
            if let Some(id) = &placed.listed.id {
                return Reference::Marker(id.clone());
            }
            let taken: FxHashSet<&str> =
                marker_ids(&generated.level.graph).map(|id| &**id).collect();
            let id = free(placed.listed.label(), |id| taken.contains(id));
            level.graph.markers.edit(placed.index).id = Some(id.clone());
            Reference::Marker(id)
        }
        Target::Door(place) => {
            let door = &layout.doors()[place];
            let link = link_of(generated, door).and_then(|link| generated.source_of_link(link));
            let known = link.map_or(door.naming.name(), |link| {
                generated.plan.graph.links[link].name.as_ref()
            });
            if let Some(name) = known {
                return Reference::Door(name.clone());
            }
            let taken: FxHashSet<&str> = generated
                .level
                .graph
                .door_names()
                .map(|name| &**name)
                .collect();
            let name = Some(free("door", |name| taken.contains(name)));
            match link {
                Some(link) => level.graph.links.edit(link).name.clone_from(&name),
                None => doors::put(
                    level,
                    DoorOverride {
                        name: name.clone(),
                        ..doors::override_of(generated, door)
                    },
                ),
            }
            name.map_or(Reference::Unset, Reference::Door)
        }
    }
}

/// Makes a marker the key to a door. A door that has no lock is given one.
pub fn open_with(level: &mut Level, generated: &Generated, marker: usize, door: &Door) {
    let layout = &*generated.layout;
    let link = link_of(generated, door);
    // The two mouths of a corridor are one way, and its lock may be at the other.
    let own_door = link.and_then(|link| layout.door_at(layout.links()[link].door?));
    let locked = [door]
        .into_iter()
        .chain(own_door)
        .find(|door| door.lock().is_some());
    let listed = &level.graph.markers[marker];
    let key = match (locked.and_then(Door::lock), listed.keys().next()) {
        (Some(key), _) | (None, Some(key)) => key.clone(),
        (None, None) => {
            let of_markers = layout.markers().iter().flat_map(|it| it.listed.keys());
            let of_locks = layout.doors().iter().filter_map(|door| door.kind.key());
            let taken: FxHashSet<&str> = of_markers.chain(of_locks).map(|key| &**key).collect();
            free(listed.label(), |key| taken.contains(key))
        }
    };
    if listed.keys().all(|own| *own != key) {
        level.graph.markers.edit(marker).opens = Some(key.clone());
    }
    if locked.is_some() {
        return;
    }
    let kind = DoorKind::Locked(key);
    match link.and_then(|link| generated.source_of_link(link)) {
        Some(link) => {
            let link = level.graph.links.edit(link);
            (link.door, link.open) = (Some(kind), false);
        }
        None => doors::put(
            level,
            DoorOverride {
                kind,
                open: false,
                ..doors::override_of(generated, door)
            },
        ),
    }
}

/// Makes the references to a door's former name follow it, unless another door still has that name.
pub fn follow_door_name(level: &mut Level, was: Option<&Text>, now: Option<&Text>) {
    let (Some(was), Some(now)) = (was, now) else {
        return;
    };
    if level.graph.door_names().all(|name| name != was) {
        level.graph.edit_references(|reference| {
            if matches!(reference, Reference::Door(name) if name == was) {
                *reference = Reference::Door(now.clone());
            }
        });
    }
}

/// Gives the markers and doors of a copy other ids and names where a level has theirs, so that the copy refers to its own.
pub(in crate::document) fn keep_apart(copy: &mut Graph, level: &Graph) {
    let renames = |own: Vec<&Text>, present: Vec<&Text>| {
        let present: FxHashSet<&Text> = present.into_iter().collect();
        let mut taken: FxHashSet<Text> = present
            .iter()
            .chain(&own)
            .map(|&name| name.clone())
            .collect();
        let mut renames = FxHashMap::default();
        for name in own.into_iter().filter(|name| present.contains(name)) {
            let new = free(name, |name| taken.contains(name));
            taken.insert(new.clone());
            renames.entry(name.clone()).or_insert(new);
        }
        move |name: &mut Text| *name = renames.get(name).unwrap_or(name).clone()
    };
    let follow_id = renames(marker_ids(copy).collect(), marker_ids(level).collect());
    let follow_name = renames(copy.door_names().collect(), level.door_names().collect());
    copy.markers.edit_where(
        |it| it.id.is_some(),
        |it| it.id.iter_mut().for_each(&follow_id),
    );
    copy.doors.edit_where(
        |it| it.name.is_some(),
        |it| it.name.iter_mut().for_each(&follow_name),
    );
    copy.links.edit_where(
        |it| it.name.is_some(),
        |it| it.name.iter_mut().for_each(&follow_name),
    );
    copy.edit_references(|reference| match reference {
        Reference::Marker(id) => follow_id(id),
        Reference::Door(name) => follow_name(name),
        Reference::Unset | Reference::DoorAt(_) | Reference::Room(_) | Reference::OwnRoom => {}
    });
}
