//! The metrics of the compared seeds, a column each. Rows that differ stand out.

use std::sync::Arc;

use egui::{Grid, RichText, Ui};

use super::{Compare, LETTERS};
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, value_text};
use hedgerow_core::analysis::RoomCount;
use hedgerow_core::condition::{ExtraMetric, Measure, Metric};
use hedgerow_document::live::{Derived, Live};

impl Compare {
    pub fn table_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let results = self.results(cx);
        widgets::caption(ui, "Metrics");
        let grid = Grid::new("compare")
            .striped(true)
            .min_col_width((130.0 / results.len() as f32 - 6.0).min(48.0))
            .min_row_height(17.0)
            .spacing([6.0, 2.0]);
        grid.show(ui, |ui| {
            ui.label("");
            for &letter in &LETTERS[..results.len()] {
                ui.strong(letter);
            }
            ui.end_row();
            for metric in Metric::ALL {
                if metric == Metric::Rooms {
                    rooms_and_halls_ui(ui, &results);
                    continue;
                }
                ui.small(metric.name()).on_hover_text(metric.meaning());
                values_ui(ui, &results, |derived| derived.report.metrics[metric]);
            }
            // On other levels the search for the tour may take longer than a frame.
            if Live::is_small(cx.level()) {
                let tour = ExtraMetric::Tour;
                ui.small(tour.name()).on_hover_text(tour.meaning());
                values_ui(ui, &results, |derived| {
                    derived.report.measure(&Measure::Extra(tour))
                });
            }
            ui.small("failures")
                .on_hover_text("Why the seed fails: its flaws, and the checks that do not hold");
            values_ui(ui, &results, |derived| Some(failures(derived)));
        });
    }
}

fn rooms_and_halls_ui(ui: &mut Ui, results: &[Option<Arc<Derived>>]) {
    let count = |derived: &Derived| RoomCount::of(derived.report.layout());
    ui.small("rooms")
        .on_hover_text("The level's rooms that have cells. In a check, rooms counts halls too.");
    values_ui(ui, results, |derived| Some(count(derived).rooms));
    ui.small("halls")
        .on_hover_text("Corridors, and other floor that no room owns");
    values_ui(ui, results, |derived| Some(count(derived).halls));
}

fn failures(derived: &Derived) -> u32 {
    let verdict = &derived.seed_verdict;
    (verdict.flaws.len() + verdict.failed_checks.len()) as u32
}

/// The rest of a row. A seed that is still growing has an empty place.
fn values_ui(
    ui: &mut Ui,
    results: &[Option<Arc<Derived>>],
    measure: impl Fn(&Derived) -> Option<u32>,
) {
    let mut texts = Vec::new();
    for result in results {
        texts.push(match result.as_deref() {
            Some(derived) => value_text(measure(derived)),
            None => String::new(),
        });
    }
    let are_alike = texts.iter().all(|text| *text == texts[0]);
    for text in texts {
        let text = RichText::new(text).size(11.5);
        ui.label(if are_alike {
            text.weak()
        } else {
            text.strong()
        });
    }
    ui.end_row();
}
