//! Starts a level from a template.

use std::path::Path;

use egui::{Align2, FontId, TextureHandle, Ui, vec2};

use super::frame::{Dialog, Next, Reply, buttons_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field, upload};
use hedgerow_art::scene::Tiles;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::grid::Size;
use hedgerow_core::level::Kit;
use hedgerow_core::store::NoFiles;
use hedgerow_document::document::{Dice, Template, prefab_draft};
use hedgerow_formats::thumbnail;

const CARD_WIDTH: f32 = 170.0;
const COLUMNS: usize = 3;
const USUAL_SIZES: [Size; 5] = [
    Size::new(24, 18),
    Size::new(40, 28),
    Size::new(96, 72),
    Size::new(128, 128),
    Size::new(256, 256),
];

pub struct NewLevel {
    template: Template,
    size: Size,
    dice: Dice,
    /// A picture of each template.
    examples: Vec<TextureHandle>,
}

fn example(ctx: &egui::Context, template: Template) -> TextureHandle {
    let size = match template {
        Template::Graph => Size::new(64, 48),
        Template::DeadEnds | Template::Ring | Template::Cycles => Size::new(104, 78),
        _ => Size::new(33, 25),
    };
    let mut level = template.level(size, &mut Dice::keyed(3));
    if let Some(prefab) = level.definitions.prefabs.get(0) {
        let looks = level.settings.looks.clone();
        level = prefab_draft::exhibit(prefab, &Kit::of(&level), 0);
        level.settings.looks = looks;
    }
    let theme = ThemeSource::named(&level.settings.looks.theme, Path::new("")).load(&NoFiles);
    let mut tiles = Tiles::new(theme.expect("templates have built-in themes"));
    upload(
        ctx,
        None,
        widgets::image(&thumbnail(&level.grown(), &mut tiles, 264)),
    )
}

impl NewLevel {
    pub fn new(ctx: &egui::Context, dice: Dice) -> Self {
        Self {
            template: Template::Empty,
            size: Size::new(40, 28),
            dice,
            examples: Template::ALL.map(|template| example(ctx, template)).into(),
        }
    }

    fn templates_ui(&mut self, ui: &mut Ui, row: usize) {
        // In a low window the cards shrink, so that the buttons stay in view.
        let rows = Template::ALL.len().div_ceil(COLUMNS) as f32;
        let height = ((ui.ctx().content_rect().height() - 200.0) / rows).clamp(50.0, 130.0);
        let cards = Template::ALL.into_iter().zip(&self.examples);
        for (template, example) in cards.skip(row * COLUMNS).take(COLUMNS) {
            let is_chosen = template == self.template;
            let card =
                widgets::area_button(ui, vec2(CARD_WIDTH, height), template.name(), is_chosen);
            let (picture, caption) = card
                .rect
                .shrink(4.0)
                .split_top_bottom_at_y(card.rect.bottom() - 26.0);
            widgets::picture(ui, picture, Some(example), false);
            ui.painter().text(
                caption.center(),
                Align2::CENTER_CENTER,
                template.name(),
                FontId::proportional(13.0),
                ui.visuals().text_color(),
            );
            if card.on_hover_text(template.purpose()).clicked() {
                // A size that the user has chosen stays.
                if self
                    .template
                    .usual_size()
                    .is_none_or(|usual| usual == self.size)
                {
                    self.size = template.usual_size().unwrap_or(self.size);
                }
                self.template = template;
            }
        }
    }

    fn size_ui(&mut self, ui: &mut Ui) {
        widgets::number(ui, "Width", &mut self.size.width, 1..=Size::MAX_SIDE);
        ui.weak("×");
        widgets::number(ui, "Height", &mut self.size.height, 1..=Size::MAX_SIDE);
        ui.add_space(12.0);
        let usual = USUAL_SIZES.map(|size| (size, size.to_string(), "Use this size."));
        widgets::choice(ui, &mut self.size, usual);
    }
}

impl Dialog for NewLevel {
    fn title(&self) -> &str {
        "New level"
    }

    fn width(&self) -> f32 {
        COLUMNS as f32 * (CARD_WIDTH + 6.0)
    }

    fn ui(&mut self, ui: &mut Ui, _: &ViewContext) -> Reply {
        for row in 0..Template::ALL.len().div_ceil(COLUMNS) {
            ui.horizontal(|ui| self.templates_ui(ui, row));
        }
        widgets::hint(ui, self.template.purpose());
        field(ui, "Size", "In cells. It can be changed later.", |ui| {
            ui.add_enabled_ui(self.template.usual_size().is_some(), |ui| self.size_ui(ui));
        });
        buttons_ui(ui, &[("Create", "Start the level.")], true)
    }

    fn accept(mut self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        cx.send(Action::Start(Box::new(
            self.template.level(self.size, &mut self.dice),
        )));
        None
    }
}
