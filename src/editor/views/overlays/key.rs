//! One row of the legend: a colour, its sign and what they mean.

use egui::{Align2, Color32, FontId, Label, RichText, Ui};

use crate::editor::widgets::{self, style};

pub fn key_ui(ui: &mut Ui, colour: Color32, sign: &str, meaning: &str) {
    let middle = widgets::swatch(ui, colour).center();
    let font = FontId::proportional(10.0);
    ui.painter()
        .text(middle, Align2::CENTER_CENTER, sign, font, style::INK);
    ui.add(Label::new(RichText::new(meaning).small()).wrap());
}
