//! The tiles of a map as pictures, in a heap for each thing that they can be read as.

use std::collections::BTreeMap;

use egui::{Align2, ScrollArea, TextureHandle, Ui, Vec2};

use crate::editor::widgets;
use hedgerow_core::level::Paint;
use hedgerow_core::words::count;
use hedgerow_formats::Value;

/// The side of a tile's button, which leaves its picture 32 points.
const SIDE: f32 = 35.0;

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
    let button = widgets::area_button(ui, Vec2::splat(SIDE), &name, false);
    let room = button.rect.shrink(1.5);
    widgets::picture(ui, room, None, false);
    if picture.is_some() {
        widgets::picture(ui, room, picture, false);
    } else {
        let colour = ui.visuals().text_color();
        widgets::paint_line(
            ui.painter(),
            room,
            Align2::CENTER_CENTER,
            "none",
            11.0,
            colour,
        );
    }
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
