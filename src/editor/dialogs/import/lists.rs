//! The levels, layers and values of another tool's file, as lists to tick. A click gives the choices to read it with.

use egui::{Checkbox, Label, ScrollArea, Ui};

use super::heaps::{TilePictures, heaps_ui};
use crate::editor::widgets;
use hedgerow_core::level::Paint;
use hedgerow_core::words::number;
use hedgerow_formats::{Choices, Contents, Offered, Value};

/// Gives the choices that a click leads to.
pub fn lists_ui(
    ui: &mut Ui,
    contents: &Contents,
    pictures: &TilePictures,
    choices: &Choices,
) -> Option<Choices> {
    let mut next = None;
    if contents.has_art {
        let tick = ui.checkbox(&mut !choices.no_art, "Keep its own tiles");
        let help = "It looks as the map did. Without its tiles, the level's theme draws it.";
        if tick.on_hover_text(help).clicked() {
            next = Some(Choices {
                no_art: !choices.no_art,
                ..choices.clone()
            });
        }
        ui.separator();
    }
    let levels = &contents.levels;
    if levels.len() > 1 {
        widgets::field(ui, "Level", "The level to take.", |ui| {
            let taken = levels.iter().position(|level| level.is_taken);
            let label = |row: usize| widgets::brief(&levels[row].key);
            if let Some(row) = widgets::list(ui, "level", taken, levels.len(), label) {
                // The levels of a project have the same layers and values.
                next = Some(Choices {
                    level: Some(levels[row].key.clone()),
                    ..choices.clone()
                });
            }
        });
    }
    if contents.layers.len() > 1 {
        ui.strong("Layers that hold the walls");
        let height = if contents.values.is_empty() {
            ui.available_height()
        } else if !pictures.is_empty() {
            76.0
        } else {
            112.0
        };
        if let Some(layers) = layers_ui(ui, contents, height) {
            // Other layers have other values.
            next = Some(Choices {
                layers,
                level: choices.level.clone(),
                no_art: choices.no_art,
                ..Choices::default()
            });
        }
        ui.separator();
    }
    let clicked = if !pictures.is_empty() {
        heaps_ui(ui, &contents.values, pictures)
    } else if !contents.values.is_empty() {
        values_ui(ui, &contents.values)
    } else {
        None
    };
    if let Some((row, paint)) = clicked {
        next = Some(repainted(contents, choices, row, paint));
    }
    next
}

/// Gives the layers to read, after a click.
fn layers_ui(ui: &mut Ui, contents: &Contents, height: f32) -> Option<Vec<String>> {
    let layers = &contents.layers;
    let mut clicked = None;
    rows_ui(ui, "layers", layers.len(), height, |ui, row| {
        let Offered {
            key,
            amount,
            is_taken,
        } = &layers[row];
        let name = widgets::brief(key);
        let response = if contents.layers_combine {
            ui.checkbox(&mut { *is_taken }, name)
        } else {
            ui.radio(*is_taken, name)
        };
        if response.on_hover_text(key).clicked() {
            clicked = Some(row);
        }
        remark_ui(ui, amount);
    });
    let clicked = clicked?;
    let mut keys = Vec::new();
    for (row, layer) in layers.iter().enumerate() {
        let was_taken = layer.is_taken && contents.layers_combine;
        if was_taken != (row == clicked) {
            keys.push(layer.key.clone());
        }
    }
    Some(keys)
}

/// Gives the value that was clicked, and what it is to be.
fn values_ui(ui: &mut Ui, values: &[Value]) -> Option<(usize, Paint)> {
    const COLUMNS: [(Paint, &str, f32); 2] =
        [(Paint::Wall, "Wall", 32.0), (Paint::Tunnel, "Tunnel", 48.0)];
    ui.horizontal(|ui| {
        for (_, heading, width) in COLUMNS {
            widgets::column(ui, width, |ui| ui.strong(heading));
        }
        ui.weak("The rest is floor.");
    });
    let mut clicked = None;
    rows_ui(
        ui,
        "values",
        values.len(),
        ui.available_height(),
        |ui, row| {
            let value = &values[row];
            for (paint, heading, width) in COLUMNS {
                let mut is_ticked = value.paint == paint;
                let name = format!("{} is {}", value.label, heading.to_lowercase());
                let tick = widgets::column(ui, width, |ui| {
                    ui.add(Checkbox::without_text(&mut is_ticked))
                });
                if tick.accessible_name(&name).on_hover_text(name).changed() {
                    clicked = Some((row, if is_ticked { paint } else { Paint::Floor }));
                }
            }
            ui.label(widgets::brief(&value.label))
                .on_hover_text(&value.label);
            remark_ui(ui, &number(value.count));
        },
    );
    clicked
}

fn rows_ui(
    ui: &mut Ui,
    name: &str,
    count: usize,
    height: f32,
    mut row_ui: impl FnMut(&mut Ui, usize),
) {
    let row_height = ui.spacing().interact_size.y;
    let scroll = ScrollArea::vertical()
        .id_salt(name)
        .max_height(height)
        .auto_shrink([false, true]);
    scroll.show_rows(ui, row_height, count, |ui, rows| {
        for row in rows {
            ui.horizontal(|ui| row_ui(ui, row));
        }
    });
}

fn remark_ui(ui: &mut Ui, remark: &str) {
    widgets::sides(ui, |ui| {
        ui.add_space(12.0);
        ui.add(Label::new(egui::RichText::new(remark).weak()).truncate());
    });
}

/// The choices that read every value as it is read now, but for one.
fn repainted(contents: &Contents, choices: &Choices, changed: usize, new_paint: Paint) -> Choices {
    let changed_key = &contents.values[changed].key;
    let keys_of = |wanted: Paint| {
        let paint_of = |value: &Value| {
            if value.key == *changed_key {
                new_paint
            } else {
                value.paint
            }
        };
        let values = contents
            .values
            .iter()
            .filter(|value| paint_of(value) == wanted);
        let keys: Vec<&str> = values.map(|value| value.key.as_str()).collect();
        keys.join(contents.separator)
    };
    let taken = contents.layers.iter().filter(|layer| layer.is_taken);
    Choices {
        layers: taken.map(|layer| layer.key.clone()).collect(),
        level: choices.level.clone(),
        no_art: choices.no_art,
        walls: Some(keys_of(Paint::Wall)),
        tunnels: Some(keys_of(Paint::Tunnel)).filter(|keys| !keys.is_empty()),
        doors: None,
    }
}
