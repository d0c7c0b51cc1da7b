//! One floor of a run: its picture, its depth, and its figure or why it fails.

use egui::{Response, TextureHandle, Ui, Vec2};

use super::super::plate::Plate;
use crate::editor::commands::{Action, Command, View, ViewContext};
use crate::editor::widgets::{self, value_text};
use hedgerow_core::level::RunFloor;
use hedgerow_document::live::{FloorFigures, LoadedRun, Thumbnails};

pub struct FloorCard<'a> {
    pub run: &'a LoadedRun,
    /// Its place among the run's floors.
    pub place: usize,
    pub size: Vec2,
    pub metric: &'a str,
    /// On the level's seed, once that has been grown.
    pub figures: Option<&'a FloorFigures>,
}

impl FloorCard<'_> {
    fn floor(&self) -> &RunFloor {
        &self.run.run.floors()[self.place]
    }

    pub fn ui(&self, ui: &mut Ui, cx: &ViewContext, pictures: &mut Thumbnails<TextureHandle>) {
        let level = &self.floor().level;
        let (seed, depth) = (cx.level().seed(), level.depth());
        let theme = self.run.themes[self.place].as_ref().unwrap_or(cx.theme());
        widgets::refresh_thumbnails(
            pictures,
            ui,
            cx.workers(),
            theme,
            level,
            self.size.max_elem(),
            &[seed],
        );

        let is_in_view = self.run.is_own(self.place) && depth == cx.level().depth();
        let title = format!("Depth {depth}");
        let plate = Plate::show(ui, self.size, &title, is_in_view);
        let texture = pictures.get(seed).map(|thumbnail| &thumbnail.texture);
        plate.paint_picture(ui, texture, self.failure().is_some());
        plate.paint_title(ui, title, self.level_name());
        if let Some(failure) = self.failure() {
            plate.paint_line(ui, failure, ui.visuals().error_fg_color);
        } else if let Some(figures) = self.figures {
            let value = value_text(figures.span.map(|(value, _)| value));
            let line = format!("{} {value}", self.metric);
            plate.paint_line(ui, line, ui.visuals().text_color());
        }
        self.answer(plate.response, cx);
    }

    fn failure(&self) -> Option<String> {
        self.figures?.failure.as_deref().map(widgets::brief)
    }

    /// What another level is called.
    fn level_name(&self) -> Option<String> {
        let RunFloor { level, place } = self.floor();
        let file = place.file.as_deref()?.file_name()?.to_string_lossy();
        let name = if level.name().is_empty() {
            &file
        } else {
            level.name()
        };
        (!self.run.is_own(self.place)).then(|| widgets::brief(name))
    }

    fn answer(&self, response: Response, cx: &ViewContext) {
        let RunFloor { level, place } = self.floor();
        let file = place.file.as_ref().filter(|_| !place.is_packed);
        let mut tip = match (self.level_name(), file) {
            (None, _) => "Click to show the level at this depth.".to_owned(),
            (Some(name), Some(_)) => {
                format!("{name}. Double-click to open it in a tab.")
            }
            (Some(name), None) => format!("{name}, as it is packed into this level."),
        };
        if let Some(failure) = self.failure() {
            tip += &format!("\nOn this seed: {failure}");
        }
        let response = response.on_hover_text(tip);
        if self.run.is_own(self.place) {
            if response.clicked() {
                cx.send(Action::GoToDepth(level.depth()));
            }
            if response.double_clicked() {
                cx.run(Command::View(View::Design));
            }
        } else if let Some(file) = file.filter(|_| response.double_clicked()) {
            cx.send(Action::Open(file.clone()));
        }
    }
}
