//! The tiles of a map as pictures, in a heap for each thing that they can be read as.

use std::collections::BTreeMap;

use egui::{ScrollArea, TextureHandle, Ui, Vec2};

use crate::editor::widgets;
use hedgerow_core::level::Paint;
use hedgerow_core::words::count;
use hedgerow_formats::Value;

/// The pictures of the values that are tiles, by their keys.
pub type TilePictures = BTreeMap<String, TextureHandle>;

/// Gives the value that was clicked, and what it is to be.
pub fn heaps_ui(ui: &mut Ui, values: &[Value], pictures: &TilePictures) -> Option<(usize, Paint)> {
    let mut clicked = None;
    ui.weak("Click a tile that is in the wrong heap.");
    let scroll = ScrollArea::vertical().id_salt("heaps").auto_shrink(false);
    scroll.show(ui, |ui| {
        for paint in [Paint::Wall, Paint::Tunnel, Paint::Floor] {
            if values.iter().all(|value| value.paint != paint) {
                continue;
            }
            ui.strong(paint.name());
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::ZERO;
                for (row, value) in values.iter().enumerate() {
                    if value.paint == paint
                        && let Some(new) = tile_ui(ui, value, pictures.get(&value.key))
                    {
                        clicked = Some((row, new));
                    }
                }
            });
        }
    });
    clicked
}

fn tile_ui(ui: &mut Ui, value: &Value, picture: Option<&TextureHandle>) -> Option<Paint> {
    let name = format!("{} is {}", value.label, value.paint.name().to_lowercase());
    let button = widgets::tile_button(ui, &name, picture);
    let unless_it_is = |paint| {
        if value.paint == paint {
            Paint::Floor
        } else {
            paint
        }
    };
    let [left, right] = [Paint::Wall, Paint::Tunnel].map(unless_it_is);
    let button = button.on_hover_text(format!(
        "On {}. Click for {}, right-click for {}.",
        count(value.count, "cell"),
        left.name().to_lowercase(),
        right.name().to_lowercase()
    ));
    button
        .clicked()
        .then_some(left)
        .or(button.secondary_clicked().then_some(right))
}
