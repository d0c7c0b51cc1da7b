//! A field for a condition, which offers the metrics and says what is wrong with what is typed.

use egui::{Key, Popup, PopupKind, RectAlign, Response, TextEdit, Ui};

use super::{button, focus};
use crate::condition::{ExtraMetric, Metric, RoomMetric};
use crate::level::{Level, RoomNames};
use crate::store::quoted;
use crate::words::capitalised;

#[derive(Default)]
pub struct ConditionField {
    typed: String,
    fault: Option<String>,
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
        self.menu_ui(ui, &field, level);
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

    fn menu_ui(&mut self, ui: &mut Ui, field: &Response, level: &Level) {
        let menu = ui.menu_button("…", |ui| metrics_ui(ui, level));
        menu.response
            .accessible_name("Metrics")
            .on_hover_text("Choose a metric.");
        if let Some(start) = menu.inner.flatten() {
            let end = start.chars().count();
            self.typed = start;
            focus(ui, field.id, [end, end]);
        }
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

/// Gives the start of a condition on the metric that is clicked.
fn metrics_ui(ui: &mut Ui, level: &Level) -> Option<String> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut start = None;
    let usual = Metric::ALL.map(|metric| (metric.name(), metric.meaning()));
    let extra = ExtraMetric::ALL
        .iter()
        .map(|metric| (metric.name(), metric.meaning()));
    for (name, meaning) in usual.into_iter().chain(extra) {
        if button(ui, name, meaning) {
            start = Some(format!("{name} >= "));
        }
    }
    for metric in RoomMetric::ALL {
        if level.rooms.len() < metric.arity() {
            continue;
        }
        if button(ui, &format!("{}(…)", metric.name()), metric.meaning()) {
            let rooms = level.rooms.iter().take(metric.arity());
            let rooms: Vec<String> = rooms.map(|room| quoted(room.label()).to_string()).collect();
            start = Some(format!("{}({}) >= ", metric.name(), rooms.join(", ")));
        }
    }
    start
}
