//! The maps of the compared seeds, each under a heading with its two seeds.

use std::sync::Arc;

use egui::{Button, Color32, Rect, Ui, UiBuilder, vec2};

use super::{Compare, LEAST_PANES, LETTERS, Pane};
use crate::analysis::Difference;
use crate::editor::commands::ViewContext;
use crate::editor::views::markers;
use crate::editor::widgets::style::{GOLD, ROSE};
use crate::editor::widgets::{self, Camera, Pen, doors_in, icons};
use crate::grid::{Cell, Size};
use crate::layout::Generated;
use crate::live::{Derived, Seeds, Subject};
use crate::scene::Layer;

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

        let active = surfaces
            .iter()
            .find(|surface| surface.dragged() || surface.hovered());
        camera.navigate(ui, active.unwrap_or(&surfaces[0]), true);
        for (place, surface) in surfaces.iter().enumerate() {
            let pen = camera.pen(ui, surface, size);
            self.paint_pane(&pen, cx, &results, place, camera.middle());
        }
        if let Some(place) = closed {
            self.panes.remove(place);
        }
    }

    fn paint_pane(
        &mut self,
        pen: &Pen,
        cx: &ViewContext,
        results: &[Option<Arc<Derived>>],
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
            paint: &generated.level.paint,
            ground: &generated.level.ground,
            decor: generated.level.looks.decor,
            layers: &Layer::PICTURE,
            theme: cx.theme(),
        };
        pane.art.paint(pen, &subject, focus);
        if self.marks_differences {
            let others = if place == 0 {
                &results[1..]
            } else {
                &results[..1]
            };
            let differences: Vec<Difference> = others
                .iter()
                .flatten()
                .map(|other| Difference(generated, &other.report.generated))
                .collect();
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
