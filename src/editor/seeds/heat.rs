//! How often something happens on each cell, over many seeds.

use egui::{Align2, Color32, Ui, vec2};

use super::query::progress_ui;
use crate::analysis::{Heat, SeedRange};
use crate::editor::canvas::{self, Tint};
use crate::editor::{Editor, style, widgets};
use crate::level::RoomIndex;
use crate::level::{Level, Paint};
use crate::live::{HeatMap, Latest};
use crate::words::{count, number};

type Key = (Level, SeedRange, Heat);

pub struct HeatView {
    heat: Heat,
    map: Latest<Key, HeatMap>,
    tint: Tint,
}

impl Default for HeatView {
    fn default() -> Self {
        Self {
            heat: Heat::Floor,
            map: Latest::default(),
            tint: Tint::default(),
        }
    }
}

impl HeatView {
    pub fn rest(&mut self) {
        self.map.clear();
    }
}

fn key(editor: &Editor) -> Key {
    (
        editor.level().essence().with_seed(0),
        editor.workbench.query.range(),
        editor.workbench.heat.heat,
    )
}

fn share(seeds: u32, map: &HeatMap) -> String {
    format!(
        "{:.1}%",
        100.0 * f64::from(seeds) / f64::from(map.tried.max(1))
    )
}

pub fn form_ui(editor: &mut Editor, ui: &mut Ui) {
    let (level, view) = (editor.document.level(), &mut editor.workbench.heat);
    widgets::caption(ui, "How often a cell");
    let room = if let Heat::Room(room) = view.heat {
        room
    } else {
        RoomIndex::default()
    };
    let options = [
        (Heat::Floor, "is floor", "Floor or tunnel."),
        (
            Heat::Door,
            "has a door",
            "A door stands on one of its sides.",
        ),
        (
            Heat::Path,
            "lies on the path",
            "The shortest walk from start to exit.",
        ),
        (
            Heat::Room(room),
            "belongs to a room",
            "A room that you choose.",
        ),
    ];
    if room.index() >= level.rooms.len() && view.heat == Heat::Room(room) {
        view.heat = Heat::Floor;
    }
    widgets::choice(
        ui,
        &mut view.heat,
        options.into_iter().take(3 + level.rooms.len().min(1)),
    );
    if view.heat == Heat::Room(room) {
        view.heat = Heat::Room(widgets::rooms(ui, "Room", level, Some(room)).unwrap_or(room));
    }
    ui.separator();
    editor.workbench.query.range_ui(ui);
    let (key, view) = (key(editor), &mut editor.workbench.heat);
    view.map.want(
        &editor.live.crew,
        key.clone(),
        |(level, range, heat), job| HeatMap::run(level, *range, *heat, job),
    );
    let tried = view.map.get(&key).map_or(0, |map| {
        widgets::ramp(ui, ui.available_width());
        ui.horizontal(|ui| {
            ui.small("Rare");
            widgets::sides(ui, |ui| {
                drop(ui.small(format!(
                    "{} of {}",
                    share(map.most, map),
                    count(map.tried, "seed")
                )))
            });
        });
        map.tried
    });
    progress_ui(ui, &mut view.map, u64::from(tried) == key.1.count());
}

pub fn map_ui(editor: &mut Editor, ui: &mut Ui) {
    let (response, key) = (canvas::surface(ui, "Heat"), key(editor));
    editor.canvas.camera.navigate(ui, &response, true);
    let (pen, view) = (
        editor.canvas.camera.pen(ui, &response, key.0.size()),
        &mut editor.workbench.heat,
    );
    let Some(map) = view.map.get(&key) else {
        return;
    };
    let never = |paint| -> Color32 {
        style::rgb(if paint == Some(Paint::Wall) {
            0x30343d
        } else {
            0x1d2026
        })
    };
    view.tint.paint(&pen, |cell| match map.counts.get(cell) {
        0 => never(key.0.paint.get(cell)),
        seeds => style::ramp(seeds as f32 / map.most as f32),
    });
    pen.grid(1, style::INK.gamma_multiply(0.25));
    let pointed = response
        .hover_pos()
        .map(|pointer| pen.lens.spot_from_screen(pointer).cell());
    if let Some(cell) = pointed.filter(|&cell| pen.lens.size.contains(cell)) {
        let seeds = map.counts.get(cell);
        pen.frame(crate::grid::Area::of(cell), style::CHALK);
        let text = format!(
            "{cell}: {} of {}, {}",
            number(seeds),
            count(map.tried, "seed"),
            share(seeds, map)
        );
        pen.label(
            pen.rect(cell).center_top() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            &text,
            style::CHALK,
        );
    }
}
