//! One seed of the gallery: its picture, a few figures, and buttons to star and compare it.

use egui::{Align, Layout, TextureHandle, Ui, UiBuilder, Vec2};

use super::column::Column;
use super::compare::Compare;
use super::plate::Plate;
use crate::editor::commands::{Action, Command, View, ViewContext};
use crate::editor::widgets::{self, icons, value_text};
use hedgerow_core::analysis::RoomCount;
use hedgerow_core::condition::{ExtraMetric, Measure, Metric};
use hedgerow_core::level::Level;
use hedgerow_document::live::{SeedRow, Seeds};

pub struct Card<'a> {
    pub row: &'a SeedRow,
    pub size: Vec2,
    pub texture: Option<&'a TextureHandle>,
    /// The rooms are counted when the picture is drawn, so there is no count until then.
    pub rooms: Option<RoomCount>,
    pub columns: &'a [Column],
    pub sorted_by: Option<&'a Column>,
}

impl Card<'_> {
    pub fn ui(&self, ui: &mut Ui, cx: &ViewContext, compare: &mut Compare) {
        let level = cx.level();
        let seed = self.row.seed;
        let name = format!("Seed {seed}");
        let plate = Plate::show(ui, self.size, &name, seed == level.settings.seed);
        plate.paint_picture(ui, self.texture, !self.row.passes());
        plate.paint_title(ui, seed.to_string(), None);
        match self.failures(level).next() {
            Some(failure) => plate.paint_line(ui, failure, ui.visuals().error_fg_color),
            None => plate.paint_line(ui, self.figures(), ui.visuals().text_color()),
        }
        let buttons = UiBuilder::new()
            .max_rect(plate.caption.with_max_y(plate.caption.top() + 24.0))
            .layout(Layout::right_to_left(Align::Center));
        self.buttons_ui(&mut ui.new_child(buttons), cx, compare);

        let response = plate.response.on_hover_ui(|ui| self.details_ui(ui, level));
        if response.clicked() {
            cx.send(Action::AdoptSeed(seed));
        }
        if response.double_clicked() {
            cx.run(Command::View(View::Design));
        }
    }

    /// As many as fit, beginning with the one that the cards are sorted by.
    fn figures(&self) -> String {
        let find = |measure| self.columns.iter().find(|column| column.measure == measure);
        // Links that are the same on every seed settle the rooms and doors, so those would say nothing.
        let telling = if self.row.graph.is_none() {
            [Metric::Path, Metric::Rooms, Metric::Doors].map(Measure::Level)
        } else {
            [
                Measure::Extra(ExtraMetric::Tour),
                Measure::Level(Metric::Floor),
                Measure::Level(Metric::Path),
            ]
        };
        let others = telling
            .into_iter()
            .filter_map(find)
            .filter(|&column| Some(column) != self.sorted_by);
        let columns = self.sorted_by.into_iter().chain(others);
        let figures: Vec<String> = columns
            .flat_map(|column| self.named_values(column))
            .take(if self.size.x < 165.0 { 2 } else { 3 })
            .map(|(name, value)| format!("{name} {}", value_text(value)))
            .collect();
        figures.join(" · ")
    }

    /// The figure of a column, or for the count of rooms, that of the rooms and that of the halls.
    fn named_values<'c>(&self, column: &'c Column) -> Vec<(&'c str, Option<u32>)> {
        match self.rooms.filter(|_| column.counts_rooms()) {
            Some(RoomCount { rooms, halls: 0 }) => vec![("rooms", Some(rooms))],
            Some(RoomCount { rooms, halls }) => {
                vec![("rooms", Some(rooms)), ("halls", Some(halls))]
            }
            None => vec![(column.label(), column.value(self.row))],
        }
    }

    /// A line for each reason why the seed fails.
    fn failures(&self, level: &Level) -> impl Iterator<Item = String> {
        let elsewhere = self.row.failure_elsewhere.iter();
        let elsewhere = elsewhere.map(|(depth, reason)| format!("depth {depth}: {reason}"));
        let reasons = self.row.verdict.reasons(level).chain(elsewhere);
        reasons.map(|reason| widgets::brief(&reason))
    }

    fn buttons_ui(&self, ui: &mut Ui, cx: &ViewContext, compare: &mut Compare) {
        let seed = self.row.seed;
        ui.spacing_mut().item_spacing.x = 0.0;

        let is_starred = cx.level().stars.iter().any(|star| star.seed == seed);
        let icon = if is_starred {
            icons::STARRED
        } else {
            icons::STAR
        };
        let star = widgets::icon_button(ui, icon, &format!("Star seed {seed}"), 21.0, false)
            .on_hover_text("Keep this seed in the level, with a note.");
        if star.clicked() {
            cx.send(Action::ToggleStar(seed));
        }

        let seeds = Seeds {
            seed,
            ..Seeds::of(cx.level())
        };
        let name = format!("Compare seed {seed}");
        let add = widgets::icon_button(ui, icons::COMPARE, &name, 21.0, compare.has(seeds))
            .on_hover_text("Add it to the seeds under Compare.");
        if add.clicked() {
            compare.toggle(seeds);
        }
    }

    fn details_ui(&self, ui: &mut Ui, level: &Level) {
        egui::Grid::new("metrics")
            .min_row_height(0.0)
            .show(ui, |ui| {
                let columns = self.columns.iter();
                for (name, value) in columns.flat_map(|column| self.named_values(column)) {
                    ui.weak(widgets::brief(name));
                    ui.label(value_text(value));
                    ui.end_row();
                }
            });
        for failure in self.failures(level).take(8) {
            ui.colored_label(ui.visuals().error_fg_color, failure);
        }
    }
}
