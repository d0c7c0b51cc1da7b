//! Finds the links that cannot be drawn without crossing others. This needs no map and no seed.

use super::graph::{Block, Graph, GraphEdge};
use super::planar::Drafter;
use super::work::allowance::FINDING_CROSSINGS;
use super::work::{Charge, Work};
use crate::chance::Key;
use crate::grid::Sets;

/// Returns the links to leave out so that the rest can be drawn, in order. Links that are listed later are left out
/// before earlier ones, and no link is left out if that would cut a room off.
pub fn crossing_links(rooms: usize, links: &[[usize; 2]]) -> Vec<usize> {
    let mut crossing = Vec::new();
    let mut work = Work::default();
    for block in looped_blocks(rooms, links.iter().copied().enumerate()) {
        // A block too large to test is left to the search, which makes what links it can.
        let is_testable =
            Drafter::new(&block).charge().price() < FINDING_CROSSINGS || is_too_dense(&block);
        if is_testable && !can_draw(&block, &mut work) {
            crossing.extend(crossing_in(rooms, &block, &mut work));
        }
    }
    crossing.sort_unstable();
    crossing
}

/// The blocks with enough loops to hold a crossing. The smallest graph that cannot be drawn has four.
fn looped_blocks(rooms: usize, edges: impl IntoIterator<Item = GraphEdge>) -> Vec<Block> {
    let graph = Graph::new(rooms, edges);
    let mut depths = vec![0; rooms];
    let mut blocks = Vec::new();
    for room in 0..rooms {
        if depths[room] == 0 {
            let found = graph.blocks(room, &mut depths).into_iter();
            blocks.extend(found.map(Block::new).filter(|block| block.loops() >= 4));
        }
    }
    blocks
}

/// Whether a block has more links than Euler's formula allows a drawing without crossings.
fn is_too_dense(block: &Block) -> bool {
    block.edges.len() + 6 > 3 * block.rooms.len()
}

fn can_draw(block: &Block, work: &mut Work) -> bool {
    if is_too_dense(block) {
        return false;
    }
    let drafter = Drafter::new(block);
    work.charge(drafter.charge());
    drafter.draw(&mut Key(0).stream()).is_some()
}

/// Keeps a spanning tree of the block, and adds the other links in runs. A run doubles while its links can be drawn and
/// halves when they cannot, which saves testing each link alone.
fn crossing_in(rooms: usize, block: &Block, work: &mut Work) -> Vec<usize> {
    let mut joined = Sets::new(rooms);
    let (mut kept, others): (Vec<GraphEdge>, Vec<GraphEdge>) = block
        .edges
        .iter()
        .partition(|(_, [a, b])| joined.join(*a as u32, *b as u32));
    let mut crossing = Vec::new();
    let mut waiting = others.as_slice();
    let mut run = 1;
    while !waiting.is_empty() && work.done() < FINDING_CROSSINGS {
        let (added, rest) = waiting.split_at(run.min(waiting.len()));
        work.charge(Charge::BlockSearch {
            rooms,
            links: kept.len(),
        });
        let blocks = looped_blocks(rooms, kept.iter().chain(added).copied());
        if blocks.iter().all(|block| can_draw(block, work)) {
            kept.extend(added);
            waiting = rest;
            run *= 2;
        } else if let [(link, _)] = added {
            crossing.push(*link);
            waiting = rest;
            run = 1;
        } else {
            run = added.len() / 2;
        }
    }
    crossing.extend(waiting.iter().map(|(link, _)| link));
    crossing
}
