//! The rules that drew a cell, as cards that lead to the theme's tab.

use egui::{Ui, vec2};

use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_art::rules::{RulePlace, Rulebook};
use hedgerow_core::grid::Cell;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::live::RuledMap;

pub const CARD_HEIGHT: f32 = 54.0;
pub const CARD_MARGIN: f32 = 4.0;

/// A rule has no name of its own, so it goes by its layer, its group and its turn there.
pub fn rule_name(book: &Rulebook, place: RulePlace) -> String {
    let layer = &book.layers[place.layer];
    let [layer, group] =
        [&layer.look.name, &layer.groups[place.group].name].map(|name| widgets::brief(name));
    format!("Rule {} of {group}, in {layer}", place.rule + 1)
}

pub fn drawn_by_ui(ui: &mut Ui, cx: &ViewContext, cell: Cell) {
    let (Some(derived), Some(program)) = (cx.derived(), &cx.theme().rules) else {
        return;
    };
    let book = program.book();
    let map = RuledMap::of(&derived.report.generated, cx.theme());
    let rules = map.map(|map| map.rules_at(cell)).unwrap_or_default();
    if rules.is_empty() {
        return widgets::hint(ui, "No rule of the theme draws this cell.");
    }
    widgets::caption(ui, "Drawn by, from the top");
    for place in rules.into_iter().filter_map(|(_, id)| book.place_of(id)) {
        let (rule, name) = (book.rule(place), rule_name(book, place));
        let card = widgets::area_button(ui, vec2(ui.available_width(), CARD_HEIGHT), &name, false);
        widgets::paint_rule(
            ui,
            cx.theme().rule_tilesets(),
            rule,
            &name,
            card.rect.shrink(CARD_MARGIN),
        );
        if card
            .on_hover_text(format!("{name}. Click to open its card."))
            .clicked()
        {
            cx.pick_in_theme(ThemePick::rule(rule.id));
        }
    }
}
