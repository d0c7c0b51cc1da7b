//! Which part of the map is in view.

use egui::emath::GuiRounding;
use egui::{Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};

use crate::document::Spot;
use crate::grid::{Area, Cell, Edge, Size};
use crate::layout::Door;
use crate::tiling::CELL_PX;

/// The widths of a cell, in points, that the zoom keys stop at.
const STOPS: [f32; 19] = [
    0.05, 0.1, 0.2, 0.35, 0.5, 1.0, 2.0, 4.0, 6.0, 10.0, 14.0, 20.0, 30.0, 40.0, 60.0, 80.0, 120.0,
    160.0, 240.0,
];

/// Turns places on the map into places on the screen, for one frame.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub rect: Rect,
    pub size: Size,
    /// The width of a cell in points.
    pub cell: f32,
    pub pixels_per_point: f32,
    origin: Pos2,
}

impl Lens {
    pub fn screen_from_spot(&self, spot: Spot) -> Pos2 {
        self.origin + self.cell * vec2(spot.x, spot.y)
    }

    pub fn spot_from_screen(&self, point: Pos2) -> Spot {
        let Vec2 { x, y } = (point - self.origin) / self.cell;
        Spot { x, y }
    }

    pub fn screen_from_cell(&self, cell: Cell) -> Pos2 {
        self.screen_from_spot(Spot::middle_of(cell))
    }

    /// The top left of a cell. It lies on whole pixels, so that pictures side by side have no seam.
    pub fn screen_from_corner(&self, cell: Cell) -> Pos2 {
        self.screen_from_spot(Spot {
            x: cell.x as f32,
            y: cell.y as f32,
        })
        .round_to_pixels(self.pixels_per_point)
    }

    pub fn screen_from_area(&self, area: Area) -> Rect {
        let [min, max] = [area.origin(), Cell::new(area.right, area.bottom)]
            .map(|cell| self.screen_from_corner(cell));
        Rect { min, max }
    }

    pub fn screen_from_edge(&self, edge: Edge) -> [Pos2; 2] {
        edge.ends().map(|corner| self.screen_from_corner(corner))
    }

    pub fn screen_from_door(&self, door: &Door) -> Pos2 {
        let [a, b] = self.screen_from_edge(door.edge);
        a.lerp(b, 0.5)
    }

    /// The cells of the map that are in view.
    pub fn view(&self) -> Area {
        let [first, last] =
            [self.rect.min, self.rect.max].map(|corner| self.spot_from_screen(corner).cell());
        Area::spanning(first, last).intersection(self.size.area())
    }

    pub fn shows_all(&self) -> bool {
        self.rect
            .expand(1.0)
            .contains_rect(self.screen_from_area(self.size.area()))
    }
}

pub struct Camera {
    /// In cells.
    centre: Vec2,
    cell: f32,
    /// The whole map stays in view, however the window changes, until the user pans or zooms.
    is_fitted: bool,
    /// From the middle of the view to the pointer.
    anchor: Vec2,
    view: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Vec2::ZERO,
            cell: CELL_PX as f32,
            is_fitted: true,
            anchor: Vec2::ZERO,
            view: Vec2::ZERO,
        }
    }
}

impl Camera {
    pub fn fit(&mut self) {
        self.is_fitted = true;
    }

    pub fn percent(&self) -> f32 {
        100.0 * self.cell / CELL_PX as f32
    }

    pub fn middle(&self) -> Cell {
        Spot {
            x: self.centre.x,
            y: self.centre.y,
        }
        .cell()
    }

    fn zoom_to(&mut self, cell: f32) {
        let cell = cell.clamp(STOPS[0], STOPS[STOPS.len() - 1]);
        self.centre += self.anchor / self.cell - self.anchor / cell;
        (self.cell, self.is_fitted) = (cell, false);
    }

    pub fn zoom_to_actual_size(&mut self) {
        self.zoom_to(CELL_PX as f32);
    }

    pub fn step(&mut self, is_in: bool) {
        let (now, mut stops) = (self.cell, STOPS.into_iter());
        let next = if is_in {
            stops.find(|&stop| stop > now * 1.05)
        } else {
            stops.rfind(|&stop| stop < now / 1.05)
        };
        self.zoom_to(next.unwrap_or(now));
    }

    pub fn look_at(&mut self, spot: Spot) {
        (self.centre, self.is_fitted) = (vec2(spot.x, spot.y), false);
    }

    /// Pans to a cell, unless it is in view.
    pub fn keep_in_view(&mut self, cell: Cell) {
        let spot = Spot::middle_of(cell);
        let beyond = ((vec2(spot.x, spot.y) - self.centre) * self.cell).abs() - 0.45 * self.view;
        if !self.is_fitted && beyond.max_elem() > 0.0 {
            self.look_at(spot);
        }
    }

    /// Makes sure that a cell is in view, and large enough to be seen.
    pub fn reveal(&mut self, cell: Cell) {
        if self.cell < 6.0 {
            self.cell = 20.0;
            self.look_at(Spot::middle_of(cell));
        }
        self.keep_in_view(cell);
    }

    /// Follows the wheel, pinches and the drags that pan. Returns whether the pointer is for panning.
    pub fn navigate(&mut self, ui: &Ui, response: &Response, any_drag_pans: bool) -> bool {
        let has_space =
            ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused();
        let is_dragged = response.dragged_by(PointerButton::Middle)
            || (has_space || any_drag_pans) && response.dragged();
        let mut shift = if is_dragged {
            response.drag_delta()
        } else {
            Vec2::ZERO
        };
        self.anchor = response
            .hover_pos()
            .map_or(Vec2::ZERO, |pointer| pointer - response.rect.center());
        if response.hovered() {
            let (scroll, zoom) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            shift += scroll;
            if zoom != 1.0 {
                self.zoom_to(self.cell * zoom);
            }
        }
        if shift != Vec2::ZERO {
            (self.centre, self.is_fitted) = (self.centre - shift / self.cell, false);
        }
        if is_dragged || has_space && response.hovered() {
            ui.ctx().set_cursor_icon(if is_dragged {
                egui::CursorIcon::Grabbing
            } else {
                egui::CursorIcon::Grab
            });
        }
        is_dragged || has_space
    }

    pub fn lens(&mut self, ui: &Ui, rect: Rect, size: Size) -> Lens {
        let (map, pixels_per_point) = (
            vec2(size.width as f32, size.height as f32),
            ui.pixels_per_point(),
        );
        if self.is_fitted {
            let pixels = ((rect.size() - Vec2::splat(16.0)) / map)
                .min_elem()
                .clamp(0.01, 80.0)
                * pixels_per_point;
            // Cells of whole pixels are all of one size.
            self.cell = if pixels > 8.0 { pixels.floor() } else { pixels } / pixels_per_point;
            self.centre = map / 2.0;
        }
        (self.centre, self.view) = (self.centre.clamp(Vec2::ZERO, map), rect.size());
        let origin = (rect.center() - self.centre * self.cell).round_to_pixels(pixels_per_point);
        Lens {
            rect,
            size,
            cell: self.cell,
            pixels_per_point,
            origin,
        }
    }
}
