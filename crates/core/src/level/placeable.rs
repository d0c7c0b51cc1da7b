//! What a level can put on its map, on any seed. A kit defines much more, which is no part of the level's exports.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Graph, Kit, MarkerKind, MarkerType};

impl Kit {
    /// The kinds of a graph's markers and of those in the prefabs that its rooms can draw, each once. Those with a type
    /// come first, in the order of the types.
    pub fn placeable_kinds(&self, graph: &Graph) -> Vec<MarkerKind> {
        let names = graph
            .rooms
            .iter()
            .filter_map(|room| room.shape.prefab_name());
        let names: BTreeSet<_> = names.collect();
        let prefabs: BTreeSet<_> = names
            .into_iter()
            .flat_map(|name| self.named(name))
            .collect();
        let in_prefabs = prefabs
            .iter()
            .flat_map(|&&prefab| self.prefab(prefab).markers.iter());
        let listed = graph
            .markers
            .iter()
            .chain(in_prefabs)
            .map(|marker| &marker.kind);

        let mut left: FxHashSet<&MarkerKind> = listed.clone().collect();
        let typed = self.marker_types().iter();
        let typed = typed.map(|marker_type| MarkerKind::Custom(marker_type.name.clone()));
        typed
            .chain(listed.cloned())
            .filter(|kind| left.remove(kind))
            .collect()
    }

    pub fn placeable_types(&self, graph: &Graph) -> Vec<Arc<MarkerType>> {
        let kinds = self.placeable_kinds(graph);
        kinds
            .iter()
            .filter_map(|kind| self.type_of(kind).cloned())
            .collect()
    }
}
