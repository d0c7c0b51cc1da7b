//! Where a room is wanted, and what it costs to put the room anywhere else. The cost of its corridors is not part of
//! this.

use super::board::Board;
use super::costs;
use super::geometry::{SketchPoint, distance, minus, plus};
use super::outcome::Pull;
use super::placed_body::PlacedBody;
use super::problem::AllowedPlace;
use super::search::Search;
use crate::grid::Cell;

/// When a room's neighbours have strayed from the sketch, its target follows them by this many hundredths. That is a
/// compromise between short links to them and the sketch, in which the loops close.
const FOLLOWING: i64 = 50;

#[derive(Default)]
pub struct Aim {
    pull: Pull,
    cell: Cell,
    /// The cost of each cell between the room's centre and `cell`.
    per_cell: i32,
    /// The cost, in quarters, of the square of the distance by which the room strays too far from `cell`.
    stray_cost: i32,
    /// The weight of the cost of having little open ground round the room.
    crowding: i32,
    reach_limits: Vec<ReachLimit>,
}

/// A placed room two links away. The room between them is not placed yet, and will have to reach both.
struct ReachLimit {
    centre: Cell,
    /// How far from `centre` the room may be while the room between them still needs no corridor.
    reach: i32,
}

impl Aim {
    /// A sketched room aims at its place in the sketch, and any other room at the middle of its group.
    pub fn of(search: &Search, room: usize) -> Self {
        let aim = match search.plan.target(room) {
            Some(target) => Self::at_target(search, room, target),
            None => Self::at_middle(search, room),
        };
        Self {
            reach_limits: reach_limits(search, room),
            ..aim
        }
    }

    /// An aim for which every place costs the same, for a room that has only to keep its links short.
    pub fn anywhere(middle: Cell) -> Self {
        Self {
            cell: middle,
            ..Self::default()
        }
    }

    fn at_target(search: &Search, room: usize, target: Cell) -> Self {
        let Search { board, plan, .. } = search;
        let neighbours = search.links.of(room);
        let drifts = neighbours.iter().filter_map(|next| {
            let drift = minus(
                board.placement(next.room)?.centre(),
                plan.target(next.room)?,
            );
            Some(SketchPoint::of(drift))
        });
        Self {
            pull: match board.problem.rooms[room].site {
                AllowedPlace::Within(_) => Pull::Within,
                _ if target == plan.middle() => Pull::Middle,
                _ => Pull::Sketch,
            },
            cell: plus(target, (SketchPoint::mean(drifts) * FOLLOWING / 100).cell()),
            per_cell: costs::FROM_SKETCH,
            // No later room hangs from a leaf, so a leaf may stray.
            stray_cost: if neighbours.len() > 1 {
                plan.stray_cost()
            } else {
                0
            },
            ..Self::default()
        }
    }

    /// A leaf keeps the dungeon compact. A room with others beyond it looks for open ground for them instead.
    fn at_middle(search: &Search, room: usize) -> Self {
        let (pull, per_cell, crowding) = match search.links.forest().beyond[room] {
            0 => (Pull::Middle, costs::FROM_MIDDLE, 0),
            1..4 => (Pull::OpenGround, costs::BRANCH_FROM_MIDDLE, costs::CROWDING),
            _ => (
                Pull::OpenGround,
                costs::BRANCH_FROM_MIDDLE,
                2 * costs::CROWDING,
            ),
        };
        Self {
            pull,
            cell: search.plan.middle(),
            per_cell,
            crowding,
            ..Self::default()
        }
    }

    pub fn pull(&self) -> Pull {
        self.pull
    }

    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whether it matters so much that the room keeps to the sketch that a corridor may be worth it.
    pub fn keeps_to_sketch(&self) -> bool {
        self.stray_cost > 0
    }

    pub fn distance_cost(&self, placement: &PlacedBody) -> i32 {
        let centre = placement.centre();
        let off = distance(centre, self.cell);
        let astray = (off - placement.body.span * costs::FREE_STRAYING / 100).max(0);
        let mut cost =
            self.per_cell * off + self.stray_cost * astray * astray.min(costs::QUADRATIC_UP_TO) / 4;
        for limit in &self.reach_limits {
            cost += costs::OVERSTRETCH * (distance(centre, limit.centre) - limit.reach).max(0);
        }
        cost
    }

    /// The cost grows with the share of the cells within one span of the room that are taken.
    pub fn crowding_cost(&self, board: &Board, placement: &PlacedBody) -> i32 {
        if self.crowding == 0 {
            return 0;
        }
        let around = placement.bounds().grown(placement.body.span);
        let cells = around.width() * around.height();
        let taken = board.floor().count(around) + cells - board.ground().count(around);
        (4 * i64::from(self.crowding) * i64::from(taken) / i64::from(cells)) as i32
    }
}

fn reach_limits(search: &Search, room: usize) -> Vec<ReachLimit> {
    let Search {
        board, links, plan, ..
    } = search;
    let mut limits = Vec::new();
    for next in links
        .of(room)
        .iter()
        .filter(|next| !board.is_placed(next.room))
    {
        for far in links.of(next.room) {
            if let Some(placement) = board.placement(far.room) {
                let [first, second] = [next.link, far.link]
                    .map(|link| board.length_beyond_wall(&board.problem.links[link]));
                let across_rooms =
                    (plan.span(room) + placement.body.span) / 2 + plan.span(next.room) * 3 / 4;
                limits.push(ReachLimit {
                    centre: placement.centre(),
                    reach: across_rooms + first + second,
                });
            }
        }
    }
    limits
}
