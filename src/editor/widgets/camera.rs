//! Which part of a map is in view, and the input that pans and zooms it.

use egui::emath::GuiRounding;
use egui::{Context, CursorIcon, Key, PointerButton, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

use super::{Lens, Pen, style};
use hedgerow_art::tiling::CELL_PX;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_document::document::MapPoint;

/// A strip along a surface's edge belongs to the handles that resize the panels.
pub const SURFACE_RIM: f32 = 5.0;

/// The widths of a cell, in points, that the zoom keys stop at.
const STOPS: [f32; 19] = [
    0.05, 0.1, 0.2, 0.35, 0.5, 1.0, 2.0, 4.0, 6.0, 10.0, 14.0, 20.0, 30.0, 40.0, 60.0, 80.0, 120.0,
    160.0, 240.0,
];

/// Takes the rest of a `Ui` for a map.
pub fn surface(ui: &mut Ui, name: &str) -> Response {
    let (id, rect) = ui.allocate_space(ui.available_size());
    let response = ui
        .interact(rect.shrink(SURFACE_RIM), id, Sense::CLICK | Sense::DRAG)
        .with_new_rect(rect);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
    ui.painter().rect_filled(rect, 0, style::backdrop(ui));
    response
}

pub struct Camera {
    /// In cells.
    centre: Vec2,
    /// The width of a cell in points.
    cell: f32,
    /// The whole map stays in view, however the window changes, until the user pans or zooms.
    is_fitted: bool,
    /// What is fitted in place of the whole map, if most of that is empty.
    subject: Option<Area>,
    /// The part that was last followed. It may lie beside the subject, where the view had space to spare.
    followed: Area,
    /// From the middle of the view to the pointer.
    anchor: Vec2,
    /// The size of the view in points.
    view: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Vec2::ZERO,
            cell: CELL_PX as f32,
            is_fitted: true,
            subject: None,
            followed: Area::default(),
            anchor: Vec2::ZERO,
            view: Vec2::ZERO,
        }
    }
}

impl Camera {
    pub fn fit(&mut self) {
        self.is_fitted = true;
        self.subject = None;
    }

    /// While the view is fitted, keeps a part of the map in it. The view moves only when that
    /// part leaves it or becomes much smaller, so that it holds still under most edits.
    pub fn follow(&mut self, part: Area) {
        self.followed = part;
        let holds = self.subject.is_some_and(|old| {
            let seen = Rect::from_center_size(self.centre.to_pos2(), self.view / self.cell);
            let corners = [part.origin(), Cell::new(part.right, part.bottom)];
            let is_seen = corners.iter().all(|corner| {
                seen.expand(2.0)
                    .contains(pos2(corner.x as f32, corner.y as f32))
            });
            is_seen && 2 * part.size().cells() > old.size().cells()
        });
        if !holds {
            self.subject = Some(part);
        }
    }

    /// Draws other seeds, whose rooms may lie anywhere on the map. A fitted view then has all of it.
    pub fn without_subject(&mut self, draw: impl FnOnce(&mut Self)) {
        let subject = self.subject.take();
        draw(self);
        self.subject = subject;
    }

    /// Whether the view is fitted to a part of the map, and not to all of it.
    pub fn is_on_a_part(&self, size: Size) -> bool {
        self.is_fitted && self.subject.is_some_and(|part| part != size.area())
    }

    pub fn percent(&self) -> f32 {
        100.0 * self.cell / CELL_PX as f32
    }

    pub fn middle(&self) -> Cell {
        let Vec2 { x, y } = self.centre;
        MapPoint { x, y }.cell()
    }

    fn zoom_to(&mut self, cell: f32) {
        let cell = cell.clamp(STOPS[0], STOPS[STOPS.len() - 1]);
        self.centre += self.anchor / self.cell - self.anchor / cell;
        self.cell = cell;
        self.is_fitted = false;
    }

    pub fn zoom_to_actual_size(&mut self) {
        self.zoom_to(CELL_PX as f32);
    }

    /// Zooms in or out to the next stop.
    pub fn step(&mut self, is_in: bool) {
        let now = self.cell;
        let next = if is_in {
            STOPS.into_iter().find(|&stop| stop > now * 1.05)
        } else {
            STOPS.into_iter().rfind(|&stop| stop < now / 1.05)
        };
        self.zoom_to(next.unwrap_or(now));
    }

    pub fn look_at(&mut self, spot: MapPoint) {
        self.centre = vec2(spot.x, spot.y);
        self.is_fitted = false;
    }

    /// The middle of the view in cells, and the width of a cell. None while the view is fitted.
    pub fn place(&self) -> Option<[f32; 3]> {
        (!self.is_fitted).then_some([self.centre.x, self.centre.y, self.cell])
    }

    /// The opposite of [`Self::place`].
    pub fn go_to(&mut self, [x, y, cell]: [f32; 3]) {
        self.zoom_to(cell);
        self.look_at(MapPoint { x, y });
    }

    /// Pans to a cell, unless it is in view.
    pub fn keep_in_view(&mut self, cell: Cell) {
        let spot = MapPoint::middle_of(cell);
        let from_middle = (vec2(spot.x, spot.y) - self.centre) * self.cell;
        let beyond = from_middle.abs() - 0.45 * self.view;
        if !self.is_fitted && beyond.max_elem() > 0.0 {
            self.look_at(spot);
        }
    }

    /// Makes sure that a cell is in view, and large enough to be seen.
    pub fn reveal(&mut self, cell: Cell) {
        if self.cell < 6.0 {
            self.cell = 20.0;
            self.look_at(MapPoint::middle_of(cell));
        }
        self.keep_in_view(cell);
    }

    /// Whether the pointer is for panning, and so not for a tool.
    pub fn has_pointer(ctx: &Context) -> bool {
        is_space_held(ctx) || ctx.input(|input| input.pointer.button_down(PointerButton::Middle))
    }

    /// Follows the wheel, pinches and the drags that pan.
    pub fn navigate(&mut self, ui: &Ui, response: &Response, any_drag_pans: bool) {
        let has_space = is_space_held(ui.ctx());
        let is_dragged = response.dragged_by(PointerButton::Middle)
            || ((has_space || any_drag_pans) && response.dragged());
        self.anchor = match response.hover_pos() {
            Some(pointer) => pointer - response.rect.center(),
            None => Vec2::ZERO,
        };
        if response.hovered() {
            let zoom = ui.input(|input| input.zoom_delta());
            if zoom != 1.0 {
                self.zoom_to(self.cell * zoom);
            }
            self.pan(ui.input(|input| input.smooth_scroll_delta));
        }
        if is_dragged {
            self.pan(response.drag_delta());
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if has_space && response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }

    fn pan(&mut self, points: Vec2) {
        if points != Vec2::ZERO {
            self.centre -= points / self.cell;
            self.is_fitted = false;
        }
    }

    pub fn lens(&mut self, ui: &Ui, rect: Rect, size: Size) -> Lens {
        let map = vec2(size.width as f32, size.height as f32);
        let pixels_per_point = ui.pixels_per_point();
        if self.subject.is_some() && rect.size() != self.view {
            self.subject = Some(self.followed);
        }
        if self.is_fitted {
            let subject = self.subject.unwrap_or(size.area());
            let extent = vec2(subject.width() as f32, subject.height() as f32);
            let points = ((rect.size() - Vec2::splat(16.0)) / extent).min_elem();
            let pixels = points.clamp(0.01, 80.0) * pixels_per_point;
            // Cells of whole pixels are all of one size.
            let pixels = if pixels > 8.0 { pixels.floor() } else { pixels };
            self.cell = pixels / pixels_per_point;
            self.centre = vec2(subject.left as f32, subject.top as f32) + extent / 2.0;
        }
        self.centre = self.centre.clamp(Vec2::ZERO, map);
        self.view = rect.size();
        Lens {
            rect,
            size,
            cell: self.cell,
            pixels_per_point,
            origin: (rect.center() - self.centre * self.cell).round_to_pixels(pixels_per_point),
        }
    }

    /// A pen for a map of some size on a [`surface`].
    pub fn pen(&mut self, ui: &Ui, response: &Response, size: Size) -> Pen {
        Pen {
            painter: ui.painter_at(response.rect),
            lens: self.lens(ui, response.rect, size),
        }
    }
}

fn is_space_held(ctx: &Context) -> bool {
    ctx.input(|input| input.key_down(Key::Space)) && !ctx.text_edit_focused()
}
