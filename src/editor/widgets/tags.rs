//! A field for tags, which are typed with commas between them or picked from those in use.

use std::collections::BTreeSet;

use egui::{Id, ScrollArea, Ui};

use super::{brief, whole_text};
use hedgerow_core::level::Text;

/// Gives the new tags when they change. `known` is asked only while the menu is open.
pub fn tags(
    ui: &mut Ui,
    id: Id,
    tags: &[Text],
    known: impl FnOnce() -> BTreeSet<Text>,
) -> Option<Vec<Text>> {
    let width = ui.available_size_before_wrap().x - 42.0;
    let mut changed =
        whole_text(ui, "Tags", id, &tags.join(", "), width).map(|typed| comma_words(&typed));
    let menu = ui.menu_button("…", |ui| {
        let known = known();
        if known.is_empty() {
            ui.weak("No tags yet. Type one.");
        }
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for tag in known {
                let has_it = tags.contains(&tag);
                if ui.selectable_label(has_it, brief(&tag)).clicked() {
                    let mut toggled: Vec<Text> = tags
                        .iter()
                        .filter(|other| **other != tag)
                        .cloned()
                        .collect();
                    toggled.extend((!has_it).then_some(tag));
                    changed = Some(toggled);
                }
            }
        });
    });
    menu.response
        .accessible_name("Tags in use")
        .on_hover_text("Add or remove one of the tags in use.");
    changed
}

/// The words between commas, each once.
pub fn comma_words(typed: &str) -> Vec<Text> {
    let mut words = Vec::new();
    for word in typed.split(',').map(str::trim).map(Text::from) {
        if !word.is_empty() && !words.contains(&word) {
            words.push(word);
        }
    }
    words
}
