//! One rule, as its file and its card in the editor have it.

use serde::Deserialize;

use super::door::DoorDemand;
use super::pattern::Pattern;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Flips, Text, Tile};
use hedgerow_core::store::whole;

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// No other rule of the theme has it. It seeds the rule's chances, so they stay as they are when rules move.
    pub id: u32,
    pub is_active: bool,
    pub pattern: Pattern,
    pub outside: Outside,
    /// A rule that demands a door draws only on the cells of such doors.
    pub door: Option<DoorDemand>,
    /// Whether it is also tried mirrored, with its tiles, from left to right and from top to bottom.
    pub flip_x: bool,
    pub flip_y: bool,
    /// One of these is drawn. Without any, the rule never matches.
    pub variants: Vec<Variant>,
    /// From 0 to 1, in steps of a hundredth.
    pub chance: f64,
    /// It draws only in every so many columns and rows, counted from `start`.
    pub every: (u32, u32),
    pub start: (i32, i32),
    pub checker: Checker,
    pub noise: Option<Noise>,
    /// How far its tiles are moved, in pixels.
    pub offset: (i32, i32),
    /// The least and the most that they are moved further by chance, across and down.
    pub scatter: [(i32, i32); 2],
    pub alpha: f64,
    /// Whether later rules leave alone a cell that it has drawn on.
    pub stops: bool,
}

impl Rule {
    /// A rule that draws on every cell that its pattern fits, and stops there.
    pub fn new(id: u32, pattern: Pattern, variants: Vec<Variant>) -> Self {
        Self {
            id,
            is_active: true,
            pattern,
            outside: Outside::Repeat,
            door: None,
            flip_x: false,
            flip_y: false,
            variants,
            chance: 1.0,
            every: (1, 1),
            start: (0, 0),
            checker: Checker::None,
            noise: None,
            offset: (0, 0),
            scatter: [(0, 0); 2],
            alpha: 1.0,
            stops: true,
        }
    }

    /// The mirrorings that it is tried in, in order.
    pub fn mirrorings(&self) -> impl Iterator<Item = Flips> + use<> {
        let (flip_x, flip_y) = (self.flip_x, self.flip_y);
        [(false, false), (true, false), (false, true), (true, true)]
            .into_iter()
            .filter(move |&(x, y)| (flip_x || !x) && (flip_y || !y))
            .map(|(x, y)| Flips::new(x, y, false))
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        let placed = self.variants.iter().flat_map(|variant| &variant.tiles);
        placed.map(|(tile, _)| tile)
    }

    /// Whether it draws only things of several cells, and those by chance, such as fountains on a wall.
    pub(super) fn is_an_ornament(&self) -> bool {
        let is_stamp =
            |variant: &Variant| variant.tiles.iter().any(|(_, at)| *at != Cell::default());
        self.chance < 1.0 && self.variants.iter().all(is_stamp)
    }

    pub(super) fn moves_its_tiles(&self) -> bool {
        self.offset != (0, 0) || self.scatter != [(0, 0); 2]
    }
}

/// What a rule may draw on a cell: one tile, or a stamp of several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub weight: u32,
    /// Each with how far it lies from the cell, in pixels. With none, the variant leaves the cell bare.
    pub tiles: Vec<(Tile, Cell)>,
}

impl Variant {
    pub fn of(tile: Tile) -> Self {
        Self {
            weight: 1,
            tiles: vec![(tile, Cell::new(0, 0))],
        }
    }
}

/// What a pattern finds off the map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Outside {
    /// The nearest cell of the map.
    #[default]
    Repeat,
    /// Nothing, so that every demand that looks there fails.
    Fail,
    Value(Text),
}

/// Whether every other band of a rule's `every` is shifted by a cell, as bricks are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Checker {
    #[default]
    None,
    Horizontal,
    Vertical,
}

/// Keeps a rule to patches, which cover half of the map.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    #[serde(default, deserialize_with = "whole")]
    pub seed: u32,
    /// The waves of the noise in one cell. The less it is, the larger the patches are.
    pub scale: f64,
    /// With more octaves the patches have rougher edges.
    #[serde(deserialize_with = "whole")]
    pub octaves: u32,
}
