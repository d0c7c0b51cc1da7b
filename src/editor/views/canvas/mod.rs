//! The surface that the tools work on: its camera, the pointer over it, and the pictures it keeps.

mod gizmos;
mod minimap;
mod names;
mod picked;
mod pointer;
mod tags;

use egui::{LayerId, PointerButton, Ui};

use crate::document::edits::cells;
use crate::document::{Region, Spot};
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, Art, Camera, Lens, Pen, style};
use crate::grid::Cell;
use crate::level::PaintMap;
use crate::live::Subject;
use crate::scene::Layer;
use minimap::Minimap;
use names::Names;

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    /// That of the last frame.
    pub lens: Option<Lens>,
    /// Where the pointer last was on the map.
    pub last_spot: Option<Spot>,
    /// A cell that attention is drawn to, and since when.
    pub beacon: Option<(Cell, f64)>,
    pub(super) names: Names,
    /// Where the pointer is, while it is over the canvas.
    pointer: Option<Spot>,
    /// The button that went down on the canvas and is still down.
    held: Option<PointerButton>,
    /// What the canvas was last drawn on. Any other layer covers it.
    layer: Option<LayerId>,
    art: Art,
    minimap: Minimap,
}

/// What a press would paint, and the map as it would then be.
pub(super) struct Foresight {
    pub region: Region,
    pub paint: PaintMap,
}

impl Canvas {
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.pointer.map(Spot::cell)
    }

    pub fn last_cell(&self) -> Option<Cell> {
        self.last_spot.map(Spot::cell)
    }

    pub(super) fn rest(&mut self) {
        self.pointer = None;
        self.art = Art::default();
        self.minimap = Minimap::default();
        self.names = Names::default();
    }

    /// Takes the rest of a `Ui`, pans and zooms, and gives the pen for this frame.
    pub(super) fn surface_ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Pen {
        let response = widgets::surface(ui, "Map");
        self.camera.navigate(ui, &response, false);
        let pen = self.camera.pen(ui, &response, cx.level().size());
        self.lens = Some(pen.lens);
        self.layer = Some(ui.layer_id());
        // The map may have moved under the pointer.
        self.follow_hover(ui.ctx(), cx, &pen.lens);
        pen
    }

    pub(super) fn foresight(&self, ui: &Ui, cx: &ViewContext) -> Option<Foresight> {
        if cx.facts.is_choosing_cell {
            return None;
        }
        let modifiers = ui.input(|input| input.modifiers);
        let press = pointer::press_at(
            &self.lens?,
            self.pointer?,
            PointerButton::Primary,
            modifiers,
        );
        let (region, new_paint) = cx.tools().foresee(&cx.level().paint, press)?;
        let mut paint = cx.level().paint.clone();
        cells::paint(&mut paint, &region, new_paint);
        Some(Foresight { region, paint })
    }

    pub(super) fn paint_art(
        &mut self,
        pen: &Pen,
        cx: &ViewContext,
        paint: &PaintMap,
        layers: &'static [Layer],
    ) {
        let derived = cx.derived();
        let subject = Subject {
            generated: derived
                .as_ref()
                .map(|derived| (derived.serial, &derived.report.generated)),
            paint,
            decor: cx.level().looks.decor,
            layers,
            theme: cx.theme(),
        };
        let focus = self.last_cell().unwrap_or(self.camera.middle());
        pen.fill(pen.lens.size.area(), style::rgb(0x3a3d45));
        self.art.paint(pen, &subject, focus);
    }

    pub(super) fn minimap_ui(&mut self, ui: &Ui, cx: &ViewContext, lens: &Lens) {
        if !cx.preferences.minimap || lens.shows_all() {
            return;
        }
        let Some(derived) = cx.derived() else { return };
        if let Some(spot) = self.minimap.ui(ui, lens, &derived, cx.theme()) {
            self.camera.look_at(spot);
        }
    }
}
