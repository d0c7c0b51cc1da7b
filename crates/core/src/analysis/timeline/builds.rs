//! Which of the trace's steps, and which markers, a timeline shows together as one moment.

use std::ops::Range;

use crate::grid::Area;
use crate::layout::{Generated, PlacedMarker};
use crate::level::RoomIndex;
use crate::pause;

/// The moments in which one room takes its cells.
pub struct Build {
    pub room: RoomIndex,
    pub steps: Range<usize>,
    pub is_whole: bool,
    /// The position just before the first of them.
    pub start: usize,
    pub bounds: Area,
}

impl Build {
    pub fn all(generated: &Generated) -> Vec<Build> {
        let level = &generated.level;
        let mut builds = Vec::new();
        for (index, room) in level.indexed_rooms() {
            pause::at_step(index.index());
            // In a level with links, the search has shown a plain room whole before it is built.
            let is_plain = !level.graph.links.is_empty() && !room.shape.has_steps_to_watch();
            builds.push(Build {
                room: index,
                steps: generated.built(index).steps.clone(),
                is_whole: is_plain || room.shape.prefab_name().is_some(),
                start: 0,
                bounds: Area::around(generated.built_cells(index)),
            });
        }
        builds.retain(|build| !build.steps.is_empty());
        builds.sort_by_key(|build| build.steps.start);
        builds
    }

    pub fn moments(&self) -> usize {
        if self.is_whole { 1 } else { self.steps.len() }
    }
}

/// Divides the layout's markers into moments. Those that a prefab has on fixed cells come together, and each other alone.
pub fn marker_groups(generated: &Generated) -> Vec<Range<usize>> {
    let is_drawn_in_prefab = |marker: &PlacedMarker| {
        marker.index >= generated.level.graph.markers.len() && marker.listed.place.cell().is_some()
    };
    let go_together = |a: &PlacedMarker, b: &PlacedMarker| {
        is_drawn_in_prefab(a) && is_drawn_in_prefab(b) && a.room == b.room
    };
    let mut groups = Vec::new();
    let mut start = 0;
    for group in generated.layout.markers().chunk_by(go_together) {
        groups.push(start..start + group.len());
        start += group.len();
    }
    groups
}
