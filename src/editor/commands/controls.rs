//! Buttons and menu rows that run commands, and panels whose size the preferences keep.

use egui::{Button, Panel, Rangef, Response, Ui};

use super::{Command, CommandRow, EditCommand, ViewContext};
use crate::editor::widgets;
use crate::editor::widgets::icons::{self, Icon};

/// The sizes that a panel can have, across the edge that is dragged.
#[derive(Clone, Copy)]
pub struct PanelSizes {
    pub least: f32,
    pub usual: f32,
    pub most: f32,
}

impl ViewContext<'_> {
    /// What a command does, with its key.
    fn tip(&self, ctx: &egui::Context, command: Command) -> String {
        let CommandRow { label, help, .. } = command.entry();
        let label = label.trim_end_matches('…');
        match self.keymap.first(ctx, command) {
            Some(key) => format!("{label}  ({key})\n{help}"),
            None => format!("{label}\n{help}"),
        }
    }

    /// Gives a widget a command's tooltip, and runs the command when it is clicked.
    pub fn bind(&self, response: Response, command: Command) {
        let tip_ui = |ui: &mut Ui| {
            ui.label(self.tip(ui.ctx(), command));
        };
        let response = response.on_hover_ui(tip_ui).on_disabled_hover_ui(tip_ui);
        if response.clicked() {
            self.run(command);
        }
    }

    pub fn button_ui(&self, ui: &mut Ui, command: Command, label: &str) {
        let button = Button::new(label)
            .selected(self.is_on(command))
            .wrap_mode(egui::TextWrapMode::Extend);
        self.bind(ui.add_enabled(self.can(command), button), command);
    }

    /// A tick box for a command that is a switch.
    pub fn switch_ui(&self, ui: &mut Ui, command: Command, label: &str) {
        let mut is_on = self.is_on(command);
        let switch = egui::Checkbox::new(&mut is_on, label);
        self.bind(ui.add_enabled(self.can(command), switch), command);
    }

    pub fn icon_ui(&self, ui: &mut Ui, command: Command, icon: Icon, side: f32) {
        let button = ui.add_enabled_ui(self.can(command), |ui| {
            widgets::icon_button(ui, icon, command.entry().label, side, self.is_on(command))
        });
        self.bind(button.inner, command);
    }

    /// A row of a menu, with a tick if the command is a switch that is on.
    pub fn item_ui(&self, ui: &mut Ui, command: Command) {
        let step = match command {
            Command::Edit(EditCommand::Undo) => self.open.undo_label,
            Command::Edit(EditCommand::Redo) => self.open.redo_label,
            _ => None,
        };
        let label = match step {
            Some(step) => format!("{} {}", command.entry().label, step.to_lowercase()),
            None => command.entry().label.to_owned(),
        };
        let key = self.keymap.first(ui.ctx(), command).unwrap_or_default();
        let button = Button::new((tick_room(), label)).shortcut_text(key);
        let response = ui.add_enabled(self.can(command), button);
        if self.is_on(command) {
            let middle = response.rect.left_center() + egui::vec2(9.0, 0.0);
            let rect = egui::Rect::from_center_size(middle, egui::Vec2::splat(11.0));
            icons::TICK.paint(ui.painter(), rect, ui.visuals().text_color());
        }
        self.bind(response, command);
    }

    /// Shows a panel that is as large as the user last left it. `side` is `Panel::left` or the like.
    pub fn resizable_ui(
        &self,
        ui: &mut Ui,
        side: fn(&'static str) -> Panel,
        name: &'static str,
        sizes: PanelSizes,
        contents: impl FnOnce(&mut Ui),
    ) {
        let room = ui.available_size();
        let range = Rangef::new(sizes.least, sizes.most.max(sizes.least));
        let kept = self.preferences.panels.get(name).copied();
        let panel = side(name)
            .resizable(true)
            .default_size(range.clamp(kept.unwrap_or(sizes.usual)))
            .size_range(range)
            .frame(widgets::padded(ui, 8, 6));
        panel.show(ui, |ui| {
            let rect = ui.available_rect_before_wrap();
            // What overflows must not push the panel's edge about.
            contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)));
            ui.advance_cursor_after_rect(rect);
        });
        let size = (room - ui.available_size()).max_elem().round();
        if ui.input(|input| input.pointer.any_released()) && kept != Some(size) {
            self.change_preferences(move |preferences| {
                preferences.panels.insert(name.to_owned(), size);
            });
        }
    }
}

/// The room at the left of a menu's row.
pub fn tick_room() -> egui::Atom<'static> {
    egui::AtomExt::atom_size(egui::Atom::default(), egui::vec2(12.0, 12.0))
}
