//! Opens a user's tileset: a picture, or a file of Tiled's or Godot's that says where its terrains are.

use std::path::Path;

use super::read::{self, TerrainSets};
use hedgerow_art::theme::Picture;
use hedgerow_core::store::{self, Error, Files};

pub enum TilesetFile {
    Picture(Picture),
    Terrains(TerrainSets),
}

impl TilesetFile {
    /// The content decides what it is.
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        Self::read(files, path).map_err(|error| error.in_file(path))
    }

    fn read(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let bytes = store::read(files, path)?;
        if bytes.starts_with(b"\x89PNG") || store::has_extension(path, &["png", "ase", "aseprite"])
        {
            return Picture::from_sheet(&bytes).map(Self::Picture);
        }
        if bytes.starts_with(b"RSRC") || bytes.starts_with(b"RSCC") {
            return Err(Error::new(
                "this is a binary resource of Godot's; save it as a .tres",
            ));
        }
        let is_text = store::has_extension(
            path,
            &["tsx", "tsj", "tmx", "tmj", "xml", "json", "tres", "tscn"],
        );
        let unknown =
            || Error::new("this is not a PNG picture, a Tiled tileset or map, or a Godot TileSet");
        let text =
            store::decode_text(bytes).map_err(|error| if is_text { error } else { unknown() })?;
        let sets = match text.trim_start().chars().next() {
            Some('<' | '{') => read::tiled_terrains(files, &text, path),
            _ if text.contains("[gd_") => read::godot_terrains(files, &text, path),
            _ => Err(unknown()),
        };
        sets.map(Self::Terrains)
    }
}
