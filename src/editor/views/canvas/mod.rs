//! The surface that the tools work on: its camera, the pointer over it, and the pictures it keeps.

mod drafts;
mod dropping;
mod gizmos;
mod minimap;
pub(super) mod names;
mod picked;
mod pointer;
mod press;
mod tags;
mod wires;

use egui::{Color32, DragAndDrop, LayerId, PointerButton, Ui};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, Art, Camera, Lens, Pen, style};
pub use drafts::sign_colour;
use hedgerow_art::scene::Layer;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::Level;
use hedgerow_document::document::{MapPoint, Material, Region, Tool};
use hedgerow_document::live::{NewTiles, Subject};
use minimap::Minimap;
use names::Names;

/// A fitted view shows at least this many cells each way from its middle.
const LEAST_REACH: i32 = 20;

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    /// That of the last frame.
    pub lens: Option<Lens>,
    /// Where the pointer last was on the map.
    pub last_spot: Option<MapPoint>,
    /// A cell that attention is drawn to, and since when.
    pub beacon: Option<(Cell, f64)>,
    pub(super) names: Names,
    /// Where the pointer is, while it is over the canvas.
    pointer: Option<MapPoint>,
    /// The button that went down on the canvas and is still down.
    held: Option<PointerButton>,
    /// What the canvas was last drawn on. Any other layer covers it.
    layer: Option<LayerId>,
    /// The serial and seed of the layout that the camera was last shown.
    framed: Option<(u64, u32)>,
    /// Whether a fitted view takes in the empty part of the map too.
    shows_whole_map: bool,
    art: Art,
    minimap: Minimap,
}

/// What a press would paint, and the map as it would then be.
pub(super) struct Foresight {
    region: Region,
    /// None for tiles.
    material: Option<Material>,
    pub level: Level,
}

impl Foresight {
    /// The art shows new paint by itself. New ground gets a tint.
    pub fn paint_over(&self, pen: &Pen, cx: &ViewContext) {
        if let Some(Material::Ground(name)) = &self.material
            && let Some(ground) = cx.kit().ground_index(name)
        {
            let (r, g, b) = cx.kit().ground(ground).colour;
            for strip in self.region.within(pen.cells_from(0.0)).strips() {
                pen.fill(strip, Color32::from_rgba_unmultiplied(r, g, b, 170));
            }
        }
        pen.outline(&self.region, style::CHALK);
    }
}

impl Canvas {
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.pointer.map(MapPoint::cell)
    }

    pub fn last_cell(&self) -> Option<Cell> {
        self.last_spot.map(MapPoint::cell)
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
        self.follow_rooms(cx);
        let pen = self.camera.pen(ui, &response, cx.level().size());
        self.lens = Some(pen.lens);
        self.layer = Some(ui.layer_id());
        // The map may have moved under the pointer.
        self.follow_hover(ui.ctx(), cx, &pen.lens);
        pen
    }

    pub(super) fn fit(&mut self, to_whole_map: bool) {
        self.shows_whole_map = to_whole_map;
        self.camera.fit();
        self.framed = None;
    }

    /// Never moves the map under a gesture, nor under a hand that paints or selects.
    fn follow_rooms(&mut self, cx: &ViewContext) {
        let Some(derived) = cx.open.live.fresh() else {
            return;
        };
        let level = derived.report.level();
        let tools = cx.tools();
        let is_in_hand = self.pointer.is_some()
            && (tools.tool.paints() || tools.tool == Tool::Tile)
            && self
                .framed
                .is_some_and(|(_, seed)| seed == level.settings.seed);
        let is_framed = self
            .framed
            .is_some_and(|(serial, _)| serial == derived.serial);
        if self.shows_whole_map || is_framed || tools.is_busy() || is_in_hand {
            return;
        }
        self.framed = Some((derived.serial, level.settings.seed));
        let layout = derived.report.layout();
        // A view that was fitted to linked rooms stays with those rooms when the links go, as they do in a bake.
        let rooms = if self.camera.is_on_a_part(level.size()) {
            layout.around_floor()
        } else {
            layout.inhabited()
        };
        // A few rooms need space round them, to drag the next one to.
        let space = Area::of(rooms.centre())
            .grown(LEAST_REACH)
            .intersection(level.size().area());
        self.camera.follow(rooms.union(space));
    }

    pub(super) fn foresight(&self, ui: &Ui, cx: &ViewContext) -> Option<Foresight> {
        if cx.facts.is_choosing_cell
            || cx.tools().aim.is_some()
            || DragAndDrop::has_any_payload(ui.ctx())
        {
            return None;
        }
        let modifiers = ui.input(|input| input.modifiers);
        let press = press::press_at(
            &self.lens?,
            self.pointer?,
            PointerButton::Primary,
            modifiers,
        );
        let derived = cx.derived();
        let generated = derived.as_ref().map(|derived| &derived.report.generated);
        if let Some((region, level)) =
            cx.tools()
                .foresee_tiles(cx.level(), cx.kit(), generated, press)
        {
            return Some(Foresight {
                region,
                material: None,
                level,
            });
        }
        let (region, material) = cx.tools().foresee(cx.level(), generated, press)?;
        let mut level = cx.level().clone();
        material.put(&mut level, &region);
        Some(Foresight {
            region,
            material: Some(material),
            level,
        })
    }

    /// `level` has the paint and the tiles that are shown.
    pub(super) fn paint_art(
        &mut self,
        pen: &Pen,
        cx: &ViewContext,
        level: &Level,
        layers: &[Layer],
    ) {
        let derived = cx.derived();
        // Only the Tile tool has the list that tells which layers are hidden.
        let tools = cx.tools();
        let switched = if tools.tool == Tool::Tile {
            &tools.tiles.switched[..]
        } else {
            &[]
        };
        let tiles = derived
            .as_ref()
            .and_then(|derived| NewTiles::of(level, &derived.report.generated, switched));
        let subject = Subject {
            generated: derived
                .as_ref()
                .map(|derived| (derived.serial, &derived.report.generated)),
            paint: &level.layers.paint,
            ground: cx.level().layers.ground(),
            tiles: tiles.as_ref(),
            decor: cx.level().settings.looks.decor,
            layers,
            theme: cx.theme(),
        };
        let focus = self.last_cell().unwrap_or(self.camera.middle());
        pen.fill(pen.lens.size.area(), style::rgb(0x3a3d45));
        self.art.paint(pen, cx.workers(), &subject, focus);
    }

    pub(super) fn minimap_ui(&mut self, ui: &Ui, cx: &ViewContext, lens: &Lens) {
        if !cx.preferences.minimap || lens.shows_all() || self.camera.is_on_a_part(lens.size) {
            return;
        }
        let Some(derived) = cx.derived() else { return };
        if let Some(spot) = self.minimap.ui(ui, lens, &derived, cx.theme()) {
            self.camera.look_at(spot);
        }
    }
}
