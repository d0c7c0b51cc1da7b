//! A trap in a designer's words.

use rustc_hash::FxHashSet;

use super::puzzle::Avoiding;
use super::trap::{Deed, Trap};
use crate::analysis::reach::Reach;
use crate::grid::Cell;
use crate::layout::{Layout, Node};
use crate::level::Text;
use crate::words::{capitalised, listing};

const MOST_DEEDS_TOLD: usize = 3;

/// `The small key from the Well is spent on the door to the Store, and too few small keys are left to reach the exit.`
pub fn tell(layout: &Layout, trap: &Trap) -> String {
    let untold = trap.deeds.len().saturating_sub(MOST_DEEDS_TOLD);
    let deeds: Vec<String> = trap.deeds[untold..]
        .iter()
        .map(|deed| deed_phrase(layout, deed))
        .collect();
    let lead = if untold > 0 { "late in play, " } else { "" };
    let deeds = deeds.join(", then ");
    capitalised(&format!("{lead}{deeds}, and {}.", loss(layout, trap)))
}

/// The listed rooms that a walk goes through, each once: `the Hub, the Well and the Store`.
pub fn rooms_passed(layout: &Layout, cells: &[Cell]) -> String {
    let mut seen = FxHashSet::default();
    let nodes = cells.iter().map(|&cell| layout.node_at(cell));
    let rooms = nodes.filter(|&node| layout.listed(node).is_some() && seen.insert(node));
    listing(rooms.map(|room| room_name(layout, room)))
}

fn deed_phrase(layout: &Layout, deed: &Deed) -> String {
    let [near, far] = deed.cells;
    let to = room_beyond(layout, far, near);
    match deed.small_key {
        Some(cell) => format!(
            "the small key from {} is spent on the door to {to}",
            place_name(layout, cell)
        ),
        None => format!(
            "the player takes the one-way door from {} to {to}",
            room_beyond(layout, near, far)
        ),
    }
}

/// Why the level cannot be won after the trap's walk.
fn loss(layout: &Layout, trap: &Trap) -> String {
    let walked: FxHashSet<Cell> = trap.walk.cells.iter().copied().collect();
    let mut held = Vec::new();
    let mut not_held = Vec::new();
    for key in layout.key_spots() {
        if walked.contains(&key.cell) {
            held.push(key.name);
        } else {
            not_held.push(key);
        }
    }
    let hope_with = |keys: &[&Text]| {
        let from = layout.node_at(trap.walk.end());
        Reach::at_best_from(layout, Avoiding::Nothing, from, keys)
    };
    let has_exit = |reach: &Reach| {
        let exit = layout.exit();
        exit.is_some_and(|exit| reach.has(layout.node_at(exit)))
    };

    let hope = hope_with(&held);
    if has_exit(&hope) {
        let mut doors = layout.indexed_doors();
        if doors.any(|(index, door)| door.takes_a_small_key() && hope.opens(index)) {
            return "too few small keys are left to reach the exit".to_owned();
        }
        return "the keys for the exit can no longer all be fetched".to_owned();
    }
    not_held.retain(|key| !held.contains(&key.name) && !hope.has(layout.node_at(key.cell)));
    not_held.dedup_by_key(|key| key.name);
    for key in &not_held {
        held.push(key.name);
        if has_exit(&hope_with(&held)) {
            let place = place_name(layout, key.cell);
            return format!("the {} is left behind in {place}", key.phrase());
        }
    }
    "no way leads from there to the exit".to_owned()
}

/// The place of a cell beside a door. A corridor is named after the room at its other end.
fn room_beyond(layout: &Layout, cell: Cell, other_side: Cell) -> String {
    let node = layout.node_at(cell);
    if layout.listed(node).is_some() {
        return place_name(layout, cell);
    }
    let mut neighbours = layout.ways().filter_map(|[a, b]| {
        let neighbour = if a == node { b } else { a };
        ([a, b].contains(&node) && neighbour != layout.node_at(other_side)).then_some(neighbour)
    });
    match (neighbours.next(), neighbours.next()) {
        (Some(only), None) if layout.listed(only).is_some() => room_name(layout, only),
        _ => place_name(layout, cell),
    }
}

/// `the Well`, `room "f3"` or `the hall at (3, 4)`.
fn place_name(layout: &Layout, cell: Cell) -> String {
    match layout.room_at(cell) {
        Some(room) if room.is_hall() => format!("the hall at {cell}"),
        Some(room) => room_name(layout, room.node()),
        None => format!("the tunnel at {cell}"),
    }
}

fn room_name(layout: &Layout, room: Node) -> String {
    let Some(room) = layout.room_of(room) else {
        return "a tunnel".to_owned();
    };
    if room.name() == room.id() {
        return room.phrase();
    }
    let name = room.name().replace(char::is_control, " ");
    let bare = name.strip_prefix("The ").or(name.strip_prefix("the "));
    format!("the {}", bare.unwrap_or(&name))
}
