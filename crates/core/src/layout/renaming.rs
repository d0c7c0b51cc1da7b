//! Much of a level has no bearing on its layout: names, props, checks and looks. When only those change, a layout is
//! given the new words and not grown again.

use std::sync::Arc;

use super::{Generated, Label};
use crate::level::{Level, List, Marker, Props, Room};

impl Level {
    /// Whether the two give the same cells, rooms, doors and markers.
    pub fn grows_like(&self, other: &Level) -> bool {
        let mut renamed = self.clone();
        renamed.settings.name = other.settings.name.clone();
        renamed.settings.looks = other.settings.looks.clone();
        renamed.settings.looks.decor.offset = self.settings.looks.decor.offset;
        renamed.settings.next = other.settings.next.clone();
        renamed.checks = other.checks.clone();
        renamed.stars = other.stars.clone();
        renamed.graph.rooms = other.graph.rooms.clone();
        renamed.graph.markers = other.graph.markers.clone();
        renamed == *other
            && are_alike(&self.graph.rooms, &other.graph.rooms, without_words)
            && are_alike(&self.graph.markers, &other.graph.markers, without_props)
    }
}

fn are_alike<T: PartialEq>(ours: &List<T>, theirs: &List<T>, bare: fn(&T) -> T) -> bool {
    let Some((mut changed, _)) = ours.difference(theirs) else {
        return true;
    };
    ours.len() == theirs.len() && changed.all(|index| bare(&ours[index]) == bare(&theirs[index]))
}

fn without_words(room: &Room) -> Room {
    Room {
        name: None,
        props: Props::new(),
        graph_at: None,
        ..room.clone()
    }
}

fn without_props(marker: &Marker) -> Marker {
    Marker {
        props: Props::new(),
        ..marker.clone()
    }
}

impl Generated {
    /// What a level that [grows like](Level::grows_like) this one's gives on this seed.
    pub fn renamed(&self, level: &Level) -> Generated {
        let mut renamed = self.clone();
        renamed.level = level.clone();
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
        renamed
    }
}
