//! Whether a level is another at another depth.

use super::{Depths, Kit, Level, MarkerKind, PerDepth};

impl Level {
    /// Whether its run may have more floors than one.
    pub fn leads_to_more_floors(&self) -> bool {
        self.settings.floors > Some(1) || self.settings.has_other_levels()
    }

    /// Whether it serves several depths, or anything that it can place asks about the depth. `kit` is its own.
    pub fn is_about_depth(&self, kit: &Kit) -> bool {
        let graph = &self.graph;
        let grows = |depths: Depths, per_depth: PerDepth| depths != Depths::ALL || per_depth.0 != 0;
        let patterns = kit
            .drawable_patterns(graph)
            .into_iter()
            .map(|index| &kit.patterns()[index]);
        let of_patterns = patterns.flat_map(|pattern| {
            pattern
                .links
                .iter()
                .map(|link| link.depths)
                .chain([pattern.depths])
        });
        let kinds = kit.listed_kinds(graph);
        let tables = kinds
            .iter()
            .filter_map(MarkerKind::table)
            .filter_map(|name| kit.table(name));
        let mut limits = of_patterns
            .chain(
                tables
                    .flat_map(|table| &table.entries)
                    .map(|entry| entry.depths),
            )
            .chain(
                kit.placeable_prefabs(graph)
                    .into_iter()
                    .map(|prefab| prefab.depths),
            )
            .chain(graph.links.iter().map(|link| link.depths))
            .chain(graph.loops.iter().map(|item| item.depths));
        self.settings.floors > Some(1)
            || limits.any(|depths| depths != Depths::ALL)
            || kit
                .listed_rooms(graph)
                .any(|room| grows(room.depths, room.per_depth))
            || kit
                .listed_markers(graph)
                .any(|marker| grows(marker.depths, marker.per_depth))
            || graph
                .patches
                .iter()
                .any(|patch| grows(patch.depths, patch.per_depth))
    }
}
