//! What placing is given: plain data that knows nothing of levels. Rooms and links are known by their index here.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::figure::{Body, RoomFigure};
use crate::chance::Key;
use crate::grid::{Area, Cell, CellSet, Thickness};

pub struct Problem {
    /// The seed's key for choices that belong to no one room.
    pub key: Key,
    /// The Blank cells that are a wall away from the map's edge. The walls of fixed prefabs are not taken out of it.
    pub ground: CellSet,
    /// All the floor and tunnel that is on the map before placing begins.
    pub floor: CellSet,
    /// The wall between any two floors. The rooms' figures must have been made for it.
    pub thickness: Thickness,
    /// The cells that no corridor may leave as thin wall. Only thick walls need them.
    pub blank: CellSet,
    /// The linked rooms, and those other fixed rooms whose walls and margins placing must respect.
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
}

pub struct Room {
    /// The key of the draws that decide where the room goes.
    pub key: Key,
    /// The key of the draws that decide the room's shape and turn.
    pub shape_key: Key,
    /// Whether the designer gave the room a seed. It then keeps its shape and turn, whatever would suit the search.
    pub has_own_seed: bool,
    /// Whether the room's builder looks at the cells beside it, as a cave's does. Those cells are then left Blank, so
    /// that the room grows the same if the designer later fixes it in this place.
    pub grows: bool,
    /// The cells that the room keeps between its floor and that of other rooms.
    pub margin: i32,
    pub site: AllowedPlace,
    /// The shapes that the room may have. A fixed room has just one. A room without any is missing, and its links are
    /// broken.
    pub choices: Vec<ShapeChoice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AllowedPlace {
    Anywhere,
    /// The room's origin must fall in this area.
    Within(Area),
    /// The top left of the room's figure is on this cell.
    Fixed(Cell),
}

/// A shape that a room may have.
#[derive(Clone)]
pub struct ShapeChoice {
    pub figure: Arc<RoomFigure>,
    pub weight: u64,
    /// Of all the choices with the same number here, at most one room gets one.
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
    /// The rooms `from` and `to`, in that order.
    pub rooms: [usize; 2],
    pub width: i32,
    pub shortest: u32,
    pub longest: u32,
    pub is_tunnel: bool,
    /// Whether [`super::crossing_links`] found that this link would have to cross others.
    pub crosses: bool,
    /// The exact cells of the corridor, if the designer has kept them.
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
    /// The shape in one of its turns, for measures that are the same in all of them, such as the span.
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

    /// Which end of the link a room is: 0 for `from` and 1 for `to`.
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
