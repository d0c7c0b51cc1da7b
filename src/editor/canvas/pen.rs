//! Drawing on the map, in cells. Marks have a dark rim, so that they show on any art.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::Lens;
use crate::document::Region;
use crate::editor::style::INK;
use crate::editor::widgets;
use crate::grid::{Area, Cell, Edge};
use crate::layout::{Door, Layout};

/// Past this many cells in view, nothing is marked cell by cell.
const MOST_MARKED: usize = 40_000;

#[derive(Clone)]
pub struct Pen {
    pub painter: Painter,
    pub lens: Lens,
}

impl Pen {
    /// The cells in view, or none while they are narrower than some points.
    pub fn cells_from(&self, least: f32) -> Area {
        Some(self.lens.view())
            .filter(|view| self.lens.cell >= least && view.size().cells() <= MOST_MARKED)
            .unwrap_or_default()
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        self.lens.screen_from_area(Area::of(cell))
    }

    pub fn fill(&self, area: Area, colour: Color32) {
        self.painter
            .rect_filled(self.lens.screen_from_area(area), 0, colour);
    }

    pub fn frame(&self, area: Area, colour: Color32) {
        let rect = self.lens.screen_from_area(area);
        for stroke in rimmed(1.5, colour) {
            self.painter.rect_stroke(
                rect.expand2((Vec2::splat(5.0) - rect.size()).max(Vec2::ZERO) / 2.0),
                0,
                stroke,
                StrokeKind::Middle,
            );
        }
    }

    pub fn segments(&self, segments: &[[Pos2; 2]], width: f32, colour: Color32) {
        for stroke in rimmed(width, colour) {
            self.painter.extend(
                segments
                    .iter()
                    .map(|&ends| Shape::line_segment(ends, stroke)),
            );
        }
    }

    pub fn edge(&self, edge: Edge, colour: Color32) {
        self.segments(
            &[self.lens.screen_from_edge(edge)],
            (self.lens.cell / 6.0).clamp(2.0, 7.0),
            colour,
        );
    }

    /// A line through cells that follow one another.
    pub fn walk(&self, cells: &[Cell], colour: Color32) {
        let (near, stride) = (
            self.lens.view().grown(1),
            (1.0 / self.lens.cell).ceil().max(1.0) as usize,
        );
        let stops = cells.iter().step_by(stride).chain(cells.last());
        let steps = stops
            .clone()
            .zip(stops.skip(1))
            .filter(|(from, to)| from != to && near.contains(**from));
        let segments = steps
            .take(MOST_MARKED)
            .map(|(&from, &to)| [from, to].map(|cell| self.lens.screen_from_cell(cell)));
        self.segments(
            &segments.collect::<Vec<_>>(),
            (self.lens.cell / 8.0).clamp(1.5, 4.0),
            colour,
        );
    }

    pub fn outline(&self, region: &Region, colour: Color32) {
        let near = self.lens.view().grown(1).intersection(region.bounds());
        let mut ends = Vec::new();
        for y in (near.top..=near.bottom).take_while(|_| !region.is_empty() && !near.is_empty()) {
            let sides = |y| {
                region
                    .runs(y)
                    .iter()
                    .flat_map(|run| [run.start, run.end])
                    .map(|x| x.clamp(near.left, near.right))
            };
            // Where this row and the one above differ lies between every other pair of the ends of their runs.
            let mut turns: Vec<i32> = sides(y - 1).chain(sides(y)).collect();
            turns.sort_unstable();
            ends.extend(
                turns
                    .chunks(2)
                    .filter(|pair| pair[0] != pair[1])
                    .map(|pair| [(pair[0], y), (pair[1], y)]),
            );
            ends.extend(
                sides(y)
                    .filter(|_| y < near.bottom)
                    .map(|x| [(x, y), (x, y + 1)]),
            );
            if ends.len() > MOST_MARKED / 4 || self.lens.cell < 1.0 {
                return self.frame(region.bounds(), colour);
            }
        }
        let segments = ends
            .into_iter()
            .map(|ends| ends.map(|corner| self.lens.screen_from_corner(corner.into())));
        self.segments(&segments.collect::<Vec<_>>(), 1.5, colour);
    }

    pub fn dot(&self, at: Pos2, radius: f32, colour: Color32) {
        self.painter
            .circle(at, radius, colour, Stroke::new(1.0, INK));
    }

    pub fn ring(&self, at: Pos2, radius: f32, colour: Color32) {
        self.painter
            .extend(rimmed(2.0, colour).map(|stroke| Shape::circle_stroke(at, radius, stroke)));
    }

    pub fn letters(&self, at: Pos2, text: &str, size: f32, colour: Color32) {
        self.painter.text(
            at,
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size.round()),
            colour,
        );
    }

    /// Text on a dark plate.
    pub fn label(&self, at: Pos2, align: Align2, text: &str, colour: Color32) {
        let galley =
            self.painter
                .layout_no_wrap(widgets::brief(text), FontId::proportional(11.0), colour);
        let plate = align.anchor_size(at, galley.size() + vec2(8.0, 3.0));
        self.painter.rect_filled(plate, 3, INK.gamma_multiply(0.85));
        self.painter
            .galley(plate.center() - galley.size() / 2.0, galley, colour);
    }

    pub fn grid(&self, parts: i32, colour: Color32) {
        let view = if self.lens.cell >= 5.0 * parts as f32 {
            self.lens.view()
        } else {
            return;
        };
        let (rect, stroke) = (
            self.lens.screen_from_area(view),
            Stroke::new(1.0 / self.lens.pixels_per_point, colour),
        );
        let lines = |cells: i32| {
            (0..=cells * parts).map(move |line| line as f32 / (cells * parts).max(1) as f32)
        };
        self.painter.extend(
            lines(view.width())
                .map(|at| Shape::vline(egui::lerp(rect.x_range(), at), rect.y_range(), stroke)),
        );
        self.painter.extend(
            lines(view.height())
                .map(|at| Shape::hline(rect.x_range(), egui::lerp(rect.y_range(), at), stroke)),
        );
    }
}

fn rimmed(width: f32, colour: Color32) -> [Stroke; 2] {
    [
        Stroke::new(width + 2.0, INK.gamma_multiply(0.8)),
        Stroke::new(width, colour),
    ]
}

/// The doors whose upper or left cell is in an area, with their places in the layout's list.
pub fn doors_in(layout: &Layout, area: Area) -> impl Iterator<Item = (usize, &Door)> {
    let first = layout
        .doors()
        .partition_point(|door| door.edge.cell.y < area.top);
    let rows = layout
        .doors()
        .iter()
        .enumerate()
        .skip(first)
        .take_while(move |(_, door)| door.edge.cell.y < area.bottom);
    rows.filter(move |(_, door)| area.contains(door.edge.cell))
}
