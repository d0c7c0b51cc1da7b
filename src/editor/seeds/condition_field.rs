use egui::{Key, RectAlign, TextEdit, Ui};

use crate::condition::{Metric, RoomMetric};
use crate::editor::widgets;
use crate::level::{Level, RoomNames};
use crate::store::quoted;
use crate::words::capitalised;

/// A field for a condition, which offers the metrics and says what is wrong with what is typed.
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
        let response = ui.add(edit).accessible_name(name);
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.fault
            .take_if(|_| response.changed() || !response.has_focus());
        let menu = ui.menu_button("…", |ui| metrics_ui(ui, level));
        menu.response
            .accessible_name("Metrics")
            .on_hover_text("Choose a metric.");
        if let Some(start) = menu.inner.flatten() {
            self.typed = start;
            widgets::focus(ui, response.id, [self.typed.chars().count(); 2]);
        }
        let is_added = widgets::button(ui, "Add", "Add the condition (Enter).");
        if let Some(fault) = &self.fault {
            let popup = egui::Popup::from_response(&response)
                .kind(egui::PopupKind::Tooltip)
                .align(RectAlign::TOP_START)
                .width(300.0);
            popup.show(|ui| ui.colored_label(ui.visuals().error_fg_color, fault));
        }
        if !is_entered && !is_added {
            return None;
        }
        self.fault = RoomNames::of(level)
            .condition(&self.typed)
            .err()
            .map(|cause| capitalised(&cause));
        // What is typed next is another condition, and must not run commands.
        response.request_focus();
        self.fault
            .is_none()
            .then(|| std::mem::take(&mut self.typed).trim().to_owned())
    }
}

/// The start of a condition on the metric that is clicked.
fn metrics_ui(ui: &mut Ui, level: &Level) -> Option<String> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let plain = Metric::ALL.map(|metric| {
        (
            metric.name(),
            metric.meaning(),
            format!("{} >= ", metric.name()),
        )
    });
    let of_rooms = RoomMetric::ALL
        .into_iter()
        .filter(|metric| level.rooms.len() >= metric.arity())
        .map(|metric| {
            let rooms: Vec<String> = level
                .rooms
                .iter()
                .take(metric.arity())
                .map(|room| quoted(room.label()).to_string())
                .collect();
            (
                metric.name(),
                metric.meaning(),
                format!("{}({}) >= ", metric.name(), rooms.join(", ")),
            )
        });
    let row = |(name, meaning, start): (&str, &str, String)| {
        let name = if start.contains('(') {
            format!("{name}(…)")
        } else {
            name.to_owned()
        };
        widgets::button(ui, &name, meaning).then_some(start)
    };
    plain.into_iter().chain(of_rooms).filter_map(row).last()
}
