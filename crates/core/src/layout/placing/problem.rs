//! What placing is given: plain data that knows nothing of levels. Rooms and links are known by their index here.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::bits::CellSet;
use super::figure::{Body, RoomFigure};
use crate::chance::Key;
use crate::grid::{Area, Cell};

pub struct Problem {
    /// The seed's key for choices that belong to no one room.
    pub key: Key,
    /// The Blank cells off the map's border. The walls of fixed prefabs are not taken out of it.
    pub ground: CellSet,
    /// All the floor and tunnel that is there already.
    pub floor: CellSet,
    /// The linked rooms, and the other fixed rooms for the sake of their walls and margins.
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
}

pub struct Room {
    /// Decides where it stands.
    pub key: Key,
    /// Decides which of its choices it is.
    pub shape_key: Key,
    /// Whether it keeps its shape and turn whatever the search would like.
    pub has_own_seed: bool,
    /// Whether its builder feels for the cells beside it, as a cave's does. Those are then left Blank, so that it
    /// grows the same when it is fixed where it stands.
    pub grows: bool,
    pub margin: i32,
    pub site: AllowedPlace,
    /// A fixed room has just one. A room without any is missing, and its links are broken.
    pub choices: Vec<ShapeChoice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AllowedPlace {
    Anywhere,
    /// Where its origin may fall.
    Within(Area),
    /// The top left of its figure.
    Fixed(Cell),
}

/// A shape that a room may have.
#[derive(Clone)]
pub struct ShapeChoice {
    pub figure: Arc<RoomFigure>,
    pub weight: u32,
    /// Choices with the same number come at most once between them.
    pub once: Option<usize>,
    pub turns: Turns,
    /// The room's origin, counted from the top left of the turned figure.
    pub origin: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turns {
    Only(u8),
    Any,
}

pub struct Link {
    pub key: Key,
    /// `from` and `to`.
    pub rooms: [usize; 2],
    pub width: i32,
    pub shortest: u32,
    pub longest: u32,
    pub is_tunnel: bool,
    /// Whether it is one of those that [`super::crossing_links`] found.
    pub crosses: bool,
    /// Its very cells, if the designer has kept them.
    pub cells: Option<Vec<Cell>>,
}

impl Problem {
    /// Whether a link has an anchored room at either end, and so may have to be long.
    pub fn is_anchored(&self, link: usize) -> bool {
        let [from, to] = self.links[link].rooms;
        self.rooms[from].is_anchored() || self.rooms[to].is_anchored()
    }
}

impl Room {
    pub fn is_fixed(&self) -> bool {
        matches!(self.site, AllowedPlace::Fixed(_))
    }

    /// Whether the designer has said where it goes, exactly or roughly.
    pub fn is_anchored(&self) -> bool {
        self.site != AllowedPlace::Anywhere
    }
}

impl ShapeChoice {
    /// One of its turns, for what is the same in all of them.
    pub(super) fn body(&self) -> &Body {
        self.figure.turned(*self.turns.all().start())
    }
}

impl Turns {
    pub fn all(self) -> RangeInclusive<u8> {
        match self {
            Turns::Only(turn) => turn..=turn,
            Turns::Any => 0..=7,
        }
    }
}

impl Link {
    pub fn limits_length(&self) -> bool {
        self.shortest > 1 || self.longest < u32::MAX
    }

    /// 0 at `from` and 1 at `to`.
    pub fn end_at(&self, room: usize) -> usize {
        usize::from(self.rooms[1] == room)
    }

    pub fn other(&self, room: usize) -> usize {
        self.rooms[1 - self.end_at(room)]
    }

    pub fn allows_length(&self, length: u32) -> bool {
        (self.shortest..=self.longest).contains(&length)
    }
}
