//! Which level of a project is taken, and which of its values or of a map's tiles are wall.

use egui::{Color32, ScrollArea, Ui, Vec2};

use super::attempt::{Attempt, Request};
use crate::editor::widgets::{self, icons, style};
use hedgerow_core::level::Paint;
use hedgerow_core::words::count;
use hedgerow_formats::{Contents, Value};

/// Whether a value is wall as the user has ticked it, or else as it was read.
fn is_wall(request: &Request, contents: &Contents, value: &Value) -> bool {
    match &request.choices.walls {
        Some(walls) => walls.split(contents.separator).any(|key| key == value.key),
        None => value.paint == Paint::Wall,
    }
}

fn toggle_wall(request: &mut Request, contents: &Contents, toggled: &Value) {
    let values = contents.values.iter();
    let walls =
        values.filter(|value| is_wall(request, contents, value) != (value.key == toggled.key));
    let keys: Vec<&str> = walls.map(|value| value.key.as_str()).collect();
    request.choices.walls = Some(keys.join(contents.separator));
    if request.choices.layers.is_empty() {
        let taken = contents.layers.iter().filter(|layer| layer.is_taken);
        request.choices.layers = taken.map(|layer| layer.key.clone()).collect();
    }
}

pub fn choices_ui(ui: &mut Ui, attempt: &Attempt, request: &mut Request) {
    let Contents {
        levels,
        layers,
        values,
        ..
    } = &attempt.contents;
    if levels.len() > 1 {
        widgets::field(
            ui,
            "Level",
            "The level whose seeds, groups and colour are taken.",
            |ui| {
                let taken = levels.iter().position(|level| level.is_taken);
                if let Some(row) =
                    widgets::list(ui, "The project's level", taken, levels.len(), |row| {
                        widgets::brief(&levels[row].key)
                    })
                {
                    request.choices.level = Some(levels[row].key.clone());
                }
            },
        );
    }
    if layers.len() > 1 {
        widgets::field(
            ui,
            "Walls in",
            "The layer that tells wall from floor.",
            |ui| {
                let taken = layers.iter().position(|layer| layer.is_taken);
                if let Some(row) =
                    widgets::list(ui, "The layer of walls", taken, layers.len(), |row| {
                        widgets::brief(&layers[row].key)
                    })
                {
                    // Another layer has other values.
                    request.choices.layers = vec![layers[row].key.clone()];
                    request.choices.walls = None;
                }
            },
        );
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if !attempt.pictures.is_empty() {
            tiles_ui(ui, attempt, request);
        } else if !values.is_empty() {
            widgets::caption(ui, "Values that are wall");
            for value in values {
                let mut is_ticked = is_wall(request, &attempt.contents, value);
                let tick = ui.checkbox(&mut is_ticked, widgets::brief(&value.label));
                if tick
                    .on_hover_text("The others become floor, or grounds of their names.")
                    .changed()
                {
                    toggle_wall(request, &attempt.contents, value);
                }
            }
        }
    });
}

/// The tiles in two heaps, between which a click moves them.
fn tiles_ui(ui: &mut Ui, attempt: &Attempt, request: &mut Request) {
    let contents = &attempt.contents;
    widgets::hint(
        ui,
        "Click a tile that is in the wrong heap. Right-click one that is never to be used.",
    );
    let before = request.clone();
    for (heading, wants_walls) in [
        ("Wall, with its faces and caps", true),
        ("Floor, with its shadows", false),
    ] {
        widgets::caption(ui, heading);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            for value in contents
                .values
                .iter()
                .filter(|value| is_wall(&before, contents, value) == wants_walls)
            {
                tile_ui(ui, attempt, value, wants_walls, request);
            }
        });
    }
}

fn tile_ui(ui: &mut Ui, attempt: &Attempt, value: &Value, is_wall: bool, request: &mut Request) {
    let is_unused = request.without.contains(&value.key);
    let name = format!(
        "{} is {}",
        value.label,
        if is_wall { "wall" } else { "floor" }
    );
    let button = widgets::tile_button(ui, &name, attempt.pictures.get(&value.key));
    let room = button.rect.shrink(1.5);
    if is_unused {
        ui.painter()
            .rect_filled(room, 0, Color32::from_black_alpha(130));
        icons::CROSS.paint(ui.painter(), room.shrink(4.0), style::ROSE);
    }
    let state = if is_unused { ", and never used" } else { "" };
    let button = button.on_hover_text(format!(
        "On {} of the example{state}",
        count(value.count, "cell")
    ));
    if button.clicked() {
        toggle_wall(request, &attempt.contents, value);
    } else if button.secondary_clicked() && !request.without.remove(&value.key) {
        request.without.insert(value.key.clone());
    }
}
