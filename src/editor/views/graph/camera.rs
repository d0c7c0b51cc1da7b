//! Which part of the graph is in view. The graph has no edges, so it can be panned without end.

use egui::{PointerButton, Pos2, Rect, Response, Ui, Vec2};

use crate::editor::widgets::Camera;

const LEAST_ZOOM: f32 = 0.15;
const READABLE_ZOOM: f32 = 0.5;
const ROOMY_ZOOM: f32 = 0.6;
const MOST_ZOOM: f32 = 2.0;
/// The space that is left round a node that is brought into view, in points.
const MARGIN: f32 = 22.0;

#[derive(Clone, Copy)]
pub struct GraphCamera {
    /// The place of the graph that is in the middle of the pane.
    centre: Pos2,
    pub zoom: f32,
    /// How much farther apart the rows are than the zoom makes them. A wide graph spends spare height on its arrows.
    stretch: f32,
    /// The whole graph stays in view until the user moves it, or works in the pane.
    pub is_fitted: bool,
    pane: Rect,
}

impl Default for GraphCamera {
    fn default() -> Self {
        Self {
            centre: Pos2::ZERO,
            zoom: 1.0,
            stretch: 1.0,
            is_fitted: true,
            pane: Rect::ZERO,
        }
    }
}

impl GraphCamera {
    pub fn fit(&mut self) {
        self.is_fitted = true;
    }

    /// Keeps the view still, so that a node stays under the pointer that put it there.
    pub fn hold(&mut self) {
        self.is_fitted = false;
    }

    /// Rows are stretched no farther apart than they are at a zoom at which all can be read.
    pub fn scale(&self) -> Vec2 {
        let down = (self.zoom * self.stretch).min(self.zoom.max(ROOMY_ZOOM));
        Vec2::new(self.zoom, down)
    }

    /// Whether all of a rectangle of the graph is in view.
    pub fn shows(&self, part: Rect) -> bool {
        let [min, max] = [part.min, part.max].map(|corner| self.screen_from_graph(corner));
        self.pane.contains_rect(Rect { min, max })
    }

    pub fn screen_from_graph(&self, place: Pos2) -> Pos2 {
        self.pane.center() + (place - self.centre) * self.scale()
    }

    pub fn graph_from_screen(&self, point: Pos2) -> Pos2 {
        self.centre + (point - self.pane.center()) / self.scale()
    }

    /// `bounds` is the rectangle round all the nodes, if there are any.
    pub fn navigate(&mut self, ui: &Ui, sheet: &Response, bounds: Option<Rect>) {
        self.pane = sheet.rect;
        if let Some(pointer) = ui
            .ctx()
            .pointer_hover_pos()
            .filter(|_| sheet.contains_pointer())
        {
            let (zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
            if zoom != 1.0 {
                let under = self.graph_from_screen(pointer);
                self.zoom = (self.zoom * zoom).clamp(LEAST_ZOOM, MOST_ZOOM);
                self.pan(pointer - self.screen_from_graph(under));
                self.hold();
            }
            self.pan(scroll);
        }
        if sheet.dragged_by(PointerButton::Middle)
            || (sheet.dragged() && Camera::has_pointer(ui.ctx()))
        {
            self.pan(sheet.drag_delta());
        }
        if let Some(bounds) = bounds.filter(|_| self.is_fitted) {
            let margins = (0.05 * self.pane.size()).min(Vec2::splat(2.0 * MARGIN));
            let room = self.pane.size() - margins;
            self.zoom = (room / bounds.size()).min_elem().clamp(LEAST_ZOOM, 1.0);
            self.stretch = (room.y / bounds.height() / self.zoom).max(1.0);
            self.centre = bounds.center();
        }
    }

    fn pan(&mut self, points: Vec2) {
        if points != Vec2::ZERO {
            self.centre -= points / self.scale();
            self.hold();
        }
    }

    /// Shows a node: with all of `bounds` if that can still be read, and else by panning to it.
    pub fn keep_in_view(&mut self, node: Rect, bounds: Rect) {
        let [min, max] = [node.min, node.max].map(|corner| self.screen_from_graph(corner));
        if self.is_fitted || self.shows(node) {
            return;
        }
        let view = self.pane.shrink(MARGIN);
        if (view.size() / bounds.size()).min_elem() >= READABLE_ZOOM {
            self.fit();
            return;
        }
        self.pan((view.min - min).max(Vec2::ZERO) + (view.max - max).min(Vec2::ZERO));
    }
}
