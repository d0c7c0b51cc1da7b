//! The form of the picked rule. It works on a copy, and queues that when it has changed.

use egui::Ui;

use super::forms::{heading_ui, places_ui};
use super::pattern::PatternEditor;
use super::rule_details::{details_ui, share_ui};
use super::variants::variants_ui;
use crate::editor::commands::ViewContext;
use crate::editor::panels::tile_rules::rule_name;
use crate::editor::views::RuleMarks;
use crate::editor::widgets::{self, field, icons};
use hedgerow_art::rules::{Rule, Rulebook};
use hedgerow_document::document::theme::edits;

#[derive(Default)]
pub struct RuleForm {
    pattern: PatternEditor,
    /// Whether the fields that are seldom needed are unfolded.
    shows_more: bool,
}

impl RuleForm {
    /// Forgets how far the pattern reached, since another rule has been picked.
    pub fn begin_anew(&mut self) {
        self.pattern.reach = 0;
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        book: &Rulebook,
        (id, variant): (u32, usize),
        marks: &RuleMarks,
    ) {
        let Some(place) = book.place_of(id) else {
            return;
        };
        let old = book.rule(place);
        let mut rule = old.clone();
        heading_ui(ui, cx, &rule_name(book, place));
        ui.push_id(id, |ui| {
            self.pattern.ui(ui, cx, book, &mut rule.pattern);
            variants_ui(ui, cx, &mut rule, variant);
            places_ui(ui, cx, marks);
            field(
                ui,
                "Chance",
                "The share of the cells that it fits on which it draws.",
                |ui| share_ui(ui, &mut rule.chance),
            );
            field(
                ui,
                "Mirrored",
                "It is also tried mirrored, with its tiles.",
                |ui| mirrors_ui(ui, &mut rule),
            );
            let tip =
                "Stopping, doors, spacing, patches, offsets, opacity, and the edge of the map.";
            if widgets::fold(ui, "More", tip, &mut self.shows_more) {
                details_ui(ui, cx, book, &mut rule);
            }
        });
        if rule != *old {
            let label = if rule.pattern == old.pattern {
                "Change rule"
            } else {
                "Change pattern"
            };
            cx.edit_rules(label, move |book, _| {
                if let Some(old) = edits::rule_mut(book, id) {
                    *old = rule;
                }
            });
        }
    }
}

fn mirrors_ui(ui: &mut Ui, rule: &mut Rule) {
    for (is_on, icon, name) in [
        (
            &mut rule.flip_x,
            icons::LEFT_RIGHT,
            "Also mirrored left to right",
        ),
        (
            &mut rule.flip_y,
            icons::TOP_BOTTOM,
            "Also mirrored top to bottom",
        ),
    ] {
        *is_on ^= widgets::icon_button(ui, icon, name, 21.0, *is_on)
            .on_hover_text(name)
            .clicked();
    }
}
