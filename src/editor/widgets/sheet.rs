//! The sheets of some tilesets, on which a click picks a tile and a drag picks a stamp.

use std::sync::Arc;

use egui::{Color32, Pos2, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};

use super::buttons::{icon_button, small_icon_button};
use super::icons::{self, Icon};
use super::lists::list;
use super::pictures::{WHOLE, fitted};
use super::style::{CHALK, GOLD, INK};
use super::text::brief;
use super::tile_pictures::{Atlas, id_at, paint_ground_for_tiles, paint_tile, place_of};
use hedgerow_art::theme::LoadedTileset;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Flips, Tile};
use hedgerow_document::document::theme::tiles::TileChoice;

/// The widths of a tile in points: the least at which a sheet is fitted to its room, and the most.
const LEAST_FITTED: f32 = 14.0;
const LARGEST: f32 = 96.0;
const ZOOM_STEP: f32 = 1.4;

/// The buttons that flip tiles, each with its name.
const FLIPS: [(Flips, Icon, &str); 3] = [
    (
        Flips::new(true, false, false),
        icons::LEFT_RIGHT,
        "Flip left to right",
    ),
    (
        Flips::new(false, true, false),
        icons::TOP_BOTTOM,
        "Flip top to bottom",
    ),
    (
        Flips::new(true, false, true),
        icons::ROTATE,
        "Turn clockwise",
    ),
];

#[derive(Default)]
pub struct SheetPicker {
    /// The place of the tileset that is shown.
    set: usize,
    /// The width of a tile in points, once the user has zoomed.
    zoom: Option<f32>,
    /// The tile on which the button went down.
    anchor: Option<Cell>,
    /// The first of the tiles that were last marked.
    followed: Option<Tile>,
}

impl SheetPicker {
    /// Fills the rest of a `Ui`. The `marked` tiles are framed, and the sheet turns to them when they change.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        tilesets: &[Arc<LoadedTileset>],
        marked: &[Tile],
    ) -> Option<TileChoice> {
        let is_new_mark = self.followed.as_ref() != marked.first();
        self.followed = marked.first().cloned();
        if let Some(tile) = marked.first().filter(|_| is_new_mark) {
            let place = tilesets.iter().position(|set| set.tileset.name == tile.set);
            self.set = place.unwrap_or(self.set);
        }
        self.set = self.set.min(tilesets.len().checked_sub(1)?);
        let zoom = ui.horizontal(|ui| self.bar_ui(ui, tilesets)).inner;

        let set = &tilesets[self.set];
        let atlas = Atlas::of(ui.ctx(), set);
        let (width, height) = set.tileset.tile_px;
        let shape = vec2(1.0, (height as f32 / width as f32).clamp(0.25, 4.0));
        let extent = shape * vec2(atlas.grid.width as f32, atlas.grid.height as f32);
        let fitting = ((ui.available_size() - Vec2::splat(2.0)) / extent).min_elem();
        let fitting = fitting.floor().clamp(LEAST_FITTED, LARGEST);
        let zoom = zoom
            * if ui.ui_contains_pointer() {
                ui.input(|input| input.zoom_delta())
            } else {
                1.0
            };
        if zoom != 1.0 {
            let zoomed = (self.zoom.unwrap_or(fitting) * zoom).min(LARGEST);
            self.zoom = (zoomed > LEAST_FITTED.min(fitting) / 2.0).then_some(zoomed);
        }
        let side = self.zoom.unwrap_or(fitting);
        let scroll = ScrollArea::both()
            .id_salt(("sheet", self.set))
            .auto_shrink(false);
        let shown = scroll.show(ui, |ui| {
            let (_, response) = ui.allocate_exact_size(extent * side, Sense::click_and_drag());
            response
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "The sheet"));
            let sheet = Sheet {
                set,
                atlas,
                response,
                tile: shape * side,
            };
            sheet.paint(ui, marked, is_new_mark);
            self.follow_pointer(ui, &sheet)
        });
        shown.inner
    }

    /// Returns by how much the sheet is to be enlarged.
    fn bar_ui(&mut self, ui: &mut Ui, tilesets: &[Arc<LoadedTileset>]) -> f32 {
        let name = |place: usize| brief(&tilesets[place].tileset.name);
        if tilesets.len() > 1 {
            self.set =
                list(ui, "Tileset", Some(self.set), tilesets.len(), name).unwrap_or(self.set);
        } else {
            super::rows::column(ui, 150.0, |ui| super::text::line(ui, name(0)));
        }
        let mut zoom = 1.0;
        super::rows::sides(ui, |ui| {
            if small_icon_button(ui, icons::PLUS, "Enlarge the sheet (Ctrl-wheel)") {
                zoom = ZOOM_STEP;
            }
            if small_icon_button(ui, icons::MINUS, "Shrink the sheet (Ctrl-wheel)") {
                zoom = 1.0 / ZOOM_STEP;
            }
        });
        zoom
    }

    fn follow_pointer(&mut self, ui: &Ui, sheet: &Sheet) -> Option<TileChoice> {
        let response = &sheet.response;
        let Some(pointer) = response.interact_pointer_pos() else {
            self.anchor = None;
            if let Some(pointer) = response.hover_pos() {
                sheet.frame(ui, Area::of(sheet.cell_at(pointer)), CHALK);
                sheet.enlarge(sheet.cell_at(pointer));
            }
            return None;
        };
        let pressed = ui
            .input(|input| input.pointer.press_origin())
            .unwrap_or(pointer);
        let anchor = *self.anchor.get_or_insert(sheet.cell_at(pressed));
        let area = Area::spanning(anchor, sheet.cell_at(pointer));
        sheet.frame(ui, area, CHALK);
        if !(response.clicked() || response.drag_stopped_by(egui::PointerButton::Primary)) {
            return None;
        }
        self.anchor = None;
        let placed = |cell: Cell| Some((sheet.tile_at(cell)?, cell.moved(-area.left, -area.top)));
        let tiles: Vec<_> = area.cells().filter_map(placed).collect();
        let adds = ui.input(|input| input.modifiers.shift);
        (!tiles.is_empty()).then_some(TileChoice { tiles, adds })
    }
}

/// Fills the rest of a `Ui` with all tiles of a tileset, only to be looked at.
pub fn whole_sheet(ui: &mut Ui, set: &Arc<LoadedTileset>) {
    let atlas = Atlas::of(ui.ctx(), set);
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let rect = fitted(atlas.texture.resolution_vec2(), room);
    let tile = rect.size() / vec2(atlas.grid.width as f32, atlas.grid.height as f32);
    Sheet {
        set,
        atlas,
        response: response.with_new_rect(rect),
        tile,
    }
    .paint(ui, &[], false);
}

/// A row of buttons that flip or turn some tiles. Gives the flips that are asked for.
pub fn flip_buttons(ui: &mut Ui) -> Option<Flips> {
    let mut asked = None;
    for (flips, icon, name) in FLIPS {
        if icon_button(ui, icon, name, 21.0, false)
            .on_hover_text(name)
            .clicked()
        {
            asked = Some(flips);
        }
    }
    asked
}

/// A sheet on the screen.
struct Sheet<'a> {
    set: &'a Arc<LoadedTileset>,
    atlas: Atlas,
    response: Response,
    /// The size of a tile in points.
    tile: Vec2,
}

impl Sheet<'_> {
    fn cell_at(&self, point: Pos2) -> Cell {
        let at = ((point - self.response.rect.min) / self.tile).floor();
        self.atlas
            .grid
            .area()
            .nearest(Cell::new(at.x as i32, at.y as i32))
    }

    fn tile_at(&self, cell: Cell) -> Option<Tile> {
        let id = id_at(
            &self.set.tileset,
            self.atlas.grid.area().position(cell) as u32,
        )?;
        Some(Tile::new(self.set.tileset.name.clone(), id))
    }

    fn rect(&self, area: Area) -> Rect {
        let corner = |x: i32, y: i32| self.response.rect.min + self.tile * vec2(x as f32, y as f32);
        Rect::from_min_max(corner(area.left, area.top), corner(area.right, area.bottom))
    }

    fn frame(&self, ui: &Ui, area: Area, colour: Color32) {
        for stroke in [(3.0, INK), (2.0, colour)] {
            ui.painter()
                .rect_stroke(self.rect(area), 0, stroke, StrokeKind::Inside);
        }
    }

    /// Shows a tile larger beside the pointer.
    fn enlarge(&self, cell: Cell) {
        let Some(tile) = self.tile_at(cell) else {
            return;
        };
        self.response.clone().on_hover_ui_at_pointer(|ui| {
            let (room, _) = ui.allocate_exact_size(Vec2::splat(64.0), Sense::hover());
            paint_tile(ui.painter(), std::slice::from_ref(self.set), &tile, room);
        });
    }

    fn paint(&self, ui: &Ui, marked: &[Tile], reveals_them: bool) {
        let (painter, whole) = (ui.painter(), self.response.rect);
        paint_ground_for_tiles(painter, whole);
        painter.image(self.atlas.texture.id(), whole, WHOLE, Color32::WHITE);
        let seen = whole.intersect(ui.clip_rect());
        let in_view = Area::spanning(self.cell_at(seen.min), self.cell_at(seen.max));
        let line = (1.0 / ui.pixels_per_point(), INK.gamma_multiply(0.35));
        for x in in_view.columns() {
            painter.vline(whole.left() + self.tile.x * x as f32, seen.y_range(), line);
        }
        for y in in_view.rows() {
            painter.hline(seen.x_range(), whole.top() + self.tile.y * y as f32, line);
        }
        let tileset = &self.set.tileset;
        let own = marked.iter().filter(|tile| tile.set == tileset.name);
        for (number, place) in own
            .filter_map(|tile| place_of(tileset, tile.id))
            .enumerate()
        {
            let area = Area::of(self.atlas.cell_of(place));
            self.frame(ui, area, GOLD);
            if number == 0 && reveals_them {
                ui.scroll_to_rect(self.rect(area), None);
            }
        }
    }
}
