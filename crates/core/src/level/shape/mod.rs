//! The shapes of rooms, a file each.
//!
//! A shape's file answers all that other code asks of it: [`About`] has the facts of its kind, [`Rules`] what
//! generation needs, and [`Editing`] what the tools need. On each seed a shape draws its ranges and becomes a
//! [`Builder`], which takes cells from a [`Site`]. When and where it does so is for `layout` to decide.
//!
//! A new shape is a new file, and its name in `shapes!` below.

mod amount;
mod cave;
mod cavern;
mod diamond;
mod footprint;
mod from_blueprint;
mod maze;
mod painted;
mod prefab;
mod rect;
mod round;
mod sides;
mod site;
mod stencil;
mod trace;

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, EnumAccess, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

pub use amount::Amount;
pub use cave::Cave;
pub use cavern::Cavern;
pub use diamond::Diamond;
pub use maze::Maze;
pub use painted::Painted;
pub use prefab::{DrawnPrefab, Prefab};
pub use rect::Rect;
pub use round::Round;
pub use site::{AVAILABLE, CLAIMED, FLOOR, Site, TUNNEL};
pub use stencil::Stencil;
pub use trace::StepDetail;
pub use trace::Trace;

use super::{Blueprint, Kit, PrefabIndex, UsedPrefabs};
use crate::chance::{Key, Stream};
use crate::grid::Mapping;
use crate::grid::{Area, Cell, Size};
use from_blueprint::{BlueprintBuilder, Stroke};
use sides::Sides;

/// Declares [`Shape`] and [`ShapeKind`], with a variant for each type that is named.
macro_rules! shapes {
    ($($name:ident),*) => {
        /// How a room gets its cells.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Shape {
            $($name($name)),*
        }

        /// A shape without its numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        #[serde(variant_identifier)]
        pub enum ShapeKind {
            $($name),*
        }

        impl ShapeKind {
            /// In the order in which they are offered.
            pub const ALL: &[ShapeKind] = &[$(ShapeKind::$name),*];
            const WRITTEN_NAMES: &[&str] = &[$(stringify!($name)),*];

            pub fn about(self) -> &'static About {
                match self {
                    $(ShapeKind::$name => &$name::ABOUT),*
                }
            }

            /// The shape that a new room of this kind has.
            pub fn new_shape(self) -> Shape {
                match self {
                    $(ShapeKind::$name => Shape::$name($name::default())),*
                }
            }

            fn read<'de, V: VariantAccess<'de>>(self, brackets: V) -> Result<Shape, V::Error> {
                match self {
                    $(ShapeKind::$name => $name::read(brackets).map(Shape::$name)),*
                }
            }
        }

        impl Shape {
            pub fn kind(&self) -> ShapeKind {
                match self {
                    $(Shape::$name(_) => ShapeKind::$name),*
                }
            }

            pub fn rules(&self) -> &dyn Rules {
                match self {
                    $(Shape::$name(shape) => shape),*
                }
            }

pub fn editing(&self) -> &dyn Editing {
                match self {
                    $(Shape::$name(shape) => shape),*
                }
            }

pub fn editing_mut(&mut self) -> &mut dyn Editing {
                match self {
                    $(Shape::$name(shape) => shape),*
                }
            }
        }
    };
}

shapes!(Cave, Diamond, Round, Rect, Cavern, Maze, Painted, Prefab);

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

/// What a room draws its shape from, beside its stream.
pub struct Stock<'a> {
    pub kit: &'a Kit,
    /// The prefabs that other rooms have on this seed.
    pub used: &'a UsedPrefabs,
    /// The key that the room's stream comes from.
    pub key: Key,
    /// The room's own `turn`.
    pub turn: Option<u8>,
    /// The prefab that the room has in place of the one that it draws, with which a link could not be made.
    pub redrawn: Option<PrefabIndex>,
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

/// Turns a shape, with its ranges drawn, into cells.
pub trait Builder {
    /// Whether a floating room can take this origin.
    fn fits(&self, site: &Site, origin: Cell) -> bool;

    /// Takes cells, and returns how many it asked for.
    fn build(&self, site: &mut Site, origin: Cell, stream: &mut Stream) -> u32;

    /// A rectangle that holds all it takes on open ground, counted from its origin.
    fn reach(&self) -> Area;

    /// How many cells it would ask for, if that is known without an origin.
    fn cells(&self) -> Option<u32> {
        None
    }

    /// Its floor and walls, if they are known without an origin. The origin is then their top left.
    fn blueprint(&self) -> Option<&Blueprint> {
        None
    }

    fn drawn_prefab(&self) -> Option<DrawnPrefab> {
        None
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

    /// A shape of this kind that is about so many cells across. None for a kind that cannot be scattered.
    fn sized(&self, _across: Amount) -> Option<Shape> {
        None
    }
}

/// One of a shape's numbers.
pub struct Setting<'a> {
    pub label: &'static str,
    pub amount: &'a mut Amount,
    pub allowed: RangeInclusive<u32>,
}

impl<'a> Setting<'a> {
    fn cells(amount: &'a mut Amount, map: Size) -> Self {
        Self {
            label: "Cells",
            amount,
            allowed: 1..=map.cells() as u32,
        }
    }

    fn length(label: &'static str, amount: &'a mut Amount, least: u32) -> Self {
        Self {
            label,
            amount,
            allowed: least..=Size::MAX_SIDE as u32,
        }
    }
}

impl ShapeKind {
    pub fn name(self) -> &'static str {
        self.about().name
    }

    pub fn can_scatter(self) -> bool {
        self.new_shape().editing().sized(1.into()).is_some()
    }
}

impl Shape {
    pub fn about(&self) -> &'static About {
        self.kind().about()
    }

    /// Whether it grows cell by cell from an origin that it reserves.
    pub fn grows(&self) -> bool {
        self.about().manner == Manner::Grows
    }

    /// Whether the order in which it takes its cells shows how it works.
    pub fn has_steps_to_watch(&self) -> bool {
        matches!(self.about().manner, Manner::Grows | Manner::Pattern)
    }

    /// A new shape of another kind, with those of this one's numbers that mean the same there.
    pub fn changed_to(&self, kind: ShapeKind, map: Size) -> Shape {
        let mut old = self.clone();
        let mut new = kind.new_shape();
        let kept = old.editing_mut().settings(map);
        for setting in new.editing_mut().settings(map) {
            if let Some(same) = kept.iter().find(|old| old.label == setting.label) {
                *setting.amount = *same.amount;
            }
        }
        new
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rules().fmt(f)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct AnyShape;

        impl<'de> Visitor<'de> for AnyShape {
            type Value = Shape;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a shape")
            }

            fn visit_enum<A: EnumAccess<'de>>(self, shape: A) -> Result<Shape, A::Error> {
                let (kind, brackets) = shape.variant::<ShapeKind>()?;
                kind.read(brackets)
            }
        }

        from.deserialize_enum("Shape", ShapeKind::WRITTEN_NAMES, AnyShape)
    }
}

/// Reads the `(cells: 3)` of `Cave(cells: 3)` as a struct.
struct NamedFields<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedFields<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a shape's fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }
}

/// The reach of a shape that grows to so many cells round its origin, with space to spare.
fn reach_of_growth(cells: u32) -> Area {
    Area::of(Cell::default()).grown(cells.isqrt() as i32 + 8)
}

/// A length in cells, rounded, and no longer than any map.
fn whole_cells(length: f32) -> i32 {
    length.round().min(Size::MAX_SIDE as f32) as i32
}

/// The length of the straight line between two cells.
fn straight_distance(a: Cell, b: Cell) -> f32 {
    ((a.x - b.x) as f32).hypot((a.y - b.y) as f32)
}
