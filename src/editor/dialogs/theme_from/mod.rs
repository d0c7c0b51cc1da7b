//! Makes a theme of an LDtk project's rules, or learns one from example maps, beside the open level drawn with it.
//!
//! Each change makes the theme anew. Nothing is written until the dialog is accepted.

mod attempt;
mod preview;
mod walls;

use std::path::{Path, PathBuf};

use egui::{Ui, vec2};

use super::frame::{Dialog, Next, Reply, fault_ui};
use super::path_field::PathField;
use super::theme_folder::{new_folder, write_buttons_ui};
use crate::editor::commands::{Action, ThemeAction, ViewContext};
use crate::editor::widgets::{self, field, icons};
use attempt::{Attempt, Made, Request};
use hedgerow_art::theme::BUILT_IN;
use hedgerow_core::store::Error;
use hedgerow_document::live::Latest;
use hedgerow_document::shell::Access;
use hedgerow_formats::Flag;
use hedgerow_formats::theme_from::is_ldtk_project;

const CHOICES_WIDTH: f32 = 334.0;

pub struct ThemeFromMap {
    /// The project or the first map, and then any more maps.
    sources: Vec<PathField>,
    request: Request,
    attempts: Latest<Request, Attempt>,
    folder: PathField,
    fault: Option<Error>,
}

impl ThemeFromMap {
    /// Whether a file has the name of a project or of a map.
    pub fn takes(path: &Path) -> bool {
        let is = |wanted: &str| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
        };
        is_ldtk_project(path) || is("tmx") || is("tmj")
    }

    /// Without a file, it begins with the one that the level was imported from.
    pub fn new(cx: &ViewContext, file: Option<&Path>) -> Self {
        let file = file.or(cx.open.file.known_as().filter(|file| Self::takes(file)));
        // The base draws what the rules leave out, and these sets are more often of a dungeon than of a garden.
        let base = BUILT_IN.iter().position(|theme| theme.name == "dungeon");
        Self {
            sources: vec![file.map_or_else(PathField::focused, PathField::new)],
            request: Request {
                base: base.unwrap_or(0),
                ..Request::default()
            },
            attempts: Latest::default(),
            folder: new_folder(cx),
            fault: None,
        }
    }

    fn sources_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let can_add = self.request.files.len() == self.sources.len()
            && !self.request.files.iter().any(|file| is_ldtk_project(file));
        let mut removed = None;
        let mut is_added = false;
        let scroll = egui::ScrollArea::vertical()
            .id_salt("sources")
            .max_height(56.0);
        scroll.stick_to_bottom(true).show(ui, |ui| {
            for (place, source) in self.sources.iter_mut().enumerate() {
                let (label, title) = if place == 0 {
                    ("From", "The map or the project")
                } else {
                    ("And from", "One more map")
                };
                ui.push_id(place, |ui| {
                    field(
                        ui,
                        label,
                        "A map made in Tiled, or an LDtk project. It can be dropped here.",
                        |ui| {
                            ui.horizontal(|ui| {
                                if place > 0 {
                                    removed = removed.or(widgets::small_icon_button(
                                        ui,
                                        icons::CROSS,
                                        "Leave this map out",
                                    )
                                    .then_some(place));
                                } else if can_add {
                                    is_added = widgets::small_icon_button(
                                        ui,
                                        icons::PLUS,
                                        "Learn from one more map",
                                    );
                                }
                                source.ui(ui, cx, title, Access::Read);
                            });
                        },
                    );
                });
            }
        });
        if let Some(place) = removed {
            self.sources.remove(place);
        }
        self.sources.extend(is_added.then(PathField::focused));
    }

    fn follow_sources(&mut self, ui: &Ui, cx: &ViewContext) {
        let paths = self.sources.iter().filter_map(|source| source.path(cx));
        let files: Vec<PathBuf> = paths.filter(|path| cx.files().is_file(path)).collect();
        if files.first() != self.request.files.first() {
            self.request = Request {
                base: self.request.base,
                ..Request::default()
            };
            self.attempts.restart();
        }
        self.request.files = files;
        if self.request.files.is_empty() {
            return;
        }
        let (files, ctx, level) = (cx.files(), ui.ctx().clone(), cx.level().clone());
        self.attempts
            .want(cx.workers(), self.request.clone(), move |request, _| {
                Some(request.attempt(files, &ctx, &level))
            });
        // Where the file asks a question, its first option is tried.
        if let Some(Attempt {
            outcome: Err(refusal),
            ..
        }) = self.attempts.get(&self.request)
            && let Some(question) = refusal
                .question
                .as_ref()
                .filter(|question| question.flag != Flag::Tunnels)
            && let Some(option) = question
                .options
                .first()
                .filter(|_| !self.request.choices.has(question.flag))
        {
            self.request.choices.give(question.flag, option.clone());
            ui.ctx().request_repaint();
        }
    }

    /// The last attempt stays on the screen until the next is ready, so that nothing flickers.
    fn attempt_ui(&mut self, ui: &mut Ui, height: f32) {
        let Some((_, attempt)) = self.attempts.newest() else {
            ui.add_space(0.4 * height);
            ui.vertical_centered(|ui| {
                ui.weak(match self.request.files.is_empty() {
                    true => {
                        "Choose a map that was made in Tiled, or an LDtk project, or drop it here."
                    }
                    false => "Reading…",
                })
            });
            return;
        };
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CHOICES_WIDTH);
                ui.set_height(height);
                walls::choices_ui(ui, attempt, &mut self.request);
            });
            ui.vertical(|ui| match &attempt.outcome {
                Ok(made) => preview::made_ui(ui, made, &mut self.request, height),
                Err(refusal) => fault_ui(ui, without_flags(&refusal.error.to_string())),
            });
        });
    }

    fn made(&self) -> Option<&Made> {
        self.attempts.get(&self.request)?.outcome.as_ref().ok()
    }
}

/// The part of a message that comes before its advice for the command line, which has flags and the numbers of tiles.
fn without_flags(message: &str) -> &str {
    let ends = ["; it was read as", "; choose with --", ". By their colours"]
        .map(|start| message.find(start));
    &message[..ends.into_iter().flatten().min().unwrap_or(message.len())]
}

impl Dialog for ThemeFromMap {
    fn title(&self) -> &str {
        "New theme from a map or project"
    }

    fn width(&self) -> f32 {
        1180.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        self.sources_ui(ui, cx);
        self.follow_sources(ui, cx);
        let taken = 200.0
            + 28.0 * f32::from(self.sources.len() > 1)
            + 40.0 * f32::from(self.fault.is_some());
        let height = (ui.ctx().content_rect().height() - taken).clamp(200.0, 680.0);
        let before = self.request.clone();
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            ui.set_height(height);
            self.attempt_ui(ui, height);
        });
        if self.request != before {
            ui.ctx().request_repaint();
        }
        field(
            ui,
            "Folder",
            "Where the theme goes. Your own files stay where they lie.",
            |ui| {
                self.folder.ui(ui, cx, "The theme's folder", Access::Write);
            },
        );
        let mut fault = self.fault.take();
        let made = self.made();
        let folder = self.folder.path(cx).filter(|_| made.is_some());
        let answer = (
            "Use it",
            "Write the theme, draw this level with it, and open its tab.",
        );
        let reply = write_buttons_ui(ui, answer, folder, &mut fault, |folder| {
            if let Some(made) = made {
                made.theme.write(cx.files(), folder)?;
            }
            Ok(())
        });
        self.fault = fault;
        reply
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let fit = self.request.taken(&self.made()?.offer);
        cx.send(Action::Theme(ThemeAction::Adopt(
            self.folder.path(cx)?,
            fit,
        )));
        None
    }

    fn take_dropped(&mut self, files: &[PathBuf]) -> bool {
        let is_all_maps = !files
            .iter()
            .chain(&self.request.files)
            .any(|file| is_ldtk_project(file));
        self.sources
            .retain(|source| is_all_maps && !source.typed.is_empty());
        self.sources
            .extend(files.iter().map(|file| PathField::new(file)));
        true
    }
}
