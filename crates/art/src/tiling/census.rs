//! How often a layout uses each rule of the background plan, for the rule sheet.
//!
//! A wall's rule is counted once for each quarter of a cell, and a tunnel's pattern once for each cell.

use super::{Context, Pattern, Quarter, WallRule};
use hedgerow_core::layout::{CellKind, Layout};
use hedgerow_core::pause;

/// A rule of the background plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Wall(WallRule, Quarter),
    Tunnel(Pattern),
}

impl Usage {
    /// Whether a cell is planned by it.
    pub fn applies(self, context: &Context) -> bool {
        match self {
            Usage::Wall(rule, quarter) => {
                context.kind() != CellKind::Floor && WallRule::of(context, quarter) == rule
            }
            Usage::Tunnel(pattern) => {
                context.kind() == CellKind::Tunnel && Pattern::of(context) == pattern
            }
        }
    }
}

/// How often a layout uses each rule.
#[derive(Clone, Debug, Default)]
pub struct Census {
    walls: [[u32; 4]; WallRule::ALL.len()],
    tunnels: [u32; 16],
}

impl Census {
    pub fn of(layout: &Layout) -> Self {
        let mut census = Self::default();
        let map = layout.size().area();
        let rows = map.rows().inspect(|_| pause::point());
        for cell in rows.flat_map(|y| map.row(y).cells()) {
            if layout.shown_kind(cell) == CellKind::Floor {
                continue;
            }
            let context = Context::of(layout, cell);
            for quarter in Quarter::ALL {
                census.walls[WallRule::of(&context, quarter) as usize][quarter as usize] += 1;
            }
            if context.kind() == CellKind::Tunnel {
                census.tunnels[Pattern::of(&context) as usize] += 1;
            }
        }
        census
    }

    pub fn count(&self, usage: Usage) -> u32 {
        match usage {
            Usage::Wall(rule, quarter) => self.walls[rule as usize][quarter as usize],
            Usage::Tunnel(pattern) => self.tunnels[pattern as usize],
        }
    }
}
