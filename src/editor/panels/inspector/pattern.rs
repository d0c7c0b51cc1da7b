//! The form of a pattern: how it is drawn, and where links from outside meet it.

use egui::{Id, Ui};

use crate::editor::commands::{Command, PatternCommand, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_core::level::{Level, Pattern, Text};
use hedgerow_core::words::count;
use hedgerow_document::document::edits::kit;
use hedgerow_document::document::pattern_draft;

/// `name` is a pattern's id, or else a tag.
pub fn form_ui(ui: &mut Ui, cx: &ViewContext, name: &Text) {
    let Some(listed) = kit::pattern(cx.kit(), name) else {
        let patterns = count(cx.kit().patterns_named(name).len(), "pattern");
        return widgets::hint(
            ui,
            &format!(
                "A tag of {patterns}. A room that asks for it draws one of them on each seed."
            ),
        );
    };
    let is_in_its_tab = cx.pattern().is_some_and(|drafted| drafted.id == *name);
    let mut pattern = listed.clone();
    drawing_ui(ui, cx, &mut pattern);
    ends_ui(ui, &mut pattern);
    if pattern != *listed && is_in_its_tab {
        cx.adjust("Change pattern", move |draft| {
            change_in_draft(draft, pattern)
        });
    } else if pattern != *listed {
        cx.change_kit(move |level| kit::put_pattern(level, pattern));
    }
    ui.horizontal_wrapped(|ui| {
        if !is_in_its_tab {
            cx.button_ui(
                ui,
                Command::Pattern(PatternCommand::Open),
                "Open it in a tab",
            );
        }
        let is_meant = cx.picked_pattern().is_none_or(|picked| picked == *name);
        ui.add_enabled_ui(is_meant, |ui| {
            cx.button_ui(ui, Command::Pattern(PatternCommand::Duplicate), "Duplicate")
        });
    });
}

/// The draft's own lists take the place of the pattern's afterwards.
fn change_in_draft(draft: &mut Level, pattern: Pattern) {
    if pattern_draft::pattern(draft).is_some_and(|old| old.entry != pattern.entry) {
        pattern_draft::set_entry(draft, pattern.entry.clone());
    }
    kit::put_pattern(draft, pattern);
}

fn drawing_ui(ui: &mut Ui, cx: &ViewContext, pattern: &mut Pattern) {
    field(
        ui,
        "Tags",
        "A room asks for a pattern by name or by tag. Part them with commas.",
        |ui| {
            let known = || {
                cx.kit()
                    .patterns()
                    .iter()
                    .flat_map(|other| &other.tags)
                    .cloned()
                    .collect()
            };
            if let Some(tags) = widgets::tags(
                ui,
                Id::unique(("pattern's tags", &pattern.id)),
                &pattern.tags,
                known,
            ) {
                pattern.tags = tags;
            }
        },
    );
    field(
        ui,
        "Weight",
        "How often it is drawn, against the others of its tag.",
        |ui| widgets::weight(ui, &mut pattern.weight),
    );
    field(ui, "Seeds", "What a seed may do with it.", |ui| {
        ui.checkbox(&mut pattern.once, "Draw it only once")
            .on_hover_text("It comes at most once in a level.");
    });
    widgets::depths(ui, &mut pattern.depths);
}

fn ends_ui(ui: &mut Ui, pattern: &mut Pattern) {
    let rooms = pattern.rooms.iter().filter(|room| room.count.is_none());
    let rooms = Vec::from_iter(rooms.map(|room| (room.id.clone(), room.label().to_string())));
    let tip = "The room that links from outside come to.";
    if let Some(entry) = field(ui, "Entry", tip, |ui| {
        widgets::named(ui, "Pattern's entry", &pattern.entry, &rooms)
    }) {
        pattern.entry = entry;
    }
    let mut exits = vec![(None, "The entry".to_owned())];
    exits.extend(rooms.into_iter().map(|(id, label)| (Some(id), label)));
    let tip = "The room that links to the outside leave.";
    if let Some(exit) = field(ui, "Exit", tip, |ui| {
        widgets::named(ui, "Pattern's exit", &pattern.exit, &exits)
    }) {
        pattern.exit = exit;
    }
}
