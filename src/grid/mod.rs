//! Cells, edges, rectangles and flat grids.

mod area;
mod cell;
mod flat;
mod pieces;
mod sets;
mod turn;

pub use area::{Area, Size};
pub use cell::{Cell, Edge, Side};
pub use flat::{Frame, Grid};
pub use pieces::{Pieces, Run, for_each_run};
pub use sets::Sets;
pub use turn::{Mapping, Turn};
