//! Turns some rooms of a level into a pattern, and puts one room that stands for it in their place.

use std::sync::Arc;

use super::kit::{self, KitItem};
use super::naming::Namer;
use super::plan;
use hedgerow_core::condition::Condition;
use hedgerow_core::level::{
    DoorKind, Graph, Level, Link, LinkFrom, List, Marker, Pattern, Room, RoomNames, Shape, Text,
};
use hedgerow_core::store::quoted;
use hedgerow_core::words::listing;

/// A pattern that has been made of a level's rooms, and is not in the level yet.
pub struct NewPattern {
    pattern: Pattern,
    /// What is left of the level's graph, with the room that stands for the pattern.
    graph: Graph,
    pub room: Text,
}

impl NewPattern {
    /// The error is a sentence that says why these rooms make no pattern.
    pub fn of(level: &Level, ids: &[Text]) -> Result<Self, String> {
        let mut graph = level.graph.clone();
        let mut rooms: Vec<Room> = graph
            .rooms
            .iter()
            .filter(|room| ids.contains(&room.id))
            .cloned()
            .collect();
        let Some(place) = graph.rooms.iter().position(|room| ids.contains(&room.id)) else {
            return Err("Select some rooms in the graph first.".to_owned());
        };
        if let Some(refusal) = rooms.iter().find_map(plan::why_single) {
            return Err(refusal);
        }
        let (mut links, outer): (Vec<Link>, Vec<Link>) = graph
            .links
            .iter()
            .cloned()
            .partition(|link| is_inside(link, &rooms));
        let entry = only_one(
            &rooms,
            outer.iter().map(|link| &link.to),
            "come in at",
            "entry",
        )?;
        let exit = only_one(
            &rooms,
            outer.iter().filter_map(|link| link.from.room()),
            "leave from",
            "exit",
        )?;
        let first = rooms
            .iter()
            .find(|room| room.count.is_none())
            .unwrap_or(&rooms[0]);
        let entry = entry.or(exit.clone()).unwrap_or(first.id.clone());
        rooms.sort_by_key(|room| room.id != entry);
        if rooms[0].count.is_some() {
            let name = quoted(rooms[0].label());
            return Err(format!(
                "{name} has copies, and a pattern is entered at one room. Select the room that it hangs on too."
            ));
        }

        let id = KitItem::Pattern("pattern".into()).made_new(&[level]);
        let (room_id, name) = Namer::for_rooms_of(level).id_and_name("part");
        let stand_in = Room {
            name: Some(name),
            graph_at: rooms[0].graph_at,
            // The link that an optional entry needs is outside, so the whole pattern is optional in its place.
            chance: rooms[0].chance.take(),
            ..Room::new(room_id.clone(), None, Shape::pattern(id.clone()))
        };
        for room in &mut rooms {
            room.at = None;
        }
        for link in &mut links {
            link.cells = None;
        }
        let goes_along = |marker: &Marker| {
            marker.place.room().is_some_and(|room| ids.contains(room))
                && !is_needed_outside(marker, level, ids, &outer)
        };
        let markers: List<Marker> = graph
            .markers
            .iter()
            .filter(|marker| goes_along(marker))
            .cloned()
            .collect();
        graph.markers.retain(|marker| !goes_along(marker));
        for id in ids {
            plan::spread_over(&mut graph, id);
        }
        graph.rooms.retain(|room| !ids.contains(&room.id));
        graph.rooms.splice(place..place, &[Arc::new(stand_in)]);
        graph.links = outer
            .into_iter()
            .map(|link| led_to(link, ids, &room_id))
            .collect();
        let pattern = Pattern {
            exit: exit.filter(|exit| *exit != entry),
            links: links.into_iter().collect(),
            markers,
            rooms: rooms.iter().cloned().collect(),
            ..Pattern::new(id, rooms[0].clone())
        };
        Ok(Self {
            pattern,
            graph,
            room: room_id,
        })
    }

    pub fn id(&self) -> &Text {
        &self.pattern.id
    }

    pub fn apply(self, level: &mut Level) {
        let before = std::mem::replace(&mut level.graph, self.graph);
        level.checks = level
            .checks
            .iter()
            .map(|check| by_ids(check, &before, &self.pattern))
            .collect();
        kit::put_pattern(level, self.pattern);
    }
}

/// A link from `Any` room is inside if it asks for these rooms alone, and for more than the one that it leads to.
fn is_inside(link: &Link, rooms: &[Room]) -> bool {
    let is_listed = |id: &Text| rooms.iter().any(|room| room.id == *id);
    let is_answered = |name: &Text| rooms.iter().any(|room| room.names().any(|own| own == name));
    let starts_inside = match &link.from {
        LinkFrom::Room(id) => is_listed(id),
        LinkFrom::Any(any) => {
            any.named.iter().all(is_answered) && any.named.iter().any(|name| *name != link.to)
        }
    };
    starts_inside && is_listed(&link.to) && rooms.len() > 1
}

/// The one of these rooms that is among some ends of links.
fn only_one<'a>(
    rooms: &[Room],
    ends: impl Iterator<Item = &'a Text>,
    verb: &str,
    role: &str,
) -> Result<Option<Text>, String> {
    let ends = Vec::from_iter(ends);
    let found = Vec::from_iter(rooms.iter().filter(|room| ends.contains(&&room.id)));
    if found.len() > 1 {
        let names = listing(found.iter().map(|room| quoted(room.label())));
        return Err(format!(
            "Links {verb} {names}, and a pattern has one {role}. Select more rooms or fewer, or reverse a link."
        ));
    }
    Ok(found.first().map(|room| room.id.clone()))
}

/// A pattern's keys are its own in each copy, so one that opens a lock outside must stay the level's.
fn is_needed_outside(marker: &Marker, level: &Level, ids: &[Text], outer: &[Link]) -> bool {
    let rooms = level
        .graph
        .rooms
        .iter()
        .filter(|room| !ids.contains(&room.id));
    let doors = outer.iter().filter_map(|link| link.door.as_ref());
    let doors = doors
        .chain(rooms.filter_map(|room| room.gate.as_ref()))
        .chain(level.graph.doors.iter().map(|door| &door.kind));
    doors
        .filter_map(DoorKind::key)
        .any(|key| marker.keys().any(|own| own == key))
}

/// The link with the room that stands for the pattern in place of any of the pattern's own.
fn led_to(mut link: Link, ids: &[Text], stand_in: &Text) -> Link {
    if link.ids().any(|id| ids.contains(id)) {
        link.cells = None;
    }
    if link.from.room().is_some_and(|id| ids.contains(id)) {
        link.from = stand_in.clone().into();
    }
    if ids.contains(&link.to) {
        link.to = stand_in.clone();
    }
    link
}

/// The rooms of a pattern answer to their ids and not to their names, so a check must use those.
fn by_ids(check: &str, before: &Graph, pattern: &Pattern) -> String {
    let names = RoomNames::in_graph(before);
    let by_id = |word: &String| {
        let id = names
            .by_id_or_name(word)
            .ok()
            .map(|room| &before.rooms[room].id);
        let moved = id.filter(|&id| pattern.rooms.iter().any(|room| room.id == *id));
        Ok::<String, ()>(moved.map_or(word.clone(), Text::to_string))
    };
    let condition = check.parse::<Condition>().ok();
    let respelt = condition
        .as_ref()
        .and_then(|condition| condition.map_rooms(by_id).ok());
    let changed = respelt.filter(|respelt| Some(respelt) != condition.as_ref());
    changed.map_or(check.to_owned(), |respelt| respelt.to_string())
}
