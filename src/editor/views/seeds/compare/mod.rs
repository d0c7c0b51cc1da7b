//! Two to four seeds side by side, under one pan and zoom. The first is compared with the others.

mod panes;
mod table;

use std::sync::Arc;

use egui::Ui;

use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, Art, Tint};
use hedgerow_art::tiling::Difference;
use hedgerow_core::level::LevelKey;
use hedgerow_document::live::{Derived, Latest, Live, Seeds};

const LETTERS: [&str; 4] = ["A", "B", "C", "D"];
const LEAST_PANES: usize = 2;

struct Pane {
    seeds: Seeds,
    derived: Latest<LevelKey, Arc<Derived>>,
    art: Art,
    tint: Tint,
    /// The serials of A's result and of this pane's, and whether those two differ slightly.
    likeness: Option<([u64; 2], bool)>,
}

impl Pane {
    fn new(seeds: Seeds) -> Self {
        Self {
            seeds,
            derived: Latest::default(),
            art: Art::default(),
            tint: Tint::default(),
            likeness: None,
        }
    }

    /// Whether this pane's result is near enough to A's for their differences to be worth marking.
    fn is_like(&mut self, first: &Derived, own: &Derived) -> bool {
        let serials = [first.serial, own.serial];
        match self.likeness {
            Some((known, is_like)) if known == serials => is_like,
            _ => {
                let is_like =
                    Difference(&first.report.generated, &own.report.generated).is_slight();
                self.likeness = Some((serials, is_like));
                is_like
            }
        }
    }

    /// The level on this pane's seeds, once it has been grown.
    fn result(&mut self, cx: &ViewContext) -> Option<Arc<Derived>> {
        let mut level = cx.level().clone();
        self.seeds.put_on(&mut level);
        let level = LevelKey::of(&level);
        let is_small = Live::is_small(&level);
        self.derived
            .want_soon(cx.workers(), level.clone(), is_small, |level, job| {
                Derived::of(level, None, &|| job.progress.is_cancelled()).map(Arc::new)
            });
        self.derived.get(&level).cloned()
    }
}

pub struct Compare {
    panes: Vec<Pane>,
    marks_differences: bool,
}

impl Default for Compare {
    fn default() -> Self {
        Self {
            panes: Vec::new(),
            marks_differences: true,
        }
    }
}

impl Compare {
    pub fn title(&self) -> String {
        match self.panes.len() {
            0 => "Compare".to_owned(),
            panes => format!("Compare {panes}"),
        }
    }

    pub fn has(&self, seeds: Seeds) -> bool {
        self.panes.iter().any(|pane| pane.seeds == seeds)
    }

    /// A fifth takes the place of the fourth.
    pub fn toggle(&mut self, seeds: Seeds) {
        if self.has(seeds) {
            self.panes.retain(|pane| pane.seeds != seeds);
        } else {
            self.panes.truncate(LETTERS.len() - 1);
            self.panes.push(Pane::new(seeds));
        }
    }

    pub fn rest(&mut self) {
        for pane in &mut self.panes {
            pane.derived.clear();
            pane.art = Art::default();
        }
    }

    /// Adds the first seed, from these on, that is not there yet.
    fn add_seed(&mut self, mut seeds: Seeds) {
        while self.has(seeds) {
            seeds.seed = seeds.seed.wrapping_add(1);
        }
        self.toggle(seeds);
    }

    fn add_decor_seed(&mut self, mut seeds: Seeds) {
        while self.has(seeds) {
            seeds.decor = seeds.decor.wrapping_add(1);
        }
        self.toggle(seeds);
    }

    /// What each pane shows.
    fn results(&mut self, cx: &ViewContext) -> Vec<Option<Arc<Derived>>> {
        while self.panes.len() < LEAST_PANES {
            self.add_seed(Seeds::of(cx.level()));
        }
        self.panes.iter_mut().map(|pane| pane.result(cx)).collect()
    }

    /// Lays itself out from right to left.
    pub fn buttons_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let first = match self.panes.first() {
            Some(pane) => pane.seeds,
            None => Seeds::of(cx.level()),
        };
        let has_room = self.panes.len() < LETTERS.len();
        ui.add_enabled_ui(has_room, |ui| {
            let tip = "Show the first layout with other flowers and variants.";
            if widgets::button(ui, "Add a decor seed", tip) {
                self.add_decor_seed(first);
            }
            if widgets::button(ui, "Add a seed", "Show one more layout.") {
                self.add_seed(first);
            }
        });
        let tip = "Chequer the cells, and ring the doors, that differ between A and each seed that is mostly like it.";
        ui.checkbox(&mut self.marks_differences, "Mark differences")
            .on_hover_text(tip);
    }
}
