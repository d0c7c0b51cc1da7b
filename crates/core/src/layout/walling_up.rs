//! A layout as a player sees it who has not found some of its rooms.

use std::sync::Arc;

use super::{Layout, Node, passage};
use crate::grid::{Cell, Grid, Pieces};

impl Layout {
    /// A copy to draw, in which some nodes are wall with all that stands in them. They are given in order.
    pub fn with_wall_for(&self, hidden: &[Node]) -> Layout {
        let is_hidden = |node: Node| hidden.binary_search(&node).is_ok();
        let frame = self.nodes.frame;
        let mut shown = self.clone();
        let mut wall_up = |index: usize| {
            shown.nodes[index] = Node::WALL;
            passage::close(&mut shown.sides, frame.cell(index));
            shown.uncover(frame.cell(index));
        };
        for (index, &node) in self.nodes.values.iter().enumerate() {
            if node != Node::WALL && is_hidden(node) {
                wall_up(index);
            }
        }

        // An obstacle is in no room, so a clump of them goes with the floor beside it.
        let mut obstacles = Grid::new(self.size(), 0);
        for cell in self.obstacles() {
            obstacles.set(cell, 1);
        }
        let clumps = Pieces::matching(&obstacles, 1, 0);
        let mut is_by_shown = vec![false; clumps.count];
        let mut is_by_hidden = vec![false; clumps.count];
        for (run, clump) in clumps.runs() {
            for next in run.flat_map(|index| frame.around(index)) {
                match self.nodes[next] {
                    Node::WALL => {}
                    node if is_hidden(node) => is_by_hidden[clump] = true,
                    _ => is_by_shown[clump] = true,
                }
            }
        }
        for (run, clump) in clumps.runs() {
            if is_by_hidden[clump] && !is_by_shown[clump] {
                for index in run {
                    wall_up(index);
                }
            }
        }

        if let Some(art) = shown.art.take() {
            let is_walled_up = |&cell: &Cell| shown.is_wall(cell) && !self.is_wall(cell);
            let mut art = Arc::unwrap_or_clone(art);
            art.hidden = self.size().area().cells().filter(is_walled_up).collect();
            shown.art = Some(Arc::new(art));
        }
        shown.markers.retain(|marker| {
            let node = marker.room.unwrap_or(self.node_at(marker.cell));
            !is_hidden(node)
        });
        shown
    }
}
