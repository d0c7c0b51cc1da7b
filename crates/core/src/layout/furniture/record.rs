//! What furnishing did, beyond what the layout shows.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::grid::Cell;
use crate::layout::{Node, PlacedMarker, RoomChoice};
use crate::level::{Filter, Marker, RoomIndex, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Furniture {
    /// How many of the layout's markers were placed before the patches grew. They come first.
    pub pinned: usize,
    /// The cells of the start, exit and keys for which other furniture made way.
    pub gone_first: Vec<Cell>,
    /// The cells that became obstacles, each with the room that it was in.
    pub(super) raised: Vec<(Cell, Node)>,
    /// The patches, in the order in which they grew.
    pub patches: Vec<PlacedPatch>,
    /// The cells of all patches, in the order in which they grew.
    pub patch_cells: Vec<Cell>,
    /// The markers that got too few cells: the level's in list order, and then those of prefabs.
    pub lost: Vec<LostMarker>,
    /// The markers that touch-ups took away, or that gave way to those of touch-ups.
    pub taken_away: Vec<PlacedMarker>,
    /// The rooms of each marker and patch that is placed in `Any` room, in the order of their turns.
    pub spreads: Vec<Spread>,
    /// The costs of the markers that came from each table.
    pub spent: BTreeMap<Text, u32>,
    /// The survey of one rule, which is empty unless the caller asked for it.
    pub survey: RuleSurvey,
}

/// What the `Any` of a rule could choose.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    pub rule: FurnitureRule,
    pub rooms: RoomChoice,
}

impl Furniture {
    pub fn cells_of(&self, patch: &PlacedPatch) -> &[Cell] {
        &self.patch_cells[patch.cells.clone()]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedPatch {
    /// Its place in the level's list.
    pub patch: usize,
    pub room: Node,
    /// The cells that it drew to ask for.
    pub asked: u32,
    /// Its part of [`Furniture::patch_cells`].
    pub cells: Range<usize>,
}

/// A marker of which one place got fewer than the least that it asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct LostMarker {
    /// As in [`PlacedMarker::index`](crate::layout::PlacedMarker).
    pub marker: usize,
    pub listed: Arc<Marker>,
    /// The room of its rule, or of its prefab.
    pub room: Option<RoomIndex>,
    /// The cell of the map that its `At` names.
    pub pinned_to: Option<Cell>,
    pub missing: u32,
    /// What excluded the cell that came nearest to having it.
    pub cause: Exclusion,
}

/// An item of one of the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FurnitureRule {
    Marker(usize),
    Patch(usize),
}

/// The cells of a rule's rooms as they were when its turn came, each with what excluded it, if anything did.
pub type RuleSurvey = Vec<(Cell, Option<Exclusion>)>;

/// Why a cell cannot have a marker or a patch, in the order in which that is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Exclusion {
    /// No room at all passed this filter of its `Any`.
    NoRoom(Filter),
    NoFloor,
    DoesNotFit,
    NotItsSpot,
    OtherGround,
    NearADoor,
    Taken,
    NearAnother,
    CrowdsAMarker,
    Doorway,
    Partition,
    SplitsTheRoom,
    NarrowsTheWay,
}

impl Exclusion {
    /// Ends a sentence that begins "The cell".
    pub fn phrase(self) -> &'static str {
        match self {
            Exclusion::NoRoom(_) => "is in none of its rooms",
            Exclusion::NoFloor => "is not floor",
            Exclusion::OtherGround => "has another ground",
            Exclusion::DoesNotFit => "has too little space round it",
            Exclusion::NotItsSpot => "is not its spot",
            Exclusion::NearADoor => "is too near a door",
            Exclusion::Taken => "is taken",
            Exclusion::NearAnother => "is too near another of them",
            Exclusion::CrowdsAMarker => "is needed to get at a marker",
            Exclusion::Doorway => "is inside a door",
            Exclusion::Partition => "borders on another room",
            Exclusion::SplitsTheRoom => "holds the room together",
            Exclusion::NarrowsTheWay => "is on the way between wide doors",
        }
    }
}
