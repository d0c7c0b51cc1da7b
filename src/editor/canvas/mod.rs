//! The map in the middle of the window.

mod camera;
mod gizmos;
mod minimap;
mod pen;
mod pointer;
mod textures;

use egui::{PointerButton, Response, Sense, Ui};

pub use camera::{Camera, Lens};
pub use gizmos::markers;
pub use pen::{Pen, doors_in};
pub use textures::{Art, Sprites, Tint, upload};

use super::{Editor, View, grow, overlays, style};
use crate::document::edits::cells;
use crate::document::{Region, Spot};
use crate::grid::{Cell, Size};
use crate::level::PaintMap;
use crate::live::Subject;
use crate::scene::Layer;

/// A strip along a map's edge belongs to the handles that resize the panels.
const RIM: f32 = 5.0;

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    pub sprites: Sprites,
    /// Where the pointer is, while it is over the canvas.
    pub pointer: Option<Spot>,
    /// Where it last was on the map.
    pub last_spot: Option<Spot>,
    /// A cell that attention is drawn to, and since when.
    pub beacon: Option<(Cell, f64)>,
    /// That of the last frame.
    pub lens: Option<Lens>,
    art: Art,
    minimap: minimap::Minimap,
    held: Option<PointerButton>,
}

impl Canvas {
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.pointer.map(Spot::cell)
    }

    pub fn last_cell(&self) -> Option<Cell> {
        self.last_spot.map(Spot::cell)
    }
}

impl Editor {
    /// Brings a cell into view and draws the eye to it.
    pub(super) fn show_place(&mut self, cell: Cell) {
        if !self.is_drawing() {
            self.show_view(View::Design);
        }
        self.canvas.camera.reveal(cell);
        self.canvas.beacon = Some((cell, self.ctx.input(|input| input.time)));
    }
}

/// Takes the rest of a `Ui` for a map.
pub fn surface(ui: &mut Ui, name: &str) -> Response {
    let (id, rect) = ui.allocate_space(ui.available_size());
    let response = ui
        .interact(rect.shrink(RIM), id, Sense::CLICK | Sense::DRAG)
        .with_new_rect(rect);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
    ui.painter()
        .rect_filled(response.rect, 0, style::backdrop(ui));
    response
}

impl Camera {
    pub fn pen(&mut self, ui: &Ui, response: &Response, size: Size) -> Pen {
        Pen {
            painter: ui.painter_at(response.rect),
            lens: self.lens(ui, response.rect, size),
        }
    }
}

/// What a press would paint, and the map as it would then be.
fn foresight(editor: &Editor, ui: &Ui) -> Option<(Region, PaintMap)> {
    let (lens, spot) = (
        editor.canvas.lens?,
        editor.canvas.pointer.filter(|_| !editor.grow.is_choosing)?,
    );
    let press = pointer::press_at(
        &lens,
        lens.screen_from_spot(spot),
        PointerButton::Primary,
        ui.input(|input| input.modifiers),
    );
    let mut map = editor.level().paint.clone();
    let (region, paint) = editor.desk.foresee(&map, press)?;
    cells::paint(&mut map, &region, paint);
    Some((region, map))
}

pub fn view_ui(editor: &mut Editor, ui: &mut Ui) {
    let (response, size) = (surface(ui, "Map"), editor.level().size());
    let is_panning = editor.canvas.camera.navigate(ui, &response, false);
    let pen = editor.canvas.camera.pen(ui, &response, size);
    editor.canvas.lens = Some(pen.lens);
    pointer::follow(editor, ui, &pen.lens, is_panning);
    editor.follow_level();

    let (derived, foreseen) = (editor.live.derived(), foresight(editor, ui));
    let generated = derived.as_ref().map(|derived| &derived.report.generated);
    let (level, canvas) = (editor.document.level(), &mut editor.canvas);
    let layers: &[Layer] = match (
        editor.overlays.shows_caves_alone(),
        editor.preferences.hints,
    ) {
        (true, _) => &[Layer::Caves],
        (_, true) => &[Layer::Background, Layer::Caves, Layer::Doors, Layer::Hints],
        (_, false) => &Layer::PICTURE,
    };
    let subject = Subject {
        generated: derived
            .as_ref()
            .map(|derived| derived.serial)
            .zip(generated),
        paint: foreseen.as_ref().map_or(&level.paint, |(_, map)| map),
        decor: level.looks.decor,
        layers,
        theme: &editor.themes.theme,
    };
    pen.fill(size.area(), style::rgb(0x3a3d45));
    canvas.art.paint(
        &pen,
        &subject,
        canvas.last_cell().unwrap_or(canvas.camera.middle()),
    );

    if editor.view == View::Grow {
        grow::paint(editor, &pen);
    }
    if let Some(derived) = derived.as_ref().filter(|_| editor.shows_whole_layout()) {
        overlays::paint(editor, &pen, &derived.report);
    }
    if let Some(generated) = generated.filter(|_| editor.view == View::Design) {
        markers(&pen, &mut editor.canvas.sprites, generated.layout.markers());
    }
    gizmos::paint(editor, &pen, generated);
    foreseen
        .iter()
        .for_each(|(region, _)| pen.outline(region, style::CHALK));

    overlays::legend_ui(editor, ui, response.rect);
    if let Some(derived) = derived.filter(|_| editor.preferences.minimap && !pen.lens.shows_all()) {
        let Canvas {
            minimap, camera, ..
        } = &mut editor.canvas;
        minimap.ui(
            ui,
            camera,
            &pen.lens,
            (derived.serial, derived.report.layout()),
            &editor.themes.theme,
        );
    }
}
