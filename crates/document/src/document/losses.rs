//! Tells what an edit took with it.
//!
//! Removing a room, clearing cells and moving the map's edges all remove things that the designer
//! did not point at. An edit of one of those things themselves is no loss.

use rustc_hash::FxHashMap;

use super::LinkId;
use super::edits::checks::room_words;
use super::edits::plan;
use hedgerow_core::level::{Level, MarkerKind, RoomNames};
use hedgerow_core::store::quoted;
use hedgerow_core::words::{count, listing};

/// A sentence or two on what else an edit did. None if it did nothing else.
pub fn losses(before: &Level, after: &Level) -> Option<String> {
    if before.graph.is_a_plan()
        && !after.graph.is_a_plan()
        && has_made_rooms(after)
        && !has_made_rooms(before)
    {
        return Some(
            "This seed's plan is now kept, with all rooms where it had them. Undo brings the plan back.".to_owned(),
        );
    }
    let cells_changed = before.layers.paint != after.layers.paint;
    if !cells_changed && after.graph.rooms.len() >= before.graph.rooms.len() {
        if let Some(sentence) =
            others_kept(before, after).or_else(|| plan::consequences(before, after))
        {
            return Some(sentence);
        }
        let has_lost_a_link = after.graph.links.len() < before.graph.links.len();
        return no_longer_optional(before, after).filter(|_| has_lost_a_link);
    }
    let mut lost = Vec::new();
    if cells_changed {
        lost.extend(lost_rooms(before, after));
    }
    lost.extend(lost_checks(before, after));
    lost.extend(lost_markers(before, after));
    lost.extend(fewer(
        before.graph.links.len(),
        after.graph.links.len(),
        "link",
    ));
    lost.extend(fewer(
        before.graph.loops.len(),
        after.graph.loops.len(),
        "loop",
    ));
    lost.extend(fewer(
        before.graph.patches.len(),
        after.graph.patches.len(),
        "patch rule",
    ));
    lost.extend(fewer(
        before.graph.doors.len(),
        after.graph.doors.len(),
        "door setting",
    ));

    let mut sentences = Vec::new();
    if !lost.is_empty() {
        sentences.push(format!("That also removed {}.", listing(lost)));
    }
    if before.size() != after.size() {
        sentences.extend(newly_fixed(before, after));
    }
    sentences.extend(no_longer_optional(before, after));
    sentences.extend(newly_certain(before, after));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn has_made_rooms(level: &Level) -> bool {
    level.graph.rooms.iter().any(|room| room.made.is_some())
}

fn newly_certain(before: &Level, after: &Level) -> Option<String> {
    let links = before.graph.links.iter().enumerate();
    let optional = links.filter(|(_, link)| link.chance.is_some());
    let now =
        optional.filter_map(|(index, _)| LinkId::of(&before.graph, index).position(&after.graph));
    let certain = now
        .map(|index| &after.graph.links[index])
        .filter(|link| link.chance.is_none());
    let links = Vec::from_iter(certain.map(|link| after.graph.phrase_of_link(link)));
    (!links.is_empty()).then(|| {
        format!(
            "Every seed now has {}, since there is no other way.",
            listing(links)
        )
    })
}

fn fewer(before: usize, after: usize, noun: &str) -> Option<String> {
    (after < before).then(|| count(before - after, noun))
}

fn lost_rooms(before: &Level, after: &Level) -> Option<String> {
    let amount = fewer(before.graph.rooms.len(), after.graph.rooms.len(), "room")?;
    let left = RoomNames::of(after);
    let rooms = before.graph.rooms.iter();
    let gone = rooms.filter(|room| left.by_id(&room.id).is_err());
    let names = listing(gone.map(|room| quoted(room.label()).to_string()));
    Some(format!("{amount} ({names})"))
}

fn lost_checks(before: &Level, after: &Level) -> Option<String> {
    let amount = fewer(before.checks.len(), after.checks.len(), "check")?;
    let left = RoomNames::of(after);
    let checks = before.checks.iter();
    let is_left = |check: &String| after.checks.iter().any(|own| own == check);
    // A check that was only spelt anew still names rooms that are there.
    let names_a_lost_room = |check: &String| {
        room_words(check)
            .iter()
            .any(|word| left.by_id_or_name(word).is_err())
    };
    let gone = checks.filter(|check| !is_left(check) && names_a_lost_room(check));
    Some(format!("{amount} ({})", listing(gone)))
}

/// The start, the exit and keys are named, since a level may not be won without them.
fn lost_markers(before: &Level, after: &Level) -> Vec<String> {
    if before.graph.markers == after.graph.markers {
        return Vec::new();
    }
    let mut left: FxHashMap<&MarkerKind, usize> = FxHashMap::default();
    for marker in after.graph.markers.iter() {
        *left.entry(&marker.kind).or_default() += 1;
    }
    let mut lost = Vec::new();
    let mut others = 0;
    for marker in before.graph.markers.iter() {
        match (left.get_mut(&marker.kind), &marker.kind) {
            (Some(left @ 1..), _) => *left -= 1,
            (_, MarkerKind::Start | MarkerKind::Exit | MarkerKind::Key(_)) => {
                lost.push(format!("the {}", marker.kind.phrase()));
            }
            _ if marker.opens.is_some() => lost.push(format!("the {}", marker.phrase())),
            _ => others += 1,
        }
    }
    lost.extend(fewer(others, 0, "marker"));
    lost
}

/// A drag that holds the other rooms is the one edit that fixes several at once.
fn others_kept(before: &Level, after: &Level) -> Option<String> {
    let floating = |level: &Level| {
        level
            .graph
            .rooms
            .iter()
            .filter(|room| room.at.is_none())
            .count()
    };
    (before.graph.rooms != after.graph.rooms && floating(before) > floating(after) + 1).then(|| {
        "All rooms are now kept as this seed had them. Select some and choose Let float to leave them to the seed again.".to_owned()
    })
}

fn newly_fixed(before: &Level, after: &Level) -> Option<String> {
    let names = RoomNames::of(before);
    let floated = |id| {
        names
            .by_id(id)
            .is_ok_and(|room| before.graph.rooms[room].at.is_none())
    };
    let rooms = after.graph.rooms.iter();
    let fixed = rooms.filter(|room| room.at.is_some() && floated(&room.id));
    match fixed.count() {
        0 => None,
        1 => Some("1 floating room would have moved, and is now fixed.".to_owned()),
        many => Some(format!(
            "{} would have moved, and are now fixed.",
            count(many, "floating room")
        )),
    }
}

fn no_longer_optional(before: &Level, after: &Level) -> Option<String> {
    let names = RoomNames::of(after);
    let mut rooms = Vec::new();
    for room in before
        .graph
        .rooms
        .iter()
        .filter(|room| room.chance.is_some())
    {
        if names
            .by_id(&room.id)
            .is_ok_and(|now| after.graph.rooms[now].chance.is_none())
        {
            rooms.push(quoted(room.label()).to_string());
        }
    }
    (!rooms.is_empty()).then(|| {
        format!(
            "No link leads to {} now, so it is on every seed.",
            listing(rooms)
        )
    })
}
