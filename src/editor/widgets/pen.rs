//! Drawing on the map, in cells. Marks have a dark rim, so that they show on any art.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::Lens;
use super::style::INK;
use hedgerow_core::grid::{Area, Cell, Edge};
use hedgerow_core::layout::{Door, Layout};
use hedgerow_document::document::Region;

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
        let view = self.lens.view();
        if self.lens.cell >= least && view.size().cells() <= MOST_MARKED {
            view
        } else {
            Area::default()
        }
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        self.lens.screen_from_area(Area::of(cell))
    }

    pub fn fill(&self, area: Area, colour: Color32) {
        let rect = self.lens.screen_from_area(area);
        self.painter.rect_filled(rect, 0, colour);
    }

    /// Draws a frame round an area, and enlarges one that would be too small to be seen.
    pub fn frame(&self, area: Area, colour: Color32) {
        let rect = self.lens.screen_from_area(area);
        let lacking = (Vec2::splat(5.0) - rect.size()).max(Vec2::ZERO);
        let rect = rect.expand2(lacking / 2.0);
        for stroke in rimmed(1.5, colour) {
            self.painter
                .rect_stroke(rect, 0, stroke, StrokeKind::Middle);
        }
    }

    pub fn segments(&self, segments: &[[Pos2; 2]], width: f32, colour: Color32) {
        for stroke in rimmed(width, colour) {
            let lines = segments
                .iter()
                .map(|&ends| Shape::line_segment(ends, stroke));
            self.painter.extend(lines);
        }
    }

    pub fn dashes(&self, points: &[Pos2], colour: Color32) {
        self.painter
            .line(points.to_vec(), Stroke::new(3.0, INK.gamma_multiply(0.7)));
        self.painter.extend(Shape::dashed_line(
            points,
            Stroke::new(1.5, colour),
            7.0,
            5.0,
        ));
    }

    pub fn dashed_frame(&self, area: Area, colour: Color32) {
        // Dashes far off the screen would only cost time.
        let rect = self
            .lens
            .screen_from_area(area)
            .intersect(self.lens.rect.expand(8.0));
        if rect.is_positive() {
            let corners = [
                rect.left_top(),
                rect.right_top(),
                rect.right_bottom(),
                rect.left_bottom(),
                rect.left_top(),
            ];
            self.dashes(&corners, colour);
        }
    }

    pub fn arrow(&self, from: Pos2, to: Pos2, colour: Color32) {
        self.segments(&[[from, to]], 2.0, colour);
        self.painter.add(arrow_head(
            from,
            to,
            self.lens.cell.clamp(7.0, 12.0),
            colour,
            Stroke::new(1.0, INK),
        ));
    }

    pub fn edge(&self, edge: Edge, colour: Color32) {
        let width = (self.lens.cell / 6.0).clamp(2.0, 7.0);
        self.segments(&[self.lens.screen_from_edge(edge)], width, colour);
    }

    /// A line through cells that follow one another.
    pub fn walk(&self, cells: &[Cell], colour: Color32) {
        let near = self.lens.view().grown(1);
        let cells_per_point = (1.0 / self.lens.cell).ceil().max(1.0) as usize;
        let stops = cells.iter().step_by(cells_per_point).chain(cells.last());
        let mut segments = Vec::new();
        for (&from, &to) in stops.clone().zip(stops.skip(1)) {
            if from != to && near.contains(from) {
                segments.push([from, to].map(|cell| self.lens.screen_from_cell(cell)));
            }
            if segments.len() == MOST_MARKED {
                break;
            }
        }
        self.segments(&segments, (self.lens.cell / 8.0).clamp(1.5, 4.0), colour);
    }

    /// A region that is too ragged or too far away gets a frame instead.
    pub fn outline(&self, region: &Region, colour: Color32) {
        let near = self.lens.view().grown(1).intersection(region.bounds());
        if region.is_empty() || near.is_empty() {
            return;
        }
        let mut sides = Vec::new();
        for y in near.top..=near.bottom {
            add_sides_of_row(&mut sides, region, near, y);
            if sides.len() > MOST_MARKED / 4 || self.lens.cell < 1.0 {
                self.frame(region.bounds(), colour);
                return;
            }
        }
        let segments: Vec<[Pos2; 2]> = sides
            .into_iter()
            .map(|ends| ends.map(|corner| self.lens.screen_from_corner(corner)))
            .collect();
        self.segments(&segments, 1.5, colour);
    }

    pub fn dot(&self, at: Pos2, radius: f32, colour: Color32) {
        self.painter
            .circle(at, radius, colour, Stroke::new(1.0, INK));
    }

    pub fn ring(&self, at: Pos2, radius: f32, colour: Color32) {
        for stroke in rimmed(2.0, colour) {
            self.painter.add(Shape::circle_stroke(at, radius, stroke));
        }
    }

    /// A sign that stays within its cell. Longer text goes through [`super::Labels`].
    pub fn letters(&self, at: Pos2, text: &str, size: f32, colour: Color32) {
        let font = FontId::proportional(size.round());
        self.painter
            .text(at, Align2::CENTER_CENTER, text, font, colour);
    }

    /// Draws a grid of `parts` squares each way in a cell, unless they would be too small.
    pub fn grid(&self, parts: i32, colour: Color32) {
        if self.lens.cell < 5.0 * parts as f32 {
            return;
        }
        let view = self.lens.view();
        let rect = self.lens.screen_from_area(view);
        let stroke = Stroke::new(1.0 / self.lens.pixels_per_point, colour);
        let fractions = |cells: i32| {
            let squares = cells * parts;
            (0..=squares).map(move |line| line as f32 / squares.max(1) as f32)
        };
        let mut lines = Vec::new();
        for fraction in fractions(view.width()) {
            let x = egui::lerp(rect.x_range(), fraction);
            lines.push(Shape::vline(x, rect.y_range(), stroke));
        }
        for fraction in fractions(view.height()) {
            let y = egui::lerp(rect.y_range(), fraction);
            lines.push(Shape::hline(rect.x_range(), y, stroke));
        }
        self.painter.extend(lines);
    }
}

/// Adds the parts of a region's outline that run along the top of a row, or down it.
fn add_sides_of_row(sides: &mut Vec<[Cell; 2]>, region: &Region, near: Area, y: i32) {
    let run_ends = |y: i32| {
        let ends = region.runs(y).iter().flat_map(|run| [run.start, run.end]);
        ends.map(move |x| x.clamp(near.left, near.right))
    };
    // This row and the one above differ between every other pair of the ends of their runs.
    let mut turns: Vec<i32> = run_ends(y - 1).chain(run_ends(y)).collect();
    turns.sort_unstable();
    for pair in turns.chunks(2) {
        if pair[0] != pair[1] {
            sides.push([Cell::new(pair[0], y), Cell::new(pair[1], y)]);
        }
    }
    if y < near.bottom {
        for x in run_ends(y) {
            sides.push([Cell::new(x, y), Cell::new(x, y + 1)]);
        }
    }
}

/// The head, so many points long, of an arrow that comes from one point and ends at another.
pub fn arrow_head(from: Pos2, to: Pos2, length: f32, colour: Color32, rim: Stroke) -> Shape {
    let back = (from - to).normalized() * length;
    let across = back.rot90() * 0.45;
    Shape::convex_polygon(
        vec![to - back * 0.15, to + back + across, to + back - across],
        colour,
        rim,
    )
}

fn rimmed(width: f32, colour: Color32) -> [Stroke; 2] {
    [
        Stroke::new(width + 2.0, INK.gamma_multiply(0.8)),
        Stroke::new(width, colour),
    ]
}

/// The doors whose upper or left cell is in an area, with their places in the layout's list.
pub fn doors_in(layout: &Layout, area: Area) -> impl Iterator<Item = (usize, &Door)> {
    let doors = layout.doors();
    let first = doors.partition_point(|door| door.edge.cell.y < area.top);
    (first..)
        .zip(&doors[first..])
        .take_while(move |(_, door)| door.edge.cell.y < area.bottom)
        .filter(move |(_, door)| area.contains(door.edge.cell))
}
