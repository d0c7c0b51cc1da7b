//! What an export is drawn with. It is made once for a level, and serves all of its seeds.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::export_format::{DataFormat, Family, PictureFormat, TileFormat};
use super::write::{godot, ldtk, picture, sheet_picture, tmx};
use super::{ExportFormat, ExportSettings, TileMode, write_derived};
use hedgerow_art::export::engine::{
    BlendedTiles, EngineMap, MarkerSheet, SharedTiles, Sheet, Tileset,
};
use hedgerow_art::export::tiled;
use hedgerow_art::scene::{self, Tiles};
use hedgerow_art::theme::LevelTilesets;
use hedgerow_art::theme::{Theme, ThemeSource};
use hedgerow_core::level::{Kit, Level};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Files, Guard, Output, Progress};

pub enum ExportArt {
    /// The format needs none.
    Nothing(DataFormat),
    Picture(PictureArt),
    Tiles(Box<TileArt>),
}

pub struct PictureArt {
    pub format: PictureFormat,
    pub theme: Arc<Theme>,
    pub cell_px: u32,
    pub has_markers: bool,
}

pub struct TileArt {
    format: ExportFormat,
    writer: TileFormat,
    theme: Arc<Theme>,
    cell_px: u32,
    /// None if each map has a tileset of its own.
    shared: Option<SharedTiles>,
    marker_sheet: MarkerSheet,
    /// The shared files that are in place.
    written: Mutex<BTreeSet<PathBuf>>,
}

/// The tiles of one map.
pub enum MapTiles<'a> {
    Shared(&'a SharedTiles),
    Own(Box<BlendedTiles>),
}

impl ExportArt {
    /// `folder` is where the level's paths lead from.
    pub fn new(
        files: &dyn Files,
        level: &Level,
        settings: ExportSettings,
        source: &ThemeSource,
        folder: &Path,
    ) -> Result<Self, Error> {
        let kit = Kit::of(level);
        let load = || {
            let tilesets = LevelTilesets::of_level(level, &kit, folder);
            let theme = source.load(files)?.with_all_tilesets(files, &tilesets)?;
            let cell_px = settings.cell_px.unwrap_or(theme.own_cell_px());
            Ok::<_, Error>((theme, cell_px))
        };
        let with_pictures = |theme: &Arc<Theme>| {
            theme.with_all_pictures(
                files,
                &scene::cutouts(&kit.placeable_types(&level.graph), folder),
            )
        };
        match settings.format.family() {
            Family::Data(format) => Ok(ExportArt::Nothing(format)),
            Family::Picture(format) => {
                let (theme, cell_px) = load()?;
                picture::check_size(level.size(), cell_px)?;
                let has_markers = settings.markers;
                Ok(ExportArt::Picture(PictureArt {
                    format,
                    theme: if has_markers {
                        with_pictures(&theme)?
                    } else {
                        theme
                    },
                    cell_px,
                    has_markers,
                }))
            }
            Family::Tiles(writer) => {
                let (theme, cell_px) = load()?;
                Sheet::check_cell_px(cell_px)?;
                let name = source.short_name(files);
                let shared = match settings.tiles {
                    TileMode::Shared => Some(SharedTiles::new(
                        theme.clone(),
                        &name,
                        kit.grounds(),
                        cell_px,
                    )?),
                    TileMode::Blended => None,
                };
                let marker_sheet =
                    MarkerSheet::new(with_pictures(&theme)?, &name, level, &kit, cell_px)?;
                Ok(ExportArt::Tiles(Box::new(TileArt {
                    format: settings.format,
                    writer,
                    theme,
                    cell_px,
                    shared,
                    marker_sheet,
                    written: Mutex::default(),
                })))
            }
        }
    }

    /// Whether the pictures of marker types are in it.
    pub fn has_markers(&self) -> bool {
        match self {
            ExportArt::Nothing(_) => false,
            ExportArt::Picture(art) => art.has_markers,
            ExportArt::Tiles(_) => true,
        }
    }
}

impl MapTiles<'_> {
    fn tileset(&self) -> &dyn Tileset {
        match self {
            MapTiles::Shared(shared) => *shared,
            MapTiles::Own(own) => &**own,
        }
    }
}

impl TileArt {
    /// `map` is the map's file, if it has one.
    pub fn tiles_for(
        &self,
        snapshot: &Snapshot,
        map: Option<&Path>,
        progress: &Progress,
    ) -> Result<MapTiles<'_>, Error> {
        if let Some(shared) = &self.shared {
            return Ok(MapTiles::Shared(shared));
        }
        // The format is in the name because `maze.tmx` and `maze.ldtk` may be of different seeds.
        let file = match map.map(|map| self.stem_of(map)) {
            Some(stem) => format!("{stem}.{}-tiles.png", self.format.name()),
            None => "tiles.png".to_owned(),
        };
        let file = file.replace(char::is_control, "_");
        let tiles = Tiles::new(self.theme.clone());
        let own = BlendedTiles::survey(snapshot, tiles, self.cell_px, file, progress)?;
        Ok(MapTiles::Own(Box::new(own)))
    }

    /// A map's name without the format's extension. Any other ending stays, since it may be all that tells two maps apart.
    fn stem_of(&self, map: &Path) -> String {
        let name = map.file_name().unwrap_or_default().to_string_lossy();
        match ExportFormat::of_path(map) {
            Some((format, ending)) if format == self.format => {
                name[..name.len() - ending].to_owned()
            }
            _ => name.into_owned(),
        }
    }

    pub fn write_map(
        &self,
        snapshot: &Snapshot,
        tiles: &MapTiles,
        progress: &Progress,
        out: Output,
    ) -> io::Result<()> {
        let tileset = tiles.tileset();
        let map = EngineMap {
            snapshot,
            tileset,
            drawn_layers: &tileset.layers(snapshot, progress),
            marker_sheet: &self.marker_sheet,
            progress,
        };
        match self.writer {
            TileFormat::Tmx => tmx::write(map, out),
            TileFormat::Tmj => tiled::tmj::write(map, out),
            TileFormat::Godot => godot::write(map, self.godot_tileset().as_deref(), out),
            TileFormat::Ldtk => ldtk::write(map, out),
        }
    }

    /// The name of the `TileSet` that Godot's scenes share.
    fn godot_tileset(&self) -> Option<String> {
        let shared = self
            .shared
            .as_ref()
            .filter(|_| self.format == ExportFormat::Godot)?;
        let name = Path::new(&shared.sheet().file).with_extension("tres");
        Some(name.display().to_string())
    }

    /// The names of the files that a map needs beside it.
    pub fn files(&self, tiles: &MapTiles) -> Vec<String> {
        let mut files = vec![tiles.tileset().sheet().file.clone()];
        files.push(self.marker_sheet.file.clone());
        files.extend(self.godot_tileset());
        files
    }

    /// Writes those files. What maps share is written for the first of them, and the others wait for it.
    pub fn write_beside(
        &self,
        files: &dyn Files,
        map: &Path,
        tiles: &MapTiles,
        guard: &Guard,
    ) -> Result<(), Error> {
        let tileset = tiles.tileset();
        let sheet = tileset.sheet();
        let sheet_path = map.with_file_name(&sheet.file);
        let markers = &self.marker_sheet;
        self.write_once(files, map.with_file_name(&markers.file), guard, |out| {
            markers.picture().write_png(out)
        })?;
        if let Some(file) = self.godot_tileset() {
            self.write_once(files, map.with_file_name(file), guard, |out| {
                godot::write_resource(sheet, out)
            })?;
        }
        let write_sheet = |out: Output| sheet_picture::write(tileset, out);
        match tiles {
            MapTiles::Shared(_) => self.write_once(files, sheet_path, guard, write_sheet),
            MapTiles::Own(_) => write_derived(files, &sheet_path, guard, write_sheet),
        }
    }

    /// How many files lie beside some maps that have been written.
    pub fn files_beside(&self, maps: usize) -> usize {
        let written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        written.len() + if self.shared.is_some() { 0 } else { maps }
    }

    fn write_once(
        &self,
        files: &dyn Files,
        path: PathBuf,
        guard: &Guard,
        write: impl FnOnce(Output) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        if !written.contains(&path) {
            write_derived(files, &path, guard, write)?;
            written.insert(path);
        }
        Ok(())
    }
}
