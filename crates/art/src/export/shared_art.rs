//! The shared tiles of a level, for a game that grows maps while it runs and has loaded their pictures itself.

use std::io;
use std::path::Path;

use super::engine::{EngineMap, MarkerSheet, SharedTiles, Sheet, Tileset};
use super::tiled::tmj;
use crate::scene;
use crate::theme::{Theme, ThemeSource};
use hedgerow_core::baked::Baked;
use hedgerow_core::level::{Kit, Level};
use hedgerow_core::store::{Error, HAS_FILES, Output, Progress};

pub struct SharedArt {
    tiles: SharedTiles,
    markers: MarkerSheet,
}

impl SharedArt {
    /// Its tiles have their numbers, but may be blank. `folder` is where the level's paths lead from.
    pub fn for_numbering(level: &Level, folder: &Path) -> Result<Self, Error> {
        let kit = Kit::of(level);
        let source = ThemeSource::named(&level.looks.theme, folder);
        let theme = match source {
            ThemeSource::BuiltIn(index) => Theme::built_in_blank(index),
            ThemeSource::Folder(_) if HAS_FILES => source.load()?,
            ThemeSource::Folder(_) => return Err(out_of_reach("a theme in a folder")),
        };
        let with_pictures = match &scene::cutouts(&level.placeable_types(&kit), folder)[..] {
            [] => theme.clone(),
            cutouts if HAS_FILES => theme.with_all_pictures(cutouts)?,
            _ => return Err(out_of_reach("a marker type with a picture")),
        };
        let cell_px = theme.cell_px;
        Sheet::check_cell_px(cell_px)?;
        let name = source.short_name();
        Ok(Self {
            tiles: SharedTiles::new(theme, &name, kit.grounds(), cell_px)?,
            markers: MarkerSheet::new(with_pictures, &name, level, &kit, cell_px)?,
        })
    }

    pub fn write_tmj(&self, baked: &Baked, out: Output) -> io::Result<()> {
        let progress = &Progress::default();
        let map = EngineMap {
            baked,
            tileset: &self.tiles,
            drawn_layers: &self.tiles.layers(baked, progress),
            marker_sheet: &self.markers,
            progress,
        };
        tmj::write(map, out)
    }
}

fn out_of_reach(what: &str) -> Error {
    Error::new(format!(
        "the level has {what}, and WebAssembly can read no files to make its tiles from; draw it from its cells"
    ))
}
