//! How the tables and the inspector share the height of the side panel.
//!
//! The tables have a share of the height and not a size, so that they grow and shrink with the window.

use egui::{Panel, Rangef, Ui, UiBuilder};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::padded;
use hedgerow_document::document::Tool;

const LEAST_FOR_TABLES: f32 = 90.0;
const LEAST_FOR_INSPECTOR: f32 = 160.0;
/// Most forms fit in this height. In a low window the inspector keeps it, until the user drags the divider.
const USUAL_FOR_INSPECTOR: f32 = 380.0;
/// The sheet needs the rest.
const SHARE_OF_TILE_LAYERS: f32 = 0.38;
/// A prefab has only a few markers to list.
const SHARE_IN_A_PREFAB: f32 = 0.25;

/// Draws the tables at the top of the side panel, and leaves the rest for the inspector.
pub fn tables_ui(ui: &mut Ui, cx: &ViewContext, tables: impl FnOnce(&mut Ui)) {
    let whole = ui.available_height();
    let (name, usual) = if cx.tools().tool == Tool::Tile {
        ("share of the tile layers", SHARE_OF_TILE_LAYERS * whole)
    } else if cx.is_draft() {
        ("share of a prefab's markers", SHARE_IN_A_PREFAB * whole)
    } else {
        let half = whole / 2.0;
        ("share of the tables", half.min(whole - USUAL_FOR_INSPECTOR))
    };
    let most = (whole - LEAST_FOR_INSPECTOR).max(LEAST_FOR_TABLES);
    let range = Rangef::new(LEAST_FOR_TABLES, most);
    let share = cx.preferences.panels.get(name);
    let wanted = range.clamp(share.map_or(usual, |share| share * whole).round());

    // egui remembers a panel's size, which is to count only while the divider may be in the user's hand.
    let is_in_hand = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    let range = if is_in_hand {
        range
    } else {
        Rangef::point(wanted)
    };
    let panel = Panel::top(name)
        .resizable(true)
        .default_size(wanted)
        .size_range(range)
        .frame(padded(ui, 8, 6));
    panel.show(ui, |ui| {
        let rect = ui.available_rect_before_wrap();
        // What overflows must not push the divider about.
        tables(&mut ui.new_child(UiBuilder::new().max_rect(rect)));
        ui.advance_cursor_after_rect(rect);
    });

    let height = whole - ui.available_height();
    let was_dragged = (height - wanted).abs() > 2.0;
    if was_dragged && ui.input(|input| input.pointer.any_released()) {
        cx.change_preferences(move |preferences| {
            preferences.panels.insert(name.to_owned(), height / whole);
        });
    }
}
