//! Adds a tileset to the theme in view, or puts one in the place of another. A picture is cut as its fields say.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Ui, vec2};

use super::frame::{Dialog, Next, Reply, buttons_ui, fault_ui};
use super::path_field::PathField;
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, field};
use hedgerow_art::theme::{LoadedTileset, PictureReader};
use hedgerow_core::level::{MAX_TILE_PX, Text};
use hedgerow_core::store::{Error, Files};
use hedgerow_document::document::theme::edits;
use hedgerow_document::live::Latest;
use hedgerow_document::shell::Access;
use hedgerow_formats::{SheetCut, open_tileset};

pub struct AddTileset {
    file: PathField,
    cut: SheetCut,
    /// The name of the tileset whose place it takes.
    replaced: Option<Text>,
    read: Latest<(PathBuf, SheetCut), Result<Arc<LoadedTileset>, Error>>,
}

fn is_picture(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
}

fn read(
    files: &dyn Files,
    path: &Path,
    cut: SheetCut,
    folder: &Path,
) -> Result<Arc<LoadedTileset>, Error> {
    let tileset = open_tileset(files, path, Some(cut), folder)?;
    if tileset.id_count() == 0 {
        return Err(Error::new("it has no whole tile of that size").in_file(path));
    }
    PictureReader::new(files)
        .load(&tileset, folder, tileset.tile_px.0)
        .map(Arc::new)
}

impl AddTileset {
    /// Whether a file has the name of a tileset or of a picture.
    pub fn takes(path: &Path) -> bool {
        let is = |wanted: &str| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
        };
        is_picture(path) || is("tsx") || is("tsj")
    }

    pub fn new(cx: &ViewContext, file: Option<&Path>) -> Self {
        let with_tiles = cx
            .open
            .open_theme
            .filter(|theme| !theme.book().tilesets.is_empty());
        let side = with_tiles.map_or(16, |theme| theme.book().cell_px);
        Self {
            file: file.map_or_else(PathField::focused, PathField::new),
            cut: SheetCut {
                tile_px: (side, side),
                margin: 0,
                spacing: 0,
            },
            replaced: None,
            read: Latest::default(),
        }
    }

    pub fn replacing(cx: &ViewContext, place: usize) -> Self {
        let mut dialog = Self::new(cx, None);
        let Some(theme) = cx.open.open_theme else {
            return dialog;
        };
        let Some(old) = theme.book().tilesets.get(place) else {
            return dialog;
        };
        let own_file = old
            .file
            .as_ref()
            .filter(|file| Self::takes(Path::new(&***file)));
        if let Some(file) = own_file.or(old.picture_paths().next()) {
            dialog.file = PathField::new(&cx.files().resolved(&theme.folder().join(&**file)));
        }
        if let Some(sheet) = &old.sheet {
            dialog.cut = SheetCut {
                tile_px: old.tile_px,
                margin: sheet.margin,
                spacing: sheet.spacing,
            };
        }
        dialog.replaced = Some(old.name.clone());
        dialog
    }

    fn cut_ui(&mut self, ui: &mut Ui) {
        field(ui, "Tiles", "How the picture is cut, in pixels.", |ui| {
            let SheetCut {
                tile_px: (width, height),
                margin,
                spacing,
            } = &mut self.cut;
            let was_square = width == height;
            if widgets::number(ui, "Tile width", width, 1..=MAX_TILE_PX) && was_square {
                *height = *width;
            }
            ui.weak("by");
            widgets::number(ui, "Tile height", height, 1..=MAX_TILE_PX);
            for (name, value) in [("Margin", margin), ("Spacing", spacing)] {
                ui.add_space(10.0);
                ui.label(name);
                widgets::number(ui, name, value, 0..=MAX_TILE_PX);
            }
        });
    }

    fn loaded(&self, cx: &ViewContext) -> Option<&Arc<LoadedTileset>> {
        self.read
            .get(&(self.file.path(cx)?, self.cut))?
            .as_ref()
            .ok()
    }
}

impl Dialog for AddTileset {
    fn title(&self) -> &str {
        if self.replaced.is_some() {
            "Replace the tileset"
        } else {
            "Add a tileset"
        }
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        let tip = "A .tsx or .tsj of Tiled's, or a PNG. It stays where it lies.";
        field(ui, "File", tip, |ui| {
            self.file.ui(ui, cx, "The tileset", Access::Read)
        });
        let path = self.file.path(cx);
        if path.as_deref().is_some_and(is_picture) {
            self.cut_ui(ui);
        }
        if let (Some(path), Some(theme)) = (&path, cx.open.open_theme) {
            let (files, folder) = (cx.files(), theme.folder().to_owned());
            let wanted = (path.clone(), self.cut);
            self.read.want(cx.workers(), wanted, move |(path, cut), _| {
                Some(read(files, path, *cut, &folder))
            });
        }
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(140.0, 380.0);
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            ui.set_height(height);
            match self.read.newest().filter(|_| path.is_some()) {
                Some((_, Ok(set))) => widgets::whole_sheet(ui, set),
                Some((_, Err(error))) => fault_ui(ui, error),
                None => widgets::hint(ui, tip),
            }
        });
        buttons_ui(
            ui,
            &[("Use it", "Pick tiles from it.")],
            self.loaded(cx).is_some(),
        )
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let tileset = self.loaded(cx)?.tileset.clone();
        let replaced = self.replaced;
        cx.edit_rules("Choose a tileset", move |book, _| {
            edits::put_tileset(book, tileset, replaced.as_deref())
        });
        None
    }

    fn take_dropped(&mut self, files: &[PathBuf]) -> bool {
        self.file = PathField::new(&files[0]);
        true
    }
}
