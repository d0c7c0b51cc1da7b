//! Makes a theme of the user's own tileset, or adds a block to the theme in use.
//!
//! The sheet is shown with the layout over it, beside the open level drawn with it. Nothing is written until the
//! dialog is accepted.

mod settings;
mod sheet;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Sense, TextureHandle, Ui, Vec2, vec2};

use super::frame::{Dialog, Next, Reply, fault_ui};
use super::new_theme::base_theme_ui;
use super::path_field::PathField;
use super::theme_folder::{new_folder, write_buttons_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_art::scene::Tiles;
use hedgerow_art::theme::{self, BUILT_IN, Picture, Role, Theme, ThemeSource};
use hedgerow_core::store::{Error, Files};
use hedgerow_core::words::capitalised;
use hedgerow_document::live::Latest;
use hedgerow_document::shell::Access;
use hedgerow_formats::{CutTerrain, TilesetFile, thumbnail};
use settings::TilesetSettings;

pub struct TilesetTheme {
    file: PathField,
    opened: Latest<PathBuf, Result<Opened, Error>>,
    /// None until a tileset has been read.
    settings: Option<TilesetSettings>,
    preview: Latest<TilesetSettings, Result<Preview, Error>>,
    folder: PathField,
    /// The built-in theme that is offered as the base.
    base: usize,
    /// The folder of the level's theme, unless that is built in.
    theme_in_use: Option<PathBuf>,
    fault: Option<Error>,
    notes: Vec<String>,
}

#[derive(Clone)]
struct Opened {
    tileset: Arc<TilesetFile>,
    /// The file itself, if it is a picture.
    sheet: Option<ShownSheet>,
}

#[derive(Clone)]
struct ShownSheet {
    texture: TextureHandle,
    /// In the pixels of the picture itself.
    size: Vec2,
}

struct Preview {
    cut: CutTerrain,
    texture: TextureHandle,
    /// The picture that the terrain lies on, in a file that may have several.
    sheet: Option<ShownSheet>,
}

impl Opened {
    fn read(files: &dyn Files, ctx: &Context, path: &Path) -> Result<Self, Error> {
        let tileset = Arc::new(TilesetFile::open(files, path)?);
        let sheet = match &*tileset {
            TilesetFile::Picture(sheet) => Some(ShownSheet::of(ctx, sheet)),
            TilesetFile::Terrains(_) => None,
        };
        Ok(Self { tileset, sheet })
    }
}

impl ShownSheet {
    fn of(ctx: &Context, sheet: &Picture) -> Self {
        const LARGEST_TEXTURE: u32 = 2048;
        let step = sheet.width.max(sheet.height).div_ceil(LARGEST_TEXTURE);
        let shown = sheet.resized(sheet.width.div_ceil(step), sheet.height.div_ceil(step));
        Self {
            texture: widgets::upload(ctx, None, widgets::image(&shown)),
            size: vec2(sheet.width as f32, sheet.height as f32),
        }
    }
}

impl TilesetTheme {
    pub fn new(cx: &ViewContext) -> Self {
        let (base, theme_in_use) = match cx.open.file.theme(cx.level()) {
            ThemeSource::BuiltIn(index) => (BUILT_IN[index].lender, None),
            ThemeSource::Folder(folder) => {
                let has_its_kit =
                    |name: &str| cx.level().settings.uses.iter().any(|kit| **kit == *name);
                let base = BUILT_IN.iter().position(|theme| has_its_kit(theme.name));
                (base.unwrap_or(0), Some(folder))
            }
        };
        Self {
            file: PathField::focused(),
            opened: Latest::default(),
            settings: None,
            preview: Latest::default(),
            folder: new_folder(cx),
            base,
            theme_in_use,
            fault: None,
            notes: Vec::new(),
        }
    }

    /// The tileset that the field names, once it has been read.
    fn open(&mut self, ctx: &Context, cx: &ViewContext) -> Option<Result<Opened, Error>> {
        let path = self.file.path(cx)?;
        let ctx = ctx.clone();
        let files = cx.files();
        self.opened
            .want(cx.workers(), path.clone(), move |path, _| {
                Some(Opened::read(files, &ctx, path))
            });
        let opened = self.opened.get(&path)?.clone();
        if let Ok(opened) = &opened
            && self
                .settings
                .as_ref()
                .is_none_or(|settings| settings.path != path)
        {
            self.settings = Some(TilesetSettings::first(path, &opened.tileset, self.base));
        }
        Some(opened)
    }

    fn want_preview(
        &mut self,
        ctx: &Context,
        cx: &ViewContext,
        settings: TilesetSettings,
        tileset: Arc<TilesetFile>,
    ) {
        let ctx = ctx.clone();
        let level = cx.level().clone();
        let theme_in_use = cx.theme().clone();
        let (files, folder) = (cx.files(), self.theme_in_use.clone());
        let draw = move |settings: &TilesetSettings| {
            let (cut, theme) = match folder.as_ref().filter(|_| settings.adds_to_theme) {
                Some(folder) => {
                    let cut = settings.cut(&tileset, &theme::read_blocks(files, folder)?)?;
                    let mut theme = Theme::clone(&theme_in_use);
                    for (role, block) in &cut.blocks {
                        theme.set_terrain(role, block);
                    }
                    (cut, theme)
                }
                None => {
                    let cut = settings.cut(&tileset, &BTreeMap::new())?;
                    let theme = theme::new_theme_of(settings.base, &settings.role, cut.block())?;
                    (cut, theme)
                }
            };
            let picture = thumbnail(&level.grown(), &mut Tiles::new(Arc::new(theme)), 1280);
            let texture = widgets::upload(&ctx, None, widgets::image(&picture));
            let sheet = match &*tileset {
                TilesetFile::Terrains(sets) => sets.picture_of(settings.terrain),
                TilesetFile::Picture(_) => None,
            };
            let sheet = sheet.map(|sheet| ShownSheet::of(&ctx, sheet));
            Ok(Preview {
                cut,
                texture,
                sheet,
            })
        };
        self.preview
            .want(cx.workers(), settings, move |settings, _| {
                Some(draw(settings))
            });
    }

    /// Gives whether the level can be drawn with the block.
    fn tileset_ui(&mut self, ui: &mut Ui, cx: &ViewContext, opened: &Opened) -> bool {
        let Some(settings) = &mut self.settings else {
            return false;
        };
        let tileset = &opened.tileset;
        let is_picture = opened.sheet.is_some();
        if let TilesetFile::Picture(sheet) = &**tileset {
            let mut layout = settings.placing.layout;
            sheet::layouts_ui(ui, &mut layout);
            if layout != settings.placing.layout {
                settings.choose_layout(layout, sheet);
            }
        }
        ui.horizontal(|ui| {
            settings.block_ui(ui, tileset);
            ui.separator();
            settings.role_ui(ui, cx);
        });
        let height = (ui.ctx().content_rect().height() - 400.0).clamp(160.0, 420.0);
        let room = vec2(
            (ui.available_width() - ui.spacing().item_spacing.x) / 2.0,
            height,
        );
        let preview = self
            .preview
            .newest()
            .and_then(|(_, preview)| preview.as_ref().ok());
        ui.horizontal_top(|ui| {
            if let Some(shown) = opened.sheet.as_ref().or_else(|| preview?.sheet.as_ref()) {
                let placing = is_picture.then_some(&mut settings.placing);
                sheet::sheet_ui(ui, room, &shown.texture, shown.size, placing);
            } else {
                let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
                widgets::picture(ui, rect, None, false);
            }
            let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
            widgets::picture(ui, rect, preview.map(|preview| &preview.texture), false);
        });
        let dragged_to = settings.placing;
        if let TilesetFile::Picture(sheet) = &**tileset {
            settings.keep_on_sheet(sheet);
        }
        if settings.placing != dragged_to {
            ui.ctx().request_discard("the block was off the sheet");
        }
        field(
            ui,
            "Folder",
            "Where the theme goes. It is made if it is not there.",
            |ui| {
                if self.theme_in_use.is_some() {
                    let tick = ui.checkbox(&mut settings.adds_to_theme, "Add to the theme in use");
                    tick.on_hover_text("Keep its other art, and put this block with it.");
                }
                if !settings.adds_to_theme {
                    self.folder.ui(ui, cx, "The theme's folder", Access::Write);
                }
            },
        );
        if !settings.adds_to_theme {
            let tip =
                "The theme that gives the doors, things and grounds that your tileset does not.";
            field(ui, "Base", tip, |ui| {
                base_theme_ui(ui, &mut settings.base, false)
            });
        }
        let settings = settings.clone();
        self.want_preview(ui.ctx(), cx, settings.clone(), tileset.clone());
        match self.preview.newest() {
            Some((_, Err(error))) => fault_ui(ui, error),
            Some((_, Ok(preview))) if !is_picture && !preview.cut.notes.is_empty() => {
                widgets::hint(ui, sentences(&preview.cut.notes).trim());
            }
            _ => widgets::hint(ui, advice(&settings, is_picture)),
        }
        matches!(self.preview.get(&settings), Some(Ok(_)))
    }

    fn destination(&self, cx: &ViewContext) -> Option<PathBuf> {
        if self.settings.as_ref()?.adds_to_theme {
            self.theme_in_use.clone()
        } else {
            self.folder.path(cx)
        }
    }
}

/// Writes a new theme or adds to the one in the folder, and returns notes for the user.
fn write(
    files: &dyn Files,
    folder: &Path,
    settings: &TilesetSettings,
    cut: &CutTerrain,
) -> Result<Vec<String>, Error> {
    if settings.adds_to_theme {
        return theme::add_terrains(files, folder, &cut.blocks);
    }
    theme::write_theme_of(files, folder, settings.base, &settings.role, cut.block())?;
    Ok(Vec::new())
}

/// Each note as a sentence, with a space before it.
fn sentences(notes: &[String]) -> String {
    let sentence = |note: &String| format!(" {}.", capitalised(note));
    notes.iter().map(sentence).collect()
}

fn advice(settings: &TilesetSettings, is_picture: bool) -> &'static str {
    match settings.role {
        Role::Ground(_) => "A ground shows only where the level has it.",
        Role::Walls | Role::Floor if is_picture => {
            "Drag the layout over your block, until the tinted parts lie on the terrain. Planks, water and other grounds \
             keep their art until you add a block for each."
        }
        Role::Walls | Role::Floor => "The tileset says where each tile of the terrain is.",
    }
}

impl Dialog for TilesetTheme {
    fn title(&self) -> &str {
        "New theme from a tileset"
    }

    fn width(&self) -> f32 {
        900.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        field(
            ui,
            "Tileset",
            "A PNG sheet, or a file of Tiled's or Godot's that has terrains.",
            |ui| {
                self.file.ui(ui, cx, "The tileset", Access::Read);
            },
        );
        let mut is_ready = false;
        match self.open(ui.ctx(), cx) {
            Some(Ok(opened)) => is_ready = self.tileset_ui(ui, cx, &opened),
            Some(Err(error)) => fault_ui(ui, error),
            None => widgets::hint(
                ui,
                "Choose a PNG sheet, a Tiled tileset or map with a terrain set, or a Godot TileSet with terrains.",
            ),
        }
        let folder = self.destination(cx).filter(|_| is_ready);
        let answer = ("Use it", "Write the theme, and draw this level with it.");
        write_buttons_ui(ui, answer, folder, &mut self.fault, |folder| {
            if let Some((settings, Ok(preview))) = self.preview.newest() {
                self.notes = write(cx.files(), folder, settings, &preview.cut)?;
            }
            Ok(())
        })
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let folder = self.destination(cx)?;
        let news = format!(
            "The tiles are now in {}, and the map follows when you save them there.",
            folder.display()
        );
        cx.send(Action::UseTheme(folder));
        cx.send(Action::Say(news + &sentences(&self.notes)));
        None
    }

    fn take_dropped(&mut self, files: &[PathBuf]) -> bool {
        if let [file] = files {
            self.file = PathField::new(file);
        }
        files.len() == 1
    }
}
