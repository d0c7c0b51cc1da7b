//! The controls of a sweep over many seeds: which seeds, and how far it has got.

use egui::Ui;

use crate::editor::widgets::{self, field};
use hedgerow_document::live::Latest;
use hedgerow_document::sweep::SeedRange;

pub struct RangeForm {
    first: u32,
    count: u32,
}

impl Default for RangeForm {
    fn default() -> Self {
        Self {
            first: 0,
            count: 1000,
        }
    }
}

impl RangeForm {
    pub fn seeds(&self) -> SeedRange {
        SeedRange::counted(self.first, self.count)
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        field(ui, "First seed", "Where the range of seeds begins.", |ui| {
            widgets::number(ui, "First seed", &mut self.first, 0..=u32::MAX);
        });
        field(ui, "Seeds", "How many seeds are tried.", |ui| {
            let speed = f64::from(self.count) / 50.0;
            ui.add(widgets::drag(&mut self.count, 1..=u32::MAX).speed(speed))
                .accessible_name("Seeds to try")
                .on_hover_text("Seeds to try: drag, or click and type");
            if widgets::button(ui, "×10", "Try ten times as many.") {
                self.count = self.count.saturating_mul(10);
            }
        });
    }
}

/// Shows how far a sweep has got, and lets it be cancelled and begun again.
pub fn progress_ui<K: Clone + PartialEq + Send + 'static, T: Send + 'static>(
    ui: &mut Ui,
    sweep: &mut Latest<K, T>,
    is_whole: bool,
) {
    ui.horizontal(|ui| {
        if let Some(fraction) = sweep.progress() {
            if widgets::button(ui, "Cancel", "Stop here, and keep what has been found.") {
                sweep.stop();
            }
            widgets::progress(ui, fraction, ui.available_width());
        } else if !is_whole && widgets::button(ui, "Start again", "Try the whole range.") {
            sweep.restart();
        }
    });
}
