//! The rules of digging that plain and careful connections share.

use super::meetings::Meeting;
use crate::chance::{Key, Purpose};
use crate::grid::Grid;
use crate::layout::flag::{DUG, FLOOR, GATED, TUNNEL};
use crate::level::{Connect, Level};

/// Whether the level's `connect` makes a tunnel of this meeting.
pub fn wants_tunnel(level: &Level, seed: u32, meeting: &Meeting) -> bool {
    match level.settings.connect {
        Connect::Mixed(chance) => Key::new(Purpose::LinkKind, seed)
            .with(meeting.order.0)
            .happens(chance),
        Connect::Tunnels => true,
        Connect::Corridors | Connect::Off => false,
    }
}

/// A tunnel has no door, so it may not touch a gated room.
pub fn touches_a_gate(flags: &Grid<u8>, cells: &[u32]) -> bool {
    let mut beside = cells
        .iter()
        .flat_map(|&index| flags.frame.neighbours(index as usize));
    beside.any(|next| flags[next] & GATED != 0)
}

/// Whether any of these cells lies beside the floor of an ungated room or a hall.
pub fn touches_ungated_floor(flags: &Grid<u8>, cells: &[u32]) -> bool {
    let mut beside = cells
        .iter()
        .flat_map(|&index| flags.frame.neighbours(index as usize));
    beside.any(|next| flags[next] & (FLOOR | GATED) == FLOOR)
}

/// Where a tunnel and a corridor share a cell, it is floor.
pub fn dig_cells(flags: &mut Grid<u8>, cells: &[u32], tunnel: bool) {
    for &index in cells {
        let flags = &mut flags[index as usize];
        if tunnel && *flags & FLOOR == 0 {
            *flags |= TUNNEL | DUG;
        } else {
            *flags = *flags & !TUNNEL | FLOOR | DUG;
        }
    }
}
