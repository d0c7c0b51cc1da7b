//! The paint as the generator sees it: a byte of flags for each cell.

use crate::grid::{Grid, Pieces};
use crate::level::{Paint, PaintMap};

pub mod flag {
    pub use crate::level::shape::{AVAILABLE, CLAIMED, FLOOR, TUNNEL};

    /// Blank, and neither a bank nor claimed.
    pub const DIGGABLE: u8 = 4;

    pub const DUG: u8 = 32;
    pub const BANK: u8 = 64;
    /// In a room with a gate.
    pub const GATED: u8 = 128;
}

use flag::{AVAILABLE, BANK, DIGGABLE, FLOOR, TUNNEL};

const BLANK: u8 = AVAILABLE | DIGGABLE;

pub fn prepare(paint: &PaintMap) -> Grid<u8> {
    let mut flags = Grid::new(paint.size(), 0);
    for y in 0..paint.size().height {
        for (flags, &paint) in flags.row_mut(y).iter_mut().zip(paint.row(y)) {
            let when = |wanted: Paint, flags: u8| if paint == wanted { flags } else { 0 };
            *flags = when(Paint::Blank, BLANK)
                | when(Paint::Floor, FLOOR | AVAILABLE)
                | when(Paint::Tunnel, TUNNEL);
        }
    }
    raise_banks(&mut flags);
    flags
}

fn raise_banks(flags: &mut Grid<u8>) {
    let networks = Pieces::matching(flags, TUNNEL, 0);
    let mut has_end = vec![false; networks.count];
    let mut ahead_of_ends = Vec::new();
    for (run, network) in networks.runs() {
        for index in run {
            let mut tunnels = flags
                .frame
                .neighbours(index)
                .into_iter()
                .filter(|&next| flags[next] & TUNNEL != 0);
            if let (Some(behind), None) = (tunnels.next(), tunnels.next()) {
                has_end[network] = true;
                ahead_of_ends.push(2 * index - behind);
            }
        }
    }
    let frame = flags.frame;
    let banked = networks
        .runs()
        .filter(|&(_, network)| has_end[network])
        .flat_map(|(run, _)| run);
    for beside in banked.flat_map(|index| frame.neighbours(index)) {
        if flags[beside] == BLANK {
            flags[beside] = BANK;
        }
    }
    for ahead in ahead_of_ends {
        if flags[ahead] == BANK {
            flags[ahead] = BLANK;
        }
    }
}
