//! The most work that any seed can ask for: the rooms that a plan adds, the cells of the rooms and patches, and the markers.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan_size::Sizer;
use crate::level::fault::check_each;
use crate::level::limits::{Budget, MAX_LAYER_NAMES, check_count};
use crate::level::{Fault, Graph, Kit, Level, MarkerPlace, Text, TileLayer};
use crate::store::quoted;

pub fn validate_budgets(level: &Level, kit: &Kit) -> Result<(), Fault> {
    let layers = kit
        .prefabs()
        .iter()
        .flat_map(|prefab| prefab.layers.tiles.iter());
    let layer_names: FxHashSet<&Text> = layers.map(TileLayer::name).collect();
    check_count(
        "tile layers of different names in the prefabs",
        layer_names.len(),
        MAX_LAYER_NAMES,
    )
    .map_err(|cause| Fault::of_field("prefabs", cause))?;

    let graph = &level.graph;
    let mut sizer = Sizer::new(level, kit);
    let (mut made_rooms, mut made_links) = (Budget::MADE_ROOMS, Budget::MADE_LINKS);
    let (mut footprints, mut markers) = (Budget::FOOTPRINTS, Budget::MARKERS);
    let mut made = 0;
    check_each("rooms", &graph.rooms, |_, room| {
        let most = sizer.of_room(room);
        if room.stands_for_others() {
            let spent = made_rooms
                .spend(most.rooms)
                .and_then(|()| made_links.spend(most.links));
            spent.map_err(|cause| format!("room {}: {cause}", quoted(room.label())))?;
            made += most.rooms;
        }
        footprints.spend(most.cells)?;
        markers.spend(most.markers)
    })?;

    let tagged = rooms_by_tag(graph, kit);
    let rooms_of = |place: &MarkerPlace| match place {
        MarkerPlace::Each(name) => tagged.get(name).copied().unwrap_or(1) + made,
        _ => 1,
    };
    check_each("markers", &graph.markers, |_, marker| {
        markers.spend(sizer.of_marker(marker) * rooms_of(&marker.place))
    })?;
    let mut patches = Budget::PATCHES;
    check_each("patches", &graph.patches, |_, patch| {
        let count = sizer.top(patch.depths, |depth| {
            Some(patch.per_depth.added_to(patch.count, depth))
        });
        patches.spend(count * rooms_of(&patch.place))
    })
}

/// The most listed rooms that can have each tag, of their own, from a kept plan or from a prefab.
fn rooms_by_tag<'a>(graph: &'a Graph, kit: &'a Kit) -> FxHashMap<&'a Text, u64> {
    let mut rooms = FxHashMap::default();
    let mut by_prefab_name = BTreeMap::<&Text, u64>::new();
    for room in graph.rooms.iter() {
        let of_plan = room.made.iter().flat_map(|_| room.names());
        for tag in room.tags.iter().chain(of_plan) {
            *rooms.entry(tag).or_default() += 1;
        }
        if let Some(name) = room.shape.prefab_name() {
            *by_prefab_name.entry(name).or_default() += 1;
        }
    }
    for (name, count) in by_prefab_name {
        let prefabs = kit.named_at_any_depth(name).iter();
        let tags = BTreeSet::from_iter(prefabs.flat_map(|&index| &kit.prefab(index).tags));
        for tag in tags {
            *rooms.entry(tag).or_default() += count;
        }
    }
    rooms
}
