//! Which shapes of wall the examples have.

use std::collections::BTreeSet;

use super::board::{Beyond, Board, Kind};
use super::view::{Steps, each_step};
use crate::rules::Neighbourhood;
use hedgerow_core::grid::{Area, Cell};

/// An example whose walls are all thicker than this has just not drawn a thin one, as a single room has not.
const MAX_HABIT: i32 = 3;

pub fn shown(board: &Board) -> BTreeSet<Neighbourhood> {
    let mut shown = BTreeSet::new();
    for index in board.teaching() {
        let seen =
            Neighbourhood::of(|step| board.kind_at(index, step, Beyond::Repeat) == Kind::Wall);
        let is_drawn = |step| {
            board
                .stepped(index, step)
                .is_some_and(|at| board.spots[at].teaches)
        };
        // The corner of a room seems to lie deep in rock only because the map ends there.
        let is_new_rock = seen == Neighbourhood::SOLID && !shown.contains(&seen);
        if !is_new_rock || Area::of(Cell::new(0, 0)).grown(2).cells().all(is_drawn) {
            shown.insert(seen);
        }
    }
    shown
}

/// The thinnest wall that the examples have, across and down. `asked` is what the rules of walls look at.
pub fn thickness(board: &Board, asked: Steps) -> (u32, u32) {
    // A wall must be so thick that no cell sees floor both ways, or it would need a tile that was never shown.
    let sight = Area::around(each_step(asked).chain([Cell::new(0, 0)]));
    let needed = |seen: i32| (seen - 1).max(1);
    let is_edge = |&index: &usize| {
        board.is_wall(index) && board.neighbours(index).any(|other| !board.is_wall(other))
    };
    let mut edges: Vec<usize> = board.teaching().filter(is_edge).collect();
    // A few basins that jut from a wall do not show how thin walls are drawn.
    let mut stout = edges.clone();
    stout.retain(|&index| lies_in_block(board, index, 2, 2));
    if edges.len() - stout.len() <= edges.len() / 25 {
        edges = stout;
    }
    let holds = |across, down| {
        edges
            .iter()
            .all(|&index| lies_in_block(board, index, across, down))
    };
    let thickest = |needed: i32, holds: &dyn Fn(i32) -> bool| {
        let habit = needed.max(MAX_HABIT);
        let found = (2..=habit + 1)
            .take_while(|&side| holds(side))
            .last()
            .unwrap_or(1);
        if found > habit { needed } else { found }
    };
    let across = thickest(needed(sight.width()), &|across| holds(across, 1));
    let down = thickest(needed(sight.height()), &|down| holds(across, down));
    (across as u32, down as u32)
}

fn lies_in_block(board: &Board, index: usize, across: i32, down: i32) -> bool {
    let is_wall = |step| board.kind_at(index, step, Beyond::All(Kind::Wall)) == Kind::Wall;
    let mut corners = Area::sized(Cell::new(1 - across, 1 - down), across, down).cells();
    corners.any(|corner| Area::sized(corner, across, down).cells().all(is_wall))
}
