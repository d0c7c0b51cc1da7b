//! Two to four seeds side by side, under one pan and zoom.

use std::sync::Arc;

use egui::{Color32, Rect, RichText, Ui, UiBuilder, vec2};

use super::gallery::value_text;
use crate::analysis::Difference;
use crate::condition::Metric;
use crate::editor::canvas::{self, Art, Pen, Tint, doors_in};
use crate::editor::panels::padded;
use crate::editor::style::{GOLD, ROSE};
use crate::editor::{Editor, icons, widgets};
use crate::layout::Generated;
use crate::level::Level;
use crate::live::{Derived, Latest, Live, Seeds, Subject};
use crate::scene::Layer;

const LETTERS: [&str; 4] = ["A", "B", "C", "D"];

struct Pane {
    seeds: Seeds,
    derived: Latest<Level, Arc<Derived>>,
    art: Art,
    tint: Tint,
}

impl Pane {
    fn new(seeds: Seeds) -> Self {
        Self {
            seeds,
            derived: Latest::default(),
            art: Art::default(),
            tint: Tint::default(),
        }
    }
}

#[derive(Default)]
pub struct Compare {
    panes: Vec<Pane>,
    hides_marks: bool,
}

impl Compare {
    pub fn title(&self) -> String {
        if self.panes.is_empty() {
            "Compare".to_owned()
        } else {
            format!("Compare {}", self.panes.len())
        }
    }

    pub fn has(&self, seeds: Seeds) -> bool {
        self.panes.iter().any(|pane| pane.seeds == seeds)
    }

    /// A fifth takes the place of the fourth.
    pub fn toggle(&mut self, seeds: Seeds) {
        if self.has(seeds) {
            return self.panes.retain(|pane| pane.seeds != seeds);
        }
        self.panes.truncate(LETTERS.len() - 1);
        self.panes.push(Pane::new(seeds));
    }

    /// Adds the first of the seeds after `from` that is not there yet.
    fn add(&mut self, from: Seeds, next: fn(Seeds) -> Seeds) {
        let free = std::iter::successors(Some(from), |&seeds| Some(next(seeds)))
            .find(|&seeds| !self.has(seeds));
        free.into_iter().for_each(|seeds| self.toggle(seeds));
    }

    pub fn rest(&mut self) {
        for pane in &mut self.panes {
            pane.derived.clear();
            pane.art = Art::default();
        }
    }
}

fn next_seed(seeds: Seeds) -> Seeds {
    Seeds {
        seed: seeds.seed.wrapping_add(1),
        ..seeds
    }
}

/// What each pane shows.
fn results(editor: &mut Editor) -> Vec<Option<Arc<Derived>>> {
    let (level, compare) = (editor.document.level(), &mut editor.workbench.compare);
    while compare.panes.len() < 2 {
        compare.add(Seeds::of(level), next_seed);
    }
    let result = |pane: &mut Pane| {
        let mut level = level.essence();
        pane.seeds.put_on(&mut level);
        pane.derived.want_soon(
            &editor.live.crew,
            level.clone(),
            Live::is_small(&level),
            |level, _| Some(Arc::new(Derived::of(level))),
        );
        pane.derived.get(&level).cloned()
    };
    compare.panes.iter_mut().map(result).collect()
}

/// Lays itself out from right to left.
pub fn buttons_ui(editor: &mut Editor, ui: &mut Ui) {
    let (own, compare) = (Seeds::of(editor.level()), &mut editor.workbench.compare);
    let first = compare.panes.first().map_or(own, |pane| pane.seeds);
    ui.add_enabled_ui(compare.panes.len() < LETTERS.len(), |ui| {
        if widgets::button(
            ui,
            "Add a decor seed",
            "Show the first layout with other flowers and variants.",
        ) {
            compare.add(first, |seeds| Seeds {
                decor: seeds.decor.wrapping_add(1),
                ..seeds
            });
        }
        if widgets::button(ui, "Add a seed", "Show one more layout.") {
            compare.add(first, next_seed);
        }
    });
    let mut marks = !compare.hides_marks;
    ui.checkbox(&mut marks, "Mark differences")
        .on_hover_text("Chequer the cells whose kind or room differs between A and the others, and ring such doors.");
    compare.hides_marks = !marks;
}

pub fn table_ui(editor: &mut Editor, ui: &mut Ui) {
    let results = results(editor);
    let failed = |derived: &Derived| {
        Some(
            derived
                .verdicts
                .iter()
                .filter(|verdict| !verdict.passes)
                .count() as u32,
        )
    };
    widgets::caption(ui, "Metrics");
    egui::Grid::new("compare")
        .striped(true)
        .min_col_width((130.0 / results.len() as f32 - 6.0).min(48.0))
        .min_row_height(17.0)
        .spacing([6.0, 2.0])
        .show(ui, |ui| {
            ui.label("");
            LETTERS[..results.len()]
                .iter()
                .for_each(|letter| drop(ui.strong(*letter)));
            ui.end_row();
            for metric in Metric::ALL.map(Some).into_iter().chain([None]) {
                ui.small(metric.map_or("failed checks", Metric::name))
                    .on_hover_text(metric.map_or("The level's checks that fail", Metric::meaning));
                let value = |derived: &Arc<Derived>| {
                    metric.map_or_else(|| failed(derived), |metric| derived.report.metrics[metric])
                };
                let values: Vec<_> = results
                    .iter()
                    .map(|result| result.as_ref().map(value))
                    .collect();
                for value in &values {
                    let text = RichText::new(value.map(value_text).unwrap_or_default()).size(11.5);
                    ui.label(if values.iter().all(|other| other == value) {
                        text.weak()
                    } else {
                        text.strong()
                    });
                }
                ui.end_row();
            }
        });
}

pub fn panes_ui(editor: &mut Editor, ui: &mut Ui) {
    let (results, room, size) = (
        results(editor),
        ui.available_rect_before_wrap(),
        editor.level().size(),
    );
    let part =
        |columns: usize| room.size() / vec2(columns as f32, results.len().div_ceil(columns) as f32);
    let scale =
        |columns: usize| (part(columns) / vec2(size.width as f32, size.height as f32)).min_elem();
    let columns = (1..=results.len())
        .filter(|&columns| part(columns).x >= 290.0)
        .max_by(|&a, &b| scale(a).total_cmp(&scale(b)))
        .unwrap_or(1);
    let (mut surfaces, mut closed) = (Vec::new(), None);
    for (place, letter) in LETTERS.iter().enumerate().take(results.len()) {
        let corner =
            room.min + part(columns) * vec2((place % columns) as f32, (place / columns) as f32);
        let mut ui = ui.new_child(
            UiBuilder::new()
                .id_salt(place)
                .max_rect(Rect::from_min_size(corner, part(columns)).shrink(1.0)),
        );
        let heading = |ui: &mut Ui| ui.horizontal(|ui| heading_ui(editor, ui, place)).inner;
        closed = closed.or(padded(&ui, 6, 3)
            .show(&mut ui, heading)
            .inner
            .then_some(place));
        surfaces.push(canvas::surface(&mut ui, &format!("Map {letter}")));
    }
    let active = surfaces
        .iter()
        .find(|surface| surface.dragged() || surface.hovered())
        .unwrap_or(&surfaces[0]);
    editor.canvas.camera.navigate(ui, active, true);
    for (place, (surface, derived)) in surfaces.iter().zip(&results).enumerate() {
        let (Some(derived), pen) = (derived, editor.canvas.camera.pen(ui, surface, size)) else {
            continue;
        };
        let (generated, compare) = (&derived.report.generated, &mut editor.workbench.compare);
        let (paint, decor, theme) = (
            &generated.level.paint,
            generated.level.looks.decor,
            &editor.themes.theme,
        );
        let subject = Subject {
            generated: Some((derived.serial, generated)),
            paint,
            decor,
            layers: &Layer::PICTURE,
            theme,
        };
        compare.panes[place]
            .art
            .paint(&pen, &subject, editor.canvas.camera.middle());
        if !compare.hides_marks {
            let others = if place == 0 {
                &results[1..]
            } else {
                &results[..1]
            };
            let others: Vec<_> = others
                .iter()
                .flatten()
                .map(|other| Difference(generated, &other.report.generated))
                .collect();
            differences(&pen, &mut compare.panes[place].tint, generated, &others);
        }
        canvas::markers(&pen, &mut editor.canvas.sprites, generated.layout.markers());
    }
    closed.map(|place| editor.workbench.compare.panes.remove(place));
}

/// Returns whether the pane is to be closed.
fn heading_ui(editor: &mut Editor, ui: &mut Ui, place: usize) -> bool {
    let (letter, panes) = (LETTERS[place], &mut editor.workbench.compare.panes);
    let (can_close, seeds) = (panes.len() > 2, &mut panes[place].seeds);
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.strong(letter);
    ui.weak("seed");
    widgets::number(
        ui,
        &format!("Seed of {letter}"),
        &mut seeds.seed,
        0..=u32::MAX,
    );
    ui.weak("decor");
    widgets::number(
        ui,
        &format!("Decor seed of {letter}"),
        &mut seeds.decor,
        0..=u32::MAX,
    );
    let (seeds, mut is_closed) = (*seeds, false);
    widgets::sides(ui, |ui| {
        is_closed =
            can_close && widgets::small_icon_button(ui, icons::CROSS, &format!("Remove {letter}"));
        let adopt = ui
            .add(egui::Button::new("Adopt").selected(seeds == Seeds::of(editor.level())))
            .accessible_name(format!("Adopt {letter}"));
        if adopt
            .on_hover_text("Make these the level's seeds.")
            .clicked()
        {
            editor.edit("Change seed", |level| seeds.put_on(level));
        }
    });
    is_closed
}

fn differences(pen: &Pen, tint: &mut Tint, own: &Generated, others: &[Difference]) {
    let view = pen.cells_from(4.0);
    // Half of a cell is tinted more strongly, which makes a pattern that needs no colour to be seen.
    let strength = |part: usize| if matches!(part, 0 | 3) { 0.55 } else { 0.25 };
    tint.paint_parts(pen, 2, |cell, part| {
        if others.iter().any(|other| other.at(cell)) {
            ROSE.gamma_multiply(strength(part))
        } else {
            Color32::TRANSPARENT
        }
    });
    for (_, door) in doors_in(&own.layout, view)
        .filter(|(_, door)| others.iter().any(|other| other.on(door.edge)))
    {
        pen.ring(
            pen.lens.screen_from_door(door),
            (pen.lens.cell * 0.6).max(4.0),
            GOLD,
        );
    }
}
