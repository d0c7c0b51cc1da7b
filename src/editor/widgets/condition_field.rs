//! A field for a condition, which can be typed or put together from menus, and says what is wrong with what is typed.

use egui::{Key, Popup, PopupKind, RectAlign, Response, TextEdit, Ui};

use super::button;
use super::condition_menu::ConditionMenu;
use hedgerow_core::level::{Level, RoomNames};
use hedgerow_core::words::capitalised;

#[derive(Default)]
pub struct ConditionField {
    typed: String,
    fault: Option<String>,
    menu: ConditionMenu,
}

impl ConditionField {
    /// Gives a valid condition when one is entered.
    pub fn ui(&mut self, ui: &mut Ui, name: &str, level: &Level, width: f32) -> Option<String> {
        let edit = TextEdit::singleline(&mut self.typed)
            .id_salt(name)
            .hint_text(format!("{name}: path >= 40"))
            .desired_width(width);
        let field = ui.add(edit).accessible_name(name);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if field.changed() || !field.has_focus() {
            self.fault = None;
        }
        if let Some(chosen) = self.menu.ui(ui, level) {
            return Some(chosen.to_string());
        }
        let is_added = button(ui, "Add", "Add the condition (Enter).");
        if let Some(fault) = &self.fault {
            fault_ui(&field, fault);
        }
        if !is_entered && !is_added {
            return None;
        }
        // What is typed next is another condition, and must not run commands.
        field.request_focus();
        self.take_condition(level)
    }

    fn take_condition(&mut self, level: &Level) -> Option<String> {
        if let Err(cause) = RoomNames::of(level).condition(&self.typed) {
            self.fault = Some(capitalised(&cause));
            return None;
        }
        self.fault = None;
        Some(std::mem::take(&mut self.typed).trim().to_owned())
    }
}

fn fault_ui(field: &Response, fault: &str) {
    let popup = Popup::from_response(field)
        .kind(PopupKind::Tooltip)
        .align(RectAlign::TOP_START)
        .width(300.0);
    popup.show(|ui| ui.colored_label(ui.visuals().error_fg_color, fault));
}
