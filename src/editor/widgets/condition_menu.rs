//! Menus that put a condition together: a metric, then its rooms or its marker, and then what it must be.

use std::collections::BTreeSet;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, ScrollArea, Ui};

use super::{brief, button, hint, number, plan_words};
use hedgerow_core::condition::{
    Condition, ExtraMetric, Measure, Metric, NamedMetric, Op, RoomMetric,
};
use hedgerow_core::level::{Kit, Level, RoomNames, Text};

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
        for metric in NamedMetric::ALL {
            let label = format!("{}(…)", metric.name());
            chosen = chosen.or(submenu_ui(ui, &label, |ui| {
                self.names_ui(ui, level, metric)
            }));
        }
        chosen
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
            for (label, word) in room_words(level).into_iter().take(MOST_ROWS) {
                let rooms = [so_far, &[word]].concat();
                chosen = chosen.or(submenu_ui(ui, &label, |ui| {
                    self.rooms_ui(ui, level, metric, &rooms)
                }));
            }
            chosen
        })
    }

    fn names_ui(&mut self, ui: &mut Ui, level: &Level, metric: NamedMetric) -> Option<Condition> {
        let names = counted_names(level, metric);
        rows_ui(ui, |ui| {
            if names.is_empty() {
                ui.weak("The level has none.");
            }
            let mut chosen = None;
            for name in names.into_iter().take(MOST_ROWS) {
                let label = match metric {
                    NamedMetric::Rooms => plan_words::name(&level.graph, &name),
                    NamedMetric::Markers | NamedMetric::Spent => brief(&name),
                };
                let measure = Measure::Named(metric, name.to_string());
                chosen = chosen.or(submenu_ui(ui, &label, |ui| self.value_ui(ui, measure)));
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

/// What can stand for one room in a condition, each with its label. In a plan, that is also any name that just one room
/// of a seed may answer to.
fn room_words(level: &Level) -> Vec<(String, String)> {
    let names = RoomNames::of(level);
    let mut words = Vec::new();
    for (index, room) in level.indexed_rooms().take(MOST_ROWS) {
        let is_plain = names.by_id_or_name(room.label()) == Ok(index);
        let word = if is_plain { room.label() } else { &room.id };
        words.push((brief(room.label()), word.to_string()));
    }
    if level.graph.is_a_plan() {
        let others = counted_names(level, NamedMetric::Rooms).into_iter();
        let others = others.filter(|name| names.by_id_or_name(name).is_err());
        words.extend(
            others.map(|name| (format!("The one {} room", brief(&name)), name.to_string())),
        );
    }
    words
}

/// All that a metric can count in a level.
fn counted_names(level: &Level, metric: NamedMetric) -> BTreeSet<Text> {
    let kit = Kit::of(level);
    match metric {
        NamedMetric::Spent => kit
            .tables()
            .iter()
            .map(|table| table.name.clone())
            .collect(),
        NamedMetric::Rooms => {
            let names = kit.room_names(&level.graph).into_iter();
            names.filter(|name| !name.contains('@')).cloned().collect()
        }
        NamedMetric::Markers => {
            let of_prefabs = kit
                .prefabs()
                .iter()
                .flat_map(|prefab| prefab.markers.iter());
            let kinds = of_prefabs
                .map(|marker| marker.kind.clone())
                .chain(kit.listed_kinds(&level.graph));
            let names = kinds
                .filter(|kind| kind.table().is_none())
                .filter_map(|kind| kind.name().cloned());
            names
                .chain(["key", "rat", "small_key"].map(Text::from))
                .collect()
        }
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
