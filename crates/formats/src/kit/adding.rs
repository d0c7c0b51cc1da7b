//! Puts a room into a kit, with the tilesets, grounds and marker types that it needs.

use std::sync::Arc;

use super::keeping;
use super::tilesets::take_tileset;
use crate::rooms::Room;
use crate::source_files::SourceFiles;
use hedgerow_core::level::{Level, NameKind, Prefab, Rename, Renames, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Added,
    Updated,
    Unchanged,
}

/// Updates the prefab that is a copy of a room, or else adds one. Returns its place.
///
/// `claimed` are the places of the prefabs that other rooms of this import have taken.
pub fn add_room(
    sources: &SourceFiles,
    kit: &mut Level,
    room: Room,
    claimed: &[usize],
) -> (usize, Arrival) {
    let prefabs = &kit.definitions.prefabs;
    let fresh = &room.prefab;
    let is_its_copy = |own: &Prefab| {
        let both = own.source.as_ref().zip(fresh.source.as_ref());
        both.is_some_and(|(own, fresh)| own.file == fresh.file && own.level == fresh.level)
    };
    // A namesake that follows no file, or one that is gone, is the same room from before its file was known or moved.
    let is_orphan = |own: &Prefab| {
        own.id == fresh.id
            && own
                .source
                .as_ref()
                .is_none_or(|source| sources.is_missing(&source.file))
    };
    let orphan = prefabs
        .iter()
        .position(is_orphan)
        .filter(|place| !claimed.contains(place));
    let known = prefabs.iter().position(is_its_copy).or(orphan);
    if let Some(place) = known {
        return (place, update_room(sources, kit, place, room));
    }
    let mut prefab = settled(sources, kit, room);
    let name = prefab.id.clone();
    let mut copies = 1;
    while kit
        .definitions
        .prefabs
        .iter()
        .any(|own| own.id == prefab.id)
    {
        copies += 1;
        prefab.id = format!("{name}-{copies}").into();
    }
    kit.definitions.prefabs.push(prefab);
    (kit.definitions.prefabs.len() - 1, Arrival::Added)
}

/// A prefab of which only the record of its source changes counts as unchanged.
pub fn update_room(sources: &SourceFiles, kit: &mut Level, place: usize, room: Room) -> Arrival {
    let before = kit.definitions.clone();
    let fresh = settled(sources, kit, room);
    let own = &kit.definitions.prefabs[place];
    let merged = keeping::merged(own, fresh);
    let source = merged.source.clone();
    *kit.definitions.prefabs.edit(place) = Prefab {
        source: own.source.clone(),
        ..merged
    };
    let is_changed = kit.definitions != before;
    kit.definitions.prefabs.edit(place).source = source;
    if is_changed {
        Arrival::Updated
    } else {
        Arrival::Unchanged
    }
}

/// Gives a kit the definitions of a room, and returns the room's prefab in the kit's names.
fn settled(sources: &SourceFiles, kit: &mut Level, room: Room) -> Prefab {
    let Room {
        mut prefab,
        mut definitions,
        ..
    } = room;
    let mut renames = Vec::new();
    for tileset in definitions.tilesets.iter() {
        let now: Text = take_tileset(sources, kit, tileset.clone());
        renames.push(Rename {
            of: NameKind::Tileset,
            was: tileset.name.clone(),
            now,
        });
    }
    renames.retain(|rename| rename.was != rename.now);
    Renames::from_iter(renames).follow_in_prefab(&mut prefab);
    for rename in kit
        .renamed
        .iter()
        .filter(|rename| rename.of != NameKind::Tileset)
    {
        let renames = Renames::from(rename.clone());
        renames.follow_in_prefab(&mut prefab);
        renames.rename_definitions(&mut definitions);
    }
    let own = &mut kit.definitions;
    for ground in definitions.grounds.iter() {
        if own.grounds.iter().all(|known| known.name != ground.name) {
            own.grounds.push(ground.clone());
        }
    }
    for kind in definitions.marker_types.iter() {
        if own.marker_types.iter().all(|known| known.name != kind.name) {
            own.marker_types.push(kind.clone());
        }
    }
    let given = keeping::given(&prefab);
    if let Some(source) = &mut prefab.source {
        Arc::make_mut(source).gave = given;
    }
    prefab
}
