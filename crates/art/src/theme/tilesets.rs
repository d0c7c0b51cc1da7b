//! A user's tileset together with its pictures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Picture;
use hedgerow_core::chance::Key;
use hedgerow_core::level::{Flips, Text, TileSheet, Tileset};
use hedgerow_core::store::{self, Error, Files, MAX_BYTES, quoted};

#[derive(Clone, Debug, PartialEq)]
pub struct LoadedTileset {
    pub tileset: Tileset,
    /// Where its paths lead from. A built-in theme's has none.
    pub folder: Option<PathBuf>,
    /// The width of a cell in its pixels.
    pub cell_px: u32,
    /// The height of one. Where that differs, the tiles are stretched, since cells are drawn square.
    pub cell_height_px: u32,
    /// By their paths. A game that asks only for tile numbers has none.
    pictures: BTreeMap<Text, Arc<Picture>>,
}

/// Reads the pictures of tilesets, each file once, up to a limit on all of them together.
pub struct PictureReader<'a> {
    files: &'a dyn Files,
    read: BTreeMap<PathBuf, Arc<Picture>>,
    bytes: u64,
}

impl<'a> PictureReader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            read: BTreeMap::new(),
            bytes: 0,
        }
    }

    fn picture(&mut self, path: &Path) -> Result<Arc<Picture>, Error> {
        if let Some(known) = self.read.get(path) {
            return Ok(known.clone());
        }
        let picture = Picture::from_sheet(&store::read_plain_file(self.files, path)?)?;
        self.bytes += picture.bytes().len() as u64;
        if self.bytes > MAX_BYTES {
            return Err(Error::new(
                "with it, the tilesets' pictures unpack to more than the limit of 256 MiB",
            ));
        }
        let picture = Arc::new(picture);
        self.read.insert(path.to_owned(), picture.clone());
        Ok(picture)
    }

    /// Reads all pictures of a tileset whose paths lead from `folder`.
    pub fn load(
        &mut self,
        tileset: &Tileset,
        folder: &Path,
        cell_px: u32,
    ) -> Result<LoadedTileset, Error> {
        let mut loaded = LoadedTileset::without_pictures(tileset, Some(folder), cell_px);
        for name in tileset.picture_paths() {
            let path = folder.join(&**name);
            let added = self
                .picture(&path)
                .and_then(|picture| loaded.add(name, picture));
            added.map_err(|error| {
                let (name, error) = (quoted(&tileset.name), error.in_file(&path));
                Error::new(format!("cannot draw the tileset {name}: {error}"))
            })?;
        }
        Ok(loaded)
    }
}

impl LoadedTileset {
    pub fn without_pictures(tileset: &Tileset, folder: Option<&Path>, cell_px: u32) -> Self {
        Self {
            tileset: tileset.clone(),
            folder: folder.map(Path::to_owned),
            cell_px,
            cell_height_px: cell_px,
            pictures: BTreeMap::new(),
        }
    }

    /// Gives it the picture that it knows by a path, unless that no longer has its tiles where they were.
    pub fn add(&mut self, path: &Text, picture: Arc<Picture>) -> Result<(), Error> {
        if let Some(sheet) = &self.tileset.sheet {
            let now = Tileset {
                tile_px: self.tileset.tile_px,
                sheet: Some(TileSheet {
                    size: (picture.width, picture.height),
                    ..sheet.clone()
                }),
                ..Tileset::default()
            };
            // Rows that were added at the bottom change no tile's id.
            let (old, new) = (self.tileset.grid(), now.grid());
            if new.width != old.width || new.height < old.height {
                return Err(Error::new(format!(
                    "the picture has changed from {old} to {new} tiles, so its tiles are no longer where their ids say"
                )));
            }
        }
        self.pictures.insert(path.clone(), picture);
        Ok(())
    }

    /// A whole picture, by one of the tileset's paths.
    pub fn picture(&self, path: &str) -> Option<&Arc<Picture>> {
        self.pictures.get(path)
    }

    /// The pixels of a tile. They are clear where its picture is missing or ends.
    pub fn tile(&self, id: u32, flips: Flips) -> Picture {
        let Some((path, region)) = self.tileset.region(id) else {
            return Picture::filled(1, 1, [0; 4]);
        };
        let mut tile = Picture::filled(region.width() as u32, region.height() as u32, [0; 4]);
        if let Some(picture) = self.pictures.get(path) {
            tile = picture.part(region);
        }
        if let Some((red, green, blue)) = self.tileset.sheet.as_ref().and_then(|own| own.clear) {
            for pixel in &mut tile.pixels {
                if pixel[..3] == [red, green, blue] {
                    *pixel = [0; 4];
                }
            }
        }
        tile.flipped(flips)
    }

    /// The ids of the tiles that nothing shows through, for [`Tileset::set_opaque`].
    pub fn opaque_ids(&self) -> Vec<u32> {
        let is_opaque = |&id: &u32| {
            let tile = self.tile(id, Flips::NONE);
            let covers_a_cell = tile.width.min(tile.height) >= self.cell_px;
            covers_a_cell && tile.pixels.iter().all(|pixel| pixel[3] == u8::MAX)
        };
        (0..self.tileset.id_count()).filter(is_opaque).collect()
    }

    pub(super) fn added_to(&self, key: Key) -> Key {
        let pictures = self.pictures.values();
        pictures.fold(key, |key, picture| picture.added_to(key))
    }
}
