//! A level or a theme holds a copy of a tileset, but the artist goes on working on its file.

use std::path::Path;

use super::read::open_tileset;
use hedgerow_core::level::{TileSheet, Tileset};
use hedgerow_core::store::{self, Error, Files, quoted};

/// Whether a tileset has a file of Tiled's to itself.
pub fn has_own_file(tileset: &Tileset) -> bool {
    let file = tileset.file.as_deref();
    file.is_some_and(|file| store::has_extension(Path::new(file), &["tsx", "tsj", "json"]))
}

/// A tileset with the animations, collision and properties that its file has now. Its paths lead from `folder`. If the
/// file is gone or has other tiles, this is the copy without its file, and a note says so.
pub fn current_tileset(
    files: &dyn Files,
    copy: &Tileset,
    folder: &Path,
    notes: &mut Vec<String>,
) -> Tileset {
    let Some(file) = copy.file.as_ref().filter(|_| has_own_file(copy)) else {
        return copy.clone();
    };
    let now = open_tileset(files, &folder.join(&**file), None, folder);
    let updated = now.and_then(|now| {
        let updated = updated(files, copy, now, folder);
        updated.ok_or_else(|| {
            Error::new(format!(
                "{} no longer has its tiles where they were",
                quoted(file)
            ))
        })
    });
    updated.unwrap_or_else(|error| {
        let name = quoted(&copy.name);
        notes.push(format!(
            "the tileset {name} is embedded as it was last read: {error}"
        ));
        Tileset {
            file: None,
            ..copy.clone()
        }
    })
}

/// None unless each of the copy's ids still stands for the same part of the same picture.
fn updated(files: &dyn Files, copy: &Tileset, now: Tileset, folder: &Path) -> Option<Tileset> {
    let is_same_tile = |id: u32| match (copy.region(id), now.region(id)) {
        (Some((path, area)), Some((path_now, area_now))) => {
            area == area_now && files.is_same_file(&folder.join(&**path), &folder.join(&**path_now))
        }
        (old, _) => old.is_none(),
    };
    let ends = [0, copy.id_count().saturating_sub(1)];
    let mut ids = copy.pictures.iter().map(|own| own.id).chain(ends);
    let is_same = copy.offset == now.offset && ids.all(is_same_tile);
    is_same.then(|| Tileset {
        sheet: copy
            .sheet
            .clone()
            .zip(now.sheet)
            .map(|(old, new)| TileSheet {
                picture: old.picture,
                ..new
            }),
        pictures: now.pictures,
        object_alignment: now.object_alignment,
        tiles: now.tiles,
        ..copy.clone()
    })
}
