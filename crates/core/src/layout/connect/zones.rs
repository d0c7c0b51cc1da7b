//! What is joined to what, while connect digs round links.
//!
//! A zone is a listed room, or a piece of the floor and tunnel that no room holds. The corridors of links are in none.
//! Zones are *joined* if there is any way between them, and *open* to each other if there is one that is no link. A
//! connection that touched two zones which are joined but not open would be a way round a link.

use crate::grid::{Cell, Grid, Pieces, Sets};
use crate::layout::flag::{CLAIMED, FLOOR, GATED, TUNNEL};
use crate::layout::{LinkState, Node, PlacedLink, Plot};

const NONE: u32 = u32::MAX;

pub struct JoinedZones {
    of_cells: Grid<u32>,
    /// For each listed room, whether a link was made to it.
    linked: Vec<bool>,
    /// For each zone, whether it has cells and no gate.
    ungated: Vec<bool>,
    joined: Sets,
    open: Sets,
}

impl JoinedZones {
    pub fn of(plot: &Plot, links: &[PlacedLink]) -> Self {
        let frame = plot.flags.frame;
        let rooms = plot.sizes.len();
        let mut of_cells = plot.nodes.map(|node| match node {
            Node::WALL => NONE,
            room => room.index() as u32,
        });
        let pieces = Pieces::matching(&plot.flags, FLOOR | TUNNEL, CLAIMED);
        for (run, piece) in pieces.runs() {
            of_cells.values[run].fill((rooms + piece) as u32);
        }
        let mut zones = Self {
            of_cells,
            linked: vec![false; rooms],
            ungated: vec![false; rooms + pieces.count],
            joined: Sets::new(rooms + pieces.count),
            open: Sets::new(rooms + pieces.count),
        };
        for link in links.iter().filter(|link| link.state == LinkState::Made) {
            let [from, to] = link.rooms.map(|room| room.index());
            zones.linked[from] = true;
            zones.linked[to] = true;
            zones.joined.join(from as u32, to as u32);
            for &cell in &link.cells {
                zones.of_cells.set(cell, NONE);
            }
        }
        for index in 0..frame.slots() {
            let Some(zone) = zones.at(index) else {
                continue;
            };
            zones.ungated[zone as usize] = plot.flags[index] & GATED == 0;
            for next in [index + 1, index + frame.stride] {
                if let Some(other) = zones.at(next)
                    && other != zone
                    && zones.leads_through(plot, index)
                    && zones.leads_through(plot, next)
                {
                    zones.joined.join(zone, other);
                    if !(zones.is_linked(zone) && zones.is_linked(other)) {
                        zones.open.join(zone, other);
                    }
                }
            }
        }
        zones
    }

    pub fn at(&self, index: usize) -> Option<u32> {
        Some(self.of_cells[index]).filter(|&zone| zone != NONE)
    }

    pub fn of_cell(&self, cell: Cell) -> Option<u32> {
        self.at(self.of_cells.frame.index(cell))
    }

    pub fn count(&self) -> usize {
        self.ungated.len()
    }

    /// The two zones at each edge where different ones touch.
    pub fn touching(&self) -> impl Iterator<Item = [u32; 2]> {
        let frame = self.of_cells.frame;
        let cells = (0..frame.slots()).filter_map(|index| Some((index, self.at(index)?)));
        cells.flat_map(move |(index, zone)| {
            let beside = [index + 1, index + frame.stride].map(|next| self.at(next));
            let others = beside
                .into_iter()
                .flatten()
                .filter(move |&other| other != zone);
            others.map(move |other| [zone, other])
        })
    }

    pub fn set(&mut self, index: usize, zone: u32) {
        self.of_cells[index] = zone;
    }

    pub fn is_linked(&self, zone: u32) -> bool {
        self.linked.get(zone as usize) == Some(&true)
    }

    /// Whether a cell counts as a way between its neighbours. A gated room does only if it is linked.
    pub fn leads_through(&self, plot: &Plot, index: usize) -> bool {
        plot.flags[index] & GATED == 0 || self.is_linked(self.of_cells[index])
    }

    pub fn are_joined(&mut self, a: u32, b: u32) -> bool {
        self.joined.find(a) == self.joined.find(b)
    }

    /// Whether something that touched all of these zones would be a way round a link.
    pub fn would_bypass_a_link(&mut self, zones: &[u32]) -> bool {
        let mut sets = Vec::new();
        for &zone in zones {
            sets.push((self.joined.find(zone), self.open.find(zone)));
        }
        sets.sort_unstable();
        sets.dedup();
        sets.windows(2).any(|pair| pair[0].0 == pair[1].0)
    }

    pub fn open_to_each_other(&mut self, zones: &[u32]) {
        for pair in zones.windows(2) {
            self.joined.join(pair[0], pair[1]);
            self.open.join(pair[0], pair[1]);
        }
    }

    /// For each zone, whether it is joined to one without a gate.
    pub fn joined_to_ungated(&mut self) -> Vec<bool> {
        let zones = 0..self.ungated.len() as u32;
        let mut by_set = vec![false; self.ungated.len()];
        for zone in zones.clone() {
            by_set[self.joined.find(zone) as usize] |= self.ungated[zone as usize];
        }
        zones
            .map(|zone| by_set[self.joined.find(zone) as usize])
            .collect()
    }
}
