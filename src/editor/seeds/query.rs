//! What is asked of the seeds, and the search for it.

use std::fmt::Write;
use std::ops::RangeInclusive;

use egui::Ui;

use super::ConditionField;
use super::gallery::Order;
use crate::analysis::SeedRange;
use crate::condition::Metric;
use crate::editor::report::quoted;
use crate::editor::widgets::{self, field};
use crate::editor::{Editor, icons};
use crate::level::{Level, RoomNames};
use crate::live::{Found, Latest, Row, Search};
use crate::words::{count, number};

/// The values of a metric that a histogram's bar stands for. None is the bar of no value.
pub type Band = Option<RangeInclusive<u32>>;

pub struct Query {
    first: u32,
    count: u32,
    conditions: Vec<String>,
    only_failing: bool,
    typed: ConditionField,
    /// These sift what has been found, and need no new search.
    pub bands: Vec<(Metric, Band)>,
    pub found: Latest<Search, Found>,
    search: Option<Search>,
}

impl Default for Query {
    fn default() -> Self {
        let (conditions, typed, bands, found) = Default::default();
        Self {
            first: 0,
            count: 1000,
            conditions,
            only_failing: false,
            typed,
            bands,
            found,
            search: None,
        }
    }
}

pub fn is_in(band: &Band, value: Option<u32>) -> bool {
    band.as_ref().map_or(value.is_none(), |band| {
        value.is_some_and(|value| band.contains(&value))
    })
}

pub fn band_text(metric: Metric, band: &Band) -> String {
    match band {
        None => format!("{} is none", metric.name()),
        Some(band) if band.start() == band.end() => {
            format!("{} is {}", metric.name(), band.start())
        }
        Some(band) => format!("{} is {} to {}", metric.name(), band.start(), band.end()),
    }
}

impl Query {
    pub fn range(&self) -> SeedRange {
        SeedRange::counted(self.first, self.count)
    }

    /// What has been found for the level as it is now, in seed order.
    pub fn rows(&self) -> &[Row] {
        self.search
            .as_ref()
            .and_then(|search| self.found.get(search))
            .map_or(&[], |found| &found.rows)
    }

    pub fn sifted(&self) -> impl Iterator<Item = &Row> {
        self.rows().iter().filter(|row| {
            self.bands
                .iter()
                .all(|(metric, band)| is_in(band, row.metrics[*metric]))
        })
    }

    pub fn command(&self, file: &str, order: Order) -> String {
        if self.only_failing {
            return format!("check {file} --seeds {}", self.range());
        }
        let mut command = format!("seeds {file} --seeds {}", self.range());
        let bounds = self
            .bands
            .iter()
            .filter_map(|(metric, band)| Some((metric.name(), band.as_ref()?)));
        let bounds = bounds.flat_map(|(name, band)| {
            [
                format!("{name} >= {}", band.start()),
                format!("{name} <= {}", band.end()),
            ]
        });
        for condition in self.conditions.iter().cloned().chain(bounds) {
            let _ = write!(command, " --where {}", quoted(&condition));
        }
        if let Some(metric) = order.metric {
            let _ = write!(
                command,
                " --sort {}{}",
                metric.name(),
                if order.descending { " --desc" } else { "" }
            );
        }
        // No condition holds for none, so those rows are told by their empty last field.
        command
            + if self.bands.iter().any(|(_, band)| band.is_none()) {
                " | grep ',$'"
            } else {
                ""
            }
    }

    pub fn range_ui(&mut self, ui: &mut Ui) {
        field(ui, "First seed", "Where the range of seeds begins.", |ui| {
            widgets::number(ui, "First seed", &mut self.first, 0..=u32::MAX)
        });
        field(ui, "Seeds", "How many seeds are tried.", |ui| {
            let speed = f64::from(self.count) / 50.0;
            let drag = ui
                .add(widgets::drag(&mut self.count, 1..=u32::MAX).speed(speed))
                .accessible_name("Seeds to try");
            drag.on_hover_text("Seeds to try: drag, or click and type");
            if widgets::button(ui, "×10", "Try ten times as many.") {
                self.count = self.count.saturating_mul(10);
            }
        });
    }

    fn search(&self, level: &Level) -> Search {
        let names = (!self.conditions.is_empty()).then(|| RoomNames::of(level));
        let conditions = self
            .conditions
            .iter()
            .filter_map(|text| names.as_ref()?.condition(text).ok())
            .collect();
        Search {
            level: level.essence().with_seed(0),
            range: self.range(),
            conditions,
            only_failing: self.only_failing,
        }
    }
}

pub fn form_ui(editor: &mut Editor, ui: &mut Ui) {
    let (level, query) = (editor.document.level(), &mut editor.workbench.query);
    widgets::caption(ui, "Search");
    query.range_ui(ui);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let condition = query
            .typed
            .ui(ui, "Where", level, ui.available_width() - 72.0);
        query.conditions.extend(condition);
    });
    // A condition on a room that has gone since would be left out without a word.
    query
        .conditions
        .retain(|text| RoomNames::of(level).condition(text).is_ok() && !chip_ui(ui, text));
    query
        .bands
        .retain(|(metric, band)| !chip_ui(ui, &band_text(*metric, band)));
    query.only_failing &= !level.checks.is_empty();
    let failing = ui.add_enabled(
        !level.checks.is_empty(),
        egui::Checkbox::new(&mut query.only_failing, "Only where a check fails"),
    );
    failing
        .on_hover_text("Keep the seeds that break the level's checks.")
        .on_disabled_hover_text("The level has no checks.");

    let search = query.search(level);
    query
        .found
        .want(&editor.live.crew, search.clone(), Search::run);
    let tried = query.found.get(&search).map_or(0, |found| found.tried);
    query.search = Some(search);
    ui.label(format!(
        "{} of {}",
        number(query.sifted().count()),
        count(tried, "seed")
    ));
    let failing = query.sifted().filter(|row| !row.failed.is_empty()).count();
    if failing > 0 {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("A check fails on {} of them", number(failing)),
        );
    }
    if query.rows().len() >= Search::MOST_FOUND {
        widgets::hint(
            ui,
            &format!(
                "The search ends at {} finds. Add a condition to look further.",
                number(Search::MOST_FOUND)
            ),
        );
    } else {
        let is_whole = tried == query.range().count();
        progress_ui(ui, &mut query.found, is_whole);
    }
}

/// Shows how far a sweep has got, and lets it be cancelled and begun again.
pub fn progress_ui<K: Clone + PartialEq + Send + 'static, T: Send + 'static>(
    ui: &mut Ui,
    sweep: &mut Latest<K, T>,
    is_whole: bool,
) {
    ui.horizontal(|ui| match sweep.progress() {
        Some(fraction) => {
            if widgets::button(ui, "Cancel", "Stop here, and keep what has been found.") {
                sweep.stop();
            }
            widgets::progress(ui, fraction, ui.available_width());
        }
        None if !is_whole && widgets::button(ui, "Start again", "Try the whole range.") => {
            sweep.restart()
        }
        None => {}
    });
}

/// Returns whether it is to be removed.
fn chip_ui(ui: &mut Ui, text: &str) -> bool {
    let chip = |ui: &mut Ui| {
        let is_removed = widgets::small_icon_button(ui, icons::CROSS, &format!("Remove {text}"));
        widgets::line(ui, egui::RichText::new(text).monospace());
        is_removed
    };
    ui.horizontal(chip).inner
}
