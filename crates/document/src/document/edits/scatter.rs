//! Strews rooms over a part of the map.

use super::checks::keeping_checks;
use super::naming::Namer;
use super::rooms::insert_ahead_of_floating;
use crate::document::Dice;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Amount, Level, Paint, Room, Shape, ShapeKind};

/// How many origins a fixed room draws in search of one that is not painted over.
const TRIES: usize = 64;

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
        shape.sized(self.across).unwrap_or(shape)
    }

    pub fn add_to(&self, level: &mut Level, area: Area, dice: &mut Dice) {
        let mut namer = Namer::for_rooms_of(level);
        let mut rooms = Vec::new();
        for _ in 0..self.count {
            let (id, name) = namer.id_and_name(self.kind.name());
            let mut room = Room::new(id, None, self.shape());
            room.name = Some(name);
            room.margin = self.margin;
            if !self.floating {
                room.at = Some(free_cell(level, area, dice));
            } else if area != level.size().area() {
                room.within = Some(area.into());
            }
            rooms.push(room);
        }
        if self.floating {
            keeping_checks(level, |level| level.graph.rooms.extend(rooms));
        } else {
            insert_ahead_of_floating(level, rooms);
        }
    }
}

fn free_cell(level: &Level, area: Area, dice: &mut Dice) -> Cell {
    for _ in 0..TRIES {
        let dx = dice.stream().below(area.width() as usize) as i32;
        let dy = dice.stream().below(area.height() as usize) as i32;
        let cell = area.origin().moved(dx, dy);
        if level
            .layers
            .paint
            .get(cell)
            .is_some_and(Paint::is_claimable)
        {
            return cell;
        }
    }
    area.centre()
}
