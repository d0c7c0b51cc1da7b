//! The link tool: a drag from a room to another links them, and one to empty space adds a linked room.
//!
//! A new link can move every floating room. So rooms are looked up in the layout of the press, and
//! the link itself is shown during the drag only where both of its ends stay put.

use super::gestures::{LinkDrag, LinkGesture, LinkTarget};
use super::input::ToolResult;
use super::{MapPoint, Press, ToolContext, Tools};
use crate::document::Picked;
use crate::document::edits::{doors, links, rooms};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Fault, Level};

/// A drag that ends this near to its own room adds none, in cells.
const NEAR: i32 = 1;

pub fn begin(
    tools: &mut Tools,
    context: &mut ToolContext,
    press: Press,
) -> Result<Option<LinkGesture>, Fault> {
    tools.picked = Picked::Nothing;
    let Some(generated) = context.generated else {
        return Ok(None);
    };
    let cell = press.spot.cell();
    let layout = &generated.layout;
    let room = context
        .room_id_at(cell)
        .and_then(|id| context.level().room(&id).cloned());
    let at_door = super::nearest_border(layout, press.spot)
        .filter(|_| room.is_none() || press.erase)
        .and_then(|edge| doors::link_at(layout, edge));
    if let Some(link) = links::at(generated, cell).or(at_door) {
        match links::picked_by(generated, link) {
            Picked::Link(id) if press.erase => {
                context.commit("Delete link", |level| links::remove(level, &id))?;
            }
            picked => tools.picked = picked,
        }
        return Ok(None);
    }
    let Some(room) = room.filter(|_| !press.erase) else {
        return Ok(None);
    };
    tools.picked = Picked::Room(room.id.clone());
    Ok(Some(LinkGesture {
        layout: layout.clone(),
        room,
        target: LinkTarget::Nothing,
        drag: LinkDrag {
            from: press.spot,
            to: press.spot,
            effect: None,
        },
    }))
}

impl LinkGesture {
    fn target_at(&self, level: &Level, cell: Cell) -> LinkTarget {
        let id_at = |cell| Some(level.room(&self.layout.room_at(cell)?.id())?.id.clone());
        let is_own = |cell| id_at(cell).is_some_and(|id| id == self.room.id);
        match id_at(cell) {
            Some(id) if id != self.room.id => LinkTarget::Room(id),
            _ if Area::of(cell).grown(NEAR).cells().any(is_own) => LinkTarget::Nothing,
            _ if level.size().contains(cell) && !self.layout.is_walkable(cell) => {
                LinkTarget::Empty(cell)
            }
            _ => LinkTarget::Nothing,
        }
    }

    pub fn reach(
        &mut self,
        tools: &mut Tools,
        context: &mut ToolContext,
        spot: MapPoint,
    ) -> ToolResult {
        self.drag.to = spot;
        let level = context.document.settled();
        let target = self.target_at(level, spot.cell());
        if target == self.target {
            return Ok(());
        }
        let (effect, stays_put) = match &target {
            LinkTarget::Nothing => (None, false),
            LinkTarget::Empty(_) => (Some("New room".to_owned()), true),
            LinkTarget::Room(id) => {
                let other = level.room(id);
                let effect = other.map(|room| format!("Link to {}", room.label()));
                (effect, other.is_some_and(|room| room.at.is_some()))
            }
        };
        self.target = target;
        self.drag.effect = effect;
        if stays_put && self.room.at.is_some() {
            return self.draft(tools, context);
        }
        context.document.cancel();
        tools.picked = Picked::Room(self.room.id.clone());
        Ok(())
    }

    /// Makes the open step hold the link. A new room floats if the room that it is linked to does.
    pub fn draft(&self, tools: &mut Tools, context: &mut ToolContext) -> ToolResult {
        let from = self.room.id.clone();
        match self.target.clone() {
            LinkTarget::Nothing => {}
            LinkTarget::Room(to) => {
                let mut picked = Picked::Nothing;
                context.redraft("Link rooms", |level| {
                    picked = Picked::Link(links::add(level, [from, to]))
                })?;
                tools.picked = picked;
            }
            LinkTarget::Empty(cell) => {
                let level = context.document.settled();
                let room = tools.new_linked_room(level, self.room.at.and(Some(cell)));
                let id = room.id.clone();
                context.redraft("Link rooms", |level| {
                    rooms::put(level, room);
                    links::add(level, [from, id.clone()]);
                })?;
                tools.picked = Picked::Room(id);
            }
        }
        Ok(())
    }
}
