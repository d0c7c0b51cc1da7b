//! The level of a graph: each room has one of the five shapes of Edgar's benchmark, and the map is a square with some
//! 400 cells for each.

use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Layout;
use hedgerow_core::level::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::bench::Outcome;
use crate::levels::paint;

/// Each a row and how often it comes.
const SHAPES: [&[(&str, usize)]; 5] = [
    &[("......", 6)],
    &[("......", 9)],
    &[("...___", 3), ("......", 3)],
    &[("...___", 6), ("......", 3)],
    &[(".........", 3), ("___...___", 3)],
];

/// Draws numbers below a bound.
fn dice(seed: u32) -> impl FnMut(usize) -> usize {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.into());
    move |bound| random.next_u32() as usize % bound
}

pub struct Graph {
    rooms: usize,
    links: Vec<[usize; 2]>,
}

impl Graph {
    pub fn parse(text: &str) -> Outcome<Self> {
        let mut links = Vec::new();
        for link in text.split_whitespace() {
            let (from, to) = link.split_once('-').ok_or(format!("{link} is no link"))?;
            links.push([from.parse()?, to.parse()?]);
        }
        let mut numbers: Vec<usize> = links.concat();
        numbers.sort_unstable();
        numbers.dedup();
        for room in links.iter_mut().flatten() {
            *room = numbers.partition_point(|number| number < room);
        }
        Ok(Self {
            rooms: numbers.len(),
            links,
        })
    }

    /// Each room hangs from any earlier one that has under four links. One in twenty is also linked to the room two
    /// or three above it, in loops that share no link.
    pub fn random_tree(rooms: usize, seed: u32) -> Self {
        let mut below = dice(seed);
        let mut parents = vec![0];
        let mut degrees = vec![0; rooms];
        while parents.len() < rooms {
            let parent = below(parents.len());
            if degrees[parent] < 4 {
                degrees[parent] += 1;
                degrees[parents.len()] += 1;
                parents.push(parent);
            }
        }
        let mut links: Vec<[usize; 2]> = (1..rooms).map(|room| [parents[room], room]).collect();
        let mut looped = vec![0];
        while links.len() < rooms - 1 + rooms / 20 {
            let mut path = vec![below(rooms)];
            for step in 0..1 + below(2) {
                path.push(parents[path[step]]);
            }
            if path.iter().all(|room| !looped.contains(room)) {
                links.push([parents[path[path.len() - 1]], path[0]]);
                looped.extend(path);
            }
        }
        Self { rooms, links }
    }
}

pub struct GraphLevel<'a> {
    graph: &'a Graph,
    width: u32,
    pub side: usize,
    pub wall_thickness: (u32, u32),
    /// Each a room and its cells.
    fixed: Vec<(usize, Vec<Cell>)>,
    /// In row order, or empty.
    is_wall: Vec<bool>,
}

impl<'a> GraphLevel<'a> {
    pub fn new(graph: &'a Graph, width: u32) -> Self {
        let side = (20.0 * (graph.rooms as f64).sqrt()).ceil() as usize + 10;
        Self {
            graph,
            width,
            side,
            wall_thickness: (1, 1),
            fixed: Vec::new(),
            is_wall: Vec::new(),
        }
    }

    /// Fixes some rooms as they are in a layout.
    pub fn fix_rooms(&mut self, count: usize, layout: &Layout, seed: u32) {
        let mut below = dice(seed);
        let side = self.side as i32;
        while self.fixed.len() < count {
            let room = below(self.graph.rooms);
            if self.fixed.iter().all(|&(other, _)| other != room) {
                let cells = (0..side * side).map(|index| Cell::new(index % side, index / side));
                let is_its = |&cell: &Cell| {
                    layout
                        .room_at(cell)
                        .is_some_and(|found| found.index() == room)
                };
                self.fixed.push((room, cells.filter(is_its).collect()));
            }
        }
    }

    /// Paints rectangles of wall, 4 to 20 cells each way, that keep 3 cells from the fixed rooms.
    pub fn paint_a_tenth(&mut self, seed: u32) {
        let mut below = dice(!seed);
        let side = self.side;
        self.is_wall = vec![false; side * side];
        while 10 * self.is_wall.iter().filter(|&&is_wall| is_wall).count() < side * side {
            let [columns, rows] = [(); 2].map(|()| {
                let start = below(side);
                start..side.min(start + 4 + below(17))
            });
            let is_near = |cell: &Cell| {
                (columns.start..columns.end + 6).contains(&(cell.x as usize + 3))
                    && (rows.start..rows.end + 6).contains(&(cell.y as usize + 3))
            };
            if !self.fixed.iter().flat_map(|(_, cells)| cells).any(is_near) {
                for y in rows {
                    self.is_wall[y * side..][columns.clone()].fill(true);
                }
            }
        }
    }

    pub fn parse(&self) -> Outcome<Level> {
        let Self { side, width, .. } = *self;
        let mut prefabs = String::new();
        for (number, shape) in SHAPES.iter().enumerate() {
            let rows: Vec<&str> = shape
                .iter()
                .flat_map(|&(row, count)| vec![row; count])
                .collect();
            prefabs += &format!("(id: \"s{number}\", tags: [\"any\"], paint: {rows:?}),");
        }
        let mut rooms = String::new();
        for room in 0..self.graph.rooms {
            let Some((_, cells)) = self.fixed.iter().find(|&&(other, _)| other == room) else {
                rooms += &format!("(id: \"r{room}\", shape: Prefab(\"any\")),");
                continue;
            };
            let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
            let top = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
            let letter = |x, y| {
                if cells.contains(&Cell::new(left + x as i32, top + y as i32)) {
                    '.'
                } else {
                    '_'
                }
            };
            prefabs += &format!(
                "(id: \"f{room}\", turns: false, {}),",
                paint(12, 12, letter)
            );
            rooms +=
                &format!("(id: \"r{room}\", at: ({left}, {top}), shape: Prefab(\"f{room}\")),");
        }
        let link = |[from, to]: &[usize; 2]| format!("(from: \"r{from}\", to: \"r{to}\"),");
        let links: String = self.graph.links.iter().map(link).collect();
        let walls = paint(side, side, |x, y| {
            if self.is_wall.get(y * side + x) == Some(&true) {
                '#'
            } else {
                '_'
            }
        });
        let text = format!(
            "Level(format: 2, size: ({side}, {side}), corridor_width: {width}, {walls} \
             prefabs: [{prefabs}], rooms: [{rooms}], links: [{links}])"
        );
        let mut level: Level = text.parse()?;
        level.settings.wall_thickness = self.wall_thickness;
        Ok(level)
    }
}
