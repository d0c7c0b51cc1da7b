//! Where a room's label goes: on its cell that is nearest to the middle of what is in view of it.
//!
//! Only the area that is asked about is read, run by run, so the cost does not grow with the map.

use std::collections::BTreeMap;

use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{Layout, Node};

/// The rooms and tunnel networks with a cell in an area of the map, by node, each with that cell.
pub fn middles(layout: &Layout, area: Area) -> BTreeMap<Node, Cell> {
    let runs = runs_in(layout, area);
    let mut bounds = BTreeMap::<Node, Area>::new();
    for &(node, run) in &runs {
        let around = bounds.entry(node).or_default();
        *around = around.union(run);
    }
    let mut middles = BTreeMap::<Node, Cell>::new();
    for (node, run) in runs {
        let centre = bounds[&node].centre();
        let nearest = run.nearest(centre);
        let best = middles.entry(node).or_insert(nearest);
        if nearest.distance(centre) < best.distance(centre) {
            *best = nearest;
        }
    }
    middles
}

/// Each stretch of a row that belongs to one node.
fn runs_in(layout: &Layout, area: Area) -> Vec<(Node, Area)> {
    let mut runs = Vec::new();
    for y in area.rows() {
        let row = &layout.nodes.row(y)[area.left as usize..area.right as usize];
        let mut x = area.left;
        for run in row.chunk_by(|a, b| a == b) {
            let length = run.len() as i32;
            if run[0] != Node::WALL {
                runs.push((run[0], Area::sized(Cell::new(x, y), length, 1)));
            }
            x += length;
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_a_ring_is_on_the_ring_and_in_view() {
        let layout = hedgerow_testing::level(&[".....", ".###.", "....."], "").generate(0);
        let whole = layout.size().area();
        assert_eq!(middles(&layout, whole)[&Node::new(0)], Cell::new(2, 0));
        let right_end = Area { left: 4, ..whole };
        assert_eq!(middles(&layout, right_end)[&Node::new(0)], Cell::new(4, 1));
    }
}
