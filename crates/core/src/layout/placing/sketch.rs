//! A rough drawing of a group, with a point for each room, in which loops close and fixed rooms are reached.
//!
//! [`Sketch::draw`] draws it without crossings and spaces it out. [`Sketch::lay_on_map`] lays it where it fits best,
//! and [`Sketch::bend`] bends it to the rooms that the designer has anchored and away from paint.

use super::board::Board;
use super::geometry::{SketchPoint, minus, plus, shifted};
use super::problem::AllowedPlace;
use super::relax::{Discs, Spring};
use super::tutte;
use super::work::{Charge, Work};
use crate::chance::Key;
use crate::grid::{Area, Cell};

/// The most ways of turning, mirroring and shifting a sketch that are compared.
const POSES: u64 = 32;
/// Lying this many cells from the middle of the map is as bad for a sketch as one cell in the way of something.
const STRAYING_PER_MISFIT: i64 = 8;
/// The radius of the first drawing, in hundredths of the radius of a disc as large as all the rooms together.
const FIRST_RADIUS: i64 = 200;
/// The rounds of spacing out for each room across the sketch. A push travels one room a round, so a wider sketch needs
/// more.
const ROUNDS_ACROSS: usize = 7;
/// A disc moves only a little in each round, so even a small sketch gets this many rounds to reach its anchors.
const FEWEST_BENDING_ROUNDS: usize = 20;
/// How far a room drifts by chance in a round, in hundredths of a cell.
const DRIFT: i64 = 20;
/// The cells of corridor that a link is reckoned to need if it runs through paint.
const CORRIDOR_ROUND_PAINT: i64 = 15;

pub struct Sketch<'a> {
    board: &'a Board<'a>,
    /// The room of each disc.
    rooms: &'a [usize],
    key: Key,
    discs: Discs,
    /// The discs of anchored rooms, each with the area in which its centre may lie.
    anchors: Vec<(usize, Area)>,
    is_mirrored: bool,
    work: &'a mut Work,
}

/// What a sketch is drawn from. Rooms are known by their place in `rooms`.
pub struct Skeleton {
    pub rooms: Vec<usize>,
    pub radii: Vec<i64>,
    /// Each room's neighbours, clockwise.
    pub rings: Vec<Vec<usize>>,
    pub springs: Vec<Spring>,
    /// Two linked rooms that follow each other on the walk round the outside. It is None if there is only one room.
    pub outside: Option<[usize; 2]>,
}

impl<'a> Sketch<'a> {
    /// Draws a skeleton round the origin.
    pub fn draw(
        board: &'a Board<'a>,
        skeleton: &'a Skeleton,
        key: Key,
        work: &'a mut Work,
    ) -> Self {
        let mut discs = Discs::default();
        discs.points = vec![SketchPoint::default()];
        discs.radii = skeleton.radii.clone();
        discs.springs = skeleton.springs.clone();
        let anchor = |(disc, &room): (usize, &usize)| Some((disc, middle_range(board, room)?));
        let anchors = skeleton
            .rooms
            .iter()
            .enumerate()
            .filter_map(anchor)
            .collect();
        let mut sketch = Self {
            board,
            rooms: &skeleton.rooms,
            key,
            discs,
            anchors,
            is_mirrored: false,
            work,
        };
        if let Some(outside) = skeleton.outside {
            let cover: i64 = skeleton.radii.iter().map(|radius| radius * radius).sum();
            sketch.discs.points = tutte::draw(
                &skeleton.rings,
                outside,
                cover.isqrt() * FIRST_RADIUS / 100,
                sketch.work,
            );
            sketch.space_out();
        }
        sketch
    }

    pub fn is_mirrored(&self) -> bool {
        self.is_mirrored
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.discs.points.iter().map(|point| point.cell())
    }

    /// Estimates how many cells of corridor the sketch needs, for its stretched links and for the paint in its way.
    pub fn corridor_needed(&self) -> i64 {
        let points = &self.discs.points;
        let rooms: i64 = points
            .iter()
            .enumerate()
            .map(|(disc, &point)| self.blocked(disc, point, 0))
            .sum();
        let is_blocked = |spring: &&Spring| {
            let [a, b] = spring.ends.map(|end| points[end]);
            (1..4).any(|quarter| self.board.is_painted((a + (b - a) * quarter / 4).cell()))
        };
        let links = self.discs.springs.iter().filter(is_blocked).count() as i64;
        self.discs.corridor_needed()
            + CORRIDOR_ROUND_PAINT * (links + rooms / (2 * SketchPoint::CELL))
    }

    fn rounds(&self) -> usize {
        ROUNDS_ACROSS * self.rooms.len().isqrt()
    }

    /// Relaxes the first drawing. At first each room also drifts a way of its own, so that seeds bend the same graph
    /// differently.
    fn space_out(&mut self) {
        let drift = |&room: &usize| {
            let angle = self
                .key
                .with(self.board.problem.rooms[room].key.0)
                .below(SketchPoint::TURN as u64);
            SketchPoint::direction(angle as i64).resized(SketchPoint::CELL * DRIFT / 100)
        };
        let mut drifts: Vec<SketchPoint> = self.rooms.iter().map(drift).collect();
        let mut moves = drifts.clone();
        for round in 0..self.rounds() {
            if round == self.rounds() * 2 / 3 {
                drifts.fill(SketchPoint::default());
            }
            moves.copy_from_slice(&drifts);
            self.discs.relax(&mut moves, self.work);
        }
    }

    /// Turns, mirrors and shifts the sketch to where it best meets its anchors and is least in the way of anything.
    /// Returns the misfit that is left, in cells.
    ///
    /// `spread` is how far the unsketched rooms reach round the first room. Chance adds up to `jitter` cells to the
    /// misfit of each pose that is not perfect.
    pub fn lay_on_map(&mut self, spread: i32, jitter: u64) -> i64 {
        let map = self.board.ground().size();
        let mean = SketchPoint::mean(self.discs.points.iter().copied());
        let mut best = (i64::MAX, false, Vec::new());
        for pose in 0..POSES {
            let key = self.key.with(pose);
            let is_mirrored = (self.key.0 ^ pose) & 1 == 1;
            let angle = self.key.below(SketchPoint::TURN as u64)
                + pose / 2 * 2 * SketchPoint::TURN as u64 / POSES;
            let direction = SketchPoint::direction(angle as i64);
            let posed = |&point: &SketchPoint| {
                let SketchPoint { x, y } = point - mean;
                SketchPoint::new(if is_mirrored { -x } else { x }, y).turned(direction)
            };
            let mut points: Vec<SketchPoint> = self.discs.points.iter().map(posed).collect();

            // The first pose is in the middle of the map, and later ones stray ever farther.
            let stray = |side: i32, key: Key| {
                (key.below(side as u64) as i32 - side / 2) * pose as i32 / POSES as i32
            };
            let strayed = Cell::new(
                stray(map.width, key.with(0)),
                stray(map.height, key.with(1)),
            );
            let mut shift = SketchPoint::of(plus(map.area().centre(), strayed));
            let mut misfit = if self.anchors.is_empty() {
                SketchPoint::of(strayed).length() / STRAYING_PER_MISFIT
            } else {
                0
            };
            for _ in 0..3 {
                shift += SketchPoint::mean(
                    self.anchors
                        .iter()
                        .map(|&(disc, area)| way_to(area, points[disc] + shift)),
                );
            }
            for point in &mut points {
                *point += shift;
            }
            for &(disc, area) in &self.anchors {
                misfit += 2 * way_to(area, points[disc]).length();
            }
            for (disc, &point) in points.iter().enumerate() {
                misfit += self.blocked(disc, point, if disc == 0 { spread } else { 0 });
            }
            self.work.charge(Charge::Pose {
                discs: points.len(),
            });
            if misfit > 0 {
                misfit += key.with(2).below(jitter) as i64 * SketchPoint::CELL;
            }
            if misfit < best.0 {
                best = (misfit, is_mirrored, points);
            }
            if misfit == 0 {
                break;
            }
        }
        let misfit;
        (misfit, self.is_mirrored, self.discs.points) = best;
        self.discs.forget_near();
        misfit / SketchPoint::CELL
    }

    /// How badly a disc lies on floor or off the map, from 0 up to the disc's radius. Any wall under it gives the full
    /// radius, since a thin wall keeps a room out as well as a thick one.
    fn blocked(&self, disc: usize, point: SketchPoint, spread: i32) -> i64 {
        if self.board.is_placed(self.rooms[disc]) {
            return 0;
        }
        let radius = self.discs.radii[disc] + i64::from(spread) * SketchPoint::CELL;
        let area = Area::of(point.cell()).grown((radius * 2 / 3 / SketchPoint::CELL) as i32);
        let on_map = area.intersection(self.board.ground().size().area());
        if !on_map.is_empty() && !self.board.ground().has_all(on_map) {
            return radius;
        }
        let cells = area.width() * area.height();
        let taken = cells - self.board.ground().count(area) + self.board.floor().count(area);
        radius * i64::from(taken.min(cells)) / i64::from(cells)
    }

    /// Bends the sketch until it meets its anchors and is off the paint. Returns the cells by which it still misses an
    /// anchor. With `may_cross`, rooms may pass over links to get there.
    pub fn bend(&mut self, may_cross: bool) -> i64 {
        self.discs.may_cross = may_cross;
        let mut escapes = vec![SketchPoint::default(); self.rooms.len()];
        let mut moves = escapes.clone();
        for round in 0..self.rounds().max(FEWEST_BENDING_ROUNDS) {
            for (disc, step) in moves.iter_mut().enumerate() {
                if round.is_multiple_of(3) {
                    escapes[disc] = self.way_off_paint(disc);
                }
                *step = escapes[disc] + self.warp(self.discs.points[disc]);
            }
            for &(disc, area) in &self.anchors {
                let way = way_to(area, self.discs.points[disc]);
                moves[disc] = way.at_most(4 * SketchPoint::CELL);
                if may_cross {
                    self.discs.points[disc] += way / 4;
                }
            }
            self.discs.relax(&mut moves, self.work);
            self.work.charge(Charge::BendRound {
                discs: moves.len(),
                anchors: self.anchors.len(),
            });
        }
        let misses = self
            .anchors
            .iter()
            .map(|&(disc, area)| way_to(area, self.discs.points[disc]).length());
        misses.max().unwrap_or(0) / SketchPoint::CELL
    }

    /// The move that takes a point along with the anchored discs. The nearest anchor has the most say.
    fn warp(&self, point: SketchPoint) -> SketchPoint {
        let mut sum = SketchPoint::default();
        let mut weights = 1;
        for &(disc, area) in &self.anchors {
            let anchor = self.discs.points[disc];
            let weight = (1 << 24) / (4 + (anchor - point).length() / SketchPoint::CELL).pow(2);
            sum += way_to(area, anchor) * weight;
            weights += weight;
        }
        (sum / (4 * weights)).at_most(SketchPoint::CELL * 3 / 2)
    }

    /// A step towards the nearest open ground, for a disc that is not on any.
    fn way_off_paint(&self, disc: usize) -> SketchPoint {
        let radius = self.discs.radii[disc];
        let is_open = |point: SketchPoint| {
            let area = Area::of(point.cell()).grown((radius * 2 / 3 / SketchPoint::CELL) as i32);
            self.board.ground().has_all(area)
        };
        let point = self.discs.points[disc];
        if self.board.is_placed(self.rooms[disc]) || is_open(point) {
            return SketchPoint::default();
        }
        for halves in [1, 2, 3, 5, 8, 12, 20] {
            for eighth in [0, 2, 4, 6, 1, 3, 5, 7] {
                let way = SketchPoint::direction(eighth * SketchPoint::TURN / 8)
                    * (radius * halves / 2)
                    / SketchPoint::UNIT;
                if is_open(point + way) {
                    return way.resized(SketchPoint::CELL * halves.min(3) * 2 / 3);
                }
            }
        }
        SketchPoint::default()
    }
}

/// The area in which the centre of an anchored room may lie. It is None for a room that may go anywhere.
fn middle_range(board: &Board, room: usize) -> Option<Area> {
    let wanted = &board.problem.rooms[room];
    match wanted.site {
        AllowedPlace::Anywhere => None,
        AllowedPlace::Fixed(_) => Some(Area::of(board.placement(room)?.centre())),
        AllowedPlace::Within(area) => {
            let choice = wanted.choices.first()?;
            let offset = minus(choice.body().bounds.centre(), choice.origin);
            let map = board.ground().size().area();
            let area = shifted(
                if area.overlaps(map) {
                    area.intersection(map)
                } else {
                    area
                },
                offset,
            );
            Some(area.grown(-area.width().min(area.height()) / 5))
        }
    }
}

/// The move from a point to the nearest cell of an area.
fn way_to(area: Area, point: SketchPoint) -> SketchPoint {
    let cell = point.cell();
    if area.contains(cell) {
        SketchPoint::default()
    } else {
        SketchPoint::of(area.nearest(cell)) - point
    }
}
