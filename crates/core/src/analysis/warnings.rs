//! What went wrong on a seed. A warning is plain data until someone asks for its sentence.

use serde::{Deserialize, Serialize};

use super::links;
use super::missing::{self, MissingMarker};
use super::reach::Reach;
use crate::chance::Chance;
use crate::grid::Cell;
use crate::layout::{FurnitureRule, Generated};
use crate::level::{LinkIndex, MarkerKind, RoomIndex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// By its place among the choices of the seed's expansion.
    UnmetChoice(usize),
    /// A patch found no room. This is its place among the seed's spreads.
    LostPatch(usize),
    ShortRoom(RoomIndex),
    BrokenLink(LinkIndex),
    /// By its place in the level's list.
    StaleDoor(usize),
    /// By its place among those that the seed lost.
    LostMarker(usize),
    MissingMarker(MissingMarker),
    Disconnected,
    Unsolvable,
    /// The search of where the player can get to gave up.
    Undecided,
}

impl Warning {
    pub fn code(self) -> &'static str {
        match self {
            Warning::UnmetChoice(_) | Warning::LostPatch(_) => "unmet_choice",
            Warning::ShortRoom(_) => "short_room",
            Warning::BrokenLink(_) => "broken_link",
            Warning::StaleDoor(_) => "stale_door",
            Warning::LostMarker(_) | Warning::MissingMarker(_) => "lost_marker",
            Warning::Disconnected => "disconnected",
            Warning::Unsolvable => "unsolvable",
            Warning::Undecided => "undecided",
        }
    }

    /// In a few words.
    pub fn summary(self) -> &'static str {
        match self {
            Warning::UnmetChoice(_) | Warning::LostPatch(_) => "a choice finds nothing",
            Warning::ShortRoom(_) => "a room is short",
            Warning::BrokenLink(_) => "a link is broken",
            Warning::StaleDoor(_) => "a door is unused",
            Warning::LostMarker(_) | Warning::MissingMarker(_) => "a marker is left out",
            Warning::Disconnected => "the map is in pieces",
            Warning::Unsolvable => "the exit is out of reach",
            Warning::Undecided => "the search gave up",
        }
    }
}

/// A warning in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    pub code: String,
    pub message: String,
    pub cell: Option<Cell>,
}

pub fn find(generated: &Generated, reach: &Reach, has_a_path: bool) -> Vec<Warning> {
    let level = &generated.level;
    let mut warnings = Vec::new();
    let choices = generated
        .expansion
        .iter()
        .flat_map(|it| &it.choices)
        .enumerate();
    warnings.extend(
        choices
            .filter(|(_, choice)| choice.is_unmet())
            .map(|(index, _)| Warning::UnmetChoice(index)),
    );
    for (index, room) in level.indexed_rooms() {
        if generated.built(index).is_short(room) {
            warnings.push(Warning::ShortRoom(index));
        }
    }
    warnings.extend(links::broken(&generated.layout).map(Warning::BrokenLink));
    for &door in &generated.stale_doors {
        warnings.push(Warning::StaleDoor(door));
    }
    for (index, spread) in generated.furniture.spreads.iter().enumerate() {
        if let (FurnitureRule::Patch(patch), Err(_)) = (spread.rule, &spread.rooms)
            && level.graph.patches[patch].chance == Chance::ALWAYS
        {
            warnings.push(Warning::LostPatch(index));
        }
    }
    warnings.extend((0..generated.furniture.lost.len()).map(Warning::LostMarker));
    warnings.extend(
        missing::find(generated)
            .into_iter()
            .map(Warning::MissingMarker),
    );
    if generated.layout.suite_count > 1 {
        warnings.push(Warning::Disconnected);
    }
    let layout = &generated.layout;
    let is_unsolvable = match layout.exit() {
        Some(_) if reach.is_exact => !has_a_path,
        Some(exit) => !reach.has(layout.node_at(exit)),
        None => {
            let mut lost = generated.furniture.lost.iter();
            lost.any(|lost| lost.listed.kind == MarkerKind::Exit)
        }
    };
    if is_unsolvable {
        warnings.push(Warning::Unsolvable);
    }
    if !reach.is_exact {
        warnings.push(Warning::Undecided);
    }
    warnings
}

/// A sentence, and the cell that it is about.
pub type Words = (String, Option<Cell>);
