//! The door tool: picking, adding, dragging and removing doors on the borders of the layout.

use super::gestures::DoorGesture;
use super::input::ToolResult;
use super::{MapPoint, Press, ToolContext, Tools};
use crate::document::Picked;
use crate::document::edits::{doors, links, made};
use hedgerow_core::grid::{Area, Edge};
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{DoorKind, DoorPlace, Fault};

/// How much nearer to the pointer a door seems than a bare edge, in cells.
const PULL_OF_A_DOOR: f32 = 0.15;
/// How much nearer another edge must be before a door leaves its own, so that a click never moves it.
const STICKINESS: f32 = 0.2;

fn distance(edge: Edge, spot: MapPoint) -> f32 {
    let [a, b] = edge.cells().map(MapPoint::middle_of);
    (a.x.midpoint(b.x) - spot.x).hypot(a.y.midpoint(b.y) - spot.y)
}

/// The edge of a border that a spot is nearest to, if one is near.
pub fn nearest_border(layout: &Layout, spot: MapPoint) -> Option<Edge> {
    let mut nearest = None;
    let mut least = 1.0;
    layout.for_each_border(Area::of(spot.cell()).grown(2), |edge| {
        let mut remoteness = distance(edge, spot);
        if layout.door_on(edge).is_some() {
            remoteness -= PULL_OF_A_DOOR;
        }
        if remoteness < least {
            least = remoteness;
            nearest = Some(edge);
        }
    });
    nearest
}

pub fn begin(
    tools: &mut Tools,
    context: &mut ToolContext,
    press: Press,
) -> Result<Option<DoorGesture>, Fault> {
    tools.picked = Picked::Nothing;
    let Some(generated) = context.generated else {
        return Ok(None);
    };
    let layout = &*generated.layout;
    let Some(edge) = nearest_border(layout, press.spot) else {
        return Ok(None);
    };
    if let Some(link) = doors::link_at(layout, edge) {
        // The link has the say on its own doors.
        tools.picked = links::picked_by(generated, link);
        if generated.loop_of(link).is_none() {
            made::check_link(generated, link, "has no door of its own to set")?;
        }
        return Ok(None);
    }
    for room in layout
        .nodes_at(edge)
        .into_iter()
        .filter_map(|node| layout.listed(node))
    {
        made::check_room(generated, room, "has no door of its own to set")?;
    }
    if press.erase {
        context.commit("Remove door", |level| doors::erase(level, generated, edge))?;
    } else if let Some(door) = layout.door_at(edge) {
        let door = doors::override_of(generated, door);
        let mut free = doors::border(generated, layout.nodes_at(edge));
        free.retain(|&other| other == edge || layout.door_on(other).is_none());
        tools.picked = Picked::Door(door.place.clone());
        return Ok(Some(DoorGesture {
            door,
            layout: generated.layout.clone(),
            from: edge,
            last: edge,
            free,
        }));
    } else if tools.door_kind == DoorKind::Sealed {
        context.commit("Seal border", |level| {
            tools.picked = Picked::Door(doors::seal(level, generated, edge));
        })?;
    } else {
        context.commit("Add door", |level| {
            doors::add(level, generated, edge, tools.door_kind.clone());
        })?;
        tools.picked = Picked::Door(DoorPlace::pin(edge));
    }
    Ok(None)
}

impl DoorGesture {
    pub fn reach(
        &mut self,
        tools: &mut Tools,
        context: &mut ToolContext,
        spot: MapPoint,
    ) -> ToolResult {
        let free = self.free.iter().copied();
        let Some(edge) = free.min_by(|&a, &b| distance(a, spot).total_cmp(&distance(b, spot)))
        else {
            return Ok(());
        };
        if distance(edge, spot) + STICKINESS >= distance(self.last, spot) {
            return Ok(());
        }
        self.last = edge;
        if edge == self.from {
            tools.picked = Picked::Door(self.door.place.clone());
            context.document.cancel();
            return Ok(());
        }
        tools.picked = Picked::Door(DoorPlace::pin(edge));
        context.redraft("Pin door", |level| {
            doors::pin(level, &self.layout, &self.door, edge)
        })
    }
}
