//! Shows how another tool's file is read: its levels, layers and values to tick, beside a preview.
//!
//! The dialog holds only the flags that the command line would be given. Each change reads the file again, and the
//! ticks show what that reading took. Where the file asks a question, its first option is tried.

mod heaps;
mod lists;

use std::path::{Path, PathBuf};

use egui::{Context, Label, ScrollArea, Sense, TextureHandle, Ui, vec2};

use super::frame::{Dialog, Next, Reply, buttons_ui, fault_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets;
pub(super) use heaps::TilePictures;
use hedgerow_art::scene::Tiles;
use hedgerow_art::theme::{LevelTilesets, Picture, Theme};
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{Level, Paint};
use hedgerow_core::store::Files;
use hedgerow_core::words::{capitalised, count};
use hedgerow_document::live::Latest;
use hedgerow_document::open_level::{LevelFile, Loaded};
use hedgerow_formats::{self as formats, Choices, Contents, Flag, Refusal, thumbnail};
pub(super) use lists::lists_ui;

const LISTS_WIDTH: f32 = 290.0;
const HEIGHT: f32 = 340.0;

pub struct Import {
    path: PathBuf,
    choices: Choices,
    /// Why the file alone was not enough, for as long as the user has not answered.
    doubt: Option<String>,
    attempts: Latest<Choices, Attempt>,
}

struct Attempt {
    contents: Contents,
    pictures: TilePictures,
    outcome: Result<(Loaded, TextureHandle), Refusal>,
}

impl Attempt {
    /// Such a map is refused with the numbers of its tiles, which the dialog has pictures for.
    fn has_only_wall_tiles(&self) -> bool {
        let mut values = self.contents.values.iter();
        !self.pictures.is_empty() && values.all(|value| value.paint == Paint::Wall)
    }

    fn make(files: &dyn Files, ctx: &Context, path: &Path, choices: &Choices) -> Self {
        let outcome = LevelFile::open(files, path, choices).map(|loaded| {
            let grown = loaded.level.grown();
            let tilesets = LevelTilesets::of_layout(&grown.layout, &loaded.file.base);
            // The import has just read these pictures, and has said so if one is missing.
            let (theme, _) = Theme::built_in(0).with_tilesets(files, &tilesets);
            let mut picture = thumbnail(&grown, &mut Tiles::new(theme), 640);
            if grown.layout.has_tiles() {
                hatch_walls(&mut picture, &grown.layout);
            }
            (loaded, widgets::upload(ctx, None, widgets::image(&picture)))
        });
        let contents = formats::contents_of(files, path, choices);
        let uploaded = |(key, picture): (&String, _)| {
            (
                key.clone(),
                widgets::upload(ctx, None, widgets::image(picture)),
            )
        };
        Self {
            pictures: contents.pictures.iter().map(uploaded).collect(),
            contents,
            outcome,
        }
    }
}

/// A map's own tiles look the same whichever of them are taken for wall, so its picture must show that besides.
fn hatch_walls(picture: &mut Picture, layout: &Layout) {
    let (area, width, height) = (layout.inhabited(), picture.width, picture.height);
    let hatching = Picture::from_fn(width, height, |x, y| {
        let across = x * area.width() as u32 / width;
        let down = y * area.height() as u32 / height;
        let is_wall = layout.is_wall(area.origin().moved(across as i32, down as i32));
        let shade = if (x + y) % 8 < 3 { 190 } else { 70 };
        [0, 0, 0, if is_wall { shade } else { 0 }]
    });
    picture.draw(&hatching, 0, 0);
}

impl Import {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            choices: Choices::default(),
            doubt: None,
            attempts: Latest::default(),
        }
    }

    fn read(&mut self, ctx: &Context, cx: &ViewContext) {
        let files = cx.files();
        let path = self.path.clone();
        let workers_ctx = ctx.clone();
        self.attempts
            .want(cx.workers(), self.choices.clone(), move |choices, _| {
                Some(Attempt::make(files, &workers_ctx, &path, choices))
            });
        if let Some(Attempt {
            outcome: Err(refusal),
            ..
        }) = self.attempts.get(&self.choices)
            && let Some(question) = &refusal.question
            && !self.choices.has(question.flag)
            && let Some(option) = question.options.first()
        {
            self.choices.give(question.flag, option.clone());
            self.doubt = (question.flag != Flag::Level).then(|| question.doubt.clone());
            ctx.request_repaint();
        }
    }

    fn loaded(&self) -> Option<&Loaded> {
        let (loaded, _) = self.attempts.get(&self.choices)?.outcome.as_ref().ok()?;
        Some(loaded)
    }

    fn outcome_ui(&self, ui: &mut Ui) {
        if let Some(doubt) = &self.doubt {
            let text = format!(
                "{}. This is a guess, so check the ticks.",
                capitalised(doubt)
            );
            ui.add(Label::new(egui::RichText::new(text).color(ui.visuals().warn_fg_color)).wrap());
        }
        let attempt = self.attempts.get(&self.choices);
        match attempt.map(|attempt| &attempt.outcome) {
            Some(Ok((loaded, _))) => {
                let shows_tiles = attempt.is_some_and(|attempt| !attempt.pictures.is_empty());
                let reading = loaded
                    .reading
                    .as_deref()
                    .unwrap_or("This is a level already.");
                // The reading would repeat the heaps as the numbers of their tiles.
                let text = if shows_tiles && self.choices.has(Flag::Walls) {
                    as_chosen(&loaded.level, reading)
                } else {
                    reading.to_owned()
                };
                ui.add(Label::new(text).wrap());
            }
            Some(Err(_)) if attempt.is_some_and(Attempt::has_only_wall_tiles) => {
                ui.label("Every tile is taken for wall. Click those that are floor.");
            }
            Some(Err(refusal)) => fault_ui(ui, &refusal.error),
            None => {
                ui.weak("Reading…");
            }
        }
    }
}

/// The size and the floor of a level whose walls were chosen, and the notes of its reading that name no tile.
fn as_chosen(level: &Level, reading: &str) -> String {
    let cells = level.size().area().cells();
    let floor = cells.filter(|&cell| level.layers.paint.get(cell) == Some(Paint::Floor));
    let start = format!(
        "{}, walls as chosen, {}",
        level.size(),
        count(floor.count(), "floor cell")
    );
    let notes = reading
        .split("; ")
        .skip(1)
        .filter(|note| !note.starts_with("floor = "));
    notes.fold(start, |text, note| text + "; " + note)
}

impl Dialog for Import {
    fn title(&self) -> &str {
        "How is this file to be read?"
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        self.read(ui.ctx(), cx);
        widgets::line(ui, self.path.display().to_string());
        ui.add_space(4.0);
        // The last attempt stays on the screen until the next is ready, so that nothing flickers.
        let attempt = self.attempts.newest().map(|(_, attempt)| attempt);
        let mut next = None;
        ui.horizontal_top(|ui| {
            if let Some(attempt) = attempt
                && attempt.contents.has_choices()
            {
                ui.vertical(|ui| {
                    ui.set_width(LISTS_WIDTH);
                    ui.set_height(HEIGHT);
                    next = lists_ui(ui, &attempt.contents, &attempt.pictures, &self.choices);
                });
            }
            let (room, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
            let preview = attempt.and_then(|attempt| attempt.outcome.as_ref().ok());
            widgets::picture(ui, room, preview.map(|(_, texture)| texture), false);
        });
        if let Some(choices) = next {
            self.choices = choices;
            self.doubt = None;
            ui.ctx().request_repaint();
        }
        ui.add_space(4.0);
        ui.allocate_ui(vec2(ui.available_width(), 84.0), |ui| {
            ui.set_height(84.0);
            ScrollArea::vertical()
                .id_salt("outcome")
                .show(ui, |ui| self.outcome_ui(ui));
        });
        let answer = (
            "Import",
            "Make a level of it. The file itself is never changed.",
        );
        buttons_ui(ui, &[answer], self.loaded().is_some())
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        if let Some(loaded) = self.loaded() {
            cx.send(Action::Import(Box::new(loaded.clone())));
        }
        None
    }
}
