//! The names that a level takes from its kit: prefabs, grounds, tiles, and the fields of marker types.
//!
//! A kit can go missing or change while a level that uses it is open. So these faults are listed, and the editor
//! shows them and goes on, where loading a level for its layouts refuses it.

use crate::level::fault::Checked;
use crate::level::limits::{MAX_DEFINITIONS, check_count};
use crate::level::{Fault, Ground, GroundLayer, Kit, Level, Marker, Prefab, Room, Tile, TileLayer};
use crate::store::quoted;
use crate::words::did_you_mean;

/// No more than these are listed.
pub const MOST_FAULTS: usize = 100;

pub fn broken_references(level: &Level, kit: &Kit) -> Vec<Fault> {
    let prefabs = kit.prefabs().iter().enumerate().map(|(index, prefab)| {
        let checked = check_prefab(prefab, kit);
        if index < level.definitions.prefabs.len() {
            ("prefabs", Some(index), checked)
        } else {
            ("uses", None, checked)
        }
    });
    let rooms = level.graph.rooms.iter().enumerate().map(|(index, room)| {
        let checked = check_room(room, kit)
            .map_err(|cause| format!("room {}: {cause}", quoted(room.label())));
        ("rooms", Some(index), checked)
    });
    let patches = level.graph.patches.iter().enumerate();
    let patches =
        patches.map(|(index, patch)| ("patches", Some(index), check_ground(&patch.ground, kit)));
    let markers = level.graph.markers.iter().enumerate();
    let markers =
        markers.map(|(index, marker)| ("markers", Some(index), check_marker(marker, kit)));
    let layer = ("ground", None, check_layer(level.layers.ground(), kit));
    let tiles = level.layers.list.tiles.iter().enumerate();
    let tiles = tiles.map(|(index, layer)| ("tile_layers", Some(index), check_tiles(layer, kit)));
    // Each fault costs a search for what was meant, so nothing is checked once the list is full.
    let all = prefabs
        .chain(rooms)
        .chain(patches)
        .chain(markers)
        .chain([layer])
        .chain(tiles);
    all.filter_map(|(field, item, checked)| {
        Some(Fault {
            field,
            item,
            cause: checked.err()?,
        })
    })
    .take(MOST_FAULTS)
    .collect()
}

/// The limits hold for a level and its kits together, so that it can always be packed.
pub fn check_counts(kit: &Kit) -> Checked {
    let grounds = kit.grounds().len() - Ground::built_in().len();
    check_count(
        "prefabs with those of the kits",
        kit.prefabs().len(),
        MAX_DEFINITIONS,
    )?;
    check_count(
        "tilesets with those of the kits",
        kit.tilesets().len(),
        MAX_DEFINITIONS,
    )?;
    check_count("grounds with those of the kits", grounds, MAX_DEFINITIONS)?;
    check_count(
        "marker types with those of the kits",
        kit.marker_types().len(),
        MAX_DEFINITIONS,
    )
}

pub fn check_prefab(prefab: &Prefab, kit: &Kit) -> Checked {
    let mut markers = prefab.markers.iter();
    let mut tiles = prefab.layers.tiles.iter();
    check_layer(prefab.layers.ground(), kit)
        .and_then(|()| tiles.try_for_each(|layer| check_tiles(layer, kit)))
        .and_then(|()| markers.try_for_each(|marker| check_marker(marker, kit)))
        .map_err(|cause| format!("prefab {}: {cause}", quoted(&prefab.id)))
}

pub fn check_room(room: &Room, kit: &Kit) -> Checked {
    if let Some(name) = room.shape.prefab_name()
        && !kit.has_prefab(name)
    {
        let known = kit.prefabs().iter().flat_map(Prefab::names);
        let meant = did_you_mean(name, known.map(|name| &**name));
        return Err(format!(
            "no prefab has the name or tag {}{meant}",
            quoted(name)
        ));
    }
    for touch_up in &room.touch_ups {
        let mut layers = touch_up.tiles.iter();
        layers
            .try_for_each(|layer| check_tiles(layer, kit))
            .map_err(|cause| format!("touch-up {}: {cause}", touch_up.number))?;
    }
    let Some(ground) = &room.ground else {
        return Ok(());
    };
    if kit.blocks(ground) {
        return Err(format!(
            "the ground {} blocks, so it cannot lie under a whole room; paint it, or use a patch",
            quoted(ground)
        ));
    }
    check_ground(ground, kit)
}

fn check_layer(layer: &GroundLayer, kit: &Kit) -> Checked {
    layer.names().try_for_each(|name| check_ground(name, kit))
}

pub fn check_tiles(layer: &TileLayer, kit: &Kit) -> Checked {
    let Some((cell, tile)) = layer.find(|tile| !has_tile(kit, tile)) else {
        return Ok(());
    };
    let (name, cause) = (quoted(layer.name()), lack_of(kit, tile));
    Err(format!("tile layer {name}: at {cell}, {cause}"))
}

fn has_tile(kit: &Kit, tile: &Tile) -> bool {
    kit.tileset(&tile.set)
        .is_some_and(|tileset| tileset.region(tile.id).is_some())
}

/// Why a kit does not have a tile.
fn lack_of(kit: &Kit, tile: &Tile) -> String {
    let name = quoted(&tile.set);
    if kit.tileset(&tile.set).is_some() {
        return format!("the tileset {name} has no tile {}", tile.id);
    }
    let meant = did_you_mean(&tile.set, kit.tilesets().iter().map(|set| &*set.name));
    format!("no tileset is named {name}{meant}")
}

fn check_ground(name: &str, kit: &Kit) -> Checked {
    if kit.ground_index(name).is_none() {
        let names = Ground::built_in().iter().map(|ground| &*ground.name);
        let built_in = names.collect::<Vec<_>>().join(", ");
        let meant = did_you_mean(name, kit.grounds().iter().map(|ground| &*ground.name));
        return Err(format!(
            "no ground is named {}{meant}; add a ground of that name, or use one of {built_in}",
            quoted(name)
        ));
    }
    Ok(())
}

fn check_marker(marker: &Marker, kit: &Kit) -> Checked {
    if let Some(tile) = marker.tile().filter(|tile| !has_tile(kit, tile)) {
        return Err(format!("the {}: {}", marker.phrase(), lack_of(kit, tile)));
    }
    match kit.type_of(&marker.kind) {
        Some(marker_type) => marker_type.check_props(&marker.props),
        None => Ok(()),
    }
}
