//! All that a plan can come to list, through its patterns and tables, on any seed and at any depth.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Graph, Kit, MAX_NESTING, Marker, MarkerKind, Pattern, PrefabIndex, Room, Text, Weight,
};

impl Kit {
    /// The places of the patterns that a graph's rooms can draw, and of those that these can, in list order.
    pub fn drawable_patterns(&self, graph: &Graph) -> BTreeSet<usize> {
        let mut drawable = BTreeSet::new();
        if self.patterns().is_empty() {
            return drawable;
        }
        let mut asked = FxHashSet::default();
        let mut waiting: Vec<&Room> = graph.rooms.iter().collect();
        while let Some(room) = waiting.pop() {
            let Some(name) = room.shape.pattern_name().filter(|&name| asked.insert(name)) else {
                continue;
            };
            for &index in self.patterns_named(name) {
                let pattern = &self.patterns()[index];
                if pattern.weight > Weight::ZERO && drawable.insert(index) {
                    waiting.extend(pattern.rooms.iter());
                }
            }
        }
        drawable
    }

    fn patterns_of(&self, graph: &Graph) -> impl Iterator<Item = &Pattern> + Clone {
        let drawable = Vec::from_iter(self.drawable_patterns(graph));
        drawable.into_iter().map(|index| &self.patterns()[index])
    }

    /// A graph's rooms, and those of the patterns that it can draw.
    pub fn listed_rooms<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a Room> + Clone {
        let of_patterns = self
            .patterns_of(graph)
            .flat_map(|pattern| pattern.rooms.iter());
        graph.rooms.iter().chain(of_patterns)
    }

    /// The prefabs that those rooms can draw.
    pub fn drawable_prefabs(&self, graph: &Graph) -> BTreeSet<PrefabIndex> {
        let rooms = self.listed_rooms(graph);
        let names: FxHashSet<&Text> = rooms.filter_map(|room| room.shape.prefab_name()).collect();
        let prefabs = names
            .into_iter()
            .flat_map(|name| self.named_at_any_depth(name));
        prefabs.copied().collect()
    }

    /// A graph's markers, and those of the patterns and the prefabs that it can draw.
    pub fn listed_markers<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = &'a Marker> {
        let of_patterns = self
            .patterns_of(graph)
            .flat_map(|pattern| pattern.markers.iter());
        let prefabs = self.drawable_prefabs(graph).into_iter();
        let of_prefabs = prefabs.flat_map(|prefab| self.prefab(prefab).markers.iter());
        graph.markers.iter().chain(of_patterns).chain(of_prefabs)
    }

    /// The kinds of those markers, of the keys that locks bring and of all that tables give, each once and in the order
    /// in which they are met. The tables themselves are among them.
    pub fn listed_kinds(&self, graph: &Graph) -> Vec<MarkerKind> {
        let of_patterns = self
            .patterns_of(graph)
            .flat_map(|pattern| pattern.links.iter());
        let links = graph.links.iter().chain(of_patterns);
        let keys = links.filter(|link| link.key.is_some()).map(|link| {
            let name = link.brought_key().cloned();
            name.map_or(MarkerKind::SmallKey, MarkerKind::Key)
        });
        let listed = self.listed_markers(graph).map(|marker| marker.kind.clone());
        let mut seen = FxHashSet::default();
        let mut kinds = Vec::from_iter(listed.chain(keys).filter(|kind| seen.insert(kind.clone())));
        let mut next = 0;
        while let Some(kind) = kinds.get(next) {
            next += 1;
            let table = kind.table().and_then(|name| self.table(name));
            let given = table
                .iter()
                .flat_map(|table| &table.entries)
                .map(|entry| entry.kind.clone());
            kinds.extend(given.filter(|kind| seen.insert(kind.clone())));
        }
        kinds
    }

    /// Every name that some room of a graph may answer to.
    pub fn room_names<'a>(&'a self, graph: &'a Graph) -> BTreeSet<&'a Text> {
        let mut names = BTreeSet::from_iter(self.listed_rooms(graph).flat_map(Room::names));
        names.extend(self.patterns_of(graph).flat_map(Pattern::names));
        for prefab in self.drawable_prefabs(graph) {
            names.extend(&self.prefab(prefab).tags);
        }
        names
    }

    /// For each pattern that can be drawn at a depth, the least nesting in which it can end: 1 if it has no pattern in it.
    pub fn pattern_heights(&self, depth: u32) -> Vec<Option<u32>> {
        let mut heights = vec![None; self.patterns().len()];
        let mut can_end = FxHashMap::<&Text, u32>::default();
        for height in 1..=MAX_NESTING {
            for (pattern, known) in self.patterns().iter().zip(&mut heights) {
                let rooms = pattern.rooms.iter().filter(|room| room.depths.has(depth));
                let mut inner = rooms.filter_map(|room| room.shape.pattern_name());
                if known.is_none()
                    && pattern.weight > Weight::ZERO
                    && pattern.depths.has(depth)
                    && inner.all(|name| can_end.get(name).is_some_and(|&least| least < height))
                {
                    *known = Some(height);
                    for name in pattern.names() {
                        can_end.entry(name).or_insert(height);
                    }
                }
            }
        }
        heights
    }
}
