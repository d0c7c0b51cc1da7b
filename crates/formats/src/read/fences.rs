//! Obstacles that are too thin to fill a cell, which become partitions.
//!
//! A fence cuts each step from one cell's centre to the next that crosses it. Partitions stand only between rooms, so the
//! floor is divided into rooms along the cuts. Where a fence ends in the open, the rest of that border is a gap without a
//! frame.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::dungeon::painted_rooms;
use super::overlay::{centres_between, clipped};
use super::reading::Reading;
use super::source::ImportSource;
use hedgerow_core::grid::{Area, Cell, Edge, Grid, Side};
use hedgerow_core::layout::Node;
use hedgerow_core::level::{DoorKind, DoorOverride, DoorPlace, Fault, Level, Paint};
use hedgerow_core::store::{Error, MAX_ITEMS};
use hedgerow_core::words::count;

/// Across and down, in cells.
type Point = [f64; 2];

pub struct Fences {
    /// The part of the file's plane that is the map.
    area: Area,
    cuts: BTreeSet<Edge>,
    count: usize,
}

/// The line along the middle of a rectangle, if that stands for it better than the cells whose centres it covers.
pub fn middle_line([a, b, c, d]: [Point; 4], covers_a_centre: bool) -> Option<[Point; 2]> {
    let distance = |from: Point, to: Point| (to[0] - from[0]).hypot(to[1] - from[1]);
    let middle = |from: Point, to: Point| [(from[0] + to[0]) / 2.0, (from[1] + to[1]) / 2.0];
    let (ends, thickness) = if distance(a, b) < distance(b, c) {
        ([middle(a, b), middle(c, d)], distance(a, b))
    } else {
        ([middle(d, a), middle(b, c)], distance(b, c))
    };
    let length = distance(ends[0], ends[1]);
    // One that fills most of its cells is a wall that was drawn by hand, and a short one is a post.
    let is_thin = thickness <= 0.5 || thickness < 1.0 && !covers_a_centre;
    if !is_thin || length <= 0.5 {
        return None;
    }
    // Another fence may be met at its face, and the line must reach on to that one's middle.
    let more = thickness.min(0.5) / 2.0 / length;
    let beyond = |end: Point, other: Point| [0, 1].map(|i| end[i] + (end[i] - other[i]) * more);
    Some([beyond(ends[0], ends[1]), beyond(ends[1], ends[0])])
}

impl Fences {
    pub fn new(area: Area) -> Self {
        Self {
            area,
            cuts: BTreeSet::new(),
            count: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Adds a fence through some points of the file's plane. Gives how many steps it crossed.
    pub fn add(&mut self, points: &[Point]) -> Result<u64, String> {
        // A line through a centre must pass it on one side for rows and columns alike, or it would leak there.
        const ASIDE: Point = [1.0e-4, 2.3e-4];
        let origin = [self.area.left, self.area.top].map(f64::from);
        let on_map = |point: Point| [0, 1].map(|axis| point[axis] - origin[axis] - ASIDE[axis]);
        let sides = [self.area.width(), self.area.height()];
        let mut steps = 0;
        for pair in points.windows(2) {
            let (from, to) = (on_map(pair[0]), on_map(pair[1]));
            for (along, across) in [(0, 1), (1, 0)] {
                let (least, most) = (from[along].min(to[along]), from[along].max(to[along]));
                for line in clipped(centres_between(least, most), sides[along]) {
                    let share = (f64::from(line) + 0.5 - from[along]) / (to[along] - from[along]);
                    let crossing = from[across] + share * (to[across] - from[across]);
                    let beyond = centres_between(crossing, crossing).start;
                    if (1..sides[across]).contains(&beyond) {
                        self.cuts.insert(match along {
                            0 => Edge::of(Cell::new(line, beyond), Side::Up),
                            _ => Edge::of(Cell::new(beyond, line), Side::Left),
                        });
                    }
                    steps += 1;
                }
            }
            if self.cuts.len() > MAX_ITEMS {
                return Err("the thin shapes are longer than the limit of 1,000,000 cells".into());
            }
        }
        self.count += 1;
        Ok(steps)
    }

    /// Gives a reading its partitions, and says what became of the fences.
    pub fn put_up(mut self, source: ImportSource, reading: &mut Reading) -> Result<(), Error> {
        if self.is_empty() {
            return Ok(());
        }
        let paint = &reading.level.layers.paint;
        let is_floor = |cell| paint.get(cell) == Some(Paint::Floor);
        self.cuts
            .retain(|edge| edge.cells().into_iter().all(is_floor));
        let shapes = count(self.count, "thin shape");
        if self.cuts.is_empty() {
            reading.note(format!("no step between floor cells crosses {shapes}"));
        } else if source.wants_each_level {
            reading.note(format!("left out {shapes}, as a prefab has no partitions"));
        } else {
            self.divide(&mut reading.level)?;
            reading.note(format!("made partitions of {shapes}"));
        }
        Ok(())
    }

    fn divide(&self, level: &mut Level) -> Result<(), Error> {
        let (owners, rooms) = self.rooms(level, &self.sides_of_open_fences(level));
        Fault::unless_few("rooms", rooms).map_err(Error::new)?;
        let mut gaps = Vec::new();
        let mut has_gap = BTreeMap::<_, bool>::new();
        for cell in level.size().area().cells() {
            for side in [Side::Right, Side::Down] {
                let (own, other) = (owners.get(cell), owners.get(cell.step(side)));
                if let (Some(a), Some(b)) = (room_of(own), room_of(other))
                    && a != b
                {
                    let edge = Edge::of(cell, side);
                    let is_gap = !self.cuts.contains(&edge);
                    *has_gap.entry((a.min(b), a.max(b))).or_default() |= is_gap;
                    gaps.extend(is_gap.then_some(edge));
                }
            }
        }
        Fault::unless_few("doors", gaps.len() + has_gap.len()).map_err(Error::new)?;
        let rooms: Vec<_> = painted_rooms(&owners, rooms)?.collect();
        let sealed = has_gap.into_iter().filter(|&(_, has_gap)| !has_gap);
        let sealed = sealed.map(|((a, b), _)| {
            let place = DoorPlace::Between(rooms[a].id.clone(), rooms[b].id.clone());
            DoorOverride::new(place, DoorKind::Sealed)
        });
        let gaps = gaps.into_iter().map(|edge| DoorOverride {
            frame: false,
            ..DoorOverride::new(DoorPlace::pin(edge), DoorKind::Archway)
        });
        level.graph.doors = sealed.chain(gaps).collect();
        level.graph.rooms = rooms.into_iter().collect();
        Ok(())
    }

    /// A fence that can be walked round has one piece of floor on both sides. So the cells on its far side get a shade
    /// that differs from those on its near side, which makes them a room of their own.
    fn sides_of_open_fences(&self, level: &Level) -> FxHashMap<Cell, u8> {
        let mut shades = FxHashMap::default();
        let (pieces, _) = self.rooms(level, &shades);
        let mut far_cells: Vec<Cell> = self.cuts.iter().map(|edge| edge.cells()[1]).collect();
        far_cells.sort_by_key(|cell| (cell.y, cell.x));
        for cell in far_cells {
            let taken = [Side::Up, Side::Left].map(|side| {
                let near = cell.step(side);
                let is_open_fence = self.cuts.contains(&Edge::of(cell, side))
                    && pieces.get(near) == pieces.get(cell);
                is_open_fence.then(|| shades.get(&near).copied().unwrap_or(0))
            });
            shades.extend(
                (0..3)
                    .find(|&shade| !taken.contains(&Some(shade)))
                    .map(|shade| (cell, shade)),
            );
        }
        shades
    }

    /// Numbers the stretches of floor that have one shade and that no cut crosses, and counts them.
    fn rooms(&self, level: &Level, shades: &FxHashMap<Cell, u8>) -> (Grid<Node>, usize) {
        let is_floor = |cell| level.layers.paint.get(cell) == Some(Paint::Floor);
        let shade = |cell| shades.get(&cell).copied().unwrap_or(0);
        let mut owners = Grid::new(level.size(), Node::WALL);
        let mut rooms = 0;
        for start in level.size().area().cells() {
            if !is_floor(start) || owners.get(start) != Node::WALL {
                continue;
            }
            owners.set(start, Node::new(rooms));
            let mut reached = vec![start];
            while let Some(cell) = reached.pop() {
                for side in Side::ALL {
                    let next = cell.step(side);
                    if is_floor(next)
                        && owners.get(next) == Node::WALL
                        && shade(next) == shade(cell)
                        && !self.cuts.contains(&Edge::of(cell, side))
                    {
                        owners.set(next, Node::new(rooms));
                        reached.push(next);
                    }
                }
            }
            rooms += 1;
        }
        (owners, rooms)
    }
}

fn room_of(owner: Node) -> Option<usize> {
    (owner != Node::WALL).then(|| owner.index())
}
