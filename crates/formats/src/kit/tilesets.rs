//! A kit has one copy of each tileset, however many rooms use it.

use std::path::Path;

use crate::source_files::SourceFiles;
use crate::theme_from::is_ldtk_project;
use hedgerow_core::level::{
    LayerList, Level, List, Marker, StackedTile, Text, Tile, TileStack, Tileset,
};

/// Puts a tileset into a level, in the place of its copy if it has one. Returns the name that it has there.
pub fn take_tileset(sources: &SourceFiles, level: &mut Level, mut tileset: Tileset) -> Text {
    let known = &level.definitions.tilesets;
    let place = known.iter().position(|own| is_copy_of(own, &tileset));
    let has_moved = |own: &Tileset| {
        own.name == tileset.name
            && own
                .picture_paths()
                .chain(&own.file)
                .any(|path| sources.is_missing(path))
    };
    if let Some(place) = place.or_else(|| known.iter().position(has_moved)) {
        replace_tileset(level, place, tileset);
        return level.definitions.tilesets[place].name.clone();
    }
    let title = tileset.name.clone();
    let mut number = 1;
    while known.iter().any(|own| own.name == tileset.name) {
        number += 1;
        tileset.name = format!("{title}_{number}").into();
    }
    let name = tileset.name.clone();
    level.definitions.tilesets.push(tileset);
    name
}

fn is_copy_of(own: &Tileset, fresh: &Tileset) -> bool {
    let has_its_pictures =
        own.picture_paths().eq(fresh.picture_paths()) && own.tile_px == fresh.tile_px;
    own.file == fresh.file
        && match &own.file {
            Some(file) => {
                !is_ldtk_project(Path::new(&**file))
                    || own.name == fresh.name
                    || own.has_tiles_of(fresh)
            }
            None => own.has_tiles_of(fresh) || has_its_pictures && own.name == fresh.name,
        }
}

/// The copy keeps its name, and every tile of the level goes on standing for the same pixels.
pub fn replace_tileset(level: &mut Level, place: usize, fresh: Tileset) {
    let old = level.definitions.tilesets[place].clone();
    let fresh = Tileset {
        name: old.name.clone(),
        ..fresh
    };
    if let Some(renumbering) = Renumbering::between(&old, &fresh) {
        renumbering.follow_in(&mut level.layers.list, &mut level.graph.markers);
        let prefabs = &mut level.definitions.prefabs;
        prefabs.edit_all(|prefab| renumbering.follow_in(&mut prefab.layers, &mut prefab.markers));
    }
    if old != fresh {
        *level.definitions.tilesets.edit(place) = fresh;
    }
}

/// What becomes of the ids of a sheet's tiles when the sheet gains columns.
pub struct Renumbering {
    set: Text,
    old_columns: u32,
    new_columns: u32,
}

impl Renumbering {
    pub fn between(old: &Tileset, new: &Tileset) -> Option<Self> {
        let [old_columns, new_columns] = [old, new].map(|set| set.grid().width as u32);
        let has_grown = old.tile_px == new.tile_px && (1..new_columns).contains(&old_columns);
        has_grown.then(|| Self {
            set: old.name.clone(),
            old_columns,
            new_columns,
        })
    }

    pub fn follow(&self, tile: &mut Tile) {
        if tile.set == self.set {
            let row_start = (tile.id / self.old_columns).saturating_mul(self.new_columns);
            tile.id = row_start.saturating_add(tile.id % self.old_columns);
        }
    }

    fn follow_in(&self, layers: &mut LayerList, markers: &mut List<Marker>) {
        let followed = |own: &StackedTile| {
            let mut own = own.clone();
            self.follow(&mut own.tile);
            own
        };
        for layer in layers.tiles.edit() {
            layer.cells.change_values(|stack| TileStack {
                tiles: stack.tiles.iter().map(followed).collect(),
                is_touch_up: stack.is_touch_up,
            });
        }
        markers.edit_all(|marker| {
            if let Some(tile) = marker
                .figure
                .as_mut()
                .and_then(|figure| figure.tile.as_mut())
            {
                self.follow(tile);
            }
        });
    }
}
