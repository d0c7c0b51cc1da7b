//! Makes a theme of the user's own tileset, or adds a block to the theme in use.
//!
//! The sheet is shown with the layout over it, beside the open level drawn with it. Nothing is written until the
//! dialog is accepted.

mod settings;
mod sheet;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Sense, TextureHandle, Ui, vec2};

use super::frame::{Dialog, Next, Reply, buttons_ui, fault_ui};
use super::new_theme::base_theme_ui;
use super::path::start_folder;
use super::path_field::PathField;
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_art::scene::Tiles;
use hedgerow_art::theme::{self, BUILT_IN, Block, Role, Theme, ThemeSource};
use hedgerow_core::store::{Error, Files};
use hedgerow_core::words::capitalised;
use hedgerow_document::live::Latest;
use hedgerow_document::shell::Access;
use hedgerow_formats::{TilesetFile, thumbnail};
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
    texture: TextureHandle,
}

struct Preview {
    block: Block,
    texture: TextureHandle,
}

impl Opened {
    fn read(files: &dyn Files, ctx: &Context, path: &Path) -> Result<Self, Error> {
        const LARGEST_TEXTURE: u32 = 2048;
        let tileset = TilesetFile::open(files, path)?;
        let sheet = &tileset.sheet;
        let step = sheet.width.max(sheet.height).div_ceil(LARGEST_TEXTURE);
        let shown = sheet.resized(sheet.width.div_ceil(step), sheet.height.div_ceil(step));
        Ok(Self {
            texture: widgets::upload(ctx, None, widgets::image(&shown)),
            tileset: Arc::new(tileset),
        })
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
            folder: PathField::new(&cx.open.suggested_path(&start_folder(cx), "-theme")),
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
        let draw = move |settings: &TilesetSettings| {
            let block = settings.block(&tileset)?;
            let theme = if settings.adds_to_theme {
                let mut theme = Theme::clone(&theme_in_use);
                theme.set_terrain(&settings.role, &block);
                theme
            } else {
                theme::new_theme_of(settings.base, &settings.role, &block)?
            };
            let picture = thumbnail(&level.grown(), &mut Tiles::new(Arc::new(theme)), 1280);
            let texture = widgets::upload(&ctx, None, widgets::image(&picture));
            Ok(Preview { block, texture })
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
        let is_picture = tileset.wang_sets.is_none();
        if is_picture {
            let mut layout = settings.placing.layout;
            sheet::layouts_ui(ui, &mut layout);
            if layout != settings.placing.layout {
                settings.choose_layout(layout, tileset);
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
        ui.horizontal_top(|ui| {
            let sheet_px = vec2(tileset.sheet.width as f32, tileset.sheet.height as f32);
            sheet::sheet_ui(
                ui,
                room,
                &opened.texture,
                sheet_px,
                is_picture.then_some(&mut settings.placing),
            );
            let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
            let preview = self
                .preview
                .newest()
                .and_then(|(_, preview)| preview.as_ref().ok());
            widgets::picture(ui, rect, preview.map(|preview| &preview.texture), false);
        });
        let dragged_to = settings.placing;
        settings.keep_on_sheet(tileset);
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

    fn write(&mut self, files: &dyn Files, folder: &Path) -> Result<(), Error> {
        if let Some((settings, Ok(Preview { block, .. }))) = self.preview.newest() {
            if settings.adds_to_theme {
                self.notes = theme::add_terrain(files, folder, &settings.role, block)?;
            } else {
                theme::write_theme_of(files, folder, settings.base, &settings.role, block)?;
            }
        }
        Ok(())
    }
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
            "A PNG sheet, or a Tiled .tsx with a terrain set.",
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
                "Choose a PNG sheet, or a Tiled .tsx with a terrain set.",
            ),
        }
        if let Some(fault) = &self.fault {
            fault_ui(ui, fault);
        }
        let folder = self.destination(cx);
        let answer = ("Use it", "Write the theme, and draw this level with it.");
        let reply = buttons_ui(ui, &[answer], is_ready && folder.is_some());
        if let (Reply::Accept(_), Some(folder)) = (reply, folder) {
            self.fault = self.write(cx.files(), &folder).err();
            if self.fault.is_some() {
                return Reply::Pending;
            }
        }
        reply
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let folder = self.destination(cx)?;
        let mut news = format!(
            "The tiles are now in {}, and the map follows when you save them there.",
            folder.display()
        );
        for note in &self.notes {
            news += &format!(" {}.", capitalised(note));
        }
        cx.send(Action::UseTheme(folder));
        cx.send(Action::Say(news));
        None
    }
}
