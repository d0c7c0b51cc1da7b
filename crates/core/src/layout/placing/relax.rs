//! Spaces out a sketch. Rooms are discs: links pull them together, and they push off each other and off links. No room
//! is ever moved across a link, so a sketch that begins without crossings ends without any.

use super::geometry::SketchPoint;
use super::work::{Charge, Work};
use crate::pause;

/// The farthest that a room moves in a round.
const STEP: i64 = 2 * SketchPoint::CELL;
/// The hardest that a link pulls, in hundredths of a cell. The pull is weaker than the pushes, so that a tight loop
/// does not crush the rooms inside it.
const PULL: i64 = 65;
/// Rooms push each other up to this distance, in hundredths of the distance at which they touch. Pushing before they
/// touch unfolds chains of rooms.
const PUSH_RANGE: i64 = 190;
/// How hard rooms push that do not touch, in thousandths of the distance by which they are within range.
const DISTANT_PUSH: i64 = 55;
/// How much of its last move a room makes again, in hundredths.
const MOMENTUM: i64 = 60;
/// What is near what is looked up only once in this many rounds, because that takes longer than a round.
const ROUNDS_PER_LOOK: usize = 3;

/// A link in the sketch.
#[derive(Clone)]
pub struct Spring {
    pub ends: [usize; 2],
    /// The distance between the rooms' centres at which the spring stops pulling.
    pub rest: i64,
    /// How far other rooms keep their edges from the spring, to leave space for its corridor.
    pub clearance: i64,
}

#[derive(Default)]
pub struct Discs {
    pub points: Vec<SketchPoint>,
    pub radii: Vec<i64>,
    pub springs: Vec<Spring>,
    /// Whether rooms may pass over links after all.
    pub may_cross: bool,
    rounds: usize,
    last_moves: Vec<SketchPoint>,
    near_rooms: Vec<[usize; 2]>,
    /// Pairs of a room and a spring that are near each other.
    near_springs: Vec<[usize; 2]>,
    contacts: Vec<Contact>,
}

/// A room that could reach a link within a round.
struct Contact {
    room: usize,
    ends: [usize; 2],
    /// The direction from the link to the room.
    away: SketchPoint,
    distance: i64,
}

impl Discs {
    /// Moves the discs by one round. `moves` holds what other forces ask of each disc, and the pulls and pushes are
    /// added to that.
    pub fn relax(&mut self, moves: &mut [SketchPoint], work: &mut Work) {
        if self.rounds.is_multiple_of(ROUNDS_PER_LOOK) {
            pause::point();
            self.find_near();
            work.charge(Charge::NearSearch {
                discs: self.points.len(),
                springs: self.springs.len(),
            });
        }
        self.rounds += 1;
        self.pull_links(moves);
        self.push_rooms(moves);
        self.push_off_links(moves);
        self.last_moves.resize(moves.len(), SketchPoint::default());
        for (step, &last) in moves.iter_mut().zip(&self.last_moves) {
            *step = (*step + last * MOMENTUM / 100).at_most(STEP);
        }
        if !self.may_cross {
            self.stop_at_links(moves);
        }
        for (point, &step) in self.points.iter_mut().zip(&*moves) {
            *point += step;
        }
        self.last_moves.copy_from_slice(moves);
        work.charge(Charge::RelaxRound {
            discs: self.points.len(),
            near_discs: self.near_rooms.len(),
            near_springs: self.near_springs.len(),
        });
    }

    /// Call this after setting the points from outside, since what was near and moving before no longer is.
    pub fn forget_near(&mut self) {
        self.rounds = 0;
        self.last_moves.clear();
    }

    /// The cells by which links are stretched and rooms overlap. Long stretches count for more, as they do in the cost
    /// of a corridor.
    pub fn corridor_needed(&self) -> i64 {
        let stretch = |spring: &Spring| {
            let [a, b] = spring.ends.map(|end| self.points[end]);
            let stretch = ((a - b).length() - spring.rest).max(0) / SketchPoint::CELL;
            stretch + stretch * stretch / 16
        };
        let overlap = |&[a, b]: &[usize; 2]| {
            let overlap =
                self.radii[a] + self.radii[b] - (self.points[a] - self.points[b]).length();
            (overlap.max(0) / SketchPoint::CELL).pow(2)
        };
        self.springs
            .iter()
            .map(stretch)
            .chain(self.near_rooms.iter().map(overlap))
            .sum()
    }

    /// With the rooms in order from left to right, only a strip of them need be compared with each room and each spring.
    fn find_near(&mut self) {
        let mut from_left = Vec::from_iter(self.points.iter().copied().zip(0..));
        from_left.sort_unstable_by_key(|(point, _)| point.x);
        let largest = self.radii.iter().copied().max().unwrap_or(0);
        self.find_near_rooms(&from_left, largest);
        self.find_near_springs(&from_left, largest);
    }

    fn find_near_rooms(&mut self, from_left: &[(SketchPoint, usize)], largest_radius: i64) {
        self.near_rooms.clear();
        for (place, &(point, a)) in from_left.iter().enumerate() {
            let reach_to = |radius: i64| (self.radii[a] + radius) * PUSH_RANGE / 100;
            let right = point.x + reach_to(largest_radius);
            let further = from_left[place + 1..].iter();
            for &(other, b) in further.take_while(|(other, _)| other.x < right) {
                if (other.x - point.x).max((other.y - point.y).abs()) < reach_to(self.radii[b]) {
                    self.near_rooms.push([a.max(b), a.min(b)]);
                }
            }
        }
    }

    fn find_near_springs(&mut self, from_left: &[(SketchPoint, usize)], largest_radius: i64) {
        let slack = STEP * ROUNDS_PER_LOOK as i64 / 2;
        self.near_springs.clear();
        for (index, spring) in self.springs.iter().enumerate() {
            let [a, b] = spring.ends.map(|end| self.points[end]);
            let middle = (a + b) / 2;
            let half = SketchPoint::new((a.x - b.x).abs(), (a.y - b.y).abs()) / 2;
            let reach = half.x + largest_radius + slack;
            let first = from_left.partition_point(|(point, _)| point.x <= middle.x - reach);
            let strip = from_left[first..].iter();
            let found_before = self.near_springs.len();
            for &(point, room) in strip.take_while(|(point, _)| point.x < middle.x + reach) {
                let outside =
                    ((point.x - middle.x).abs() - half.x).max((point.y - middle.y).abs() - half.y);
                if outside < self.radii[room] + slack && !spring.ends.contains(&room) {
                    self.near_springs.push([room, index]);
                }
            }
            // Moves are cut short in the order of these pairs, so that order decides what a seed grows.
            self.near_springs[found_before..].sort_unstable();
        }
    }

    fn pull_links(&self, moves: &mut [SketchPoint]) {
        for &Spring {
            ends: [a, b], rest, ..
        } in &self.springs
        {
            let apart = self.points[b] - self.points[a];
            let stretch = apart.length() - rest;
            let pull = apart.resized(
                (stretch / 4).clamp(-STEP, SketchPoint::CELL * PULL / 100 + stretch.max(0) / 128),
            );
            moves[a] += pull;
            moves[b] -= pull;
        }
    }

    fn push_rooms(&self, moves: &mut [SketchPoint]) {
        for &[a, b] in &self.near_rooms {
            let apart = self.points[b] - self.points[a];
            let touching = self.radii[a] + self.radii[b];
            let distance = apart.length();
            let felt = touching * PUSH_RANGE / 100 - distance;
            if felt > 0 {
                let push =
                    apart.resized((touching - distance).max(0) / 3 + felt * DISTANT_PUSH / 1000);
                moves[a] -= push;
                moves[b] += push;
            }
        }
    }

    fn push_off_links(&mut self, moves: &mut [SketchPoint]) {
        const WHOLE: i64 = 1 << 12;
        self.contacts.clear();
        for &[room, spring] in &self.near_springs {
            let Spring {
                ends: [a, b],
                clearance,
                ..
            } = self.springs[spring];
            let along = self.points[b] - self.points[a];
            let offset = self.points[room] - self.points[a];
            let reach = offset.dot(along);
            let full = along.dot(along);
            let part = match reach {
                ..=0 => 0,
                _ if reach >= full => WHOLE,
                _ => reach * WHOLE / full,
            };
            let away = offset - along * part / WHOLE;
            let distance = away.length();
            let overlap = self.radii[room] + clearance - distance;
            if overlap > 0 && 0 < part && part < WHOLE {
                let push = away.resized(overlap * 2 / 5);
                moves[room] += push;
                moves[a] -= push * (WHOLE - part) / WHOLE;
                moves[b] -= push * part / WHOLE;
            }
            if 2 * distance < 5 * STEP {
                self.contacts.push(Contact {
                    room,
                    ends: [a, b],
                    away: away.resized(SketchPoint::UNIT),
                    distance,
                });
            }
        }
    }

    /// Lets a room and a link each go less than half of the way to the other, so that they cannot cross. Moves first
    /// slide along what is in their way, and are then cut short where that was not enough.
    fn stop_at_links(&self, moves: &mut [SketchPoint]) {
        for slides in [true, false] {
            for &Contact {
                room,
                ends: [a, b],
                away,
                distance,
            } in &self.contacts
            {
                let allowed = distance * 2 / 5;
                for (mover, towards) in [(room, away * -1), (a, away), (b, away)] {
                    let approach = moves[mover].dot(towards) / SketchPoint::UNIT;
                    if approach > allowed && slides {
                        moves[mover] -= towards * (approach - allowed) / SketchPoint::UNIT;
                    } else if approach > allowed {
                        moves[mover] = moves[mover] * allowed / approach;
                    }
                }
            }
        }
    }
}
