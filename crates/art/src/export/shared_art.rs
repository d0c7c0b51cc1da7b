//! The shared tiles of a level, for a game that grows maps while it runs and has loaded their pictures itself.

use std::io;
use std::path::Path;

use super::engine::{EngineMap, MarkerSheet, SharedTiles, Sheet, Tileset};
use super::tiled::tmj;
use crate::scene;
use crate::theme::ThemeSource;
use hedgerow_core::level::{Kit, Level};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Files, Output, Progress};

pub struct SharedArt {
    tiles: SharedTiles,
    markers: MarkerSheet,
}

impl SharedArt {
    /// `folder` is where the level's paths lead from.
    pub fn new(files: &dyn Files, level: &Level, folder: &Path) -> Result<Self, Error> {
        let kit = Kit::of(level);
        let source = ThemeSource::named(&level.settings.looks.theme, folder);
        let theme = source.load(files)?;
        let cutouts = scene::cutouts(&kit.placeable_types(&level.graph), folder);
        let with_pictures = theme.with_all_pictures(files, &cutouts)?;
        let cell_px = theme.cell_px;
        Sheet::check_cell_px(cell_px)?;
        let name = source.short_name(files);
        Ok(Self {
            tiles: SharedTiles::new(theme, &name, kit.grounds(), cell_px)?,
            markers: MarkerSheet::new(with_pictures, &name, level, &kit, cell_px)?,
        })
    }

    pub fn write_tmj(&self, snapshot: &Snapshot, out: Output) -> io::Result<()> {
        let progress = &Progress::default();
        let map = EngineMap {
            snapshot,
            tileset: &self.tiles,
            drawn_layers: &self.tiles.layers(snapshot, progress),
            marker_sheet: &self.markers,
            progress,
        };
        tmj::write(map, out)
    }
}
