//! A connection at the level's `corridor_width`. It is routed as a link between two fixed rooms is, on the part of the
//! map round the way that the flood found.

use rustc_hash::FxHashSet;

use super::digger::{Digger, Path};
use super::record::{Connection, ConnectionReason};
use crate::chance::{Key, Purpose};
use crate::grid::{Area, Cell};
use crate::layout::flag::FLOOR;
use crate::layout::linking::{Window, figures};
use crate::layout::placing::{Passage, RoomFigure};
use crate::layout::{Node, grower, mark};
use crate::level::RoomIndex;

/// How far from the flood's way the rooms at its ends are looked at.
const REACH: i32 = 12;

impl Digger<'_> {
    /// Digs a connection as wide as fits, up to `widest`. Returns whether any width fitted.
    pub fn dig_wide(
        &mut self,
        path: &Path,
        widest: u32,
        tunnel: bool,
        reason: ConnectionReason,
    ) -> bool {
        let frame = self.plot.flags.frame;
        if self.ends_at_a_tunnel(path) {
            return false;
        }
        let way = path.cells.iter().chain(&path.ends);
        let near = Area::around(way.map(|&index| frame.cell(index as usize))).grown(REACH);
        let thickness = self.level.settings.thickness();
        let window = thickness
            .around(near.grown(widest as i32 + 1))
            .intersection(frame.size.area());
        let key = Key::new(Purpose::Route, self.seed).with(path.meeting.order.0);
        let ends = path.ends.map(|end| {
            let (figure, corner) = self.figure_at(end as usize, near);
            (
                figure.with_walls(thickness, self.opens_stacked_sockets),
                corner,
            )
        });
        let mut window = Window::new(self.plot, window, thickness, key, ends);
        for width in (1..=widest).rev() {
            // A narrower corridor is better than one that goes a long way round.
            let longest = 2 * path.cells.len() as u32 + 4 * (width + thickness.most() as u32);
            if let Some(passage) = window.route(width, longest, tunnel)
                && self.keeps_walls_thick(&passage)
            {
                self.dig_passage(&passage, path.ends, tunnel, reason);
                return true;
            }
        }
        false
    }

    fn keeps_walls_thick(&self, passage: &Passage) -> bool {
        let frame = self.plot.flags.frame;
        let cells = passage.kept_cells().into_iter();
        let cells = Vec::from_iter(cells.map(|cell| frame.index(cell) as u32));
        self.thick.as_ref().is_none_or(|thick| thick.allows(&cells))
    }

    /// The room or the unowned floor that a cell is in, as far as it lies in an area.
    fn figure_at(&self, start: usize, area: Area) -> (RoomFigure, Cell) {
        let frame = self.plot.flags.frame;
        let node = self.plot.nodes[start];
        let mut seen = FxHashSet::from_iter([start]);
        let mut waiting = vec![start];
        let mut cells = Vec::new();
        while let Some(index) = waiting.pop() {
            cells.push(frame.cell(index));
            for next in frame.neighbours(index) {
                let belongs = self.plot.nodes[next] == node && self.plot.flags[next] & FLOOR != 0;
                if belongs && area.contains(frame.cell(next)) && seen.insert(next) {
                    waiting.push(next);
                }
            }
        }
        match room_of(node) {
            Some(room) => figures::of_built(self.growth.built(room), &cells),
            None => RoomFigure::of_cells(&cells),
        }
    }

    fn dig_passage(
        &mut self,
        passage: &Passage,
        ends: [u32; 2],
        tunnel: bool,
        reason: ConnectionReason,
    ) {
        let frame = self.plot.flags.frame;
        let on_map = |cell: &Cell| frame.index(*cell) as u32;
        let start = self.connections.cells.len() as u32;
        let cells: Vec<u32> = passage.cells.iter().map(on_map).collect();
        self.dig_corridor(&cells, ends, tunnel, true);
        for (end, mouth) in ends.into_iter().zip(&passage.mouths) {
            let squared: Vec<u32> = mouth.squared.iter().map(on_map).collect();
            self.square_off(end, &squared);
        }
        self.connections.list.push(Connection {
            cells: start..self.connections.cells.len() as u32,
            ends: passage.mouths.each_ref().map(|mouth| on_map(&mouth.cell)),
            tunnel,
            reason,
            mouths: (!tunnel).then_some(passage.mouths[0].width as u8),
        });
    }

    /// Makes cells part of whatever the cell at `end` is in.
    fn square_off(&mut self, end: u32, cells: &[u32]) {
        self.dig_corridor(cells, [end; 2], false, false);
        let Some(room) = room_of(self.plot.nodes[end as usize]) else {
            return;
        };
        grower::give(self.plot, room, &self.level.graph.rooms[room], cells);
        if self.plot.marks.has(end as usize, mark::GUARDED) {
            for &index in cells {
                self.plot
                    .marks
                    .add(self.plot.flags.frame, index as usize, mark::GUARDED);
            }
        }
    }
}

/// There are no halls yet, so every node is a listed room.
fn room_of(node: Node) -> Option<RoomIndex> {
    (node != Node::WALL).then(|| RoomIndex::new(node.index()))
}
