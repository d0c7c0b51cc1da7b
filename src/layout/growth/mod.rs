//! Rooms take their cells.

mod cave;
mod diamond;
mod footprint;
mod painted;
mod rect;
mod round;
mod site;
mod trace;

use std::ops::Range;

use site::Site;
pub use trace::Step;
use trace::Trace;

use super::flag::{AVAILABLE, CLAIMED};
use super::{Generator, Plot};
use crate::chance::{Key, Purpose, Stream};
use crate::grid::Cell;
use crate::level::{Amount, Room, Shape, ShapeKind};

/// How many origins a floating room draws.
const TRIES: usize = 256;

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

/// Turns a shape, with its ranges drawn, into cells.
trait Builder {
    /// Whether a floating room can take this origin.
    fn fits(&self, site: &Site, origin: Cell) -> bool;

    /// Takes cells, and returns how many it asked for.
    fn build(&self, site: &mut Site, origin: Cell, stream: &mut Stream) -> u32;

    /// How many cells it would ask for, if that is known without an origin.
    fn cells(&self) -> Option<u32> {
        None
    }
}

/// The one factory. A new shape is a new builder and a line here.
fn builder<'a>(shape: &'a Shape, stream: &mut Stream) -> Box<dyn Builder + 'a> {
    let mut draw = |amount: &Amount| stream.between(amount.min, amount.max);
    match shape {
        Shape::Cave { cells } => Box::new(cave::Cave { cells: draw(cells) }),
        Shape::Diamond { cells } => Box::new(diamond::Diamond { cells: draw(cells) }),
        Shape::Round { radius } => Box::new(round::Round {
            radius: draw(radius),
        }),
        Shape::Rect { width, height } => Box::new(rect::Rect {
            width: draw(width),
            height: draw(height),
        }),
        Shape::Painted { rows } => Box::new(painted::Painted { rows }),
    }
}

pub fn grow(generator: &Generator, seed: u32, tracing: bool, plot: &mut Plot) -> Growth {
    let rooms = generator.level.rooms.iter().enumerate();
    let stream = |index: usize, room: &Room| {
        Key::new(Purpose::Room, room.seed.unwrap_or(seed))
            .with(generator.room_keys[index].0)
            .stream()
    };
    let mut growth = Growth {
        taken: Vec::with_capacity(plot.flags.frame.size.cells() / 2),
        rooms: vec![Built::default(); generator.level.rooms.len()],
        trace: tracing.then(Trace::default),
    };
    for (index, room) in rooms
        .clone()
        .filter(|(_, room)| room.shape.kind() == ShapeKind::Painted)
    {
        build(index, room, stream(index, room), plot, &mut growth);
    }
    for (index, room) in rooms.clone() {
        growth.rooms[index].reserved = reserve(room, || stream(index, room), plot);
    }
    for (index, room) in rooms.filter(|(_, room)| room.shape.kind() != ShapeKind::Painted) {
        build(index, room, stream(index, room), plot, &mut growth);
    }
    growth
}

fn reserve(room: &Room, stream: impl Fn() -> Stream, plot: &mut Plot) -> bool {
    let (Some(at), Shape::Cave { cells } | Shape::Diamond { cells }) = (room.at, &room.shape)
    else {
        return false;
    };
    let wants_none = cells.min == 0 && builder(&room.shape, &mut stream()).cells() == Some(0);
    let flags = plot.flags.get(at);
    let reserves = flags & AVAILABLE != 0 && !wants_none;
    if reserves {
        plot.flags.set(at, flags & !AVAILABLE | CLAIMED);
    }
    reserves
}

fn build(index: usize, room: &Room, mut stream: Stream, plot: &mut Plot, growth: &mut Growth) {
    let builder = builder(&room.shape, &mut stream);
    let (first_step, reserved) = (growth.taken.len(), growth.rooms[index].reserved);
    let mut site = Site::new(plot, room.margin, growth);
    let origin = room
        .at
        .or_else(|| float(room, &*builder, &site, &mut stream));
    let wanted = builder.cells();
    let refused = room.at.is_some() && room.shape.grows() && !reserved;
    let asked = match origin {
        Some(origin) if !refused && wanted != Some(0) => {
            builder.build(&mut site, origin, &mut stream)
        }
        _ => wanted.unwrap_or(0),
    };
    site.settle(first_step, index as u32, room.gate.is_some());
    growth.rooms[index] = Built {
        origin,
        asked,
        reserved,
        steps: first_step..growth.taken.len(),
    };
}

fn float(room: &Room, builder: &dyn Builder, site: &Site, stream: &mut Stream) -> Option<Cell> {
    let range = Some(room.range(site.frame.size)).filter(|range| !range.is_empty())?;
    let mut draw = |length: i32| stream.below(length as usize) as i32;
    let mut origins = (0..TRIES).map(|_| {
        range
            .origin()
            .moved(draw(range.width()), draw(range.height()))
    });
    origins.find(|&origin| builder.fits(site, origin))
}
