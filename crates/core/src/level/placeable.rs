//! What a level can put on its map, on any seed. A kit defines much more, which is no part of the level's exports.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Kit, Level, MarkerKind, MarkerType};

impl Level {
    /// The kinds of its own markers and of those in the prefabs that its rooms can draw, each once. Those with a type
    /// come first, in the order of the types.
    pub fn placeable_kinds(&self, kit: &Kit) -> Vec<MarkerKind> {
        let names = self
            .graph
            .rooms
            .iter()
            .filter_map(|room| room.shape.prefab_name());
        let names: BTreeSet<_> = names.collect();
        let prefabs: BTreeSet<_> = names.into_iter().flat_map(|name| kit.named(name)).collect();
        let in_prefabs = prefabs
            .iter()
            .flat_map(|&&prefab| kit.prefab(prefab).markers.iter());
        let listed = self
            .graph
            .markers
            .iter()
            .chain(in_prefabs)
            .map(|marker| &marker.kind);

        let mut left: FxHashSet<&MarkerKind> = listed.clone().collect();
        let typed = kit.marker_types().iter();
        let typed = typed.map(|marker_type| MarkerKind::Custom(marker_type.name.clone()));
        typed
            .chain(listed.cloned())
            .filter(|kind| left.remove(kind))
            .collect()
    }

    pub fn placeable_types(&self, kit: &Kit) -> Vec<Arc<MarkerType>> {
        let kinds = self.placeable_kinds(kit);
        kinds
            .iter()
            .filter_map(|kind| kit.type_of(kind).cloned())
            .collect()
    }
}
