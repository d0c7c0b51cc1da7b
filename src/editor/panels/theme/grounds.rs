//! The level's grounds, each of which can be a tile or be drawn as the floor is.

use egui::Ui;

use super::figures::{Slot, label_of};
use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_art::rules::Rulebook;
use hedgerow_core::level::Ground;
use hedgerow_document::document::theme::{ThemePick, grounds};
use hedgerow_document::open_level::OpenTheme;

pub fn slots_ui(ui: &mut Ui, cx: &ViewContext, theme: &OpenTheme) {
    widgets::caption(ui, "Grounds");
    ui.horizontal_wrapped(|ui| {
        for ground in cx
            .kit()
            .grounds()
            .iter()
            .filter(|ground| !Rulebook::is_kind_of_cell(&ground.name))
        {
            let is_known = grounds::is_known(theme.book(), &ground.name);
            let slot = Slot::ui(
                ui,
                cx,
                theme,
                &label_of(&ground.name),
                is_known,
                ThemePick::Ground(ground.clone()),
            );
            match grounds::rule_of(theme.book(), &ground.name)
                .and_then(|rule| rule.variants.first())
            {
                Some(variant) => widgets::paint_stamp(
                    &slot.painter,
                    cx.theme().rule_tilesets(),
                    &variant.tiles,
                    slot.picture,
                ),
                None if is_known => widgets::paint_line(
                    &slot.painter,
                    slot.picture,
                    egui::Align2::CENTER_CENTER,
                    "by rule",
                    10.0,
                    ui.visuals().weak_text_color(),
                ),
                None => cx.sprites.paint_ground(&slot.painter, ground, slot.picture),
            }
        }
    });
}

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, book: &Rulebook, ground: &Ground) {
    ui.strong(label_of(&ground.name));
    widgets::hint(
        ui,
        "Click its tile on the sheet. Shift-click adds a variant.",
    );
    if let Some(rule) = grounds::rule_of(book, &ground.name) {
        if widgets::button(ui, "Open its rule", "Give it weights, flips, or a pattern.") {
            cx.pick_in_theme(ThemePick::rule(rule.id));
        }
    } else if !grounds::is_known(book, &ground.name)
        && widgets::button(ui, "Draw it as floor", "The rules for floor draw it too.")
    {
        let ground = ground.clone();
        cx.edit_rules("Choose a ground", move |book, _| {
            grounds::draw_as_floor(book, &ground)
        });
    }
}
