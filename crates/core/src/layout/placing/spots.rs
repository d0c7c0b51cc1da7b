//! Samples the places where a room could stand, each with a quick guess at its cost.
//!
//! Most face a room that it is linked to, through a doorway or a straight corridor. Others are scattered round where
//! it is wanted. Each sample has a hash of its own, so that losing one leaves the others as they were.

use super::board::Stand;
use super::costs;
use super::geometry::{Point, ahead, distance, is_vertical, minus, plus, steps_to};
use super::openings::Opening;
use super::outcome::Pull;
use super::problem::{AllowedPlace, Turns};
use super::search::Search;
use crate::chance::Key;
use crate::grid::{Area, Cell, Side};

/// How far a room goes with neighbours that have left the sketch, in hundredths.
const FOLLOWING: i64 = 50;

/// How widely to look.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Samples that face a linked room, for each link.
    pub facing: usize,
    pub scattered: u64,
    /// How far those are scattered, in halves of the room's span.
    pub radius: i32,
    /// How many of a room's turns are tried.
    pub turns: u64,
    /// How much worse than the likeliest so far a place may look, and still be kept.
    pub tolerance: i32,
    /// How many places are judged exactly, at most.
    pub judged: usize,
    /// How much longer than the gap that it spans a corridor may be, in the room's spans.
    pub detour: i32,
}

pub struct CandidateSpot<'a> {
    pub stand: Stand<'a>,
    /// What the place itself costs.
    pub cost: i32,
    /// That and what its links are likely to.
    pub guess: i32,
}

/// Where a room is wanted.
pub struct Aim {
    pub pull: Pull,
    cell: Cell,
    per_cell: i32,
    /// In quarters, for the square of the distance.
    firmness: i32,
    crowding: i32,
    /// Rooms that it must reach through one that is not placed: the middle of each, and how far off that may be.
    tethers: Vec<(Cell, i32)>,
}

/// The ways out of a standing room for one link.
struct Ways<'a> {
    link: usize,
    best_length: i32,
    longest: u32,
    /// Each with its line on the map.
    openings: Vec<(&'a Opening, Area)>,
}

impl<'a> Search<'a> {
    pub fn aim(&self, room: usize) -> Aim {
        let neighbours = &self.graph.neighbours[room];
        let mut tethers = Vec::new();
        for next in neighbours
            .iter()
            .filter(|next| self.board.stands[next.room].is_none())
        {
            for far in &self.graph.neighbours[next.room] {
                if let Some(stand) = self.board.stands[far.room] {
                    let links = [next.link, far.link]
                        .map(|link| self.board.best_length(&self.problem.links[link]) - 1);
                    let reach =
                        (self.span(room) + stand.body.span) / 2 + self.span(next.room) * 3 / 4;
                    tethers.push((stand.centre(), reach + links[0] + links[1]));
                }
            }
        }
        let Some(target) = self.plan.targets[room] else {
            let crowding = match self.forest.beyond[room] {
                0 => 0,
                1..4 => costs::CROWDING,
                _ => 2 * costs::CROWDING,
            };
            let pull = if crowding > 0 {
                Pull::OpenGround
            } else {
                Pull::Middle
            };
            return Aim {
                pull,
                cell: self.plan.middle,
                per_cell: if crowding > 0 {
                    costs::BRANCH_FROM_MIDDLE
                } else {
                    costs::FROM_MIDDLE
                },
                firmness: 0,
                crowding,
                tethers,
            };
        };
        let drifts = neighbours.iter().filter_map(|next| {
            let drift = minus(
                self.board.stands[next.room]?.centre(),
                self.plan.targets[next.room]?,
            );
            Some(Point::of(drift))
        });
        let pull = match self.problem.rooms[room].site {
            AllowedPlace::Within(_) => Pull::Within,
            _ if target == self.plan.middle => Pull::Middle,
            _ => Pull::Sketch,
        };
        Aim {
            pull,
            cell: plus(target, (Point::mean(drifts) * FOLLOWING / 100).cell()),
            per_cell: costs::FROM_SKETCH,
            firmness: if neighbours.len() > 1 {
                self.plan.firmness
            } else {
                0
            },
            crowding: 0,
            tethers,
        }
    }

    /// For a room that has only to keep its links short.
    pub fn aim_at_middle(&self) -> Aim {
        Aim {
            pull: Pull::Middle,
            cell: self.plan.middle,
            per_cell: 0,
            firmness: 0,
            crowding: 0,
            tethers: Vec::new(),
        }
    }

    /// The places that have space for a room, likeliest first, and how many were looked at.
    pub fn spots(
        &mut self,
        room: usize,
        links: &[usize],
        aim: &Aim,
        effort: Effort,
        key: Key,
        too_costly: i32,
    ) -> (Vec<CandidateSpot<'a>>, u32) {
        let Some(choice) = self.plan.choices[room] else {
            return (Vec::new(), 0);
        };
        let wanted = &self.problem.rooms[room];
        let shape = &wanted.choices[choice];
        let first_turn = wanted.shape_key.with(u64::MAX).below(8);
        let turned = |key: Key| {
            let turn = match shape.turns {
                Turns::Only(turn) => turn,
                Turns::Any if wanted.has_own_seed => first_turn as u8,
                Turns::Any => ((first_turn + key.below(effort.turns)) % 8) as u8,
            };
            Stand {
                body: shape.figure.turned(turn),
                choice,
                turn,
                corner: Cell::default(),
            }
        };
        let ways: Vec<Ways> = links.iter().map(|&link| self.ways(room, link)).collect();
        let mut spots = Vec::new();
        let mut looked_at = 0;
        let mut likeliest = too_costly.saturating_sub(effort.tolerance);
        let mut look_at = |stand: Stand<'a>, faced: Option<(usize, i32)>, key: Key| {
            looked_at += 1;
            let hopeless = too_costly.min(likeliest + effort.tolerance);
            let mut cost =
                Self::place_cost(&stand, aim) + key.with(9).below(costs::WHIM as u64) as i32;
            let mut guess = cost + faced.map_or(0, |(_, cost)| cost);
            if guess >= hopeless || !self.board.fits(room, &stand) {
                return;
            }
            let crowding = self.crowding(&stand, aim);
            cost += crowding;
            guess += crowding;
            for ways in ways
                .iter()
                .filter(|ways| faced.is_none_or(|(link, _)| link != ways.link))
            {
                guess += ways.guess(stand.bounds());
                if guess >= hopeless {
                    return;
                }
            }
            likeliest = likeliest.min(guess);
            spots.push(CandidateSpot { stand, cost, guess });
        };

        for ways in &ways {
            let other = self.board.stand(self.problem.links[ways.link].other(room));
            let outline = other.body.outline.len() as u64;
            for &(opening, line) in &ways.openings {
                let key = key
                    .with(self.problem.links[ways.link].key.0)
                    .with(opening.around as u64);
                let share = if opening.at_corner {
                    effort.facing / 3
                } else {
                    effort.facing
                };
                for sample in 0..(share as u64 + key.below(outline)) / outline {
                    let key = key.with(sample);
                    if let Some((stand, cost)) =
                        self.face(turned(key), ways, (opening, line), aim, key)
                    {
                        look_at(stand, Some((ways.link, cost)), key);
                    }
                }
            }
        }
        let standing = links.iter().map(|&link| {
            self.board
                .stand(self.problem.links[link].other(room))
                .centre()
        });
        let among = Point::mean(standing.map(Point::of)).cell();
        for sample in 0..effort.scattered {
            let key = key.with(sample);
            let is_aimed = links.is_empty() || (aim.firmness > 0 && sample.is_multiple_of(2));
            let around = if is_aimed { aim.cell } else { among };
            let mut stand = turned(key);
            let radius = 1
                + (i64::from(stand.body.span * effort.radius / 2) * sample as i64
                    / effort.scattered as i64) as i32;
            let off = |key: Key| key.below(2 * radius as u64 + 1) as i32 - radius;
            let centre = plus(around, Cell::new(off(key.with(1)), off(key.with(2))));
            stand.corner = minus(centre, stand.body.bounds.centre());
            if let AllowedPlace::Within(area) = wanted.site {
                stand.corner = minus(area.nearest(plus(stand.corner, shape.origin)), shape.origin);
            }
            look_at(stand, None, key);
        }
        spots.sort_by_cached_key(|spot| spot.guess);
        self.work += 100 + u64::from(looked_at) * 5 + (spots.len() * 5 * links.len()) as u64;
        (spots, looked_at)
    }

    fn ways(&self, room: usize, link: usize) -> Ways<'a> {
        let other = self.problem.links[link].other(room);
        let stand = self.board.stand(other);
        let usable = self
            .exits(other, link)
            .filter(|opening| self.board.leads_out(other, opening));
        Ways {
            link,
            best_length: self.board.best_length(&self.problem.links[link]),
            longest: self.problem.links[link].longest,
            openings: usable
                .map(|opening| (opening, stand.on_map(opening.line)))
                .collect(),
        }
    }

    /// Moves a room so that one of its openings faces another's, and gives the cost of the corridor between them.
    fn face(
        &self,
        mut stand: Stand<'a>,
        ways: &Ways,
        (theirs, line): (&Opening, Area),
        aim: &Aim,
        key: Key,
    ) -> Option<(Stand<'a>, i32)> {
        let link = &self.problem.links[ways.link];
        let openings = stand.body.openings(link.width);
        let pick = |key: Key| {
            openings.pick_facing(theirs.side.opposite(), |bound| {
                key.below(bound as u64) as usize
            })
        };
        let own = match pick(key.with(1))? {
            own if own.at_corner => pick(key.with(2))?,
            own => own,
        };
        let in_walls = theirs.depth + own.depth;
        let best = (ways.best_length - in_walls).max(1);
        stand.corner = minus(
            ahead(line.origin(), theirs.side, best - 1),
            own.line.origin(),
        );
        let (dx, dy) = theirs.side.delta();
        let to_aim = minus(aim.cell, stand.centre());
        let towards_aim = if aim.firmness > 0 {
            to_aim.x * dx + to_aim.y * dy
        } else {
            0
        };
        let extra = match key.with(3).below(8) {
            0..4 => 0,
            4..7 if towards_aim > stand.body.span / 2 => {
                towards_aim - key.with(4).below(stand.body.span as u64 / 2) as i32
            }
            4 => 0,
            5 => 1 + key.with(4).below(2) as i32,
            _ => 1 + key.with(4).below(towards_aim.max(stand.body.span) as u64) as i32,
        };
        let extra = extra.min(
            link.longest
                .saturating_sub((best + in_walls) as u32)
                .min(i32::MAX as u32) as i32,
        );
        stand.corner = ahead(stand.corner, theirs.side, extra);
        Some((stand, costs::corridor(extra, 0) + theirs.flaw + own.flaw))
    }

    fn place_cost(stand: &Stand, aim: &Aim) -> i32 {
        let centre = stand.centre();
        let off = distance(centre, aim.cell);
        let astray = (off - stand.body.span * costs::PLAY / 100).max(0);
        let mut cost = aim.per_cell * off + aim.firmness * astray * astray.min(costs::CELL) / 4;
        for &(cell, reach) in &aim.tethers {
            cost += costs::OVERSTRETCH * (distance(centre, cell) - reach).max(0);
        }
        cost
    }

    fn crowding(&self, stand: &Stand, aim: &Aim) -> i32 {
        if aim.crowding == 0 {
            return 0;
        }
        let around = stand.bounds().grown(stand.body.span);
        let cells = around.width() * around.height();
        let taken = self.board.floor.count(around) + cells - self.board.ground.count(around);
        (4 * i64::from(aim.crowding) * i64::from(taken) / i64::from(cells)) as i32
    }
}

impl Ways<'_> {
    /// What the link would cost if the room filled its bounds and nothing were in the way.
    fn guess(&self, bounds: Area) -> i32 {
        let guess = |&(opening, line): &(&Opening, Area)| {
            let is_in_line = match is_vertical(opening.side) {
                true => bounds.left < line.left && line.right < bounds.right,
                false => bounds.top < line.top && line.bottom < bounds.bottom,
            };
            let lies_ahead = match opening.side {
                Side::Up => bounds.top < line.top,
                Side::Down => bounds.bottom > line.bottom,
                Side::Left => bounds.left < line.left,
                Side::Right => bounds.right > line.right,
            };
            let bends = if lies_ahead {
                i32::from(!is_in_line)
            } else {
                2
            };
            let length = steps_to(line.origin(), bounds) + 3 * bends;
            let is_too_long = length as u32 > self.longest;
            costs::corridor((length - self.best_length).abs(), bends)
                + opening.flaw
                + i32::from(is_too_long) * costs::LEAVES_POCKET
        };
        self.openings.iter().map(guess).min().unwrap_or(0) + costs::OFF_CENTRE
    }
}
