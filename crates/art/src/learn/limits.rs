//! Why nothing can be learnt, and how much can.

use std::fmt;

use super::example::Lesson;
use super::labels::Labels;
use crate::rules::MAX_CELL_PX;
use hedgerow_core::words::number;

/// The most cells of all examples together.
pub const MAX_CELLS: usize = 512 * 512;
pub const MAX_LAYERS: usize = 32;

/// It reads on from the name of the file that holds the examples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unlearnable {
    TooManyCells(usize),
    TooManyLayers(usize),
    CellSize(u32),
    NoTiles,
    NoWall,
    NoFloor,
    Unrelated,
    /// With the reason why the rules cannot be run.
    Flawed(String),
}

impl fmt::Display for Unlearnable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self {
            Self::TooManyCells(cells) => {
                let (cells, most) = (number(*cells), number(MAX_CELLS));
                return write!(
                    f,
                    "there are {cells} cells to learn from, and the limit is {most}; a part will do"
                );
            }
            Self::TooManyLayers(layers) => {
                return write!(
                    f,
                    "there are {layers} tile layers to learn from, and the limit is {MAX_LAYERS}"
                );
            }
            Self::CellSize(px) => {
                return write!(
                    f,
                    "its cells are {px} pixels wide, and the limit is 1 to {MAX_CELL_PX}"
                );
            }
            Self::Flawed(cause) => return write!(f, "its rules could not be drawn: {cause}"),
            Self::NoTiles => "it has no tiles that may be used",
            Self::NoWall => "none of its cells is wall",
            Self::NoFloor => "all of its cells are wall",
            Self::Unrelated => "its walls have the same tiles as its floor",
        };
        write!(f, "it teaches nothing, as {cause}")
    }
}

pub fn check_size(lesson: &Lesson) -> Result<(), Unlearnable> {
    let cells = lesson.examples.iter().map(|own| own.size.cells()).sum();
    let layers = Labels::looks_of(lesson.examples).len();
    if cells > MAX_CELLS {
        Err(Unlearnable::TooManyCells(cells))
    } else if layers > MAX_LAYERS {
        Err(Unlearnable::TooManyLayers(layers))
    } else if !(1..=MAX_CELL_PX).contains(&lesson.cell_px) {
        Err(Unlearnable::CellSize(lesson.cell_px))
    } else {
        Ok(())
    }
}
