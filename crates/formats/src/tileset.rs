//! Opens a user's tileset: a picture, or a Tiled tileset that says where on its picture the terrains are.

use std::path::Path;

use super::read::WangSets;
use hedgerow_art::theme::Picture;
use hedgerow_core::store::{self, Error, Files};

pub struct TilesetFile {
    pub sheet: Picture,
    pub wang_sets: Option<WangSets>,
}

impl TilesetFile {
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        Self::read(files, path).map_err(|error| error.in_file(path))
    }

    fn read(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let bytes = store::read(files, path)?;
        let extension = path.extension().unwrap_or_default();
        if !["tsx", "xml"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
        {
            return Ok(Self {
                sheet: Picture::from_png(&bytes)?,
                wang_sets: None,
            });
        }
        let sets = WangSets::parse(&store::decode_text(bytes)?)?;
        Ok(Self {
            sheet: sets.sheet(files, path)?,
            wang_sets: Some(sets),
        })
    }
}
