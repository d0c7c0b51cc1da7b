//! Menus that put a condition together: a metric, then its rooms or its marker, and then what it must be.

use std::collections::BTreeSet;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, ScrollArea, Ui};

use super::{brief, button, hint, number};
use hedgerow_core::condition::{
    Condition, ExtraMetric, Measure, Metric, NamedMetric, Op, RoomMetric,
};
use hedgerow_core::level::{Kit, Level, RoomNames};

/// Further rooms and markers must be typed.
const MOST_ROWS: usize = 200;

#[derive(Default)]
pub struct ConditionMenu {
    value: u32,
}

impl ConditionMenu {
    pub fn ui(&mut self, ui: &mut Ui, level: &Level) -> Option<Condition> {
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let (response, menu) = MenuButton::new("…").config(config).ui(ui, |ui| {
            let chosen = rows_ui(ui, |ui| self.metrics_ui(ui, level));
            if chosen.is_some() {
                ui.close();
            }
            chosen
        });
        response
            .accessible_name("Metrics")
            .on_hover_text("Put a condition together from menus.");
        menu?.inner
    }

    fn metrics_ui(&mut self, ui: &mut Ui, level: &Level) -> Option<Condition> {
        let mut chosen = None;
        let extra = ExtraMetric::ALL.iter().copied().map(Measure::Extra);
        for measure in Metric::ALL.map(Measure::Level).into_iter().chain(extra) {
            chosen = chosen.or(submenu_ui(ui, &measure.to_string(), |ui| {
                self.value_ui(ui, measure)
            }));
        }
        for metric in RoomMetric::ALL {
            if level.graph.rooms.len() >= metric.arity() {
                let label = format!("{}(…)", metric.name());
                chosen = chosen.or(submenu_ui(ui, &label, |ui| {
                    self.rooms_ui(ui, level, metric, &[])
                }));
            }
        }
        chosen.or(submenu_ui(
            ui,
            &format!("{}(…)", NamedMetric::Markers.name()),
            |ui| self.markers_ui(ui, level),
        ))
    }

    fn rooms_ui(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        metric: RoomMetric,
        so_far: &[String],
    ) -> Option<Condition> {
        if so_far.len() == metric.arity() {
            return self.value_ui(ui, Measure::Room(metric, so_far.to_vec()));
        }
        rows_ui(ui, |ui| {
            let mut chosen = None;
            let names = RoomNames::of(level);
            for (index, room) in level.indexed_rooms().take(MOST_ROWS) {
                let is_plain = names.by_id_or_name(room.label()) == Ok(index);
                let word = if is_plain { room.label() } else { &*room.id };
                let rooms = [so_far, &[word.to_string()]].concat();
                let label = brief(room.label());
                chosen = chosen.or(submenu_ui(ui, &label, |ui| {
                    self.rooms_ui(ui, level, metric, &rooms)
                }));
            }
            chosen
        })
    }

    fn markers_ui(&mut self, ui: &mut Ui, level: &Level) -> Option<Condition> {
        let kit = Kit::of(level);
        let of_prefabs = kit
            .prefabs()
            .iter()
            .flat_map(|prefab| prefab.markers.iter());
        let mut names = BTreeSet::from(["key", "rat", "small_key"]);
        for marker in level.graph.markers.iter().chain(of_prefabs) {
            names.extend(marker.kind.name().map(|name| &**name));
        }
        rows_ui(ui, |ui| {
            let mut chosen = None;
            for name in names.into_iter().take(MOST_ROWS) {
                let measure = Measure::Named(NamedMetric::Markers, name.to_owned());
                chosen = chosen.or(submenu_ui(ui, &brief(name), |ui| {
                    self.value_ui(ui, measure)
                }));
            }
            chosen
        })
    }

    fn value_ui(&mut self, ui: &mut Ui, measure: Measure) -> Option<Condition> {
        ui.set_max_width(220.0);
        hint(ui, measure.meaning());
        let options = if measure.is_yes_or_no() {
            vec![
                ("Must be 1 (yes)".to_owned(), Op::Equal, 1),
                ("Must be 0 (no)".to_owned(), Op::Equal, 0),
            ]
        } else {
            ui.horizontal(|ui| {
                ui.label("Number");
                number(ui, "Number", &mut self.value, 0..=u32::MAX);
            });
            let words = [
                ("Exactly", Op::Equal),
                ("At least", Op::AtLeast),
                ("At most", Op::AtMost),
                ("Anything but", Op::NotEqual),
            ];
            let option = |(words, op)| (format!("{words} {}", self.value), op, self.value.into());
            words.map(option).to_vec()
        };
        let mut chosen = None;
        for (label, op, value) in options {
            let condition = Condition {
                measure: measure.clone(),
                op,
                value,
            };
            if button(ui, &label, &condition.to_string()) {
                chosen = Some(condition);
            }
        }
        chosen
    }
}

fn rows_ui<T>(ui: &mut Ui, rows: impl FnOnce(&mut Ui) -> T) -> T {
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.ctx().content_rect().height() * 0.8;
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, rows)
        .inner
}

fn submenu_ui(
    ui: &mut Ui,
    label: &str,
    contents: impl FnOnce(&mut Ui) -> Option<Condition>,
) -> Option<Condition> {
    ui.menu_button(label, contents).inner.flatten()
}
