//! The one rule of whether a step is possible, worked out once into a byte for each cell.
//!
//! The low four bits are the sides that can be stepped through, with every door counted as passable.

use super::{Door, DoorIndex, Layout, Node};
use crate::grid::eights::{self, each, nonzero};
use crate::grid::{Area, Cell, Edge, Grid, Side, for_each_run};
use crate::level::MAX_WIDTH;
use crate::pause;

const STEPS: u8 = 0b1111;

/// The cell has a neighbour in another room, to its right or below it.
const fn border_bit(below: bool) -> u8 {
    16 << below as u8
}

// The places of the bits in a cell's traits.
const IS_WALKABLE: u32 = 0;
const IS_IN_ROOM: u32 = 1;
const DIFFERS_FROM_RIGHT: u32 = 2;
const DIFFERS_FROM_BELOW: u32 = 3;
/// The rows that are worked out together, so that their traits stay in the processor's cache.
const BAND: usize = 32;

/// All that steps depend on, in a byte for each cell. The processor compares four times as many bytes at once as nodes.
/// Of the last row, only the first two traits are needed. Zeros follow it, to fill a word.
fn traits_of(rows: &[Node], stride: usize, first_tunnel: Node) -> Vec<u8> {
    let own = |node: Node| {
        u8::from(node != Node::WALL) << IS_WALKABLE | u8::from(node < first_tunnel) << IS_IN_ROOM
    };
    let length = rows.len() - stride;
    let [here, right, below] = [0, 1, stride].map(|from| &rows[from..][..length]);
    let mut traits = vec![0; rows.len() + 8];
    for (index, traits) in traits[..length].iter_mut().enumerate() {
        let node = here[index];
        *traits = own(node)
            | u8::from(node != right[index]) << DIFFERS_FROM_RIGHT
            | u8::from(node != below[index]) << DIFFERS_FROM_BELOW;
    }
    for (traits, &node) in traits[length..].iter_mut().zip(&rows[length..]) {
        *traits = own(node);
    }
    traits
}

pub fn without_doors(nodes: &Grid<Node>, first_tunnel: Node) -> Grid<u8> {
    let mut sides = Grid::new(nodes.frame.size, 0);
    let stride = nodes.frame.stride;
    let bands = sides.values[stride..nodes.values.len() - stride].chunks_mut(BAND * stride);
    for (number, band) in bands.enumerate() {
        pause::point();
        let with_rim = &nodes.values[number * BAND * stride..][..band.len() + 2 * stride];
        fill_band(band, &traits_of(with_rim, stride, first_tunnel), stride);
    }
    sides
}

/// The traits begin a row above the band, and end a row below it.
fn fill_band(band: &mut [u8], traits: &[u8], stride: usize) {
    let words = band.len().div_ceil(8);
    let [up, left, here, right, down] = [0, stride - 1, stride, stride + 1, 2 * stride]
        .map(|from| &traits[from..].as_chunks().0[..words]);
    let mut sides = vec![[0; 8]; words];
    for index in 0..words {
        let up = u64::from_le_bytes(up[index]);
        let left = u64::from_le_bytes(left[index]);
        let here = u64::from_le_bytes(here[index]);
        let right = u64::from_le_bytes(right[index]);
        let down = u64::from_le_bytes(down[index]);
        let word = (steps(up, here, DIFFERS_FROM_BELOW) * u64::from(Side::Up.bit()))
            | (steps(here, down, DIFFERS_FROM_BELOW) * u64::from(Side::Down.bit()))
            | (steps(left, here, DIFFERS_FROM_RIGHT) * u64::from(Side::Left.bit()))
            | (steps(here, right, DIFFERS_FROM_RIGHT) * u64::from(Side::Right.bit()))
            | (borders(here, right, DIFFERS_FROM_RIGHT) * u64::from(border_bit(false)))
            | (borders(here, down, DIFFERS_FROM_BELOW) * u64::from(border_bit(true)));
        sides[index] = word.to_le_bytes();
    }
    band.copy_from_slice(&sides.as_flattened()[..band.len()]);
}

/// Returns a byte for each of eight pairs of neighbours, which is 1 if they are in different rooms. `first` holds the
/// traits of the upper or the left cells.
#[inline]
fn borders(first: u64, second: u64, differs: u32) -> u64 {
    (first & second) >> IS_IN_ROOM & first >> differs & each(1)
}

/// Returns a byte for each of eight pairs of neighbours, which is 1 if a step joins them without a door.
#[inline]
fn steps(first: u64, second: u64, differs: u32) -> u64 {
    (first & second) >> IS_WALKABLE & !borders(first, second, differs) & each(1)
}

/// How many of eight cells have just one step.
#[inline]
fn dead_ends_among(sides: [u8; 8]) -> u32 {
    let sides = u64::from_le_bytes(sides);
    let in_pairs = (sides & each(0b0101)) + (sides >> 1 & each(0b0101));
    let steps = (in_pairs & each(0b11)) + (in_pairs >> 2 & each(0b11));
    8 - eights::sum(nonzero(steps ^ each(1)))
}

/// The two cells of an edge, each with the side of it that the edge is.
fn faces(edge: Edge) -> [(Cell, Side); 2] {
    let [first, second] = edge.cells();
    [(first, edge.side()), (second, edge.side().opposite())]
}

pub fn open(sides: &mut Grid<u8>, edge: Edge) {
    for (cell, side) in faces(edge) {
        sides.set(cell, sides.get(cell) | side.bit());
    }
}

/// Takes away every step to and from a cell, and its borders.
pub fn close(sides: &mut Grid<u8>, cell: Cell) {
    sides.set(cell, 0);
    for side in Side::ALL {
        let beside = cell.step(side);
        let border = match side {
            Side::Up => border_bit(true),
            Side::Left => border_bit(false),
            Side::Down | Side::Right => 0,
        };
        sides.set(
            beside,
            sides.get(beside) & !(side.opposite().bit() | border),
        );
    }
}

impl Layout {
    /// Whether a step from one cell to another is possible, with every door counted as passable.
    ///
    /// It is if they are walkable neighbours, and one is a tunnel, or they share a room, or a door joins them.
    /// Ask [`Self::door_at`] whether there is a door to open.
    pub fn can_step(&self, from: Cell, to: Cell) -> bool {
        from.side_towards(to)
            .is_some_and(|side| self.steps(from) & side.bit() != 0)
    }

    /// The mask of the sides through which a step is possible.
    pub fn steps(&self, cell: Cell) -> u8 {
        self.sides.get(cell) & STEPS
    }

    /// [`Self::steps`] of every cell.
    pub fn step_grid(&self) -> Grid<u8> {
        self.sides.map(|bits| bits & STEPS)
    }

    pub fn dead_ends(&self) -> u32 {
        let (whole, last) = eights::blocks(&self.sides.values);
        let mut count = dead_ends_among(last);
        for &eight in whole {
            count += dead_ends_among(eight);
        }
        count
    }

    /// Whether different rooms meet at an edge, so that a partition or a door stands there.
    pub fn is_border(&self, edge: Edge) -> bool {
        self.sides.get(edge.cell) & border_bit(edge.below) != 0
    }

    pub fn is_partition(&self, edge: Edge) -> bool {
        self.is_border(edge) && self.steps(edge.cell) & edge.side().bit() == 0
    }

    /// The door that an edge is part of.
    pub fn door_on(&self, edge: Edge) -> Option<DoorIndex> {
        if !self.is_border(edge) || self.is_partition(edge) {
            return None;
        }
        // Doors do not overlap, so it is the nearest that begins here or before.
        (0..MAX_WIDTH as i32).find_map(|steps| {
            let first = edge.along(-steps);
            let index = self.doors.binary_search_by_key(&first, |door| door.edge);
            index.ok().map(DoorIndex::new)
        })
    }

    /// Takes doors that each stand on a border of their own, and finds the suites.
    pub fn set_doors(&mut self, mut doors: Vec<Door>) {
        doors.sort_unstable_by_key(|door| door.edge);
        for edge in doors.iter().flat_map(Door::edges) {
            open(&mut self.sides, edge);
        }
        self.doors = doors;
        self.number_suites();
    }

    pub fn door_at(&self, edge: Edge) -> Option<&Door> {
        Some(self.door(self.door_on(edge)?))
    }

    /// The nodes on either side of an edge.
    #[inline]
    pub fn nodes_at(&self, edge: Edge) -> [Node; 2] {
        edge.cells().map(|cell| self.nodes.get(cell))
    }

    /// Visits in order every border edge whose upper or left cell is in `area`.
    pub fn for_each_border(&self, area: Area, mut visit: impl FnMut(Edge)) {
        let area = area.intersection(self.size().area());
        for y in area.rows() {
            let row = &self.sides.values[self.sides.frame.span(y, area.columns())];
            for_each_run(row, border_bit(false) | border_bit(true), 0, |run| {
                for x in run {
                    let cell = Cell::new(area.left + x as i32, y);
                    if row[x] & border_bit(false) != 0 {
                        visit(Edge { cell, below: false });
                    }
                    if row[x] & border_bit(true) != 0 {
                        visit(Edge { cell, below: true });
                    }
                }
            });
        }
    }

    /// Every border edge without a door, in order.
    pub fn partitions(&self) -> Vec<Edge> {
        let mut partitions = Vec::new();
        self.for_each_border(self.size().area(), |edge| {
            if self.is_partition(edge) {
                partitions.push(edge);
            }
        });
        partitions
    }
}
