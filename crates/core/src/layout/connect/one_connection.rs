//! Looks over one connection that the flood has found, and digs it unless it would spoil something.

use super::digger::{Digger, Path};
use super::digging::{touches_a_gate, wants_tunnel};
use super::record::{Connection, ConnectionReason};
use crate::layout::flag::{FLOOR, TUNNEL};

impl Digger<'_> {
    /// Digs a connection unless it would spoil a lock or a link, or touch guarded floor. Returns whether it was dug.
    pub fn dig(&mut self, path: &Path, reason: ConnectionReason) -> bool {
        let tunnel = wants_tunnel(self.level, self.seed, &path.meeting)
            && !touches_a_gate(&self.plot.flags, &path.cells);
        let ends = self.zones_at(path.ends.map(|end| end as usize));
        if self.spoils_a_lock(&ends, reason) {
            return false;
        }
        let keeps_walls_thick = self
            .thick
            .as_ref()
            .is_none_or(|thick| thick.allows(&path.cells));
        let width = self.level.settings.corridor_width;
        if let Some(width) = width.or((!keeps_walls_thick).then_some(1))
            && self.dig_wide(path, if tunnel { 1 } else { width }, tunnel, reason)
        {
            self.note_way(&ends);
            let ends = path.ends.into_iter().map(|end| end as usize);
            let ends = ends.filter(|&end| self.zones.leads_through(self.plot, end));
            let zones: Vec<u32> = ends.filter_map(|end| self.zones.at(end)).collect();
            self.zones.open_to_each_other(&zones);
            return true;
        }
        if !self.may_squeeze && !self.ends_at_a_tunnel(path) {
            return false;
        }
        if keeps_walls_thick {
            return self.dig_as_found(path, &[], tunnel, reason);
        }
        // A loop is not worth a misshapen corridor.
        reason != ConnectionReason::Extra && self.dig_with_slivers(path, tunnel, reason)
    }

    /// Digs a way with the walls that it would leave too thin, or else closes it to later floods.
    fn dig_with_slivers(&mut self, path: &Path, tunnel: bool, reason: ConnectionReason) -> bool {
        let thick = self.thick.as_ref();
        if let Some(slivers) = thick.and_then(|thick| thick.slivers_of(&path.cells, self.plot)) {
            let tunnel = tunnel && !touches_a_gate(&self.plot.flags, &slivers);
            if self.dig_as_found(path, &slivers, tunnel, reason) {
                self.connections.slivers.extend(slivers);
                return true;
            }
        }
        if let Some(thick) = &mut self.thick {
            thick.close(&path.cells);
        }
        false
    }

    /// Digs the flood's own way and these slivers, unless they would spoil a lock or a link, or touch guarded floor.
    fn dig_as_found(
        &mut self,
        path: &Path,
        slivers: &[u32],
        tunnel: bool,
        reason: ConnectionReason,
    ) -> bool {
        let Some(zones) = self.zones_touched(&path.cells, slivers) else {
            return false;
        };
        if reason != ConnectionReason::Extra && self.zones.would_bypass_a_link(&zones) {
            return false;
        }
        let frame = self.plot.flags.frame;
        let beside = self.zones_at(
            path.cells
                .iter()
                .chain(slivers)
                .flat_map(|&index| frame.neighbours(index as usize)),
        );
        if self.spoils_a_lock(&beside, reason) {
            return false;
        }
        self.note_way(&beside);
        let ends_at_a_guarded_room = path.ends.iter().any(|&end| self.is_guarded(end as usize));
        let mouths = (ends_at_a_guarded_room && !tunnel).then_some(1);
        self.zones.open_to_each_other(&zones);
        let start = self.connections.cells.len() as u32;
        for cells in [&path.cells[..], slivers] {
            self.dig_corridor(cells, path.ends, tunnel, mouths.is_some());
        }
        self.connections.list.push(Connection {
            cells: start..self.connections.cells.len() as u32,
            ends: path.ends,
            tunnel,
            reason,
            mouths,
        });
        true
    }

    fn zones_at(&self, cells: impl IntoIterator<Item = usize>) -> Vec<u32> {
        cells
            .into_iter()
            .filter_map(|index| self.zones.at(index))
            .collect()
    }

    fn spoils_a_lock(&mut self, touched: &[u32], reason: ConnectionReason) -> bool {
        let spoils = self
            .locks
            .as_mut()
            .is_some_and(|locks| locks.forbid(touched));
        self.has_spared_a_lock |= spoils && reason != ConnectionReason::Extra;
        spoils
    }

    fn note_way(&mut self, touched: &[u32]) {
        if let Some(locks) = &mut self.locks {
            locks.open(touched);
        }
    }

    /// The zones that a way and its slivers would join. None if any cell but the way's first and last touches guarded
    /// floor.
    fn zones_touched(&self, cells: &[u32], slivers: &[u32]) -> Option<Vec<u32>> {
        let frame = self.plot.flags.frame;
        let mut zones = Vec::new();
        for (place, &index) in cells.iter().chain(slivers).enumerate() {
            let is_an_end = place == 0 || place + 1 == cells.len();
            for next in frame.neighbours(index as usize) {
                if self.plot.flags[next] & (FLOOR | TUNNEL) == 0 {
                    continue;
                }
                if self.is_guarded(next) && !is_an_end {
                    return None;
                }
                let zone = self.zones.at(next)?;
                if self.zones.leads_through(self.plot, next) {
                    zones.push(zone);
                }
            }
        }
        zones.dedup();
        Some(zones)
    }
}
