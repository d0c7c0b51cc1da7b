//! What the tables say of a room, a link, a door override, a marker and a patch.
//!
//! The layout may be a few edits older than the level, or not there yet.

use rustc_hash::FxHashMap;

use crate::editor::panels::kinds::room_label;
use crate::editor::widgets::{self, plan_words};
use hedgerow_core::chance::Chance;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{Generated, LinkState};
use hedgerow_core::level::{
    Amount, DoorKind, DoorPlace, Level, LinkFrom, LinkKind, MarkerKind, MarkerPlace, RoomIndex,
};
use hedgerow_core::words::{capitalised, count, number};
use hedgerow_document::document::edits::{links, touch_ups};
use hedgerow_document::document::{LinkId, Picked, prefab_draft};

/// The texts of a row's three columns.
pub struct RowTexts {
    pub name: String,
    pub detail: String,
    /// How it comes out on this seed.
    pub outcome: String,
    pub is_wrong: bool,
}

pub fn room(level: &Level, generated: Option<&Generated>, row: usize) -> RowTexts {
    let room = &level.graph.rooms[row];
    let shape = match (room.count_at(level.depth()), room.row_at(level.depth())) {
        (Some(copies), _) => format!("{} copies", plan_words::range(copies)),
        (None, Some(row)) => format!("Row of {}", plan_words::range(row)),
        (None, None) => capitalised(room.shape.kind().name()),
    };
    let mut texts = RowTexts {
        name: room.label().to_string(),
        detail: with_chance(shape, room.chance.unwrap_or(Chance::ALWAYS)),
        outcome: String::new(),
        is_wrong: false,
    };
    let Some((generated, made)) =
        generated.and_then(|it| Some((it, rooms_of_row(level, it, row)?)))
    else {
        return texts;
    };
    let is_short = |&index: &RoomIndex| {
        let built = generated.built(index);
        let grows = generated.level.graph.rooms[index].shape.grows();
        built.steps.is_empty() || (grows && built.steps.len() < built.asked as usize)
    };
    texts.is_wrong = made.iter().any(is_short);
    texts.outcome = match made[..] {
        [] => "absent".to_owned(),
        [only] if !room.stands_for_others() => {
            let built = generated.built(only);
            let cells = number(built.steps.len());
            if texts.is_wrong {
                format!("{cells}/{}", number(built.asked))
            } else {
                cells
            }
        }
        _ => count(made.len(), "room"),
    };
    texts
}

/// The rooms that a seed has of the level's room at a place. It is None if the seed's list was another.
pub fn rooms_of_row(level: &Level, generated: &Generated, row: usize) -> Option<Vec<RoomIndex>> {
    let id = &level.graph.rooms[row].id;
    generated
        .plan
        .graph
        .rooms
        .get(row)
        .filter(|grown| grown.id == *id)?;
    let mut rooms = match generated.expansion {
        Some(_) => generated.rooms_made_of(id),
        None => vec![RoomIndex::new(row)],
    };
    rooms.retain(|&room| !generated.built(room).is_absent);
    Some(rooms)
}

pub fn door(level: &Level, generated: Option<&Generated>, row: usize) -> RowTexts {
    let door = &level.graph.doors[row];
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
        detail: widgets::door_label(&door.kind),
        outcome: state.to_owned(),
        is_wrong: is_stale,
    }
}

pub fn link(level: &Level, generated: Option<&Generated>, row: usize) -> RowTexts {
    let graph = &level.graph;
    let link = &graph.links[row];
    let made = generated
        .filter(|generated| generated.plan.graph.links.get(row) == Some(link))
        .map(|generated| {
            let made = links::made_of(generated, &Picked::Link(LinkId::of(graph, row)));
            Vec::from_iter(made.into_iter().map(|link| &generated.layout.links()[link]))
        });
    let is_broken = made
        .iter()
        .flatten()
        .any(|placed| placed.state == LinkState::Broken);
    let to = room_label(level, &link.to);
    RowTexts {
        // Several rooms may hang on the same choice, and a narrow column shows only the first words.
        name: match &link.from {
            LinkFrom::Room(id) => format!("{} to {to}", room_label(level, id)),
            LinkFrom::Any(any) => format!("{to} from {}", plan_words::any_in_short(graph, any)),
        },
        detail: match (link.by, &link.door) {
            (LinkKind::Tunnel, _) => "Tunnel".to_owned(),
            (LinkKind::Corridor, door) => {
                let gate = level.room(&link.to).and_then(|room| room.gate.as_ref());
                let door = door.as_ref().or(gate);
                door.map(widgets::door_label).unwrap_or_default()
            }
        },
        outcome: match made.as_deref() {
            None => String::new(),
            _ if is_broken => "broken".to_owned(),
            Some([placed]) if placed.state == LinkState::Made => {
                placed.length.map(number).unwrap_or_default()
            }
            Some([] | [_]) => "absent".to_owned(),
            Some(several) => count(several.len(), "link"),
        },
        is_wrong: is_broken,
    }
}

pub fn loops(level: &Level, generated: Option<&Generated>, index: usize) -> RowTexts {
    let item = &level.graph.loops[index];
    let [from, to] = [&item.from, &item.to].map(|end| plan_words::any_in_short(&level.graph, end));
    let made = generated.map(|generated| links::made_of(generated, &Picked::Loop(index)).len());
    RowTexts {
        name: format!("Loop: {from} to {to}"),
        detail: item
            .door
            .as_ref()
            .map(widgets::door_label)
            .unwrap_or_default(),
        outcome: made.map(|made| count(made, "link")).unwrap_or_default(),
        is_wrong: false,
    }
}

fn place_text(level: &Level, place: &MarkerPlace) -> String {
    match place {
        _ if *place == prefab_draft::inside() => "inside".to_owned(),
        MarkerPlace::In(id) => room_label(level, id).to_owned(),
        MarkerPlace::Each(name) => format!("each {}", plan_words::name(&level.graph, name)),
        MarkerPlace::Any(any) => plan_words::any_in_short(&level.graph, any),
        MarkerPlace::Inside => "inside".to_owned(),
        &MarkerPlace::At(x, y) => Cell::new(x, y).to_string(),
    }
}

fn percent(chance: Chance) -> String {
    format!("{}%", f32::from(chance.0) / 10.0)
}

fn with_chance(text: String, chance: Chance) -> String {
    if chance == Chance::ALWAYS {
        text
    } else {
        format!("{text}, {}", percent(chance))
    }
}

/// A single thing that may be missing reads as its chance alone.
fn count_text(count: Amount, chance: Chance) -> String {
    if count.min != count.max {
        with_chance(format!("{}–{}", count.min, count.max), chance)
    } else if count.max == 1 && chance != Chance::ALWAYS {
        percent(chance)
    } else {
        with_chance(number(count.max), chance)
    }
}

pub fn marker_name(kind: &MarkerKind) -> String {
    match kind {
        MarkerKind::Custom(name) if name.is_empty() => "Object".to_owned(),
        MarkerKind::Custom(name) => capitalised(name),
        MarkerKind::Table(name) => format!("{} (table)", capitalised(name)),
        kind => capitalised(&kind.phrase().to_string()),
    }
}

pub fn marker(level: &Level, generated: Option<&Generated>, row: usize) -> RowTexts {
    let marker = &level.graph.markers[row];
    let is_lost = generated.is_some_and(|generated| {
        generated
            .furniture
            .lost
            .iter()
            .any(|lost| lost.marker == row)
    });
    RowTexts {
        name: match &marker.name {
            Some(name) => name.to_string(),
            None if marker.figure.is_some() => capitalised(marker.label()),
            None => marker_name(&marker.kind),
        },
        detail: place_text(level, &marker.place),
        outcome: if is_lost {
            "lost".to_owned()
        } else if generated.is_some_and(|generated| touch_ups::is_asleep(generated, marker)) {
            "sleeps".to_owned()
        } else if !marker.depths.has(level.depth()) {
            "absent".to_owned()
        } else {
            count_text(marker.count_at(level.depth()), marker.chance)
        },
        is_wrong: is_lost,
    }
}

pub fn patch(level: &Level, row: usize) -> RowTexts {
    let patch = &level.graph.patches[row];
    RowTexts {
        name: format!("{} patch", capitalised(&patch.ground)),
        detail: place_text(level, &patch.place),
        outcome: if patch.depths.has(level.depth()) {
            count_text(
                patch.per_depth.added_to(patch.count, level.depth()),
                patch.chance,
            )
        } else {
            "absent".to_owned()
        },
        is_wrong: false,
    }
}

/// A row of the table of markers.
#[derive(Clone)]
pub enum MarkerRow {
    /// Over the markers of a kind that has several, with their number.
    Heading(MarkerKind, usize),
    Marker {
        index: usize,
        is_in_group: bool,
    },
    Patch(usize),
}

/// The markers by kind, in the order in which the kinds first come, and then the patches.
pub fn marker_rows(
    level: &Level,
    is_unfolded: impl Fn(&MarkerKind, usize) -> bool,
) -> Vec<MarkerRow> {
    let mut groups: Vec<(&MarkerKind, Vec<usize>)> = Vec::new();
    let mut places = FxHashMap::default();
    for (index, marker) in level.graph.markers.iter().enumerate() {
        let place = *places.entry(&marker.kind).or_insert_with(|| {
            groups.push((&marker.kind, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(index);
    }
    let mut rows = Vec::new();
    for (kind, markers) in groups {
        let is_in_group = markers.len() > 1;
        if is_in_group {
            rows.push(MarkerRow::Heading(kind.clone(), markers.len()));
        }
        if !is_in_group || is_unfolded(kind, markers.len()) {
            rows.extend(
                markers
                    .into_iter()
                    .map(|index| MarkerRow::Marker { index, is_in_group }),
            );
        }
    }
    rows.extend((0..level.graph.patches.len()).map(MarkerRow::Patch));
    rows
}
