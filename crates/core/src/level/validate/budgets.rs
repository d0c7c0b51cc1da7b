//! The most work that any seed can ask for: the cells of the rooms and patches, and the markers.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::Size;
use crate::level::fault::check_each;
use crate::level::limits::{Budget, MAX_LAYER_NAMES, check_count};
use crate::level::{Fault, Graph, Kit, MarkerPlace, Text, TileLayer};

/// The most that a room can get from the prefabs of one id or tag.
#[derive(Default)]
struct Most {
    cells: u64,
    markers: u64,
    /// How many rooms ask for this name.
    rooms: u64,
}

pub fn validate_budgets(graph: &Graph, size: Size, kit: &Kit) -> Result<(), Fault> {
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

    let mut footprints = Budget::FOOTPRINTS;
    let mut markers = Budget::MARKERS;
    let mut by_prefab_name = FxHashMap::<&Text, Most>::default();
    let mut prefab_names = Vec::new();
    check_each("rooms", &graph.rooms, |_, room| {
        let Some(name) = room.shape.prefab_name() else {
            return footprints.spend(room.largest_footprint(size));
        };
        let most = by_prefab_name.entry(name).or_insert_with(|| {
            prefab_names.push(name);
            most_of(name, kit)
        });
        most.rooms += 1;
        footprints.spend(most.cells)?;
        markers.spend(most.markers)
    })?;

    let mut tagged = rooms_by_tag(graph);
    for name in prefab_names {
        let prefabs = kit.named(name).iter().map(|&index| kit.prefab(index));
        let mut seen = FxHashSet::default();
        for tag in prefabs.flat_map(|prefab| &prefab.tags) {
            if seen.insert(tag) {
                *tagged.entry(tag).or_default() += by_prefab_name[name].rooms;
            }
        }
    }
    let rooms_of = |place: &MarkerPlace| match place {
        MarkerPlace::Each(name) => tagged.get(name).copied().unwrap_or(1),
        _ => 1,
    };

    check_each("markers", &graph.markers, |_, marker| {
        markers.spend(u64::from(marker.count.max) * rooms_of(&marker.place))
    })?;
    let mut patches = Budget::PATCHES;
    check_each("patches", &graph.patches, |_, patch| {
        patches.spend(u64::from(patch.count.max) * rooms_of(&patch.place))
    })
}

fn rooms_by_tag(graph: &Graph) -> FxHashMap<&Text, u64> {
    let mut rooms = FxHashMap::default();
    for tag in graph.rooms.iter().flat_map(|room| &room.tags) {
        *rooms.entry(tag).or_default() += 1;
    }
    rooms
}

fn most_of(name: &str, kit: &Kit) -> Most {
    let mut most = Most::default();
    for &index in kit.named(name) {
        let prefab = kit.prefab(index);
        let markers = prefab
            .markers
            .iter()
            .map(|marker| u64::from(marker.count.max));
        most.cells = most.cells.max(prefab.paint.size().cells() as u64);
        most.markers = most.markers.max(markers.sum());
    }
    most
}
