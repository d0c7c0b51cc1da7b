//! What generation and the tools ask of every shape.

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::{DeserializeOwned, VariantAccess};

use super::{Amount, Builder};
use crate::chance::{Key, Stream};
use crate::grid::{Area, Cell, Mapping, Size, Thickness};
use crate::level::fields::NamedFields;
use crate::level::{Blueprint, PrefabIndex, UsedPrefabs};

/// What holds for every shape of a kind.
pub struct About {
    /// As exports write it.
    pub name: &'static str,
    /// A sentence for people who choose among shapes.
    pub summary: &'static str,
    /// Ends the sentence "Its room took it…", for a cell that is not a growing shape's origin.
    pub takes_a_cell: &'static str,
    pub manner: Manner,
    pub can_float: bool,
}

/// How a shape comes by its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Cell by cell from an origin that it reserves. It is short if it gets fewer than it asked for.
    Grows,
    /// It takes what is free of a footprint that its numbers give.
    Footprint,
    /// It takes what is free of a pattern that it makes, in the order of the making.
    Pattern,
    /// It takes what is free of cells that someone chose. With `at`, it goes before all other rooms.
    HandMade,
}

/// The prefabs of a kit, as a shape sees them. A kit holds patterns, whose rooms have shapes, so no shape knows a kit.
pub trait PrefabSupply {
    /// Draws by weight among the prefabs of a name.
    fn draw(&self, name: &str, used: &UsedPrefabs, stream: &mut Stream) -> Option<PrefabIndex>;

    /// Whether a seed may turn and mirror a prefab.
    fn turns(&self, prefab: PrefabIndex) -> bool;

    /// A prefab, unturned, as the room with this key has it.
    fn blueprint(&self, prefab: PrefabIndex, room: Key) -> Arc<Blueprint>;
}

/// What a room draws its shape from, beside its stream.
pub struct Stock<'a> {
    pub prefabs: &'a dyn PrefabSupply,
    /// The prefabs that other rooms have on this seed.
    pub used: &'a UsedPrefabs,
    /// The key that the room's stream comes from.
    pub key: Key,
    /// The room's own `turn`.
    pub turn: Option<u8>,
    /// The prefab that the room has in place of the one that it draws, with which a link could not be made.
    pub redrawn: Option<PrefabIndex>,
    /// How thick the level's walls are.
    pub thickness: Thickness,
}

/// What generation asks of a shape. It is displayed as a level file writes it.
pub trait Rules: fmt::Display {
    /// Draws the shape's ranges.
    fn builder(&self, stream: &mut Stream, stock: &Stock) -> Box<dyn Builder + '_>;

    /// The most cells that its builder can have to look at.
    fn largest_footprint(&self, at: Option<Cell>, map: Size) -> u64;

    /// Enough of the cells that it wants on every seed to name what lies in its way.
    fn surest_cells(&self, origin: Cell, _map: Size) -> Vec<Cell> {
        vec![origin]
    }

    /// Whether its builder keeps a list of growth candidates, which the trace follows.
    fn has_candidates(&self) -> bool {
        false
    }

    /// Reads what stands in brackets after its name.
    fn read<'de, V: VariantAccess<'de>>(brackets: V) -> Result<Self, V::Error>
    where
        Self: DeserializeOwned,
    {
        brackets.struct_variant(&[], NamedFields(PhantomData))
    }
}

/// What the editor's tools ask of a shape. The defaults suit one that has no size and no sides.
pub trait Editing {
    /// The numbers that a form shows.
    fn settings(&mut self, _map: Size) -> Vec<Setting<'_>> {
        Vec::new()
    }

    /// How far right of and below the origin the handle that sizes it is.
    fn size_handle(&self) -> Option<(i32, i32)> {
        None
    }

    /// Follows that handle to a cell, and returns the origin that it then has.
    fn resize(&mut self, origin: Cell, _handle: Cell, _map: Size) -> Cell {
        origin
    }

    /// Goes along with cells that are moved and turned, and returns its new `at`, which may be off the map.
    fn carry(&mut self, at: Option<Cell>, mapping: Mapping, _map: Size) -> Option<Cell> {
        at.map(|at| mapping.cell(at))
    }

    /// For an origin that is off the map: becomes the part that is still on it, and returns that part's origin.
    fn cut_down(&mut self, _origin: Cell, _map: Size) -> Option<Cell> {
        None
    }

    /// Becomes about so many cells across. False for a kind that cannot be scattered.
    fn set_across(&mut self, _across: Amount) -> bool {
        false
    }
}

/// One of a shape's numbers.
pub struct Setting<'a> {
    pub label: &'static str,
    pub amount: &'a mut Amount,
    pub allowed: RangeInclusive<u32>,
}

impl<'a> Setting<'a> {
    pub(super) fn cells(amount: &'a mut Amount, map: Size) -> Self {
        Self {
            label: "Cells",
            amount,
            allowed: 1..=map.cells() as u32,
        }
    }

    pub(super) fn length(label: &'static str, amount: &'a mut Amount, least: u32) -> Self {
        Self {
            label,
            amount,
            allowed: least..=Size::MAX_SIDE as u32,
        }
    }
}

/// The reach of a shape that grows to so many cells round its origin, with space to spare.
pub fn reach_of_growth(cells: u32) -> Area {
    Area::of(Cell::default()).grown(cells.isqrt() as i32 + 8)
}

/// A length in cells, rounded, and no longer than any map.
pub fn whole_cells(length: f32) -> i32 {
    length.round().min(Size::MAX_SIDE as f32) as i32
}

/// The length of the straight line between two cells.
pub fn straight_distance(a: Cell, b: Cell) -> f32 {
    ((a.x - b.x) as f32).hypot((a.y - b.y) as f32)
}
