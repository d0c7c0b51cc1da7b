//! Floor that no room owns joins a room or becomes a hall.

use super::flag::{CLAIMED, FLOOR, GATED};
use super::{Node, Plot};
use crate::grid::Pieces;

const LARGEST_SCRAP: u32 = 4;

pub fn find(plot: &mut Plot) {
    let pieces = Pieces::matching(&plot.flags, FLOOR, CLAIMED);
    let (frame, sizes) = (plot.flags.frame, pieces.sizes());
    let mut rooms = vec![Node::WALL; pieces.count];
    for (run, piece) in pieces
        .runs()
        .filter(|&(_, piece)| sizes[piece] <= LARGEST_SCRAP)
    {
        let beside = run
            .flat_map(|index| frame.neighbours(index))
            .filter(|&next| plot.flags[next] & GATED == 0);
        rooms[piece] = beside
            .map(|next| plot.nodes[next])
            .fold(rooms[piece], Node::min);
    }
    for (run, piece) in pieces.runs() {
        if rooms[piece] == Node::WALL {
            rooms[piece] = plot.add_hall(run.start);
        }
        plot.sizes[rooms[piece].index()] += run.len() as u32;
        plot.nodes.values[run].fill(rooms[piece]);
    }
}
