//! The list of touch-ups: which of them show on this seed, and what can be done about those that sleep.

use std::time::Duration;

use egui::{ScrollArea, Ui};
use rustc_hash::FxHashMap;

use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, icons, style};
use hedgerow_core::analysis::{TouchUpSummary, seeds_of_touch_ups};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{LevelKey, RoomIndex};
use hedgerow_core::words::capitalised;
use hedgerow_document::document::edits::touch_ups;
use hedgerow_document::live::Latest;

/// How many seeds are tried for a touch-up that no longer shows on the seed that it was made on.
const SEEDS_TRIED: u32 = 200;
/// The search waits for a pause in the editing.
const PAUSE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct TouchUpList {
    /// For each touch-up, by its room and number, a seed on which it shows.
    seeds: Latest<LevelKey, FxHashMap<(RoomIndex, u32), u32>>,
}

/// How many touch-ups sleep on the seed in view. None if the level has none at all.
pub fn sleeping(cx: &ViewContext) -> Option<usize> {
    cx.level().touch_ups().next()?;
    let derived = cx.derived();
    let generated = derived.as_ref().map(|derived| &derived.report.generated);
    Some(generated.map_or(0, |it| it.level.touch_ups().count() - it.touch_ups.len()))
}

impl TouchUpList {
    pub fn rest(&mut self) {
        self.seeds.clear();
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let Some(derived) = cx.derived() else { return };
        let generated = &derived.report.generated;
        let mut all = TouchUpSummary::all(generated);
        all.sort_by_key(|own| own.shown_in.is_some());
        let key = LevelKey::on_any_seed_and_decor(&generated.plan);
        if all.first().is_some_and(|first| first.shown_in.is_none()) {
            let most = if cx.facts.may_sweep { SEEDS_TRIED } else { 0 };
            self.seeds
                .want_after(cx.workers(), PAUSE, key.clone(), move |level, job| {
                    seeds_of_touch_ups(level, most, &|| job.progress.is_cancelled())
                });
        }
        let seeds = self.seeds.get(&key);
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical()
            .auto_shrink(false)
            .show_rows(ui, height, all.len(), |ui, rows| {
                for summary in &all[rows] {
                    let seed = seeds.map(|seeds| {
                        seeds
                            .get(&(generated.source_index(summary.room), summary.number))
                            .copied()
                    });
                    ui.horizontal(|ui| row_ui(ui, cx, generated, summary, seed));
                }
            });
    }
}

/// `seed` is None while the search goes on.
fn row_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    generated: &Generated,
    summary: &TouchUpSummary,
    seed: Option<Option<u32>>,
) {
    let room = &generated.level.graph.rooms[summary.room];
    let (id, number) = (room.id.clone(), summary.number);
    let (icon, colour, state) = match summary.shown_in {
        Some(_) => (icons::EYE, style::good(ui), "Shows"),
        None => (icons::SHUT_EYE, ui.visuals().weak_text_color(), "Sleeps"),
    };
    widgets::icon(ui, icon, colour);
    widgets::column(ui, 44.0, |ui| ui.label(state));
    widgets::sides(ui, |ui| {
        if widgets::small_icon_button(ui, icons::CROSS, "Delete this touch-up") {
            let id = id.clone();
            cx.edit("Delete touch-up", move |level| {
                touch_ups::remove(level, &id, number)
            });
        }
        if let Some(area) = summary.shown_in {
            if widgets::button(ui, "Show me", "Bring its room into view.") {
                cx.send(Action::ShowPlace(area.centre()));
            }
        } else {
            let tip = "Make it a touch-up of the cells that its room has on this seed.";
            if !generated.built(summary.room).steps.is_empty()
                && widgets::button(ui, "Wake it here", tip)
            {
                let generated = generated.clone();
                cx.edit("Wake touch-up", move |level| {
                    touch_ups::wake(level, &generated, &id, number)
                });
            }
            seed_ui(ui, cx, seed);
        }
        widgets::rest(ui, |ui| {
            let name = capitalised(&widgets::brief(room.label()));
            widgets::line(ui, format!("{name}: {}", summary.contents))
        });
    });
}

fn seed_ui(ui: &mut Ui, cx: &ViewContext, seed: Option<Option<u32>>) {
    match seed {
        Some(Some(seed)) => {
            if widgets::button(
                ui,
                &format!("Go to seed {seed}"),
                "Its room has the same cells on that seed.",
            ) {
                cx.send(Action::AdoptSeed(seed));
            }
        }
        Some(None) => {
            ui.weak("No seed found")
                .on_hover_text("Its room has other cells on every seed that was tried.");
        }
        None => {
            ui.weak("Looking for its seed…");
        }
    }
}
