//! One table of commands feeds the menus, the keys, the tooltips, the palette and the help sheet.

mod actions;
mod keys;
mod run;
mod table;

use egui::{Button, Response, Ui};

#[cfg(any(test, feature = "internals"))]
pub use keys::parse as parse_key;
pub use keys::{Keymap, follow_keys};
pub use table::{Command, Entry, Group, TABLE};

use super::icons::{self, Icon};
use super::{Editor, widgets};

impl Editor {
    /// What a command does, with its key.
    pub(super) fn tip(&self, command: Command) -> String {
        let Entry { label, help, .. } = command.entry();
        let key = self
            .keymap
            .first(&self.ctx, command)
            .map(|key| format!("  ({key})"))
            .unwrap_or_default();
        format!("{}{key}\n{help}", label.trim_end_matches('…'))
    }

    /// Gives a widget a command's tooltip, and runs the command when it is clicked.
    pub(super) fn bind(&mut self, response: Response, command: Command) -> bool {
        let tip = |ui: &mut Ui| drop(ui.label(self.tip(command)));
        let is_clicked = response
            .on_hover_ui(tip)
            .on_disabled_hover_ui(tip)
            .clicked();
        if is_clicked {
            self.run(command);
        }
        is_clicked
    }

    pub(super) fn button_ui(&mut self, ui: &mut Ui, command: Command, label: &str) {
        let button = Button::new(label)
            .selected(self.is_on(command) == Some(true))
            .wrap_mode(egui::TextWrapMode::Extend);
        self.bind(ui.add_enabled(self.can(command), button), command);
    }

    pub(super) fn icon_ui(&mut self, ui: &mut Ui, command: Command, icon: Icon, side: f32) {
        let button = |ui: &mut Ui| {
            widgets::icon_button(
                ui,
                icon,
                command.entry().label,
                side,
                self.is_on(command) == Some(true),
            )
        };
        self.bind(ui.add_enabled_ui(self.can(command), button).inner, command);
    }

    /// A row of a menu, with a tick if the command is a switch that is on. Returns whether it was clicked.
    pub(super) fn item_ui(&mut self, ui: &mut Ui, command: Command) -> bool {
        let step = match command {
            Command::Undo => self.document.undo_label(),
            Command::Redo => self.document.redo_label(),
            _ => None,
        };
        let label = command.entry().label;
        let label = step.map_or_else(
            || label.to_owned(),
            |step| format!("{label} {}", step.to_lowercase()),
        );
        let button = Button::new((tick_room(), label))
            .shortcut_text(self.keymap.first(&self.ctx, command).unwrap_or_default());
        let response = ui.add_enabled(self.can(command), button);
        if self.is_on(command) == Some(true) {
            let rect = egui::Rect::from_center_size(
                response.rect.left_center() + egui::vec2(9.0, 0.0),
                [11.0; 2].into(),
            );
            icons::TICK.paint(ui.painter(), rect, ui.visuals().text_color());
        }
        self.bind(response, command)
    }
}

/// The room at the left of a menu's row.
pub fn tick_room() -> egui::Atom<'static> {
    egui::AtomExt::atom_size(egui::Atom::default(), egui::vec2(12.0, 12.0))
}
