use egui::{Align2, FontId, TextureHandle, Ui, vec2};

use super::{Dialog, Reply, buttons_ui};
use crate::document::{Dice, Home, Template};
use crate::editor::canvas::upload;
use crate::editor::widgets::{self, field};
use crate::editor::{Editor, seeds};
use crate::formats::thumbnail;
use crate::grid::Size;
use crate::scene::Tiles;

pub struct NewLevel {
    template: Template,
    size: Size,
    examples: Vec<TextureHandle>,
}

impl Default for NewLevel {
    fn default() -> Self {
        Self {
            template: Template::Empty,
            size: Size::new(40, 28),
            examples: Vec::new(),
        }
    }
}

fn example(ui: &Ui, template: Template) -> TextureHandle {
    let level = template.level(Size::new(33, 25), &mut Dice::keyed(3));
    let theme = Home::untitled()
        .theme(&level)
        .load()
        .expect("templates have built-in themes");
    upload(
        ui.ctx(),
        None,
        widgets::image(&thumbnail(&level.grown(), &mut Tiles::new(theme), 264)),
    )
}

impl Dialog for NewLevel {
    fn title(&self) -> &str {
        "New level"
    }

    fn width(&self) -> f32 {
        580.0
    }

    fn ui(&mut self, _: &mut Editor, ui: &mut Ui) -> Reply {
        if self.examples.is_empty() {
            self.examples = Template::ALL.map(|template| example(ui, template)).into();
        }
        ui.horizontal(|ui| {
            for (template, example) in Template::ALL.into_iter().zip(&self.examples) {
                let card = widgets::area_button(
                    ui,
                    vec2(140.0, 130.0),
                    template.name(),
                    template == self.template,
                );
                let (picture, caption) = card
                    .rect
                    .shrink(4.0)
                    .split_top_bottom_at_y(card.rect.top() + 104.0);
                seeds::picture(ui, picture, Some(example), false);
                ui.painter().text(
                    caption.center(),
                    Align2::CENTER_CENTER,
                    template.name(),
                    FontId::proportional(13.0),
                    ui.visuals().text_color(),
                );
                if card.on_hover_text(template.purpose()).clicked() {
                    self.template = template;
                }
            }
        });
        widgets::hint(ui, self.template.purpose());
        field(ui, "Size", "In cells. It can be changed later.", |ui| {
            widgets::number(ui, "Width", &mut self.size.width, 1..=Size::MAX_SIDE);
            ui.weak("×");
            widgets::number(ui, "Height", &mut self.size.height, 1..=Size::MAX_SIDE);
            ui.add_space(12.0);
            let sizes = [(24, 18), (40, 28), (64, 56), (128, 128), (256, 256)]
                .map(|(width, height)| Size::new(width, height));
            widgets::choice(
                ui,
                &mut self.size,
                sizes.map(|size| (size, size.to_string(), "Use this size.")),
            );
        });
        buttons_ui(ui, &[("Create", "Start the level.")], true)
    }

    fn accept(self: Box<Self>, editor: &mut Editor, _: usize) {
        let level = self.template.level(self.size, &mut editor.desk.dice);
        editor.start(level);
    }
}
