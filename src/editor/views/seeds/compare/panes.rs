//! The maps of the compared seeds, each under a heading with its two seeds.

use std::sync::Arc;

use egui::{Align, Button, Color32, Frame, Layout, Rect, Ui, UiBuilder, vec2};

use super::{Compare, LEAST_PANES, LETTERS, Pane};
use crate::editor::commands::ViewContext;
use crate::editor::views::markers;
use crate::editor::widgets::style::{GOLD, ROSE};
use crate::editor::widgets::{self, Camera, Pen, doors_in, icons};
use hedgerow_art::scene::Layer;
use hedgerow_art::tiling::Difference;
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::layout::Generated;
use hedgerow_document::live::{Derived, Seeds, Subject};

/// What a heading needs.
const LEAST_WIDTH: f32 = 290.0;

impl Compare {
    pub fn panes_ui(&mut self, ui: &mut Ui, cx: &ViewContext, camera: &mut Camera) {
        let results = self.results(cx);
        let size = cx.level().size();
        let rects = arrange(ui.available_rect_before_wrap(), results.len(), size);
        let can_close = self.panes.len() > LEAST_PANES;
        let mut surfaces = Vec::new();
        let mut closed = None;
        for (place, pane) in self.panes.iter_mut().enumerate() {
            let letter = LETTERS[place];
            let mut ui = ui.new_child(UiBuilder::new().id_salt(place).max_rect(rects[place]));
            let heading = widgets::padded(&ui, 6, 3).show(&mut ui, |ui| {
                ui.horizontal(|ui| pane.heading_ui(ui, cx, letter, can_close))
                    .inner
            });
            if heading.inner {
                closed = Some(place);
            }
            surfaces.push(widgets::surface(&mut ui, &format!("Map {letter}")));
        }

        let likeness = self.likeness(&results);
        let active = surfaces
            .iter()
            .find(|surface| surface.dragged() || surface.hovered());
        camera.navigate(ui, active.unwrap_or(&surfaces[0]), true);
        for (place, surface) in surfaces.iter().enumerate() {
            let pen = camera.pen(ui, surface, size);
            self.paint_pane(&pen, cx, &results, &likeness, place, camera.middle());
            if likeness[place] == Some(false) {
                unmarked_note_ui(ui, surface.rect);
            }
        }
        if let Some(place) = closed {
            self.panes.remove(place);
        }
    }

    /// For each pane, whether it is mostly like A. None for A itself, and for a pane that is not compared with A.
    fn likeness(&mut self, results: &[Option<Arc<Derived>>]) -> Vec<Option<bool>> {
        let first = results[0].as_ref().filter(|_| self.marks_differences);
        let mut likeness = vec![None];
        for (pane, result) in self.panes.iter_mut().zip(results).skip(1) {
            let pair = first.zip(result.as_ref());
            likeness.push(pair.map(|(first, own)| pane.is_like(first, own)));
        }
        likeness
    }

    fn paint_pane(
        &mut self,
        pen: &Pen,
        cx: &ViewContext,
        results: &[Option<Arc<Derived>>],
        likeness: &[Option<bool>],
        place: usize,
        focus: Cell,
    ) {
        let Some(derived) = &results[place] else {
            return;
        };
        let pane = &mut self.panes[place];
        let generated = &derived.report.generated;
        let subject = Subject {
            generated: Some((derived.serial, generated)),
            paint: &generated.level.layers.paint,
            ground: generated.level.layers.ground(),
            tiles: None,
            decor: generated.level.settings.looks.decor,
            layers: &Layer::PICTURE,
            theme: cx.theme(),
        };
        pane.art.paint(pen, cx.workers(), &subject, focus);
        let mut differences = Vec::new();
        for other in (0..results.len()).filter(|&other| likeness[other] == Some(true)) {
            // A is marked with its differences from all that are like it, and each of those with its own from A.
            if (place == 0 || place == other)
                && let (Some(first), Some(other)) = (&results[0], &results[other])
            {
                differences.push(Difference(&first.report.generated, &other.report.generated));
            }
        }
        if !differences.is_empty() {
            pane.paint_differences(pen, generated, &differences);
        }
        markers::paint(pen, cx.sprites, generated.layout.markers());
    }
}

impl Pane {
    /// Returns whether the pane is to be closed.
    fn heading_ui(&mut self, ui: &mut Ui, cx: &ViewContext, letter: &str, can_close: bool) -> bool {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.strong(letter);
        ui.weak("seed");
        let name = format!("Seed of {letter}");
        widgets::number(ui, &name, &mut self.seeds.seed, 0..=u32::MAX);
        ui.weak("decor");
        let name = format!("Decor seed of {letter}");
        widgets::number(ui, &name, &mut self.seeds.decor, 0..=u32::MAX);

        let seeds = self.seeds;
        let mut is_closed = false;
        widgets::sides(ui, |ui| {
            let tip = format!("Remove {letter}");
            is_closed = can_close && widgets::small_icon_button(ui, icons::CROSS, &tip);
            let adopt = ui
                .add(Button::new("Adopt").selected(seeds == Seeds::of(cx.level())))
                .accessible_name(format!("Adopt {letter}"))
                .on_hover_text("Make these the level's seeds.");
            if adopt.clicked() {
                cx.edit("Change seed", move |level| seeds.put_on(level));
            }
        });
        is_closed
    }

    fn paint_differences(&mut self, pen: &Pen, own: &Generated, differences: &[Difference]) {
        self.tint.paint_parts(pen, 2, |cell, part| {
            if !differences.iter().any(|difference| difference.at(cell)) {
                return Color32::TRANSPARENT;
            }
            // Two quarters are stronger, which makes a pattern that needs no colour to be seen.
            ROSE.gamma_multiply(if matches!(part, 0 | 3) { 0.55 } else { 0.25 })
        });
        let radius = (pen.lens.cell * 0.6).max(4.0);
        for (_, door) in doors_in(&own.layout, pen.cells_from(4.0)) {
            if differences
                .iter()
                .any(|difference| difference.on(door.edge))
            {
                pen.ring(pen.lens.screen_from_door(door), radius, GOLD);
            }
        }
    }
}

fn unmarked_note_ui(ui: &mut Ui, map: Rect) {
    let builder = UiBuilder::new()
        .max_rect(map.shrink(6.0))
        .layout(Layout::top_down(Align::Min));
    Frame::popup(ui.style()).show(&mut ui.new_child(builder), |ui| {
        ui.small("Too unlike A to mark the differences");
    });
}

/// Shares out the room in as many columns as show the maps largest.
fn arrange(room: Rect, panes: usize, map: Size) -> Vec<Rect> {
    let map = vec2(map.width as f32, map.height as f32);
    let pane_size =
        |columns: usize| room.size() / vec2(columns as f32, panes.div_ceil(columns) as f32);
    let scale = |columns: usize| (pane_size(columns) / map).min_elem();
    let columns = (1..=panes)
        .filter(|&columns| pane_size(columns).x >= LEAST_WIDTH)
        .max_by(|&a, &b| scale(a).total_cmp(&scale(b)))
        .unwrap_or(1);
    let size = pane_size(columns);
    let rect = |place: usize| {
        let corner = room.min + size * vec2((place % columns) as f32, (place / columns) as f32);
        Rect::from_min_size(corner, size).shrink(1.0)
    };
    (0..panes).map(rect).collect()
}
