//! Connections are dug between the pieces that rooms, links and paint leave apart.
//!
//! One [`flood`] from all pieces finds where each pair of them is nearest, and the shortest of those [`meetings`] that
//! join something new are dug. In a level of plain rooms that is all, and [`plain`] does it. Where there are links,
//! walled rooms or a `corridor_width`, [`careful`] does the same and minds what it touches, and the
//! [`locks`] of links.

mod careful;
mod flood;
mod locks;
mod meetings;
mod plain;
mod wide;
mod zones;

use std::ops::Range;

use super::flag::{DUG, FLOOR, GATED, TUNNEL};
use super::growth::Growth;
use super::{Generator, PlacedLink, Plot};
use crate::chance::{Key, Purpose};
use crate::grid::Grid;
use crate::level::{Connect, Level};
use meetings::Meeting;

/// All the connections, in the order of digging.
#[derive(Default)]
pub struct Connections {
    pub list: Vec<Connection>,
    /// The indices of their cells, connection after connection.
    pub cells: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    cells: Range<u32>,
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

pub fn dig(
    generator: &Generator,
    seed: u32,
    growth: &Growth,
    links: &[PlacedLink],
    plot: &mut Plot,
) -> Connections {
    let level = &generator.level;
    if level.settings.connect == Connect::Off {
        Connections::default()
    } else if plot.marks.is_empty() && level.settings.corridor_width.is_none() {
        plain::dig(level, seed, growth, &mut plot.flags)
    } else {
        careful::dig(generator, seed, growth, links, plot)
    }
}

/// Whether the level's `connect` makes a tunnel of this meeting.
fn wants_tunnel(level: &Level, seed: u32, meeting: &Meeting) -> bool {
    match level.settings.connect {
        Connect::Mixed(chance) => Key::new(Purpose::LinkKind, seed)
            .with(meeting.order.0)
            .happens(chance),
        Connect::Tunnels => true,
        Connect::Corridors | Connect::Off => false,
    }
}

/// A tunnel has no door, so it may not touch a gated room.
fn touches_a_gate(flags: &Grid<u8>, cells: &[u32]) -> bool {
    let mut beside = cells
        .iter()
        .flat_map(|&index| flags.frame.neighbours(index as usize));
    beside.any(|next| flags[next] & GATED != 0)
}

/// Whether any of these cells lies beside the floor of an ungated room or a hall.
fn touches_ungated_floor(flags: &Grid<u8>, cells: &[u32]) -> bool {
    let mut beside = cells
        .iter()
        .flat_map(|&index| flags.frame.neighbours(index as usize));
    beside.any(|next| flags[next] & (FLOOR | GATED) == FLOOR)
}

/// Where a tunnel and a corridor share a cell, it is floor.
fn dig_cells(flags: &mut Grid<u8>, cells: &[u32], tunnel: bool) {
    for &index in cells {
        let flags = &mut flags[index as usize];
        if tunnel && *flags & FLOOR == 0 {
            *flags |= TUNNEL | DUG;
        } else {
            *flags = *flags & !TUNNEL | FLOOR | DUG;
        }
    }
}
