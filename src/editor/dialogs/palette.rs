//! Any command, found by typing.

use egui::{Key, Modifiers, ScrollArea, TextEdit, Ui};

use super::{Dialog, Reply};
use crate::editor::commands::{Command, Entry, TABLE};
use crate::editor::{Editor, widgets};

#[derive(Default)]
pub struct Palette {
    typed: String,
    /// Its place among the matches.
    chosen: usize,
}

/// The commands that have all the words. Those that can run, and that have them in their label, come first.
fn matches(editor: &Editor, typed: &str) -> Vec<(usize, &'static Entry)> {
    let typed = typed.to_lowercase();
    let has_all = |text: &str| {
        typed
            .split_whitespace()
            .all(|word| text.to_lowercase().contains(word))
    };
    let is_match = |entry: &Entry| {
        entry.command != Command::Palette && has_all(&format!("{} {}", entry.label, entry.help))
    };
    let mut found: Vec<_> = TABLE
        .iter()
        .enumerate()
        .filter(|(_, entry)| is_match(entry))
        .collect();
    found.sort_by_key(|(_, entry)| {
        (
            !editor.can(entry.command),
            !entry.label.to_lowercase().starts_with(&typed),
            !has_all(entry.label),
        )
    });
    found
}

impl Dialog for Palette {
    fn title(&self) -> &str {
        "Commands"
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn ui(&mut self, editor: &mut Editor, ui: &mut Ui) -> Reply {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = ui.add(
            TextEdit::singleline(&mut self.typed)
                .hint_text("Type to search")
                .desired_width(f32::INFINITY),
        );
        field.request_focus();
        let (is_new, found) = (
            field.accessible_name("Search commands").changed(),
            matches(editor, &self.typed),
        );
        self.chosen = if is_new {
            0
        } else {
            (self.chosen + usize::from(down)).saturating_sub(up.into())
        }
        .min(found.len().saturating_sub(1));
        let mut taken = found
            .get(self.chosen)
            .filter(|(_, entry)| enter && editor.can(entry.command))
            .map(|found| found.0);
        ScrollArea::vertical()
            .max_height(294.0)
            .min_scrolled_height(294.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (row, &(place, entry)) in found.iter().enumerate() {
                    let key = editor
                        .keymap
                        .first(ui.ctx(), entry.command)
                        .unwrap_or_default();
                    let button = widgets::row(row == self.chosen, entry.label, &key)
                        .min_size([ui.available_width(), 21.0].into());
                    let response = ui.add_enabled(editor.can(entry.command), button);
                    if row == self.chosen && (up || down || is_new) {
                        response.scroll_to_me(None);
                    }
                    taken = taken.or(response
                        .on_hover_text(entry.help)
                        .clicked()
                        .then_some(place));
                }
            });
        widgets::line(
            ui,
            egui::RichText::new(
                found
                    .get(self.chosen)
                    .map_or("No command matches.", |found| found.1.help),
            )
            .weak(),
        );
        let is_dismissed = ui.input(|input| {
            input.pointer.any_click()
                && input
                    .pointer
                    .interact_pos()
                    .is_some_and(|at| !ui.min_rect().expand(14.0).contains(at))
        });
        taken.map_or(
            if is_dismissed && !ui.is_sizing_pass() {
                Reply::Cancel
            } else {
                Reply::Pending
            },
            Reply::Accept,
        )
    }

    fn accept(self: Box<Self>, editor: &mut Editor, place: usize) {
        editor.run(TABLE[place].command);
    }
}
