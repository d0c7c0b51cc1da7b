//! What the tables say of a room, a door override and a marker.
//!
//! The layout may be a few edits older than the level, or not there yet.

use super::kinds::room_label;
use crate::grid::Cell;
use crate::layout::Generated;
use crate::level::{DoorKind, DoorPlace, Level, MarkerPlace, RoomIndex};
use crate::words::{capitalised, number};

/// The texts of a row's three columns.
pub struct RowTexts {
    pub name: String,
    pub detail: String,
    /// How it comes out on this seed.
    pub outcome: String,
    pub is_wrong: bool,
}

pub fn room(level: &Level, generated: Option<&Generated>, row: usize) -> RowTexts {
    let room = &level.rooms[row];
    let mut texts = RowTexts {
        name: room.label().to_string(),
        detail: capitalised(room.shape.kind().name()),
        outcome: String::new(),
        is_wrong: false,
    };
    if let Some(generated) = generated
        && let Some(grown) = generated.level.rooms.get(row)
        && grown.id == room.id
    {
        let built = generated.built(RoomIndex::new(row));
        let cells = built.steps.len();
        texts.is_wrong = cells == 0 || (room.shape.grows() && cells < built.asked as usize);
        texts.outcome = if texts.is_wrong {
            format!("{}/{}", number(cells), number(built.asked))
        } else {
            number(cells)
        };
    }
    texts
}

pub fn door(level: &Level, generated: Option<&Generated>, row: usize) -> RowTexts {
    let door = &level.doors[row];
    let is_stale =
        generated.is_some_and(|generated| generated.stale_doors.binary_search(&row).is_ok());
    let place = match &door.place {
        DoorPlace::Between(a, b) => format!("{}, {}", room_label(level, a), room_label(level, b)),
        DoorPlace::At(a, b) => format!("{a} {b}"),
    };
    let state = if is_stale {
        "stale"
    } else if door.open {
        "open"
    } else if matches!(door.kind, DoorKind::Archway | DoorKind::Sealed) {
        ""
    } else {
        "closed"
    };
    RowTexts {
        name: place,
        detail: capitalised(door.kind.name()),
        outcome: state.to_owned(),
        is_wrong: is_stale,
    }
}

pub fn marker(level: &Level, generated: Option<&Generated>, row: usize) -> RowTexts {
    let marker = &level.markers[row];
    let is_lost =
        generated.is_some_and(|generated| generated.lost_markers.iter().any(|lost| lost.0 == row));
    let place = match &marker.place {
        MarkerPlace::In(id) => room_label(level, id).to_owned(),
        MarkerPlace::Each(name) => format!("each {name}"),
        MarkerPlace::Inside => "inside".to_owned(),
        &MarkerPlace::At(x, y) => Cell::new(x, y).to_string(),
    };
    let count = if is_lost {
        "lost".to_owned()
    } else {
        number(marker.count.max)
    };
    RowTexts {
        name: capitalised(&marker.kind.phrase().to_string()),
        detail: place,
        outcome: count,
        is_wrong: is_lost,
    }
}
