//! Why a room stands where it does, and why it is the prefab that it is.

use super::Line;
use crate::analysis::{plan_words, thick_walls};
use crate::layout::{Generated, PlacedPrefab, PlacementReason, Pull};
use crate::level::{Room, RoomIndex};
use crate::store::quoted;
use crate::words::{count, listing};

pub fn lines(generated: &Generated, index: RoomIndex) -> Vec<Line> {
    let room = &generated.level.graph.rooms[index];
    let origin = generated.built(index).origin.unwrap_or_default();
    let mut place = match generated.linking.reasons.get(&index) {
        Some(reason) => among_links(generated, reason),
        None if room.at.is_some() => format!("the designer fixed the room at {origin}"),
        None => format!(
            "the room floats, and {origin} is the first of its random origins at which it fitted"
        ),
    };
    if generated.growth.kept_for_locks.contains(&index) {
        place += "; it is optional and this seed did not draw it, but it stays, since one door could not do for its two";
    } else if let Some(chance) = room.chance {
        place += &format!("; it is optional, and this seed drew it at a chance of {chance}");
    }
    if let Some(cells) = thick_walls::given_up(generated, index) {
        place += &format!(
            "; it gave up {}, since {}",
            count(cells, "cell"),
            thick_walls::rule(generated)
        );
    }
    let mut of_plan = Vec::from_iter(
        generated
            .is_made(index)
            .then(|| plan_words::room(generated, index)),
    );
    of_plan.extend(plan_words::choices_of_room(generated, index));
    let mut lines = Vec::from_iter(of_plan.into_iter().map(|text| ("plan", text)));
    lines.push(("place", place));
    if let Some(prefab) = generated.layout.placed(index).prefab() {
        let remedies = &generated.linking.remedies;
        let mut text = as_prefab(room, prefab);
        if remedies.redrawn.contains_key(&index) {
            text += "; it was drawn after a link had broken with another";
        }
        if remedies.thick_walled.contains(&index) {
            text += "; its stacked sockets may be dug, since a link broke without them";
        }
        lines.push(("prefab", text));
    }
    lines
}

fn among_links(generated: &Generated, reason: &PlacementReason) -> String {
    let name = |&room: &usize| {
        let room = &generated.level.graph.rooms[generated.linking.rooms[room]];
        quoted(room.label()).to_string()
    };
    let mut text = if reason.beside.is_empty() {
        "the room was the first of its linked rooms to be placed".to_owned()
    } else {
        format!(
            "the room was put where it has a short way to {}",
            listing(reason.beside.iter().map(name))
        )
    };
    text += match reason.pull {
        Pull::Middle => ", towards the middle",
        Pull::OpenGround => ", with space for the rooms beyond it",
        Pull::Sketch => ", so that loops close and fixed rooms are reached",
        Pull::Within => ", inside the rectangle that it floats within",
    };
    if reason.fitted > 0 {
        let looked_at = count(reason.looked_at, "place");
        text += &format!("; of {looked_at} tried, {} had space for it", reason.fitted);
    }
    if reason.moved {
        text += "; it was moved at the end to shorten its links";
    }
    text
}

fn as_prefab(room: &Room, prefab: &PlacedPrefab) -> String {
    let mut text = quoted(&prefab.id).to_string();
    if let Some(name) = room.shape.prefab_name().filter(|name| **name != prefab.id) {
        text += &format!(", drawn by weight among those tagged {}", quoted(name));
    }
    if prefab.turn >= 4 {
        text += ", mirrored";
    }
    text + match prefab.turn % 4 {
        0 => "",
        1 => ", turned a quarter clockwise",
        2 => ", turned upside down",
        _ => ", turned a quarter anticlockwise",
    }
}
