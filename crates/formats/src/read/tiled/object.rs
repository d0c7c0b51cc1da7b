//! The objects of an object layer, and the cells whose centres they cover.

use std::ops::Range;

use super::data::TILE_BITS;
use super::map::Map;
use super::values::Point;
use crate::read::overlay::{centres_between, clipped};
use hedgerow_core::grid::{Area, Size};
use hedgerow_core::level::{Font, Props};

/// As it is written. What is `None` may come from its template.
#[derive(Clone, Default)]
pub struct Object {
    pub position: Point,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// In degrees, clockwise about its position.
    pub rotation: Option<f64>,
    /// A rectangle has none.
    pub form: Option<Form>,
    pub template: Option<String>,
    pub id: Option<i64>,
    pub name: Option<String>,
    pub class: Option<String>,
    pub is_hidden: Option<bool>,
    pub props: Props,
    /// The font of a text object, with its words, and with its size in pixels.
    pub font: Option<Font>,
    pub opacity: Option<f64>,
    /// In a template, the first gid and the file of the tileset that its tile is of.
    pub tileset: Option<(i64, String)>,
}

#[derive(Clone)]
pub enum Form {
    Ellipse,
    /// A rectangle whose shorter sides are half circles.
    Capsule,
    /// Its points are counted from the object's position.
    Polygon(Vec<Point>),
    Tile {
        gid: i64,
    },
    /// It runs round the floor as often as round a wall, so it has no inside.
    Polyline(Vec<Point>),
    Point,
    Text,
}

impl Object {
    pub fn fill_from(&mut self, template: &Object) {
        self.width = self.width.or(template.width);
        self.height = self.height.or(template.height);
        self.rotation = self.rotation.or(template.rotation);
        self.name = self.name.take().or_else(|| template.name.clone());
        self.class = self.class.take().or_else(|| template.class.clone());
        self.opacity = self.opacity.or(template.opacity);
        self.is_hidden = self.is_hidden.or(template.is_hidden);
        let own = std::mem::replace(&mut self.props, template.props.clone());
        self.props.extend(own);
        if self.form.is_none() {
            self.form.clone_from(&template.form);
            self.font.clone_from(&template.font);
        }
    }

    /// The size of a tile object, and where its position lies within it, as shares of its width and height.
    pub fn tile_box(&self, gid: i64, map: &Map) -> (Point, Point) {
        let tileset = map.tileset_of(gid & i64::from(TILE_BITS));
        let anchor = tileset.map_or([0.0, 1.0], |(tileset, _)| tileset.anchor());
        let size = Some(self.size()).filter(|&size| size != [0.0, 0.0]);
        let of_tile = || tileset.and_then(|(tileset, id)| tileset.size_of(id));
        (size.or_else(of_tile).unwrap_or(map.tile_px), anchor)
    }

    pub fn size(&self) -> Point {
        [self.width.unwrap_or(0.0), self.height.unwrap_or(0.0)]
    }

    /// Where one of its own points lies in its layer, in pixels.
    fn placed(&self, [x, y]: Point) -> Point {
        let (sin, cos) = self.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let [left, top] = self.position;
        [left + x * cos - y * sin, top + x * sin + y * cos]
    }

    /// Its corners as a tile's collision shape. It has none if no body could run into it.
    pub fn outline(&self) -> Vec<Point> {
        let corners = match &self.form {
            Some(Form::Polygon(points) | Form::Polyline(points)) => points.clone(),
            Some(Form::Point | Form::Text) => Vec::new(),
            _ if self.size() == [0.0, 0.0] => Vec::new(),
            // A tile is so few cells wide that a round shape covers nearly the same ones as its rectangle.
            _ => corners([0.0; 2], self.size()).into(),
        };
        corners.into_iter().map(|at| self.placed(at)).collect()
    }

    /// Its shape in cells, unless it is a point or a text. `offset` is its layer's.
    pub fn shape(&self, map: &Map, offset: Point) -> Option<Shape> {
        let on_map = |point: Point| {
            let point = self.placed(point);
            [0, 1].map(|axis| (offset[axis] + point[axis]) / map.tile_px[axis])
        };
        let all_on_map = |points: &[Point]| points.iter().copied().map(on_map).collect();
        let size = self.size();
        Some(match &self.form {
            Some(Form::Point | Form::Text) => return None,
            Some(Form::Polygon(points)) if points.len() > 2 => Shape::Polygon(all_on_map(points)),
            Some(Form::Polygon(points) | Form::Polyline(points)) => Shape::Line(all_on_map(points)),
            Some(Form::Tile { gid }) => Shape::Polygon(all_on_map(&self.tile_corners(*gid, map))),
            _ if size == [0.0, 0.0] => return None,
            _ if size.contains(&0.0) => Shape::Line(all_on_map(&[[0.0; 2], size])),
            Some(Form::Capsule) => Shape::Polygon(all_on_map(&capsule(size))),
            Some(Form::Ellipse) => {
                let at = |x: f64, y: f64| on_map([x * size[0], y * size[1]]);
                let centre = at(0.5, 0.5);
                let radii =
                    [at(1.0, 0.5), at(0.5, 1.0)].map(|[x, y]| [x - centre[0], y - centre[1]]);
                Shape::Ellipse { centre, radii }
            }
            None => Shape::Polygon(all_on_map(&corners([0.0; 2], size))),
        })
    }

    /// Tiled moves a tile object by its tileset's offset, which it scales with the tile.
    fn tile_corners(&self, gid: i64, map: &Map) -> [Point; 4] {
        let (size, anchor) = self.tile_box(gid, map);
        let tile = map.tileset_of(gid & i64::from(TILE_BITS));
        let moved = |axis: usize| {
            tile.map_or(0.0, |(tileset, id)| {
                tileset.offset[axis] * size[axis] / tileset.size_of(id).unwrap_or(size)[axis]
            })
        };
        corners(
            [0, 1].map(|axis| moved(axis) - anchor[axis] * size[axis]),
            size,
        )
    }
}

/// The corners of a rectangle, clockwise from its top left.
pub fn corners([x, y]: Point, [width, height]: Point) -> [Point; 4] {
    [
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
    ]
}

/// The outline of a capsule of a size, from its top left.
pub fn capsule([width, height]: Point) -> Vec<Point> {
    const STEPS: u32 = 8;
    let radius = width.min(height) / 2.0;
    let centres = corners([radius; 2], [width - 2.0 * radius, height - 2.0 * radius]);
    let mut points = Vec::new();
    for (quarter, [x, y]) in (2..).zip(centres) {
        for step in 0..=STEPS {
            let quarters = f64::from(quarter * STEPS + step) / f64::from(STEPS);
            let (sin, cos) = (quarters * std::f64::consts::FRAC_PI_2).sin_cos();
            points.push([x + radius * cos, y + radius * sin]);
        }
    }
    points
}

/// In cells, from the origin of the map.
pub enum Shape {
    Polygon(Vec<Point>),
    /// It has no inside.
    Line(Vec<Point>),
    /// The points `centre + radii[0] cos t + radii[1] sin t`.
    Ellipse {
        centre: Point,
        radii: [Point; 2],
    },
}

impl Shape {
    /// The cells that it may cover.
    pub fn bounds(&self) -> Area {
        let along = |axis: usize| match self {
            Shape::Polygon(points) | Shape::Line(points) => {
                let places = points.iter().map(|point| point[axis]);
                let least = places.clone().fold(f64::INFINITY, f64::min);
                centres_between(least, places.fold(f64::NEG_INFINITY, f64::max))
            }
            Shape::Ellipse { centre, radii } => {
                let reach = radii[0][axis].hypot(radii[1][axis]);
                centres_between(centre[axis] - reach, centre[axis] + reach)
            }
        };
        let columns = along(0);
        let rows = along(1);
        Area {
            left: columns.start,
            top: rows.start,
            right: columns.end.max(columns.start),
            bottom: rows.end.max(rows.start),
        }
    }

    /// About how many steps it takes to cover the part of it that is within `area`.
    pub fn cost(&self, area: Area) -> u64 {
        let within = self.bounds().intersection(area);
        let edges = match self {
            Shape::Polygon(points) | Shape::Line(points) => points.len() as u64,
            Shape::Ellipse { .. } => 1,
        };
        let size = if within.is_empty() {
            Size::new(0, 0)
        } else {
            within.size()
        };
        edges + size.height as u64 * (edges + size.width as u64)
    }

    /// Gives each stretch of covered cells within `area`, counted from the area's top left.
    pub fn cover(&self, area: Area, mut stretch: impl FnMut(i32, Range<i32>)) {
        for y in self.bounds().intersection(area).rows() {
            for pair in self.crossings(y).chunks_exact(2) {
                let left = f64::from(area.left);
                let columns = clipped(
                    centres_between(pair[0] - left, pair[1] - left),
                    area.width(),
                );
                if !columns.is_empty() {
                    stretch(y - area.top, columns);
                }
            }
        }
    }

    /// Where its outline crosses the centres of a row, from left to right.
    fn crossings(&self, row: i32) -> Vec<f64> {
        let y = f64::from(row) + 0.5;
        match self {
            Shape::Line(_) => Vec::new(),
            Shape::Polygon(points) => {
                let mut crossings = Vec::new();
                for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
                    if centres_between(from[1].min(to[1]), from[1].max(to[1])).contains(&row) {
                        let share = ((y - from[1]) / (to[1] - from[1])).clamp(0.0, 1.0);
                        crossings.push(from[0] + share * (to[0] - from[0]));
                    }
                }
                crossings.sort_by(f64::total_cmp);
                crossings
            }
            Shape::Ellipse {
                centre,
                radii: [a, b],
            } => {
                let down = y - centre[1];
                let reach_squared = a[1] * a[1] + b[1] * b[1];
                let middle = centre[0] + down * (a[0] * a[1] + b[0] * b[1]) / reach_squared;
                let area = (a[0] * b[1] - a[1] * b[0]).abs();
                let half = area * (reach_squared - down * down).max(0.0).sqrt() / reach_squared;
                vec![middle - half, middle + half]
            }
        }
    }
}
