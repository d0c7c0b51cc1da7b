//! The link tool: a drag from a room to another links them, and one to empty space adds a linked room.
//!
//! A new link can move every floating room. So rooms are looked up in the layout of the press, and
//! the link itself is shown during the drag only where both of its ends stay put.

use super::gestures::{LinkDrag, LinkGesture, LinkTarget};
use super::input::ToolResult;
use super::{MapPoint, Press, ToolContext, Tools};
use crate::document::Picked;
use crate::document::edits::{doors, links, made, rooms};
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
    let pressed = layout.listed(layout.node_at(cell));
    let room =
        pressed.and_then(|room| context.level().room(&generated.source_of(room).id).cloned());
    let at_door = super::nearest_border(layout, press.spot)
        .filter(|_| room.is_none() || press.erase)
        .and_then(|edge| doors::link_at(layout, edge));
    if let Some(link) = links::at(generated, cell).or(at_door) {
        match links::picked_by(generated, link) {
            Picked::Link(id) if press.erase => {
                context.commit("Delete link", |level| links::remove(level, &id))?;
            }
            Picked::Loop(index) if press.erase && index < context.level().graph.loops.len() => {
                context.commit("Delete loop", |level| level.graph.loops.remove(index))?;
            }
            picked => {
                tools.picked = picked;
                if press.erase {
                    made::check_link(generated, link, "cannot be deleted by itself")?;
                }
            }
        }
        return Ok(None);
    }
    let Some((pressed, room)) = pressed.zip(room).filter(|_| !press.erase) else {
        return Ok(None);
    };
    tools.picked = Picked::Room(room.id.clone());
    Ok(Some(LinkGesture {
        generated: generated.clone(),
        pressed,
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
        let layout = &self.generated.layout;
        let room_at = |cell| layout.listed(layout.node_at(cell));
        let is_own = |cell| room_at(cell) == Some(self.pressed);
        let other = room_at(cell).filter(|_| !is_own(cell));
        match other.and_then(|room| level.room(&self.generated.source_of(room).id)) {
            Some(room) if room.id == self.room.id => LinkTarget::Sibling,
            Some(room) => LinkTarget::Room(room.id.clone()),
            _ if Area::of(cell).grown(NEAR).cells().any(is_own) => LinkTarget::Nothing,
            _ if level.size().contains(cell) && !layout.is_walkable(cell) => {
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
            LinkTarget::Nothing | LinkTarget::Sibling => (None, false),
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
            LinkTarget::Sibling => made::check_room(
                &self.generated,
                self.pressed,
                "cannot be linked to another of them",
            )?,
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
