//! The names that a level takes from its kit: prefabs, patterns, tables, grounds, tiles, and the fields of marker types.
//!
//! A kit can go missing or change while a level that uses it is open. So these faults are listed, and the editor
//! shows them and goes on, where loading a level for its layouts refuses it.

use rustc_hash::FxHashSet;

use super::tables;
use crate::level::fault::Checked;
use crate::level::limits::{MAX_DEFINITIONS, check_count};
use crate::level::{
    Definitions, Fault, Ground, GroundLayer, Kit, Level, Marker, MarkerKind, Pattern, Prefab,
    Props, Room, Table, Text, Tile, TileLayer,
};
use crate::store::quoted;
use crate::words::did_you_mean;

/// No more than these are listed.
pub const MOST_FAULTS: usize = 100;

pub fn broken_references(level: &Level, kit: &Kit) -> Vec<Fault> {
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
    let of_level = rooms
        .chain(patches)
        .chain(markers)
        .chain([layer])
        .chain(tiles);
    let of_level = of_level.filter_map(|(field, item, checked)| {
        Some(Fault {
            field,
            item,
            cause: checked.err()?,
        })
    });
    let all = faults_of_definitions(&level.definitions, kit).chain(of_level);
    all.take(MOST_FAULTS).collect()
}

/// What is wrong with the names in a kit's prefabs, patterns and tables. Those of `own` come first in its lists.
pub fn faults_of_definitions<'a>(
    own: &'a Definitions,
    kit: &'a Kit,
) -> impl Iterator<Item = Fault> {
    let fault = |field: &'static str, own_count: usize| {
        move |(index, checked): (usize, Checked)| {
            let cause = checked.err()?;
            Some(if index < own_count {
                Fault::of_item(field, index, cause)
            } else {
                Fault::of_field("uses", cause)
            })
        }
    };
    let too_deep = tables::too_deep(kit);
    let prefabs = kit.prefabs().iter().map(|prefab| check_prefab(prefab, kit));
    let patterns = kit
        .patterns()
        .iter()
        .map(|pattern| check_pattern(pattern, kit));
    let tables = kit
        .tables()
        .iter()
        .map(move |table| check_table(table, kit, &too_deep));
    let prefabs = prefabs
        .enumerate()
        .filter_map(fault("prefabs", own.prefabs.len()));
    let patterns = patterns
        .enumerate()
        .filter_map(fault("patterns", own.patterns.len()));
    let tables = tables
        .enumerate()
        .filter_map(fault("tables", own.tables.len()));
    prefabs.chain(patterns).chain(tables)
}

fn check_pattern(pattern: &Pattern, kit: &Kit) -> Checked {
    let check_room = |room: &Room| {
        check_room(room, kit).map_err(|cause| format!("room {}: {cause}", quoted(room.label())))
    };
    let (mut rooms, mut markers) = (pattern.rooms.iter(), pattern.markers.iter());
    rooms
        .try_for_each(check_room)
        .and_then(|()| markers.try_for_each(|marker| check_marker(marker, kit)))
        .map_err(|cause| format!("pattern {}: {cause}", quoted(&pattern.id)))
}

fn check_table(table: &Table, kit: &Kit, too_deep: &FxHashSet<&Text>) -> Checked {
    let name = quoted(&table.name);
    if too_deep.contains(&table.name) {
        let most = Table::MAX_NESTING;
        return Err(format!(
            "table {name}: it leads back to itself, or through more than {most} tables"
        ));
    }
    let mut entries = table.entries.iter();
    entries
        .try_for_each(|entry| check_kind(&entry.kind, &entry.props, kit))
        .map_err(|cause| format!("table {name}: {cause}"))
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
    check_count(
        "patterns with those of the kits",
        kit.patterns().len(),
        MAX_DEFINITIONS,
    )?;
    check_count(
        "tables with those of the kits",
        kit.tables().len(),
        MAX_DEFINITIONS,
    )?;
    check_count("grounds with those of the kits", grounds, MAX_DEFINITIONS)?;
    check_count(
        "marker types with those of the kits",
        kit.marker_types().len(),
        MAX_DEFINITIONS,
    )
}

fn check_prefab(prefab: &Prefab, kit: &Kit) -> Checked {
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
    if let Some(name) = room.shape.pattern_name()
        && kit.patterns_named(name).is_empty()
    {
        let known = kit.patterns().iter().flat_map(Pattern::names);
        let meant = did_you_mean(name, known.map(|name| &**name));
        return Err(format!(
            "no pattern has the name or tag {}{meant}",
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
    if let Some(ground) = &marker.on {
        check_ground(ground, kit)?;
        if kit.blocks(ground) {
            return Err(format!(
                "the ground {} blocks, so no marker can stand on it",
                quoted(ground)
            ));
        }
    }
    check_kind(&marker.kind, &marker.props, kit)
}

fn check_kind(kind: &MarkerKind, props: &Props, kit: &Kit) -> Checked {
    if let Some(name) = kind.table().filter(|name| kit.table(name).is_none()) {
        let meant = did_you_mean(name, kit.tables().iter().map(|table| &*table.name));
        return Err(format!("no table is named {}{meant}", quoted(name)));
    }
    match kit.type_of(kind) {
        Some(marker_type) => marker_type.check_props(props),
        None => Ok(()),
    }
}
