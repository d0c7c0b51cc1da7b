//! Any command, found by typing.

use egui::{Key, Modifiers, RichText, ScrollArea, TextEdit, Ui};

use super::frame::{Dialog, Next, Reply};
use crate::editor::commands::{Command, CommandRow, HelpCommand, TABLE, ViewContext};
use crate::editor::widgets;

const LIST_HEIGHT: f32 = 294.0;

#[derive(Default)]
pub struct Palette {
    typed: String,
    /// The chosen command has this place among the matches.
    chosen: usize,
}

/// The commands that have all the words. Those that can run, and that have them in their label,
/// come first.
fn matches(cx: &ViewContext, typed: &str) -> Vec<&'static CommandRow> {
    let typed = typed.to_lowercase();
    let has_all = |text: &str| {
        let text = text.to_lowercase();
        typed.split_whitespace().all(|word| text.contains(word))
    };
    let mut found: Vec<&CommandRow> = TABLE
        .iter()
        .filter(|entry| entry.command != Command::Help(HelpCommand::Palette))
        .filter(|entry| cx.has(entry.command))
        .filter(|entry| has_all(&format!("{} {}", entry.label, entry.help)))
        .collect();
    found.sort_by_key(|entry| {
        let starts_so = entry.label.to_lowercase().starts_with(&typed);
        (!cx.can(entry.command), !starts_so, !has_all(entry.label))
    });
    found
}

fn is_clicked_outside(ui: &Ui) -> bool {
    let dialog = ui.min_rect().expand(14.0);
    let click = ui.input(|input| {
        input
            .pointer
            .interact_pos()
            .filter(|_| input.pointer.any_click())
    });
    click.is_some_and(|click| !dialog.contains(click)) && !ui.is_sizing_pass()
}

impl Palette {
    /// Returns the command that is clicked.
    fn list_ui(
        &self,
        ui: &mut Ui,
        cx: &ViewContext,
        found: &[&CommandRow],
        has_moved: bool,
    ) -> Option<Command> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        for (row, entry) in found.iter().enumerate() {
            let key = cx.keymap.first(ui.ctx(), entry.command).unwrap_or_default();
            let button = widgets::row(row == self.chosen, entry.label, &key)
                .min_size([ui.available_width(), 21.0].into());
            let response = ui.add_enabled(cx.can(entry.command), button);
            if row == self.chosen && has_moved {
                response.scroll_to_me(None);
            }
            if response.on_hover_text(entry.help).clicked() {
                clicked = Some(entry.command);
            }
        }
        clicked
    }
}

impl Dialog for Palette {
    fn title(&self) -> &str {
        "Commands"
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        let take = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(take);
        let edit = TextEdit::singleline(&mut self.typed)
            .hint_text("Type to search")
            .desired_width(f32::INFINITY);
        let field = ui.add(edit).accessible_name("Search commands");
        field.request_focus();

        let found = matches(cx, &self.typed);
        if field.changed() {
            self.chosen = 0;
        } else if down {
            self.chosen += 1;
        } else if up {
            self.chosen = self.chosen.saturating_sub(1);
        }
        self.chosen = self.chosen.min(found.len().saturating_sub(1));

        let has_moved = up || down || field.changed();
        let list = ScrollArea::vertical()
            .max_height(LIST_HEIGHT)
            .min_scrolled_height(LIST_HEIGHT)
            .auto_shrink(false)
            .show(ui, |ui| self.list_ui(ui, cx, &found, has_moved));
        let chosen = found.get(self.chosen);
        let help = chosen.map_or("No command matches.", |entry| entry.help);
        widgets::line(ui, RichText::new(help).weak());

        let entered = chosen
            .map(|entry| entry.command)
            .filter(|&command| enter && cx.can(command));
        match list.inner.or(entered) {
            Some(command) => Reply::Accept(command.place()),
            None if is_clicked_outside(ui) => Reply::Cancel,
            None => Reply::Pending,
        }
    }

    fn accept(self: Box<Self>, cx: &ViewContext, place: usize) -> Next {
        cx.run(TABLE[place].command);
        None
    }
}
