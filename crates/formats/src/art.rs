//! What an export is drawn with. It is made once for a level, and serves all of its seeds.

use std::path::Path;
use std::sync::Arc;

use super::ExportSettings;
use super::export_format::{DataFormat, Family, PictureFormat};
use super::tile_art::TileArt;
use super::write::picture;
use hedgerow_art::scene;
use hedgerow_art::theme::{LevelTilesets, Theme, ThemeSource};
use hedgerow_core::level::{Kit, Level};
use hedgerow_core::store::{Error, Files};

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
            let assumed = settings.format.assumed_cell_px(level.size());
            let cell_px = settings.cell_px.or(assumed).unwrap_or(theme.own_cell_px());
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
                let theme = with_pictures(&load()?.0)?;
                let art = TileArt::new(
                    files,
                    level,
                    (settings, writer),
                    (theme, &source.short_name(files)),
                )?;
                Ok(ExportArt::Tiles(Box::new(art)))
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
