//! How often something happens on each cell, over many seeds.

use egui::{Color32, Ui};

use super::sweep::{RangeForm, progress_ui};
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, Camera, Labels, Pen, Tint, style};
use hedgerow_core::analysis::Heat;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Level, LevelKey, Marker, MarkerPlace, Paint, RoomIndex};
use hedgerow_core::store::Schedule;
use hedgerow_core::words::{count, number};
use hedgerow_document::live::{HeatMap, HeatRequest, Latest};
use hedgerow_document::sweep::SeedRange;

const NEVER: Color32 = style::rgb(0x1d2026);
const PAINTED_WALL: Color32 = style::rgb(0x30343d);

pub struct HeatView {
    heat: Heat,
    map: Latest<HeatRequest, HeatMap>,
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
        self.tint = Tint::default();
    }

    fn request(&self, level: &Level, seeds: SeedRange) -> HeatRequest {
        HeatRequest {
            level: LevelKey::on_any_seed(level),
            seeds,
            heat: self.heat,
        }
    }

    pub fn form_ui(&mut self, ui: &mut Ui, cx: &ViewContext, range: &mut RangeForm) {
        widgets::caption(ui, "How often a cell");
        self.choice_ui(ui, cx.level());
        ui.separator();
        range.ui(ui);

        let request = self.request(cx.level(), range.seeds());
        self.map
            .want_survey(cx.workers(), Schedule::NOW, request.clone());
        let mut tried = 0;
        if let Some(map) = self.map.get(&request) {
            scale_ui(ui, map);
            tried = u64::from(map.tried);
        }
        progress_ui(ui, &mut self.map, tried == request.seeds.count());
    }

    fn choice_ui(&mut self, ui: &mut Ui, level: &Level) {
        if matches!(self.heat, Heat::Room(room) if room.index() >= level.graph.rooms.len()) {
            self.heat = Heat::Floor;
        }
        if matches!(self.heat, Heat::Marker(marker) if marker >= level.graph.markers.len()) {
            self.heat = Heat::Floor;
        }
        let marker = match self.heat {
            Heat::Marker(marker) => marker,
            _ => 0,
        };
        let room = match self.heat {
            Heat::Room(room) => room,
            _ => RoomIndex::new(0),
        };
        let mut options = vec![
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
        ];
        if !level.graph.rooms.is_empty() {
            options.push((
                Heat::Room(room),
                "belongs to a room",
                "A room that you choose.",
            ));
        }
        if !level.graph.markers.is_empty() {
            options.push((
                Heat::Marker(marker),
                "has a marker",
                "One of the level's list that you choose.",
            ));
        }
        widgets::choice(ui, &mut self.heat, options);
        let name = |row: usize| marker_label(&level.graph.markers[row]);
        if self.heat == Heat::Marker(marker)
            && let Some(chosen) =
                widgets::list(ui, "Marker", Some(marker), level.graph.markers.len(), name)
        {
            self.heat = Heat::Marker(chosen);
        }
        if self.heat == Heat::Room(room)
            && let Some(chosen) = widgets::rooms(ui, "Room", level, Some(room))
        {
            self.heat = Heat::Room(chosen);
        }
    }

    pub fn map_ui(&mut self, ui: &mut Ui, cx: &ViewContext, camera: &mut Camera, seeds: SeedRange) {
        let level = cx.level();
        let response = widgets::surface(ui, "Heat");
        camera.navigate(ui, &response, true);
        let pen = camera.pen(ui, &response, level.size());
        let request = self.request(level, seeds);
        let Some(map) = self.map.get(&request) else {
            return;
        };
        self.tint.paint(&pen, |cell| match map.counts.get(cell) {
            0 if level.layers.paint.get(cell) == Some(Paint::Wall) => PAINTED_WALL,
            0 => NEVER,
            seeds => style::ramp(seeds as f32 / map.most as f32),
        });
        pen.grid(1, style::INK.gamma_multiply(0.25));
        if let Some(pointer) = response.hover_pos() {
            paint_share(&pen, map, pen.lens.spot_from_screen(pointer).cell());
        }
    }
}

fn marker_label(marker: &Marker) -> String {
    let name = marker
        .kind
        .name()
        .or(marker.kind.table())
        .map_or(marker.kind.word(), |name| name);
    widgets::brief(&match &marker.place {
        MarkerPlace::At(x, y) => format!("{name} at ({x}, {y})"),
        MarkerPlace::In(room) => format!("{name} in {room}"),
        MarkerPlace::Each(rooms) => format!("{name} in each {rooms}"),
        MarkerPlace::Any(any) => format!("{name} in {}", any.phrase()),
        MarkerPlace::Inside => name.to_owned(),
    })
}

fn share(seeds: u32, map: &HeatMap) -> String {
    let percent = 100.0 * f64::from(seeds) / f64::from(map.tried.max(1));
    format!("{percent:.1}%")
}

fn scale_ui(ui: &mut Ui, map: &HeatMap) {
    widgets::ramp(ui, ui.available_width());
    ui.horizontal(|ui| {
        ui.small("Rare");
        widgets::sides(ui, |ui| {
            ui.small(format!(
                "{} of {}",
                share(map.most, map),
                count(map.tried, "seed")
            ));
        });
    });
}

fn paint_share(pen: &Pen, map: &HeatMap, cell: Cell) {
    if !pen.lens.size.contains(cell) {
        return;
    }
    let seeds = map.counts.get(cell);
    let tried = count(map.tried, "seed");
    let text = format!(
        "{cell}: {} of {tried}, {}",
        number(seeds),
        share(seeds, map)
    );
    pen.frame(Area::of(cell), style::CHALK);
    let mut labels = Labels::new(&pen.painter);
    labels.place_above(pen.rect(cell), &text);
    labels.paint();
}
