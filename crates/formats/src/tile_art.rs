//! The tilesets of the maps for engines, and the files that lie beside such a map.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::current_tileset::current_tileset;
use super::export_format::TileFormat;
use super::write::tmx::{self, MarkerCopy};
use super::write::{godot, ldtk, lua, sheet_picture};
use super::{ExportFormat, ExportSettings, TileMode, write_derived};
use hedgerow_art::export::engine::{
    BlendedTiles, Dialect, EngineMap, MapTileset, MarkerSheet, Sheet, Tileset,
};
use hedgerow_art::export::{ArtOrder, MapLayers, SharedArt, tiled};
use hedgerow_art::scene::Tiles;
use hedgerow_art::theme::Theme;
use hedgerow_core::level::{Kit, Level};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, Files, Guard, Output, Progress};

pub struct TileArt {
    format: ExportFormat,
    writer: TileFormat,
    sheets: Sheets,
    /// Why some of the user's tilesets are not read from their files.
    notes: Vec<String>,
    /// The shared files that are in place.
    written: Mutex<BTreeSet<PathBuf>>,
}

enum Sheets {
    Shared(Box<SharedArt>),
    /// Each map has a tileset of its own.
    Blended {
        theme: Arc<Theme>,
        cell_px: u32,
        markers: MarkerSheet,
    },
}

/// The tiles of one map.
pub struct MapTiles<'a> {
    sheet: MapSheet<'a>,
    markers: &'a MarkerSheet,
    marker_copies: Vec<MarkerCopy>,
    layers: MapLayers<'a>,
}

enum MapSheet<'a> {
    Shared(&'a SharedArt),
    Own(Box<BlendedTiles>),
}

impl MapTiles<'_> {
    fn tileset(&self) -> &dyn Tileset {
        match &self.sheet {
            MapSheet::Shared(shared) => &shared.tiles,
            MapSheet::Own(own) => &**own,
        }
    }

    fn map<'a>(&'a self, snapshot: &'a Snapshot, progress: &'a Progress) -> EngineMap<'a> {
        self.layers
            .map(snapshot, self.tileset(), self.markers, progress)
    }

    /// The names under which the markers' picture lies beside the map.
    fn marker_files(&self) -> impl Iterator<Item = &String> {
        let copies = self.marker_copies.iter().map(|copy| &copy.file);
        [&self.markers.file].into_iter().chain(copies)
    }

    /// The user's tilesets whose pictures are written beside the map, each with the name of its picture.
    fn copies(&self) -> impl Iterator<Item = (&str, &MapTileset)> {
        let sets = self
            .layers
            .user
            .iter()
            .flat_map(|user| user.listed_tilesets());
        sets.filter_map(|(_, set)| Some((set.copied_file()?, set)))
    }
}

fn dialect_of(writer: TileFormat) -> Dialect {
    match writer {
        TileFormat::Tmx | TileFormat::Tmj => Dialect::Tiled,
        TileFormat::Lua => Dialect::Lua,
        TileFormat::Ldtk => Dialect::Ldtk,
        TileFormat::Godot => Dialect::Godot,
    }
}

impl TileArt {
    /// `theme` has the level's own pictures and tilesets, and comes with its name.
    pub fn new(
        files: &dyn Files,
        level: &Level,
        (settings, writer): (ExportSettings, TileFormat),
        (theme, theme_name): (Arc<Theme>, &str),
    ) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let sheets = match settings.tiles {
            TileMode::Shared => {
                let order = ArtOrder {
                    level,
                    theme,
                    theme_name,
                    cell_px: settings.cell_px,
                    dialect: dialect_of(writer),
                };
                let current = &mut |tileset: &_, folder: &_| {
                    current_tileset(files, tileset, folder, &mut notes)
                };
                Sheets::Shared(Box::new(SharedArt::new(files, order, current)?))
            }
            TileMode::Blended => {
                let cell_px = settings.cell_px.unwrap_or(theme.own_cell_px());
                Sheet::check_cell_px(cell_px)?;
                Sheets::Blended {
                    markers: MarkerSheet::new(
                        theme.clone(),
                        theme_name,
                        level,
                        &Kit::of(level),
                        cell_px,
                    )?,
                    theme,
                    cell_px,
                }
            }
        };
        Ok(Self {
            format: settings.format,
            writer,
            sheets,
            notes,
            written: Mutex::default(),
        })
    }

    /// `map` is the map's file, if it has one.
    pub fn tiles_for<'a>(
        &'a self,
        files: &dyn Files,
        snapshot: &'a Snapshot,
        map: Option<&Path>,
        progress: &Progress,
    ) -> Result<MapTiles<'a>, Error> {
        let copies_of = |markers| match self.writer {
            TileFormat::Tmx => tmx::marker_copies(markers, &snapshot.layout),
            TileFormat::Tmj | TileFormat::Lua | TileFormat::Ldtk | TileFormat::Godot => Vec::new(),
        };
        match &self.sheets {
            Sheets::Shared(shared) => Ok(MapTiles {
                sheet: MapSheet::Shared(shared),
                markers: &shared.markers,
                marker_copies: copies_of(&shared.markers),
                layers: shared.layers(
                    files,
                    snapshot,
                    map.map_or(Path::new("."), store::folder_of),
                    progress,
                ),
            }),
            Sheets::Blended {
                theme,
                cell_px,
                markers,
            } => {
                // The format is in the name because `maze.tmx` and `maze.ldtk` may be of different seeds.
                let file = match map.map(|map| self.stem_of(map)) {
                    Some(stem) => format!("{stem}.{}-tiles.png", self.format.name()),
                    None => "tiles.png".to_owned(),
                };
                let file = file.replace(char::is_control, "_");
                let own = BlendedTiles::survey(
                    snapshot,
                    Tiles::new(theme.clone()),
                    *cell_px,
                    file,
                    progress,
                )?;
                Ok(MapTiles {
                    layers: MapLayers {
                        drawn: own.layers(snapshot, progress),
                        user: None,
                    },
                    sheet: MapSheet::Own(Box::new(own)),
                    markers,
                    marker_copies: copies_of(markers),
                })
            }
        }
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
        let map = tiles.map(snapshot, progress);
        match self.writer {
            TileFormat::Tmx => tmx::write(map, &tiles.marker_copies, out),
            TileFormat::Lua => lua::write(map, out),
            TileFormat::Tmj => tiled::tmj::write(map, out),
            TileFormat::Godot => godot::write(map, self.godot_tileset().as_deref(), out),
            TileFormat::Ldtk => ldtk::write(map, out),
        }
    }

    /// What a map does not hold of the user's tiles, and what was done instead.
    pub fn losses(
        &self,
        snapshot: &Snapshot,
        tiles: &MapTiles,
        progress: &Progress,
    ) -> Vec<String> {
        let mut losses = self.notes.clone();
        if let Sheets::Blended { theme, .. } = &self.sheets
            && !theme.terrains.animations.is_empty()
        {
            losses.push(
                "the theme's animated tiles stand still in baked tiles; --tiles shared keeps them"
                    .to_owned(),
            );
        }
        losses.extend(tiles.layers.user.iter().flat_map(|user| user.losses()));
        losses.extend(
            tiles
                .map(snapshot, progress)
                .style_losses(dialect_of(self.writer)),
        );
        if self.writer == TileFormat::Godot {
            losses.extend(godot::losses(tiles.map(snapshot, progress)));
        }
        losses
    }

    /// The name of the `TileSet` that Godot's scenes share. One with the user's tilesets is each scene's own, since it
    /// depends on the level and on where the scene lies.
    fn godot_tileset(&self) -> Option<String> {
        match &self.sheets {
            Sheets::Shared(shared)
                if self.writer == TileFormat::Godot && !shared.has_user_tiles() =>
            {
                let name = Path::new(&shared.tiles.sheet().file).with_extension("tres");
                Some(name.display().to_string())
            }
            Sheets::Shared(_) | Sheets::Blended { .. } => None,
        }
    }

    /// The names of the files that a map needs beside it.
    pub fn files(&self, tiles: &MapTiles) -> Vec<String> {
        let mut files = vec![tiles.tileset().sheet().file.clone()];
        files.extend(tiles.marker_files().cloned());
        files.extend(self.godot_tileset());
        files.extend(tiles.copies().map(|(file, _)| file.to_owned()));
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
        let mut markers_png = Vec::new();
        for file in tiles.marker_files() {
            self.write_once(files, map.with_file_name(file), guard, |out| {
                if markers_png.is_empty() {
                    tiles.markers.picture().write_png(&mut markers_png)?;
                }
                out.write_all(&markers_png)
            })?;
        }
        if let Some(file) = self.godot_tileset() {
            self.write_once(files, map.with_file_name(file), guard, |out| {
                godot::write_resource(sheet, out)
            })?;
        }
        for (file, set) in tiles.copies() {
            self.write_once(files, map.with_file_name(file), guard, |out| {
                set.copied_picture()
                    .map_or(Ok(()), |picture| picture.write_png(out))
            })?;
        }
        let write_sheet = |out: Output| sheet_picture::write(tileset, out);
        match tiles.sheet {
            MapSheet::Shared(_) => self.write_once(files, sheet_path, guard, write_sheet),
            MapSheet::Own(_) => write_derived(files, &sheet_path, guard, write_sheet),
        }
    }

    /// The files that it has written for all maps, and how many more it writes for each.
    pub fn files_beside(&self) -> (BTreeSet<PathBuf>, usize) {
        let written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        match self.sheets {
            Sheets::Shared(_) => (written.clone(), 0),
            Sheets::Blended { .. } => (written.clone(), 1),
        }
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
