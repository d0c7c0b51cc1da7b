//! The room tool: dropping, moving, sizing and painting rooms.

use super::{Bench, Desk, Outcome, Picked, Press};
use crate::document::Region;
use crate::document::edits::{references, rooms};
use crate::document::figures::stroke;
use crate::grid::{Area, Cell, Size};
use crate::level::{Fault, Room, Shape, ShapeKind};

/// A point of a room that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Origin,
    Size,
    /// The lower right corner of `within`.
    Range,
}

/// Where a room's handles are, the one that wins a tie first.
pub fn handles(room: &Room, size: Size) -> Vec<(Handle, Cell)> {
    let Some(at) = room.at else {
        let range = room.range(size);
        return vec![
            (Handle::Range, Cell::new(range.right - 1, range.bottom - 1)),
            (Handle::Origin, range.origin()),
        ];
    };
    let reach = room.shape.editing().size_handle();
    let beside = |(dx, dy)| {
        if (dx, dy) == (0, 0) {
            at.moved(1, 0)
        } else {
            at.moved(dx, dy)
        }
    };
    reach
        .map(|reach| (Handle::Size, beside(reach)))
        .into_iter()
        .chain([(Handle::Origin, at)])
        .collect()
}

pub struct Gesture {
    /// As it was at the press.
    room: Room,
    from: Cell,
    last: Cell,
    aim: Aim,
}

enum Aim {
    Drop,
    Drag(Handle),
    /// Dragging out `within` from nothing.
    Range,
    Cells {
        cells: Region,
        erase: bool,
    },
}

/// The listed room whose origin is at the press, or else the one that owns the cell.
fn room_at<'a>(bench: &'a Bench, press: Press) -> Option<&'a Room> {
    let (level, cell) = (bench.level(), press.spot.cell());
    level
        .rooms
        .iter()
        .rev()
        .find(|room| room.at == Some(cell) && !room.is_painted())
        .or_else(|| level.room(&bench.generated?.layout.room_at(cell)?.id()))
}

fn handle_at(room: &Room, size: Size, press: Press) -> Option<Handle> {
    let distance = |cell: Cell| {
        (cell.x as f32 + 0.5 - press.spot.x)
            .abs()
            .max((cell.y as f32 + 0.5 - press.spot.y).abs())
    };
    let near = handles(room, size)
        .into_iter()
        .filter(|&(_, cell)| distance(cell) <= press.reach.max(0.5));
    near.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
        .map(|(handle, _)| handle)
}

fn painted_cells(room: &Room, size: Size) -> Option<Region> {
    Some(room.painted_cells(size)?.map(Area::of).collect())
}

pub fn begin(desk: &mut Desk, bench: &mut Bench, press: Press) -> Result<Option<Gesture>, Fault> {
    let (from, size) = (press.spot.cell(), bench.level().size());
    let picked = match &desk.picked {
        Picked::Room(id) if !press.shift => bench.level().room(id),
        _ => None,
    };
    let cells = picked
        .filter(|_| desk.room_kind == ShapeKind::Painted)
        .and_then(|room| painted_cells(room, size));
    let handle = picked
        .filter(|_| !press.erase)
        .and_then(|room| handle_at(room, size, press));
    let under = room_at(bench, press).filter(|_| !press.shift);
    let (room, aim) = match (picked, cells, handle, under) {
        (Some(room), ..) if std::mem::take(&mut desk.ranging) && room.shape.about().can_float => {
            (room.clone(), Aim::Range)
        }
        (Some(room), Some(cells), ..) => (
            room.clone(),
            Aim::Cells {
                cells,
                erase: press.erase,
            },
        ),
        (Some(room), _, Some(handle), _) => (room.clone(), Aim::Drag(handle)),
        (.., under) if press.erase => {
            let Some(id) = under.map(|room| room.id.clone()) else {
                return Ok(None);
            };
            bench.redraft("Delete room", |level| {
                references::remove_rooms(level, |room| room.id == id)
            })?;
            bench.document.finish();
            return Ok(None);
        }
        (.., Some(room)) => (room.clone(), Aim::Drag(Handle::Origin)),
        _ if !size.contains(from) => {
            desk.picked = Picked::Nothing;
            return Ok(None);
        }
        _ => {
            let room = rooms::new_room(bench.level(), desk.room_kind, from, &mut desk.dice);
            let cells = Aim::Cells {
                cells: Region::default(),
                erase: false,
            };
            (
                room,
                if desk.room_kind == ShapeKind::Painted {
                    cells
                } else {
                    Aim::Drop
                },
            )
        }
    };
    desk.picked = Picked::Room(room.id.clone());
    let mut gesture = Gesture {
        room,
        from,
        last: from,
        aim,
    };
    gesture.show(desk, bench, from).map(|()| Some(gesture))
}

impl Gesture {
    pub fn reach(&mut self, desk: &Desk, bench: &mut Bench, to: Cell) -> Outcome {
        if to == self.last {
            Ok(())
        } else {
            self.show(desk, bench, to)
        }
    }

    fn show(&mut self, desk: &Desk, bench: &mut Bench, to: Cell) -> Outcome {
        let (size, mut room) = (bench.level().size(), self.room.clone());
        let (map, range, dx, dy) = (
            size.area(),
            room.range(size),
            to.x - self.from.x,
            to.y - self.from.y,
        );
        let last = std::mem::replace(&mut self.last, to);
        match (&mut self.aim, room.at) {
            (Aim::Cells { cells, erase }, _) => {
                let dab = stroke(last, to, desk.brush).within(map);
                let painted = if *erase {
                    cells.without(&dab)
                } else {
                    cells.with(&dab)
                };
                if painted.is_empty() {
                    return Ok(());
                }
                let (origin, shape) = Shape::painted(&painted.cells().collect::<Vec<_>>());
                (*cells, room.at, room.shape) = (painted, Some(origin), shape);
            }
            _ if to == self.from => {}
            (Aim::Range, _) => {
                (room.at, room.within) = (
                    None,
                    Some(Area::spanning(map.nearest(self.from), map.nearest(to)).into()),
                );
            }
            (Aim::Drag(Handle::Origin), Some(at)) => room.at = Some(map.nearest(at.moved(dx, dy))),
            (Aim::Drag(Handle::Origin), None) if room.within.is_none() => {}
            (Aim::Drag(Handle::Origin), None) => {
                let room_to_move = Area::sized(
                    map.origin(),
                    size.width - range.width() + 1,
                    size.height - range.height() + 1,
                );
                let origin = room_to_move.nearest(range.origin().moved(dx, dy));
                room.within = Some(Area::sized(origin, range.width(), range.height()).into());
            }
            (Aim::Drop | Aim::Drag(Handle::Size), Some(at)) => {
                room.at = Some(room.shape.editing_mut().resize(at, to, size));
            }
            _ => {
                room.within =
                    Some(Area::spanning(map.nearest(range.origin()), map.nearest(to)).into())
            }
        }
        let label = match self.aim {
            Aim::Drop => "Add room",
            Aim::Cells { .. } => "Paint room",
            Aim::Drag(Handle::Origin) => "Move room",
            _ => "Size room",
        };
        bench.redraft(label, |level| rooms::put(level, room))
    }
}
