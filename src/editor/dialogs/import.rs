//! Asks what another tool's file leaves open, with a preview of each answer.

use std::path::PathBuf;

use egui::{Sense, TextureHandle, Ui, vec2};

use super::frame::{Dialog, Next, Reply, buttons_ui, fault_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field, upload};
use crate::formats::{Choices, Flag, Question, Refusal, thumbnail};
use crate::live::Latest;
use crate::open_level::{LevelFile, Loaded};
use crate::scene::Tiles;
use crate::theme::Theme;
use crate::words::capitalised;

pub struct Import {
    path: PathBuf,
    choices: Choices,
    /// In the order in which the file raised them.
    questions: Vec<Question>,
    reading: Latest<Choices, Result<(Loaded, TextureHandle), Refusal>>,
}

impl Import {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            choices: Choices::default(),
            questions: Vec::new(),
            reading: Latest::default(),
        }
    }

    fn questions_ui(&mut self, ui: &mut Ui) {
        for (place, Question { flag, options }) in self.questions.clone().into_iter().enumerate() {
            let old = self.choices.clone();
            let tip = [
                "The layer that holds the walls.",
                "The level to take.",
                "The symbols that are wall.",
                "The symbols that are tunnel.",
            ];
            field(ui, &capitalised(flag.name()), tip[flag as usize], |ui| {
                let choice = &mut self.choices.0[flag as usize];
                let chosen = options
                    .iter()
                    .position(|option| Some(option) == choice.as_ref());
                let row = widgets::list(ui, flag.name(), chosen, options.len(), |row| {
                    widgets::brief(&options[row])
                });
                row.into_iter()
                    .for_each(|row| *choice = Some(options[row].clone()));
                if flag == Flag::Walls {
                    ui.weak("or several:");
                    symbols_ui(ui, "Wall symbols", choice);
                }
            });
            if flag == Flag::Walls {
                field(ui, "Tunnels", tip[Flag::Tunnels as usize], |ui| {
                    symbols_ui(
                        ui,
                        "Tunnel symbols",
                        &mut self.choices.0[Flag::Tunnels as usize],
                    )
                });
            }
            // Another level has other layers, and another layer other symbols.
            if self.choices != old {
                return self
                    .questions
                    .drain(place + 1..)
                    .for_each(|later| self.choices.0[later.flag as usize] = None);
            }
        }
    }
}

fn symbols_ui(ui: &mut Ui, name: &str, choice: &mut Option<String>) {
    let mut typed = choice.as_deref().unwrap_or_default().into();
    if widgets::text(ui, name, &mut typed, "1,2 or %X") {
        *choice = Some(typed.to_string()).filter(|typed| !typed.is_empty());
    }
}

impl Dialog for Import {
    fn title(&self) -> &str {
        "How is this file to be read?"
    }

    fn width(&self) -> f32 {
        500.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        widgets::line(ui, self.path.display().to_string());
        self.questions_ui(ui);
        let (path, ctx) = (self.path.clone(), ui.ctx().clone());
        self.reading
            .want(cx.workers(), self.choices.clone(), move |choices, _| {
                Some(LevelFile::open(&path, choices).map(|loaded| {
                    let picture = thumbnail(
                        &loaded.level.grown(),
                        &mut Tiles::new(Theme::built_in(0)),
                        640,
                    );
                    (loaded, upload(&ctx, None, widgets::image(&picture)))
                }))
            });
        let reading = self.reading.get(&self.choices);
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 250.0), Sense::hover());
        widgets::picture(
            ui,
            room,
            reading.and_then(|reading| Some(&reading.as_ref().ok()?.1)),
            false,
        );
        match reading {
            Some(Ok((loaded, _))) => drop(ui.label(loaded.reading.as_deref().unwrap_or_default())),
            Some(Err(Refusal {
                question: Some(question),
                ..
            })) if self.questions.iter().all(|old| old.flag != question.flag) => {
                self.choices.0[question.flag as usize] = question.options.first().cloned();
                self.questions.push(question.clone());
                ui.ctx().request_repaint();
            }
            Some(Err(refusal)) => fault_ui(ui, &refusal.error),
            None => drop(ui.weak("Reading…")),
        }
        buttons_ui(
            ui,
            &[(
                "Import",
                "Make a level of it. The file itself is never changed.",
            )],
            reading.is_some_and(Result::is_ok),
        )
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        if let Some(Ok((loaded, _))) = self.reading.get(&self.choices) {
            cx.send(Action::Import(Box::new(loaded.clone())));
        }
        None
    }
}
