//! Rooms take their cells.
//!
//! Hand-made rooms with an origin go first. Then each growing room with an origin reserves it, and then the rest
//! are built in list order. Each room draws from a stream of its own, so rooms affect each other only by the cells
//! that they take. A step is one cell taken, and steps are numbered through all the rooms.

use std::ops::Range;

use super::flag::{AVAILABLE, CLAIMED, DIGGABLE, FLOOR, GATED};
use super::{Generator, Layout, Node, Plot};
use crate::chance::{Key, Purpose, Stream};
use crate::grid::{Area, Cell};
use crate::level::shape::{Builder, Site, StepDetail, Stock, Trace};
use crate::level::{Room, RoomIndex, UsedPrefabs};

/// How many origins a floating room draws.
pub const FLOAT_TRIES: usize = 256;

/// What all the builders did.
#[derive(Default)]
pub struct Growth {
    /// The index of the cell of each step.
    pub taken: Vec<u32>,
    /// In list order.
    pub rooms: Vec<Built>,
    trace: Option<Trace>,
}

/// What one builder did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Built {
    /// None if the room floats and no origin fitted.
    pub origin: Option<Cell>,
    /// The cells that it drew to ask for, or those of its footprint that are on the map.
    pub asked: u32,
    pub reserved: bool,
    pub steps: Range<usize>,
}

/// One cell taken by a builder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub room: RoomIndex,
    pub cell: Cell,
    /// The growth candidate that a cave grew from.
    pub from: Option<Cell>,
    /// The mask of the sides on which that candidate had an available neighbour.
    pub sides: u8,
    pub retired: Vec<Cell>,
}

impl Step {
    /// Every look at a candidate either retires it or grows from it.
    pub fn probes(&self) -> usize {
        self.retired.len() + usize::from(self.from.is_some())
    }
}

impl Growth {
    pub fn built(&self, room: RoomIndex) -> &Built {
        &self.rooms[room.index()]
    }

    /// The indices of the cells that a room's builder took, in order.
    pub fn taken_by(&self, room: RoomIndex) -> &[u32] {
        &self.taken[self.built(room).steps.clone()]
    }

    pub fn step(&self, step: usize, layout: &Layout) -> Step {
        let frame = layout.nodes.frame;
        let index = self.taken[step] as usize;
        let detail = match &self.trace {
            Some(trace) => trace.detail(step),
            None => StepDetail::default(),
        };
        let retired = self.retired(step..step + 1).iter();
        Step {
            room: RoomIndex::new(layout.nodes[index].index()),
            cell: frame.cell(index),
            from: detail.candidate().map(|index| frame.cell(index)),
            sides: detail.sides,
            retired: retired.map(|&index| frame.cell(index as usize)).collect(),
        }
    }

    /// The indices of the candidates retired in a range of steps.
    pub fn retired(&self, steps: Range<usize>) -> &[u32] {
        match &self.trace {
            Some(trace) => trace.retired(steps),
            None => &[],
        }
    }
}

pub fn grow(generator: &Generator, seed: u32, tracing: bool, plot: &mut Plot) -> Growth {
    let level = &generator.level;
    let growth = Growth {
        taken: Vec::with_capacity(level.size().cells() / 2),
        rooms: vec![Built::default(); level.rooms.len()],
        trace: tracing.then(Trace::default),
    };
    let mut grower = Grower {
        generator,
        seed,
        plot,
        growth,
        used: UsedPrefabs::default(),
    };
    for (index, room) in level.indexed_rooms() {
        if room.goes_first() {
            grower.build(index, room);
        }
    }
    for (index, room) in level.indexed_rooms() {
        grower.reserve(index, room);
    }
    for (index, room) in level.indexed_rooms() {
        if !room.goes_first() {
            grower.build(index, room);
        }
    }
    grower.growth
}

struct Grower<'a> {
    generator: &'a Generator,
    seed: u32,
    plot: &'a mut Plot,
    growth: Growth,
    used: UsedPrefabs,
}

impl Grower<'_> {
    fn builder<'r>(&self, index: RoomIndex, room: &'r Room) -> (Box<dyn Builder + 'r>, Stream) {
        let key = Key::new(Purpose::Room, room.seed.unwrap_or(self.seed))
            .with(self.generator.room_keys[index.index()].0);
        let stock = Stock {
            kit: &self.generator.kit,
            used: &self.used,
            key,
            turn: room.turn,
        };
        let mut stream = key.stream();
        (room.shape.rules().builder(&mut stream, &stock), stream)
    }

    fn reserve(&mut self, index: RoomIndex, room: &Room) {
        let Some(at) = room.at else { return };
        let flags = self.plot.flags.get(at);
        if !room.shape.grows() || flags & AVAILABLE == 0 {
            return;
        }
        let (builder, _) = self.builder(index, room);
        if builder.cells() != Some(0) {
            self.plot.flags.set(at, flags & !AVAILABLE | CLAIMED);
            self.growth.rooms[index.index()].reserved = true;
        }
    }

    fn build(&mut self, index: RoomIndex, room: &Room) {
        let (builder, mut stream) = self.builder(index, room);
        self.used
            .extend(builder.drawn_prefab().map(|drawn| drawn.prefab));
        let growth = &mut self.growth;
        let first_step = growth.taken.len();
        let reserved = growth.built(index).reserved;
        let mut site = Site::new(
            &mut self.plot.flags,
            room.margin,
            &mut growth.taken,
            growth.trace.as_mut(),
        );
        let origin = match room.at {
            Some(at) => Some(at),
            None => float(room, &*builder, &site, &mut stream),
        };
        let wanted = builder.cells();
        let lost_its_origin = room.at.is_some() && room.shape.grows() && !reserved;
        let asked = match origin {
            Some(origin) if !lost_its_origin && wanted != Some(0) => {
                builder.build(&mut site, origin, &mut stream)
            }
            _ => wanted.unwrap_or(0),
        };
        if let Some(trace) = &mut growth.trace {
            trace.drop_unfinished_step();
        }
        growth.rooms[index.index()] = Built {
            origin,
            asked,
            reserved,
            steps: first_step..growth.taken.len(),
        };
        settle(self.plot, index, room, growth.taken_by(index));
    }
}

/// The first of a floating room's random origins at which it fits.
fn float(room: &Room, builder: &dyn Builder, site: &Site, stream: &mut Stream) -> Option<Cell> {
    let range = room.range(site.frame.size);
    if range.is_empty() {
        return None;
    }
    for _ in 0..FLOAT_TRIES {
        let dx = stream.below(range.width() as usize) as i32;
        let dy = stream.below(range.height() as usize) as i32;
        let origin = range.origin().moved(dx, dy);
        if builder.fits(site, origin) {
            return Some(origin);
        }
    }
    None
}

/// Makes cells a room's floor, and keeps others out of its margin.
fn settle(plot: &mut Plot, index: RoomIndex, room: &Room, cells: &[u32]) {
    let node = Node::from(index);
    let frame = plot.flags.frame;
    let marks = FLOOR | CLAIMED | if room.gate.is_some() { GATED } else { 0 };
    for &cell in cells {
        let cell = cell as usize;
        plot.flags[cell] = plot.flags[cell] & !DIGGABLE | marks;
        plot.nodes[cell] = node;
    }
    plot.sizes[node.index()] += cells.len() as u32;
    if room.margin == 0 {
        return;
    }
    for &cell in cells {
        // The margins of the outermost cells cover those of the rest.
        let neighbours = frame.neighbours(cell as usize);
        if neighbours.iter().all(|&next| plot.nodes[next] == node) {
            continue;
        }
        let margin = Area::of(frame.cell(cell as usize)).grown(room.margin as i32);
        for row in frame.rows(margin) {
            for flags in &mut plot.flags.values[row] {
                *flags &= !AVAILABLE;
            }
        }
    }
}
