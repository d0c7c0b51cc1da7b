//! What holds for a whole theme: its tilesets, and the walls that its art is for.

use egui::{RichText, Ui};

use super::rule_details::pair_ui;
use crate::editor::commands::{Action, Command, ThemeAction, ThemeCommand, ViewContext};
use crate::editor::widgets::{self, field, icons};
use hedgerow_art::rules::Rulebook;
use hedgerow_core::level::MAX_WALL_THICKNESS;
use hedgerow_document::document::theme::edits;
use hedgerow_document::open_level::OpenTheme;

pub fn page_ui(ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme) {
    let book = theme.book();
    ui.spacing_mut().item_spacing.x = 4.0;
    let (mut thickness, mut cell_px) = (book.wall_thickness, book.cell_px);
    let tip = "The thinnest wall that its tiles can draw, in cells. Levels are offered it.";
    pair_ui(ui, "Walls", tip, &mut thickness, 1..=MAX_WALL_THICKNESS);
    field(
        ui,
        "Cell",
        "The side of a cell, in the pixels of its tiles.",
        |ui| {
            widgets::number(ui, "Cell size", &mut cell_px, 1..=512);
            ui.weak("pixels");
        },
    );
    if (thickness, cell_px) != (book.wall_thickness, book.cell_px) {
        cx.edit_rules("Change the setup", move |book, _| {
            (book.wall_thickness, book.cell_px) = (thickness, cell_px)
        });
    }
    widgets::caption(ui, "Tilesets");
    for place in 0..book.tilesets.len() {
        ui.push_id(place, |ui| tileset_ui(ui, cx, book, place));
    }
    cx.button_ui(
        ui,
        Command::Theme(ThemeCommand::AddTileset),
        "Add a tileset…",
    );
    widgets::caption(ui, "Folder");
    widgets::hint(ui, &theme.folder().display().to_string());
}

fn tileset_ui(ui: &mut Ui, cx: &ViewContext, book: &Rulebook, place: usize) {
    let tileset = &book.tilesets[place];
    let name = tileset.name.clone();
    ui.horizontal(|ui| {
        widgets::sides(ui, |ui| {
            let remove = ui.add_enabled_ui(!edits::uses_tileset(book, &name), |ui| {
                widgets::icon_button(ui, icons::CROSS, "Remove this tileset", 21.0, false)
            });
            let remove = remove
                .inner
                .on_disabled_hover_text("Rules or figures have tiles of it.");
            if remove.on_hover_text("Remove this tileset").clicked() {
                let name = name.clone();
                cx.edit_rules("Remove a tileset", move |book, _| {
                    book.tilesets.retain(|own| own.name != name)
                });
            }
            if widgets::button(
                ui,
                "Replace…",
                "Read it again, or take its tiles from another file.",
            ) {
                cx.send(Action::Theme(ThemeAction::ReplaceTileset(place)));
            }
            widgets::rest(ui, |ui| widgets::line(ui, widgets::brief(&name)));
        });
    });
    if let Some(path) = tileset.file.as_ref().or(tileset.picture_paths().next()) {
        widgets::line(ui, RichText::new(&**path).small().weak());
    }
}
