//! What is asked of the seeds, and the search for it.
//!
//! Conditions go into the search, so a new one begins it again. Bands, which are chosen in the
//! histograms, only sift what has been found.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{RichText, Ui};

use super::column::Column;
use super::run::run_of;
use super::sweep::{RangeForm, progress_ui};
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, ConditionField, icons, shell_word, style};
use hedgerow_core::analysis::Spelling;
use hedgerow_core::condition::Condition;
use hedgerow_core::level::{Level, LevelKey, RoomNames, RoomRef};
use hedgerow_core::store::Schedule;
use hedgerow_core::words::{count, number};
use hedgerow_document::live::{FoundSeeds, Latest, LoadedRun, OtherFloors, SeedRow, SeedSearch};
use hedgerow_document::open_level::LiveRun;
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
    /// Without a column, the seeds are listed by their numbers.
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
    whole_runs: bool,
    /// The rest of the run with the conditions on it, and the run that this was made for.
    others: Arc<OtherFloors>,
    others_for: Option<Arc<LoadedRun>>,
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

    /// Whether all that it asks for is failures, and it has found none so far.
    fn finds_no_failure(&self) -> bool {
        self.only_failing && self.conditions.is_empty() && self.rows().is_empty()
    }

    /// What an empty gallery says. To find no failure is good news.
    pub fn why_nothing_is_found(&self, ui: &Ui) -> RichText {
        match self.result() {
            _ if self.is_searching() => "Searching…".into(),
            Some(found) if self.finds_no_failure() => {
                let what = if self.others_for.is_some() {
                    "run"
                } else {
                    "seed"
                };
                let text = format!("Nothing fails in {}.", count(found.tried, what));
                RichText::new(text).heading().color(style::good(ui))
            }
            _ => "No seed matches.".into(),
        }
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

    /// The arguments of `hedgerow` that list the same seeds. `floor` is the file with the depth in view.
    pub fn command(&self, (file, floor): (&str, &str), seeds: SeedRange, order: &Order) -> String {
        if self.others_for.is_some() {
            return format!("check {file} --seeds {seeds} --run");
        }
        if self.only_failing {
            return format!("check {floor} --seeds {seeds}");
        }
        let mut conditions = self.conditions.clone();
        for band in &self.bands {
            if let Some(values) = &band.values {
                conditions.push(format!("{} >= {}", band.column.name, values.start()));
                conditions.push(format!("{} <= {}", band.column.name, values.end()));
            }
        }
        let mut command = format!("seeds {floor} --seeds {seeds}");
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

    pub fn form_ui(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        range: &mut RangeForm,
        run: &mut LiveRun,
    ) {
        widgets::caption(ui, "Search");
        range.ui(ui);
        self.conditions_ui(ui, cx.level());
        self.bands.retain(|band| !chip_ui(ui, &band.text()));
        ui.checkbox(&mut self.only_failing, "Only seeds that fail")
            .on_hover_text("Keep the seeds that are not playable, or that break a check.");
        let has_floors = cx.level().leads_to_more_floors();
        if has_floors {
            let tip = "A seed passes if all of its floors do, and the conditions must hold on each. The pictures and figures are those of the depth in view.";
            ui.checkbox(&mut self.whole_runs, "Whole runs")
                .on_hover_text(tip);
        }
        let mut loaded = None;
        if has_floors && self.whole_runs {
            loaded = run_of(ui, cx, run);
            if loaded.is_none() {
                self.search = None;
                return self.pause();
            }
        }
        self.follow_level(cx, range.seeds(), loaded);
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

    fn follow_level(&mut self, cx: &ViewContext, range: SeedRange, run: Option<Arc<LoadedRun>>) {
        let level = cx.level();
        let is_stale = self.resolved_for.as_ref() != Some(level);
        if is_stale {
            self.resolve_conditions(cx);
        }
        if is_stale || run.as_ref().map(Arc::as_ptr) != self.others_for.as_ref().map(Arc::as_ptr) {
            let others = run
                .as_ref()
                .map(|run| self.other_floors(run, level.depth()));
            self.others = Arc::new(others.unwrap_or_default());
            self.others_for = run;
        }
        let extras = self.columns.iter().filter(|column| column.extra.is_some());
        let search = SeedSearch {
            level: LevelKey::on_any_seed(level),
            range,
            conditions: self.resolved.clone(),
            only_failing: self.only_failing,
            others: self.others.clone(),
            extras: extras.map(|column| column.measure.clone()).collect(),
        };
        self.found
            .want_survey(cx.workers(), Schedule::NOW, search.clone());
        self.search = Some(search);
    }

    /// All of a run but the floor in view. A later level is not held to a condition on a room that it lacks.
    fn other_floors(&self, loaded: &LoadedRun, depth: u32) -> OtherFloors {
        let conditions = loaded.for_each_floor(|level| {
            let names = RoomNames::of(level);
            Vec::from_iter(
                self.conditions
                    .iter()
                    .filter_map(|text| names.condition(text).ok()),
            )
        });
        let mut others = OtherFloors::default();
        for (place, (floor, conditions)) in loaded.run.floors().iter().zip(conditions).enumerate() {
            if !loaded.is_own(place) || floor.level.depth() != depth {
                others
                    .levels
                    .push(LevelKey::on_any_seed_and_decor(&floor.level));
                others.conditions.push(conditions);
            }
        }
        others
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
        self.columns = Column::all(cx.level(), cx.kit(), &self.conditions);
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
        if self.finds_no_failure() {
            ui.label(format!("{} tried", count(tried, "seed")));
        } else {
            ui.label(format!("{} of {}", number(matching), count(tried, "seed")));
        }
        let mut graphs = Vec::from_iter(self.sifted().filter_map(|row| row.graph));
        graphs.sort_unstable();
        graphs.dedup();
        if !graphs.is_empty() {
            let text = match graphs.len() {
                1 => "All have the same graph".to_owned(),
                graphs => format!("{} different graphs", number(graphs)),
            };
            let tip = "Two graphs are the same if their rooms are linked alike from the start, whatever the rooms and doors are.";
            ui.label(text).on_hover_text(tip);
        }
        let failing = self.sifted().filter(|row| !row.passes()).count();
        if failing > 0 {
            let what = if self.others_for.is_some() {
                "run"
            } else {
                "level"
            };
            let text = format!("The {what} fails on {} of them", number(failing));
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
