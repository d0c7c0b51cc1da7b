//! Cells, edges, rectangles and flat grids.
//!
//! A [`Cell`] is a column and a row, and may lie off any map: arithmetic on cells saturates. Hot loops use the indices
//! of a [`Frame`] instead, which cover one map and a rim around it. Whatever is listed or sorted is in row order.

mod area;
mod bits;
mod cell;
pub mod eights;
mod flat;
mod pieces;
mod point;
mod region;
mod sets;
mod thickness;
mod turn;

pub use area::{Area, Size};
pub use bits::{CellSet, LocalSet, Mask, set_bits};
pub use cell::{Cell, Edge, Side};
pub use flat::{Frame, Grid};
pub use pieces::{Pieces, Run, for_each_run};
pub use point::{Point, tidied};
pub use region::{Region, strip};
pub use sets::Sets;
pub use thickness::Thickness;
pub use turn::{Mapping, Turn};
