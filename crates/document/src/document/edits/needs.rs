//! The things of a kit that a map or a definition names, and so must take along to another level.

use super::kit_item::KitItem;
use hedgerow_core::level::{Graph, LayerList, Layers, Marker, MarkerKind, Prefab, Table};

fn of_kind(kind: &MarkerKind) -> Option<KitItem> {
    match kind {
        MarkerKind::Custom(name) => Some(KitItem::MarkerType(name.clone())),
        MarkerKind::Table(name) => Some(KitItem::Table(name.clone())),
        _ => None,
    }
}

fn of_marker(marker: &Marker) -> impl Iterator<Item = KitItem> {
    let tileset = marker.tile().map(|tile| KitItem::Tileset(tile.set.clone()));
    let ground = marker.on.clone().map(KitItem::Ground);
    [of_kind(&marker.kind), tileset, ground]
        .into_iter()
        .flatten()
}

fn of_layers(layers: &LayerList) -> impl Iterator<Item = KitItem> {
    let grounds = layers.ground().names().cloned().map(KitItem::Ground);
    let tilesets = layers.tiles.tileset_names().into_iter().cloned();
    grounds.chain(tilesets.map(KitItem::Tileset))
}

pub fn of_prefab(prefab: &Prefab) -> Vec<KitItem> {
    let of_markers = prefab.markers.iter().flat_map(of_marker);
    of_layers(&prefab.layers).chain(of_markers).collect()
}

pub fn of_table(table: &Table) -> Vec<KitItem> {
    let entries = table.entries.iter();
    entries.filter_map(|entry| of_kind(&entry.kind)).collect()
}

pub fn of_graph(graph: &Graph) -> Vec<KitItem> {
    let mut needed = Vec::new();
    for room in graph.rooms.iter() {
        needed.extend(room.shape.prefab_name().cloned().map(KitItem::Prefab));
        needed.extend(room.shape.pattern_name().cloned().map(KitItem::Pattern));
        needed.extend(room.ground.clone().map(KitItem::Ground));
        let tilesets = room
            .touch_ups
            .iter()
            .flat_map(|own| own.tiles.tileset_names());
        needed.extend(tilesets.cloned().map(KitItem::Tileset));
    }
    let grounds = graph.patches.iter().map(|patch| patch.ground.clone());
    needed.extend(grounds.map(KitItem::Ground));
    needed.extend(graph.markers.iter().flat_map(of_marker));
    needed.dedup();
    needed
}

/// All that a map names.
pub fn of_map(graph: &Graph, layers: &Layers) -> Vec<KitItem> {
    let mut needed = of_graph(graph);
    needed.extend(of_layers(&layers.list));
    needed
}
