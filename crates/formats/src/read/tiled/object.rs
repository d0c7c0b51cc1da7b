//! The objects of an object layer, and the cells whose centres they cover.

use std::ops::Range;

use super::data::TILE_BITS;
use super::map::Map;
use super::values::Point;
use crate::read::overlay::{centres_between, clipped};
use hedgerow_core::grid::{Area, Size};
use hedgerow_core::level::Props;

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
    /// The words of a text are the property `text`.
    pub props: Props,
    /// In a template, the first gid and the file of the tileset that its tile is of.
    pub tileset: Option<(i64, String)>,
}

#[derive(Clone)]
pub enum Form {
    Ellipse,
    /// Its points are counted from the object's position.
    Polygon(Vec<Point>),
    Tile {
        gid: i64,
    },
    /// Round the floor as often as round a wall, so it has no inside.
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
        self.is_hidden = self.is_hidden.or(template.is_hidden);
        let own = std::mem::replace(&mut self.props, template.props.clone());
        self.props.extend(own);
        if self.form.is_none() {
            self.form.clone_from(&template.form);
        }
    }

    /// The size of a tile object, and where its position lies within it, as shares of its width and height.
    pub fn tile_box(&self, gid: i64, map: &Map) -> (Point, Point) {
        let tileset = map.tileset_of(gid & i64::from(TILE_BITS));
        let anchor = tileset.map_or([0.0, 1.0], |tileset| tileset.anchor());
        let size = Some(self.size()).filter(|&size| size != [0.0, 0.0]);
        (size.unwrap_or(map.tile_px), anchor)
    }

    pub fn size(&self) -> Point {
        [self.width.unwrap_or(0.0), self.height.unwrap_or(0.0)]
    }

    /// Whether a body could run into it, were it a tile's collision shape.
    pub fn has_extent(&self) -> bool {
        match self.form {
            Some(Form::Point | Form::Text) => false,
            None | Some(Form::Ellipse) => self.size() != [0.0, 0.0],
            _ => true,
        }
    }

    /// Its shape in cells, unless it has no inside. `offset` is its layer's.
    pub fn shape(&self, map: &Map, offset: Point) -> Option<Shape> {
        let (sin, cos) = self.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let on_map = |[x, y]: Point| {
            [
                (offset[0] + self.position[0] + x * cos - y * sin) / map.tile_px[0],
                (offset[1] + self.position[1] + x * sin + y * cos) / map.tile_px[1],
            ]
        };
        let mut size = self.size();
        let mut anchor = [0.0, 0.0];
        match &self.form {
            Some(Form::Polygon(points)) if points.len() > 2 => {
                return Some(Shape::Polygon(points.iter().copied().map(on_map).collect()));
            }
            Some(Form::Polygon(_) | Form::Polyline(_) | Form::Point | Form::Text) => return None,
            Some(Form::Tile { gid }) => (size, anchor) = self.tile_box(*gid, map),
            Some(Form::Ellipse) | None => {}
        }
        if size.contains(&0.0) {
            return None;
        }
        let at = |x: f64, y: f64| on_map([(x - anchor[0]) * size[0], (y - anchor[1]) * size[1]]);
        if let Some(Form::Ellipse) = self.form {
            let centre = at(0.5, 0.5);
            let radii = [at(1.0, 0.5), at(0.5, 1.0)].map(|[x, y]| [x - centre[0], y - centre[1]]);
            return Some(Shape::Ellipse { centre, radii });
        }
        Some(Shape::Polygon(vec![
            at(0.0, 0.0),
            at(1.0, 0.0),
            at(1.0, 1.0),
            at(0.0, 1.0),
        ]))
    }
}

/// In cells, from the origin of the map.
pub enum Shape {
    Polygon(Vec<Point>),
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
            Shape::Polygon(points) => {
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
            Shape::Polygon(points) => points.len() as u64,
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
