//! The room tool: dropping, moving, sizing and painting rooms.

use super::gestures::{Handle, RoomAim, RoomGesture};
use super::input::{ToolResult, refusal};
use super::{Press, ToolContext, Tools};
use crate::document::Picked;
use crate::document::Region;
use crate::document::edits::{furnished_room, kit_drop, made, references, rooms};
use crate::document::figures::stroke;
use hedgerow_core::grid::{Area, Cell, Mapping, Size};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{Amount, Fault, Kit, Level, Room, RoomIndex, Shape, ShapeKind};

/// Where a room's handles are, the one that wins a tie first.
pub fn handles(room: &Room, size: Size) -> Vec<(Handle, Cell)> {
    let Some(at) = room.at else {
        if room.within.is_none() {
            return Vec::new();
        }
        let range = room.range(size);
        return vec![
            (Handle::Range, Cell::new(range.right - 1, range.bottom - 1)),
            (Handle::Origin, range.origin()),
        ];
    };
    let mut handles = Vec::new();
    match room.shape.editing().size_handle() {
        Some((0, 0)) => handles.push((Handle::Size, at.moved(1, 0))),
        Some((dx, dy)) => handles.push((Handle::Size, at.moved(dx, dy))),
        None => {}
    }
    handles.push((Handle::Origin, at));
    handles
}

/// The listed room whose origin is at the press, or else the one that owns the cell.
fn room_at(context: &ToolContext, cell: Cell) -> Option<Room> {
    let level = context.level();
    let mut rooms = level.graph.rooms.iter().rev();
    let room = rooms.find(|room| room.at == Some(cell) && !room.is_painted());
    room.or_else(|| level.room(&context.room_id_at(cell)?))
        .cloned()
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

pub fn begin(
    tools: &mut Tools,
    context: &mut ToolContext,
    press: Press,
) -> Result<Option<RoomGesture>, Fault> {
    let from = press.spot.cell();
    let under = room_at(context, from).filter(|_| !press.shift);
    let (room, aim) = if let Some(on_picked) = aim_at_picked(tools, context.level(), press) {
        on_picked
    } else if let (None, false, Some(made), Some(generated)) = (
        &under,
        press.shift,
        context.made_room_at(from),
        context.generated,
    ) {
        return take_made_room(tools, generated, made, press);
    } else if press.erase {
        if let Some(under) = under {
            context.commit("Delete room", |level| {
                references::remove_rooms(level, |room| room.id == under.id);
            })?;
        }
        return Ok(None);
    } else if let Some(under) = under {
        let floats = under.at.is_none();
        let fixed = context
            .generated
            .filter(|_| floats)
            .and_then(|generated| rooms::fixed(&under, generated));
        (
            under,
            fixed.map_or(RoomAim::Drag(Handle::Origin), |fixed| {
                RoomAim::Fix(Box::new(fixed))
            }),
        )
    } else if context.level().size().contains(from) {
        let room = tools.new_room(context.level(), from);
        let aim = if room.shape.prefab_name().is_some() {
            RoomAim::Drag(Handle::Origin)
        } else if room.is_painted() {
            RoomAim::Cells {
                cells: Region::default(),
                erase: false,
            }
        } else {
            RoomAim::Drop
        };
        (room, aim)
    } else {
        tools.picked = Picked::Nothing;
        return Ok(None);
    };
    let layout = context.generated.map(|generated| &*generated.layout);
    let aim = match aim {
        RoomAim::Drag(Handle::Origin) => {
            furnished_room::floor_of(context.level(), &room, layout).map_or(aim, RoomAim::Carry)
        }
        _ => aim,
    };
    tools.picked = Picked::Room(room.id.clone());
    let moves_it = match aim {
        RoomAim::Fix(_) => true,
        RoomAim::Drag(Handle::Origin) => {
            room.at.is_some() && context.level().room(&room.id).is_some()
        }
        _ => false,
    };
    let holding = context
        .generated
        .filter(|_| tools.holds_other_rooms && moves_it)
        .cloned();
    let mut gesture = RoomGesture {
        room,
        from,
        last: from,
        aim,
        holding,
        held: None,
    };
    gesture.show(tools, context, from)?;
    Ok(Some(gesture))
}

/// Picks what a room of the seed was made of.
fn take_made_room(
    tools: &mut Tools,
    generated: &Generated,
    room: RoomIndex,
    press: Press,
) -> Result<Option<RoomGesture>, Fault> {
    tools.picked = made::picked_by_room(generated, room);
    if press.erase {
        made::check_room(generated, room, "cannot be deleted by itself")?;
    }
    let refusal = made::check_room(generated, room, "cannot be moved by itself").err();
    Ok(refusal.map(|refusal| RoomGesture {
        room: generated.level.graph.rooms[room].clone(),
        from: press.spot.cell(),
        last: press.spot.cell(),
        aim: RoomAim::Made(refusal),
        holding: tools.holds_other_rooms.then(|| generated.clone()),
        held: None,
    }))
}

impl Tools {
    /// A kind that cannot be had in this level gives way to a rectangle.
    pub fn shape_of(&self, kind: ShapeKind, kit: &Kit) -> Shape {
        if kind != ShapeKind::Prefab {
            return kind.new_shape();
        }
        match kit.prefabs().get(0) {
            _ if kit.has_prefab(&self.prefab) => Shape::prefab(self.prefab.clone()),
            Some(first) => Shape::prefab(first.tags.first().unwrap_or(&first.id).clone()),
            None => ShapeKind::Rect.new_shape(),
        }
    }

    /// What the room tool drops at a cell.
    fn new_room(&self, level: &Level, cell: Cell) -> Room {
        let kit = Kit::of(level);
        let shape = self.shape_of(self.room_kind, &kit);
        let at = match shape.prefab_name() {
            Some(name) => kit_drop::origin_around(level, &kit, name, cell),
            None => cell,
        };
        rooms::new_room(level, shape, Some(at))
    }

    /// A room for the link tool or the graph, with walls long enough for a few corridors. It floats
    /// unless it is given a cell to lie around.
    pub fn new_linked_room(&self, level: &Level, middle: Option<Cell>) -> Room {
        const ACROSS: Amount = Amount { min: 7, max: 10 };
        let kit = Kit::of(level);
        let shape = self.shape_of(self.linked_kind, &kit);
        let shape = shape.sized(ACROSS).unwrap_or(shape);
        let at = middle.map(
            |middle| match (shape.prefab_name(), shape.editing().size_handle()) {
                (Some(name), _) => kit_drop::origin_around(level, &kit, name, middle),
                // Only a shape whose origin is its top left has its handle at the opposite corner.
                (None, Some((dx, dy @ 1..))) => {
                    level.size().area().nearest(middle.moved(-dx / 2, -dy / 2))
                }
                (None, _) => middle,
            },
        );
        rooms::new_room(level, shape, at)
    }
}

/// What a press does to the picked room, if it is meant for it.
fn aim_at_picked(tools: &mut Tools, level: &Level, press: Press) -> Option<(Room, RoomAim)> {
    let room = match &tools.picked {
        Picked::Room(id) if !press.shift => level.room(id)?,
        _ => return None,
    };
    let aim = if std::mem::take(&mut tools.ranging) && room.shape.about().can_float {
        RoomAim::Range
    } else if tools.room_kind == ShapeKind::Painted
        && let Some(cells) = room.painted_cells(level.size())
    {
        RoomAim::Cells {
            cells: cells.collect(),
            erase: press.erase,
        }
    } else if press.erase {
        return None;
    } else {
        RoomAim::Drag(handle_at(room, level.size(), press)?)
    };
    Some((room.clone(), aim))
}

impl RoomGesture {
    pub fn reach(&mut self, tools: &mut Tools, context: &mut ToolContext, to: Cell) -> ToolResult {
        if to == self.last {
            return Ok(());
        }
        self.show(tools, context, to)
    }

    fn show(&mut self, tools: &mut Tools, context: &mut ToolContext, to: Cell) -> ToolResult {
        let size = context.level().size();
        let last = std::mem::replace(&mut self.last, to);
        if let RoomAim::Carry(floor) = &self.aim {
            let offset = (to.x - self.from.x, to.y - self.from.y);
            return context.redraft("Move room", |level| {
                furnished_room::shift(level, floor, offset, &tools.layers);
            });
        }
        if to != self.from
            && let Some(generated) = &self.holding
        {
            let level = context.document.settled();
            if !generated.plan.grows_like(level) || generated.seed != level.seed() {
                return Err(refusal("the map is still growing. Try again in a moment"));
            }
            let held = rooms::all_kept(level, &generated.renamed(level), &self.room.id);
            self.room = held.room(&self.room.id).unwrap_or(&self.room).clone();
            tools.picked = Picked::Room(self.room.id.clone());
            (self.aim, self.holding, self.held) = (RoomAim::Drag(Handle::Origin), None, Some(held));
        }
        if let RoomAim::Made(refusal) = &self.aim {
            return Err(refusal.clone());
        }
        if to == self.from && self.held.is_some() {
            context.document.cancel();
            return Ok(());
        }
        let mut room = self.room.clone();
        if let RoomAim::Cells { cells, erase } = &mut self.aim {
            let dab = stroke(last, to, tools.brush).within(size.area());
            let painted = if *erase {
                cells.without(&dab)
            } else {
                cells.with(&dab)
            };
            if painted.is_empty() {
                return Ok(());
            }
            let (origin, shape) = Shape::painted(&painted.cells().collect::<Vec<_>>());
            *cells = painted;
            room.at = Some(origin);
            room.shape = shape;
        } else if to != self.from {
            self.pull(&mut room, to, size);
        }
        let label = match self.aim {
            RoomAim::Cells { .. } => "Paint room",
            _ if context.document.settled().room(&room.id).is_none() => "Add room",
            RoomAim::Drag(Handle::Origin)
            | RoomAim::Fix(_)
            | RoomAim::Made(_)
            | RoomAim::Carry(_) => "Move room",
            RoomAim::Drop | RoomAim::Drag(_) | RoomAim::Range => "Size room",
        };
        context.redraft(label, |level| {
            if let Some(held) = &self.held {
                level.clone_from(held);
            }
            rooms::put(level, room);
        })
    }

    /// Changes a room as a drag to a cell does.
    fn pull(&self, room: &mut Room, to: Cell, size: Size) {
        let map = size.area();
        let range = room.range(size);
        let moved = |cell: Cell| cell.moved(to.x - self.from.x, to.y - self.from.y);
        let spanning = |corner| Some(Area::spanning(map.nearest(corner), map.nearest(to)).into());
        match (&self.aim, room.at) {
            (RoomAim::Range, _) => {
                room.at = None;
                room.within = spanning(self.from);
            }
            (RoomAim::Fix(fixed), _) => {
                *room = Room::clone(fixed);
                room.at = fixed.at.map(|at| map.nearest(moved(at)));
            }
            (RoomAim::Drag(Handle::Origin), Some(at)) => room.at = Some(map.nearest(moved(at))),
            (RoomAim::Drag(Handle::Origin), None) if room.within.is_none() => {}
            (RoomAim::Drag(Handle::Origin), None) => {
                let mapping = Mapping {
                    to: moved(range.origin()),
                    ..Mapping::to_corner(range)
                };
                room.within = Some(mapping.kept_on(size).area(range).into());
            }
            (_, Some(at)) => room.at = Some(room.shape.editing_mut().resize(at, to, size)),
            (_, None) => room.within = spanning(range.origin()),
        }
    }
}
