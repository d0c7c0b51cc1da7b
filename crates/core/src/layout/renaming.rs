//! Much of a level has no bearing on its layout: names, props, checks, looks and tiles. When only those change, a
//! layout is given the new ones and not grown again.

use std::sync::Arc;

use super::{Generated, Label};
use crate::level::Level;

impl Generated {
    /// What a level that [grows like](Level::grows_like) this one's gives on this seed.
    pub fn renamed(&self, level: &Level) -> Generated {
        let mut renamed = self.clone();
        renamed.plan = level.clone();
        renamed.level = level.clone();
        // A plan grows alike only while its graph is the same, and other levels while their links are.
        if self.expansion.is_some() {
            renamed.level.graph = self.level.graph.clone();
        }
        renamed.level.graph.links = self.level.graph.links.clone();
        let level = &renamed.level.clone();
        if level.graph.rooms != self.level.graph.rooms {
            let labels: Arc<[Label]> = level.graph.rooms.iter().map(Label::of).collect();
            if labels != self.layout.labels {
                Arc::make_mut(&mut renamed.layout).labels = labels;
            }
        }
        if level.graph.markers != self.level.graph.markers {
            for placed in &mut Arc::make_mut(&mut renamed.layout).markers {
                // A prefab's markers are not in the level's list.
                if self.level.graph.markers.get(placed.index) == Some(&placed.listed) {
                    placed.listed = level.graph.markers.shared(placed.index).clone();
                }
            }
        }
        if level.layers.list != self.level.layers.list || !self.has_tiles_of(level) {
            Arc::make_mut(&mut renamed.layout).art = self.art_of(level);
        }
        renamed
    }
}
