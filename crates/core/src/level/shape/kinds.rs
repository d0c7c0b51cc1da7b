//! The list of all shapes.

use std::fmt;

use serde::de::{EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{
    About, Amount, Cave, Cavern, Diamond, Editing, Manner, Maze, Painted, Pattern, Prefab, Rect,
    Round, Rules, Stencil,
};
use crate::grid::{Cell, Size};
use crate::level::Text;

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
            const WRITTEN: &[ShapeKind] = &[$(ShapeKind::$name),*];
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

shapes!(
    Cave, Diamond, Round, Rect, Cavern, Maze, Painted, Prefab, Pattern
);

impl ShapeKind {
    /// The shapes that a room on the map can have, in the order in which they are offered. That is all but the last, the
    /// pattern.
    pub const ALL: &[ShapeKind] = Self::WRITTEN.split_at(Self::WRITTEN.len() - 1).0;

    pub fn name(self) -> &'static str {
        self.about().name
    }

    pub fn can_scatter(self) -> bool {
        self.new_shape().sized(1.into()).is_some()
    }
}

impl Shape {
    /// The painted shape of some cells, and the origin that puts it on them.
    pub fn painted(cells: &[Cell]) -> (Cell, Shape) {
        let (origin, rows) = Stencil::of(cells);
        (origin, Shape::Painted(Painted { rows }))
    }

    /// The cells of a painted shape.
    pub fn stencil(&self) -> Option<&Stencil> {
        match self {
            Shape::Painted(painted) => Some(&painted.rows),
            _ => None,
        }
    }

    pub fn prefab(name: Text) -> Shape {
        Shape::Prefab(Prefab { name })
    }

    /// The id or tag that a prefab shape asks for.
    pub fn prefab_name(&self) -> Option<&Text> {
        match self {
            Shape::Prefab(prefab) => Some(&prefab.name),
            _ => None,
        }
    }

    pub fn pattern(name: Text) -> Shape {
        Shape::Pattern(Pattern { name })
    }

    /// The id or tag that a pattern shape asks for.
    pub fn pattern_name(&self) -> Option<&Text> {
        match self {
            Shape::Pattern(pattern) => Some(&pattern.name),
            _ => None,
        }
    }

    /// A shape of this kind that is about so many cells across. None for a kind that cannot be scattered.
    pub fn sized(&self, across: Amount) -> Option<Shape> {
        let mut shape = self.clone();
        shape.editing_mut().set_across(across).then_some(shape)
    }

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
