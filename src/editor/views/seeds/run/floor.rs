//! One floor of a run: its picture, its depth, and its figure or why it fails.

use egui::{Align2, FontId, Rect, Response, TextureHandle, Ui, Vec2, vec2};

use super::super::card::CAPTION_HEIGHT;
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

        let plate = Rect::from_min_size(ui.cursor().min, self.size);
        ui.painter().rect_filled(plate, 4, ui.visuals().panel_fill);
        let is_in_view = self.run.is_own(self.place) && depth == cx.level().depth();
        let response = widgets::area_button(ui, self.size, &format!("Depth {depth}"), is_in_view);
        let caption_top = response.rect.bottom() - CAPTION_HEIGHT;
        let (picture, caption) = response.rect.shrink(4.0).split_top_bottom_at_y(caption_top);
        let texture = pictures.get(seed).map(|thumbnail| &thumbnail.texture);
        widgets::picture(ui, picture, texture, self.failure().is_some());
        self.paint_caption(ui, caption);
        self.answer(response, cx);
    }

    fn failure(&self) -> Option<String> {
        self.figures?.failure.as_deref().map(widgets::brief)
    }

    /// What a later level is called.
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

    fn paint_caption(&self, ui: &Ui, caption: Rect) {
        let (painter, visuals) = (ui.painter_at(caption), ui.visuals());
        let title = painter.text(
            caption.min + vec2(2.0, 4.0),
            Align2::LEFT_TOP,
            format!("Depth {}", self.floor().level.depth()),
            FontId::proportional(14.0),
            visuals.strong_text_color(),
        );
        let small = |corner, text: String, colour| {
            painter.text(
                corner,
                Align2::LEFT_BOTTOM,
                text,
                FontId::proportional(11.0),
                colour,
            );
        };
        if let Some(name) = self.level_name() {
            small(
                title.right_bottom() + vec2(6.0, -1.0),
                name,
                visuals.text_color(),
            );
        }
        let corner = caption.left_bottom() + vec2(2.0, 0.0);
        if let Some(failure) = self.failure() {
            small(corner, failure, visuals.error_fg_color);
        } else if let Some(figures) = self.figures {
            let value = value_text(figures.span.map(|(value, _)| value));
            small(
                corner,
                format!("{} {value}", self.metric),
                visuals.text_color(),
            );
        }
    }

    fn answer(&self, response: Response, cx: &ViewContext) {
        let RunFloor { level, place } = self.floor();
        let file = place.file.as_ref().filter(|_| !place.is_packed);
        let mut tip = match (self.level_name(), file) {
            (None, _) => "Click to show the level at this depth.".to_owned(),
            (Some(name), Some(_)) => {
                format!("{name}, as it is saved. Double-click to open it in a tab.")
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
