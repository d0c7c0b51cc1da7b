//! What is asked of the seeds, and the search for it.
//!
//! Conditions go into the search, so a new one begins it again. Bands, which are chosen in the
//! histograms, only sift what has been found.

use std::ops::RangeInclusive;

use egui::{RichText, Ui};

use super::column::Column;
use super::sweep::{RangeForm, progress_ui};
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, ConditionField, icons, shell_word};
use hedgerow_core::analysis::Spelling;
use hedgerow_core::condition::Condition;
use hedgerow_core::level::{Level, LevelKey, RoomNames, RoomRef};
use hedgerow_core::store::Schedule;
use hedgerow_core::words::{count, number};
use hedgerow_document::live::{FoundSeeds, Latest, SeedRow, SeedSearch};
use hedgerow_document::sweep::SeedRange;

/// The values of a metric that a histogram's bar stands for.
#[derive(Clone, PartialEq)]
pub struct Band {
    pub column: Column,
    /// None stands for the seeds on which the metric has no value.
    pub values: Option<RangeInclusive<u32>>,
}

impl Band {
    fn holds(&self, row: &SeedRow) -> bool {
        match (&self.values, self.column.value(row)) {
            (Some(values), Some(value)) => values.contains(&value),
            (None, None) => true,
            _ => false,
        }
    }

    pub fn text(&self) -> String {
        let name = self.column.label();
        match &self.values {
            None => format!("{name} is none"),
            Some(values) if values.start() == values.end() => {
                format!("{name} is {}", values.start())
            }
            Some(values) => format!("{name} is {} to {}", values.start(), values.end()),
        }
    }
}

/// The order that found seeds are listed in.
#[derive(Default)]
pub struct Order {
    /// None goes by seed.
    pub column: Option<Column>,
    pub descending: bool,
}

impl Order {
    /// Seeds without a value come last, either way round.
    pub fn rank(&self, row: &SeedRow) -> i64 {
        let value = match &self.column {
            Some(column) => column.value(row),
            None => Some(row.seed),
        };
        match value {
            Some(value) if self.descending => -i64::from(value),
            Some(value) => i64::from(value),
            None => i64::MAX,
        }
    }
}

#[derive(Default)]
pub struct Query {
    conditions: Vec<String>,
    /// The conditions with their rooms looked up, which is done once for each state of the level.
    resolved: Vec<Condition<RoomRef>>,
    columns: Vec<Column>,
    resolved_for: Option<Level>,
    only_failing: bool,
    typed: ConditionField,
    /// At most one for each metric.
    bands: Vec<Band>,
    search: Option<SeedSearch>,
    found: Latest<SeedSearch, FoundSeeds>,
}

impl Query {
    fn result(&self) -> Option<&FoundSeeds> {
        self.found.get(self.search.as_ref()?)
    }

    /// What has been found for the level as it is now, in seed order.
    pub fn rows(&self) -> &[SeedRow] {
        match self.result() {
            Some(found) => &found.rows,
            None => &[],
        }
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub fn sifted(&self) -> impl Iterator<Item = &SeedRow> {
        let rows = self.rows().iter();
        rows.filter(|row| self.bands.iter().all(|band| band.holds(row)))
    }

    pub fn is_searching(&self) -> bool {
        self.found.progress().is_some()
    }

    pub fn pause(&mut self) {
        self.found.pause();
    }

    pub fn has_band(&self, band: &Band) -> bool {
        self.bands.contains(band)
    }

    pub fn toggle_band(&mut self, band: Band) {
        let was_chosen = self.has_band(&band);
        self.bands.retain(|other| other.column != band.column);
        if !was_chosen {
            self.bands.push(band);
        }
    }

    /// The arguments of `hedgerow` that list the same seeds.
    pub fn command(&self, file: &str, seeds: SeedRange, order: &Order) -> String {
        if self.only_failing {
            return format!("check {file} --seeds {seeds}");
        }
        let mut conditions = self.conditions.clone();
        for band in &self.bands {
            if let Some(values) = &band.values {
                conditions.push(format!("{} >= {}", band.column.name, values.start()));
                conditions.push(format!("{} <= {}", band.column.name, values.end()));
            }
        }
        let mut command = format!("seeds {file} --seeds {seeds}");
        for condition in conditions {
            command += &format!(" --where {}", shell_word(&condition));
        }
        if let Some(column) = &order.column {
            command += &format!(" --sort {}", shell_word(&column.name));
            if order.descending {
                command += " --desc";
            }
        }
        // No condition holds for none, so those rows are told by their empty last field.
        if let Some(band) = self.bands.iter().find(|band| band.values.is_none()) {
            if band.column.extra.is_some() {
                command += &format!(" --show {}", shell_word(&band.column.name));
            }
            command += " | grep ',$'";
        }
        command
    }

    pub fn form_ui(&mut self, ui: &mut Ui, cx: &ViewContext, range: &mut RangeForm) {
        widgets::caption(ui, "Search");
        range.ui(ui);
        self.conditions_ui(ui, cx.level());
        self.bands.retain(|band| !chip_ui(ui, &band.text()));
        ui.checkbox(&mut self.only_failing, "Only seeds that fail")
            .on_hover_text("Keep the seeds that are not playable, or that break a check.");
        self.follow_level(cx, range.seeds());
        self.tally_ui(ui, range.seeds());
    }

    fn conditions_ui(&mut self, ui: &mut Ui, level: &Level) {
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let width = ui.available_width() - 72.0;
            self.typed.ui(ui, "Where", level, width)
        });
        if let Some(condition) = row.inner {
            self.conditions.push(condition);
            self.resolved_for = None;
        }
        let before = self.conditions.len();
        self.conditions.retain(|text| !chip_ui(ui, text));
        if self.conditions.len() != before {
            self.resolved_for = None;
        }
    }

    fn follow_level(&mut self, cx: &ViewContext, range: SeedRange) {
        let level = cx.level();
        if self.resolved_for.as_ref() != Some(level) {
            self.resolve_conditions(cx);
        }
        let extras = self.columns.iter().filter(|column| column.extra.is_some());
        let search = SeedSearch {
            level: LevelKey::on_any_seed(level),
            range,
            conditions: self.resolved.clone(),
            only_failing: self.only_failing,
            extras: extras.map(|column| column.measure.clone()).collect(),
        };
        self.found
            .want_survey(cx.workers(), Schedule::NOW, search.clone());
        self.search = Some(search);
    }

    /// A condition on a room or a marker that the level does not have is taken off the list.
    fn resolve_conditions(&mut self, cx: &ViewContext) {
        let names = RoomNames::of(cx.level());
        self.resolved.clear();
        for text in std::mem::take(&mut self.conditions) {
            let condition = names.condition(&text).and_then(|condition| {
                let spelling = Spelling::of(cx.level(), cx.kit());
                spelling
                    .of_measure(&condition.measure)
                    .map_or(Ok(condition), Err)
            });
            match condition {
                Ok(condition) => {
                    self.resolved.push(condition);
                    self.conditions.push(text);
                }
                Err(cause) => cx.warn(format!("The search cannot ask for {text}: {cause}.")),
            }
        }
        self.columns = Column::all(cx.level(), &self.conditions);
        for band in std::mem::take(&mut self.bands) {
            let column = band.column.among(&self.columns);
            self.bands
                .extend(column.map(|column| Band { column, ..band }));
        }
        self.resolved_for = Some(cx.level().clone());
    }

    fn tally_ui(&mut self, ui: &mut Ui, range: SeedRange) {
        let tried = self.result().map_or(0, |found| found.tried);
        let matching = self.sifted().count();
        ui.label(format!("{} of {}", number(matching), count(tried, "seed")));
        let failing = self.sifted().filter(|row| !row.verdict.passes()).count();
        if failing > 0 {
            let text = format!("The level fails on {} of them", number(failing));
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
        if self.rows().len() >= SeedSearch::MOST_FOUND {
            let most = number(SeedSearch::MOST_FOUND);
            let text = format!("The search ends at {most} finds. Add a condition to look further.");
            widgets::hint(ui, &text);
        } else {
            progress_ui(ui, &mut self.found, tried == range.count());
        }
    }
}

/// Returns whether it is to be removed.
fn chip_ui(ui: &mut Ui, text: &str) -> bool {
    let row = ui.horizontal(|ui| {
        let is_removed = widgets::small_icon_button(ui, icons::CROSS, &format!("Remove {text}"));
        widgets::line(ui, RichText::new(text).monospace());
        is_removed
    });
    row.inner
}
