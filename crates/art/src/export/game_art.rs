//! The tiles of a game that grows maps while it runs, and has loaded their pictures itself.
//!
//! Which tile goes where depends on no pixel. So a packed level holds a [`PackedArt`], and its game reads no file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::engine::{Dialect, Tileset as _};
use super::shared_art::{ArtOrder, SharedArt};
use crate::scene;
use crate::theme::{self, LevelTilesets, Picture, Theme, ThemeSource};
use hedgerow_core::level::{Kit, Level, PackedArt, Tileset};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Files, NoFiles, Output};

pub struct GameArt {
    shared: SharedArt,
    theme: Arc<Theme>,
    files: &'static dyn Files,
    /// Where the paths in its maps lead from.
    folder: PathBuf,
}

impl GameArt {
    /// `folder` is where the level's paths lead from. Nothing is read there for a level whose art is packed.
    pub fn new(files: &'static dyn Files, level: &Level, folder: &Path) -> Result<Self, Error> {
        let packed = level.settings.packed_art.as_deref();
        match packed.filter(|packed| packed.is_of_theme(&level.settings.looks.theme)) {
            Some(packed) => Self::unpacked(level, packed),
            None => Self::read(files, level, folder),
        }
    }

    fn read(files: &'static dyn Files, level: &Level, folder: &Path) -> Result<Self, Error> {
        let source = ThemeSource::named(&level.settings.looks.theme, folder);
        let cutouts = scene::cutouts(&Kit::of(level).placeable_types(&level.graph), folder);
        let theme = source.load(files)?.with_all_pictures(files, &cutouts)?;
        Self::of_theme(files, level, theme, &source.short_name(files), folder)
    }

    fn unpacked(level: &Level, packed: &PackedArt) -> Result<Self, Error> {
        let folder = Path::new("");
        let mut theme = match ThemeSource::named(&level.settings.looks.theme, folder) {
            ThemeSource::BuiltIn(index) => Theme::clone(&Theme::built_in(index)),
            ThemeSource::Folder(home) => theme::unpacked(packed, &home)
                .map_err(|error| Error::new(format!("in its packed art: {error}")))?,
        };
        for (name, size) in &packed.marker_pictures {
            // Only the proportions of such a picture count, so it needs no pixels.
            let picture = Picture {
                width: size.0,
                height: size.1,
                pixels: Vec::new(),
            };
            theme.pictures.insert(name.clone(), Arc::new(picture));
        }
        let mut art = Self::of_theme(&NoFiles, level, Arc::new(theme), &packed.theme, folder)?;
        art.shared.tiles.rename_file(&packed.tiles_file);
        art.shared.markers.file = packed.markers_file.to_string();
        Ok(art)
    }

    fn of_theme(
        files: &'static dyn Files,
        level: &Level,
        theme: Arc<Theme>,
        theme_name: &str,
        folder: &Path,
    ) -> Result<Self, Error> {
        let theme =
            theme.with_bare_tilesets(&LevelTilesets::of_level(level, &Kit::of(level), folder));
        let order = ArtOrder {
            level,
            theme: theme.clone(),
            theme_name,
            cell_px: None,
            dialect: Dialect::Tiled,
        };
        Ok(Self {
            shared: SharedArt::new(files, order, &mut |tileset, _| tileset.clone())?,
            theme,
            files,
            folder: folder.to_owned(),
        })
    }

    /// What a level must hold for [`Self::new`] to read no file. None if it reads none anyway. `current` gives a
    /// tileset as its file is now, and is told the folder that its paths lead from.
    pub fn pack(
        files: &'static dyn Files,
        level: &Level,
        folder: &Path,
        current: &mut dyn FnMut(&Tileset, &Path) -> Tileset,
    ) -> Result<Option<PackedArt>, Error> {
        let source = ThemeSource::named(&level.settings.looks.theme, folder);
        let types = Kit::of(level).placeable_types(&level.graph);
        if matches!(source, ThemeSource::BuiltIn(_)) && scene::cutouts(&types, folder).is_empty() {
            return Ok(None);
        }
        let art = Self::read(files, level, folder)?;
        let pictures = art.theme.pictures.iter();
        let sizes = pictures.map(|(name, picture)| (name.clone(), (picture.width, picture.height)));
        let mut packed = PackedArt {
            theme: source.short_name(files).into(),
            tiles_file: art.shared.tiles.sheet().file.as_str().into(),
            markers_file: art.shared.markers.file.as_str().into(),
            marker_pictures: sizes.collect(),
            ..PackedArt::default()
        };
        if let ThemeSource::Folder(home) = &source {
            theme::pack_into(&mut packed, files, home, current)?;
        }
        Ok(Some(packed))
    }

    pub fn write_tmj(&self, snapshot: &Snapshot, out: Output) -> io::Result<()> {
        self.shared
            .write_tmj(self.files, snapshot, &self.folder, out)
    }
}
