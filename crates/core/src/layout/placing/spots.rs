//! Samples the places where a room could go, each with a quick guess at its cost.
//!
//! Most samples face a room to which this one is linked, through a doorway or a straight corridor. The others are
//! scattered round the place where the room is wanted. Each sample draws from a key of its own, so that losing one
//! sample leaves the others as they were.

use super::aim::Aim;
use super::board::Board;
use super::costs;
use super::effort::Effort;
use super::exits::Exits;
use super::geometry::{SketchPoint, ahead, is_vertical, minus, plus, steps_to};
use super::openings::Opening;
use super::placed_body::PlacedBody;
use super::problem::{AllowedPlace, Link, Turns};
use super::search::Search;
use super::work::Charge;
use crate::chance::Key;
use crate::grid::{Area, Cell, Side};

/// A place that has space for a room.
pub struct CandidateSpot<'a> {
    pub placement: PlacedBody<'a>,
    /// What the place itself costs, without any corridor.
    pub cost: i32,
    /// The cost of the place, plus an estimate of what the room's corridors would cost from there.
    pub guess: i32,
}

/// Returns spots for a room with these due links, the cheapest guess first, and how many places were looked at. No
/// spot is guessed to cost `too_costly` or more.
pub fn sample<'a>(
    search: &mut Search<'a>,
    room: usize,
    links: &[usize],
    aim: &Aim,
    effort: Effort,
    key: Key,
    too_costly: i32,
) -> (Vec<CandidateSpot<'a>>, u32) {
    let Some(choice) = search.plan.choice(room) else {
        return (Vec::new(), 0);
    };
    let due: Vec<DueLink> = links
        .iter()
        .map(|&link| DueLink::of(search, room, link))
        .collect();
    let mut sampler = Sampler {
        board: &search.board,
        room,
        choice,
        first_turn: search.problem().rooms[room]
            .shape_key
            .with(u64::MAX)
            .below(8),
        due: &due,
        aim,
        effort,
        too_costly,
        least_guess: too_costly.saturating_sub(effort.tolerance),
        spots: Vec::new(),
        looked_at: 0,
    };
    for link in &due {
        sampler.sample_facing(link, key.with(link.wanted.key.0));
    }
    sampler.scatter(key);
    let Sampler {
        mut spots,
        looked_at,
        ..
    } = sampler;
    spots.sort_by_key(|spot| spot.guess);
    search.work.charge(Charge::Sampling {
        looked_at,
        kept: spots.len(),
        links: links.len(),
    });
    (spots, looked_at)
}

/// Collects the spots of one room.
struct Sampler<'s, 'a> {
    board: &'s Board<'a>,
    room: usize,
    choice: usize,
    /// The turns that are tried count on from this one, which the room's shape key decides.
    first_turn: u64,
    due: &'s [DueLink<'a>],
    aim: &'s Aim,
    effort: Effort,
    too_costly: i32,
    least_guess: i32,
    spots: Vec<CandidateSpot<'a>>,
    looked_at: u32,
}

impl<'a> Sampler<'_, 'a> {
    /// Samples spots opposite the openings of the placed room at a link's other end, evenly round its outline.
    fn sample_facing(&mut self, link: &DueLink, key: Key) {
        let outline = link.other.body.outline.len() as u64;
        for &(opening, line) in &link.openings {
            let key = key.with(opening.around as u64);
            // A mouth at a corner looks bad and is seldom taken, so it gets fewer samples.
            let share = if opening.at_corner {
                self.effort.facing / 3
            } else {
                self.effort.facing
            };
            for sample in 0..(share as u64 + key.below(outline)) / outline {
                let key = key.with(sample);
                if let Some((placement, cost)) = self.face(link, opening, line, key) {
                    self.look_at(placement, Some((link.index, cost)), key);
                }
            }
        }
    }

    /// Samples spots ever farther from the room's aim, or from the middle of the rooms to which its links are due.
    fn scatter(&mut self, key: Key) {
        let wanted = &self.board.problem.rooms[self.room];
        let origin = wanted.choices[self.choice].origin;
        let among = SketchPoint::mean(
            self.due
                .iter()
                .map(|link| SketchPoint::of(link.other.centre())),
        )
        .cell();
        for sample in 0..self.effort.scattered {
            let key = key.with(sample);
            let is_aimed =
                self.due.is_empty() || (self.aim.keeps_to_sketch() && sample.is_multiple_of(2));
            let around = if is_aimed { self.aim.cell() } else { among };
            let mut placement = self.turned(key);
            let farthest = i64::from(placement.body.span * self.effort.radius / 2);
            let radius = 1 + (farthest * sample as i64 / self.effort.scattered as i64) as i32;
            let off = |key: Key| key.below(2 * radius as u64 + 1) as i32 - radius;
            let centre = plus(around, Cell::new(off(key.with(1)), off(key.with(2))));
            placement.corner = minus(centre, placement.body.bounds.centre());
            if let AllowedPlace::Within(area) = wanted.site {
                placement.corner = minus(area.nearest(plus(placement.corner, origin)), origin);
            }
            self.look_at(placement, None, key);
        }
    }

    /// The room in one of the turns that it may have. Its corner is yet to be set.
    fn turned(&self, key: Key) -> PlacedBody<'a> {
        let wanted = &self.board.problem.rooms[self.room];
        let shape = &wanted.choices[self.choice];
        let turn = match shape.turns {
            Turns::Only(turn) => turn,
            Turns::Any if wanted.has_own_seed => self.first_turn as u8,
            Turns::Any => ((self.first_turn + key.below(self.effort.turns)) % 8) as u8,
        };
        PlacedBody {
            body: shape.figure.turned(turn),
            choice: self.choice,
            turn,
            corner: Cell::default(),
        }
    }

    /// Puts the room where one of its openings faces `theirs`, whose line on the map is `line`. Returns that place and
    /// the cost of the straight corridor between the two openings.
    fn face(
        &self,
        link: &DueLink,
        theirs: &Opening,
        line: Area,
        key: Key,
    ) -> Option<(PlacedBody<'a>, i32)> {
        let mut placement = self.turned(key);
        let span = placement.body.span;
        let openings = placement.body.openings(link.wanted.width);
        let pick = |key: Key| {
            openings.pick_facing(theirs.side.opposite(), |bound| {
                key.below(bound as u64) as usize
            })
        };
        // An opening at a corner is taken only if a second draw gives one too.
        let own = match pick(key.with(1))? {
            own if own.at_corner => pick(key.with(2))?,
            own => own,
        };
        let in_walls = theirs.depth + own.depth;
        let best = (link.best_length_towards(theirs.side) - in_walls).max(1);
        placement.corner = minus(
            ahead(line.origin(), theirs.side, best - 1),
            own.line.origin(),
        );
        let (dx, dy) = theirs.side.delta();
        let to_aim = minus(self.aim.cell(), placement.centre());
        let towards_aim = if self.aim.keeps_to_sketch() {
            to_aim.x * dx + to_aim.y * dy
        } else {
            0
        };
        // At least half of the samples have the link's best length. The rest lie farther out, which brings the room
        // nearer to a distant aim or clear of whatever is in the way.
        let extra = match key.with(3).below(8) {
            0..4 => 0,
            4..7 if towards_aim > span / 2 => {
                towards_aim - key.with(4).below(span as u64 / 2) as i32
            }
            4 => 0,
            5 => 1 + key.with(4).below(2) as i32,
            _ => 1 + key.with(4).below(towards_aim.max(span) as u64) as i32,
        };
        let most_extra = link.wanted.longest.saturating_sub((best + in_walls) as u32);
        let extra = extra.min(most_extra.min(i32::MAX as u32) as i32);
        placement.corner = ahead(placement.corner, theirs.side, extra);
        Some((
            placement,
            costs::corridor(extra, 0) + theirs.flaw + own.flaw,
        ))
    }

    /// Keeps a place as a spot if it has space and is not hopeless. `faced` is a link whose corridor's cost is known
    /// already, with that cost. The cheap tests come first.
    fn look_at(&mut self, placement: PlacedBody<'a>, faced: Option<(usize, i32)>, key: Key) {
        self.looked_at += 1;
        let hopeless = self
            .too_costly
            .min(self.least_guess + self.effort.tolerance);
        let jitter = key.with(9).below(costs::JITTER as u64) as i32;
        let mut cost = self.aim.distance_cost(&placement) + jitter;
        let mut guess = cost + faced.map_or(0, |(_, cost)| cost);
        if guess >= hopeless || !self.board.fits(self.room, &placement) {
            return;
        }
        let crowding = self.aim.crowding_cost(self.board, &placement);
        cost += crowding;
        guess += crowding;
        for link in self.due {
            if faced.is_none_or(|(faced, _)| faced != link.index) {
                guess += link.guess(placement.bounds());
                if guess >= hopeless {
                    return;
                }
            }
        }
        self.least_guess = self.least_guess.min(guess);
        self.spots.push(CandidateSpot {
            placement,
            cost,
            guess,
        });
    }
}

/// A link from the room that is being placed to one that is placed already.
struct DueLink<'a> {
    index: usize,
    wanted: &'a Link,
    /// The best length of a corridor that runs across, and of one that runs down.
    best_lengths: [i32; 2],
    /// About how many cells each bend adds to a corridor.
    bend_length: i32,
    other: PlacedBody<'a>,
    /// The openings by which the link can leave the other room, each with its line on the map.
    openings: Vec<(&'a Opening, Area)>,
}

impl<'a> DueLink<'a> {
    fn of(search: &Search<'a>, room: usize, index: usize) -> Self {
        let board = &search.board;
        let wanted = &board.problem.links[index];
        let other_room = wanted.other(room);
        let other = board.placed(other_room);
        let exits = Exits::new(board, &search.links, &search.plan);
        let leaves_space = exits.leaves_space(other_room, index);
        let openings = exits
            .allowed(other_room, index)
            .filter(|opening| board.leads_out(other_room, opening) && leaves_space(opening))
            .map(|opening| (opening, other.on_map(opening.line)))
            .collect();
        Self {
            index,
            wanted,
            best_lengths: [Side::Right, Side::Down]
                .map(|side| board.best_length_towards(wanted, side)),
            bend_length: 2 + board.thickness().least(),
            other,
            openings,
        }
    }

    fn best_length_towards(&self, side: Side) -> i32 {
        self.best_lengths[usize::from(is_vertical(side))]
    }

    /// Estimates the link's cost as if the new room filled these bounds and nothing were in the way.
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
            let length = steps_to(line.origin(), bounds) + self.bend_length * bends;
            let is_too_long = length as u32 > self.wanted.longest;
            costs::corridor(
                (length - self.best_length_towards(opening.side)).abs(),
                bends,
            ) + opening.flaw
                + i32::from(is_too_long) * costs::LEAVES_POCKET
        };
        self.openings.iter().map(guess).min().unwrap_or(0) + costs::OFF_CENTRE
    }
}
