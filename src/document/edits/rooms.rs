//! Edits of rooms.

use rustc_hash::FxHashSet;

use super::references::keeping_checks;
use crate::analysis::Report;
use crate::baked::Baked;
use crate::document::Dice;
use crate::grid::{Area, Cell};
use crate::layout::Generated;
use crate::level::{Amount, Level, Room, Shape, ShapeKind, Text};
use crate::words::capitalised;

/// Names such as `Cave 3` that no room of a level has.
fn free_names(level: &Level, stem: &str) -> impl Iterator<Item = Text> + use<> {
    let stem = capitalised(
        stem.trim_end_matches(|letter: char| letter.is_ascii_digit())
            .trim_end(),
    );
    let taken: FxHashSet<Text> = level
        .rooms
        .iter()
        .map(Room::label)
        .filter(|name| name.starts_with(&stem))
        .cloned()
        .collect();
    (1..)
        .map(move |number| format!("{stem} {number}").into())
        .filter(move |name| !taken.contains(name))
}

/// A room with an id and a name of its own, which is not in the level yet.
pub fn new_room(level: &Level, kind: ShapeKind, at: Cell, dice: &mut Dice) -> Room {
    Room {
        name: free_names(level, kind.name()).next(),
        ..Room::new(dice.id(kind.name()), Some(at), kind.new_shape())
    }
}

/// A room like another, a little way off, which is not in the level yet.
pub fn duplicate(level: &Level, room: &Room, dice: &mut Dice) -> Room {
    Room {
        id: dice.id(room.shape.kind().name()),
        name: free_names(level, room.label()).next(),
        at: room
            .at
            .map(|at| level.size().area().nearest(at.moved(3, 3))),
        ..room.clone()
    }
}

/// Puts a changed room in the place of the one with its id, or at the end if there is none.
pub fn put(level: &mut Level, room: Room) {
    match level.room_index(&room.id) {
        Some(index) if level.rooms[index].name == room.name => {
            *level.rooms.edit(index.index()) = room
        }
        Some(index) => keeping_checks(level, |level| *level.rooms.edit(index.index()) = room),
        None => keeping_checks(level, |level| level.rooms.push(room)),
    }
}

/// The room as a `Painted` one with the cells that it has on this seed. None if it has none.
pub fn frozen(room: &Room, generated: &Generated) -> Option<Room> {
    let cells: Vec<Cell> = generated
        .built_cells(generated.level.room_index(&room.id)?)
        .collect();

    // Painted rooms are built first, so a margin would now take cells from rooms that came before it.
    let (origin, shape) = Shape::painted(&cells);
    (!cells.is_empty()).then(|| Room {
        at: Some(origin),
        within: None,
        seed: None,
        margin: 0,
        shape,
        ..room.clone()
    })
}

/// Turns all that the seed decided into paint, `Painted` rooms, pins and placed markers.
pub fn bake(level: &mut Level, report: &Report) {
    let baked = Baked::of(report).to_level();
    keeping_checks(level, |level| {
        let Level {
            name,
            seed,
            looks,
            checks,
            stars,
            ..
        } = level.clone();
        *level = Level {
            name,
            seed,
            looks,
            checks,
            stars,
            ..baked
        };
    });
}

/// Rooms to be strewn over a part of the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scatter {
    pub count: u32,
    pub kind: ShapeKind,
    /// How wide they are, roughly.
    pub across: Amount,
    pub margin: u32,
    /// Whether each seed places them anew.
    pub floating: bool,
}

impl Default for Scatter {
    fn default() -> Self {
        Self {
            count: 8,
            kind: ShapeKind::Cave,
            across: Amount { min: 5, max: 8 },
            margin: 0,
            floating: true,
        }
    }
}

impl Scatter {
    pub fn shape(&self) -> Shape {
        let shape = self.kind.new_shape();
        shape.editing().sized(self.across).unwrap_or(shape)
    }

    pub fn add_to(&self, level: &mut Level, area: Area, dice: &mut Dice) {
        let within = (self.floating && area != level.size().area()).then(|| area.into());
        let room = |name| {
            let mut origin = || {
                let [x, y] = [area.width(), area.height()]
                    .map(|side| dice.stream().below(side as usize) as i32);
                area.origin().moved(x, y)
            };
            let is_free = |&cell: &Cell| {
                level
                    .paint
                    .get(cell)
                    .is_some_and(|paint| paint.is_claimable())
            };
            let at = (!self.floating).then(|| {
                (0..64)
                    .map(|_| origin())
                    .find(is_free)
                    .unwrap_or(area.centre())
            });
            let id = dice.id(self.kind.name());
            Room {
                name: Some(name),
                within,
                margin: self.margin,
                ..Room::new(id, at, self.shape())
            }
        };
        let rooms: Vec<Room> = free_names(level, self.kind.name())
            .take(self.count as usize)
            .map(room)
            .collect();
        keeping_checks(level, |level| level.rooms.extend(rooms));
    }
}
