//! One tile of a tileset, and how files spell it.

use std::fmt::{self, Display};

use crate::grid::{Cell, Size, Turn};
use crate::level::values::Text;
use crate::store::quoted;

/// How a tile is mirrored. As in Tiled, the diagonal flip is made first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flips {
    /// Left and right change places.
    pub horizontal: bool,
    /// Top and bottom change places.
    pub vertical: bool,
    /// Rows become columns.
    pub diagonal: bool,
}

impl Flips {
    pub const NONE: Flips = Flips::new(false, false, false);

    pub const fn new(horizontal: bool, vertical: bool, diagonal: bool) -> Self {
        Self {
            horizontal,
            vertical,
            diagonal,
        }
    }

    /// The flips in the three highest bits of one of Tiled's tile numbers.
    pub fn of_gid(gid: u32) -> Self {
        let has = |bit: u32| gid >> bit & 1 == 1;
        Self::new(has(31), has(30), has(29))
    }

    /// The bits that Tiled adds to a tile's number.
    pub fn gid_bits(self) -> u32 {
        u32::from(self.horizontal) << 31
            | u32::from(self.vertical) << 30
            | u32::from(self.diagonal) << 29
    }

    /// What these flips and then some more come to.
    pub fn then(self, more: Flips) -> Flips {
        let (horizontal, vertical) = if more.diagonal {
            (self.vertical, self.horizontal)
        } else {
            (self.horizontal, self.vertical)
        };
        Flips::new(
            horizontal != more.horizontal,
            vertical != more.vertical,
            self.diagonal != more.diagonal,
        )
    }

    /// Where these flips take a step from the middle of what is flipped.
    pub fn step(self, step: Cell) -> Cell {
        let (x, y) = if self.diagonal {
            (step.y, step.x)
        } else {
            (step.x, step.y)
        };
        Cell::new(
            if self.horizontal { -x } else { x },
            if self.vertical { -y } else { y },
        )
    }
}

/// How the tiles of a rectangle are flipped when it is turned.
impl From<Turn> for Flips {
    fn from(turn: Turn) -> Self {
        let corner = turn.cell(Cell::new(0, 0), Size::new(2, 2));
        Self::new(corner.x == 1, corner.y == 1, turn.swaps_axes())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// The name of its tileset.
    pub set: Text,
    /// Its own number in that tileset, as Tiled and LDtk show it.
    pub id: u32,
    pub flips: Flips,
}

impl Tile {
    pub fn new(set: Text, id: u32) -> Self {
        Self {
            set,
            id,
            flips: Flips::NONE,
        }
    }

    pub fn flipped(&self, flips: Flips) -> Self {
        Self {
            flips: self.flips.then(flips),
            ..self.clone()
        }
    }

    /// Reads `40`, `40hv` or `cave:40d`. A tile that names no tileset is of the `usual` one.
    pub fn parse(word: &str, usual: &Text) -> Result<Self, String> {
        let (set, rest) = match word.split_once(':') {
            Some((set, rest)) => (set.into(), rest),
            None => (usual.clone(), word),
        };
        let number = rest.trim_end_matches(['h', 'v', 'd']);
        let letters = &rest[number.len()..];
        let Ok(id) = number.parse() else {
            return Err(format!(
                "{} is not a tile, which is written as 40, 40h or cave:40",
                quoted(word)
            ));
        };
        let has = |letter| letters.contains(letter);
        let flips = Flips::new(has('h'), has('v'), has('d'));
        Ok(Self { set, id, flips })
    }

    /// What [`Tile::parse`] reads.
    pub fn spelt(&self, usual: &str) -> impl Display {
        fmt::from_fn(move |f| {
            if *self.set != *usual {
                write!(f, "{}:", self.set)?;
            }
            write!(f, "{}", self.id)?;
            let Flips {
                horizontal,
                vertical,
                diagonal,
            } = self.flips;
            for (is_set, letter) in [(horizontal, "h"), (vertical, "v"), (diagonal, "d")] {
                if is_set {
                    f.write_str(letter)?;
                }
            }
            Ok(())
        })
    }
}
