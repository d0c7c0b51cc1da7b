//! Imports an artist's rooms into a kit, and shows each in its own art beside the tiles that are taken for wall.
//!
//! Each change reads the rooms again. Nothing is written until the dialog is accepted, which it does by itself for a
//! drop that leaves nothing in doubt.

mod attempt;
mod defaults;

use std::path::PathBuf;

use egui::{Align2, Label, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::frame::{Dialog, Next, Reply, buttons_ui, fault_ui};
use super::import::lists_ui;
use super::path_field::PathField;
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field};
use attempt::{Attempt, Card};
use hedgerow_core::words::{capitalised, count, listing};
use hedgerow_document::live::Latest;
use hedgerow_document::open_level::RoomRequest;
use hedgerow_document::shell::Access;
use hedgerow_formats::KitImport;

const LISTS_WIDTH: f32 = 440.0;
const CARD: f32 = 150.0;
const CAPTION_HEIGHT: f32 = 18.0;

pub struct ImportRooms {
    request: RoomRequest,
    /// One map, project or folder. It is not shown while several files have been dropped.
    from: PathField,
    /// Whether a map that is named there stands for all the maps of its folder.
    takes_folder: bool,
    /// What has been dropped on it since the last frame.
    dropped: Vec<PathBuf>,
    kit: PathField,
    tags: String,
    doors: String,
    fits_level: bool,
    /// Whether it accepts itself if the first attempt leaves nothing in doubt.
    is_automatic: bool,
    /// Why the files alone were not enough, for as long as the user has not answered.
    doubt: Option<String>,
    attempts: Latest<RoomRequest, Attempt>,
}

impl ImportRooms {
    pub fn new(cx: &ViewContext, paths: Vec<PathBuf>) -> Self {
        let mut dialog = Self {
            request: RoomRequest::default(),
            from: paths
                .first()
                .map_or_else(PathField::focused, |path| PathField::new(path)),
            takes_folder: false,
            dropped: Vec::new(),
            kit: PathField::default(),
            tags: String::new(),
            doors: String::new(),
            fits_level: true,
            is_automatic: false,
            doubt: None,
            attempts: Latest::default(),
        };
        dialog.begin_with(cx, paths);
        dialog
    }

    pub fn at_once(cx: &ViewContext, paths: Vec<PathBuf>) -> Self {
        Self {
            is_automatic: true,
            ..Self::new(cx, paths)
        }
    }

    fn begin_with(&mut self, cx: &ViewContext, paths: Vec<PathBuf>) {
        self.request = defaults::request_for(cx, paths);
        self.kit = PathField::new(&self.request.kit);
        self.tags = self.request.tags.join(", ");
        self.doors = self.request.choices.doors.clone().unwrap_or_default();
        // A level that has the kit already has chosen its own looks since.
        self.fits_level = !cx.level().used.files().contains(&self.request.kit);
        self.doubt = None;
    }

    fn source_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let tip =
            "Maps made in Tiled, an LDtk project, or a folder of them. They can be dropped here.";
        if let paths @ [_, _, ..] = &self.request.paths[..] {
            let names = listing(
                paths
                    .iter()
                    .map(|path| path.file_name().unwrap_or_default().display()),
            );
            return field(ui, "From", tip, |ui| {
                widgets::line(ui, names);
            });
        }
        let is_a_file = self
            .from
            .path(cx)
            .is_some_and(|path| cx.files().is_file(&path));
        field(ui, "From", tip, |ui| {
            if is_a_file {
                ui.checkbox(&mut self.takes_folder, "Whole folder")
                    .on_hover_text("Take every map that lies beside this one too.");
            }
            self.from
                .ui(ui, cx, "A map, a project or a folder", Access::Read);
        });
        let mut path = self
            .from
            .path(cx)
            .filter(|path| cx.files().kind(path).is_some());
        if let Some(path) = path.as_mut().filter(|_| is_a_file && self.takes_folder) {
            path.pop();
        }
        if path.as_slice() != self.request.paths {
            self.begin_with(cx, Vec::from_iter(path));
        }
    }

    fn read(&mut self, ui: &Ui, cx: &ViewContext) {
        let tags = self
            .tags
            .split(',')
            .map(str::trim)
            .filter(|tag| !tag.is_empty());
        self.request.tags = tags.map(str::to_owned).collect();
        self.request.choices.doors =
            Some(self.doors.trim().to_owned()).filter(|doors| !doors.is_empty());
        if let Some(kit) = self.kit.path(cx) {
            self.request.kit = if kit.extension().is_some() {
                kit
            } else {
                kit.with_extension("ron")
            };
        }
        if self.request.paths.is_empty() {
            return self.attempts.restart();
        }
        let (files, ctx) = (cx.files(), ui.ctx().clone());
        self.attempts
            .want(cx.workers(), self.request.clone(), move |request, _| {
                Some(Attempt::make(files, &ctx, request))
            });
        match self
            .attempts
            .get(&self.request)
            .map(|attempt| &attempt.outcome)
        {
            Some(Ok((_, cards))) => {
                self.is_automatic &= cards.iter().all(|card| card.picture.is_some())
            }
            Some(Err(refusal)) => {
                self.is_automatic = false;
                // Where a file asks a question, its first option is tried.
                if let Some(question) = refusal
                    .question
                    .as_ref()
                    .filter(|it| !self.request.choices.has(it.flag))
                    && let Some(option) = question.options.first()
                {
                    self.request.choices.give(question.flag, option.clone());
                    self.doubt = Some(
                        "The maps do not say what is wall. This is a guess, so check it."
                            .to_owned(),
                    );
                    ui.ctx().request_repaint();
                }
            }
            None => {}
        }
    }

    fn import(&self) -> Option<&KitImport> {
        let (import, _) = self.attempts.get(&self.request)?.outcome.as_ref().ok()?;
        Some(import).filter(|import| !import.places().is_empty())
    }

    /// The last attempt stays on the screen until the next is ready, so that nothing flickers.
    fn attempt_ui(&mut self, ui: &mut Ui, height: f32) {
        let Some((_, attempt)) = self.attempts.newest() else {
            ui.add_space(0.4 * height);
            let is_empty = self.request.paths.is_empty();
            let text = if is_empty {
                "Choose rooms that were made in Tiled or LDtk, or drop them here."
            } else {
                "Reading…"
            };
            ui.vertical_centered(|ui| ui.weak(text));
            return;
        };
        ui.horizontal_top(|ui| {
            if attempt.contents.has_choices() {
                ui.vertical(|ui| {
                    ui.set_width(LISTS_WIDTH);
                    ui.set_height(height);
                    if let Some(choices) = lists_ui(
                        ui,
                        &attempt.contents,
                        &attempt.pictures,
                        &self.request.choices,
                    ) {
                        (self.request.choices, self.doubt) = (choices, None);
                        ui.ctx().request_repaint();
                    }
                });
            }
            ui.vertical(|ui| match &attempt.outcome {
                Ok((import, cards)) => {
                    let text = match &self.doubt {
                        Some(doubt) => RichText::new(doubt).color(ui.visuals().warn_fg_color),
                        None => RichText::new(summary(import)),
                    };
                    ui.add(Label::new(text).wrap());
                    cards_ui(ui, cards);
                }
                Err(refusal) => fault_ui(ui, &refusal.error),
            });
        });
    }

    fn fields_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let text_ui = |ui: &mut Ui, text: &mut String, name: &str, hint: &str| {
            ui.add(
                TextEdit::singleline(text)
                    .hint_text(hint)
                    .desired_width(320.0),
            )
            .accessible_name(name);
        };
        field(
            ui,
            "Tags",
            "A room of the level can ask for any prefab with a tag. Part them with commas.",
            |ui| {
                text_ui(
                    ui,
                    &mut self.tags,
                    "Tags of the rooms",
                    "None but their own",
                );
            },
        );
        field(
            ui,
            "Doors",
            "The class or the layer of the objects that mark doors.",
            |ui| {
                text_ui(
                    ui,
                    &mut self.doors,
                    "Door objects",
                    "Objects named like door, gate or exit",
                );
            },
        );
        field(
            ui,
            "Kit",
            "The kit to make, or to add to. Its theme goes beside it.",
            |ui| {
                self.kit.ui(ui, cx, "The kit's file", Access::Write);
            },
        );
        ui.checkbox(
            &mut self.fits_level,
            "Give this level the rooms' theme, walls and corridors",
        )
        .on_hover_text(
            "Corridors then look like the rooms, and fit their doorways. Rooms may move.",
        );
    }
}

fn summary(import: &KitImport) -> String {
    let rooms = count(import.places().len(), "room");
    match &import.new_theme {
        Some(Ok(made)) => format!(
            "{rooms}, and a theme of {}.",
            count(made.theme.book.rules().count(), "rule")
        ),
        Some(Err(error)) => format!(
            "{rooms}, but no theme. {}.",
            capitalised(&error.to_string())
        ),
        None => format!("{rooms}."),
    }
}

fn cards_ui(ui: &mut Ui, cards: &[Card]) {
    ScrollArea::vertical()
        .id_salt("rooms")
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for card in cards {
                    let (rect, response) = ui.allocate_exact_size(vec2(CARD, CARD), Sense::hover());
                    let (room, caption) =
                        rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
                    widgets::picture(ui, room, card.picture.as_ref(), false);
                    let colour = ui.visuals().text_color();
                    if card.picture.is_none() {
                        widgets::paint_line(
                            ui.painter(),
                            room,
                            Align2::CENTER_CENTER,
                            "Left out",
                            13.0,
                            ui.visuals().warn_fg_color,
                        );
                    }
                    widgets::paint_line(
                        ui.painter(),
                        caption,
                        Align2::CENTER_CENTER,
                        &card.name,
                        12.0,
                        colour,
                    );
                    response.on_hover_text(&card.remark);
                }
            });
        });
}

impl Dialog for ImportRooms {
    fn title(&self) -> &str {
        "Import rooms"
    }

    fn width(&self) -> f32 {
        if self.is_automatic { 300.0 } else { 960.0 }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        if !self.dropped.is_empty() {
            let dropped = std::mem::take(&mut self.dropped);
            self.begin_with(cx, dropped);
        }
        if self.is_automatic {
            self.read(ui, cx);
            ui.weak("Reading the rooms…");
            if !self.is_automatic {
                ui.ctx().request_repaint();
            }
            return if self.is_automatic && self.import().is_some() {
                Reply::Accept(0)
            } else {
                buttons_ui(ui, &[], false)
            };
        }
        self.source_ui(ui, cx);
        self.read(ui, cx);
        let height = (ui.ctx().content_rect().height() - 290.0).clamp(200.0, 520.0);
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            ui.set_height(height);
            self.attempt_ui(ui, height);
        });
        self.fields_ui(ui, cx);
        let answer = (
            "Import",
            "Put the rooms into the kit, and use it. The artist's files are never changed.",
        );
        buttons_ui(
            ui,
            &[answer],
            self.import().is_some() && !self.kit.typed.is_empty(),
        )
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let import = Box::new(self.import()?.clone());
        cx.send(Action::FillKit {
            request: self.request,
            import,
            fits_level: self.fits_level,
        });
        None
    }

    fn take_dropped(&mut self, files: &[PathBuf]) -> bool {
        self.from = PathField::new(&files[0]);
        self.dropped = files.to_vec();
        true
    }
}
