//! Floor that no room owns joins a room or becomes a hall.

use super::flag::{CLAIMED, FLOOR, GATED};
use super::{Node, Plot, mark};
use crate::grid::Pieces;
use crate::pause;

/// A piece of floor with at most this many cells joins the first ungated room beside it, and does not become a hall.
pub const LARGEST_SCRAP: u32 = 4;

pub fn find(plot: &mut Plot) {
    let pieces = Pieces::matching(&plot.flags, FLOOR, CLAIMED);
    pause::point();
    let mut rooms = rooms_of_scraps(plot, &pieces);
    for (run, piece) in pieces.runs() {
        if rooms[piece] == Node::WALL {
            rooms[piece] = plot.add_hall(run.start);
        }
        plot.sizes[rooms[piece].index()] += run.len() as u32;
        plot.nodes.values[run].fill(rooms[piece]);
    }
}

/// The room that each piece joins, or wall if it joins none.
fn rooms_of_scraps(plot: &Plot, pieces: &Pieces) -> Vec<Node> {
    let sizes = pieces.sizes();
    let mut rooms = vec![Node::WALL; pieces.count];
    let mut corridors = Vec::new();
    for (run, piece) in pieces.runs() {
        if sizes[piece] > LARGEST_SCRAP {
            continue;
        }
        for index in run {
            if plot.marks.has(index, mark::CORRIDOR) {
                corridors.push(piece);
            }
            for beside in plot.flags.frame.neighbours(index) {
                if plot.flags[beside] & GATED == 0 {
                    rooms[piece] = rooms[piece].min(plot.nodes[beside]);
                }
            }
        }
    }
    for piece in corridors {
        rooms[piece] = Node::WALL;
    }
    rooms
}
