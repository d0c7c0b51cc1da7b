//! What a level can put on its map, on any seed. A kit defines much more, which is no part of the level's exports.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Graph, Kit, Level, Marker, MarkerKind, MarkerType, Prefab, Text, Tileset};

impl Kit {
    /// The prefabs that a graph's rooms can draw, in list order.
    pub fn placeable_prefabs(&self, graph: &Graph) -> Vec<&Prefab> {
        let prefabs = self.drawable_prefabs(graph).into_iter();
        prefabs.map(|index| self.prefab(index)).collect()
    }

    /// The tilesets of a level's own tiles and of those in the prefabs that its rooms can draw, in list order.
    pub fn placeable_tilesets(&self, level: &Level) -> Vec<Arc<Tileset>> {
        let mut all = self.tilesets().slice(0..self.tilesets().len());
        if all.is_empty() {
            return all;
        }
        let mut unused: FxHashSet<&Text> = self.tilesets().iter().map(|set| &set.name).collect();
        let of_prefabs = self
            .placeable_prefabs(&level.graph)
            .into_iter()
            .map(|prefab| &prefab.layers);
        for layers in [&level.layers.list].into_iter().chain(of_prefabs) {
            if unused.is_empty() {
                break;
            }
            for name in layers.tiles.tileset_names() {
                unused.remove(name);
            }
        }
        for (_, touch_up) in level.touch_ups() {
            for name in touch_up.tiles.tileset_names() {
                unused.remove(name);
            }
        }
        for tile in self.listed_markers(&level.graph).filter_map(Marker::tile) {
            unused.remove(&tile.set);
        }
        all.retain(|tileset| !unused.contains(&tileset.name));
        all
    }

    /// The kinds of marker that a graph can place, each once. Those with a type come first, in the order of the types.
    pub fn placeable_kinds(&self, graph: &Graph) -> Vec<MarkerKind> {
        let mut listed = self.listed_kinds(graph);
        listed.retain(|kind| kind.table().is_none());
        let mut left: FxHashSet<&MarkerKind> = listed.iter().collect();
        let typed = self.marker_types().iter();
        let typed = typed.map(|marker_type| MarkerKind::Custom(marker_type.name.clone()));
        typed
            .chain(listed.iter().cloned())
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
