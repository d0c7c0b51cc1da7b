//! What connect dug, and why.

use std::collections::BTreeSet;
use std::ops::Range;

/// All the connections, in the order of digging.
#[derive(Default)]
pub struct Connections {
    pub list: Vec<Connection>,
    /// The indices of their cells, connection after connection.
    pub cells: Vec<u32>,
    /// Those of the cells that were dug only because they would have been too thin a wall.
    pub slivers: BTreeSet<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    pub(super) cells: Range<u32>,
    /// The indices of the walkable cells that it joins.
    pub ends: [u32; 2],
    pub tunnel: bool,
    pub reason: ConnectionReason,
    /// Its width, if it is a hall with a mouth at each end as a link's corridor is.
    pub mouths: Option<u8>,
}

impl Connection {
    /// Its part of [`Connections::cells`].
    pub fn cells(&self) -> Range<usize> {
        self.cells.start as usize..self.cells.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionReason {
    /// It is in the spanning tree.
    Join,
    Extra,
    Gate,
}
