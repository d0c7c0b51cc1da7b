//! The tilesets that a level and its prefabs bring with them, which a theme takes in beside those of its rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::tilesets::{LoadedTileset, PictureReader};
use super::{BUILT_IN, Theme};
use hedgerow_core::chance::Key;
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{Kit, Level, Tileset};
use hedgerow_core::store::{Error, Files};

#[derive(Clone, Debug, PartialEq)]
pub struct LevelTilesets {
    pub tilesets: Vec<Arc<Tileset>>,
    /// The width and height of a cell in their pixels. None while no layer has tiles.
    cell_px: Option<(u32, u32)>,
    /// Where their paths lead from.
    folder: PathBuf,
}

impl LevelTilesets {
    /// All that the level's kit has, for whoever also shows the prefabs that no room draws.
    pub fn of_kit(level: &Level, kit: &Kit, folder: &Path) -> Self {
        let of_prefabs = kit.prefabs().iter().map(|prefab| &prefab.layers);
        let lists = [&level.layers.list].into_iter().chain(of_prefabs);
        let mut layers = lists.flat_map(|list| list.tiles.iter());
        Self {
            tilesets: kit.tilesets().slice(0..kit.tilesets().len()),
            cell_px: layers.next().map(|layer| layer.heading.cell_px),
            folder: folder.to_owned(),
        }
    }

    /// The tilesets that some seed of the level can draw from.
    pub fn of_level(level: &Level, kit: &Kit, folder: &Path) -> Self {
        Self {
            tilesets: kit.placeable_tilesets(level),
            ..Self::of_kit(level, kit, folder)
        }
    }

    pub fn of_layout(layout: &Layout, folder: &Path) -> Self {
        Self {
            tilesets: layout.tilesets().to_vec(),
            cell_px: layout.tile_layers().first().map(|layer| layer.cell_px),
            folder: folder.to_owned(),
        }
    }

    pub fn picture_paths(&self) -> impl Iterator<Item = PathBuf> {
        let paths = self.tilesets.iter().flat_map(|set| set.picture_paths());
        paths.map(|path| self.folder.join(&**path))
    }
}

impl Theme {
    pub fn with_all_tilesets(
        self: &Arc<Self>,
        files: &dyn Files,
        of_level: &LevelTilesets,
    ) -> Result<Arc<Theme>, Error> {
        match self.with_tilesets(files, of_level) {
            (theme, None) => Ok(theme),
            (_, Some(error)) => Err(error),
        }
    }

    /// With the tilesets whose pictures can be read, and why the first of the others cannot.
    pub fn with_tilesets(
        self: &Arc<Self>,
        files: &dyn Files,
        of_level: &LevelTilesets,
    ) -> (Arc<Theme>, Option<Error>) {
        let mut reader = PictureReader::new(files);
        let mut fault = None;
        let theme = self.with_each(of_level, |tileset, cell_px| {
            let loaded = reader.load(tileset, &of_level.folder, cell_px);
            loaded
                .map_err(|error| fault.get_or_insert(error).clone())
                .ok()
        });
        (theme, fault)
    }

    /// With tilesets whose tiles are all clear, which is enough to tell which tile goes where.
    pub fn with_bare_tilesets(self: &Arc<Self>, of_level: &LevelTilesets) -> Arc<Theme> {
        self.with_each(of_level, |tileset, cell_px| {
            let folder = Some(of_level.folder.as_path());
            Some(LoadedTileset::without_pictures(tileset, folder, cell_px))
        })
    }

    fn with_each(
        self: &Arc<Self>,
        of_level: &LevelTilesets,
        mut load: impl FnMut(&Tileset, u32) -> Option<LoadedTileset>,
    ) -> Arc<Theme> {
        let mut added = Vec::new();
        for tileset in &of_level.tilesets {
            let (width, height) = of_level.cell_px.unwrap_or(tileset.tile_px);
            let mut own = self.rule_tilesets().iter();
            let built_in = built_in_tileset(tileset);
            let tileset = built_in.as_ref().map_or(&**tileset, |it| &it.tileset);
            let mut load = || match &built_in {
                Some(built_in) => {
                    let mut loaded = LoadedTileset::clone(built_in);
                    loaded.cell_px = width;
                    Some(loaded)
                }
                None => load(tileset, width),
            };
            if !own.any(|own| own.cell_px == width && is_same_sheet(&own.tileset, tileset))
                && let Some(mut loaded) = load()
            {
                loaded.cell_height_px = height;
                added.push(Arc::new(loaded));
            }
        }
        let Some(first) = added.first() else {
            return self.clone();
        };
        let mut theme = Theme::clone(&self.resized(self.cell_px_for(first.cell_px)));
        if theme.cell_px != self.cell_px {
            // Exports name their sheets after this, and a sheet of another size must not replace the usual one.
            let fingerprint = theme.fingerprint.unwrap_or(Key(0));
            theme.fingerprint = Some(fingerprint.with(theme.cell_px.into()));
        }
        theme.tilesets.extend(added);
        Arc::new(theme)
    }

    /// The least even size that loses nothing of the theme, and is a whole multiple of a cell of the level's art.
    fn cell_px_for(&self, art_px: u32) -> u32 {
        const LARGEST: u32 = 512;
        let even_px = art_px * (1 + art_px % 2);
        if self.rules.is_some() || even_px > LARGEST {
            return self.cell_px;
        }
        self.cell_px.next_multiple_of(even_px)
    }

    /// The size of a cell at which its own tilesets, or else the level's, are drawn pixel for pixel.
    pub fn own_cell_px(&self) -> u32 {
        let art_px = self.tilesets.first().map(|set| set.cell_px);
        let even_px = art_px.map(|px| px * (1 + px % 2));
        even_px
            .filter(|&px| self.rules.is_none() && self.cell_px.is_multiple_of(px))
            .unwrap_or(self.cell_px)
    }

    /// The place of the tileset that a level's tile names. The level's own comes before one of the rules.
    pub fn level_tileset(&self, name: &str) -> Option<usize> {
        let mut tilesets = self.tilesets.iter();
        tilesets.rposition(|set| *set.tileset.name == *name)
    }
}

/// Whether a theme and a level, which lie in different folders, mean one tileset.
fn is_same_sheet(ours: &Tileset, theirs: &Tileset) -> bool {
    let file_name = |path: &str| path.rsplit('/').next().map(str::to_owned);
    let pictures = |set: &Tileset| Vec::from_iter(set.picture_paths().map(|path| file_name(path)));
    let last_region = |set: &Tileset| Some(set.region(set.id_count().checked_sub(1)?)?.1);
    ours.name == theirs.name
        && ours.offset == theirs.offset
        && pictures(ours) == pictures(theirs)
        && last_region(ours) == last_region(theirs)
}

/// What a level's tileset stands for, if it was taken from a built-in theme.
fn built_in_tileset(tileset: &Tileset) -> Option<LoadedTileset> {
    let name = tileset.built_in_theme()?;
    let theme = Theme::built_in(BUILT_IN.iter().position(|theme| theme.name == name)?);
    let mut loaded = LoadedTileset::clone(theme.rule_tilesets().first()?);
    loaded.tileset.name = tileset.name.clone();
    Some(loaded)
}
