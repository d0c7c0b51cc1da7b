//! What **Keep this plan** writes: the level with one seed's rooms and links listed under their made ids.

use crate::chance::Chance;
use crate::layout::Generated;
use crate::level::{Level, RoomNames, Text};

impl Generated {
    /// A level that is no plan, and gives the same map on this seed and at this depth. It is None for a level that is
    /// no plan already.
    ///
    /// Loops and tables stay rules. What names a room that this seed lacks is left out, checks too.
    pub fn kept_plan(&self) -> Option<Level> {
        let mut level = self.plan.clone();
        level.graph = self.expansion.as_ref()?.graph.clone();
        level
            .graph
            .rooms
            .retain(|room| room.chance != Some(Chance(0)));

        let listed = level.clone();
        let names = RoomNames::of(&listed);
        let is_listed = |id: &Text| names.by_id(id).is_ok();
        let graph = &mut level.graph;
        graph
            .markers
            .retain(|marker| marker.place.room().is_none_or(is_listed));
        graph
            .patches
            .retain(|patch| patch.place.room().is_none_or(is_listed));
        graph
            .doors
            .retain(|door| door.place.rooms().into_iter().flatten().all(is_listed));
        level.checks.retain(|check| names.condition(check).is_ok());
        Some(level)
    }
}
