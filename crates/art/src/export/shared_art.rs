//! The tilesets that all seeds of a level share.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::engine::{
    Dialect, EngineMap, MarkerSheet, SharedTiles, Sheet, TileLayer, Tileset, UserLayers,
    UserTilesets,
};
use super::tiled::tmj;
use crate::theme::Theme;
use hedgerow_core::level::{self, Kit, Level};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Files, Output, Progress};

pub struct SharedArt {
    pub tiles: SharedTiles,
    pub markers: MarkerSheet,
    user: Option<UserTilesets>,
}

/// All that decides a level's shared tilesets.
pub struct ArtOrder<'a> {
    pub level: &'a Level,
    /// With the level's own pictures and tilesets.
    pub theme: Arc<Theme>,
    /// What our own sheets are named after.
    pub theme_name: &'a str,
    /// None stands for the size that the art was drawn for.
    pub cell_px: Option<u32>,
    pub dialect: Dialect,
}

/// The layers of one map.
#[derive(Default)]
pub struct MapLayers<'a> {
    pub drawn: Vec<TileLayer>,
    pub user: Option<UserLayers<'a>>,
}

impl SharedArt {
    /// `current` gives one of the user's tilesets as its file is now, and is told the folder that its paths lead from.
    pub fn new(
        files: &dyn Files,
        order: ArtOrder,
        current: &mut dyn FnMut(&level::Tileset, &Path) -> level::Tileset,
    ) -> Result<Self, Error> {
        let ArtOrder {
            level,
            theme,
            theme_name,
            ..
        } = order;
        let cell_px = order.cell_px.unwrap_or(UserTilesets::own_cell_px(&theme));
        // The user's tiles are never cut into quarters, so they may have an odd size.
        let is_whole = theme.has_user_tiles();
        Sheet::check_cell_px(if is_whole {
            cell_px.saturating_add(1) & !1
        } else {
            cell_px
        })?;
        let kit = Kit::of(level);
        let mut backgrounds = BTreeSet::new();
        if is_whole {
            let of_prefabs = kit
                .placeable_prefabs(&level.graph)
                .into_iter()
                .map(|prefab| &prefab.layers);
            let lists = of_prefabs.chain([&level.layers.list]);
            backgrounds.extend(lists.filter_map(|list| list.drawn_for.background));
        }
        let tiles = SharedTiles::new(
            theme.clone(),
            theme_name,
            kit.grounds(),
            &backgrounds,
            cell_px,
        )?;
        let mut markers = MarkerSheet::new(theme.clone(), theme_name, level, &kit, cell_px)?;
        let user = is_whole.then(|| {
            UserTilesets::new(
                files,
                theme,
                order.dialect,
                (tiles.sheet(), &mut markers),
                current,
            )
        });
        Ok(Self {
            user: user.transpose()?,
            tiles,
            markers,
        })
    }

    pub fn has_user_tiles(&self) -> bool {
        self.user.is_some()
    }

    /// The map's paths are to lead from `folder`.
    pub fn layers<'a>(
        &'a self,
        files: &dyn Files,
        snapshot: &'a Snapshot,
        folder: &Path,
        progress: &Progress,
    ) -> MapLayers<'a> {
        match &self.user {
            Some(user) => MapLayers {
                drawn: Vec::new(),
                user: Some(UserLayers::survey(
                    snapshot,
                    (user, &self.tiles),
                    (files, folder),
                    progress,
                )),
            },
            None => MapLayers {
                drawn: self.tiles.layers(snapshot, progress),
                user: None,
            },
        }
    }

    pub fn write_tmj(
        &self,
        files: &dyn Files,
        snapshot: &Snapshot,
        folder: &Path,
        out: Output,
    ) -> io::Result<()> {
        let progress = &Progress::default();
        let layers = self.layers(files, snapshot, folder, progress);
        tmj::write(
            layers.map(snapshot, &self.tiles, &self.markers, progress),
            out,
        )
    }
}

impl MapLayers<'_> {
    pub fn map<'a>(
        &'a self,
        snapshot: &'a Snapshot,
        tileset: &'a dyn Tileset,
        marker_sheet: &'a MarkerSheet,
        progress: &'a Progress,
    ) -> EngineMap<'a> {
        EngineMap {
            snapshot,
            tileset,
            drawn_layers: &self.drawn,
            marker_sheet,
            user: self.user.as_ref(),
            spell_tile: &|number| number.to_string(),
            progress,
        }
    }
}
