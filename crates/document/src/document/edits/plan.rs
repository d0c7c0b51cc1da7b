//! Edits that make a level's rooms and links a plan.
//!
//! Much that a level says of a room needs a single one. When a room comes to stand for several, each such thing is
//! changed to the nearest thing that a plan can say, and [`consequences`] tells the designer so.

use super::{links, rooms};
use crate::document::{LinkId, Picked};
use hedgerow_core::chance::Chance;
use hedgerow_core::level::{
    Any, Depths, Graph, Level, Link, LinkFrom, LinkKind, MarkerKind, MarkerPlace, PerDepth, Pick,
    Room, Text,
};
use hedgerow_core::store::quoted;
use hedgerow_core::words::{count, listing};

/// The chance of a room or a link that has just been made optional.
pub const USUAL_CHANCE: Chance = Chance(500);

/// Why a room cannot become a row, copies or a pattern, as a sentence.
pub fn why_single(room: &Room) -> Option<String> {
    let name = quoted(room.label());
    if !room.shape.about().can_float {
        Some(format!(
            "{name} is painted where it lies, so there can be only one. Make a prefab of it first."
        ))
    } else if !room.touch_ups.is_empty() {
        Some(format!(
            "{name} has touch-ups, which need a single room. Remove them, or make a prefab of it first."
        ))
    } else {
        None
    }
}

/// Puts a changed room in the place of the one with its id.
pub fn put_room(level: &mut Level, mut room: Room) {
    if room.row.is_none() && room.count.is_none() {
        room.per_depth = PerDepth::default();
    }
    if room.stands_for_others() {
        room.at = None;
        spread_over(&mut level.graph, &room.id);
    }
    let id = room.id.clone();
    if room.shape.pattern_name().is_some() {
        room.seed = None;
        if let Some(gate) = room.gate.take() {
            let takes_it =
                |link: &Link| link.to == id && link.door.is_none() && link.by == LinkKind::Corridor;
            level
                .graph
                .links
                .edit_where(takes_it, |link| link.door = Some(gate.clone()));
        }
    }
    if room.count.is_some() {
        level
            .graph
            .links
            .retain(|link| !(link.from.is(&id) && link.to == id));
        level
            .graph
            .links
            .edit_where(|link| link.from.is(&id), start_from_any);
    }
    rooms::put(level, room);
}

/// Gives what is `In` a room to all the rooms that will answer to its id. What must come only once goes to one of them.
pub(super) fn spread_over(graph: &mut Graph, id: &Text) {
    graph.markers.edit_where(
        |marker| marker.place.room() == Some(id),
        |marker| {
            let pick = match marker.kind {
                MarkerKind::Start => Pick::Nearest,
                MarkerKind::Exit => Pick::Farthest,
                _ => Pick::Random,
            };
            marker.place = if marker.is_essential() || marker.id.is_some() {
                Any {
                    pick,
                    ..Any::named(id.clone())
                }
                .into()
            } else {
                MarkerPlace::Each(id.clone())
            };
        },
    );
    graph.patches.edit_where(
        |patch| patch.place.room() == Some(id),
        |patch| patch.place = MarkerPlace::Each(id.clone()),
    );
    graph.doors.retain(|door| {
        door.place
            .rooms()
            .into_iter()
            .flatten()
            .all(|room| room != id)
    });
}

/// Lets the seed choose where a link starts, at first among the rooms that answer to the id that it had.
pub fn start_from_any(link: &mut Link) {
    if let LinkFrom::Room(id) = &link.from {
        link.from = Any::named(id.clone()).into();
        link.chance = None;
        link.cells = None;
    }
}

/// Adds a link that hangs a room on any other.
pub fn hang(level: &mut Level, id: Text) -> LinkId {
    level.graph.links.push(Link::new(Any::default(), id));
    LinkId::of(&level.graph, level.graph.links.len() - 1)
}

/// The places of the links that a seed takes in turn with this one: all that start from `Any` room, or all the others.
pub fn turns(graph: &Graph, index: usize) -> Vec<usize> {
    let is_hung = |link: &Link| link.from.any().is_some();
    let links = graph.links.iter().enumerate();
    let alike = links.filter(|(_, link)| is_hung(link) == is_hung(&graph.links[index]));
    alike.map(|(place, _)| place).collect()
}

/// The place in the list that makes a link's turn come one earlier, or one later.
pub fn next_turn(graph: &Graph, index: usize, is_later: bool) -> Option<usize> {
    let mut turns = turns(graph, index).into_iter();
    if is_later {
        turns.find(|&place| place > index)
    } else {
        turns.rfind(|&place| place < index)
    }
}

/// Moves a link in the list, and returns it as it is known afterwards.
pub fn shift_link(level: &mut Level, from: usize, to: usize) -> Picked {
    if from.max(to) >= level.graph.links.len() {
        return Picked::Nothing;
    }
    level.graph.links.shift(from, to);
    Picked::Link(LinkId::of(&level.graph, to))
}

/// The depths of a room, a link or a loop.
pub fn depths_of(graph: &Graph, picked: &Picked) -> Option<Depths> {
    match picked {
        Picked::Room(id) => Some(graph.rooms.iter().find(|room| room.id == *id)?.depths),
        Picked::Link(id) => Some(graph.links[id.position(graph)?].depths),
        &Picked::Loop(index) => Some(graph.loops.get(index)?.depths),
        _ => None,
    }
}

pub fn set_depths(level: &mut Level, picked: &Picked, depths: Depths) {
    match picked {
        Picked::Room(id) => level
            .graph
            .rooms
            .edit_where(|room| room.id == *id, |room| room.depths = depths),
        Picked::Link(id) => drop(links::change(level, id, |link| link.depths = depths)),
        &Picked::Loop(index) if index < level.graph.loops.len() => {
            level.graph.loops.edit(index).depths = depths
        }
        _ => {}
    }
}

/// A sentence on what else [`put_room`] has changed. It is None if it has changed nothing else.
pub fn consequences(before: &Level, after: &Level) -> Option<String> {
    let (old, new) = (&before.graph, &after.graph);
    let (changed, _) = old
        .rooms
        .difference(&new.rooms)
        .filter(|(was, is)| was.len() == 1 && is.len() == 1)?;
    let (was, room) = (&old.rooms[changed.start], &new.rooms[changed.start]);
    if was.id != room.id || !room.stands_for_others() {
        return None;
    }
    let mut effects = Vec::new();
    if was.at.is_some() {
        effects.push("it floats".to_owned());
    }
    if was.gate.is_some() && room.gate.is_none() {
        effects.push("its gate is the door of the links that lead to it".to_owned());
    }
    let markers = old.markers.iter().zip(new.markers.iter());
    let (in_one, in_each): (Vec<_>, Vec<_>) = markers
        .filter(|(old, new)| old.place != new.place)
        .partition(|(_, new)| new.place.any().is_some());
    if !in_one.is_empty() {
        let names = listing(
            in_one
                .iter()
                .map(|(_, marker)| format!("the {}", marker.phrase())),
        );
        effects.push(format!("the seed chooses which of its rooms has {names}"));
    }
    let patches = old
        .patches
        .iter()
        .filter(|patch| patch.place.room() == Some(&room.id));
    if !in_each.is_empty() || patches.count() > 0 {
        effects.push("each of its rooms gets the things that were in it".to_owned());
    }
    let leaving = |graph: &Graph| {
        graph
            .links
            .iter()
            .filter(|link| link.from.is(&room.id))
            .count()
    };
    if leaving(new) < leaving(old) {
        effects.push("what was linked from it hangs on any one of the copies".to_owned());
    }
    if new.doors.len() < old.doors.len() {
        effects.push(format!(
            "it has lost {}",
            count(old.doors.len() - new.doors.len(), "door setting")
        ));
    }
    (!effects.is_empty()).then(|| {
        format!(
            "{} stands for several rooms now, so {}.",
            quoted(room.label()),
            listing(effects)
        )
    })
}
