//! The exact shape of a marker: a path, a zone, or an object as an artist left it.
//!
//! All of it is counted in cells from the top left of the marker's own cell, so it goes wherever the marker goes.

use std::fmt;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::font::Font;
use super::limits;
use super::props::count_values;
use super::syntax::{Fields, list, quoted_list};
use super::tiles::{ObjectLayerLook, Tile};
use super::values::Text;
use crate::grid::{Area, Point, Size, Turn, tidied};
use crate::store::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum MarkerShape {
    #[default]
    Point,
    Rect,
    Ellipse,
    Polygon,
    /// A line through its points, which does not come back to the first.
    Path,
}

impl MarkerShape {
    pub const ALL: [Self; 5] = [
        Self::Point,
        Self::Rect,
        Self::Ellipse,
        Self::Polygon,
        Self::Path,
    ];

    /// As exports write it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Rect => "rectangle",
            Self::Ellipse => "ellipse",
            Self::Polygon => "polygon",
            Self::Path => "path",
        }
    }

    pub fn has_size(self) -> bool {
        matches!(self, Self::Rect | Self::Ellipse)
    }

    pub fn has_points(self) -> bool {
        matches!(self, Self::Polygon | Self::Path)
    }

    /// Whether it has an inside.
    pub fn is_zone(self) -> bool {
        self.has_size() || self == Self::Polygon
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarkerFigure {
    pub shape: MarkerShape,
    /// The point itself, the top left of a rectangle or an ellipse before it is rotated, or where `points` count from.
    pub offset: Point,
    /// Only a rectangle or an ellipse has a size.
    pub size: Point,
    /// Only a polygon or a path has points.
    #[serde(deserialize_with = "limits::items")]
    pub points: Vec<Point>,
    /// In degrees, clockwise about [`Self::pivot`].
    pub rotation: f64,
    /// What fills a rectangle. It is flipped first, and then rotated with the rectangle.
    #[serde(deserialize_with = "read_tile")]
    pub tile: Option<Tile>,
    /// The object layer that it came from, and that exports put it back on.
    pub layer: Option<Text>,
    /// None is the usual look.
    pub layer_look: Option<Arc<ObjectLayerLook>>,
    pub hidden: bool,
    /// It makes a rectangle a text object.
    pub font: Option<Arc<Font>>,
    /// LDtk's pivot: the point of its box that its position gives, as shares of its width and height. All entities of a
    /// class have one pivot, so it does not turn.
    pub origin: Point,
    /// The tags of its class in LDtk.
    #[serde(deserialize_with = "limits::texts")]
    pub tags: Vec<Text>,
}

// Validation refuses a rotation that is not a number.
impl Eq for MarkerFigure {}

fn read_tile<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Tile>, D::Error> {
    let word = String::deserialize(from)?;
    if !word.contains(':') {
        let cause = format!(
            "the tile {} needs its tileset, as in cave:40",
            quoted(&word)
        );
        return Err(D::Error::custom(cause));
    }
    Tile::parse(&word, &"".into())
        .map(Some)
        .map_err(D::Error::custom)
}

impl MarkerFigure {
    /// How many straight sides stand for an ellipse where it cannot be round.
    const ELLIPSE_SIDES: u32 = 32;

    pub fn point(offset: Point) -> Self {
        Self {
            offset,
            ..Self::default()
        }
    }

    /// A rectangle or an ellipse.
    pub fn sized(shape: MarkerShape, offset: Point, size: Point) -> Self {
        Self {
            shape,
            size,
            ..Self::point(offset)
        }
    }

    /// A polygon or a path.
    pub fn through(shape: MarkerShape, offset: Point, points: Vec<Point>) -> Self {
        Self {
            shape,
            points,
            ..Self::point(offset)
        }
    }

    /// Whether it stands for one thing on the floor, as a person or a chest does, and not for a zone or a path.
    pub fn is_a_thing(&self) -> bool {
        let fits_in_a_cell = self.size.x <= 1.0 && self.size.y <= 1.0;
        self.tile.is_some() || !self.shape.has_points() && fits_in_a_cell
    }

    /// Whether it or its layer is hidden.
    pub fn is_hidden(&self) -> bool {
        self.hidden || self.layer_look.as_ref().is_some_and(|look| look.hidden)
    }

    /// How many values it holds, for the limits.
    pub fn part_count(&self) -> usize {
        let of_layer = self
            .layer_look
            .as_ref()
            .map_or(0, |look| count_values(&look.style.props));
        self.points.len() + self.tags.len() + of_layer
    }

    /// What it is rotated about: the middle of a rectangle or an ellipse, and else its offset.
    pub fn pivot(&self) -> Point {
        self.offset + self.size.scaled(0.5)
    }

    /// The first point of a path or a polygon, and else its middle.
    pub fn anchor(&self) -> Point {
        self.points
            .first()
            .map_or(self.pivot(), |&first| self.place(first))
    }

    /// The straight pieces of its outline.
    pub fn sides(&self) -> Vec<[Point; 2]> {
        let outline = self.outline();
        let is_closed = self.shape != MarkerShape::Path || outline.len() == 1;
        let nexts = outline
            .iter()
            .skip(1)
            .chain(outline.first().filter(|_| is_closed));
        outline
            .iter()
            .zip(nexts)
            .map(|(&from, &to)| [from, to])
            .collect()
    }

    /// Where a point lies that is counted from the offset as if there were no rotation.
    pub fn place(&self, point: Point) -> Point {
        self.pivot() + (point - self.size.scaled(0.5)).rotated(self.rotation)
    }

    /// The inverse of [`Self::place`].
    pub fn unplace(&self, place: Point) -> Point {
        (place - self.pivot()).rotated(-self.rotation) + self.size.scaled(0.5)
    }

    /// The corners of the box of a rectangle or an ellipse, clockwise from its top left, or else its own points.
    pub fn corners(&self) -> Vec<Point> {
        let Point { x, y } = self.size;
        let place = |(x, y)| self.place(Point::new(x, y));
        match self.shape {
            MarkerShape::Point => vec![self.offset],
            MarkerShape::Rect | MarkerShape::Ellipse => {
                [(0.0, 0.0), (x, 0.0), (x, y), (0.0, y)].map(place).into()
            }
            MarkerShape::Polygon | MarkerShape::Path => {
                self.points.iter().map(|&point| self.place(point)).collect()
            }
        }
    }

    /// The points that its line goes through. That of a zone comes back to the first.
    pub fn outline(&self) -> Vec<Point> {
        if self.shape != MarkerShape::Ellipse {
            return self.corners();
        }
        let on_rim = |side: u32| {
            let degrees = 360.0 * f64::from(side) / f64::from(Self::ELLIPSE_SIDES);
            let unit = Point::MIDDLE + Point::new(0.5, 0.0).rotated(degrees);
            self.place(Point::new(unit.x * self.size.x, unit.y * self.size.y))
        };
        (0..Self::ELLIPSE_SIDES).map(on_rim).collect()
    }

    /// The cells that its corners span, counted from the marker's own.
    pub fn bounds(&self) -> Area {
        Area::around(self.corners().into_iter().map(Point::cell))
    }

    /// Whether a point is inside a zone.
    pub fn contains(&self, place: Point) -> bool {
        let Point { x, y } = self.unplace(place);
        match self.shape {
            MarkerShape::Point | MarkerShape::Path => false,
            MarkerShape::Rect => (0.0..self.size.x).contains(&x) && (0.0..self.size.y).contains(&y),
            MarkerShape::Ellipse => {
                let (across, down) = (x / self.size.x - 0.5, y / self.size.y - 0.5);
                across * across + down * down <= 0.25
            }
            MarkerShape::Polygon => {
                let sides = self.points.iter().zip(self.points.iter().cycle().skip(1));
                let crosses = |(a, b): &(&Point, &Point)| {
                    (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x)
                };
                sides.filter(crosses).count() % 2 == 1
            }
        }
    }

    /// Turns it with the cells that its marker takes, which have the size `cells`.
    pub fn turn(&mut self, turn: Turn, cells: Size) {
        let pivot = turn.point(self.pivot(), cells);
        if turn.swaps_axes() {
            self.size = Point::new(self.size.y, self.size.x);
        }
        self.offset = pivot - self.size.scaled(0.5);
        for point in &mut self.points {
            *point = turn.step(*point);
        }
        if turn.mirrors() {
            self.rotation = tidied(-self.rotation);
        }
        if let Some(tile) = &mut self.tile {
            *tile = tile.flipped(turn.into());
        }
    }

    pub fn validate(&self) -> Result<(), String> {
        let word = self.shape.word();
        for point in [&self.offset, &self.size, &self.origin]
            .into_iter()
            .chain(&self.points)
        {
            point.check()?;
        }
        if !self.rotation.is_finite() || self.rotation.abs() > 360.0 {
            return Err("a rotation runs from -360 to 360 degrees".to_owned());
        }
        if self.size.x < 0.0 || self.size.y < 0.0 {
            return Err("a size cannot be less than 0".to_owned());
        }
        if self.size != Point::ZERO && !self.shape.has_size() {
            return Err(format!("a {word} has no size"));
        }
        match (self.shape.has_points(), self.points.is_empty()) {
            (true, true) => return Err(format!("a {word} needs points")),
            (false, false) => return Err("only a polygon or a path has points".to_owned()),
            _ => {}
        }
        if self.tile.is_some() && self.shape != MarkerShape::Rect {
            return Err("only a rectangle can have a tile".to_owned());
        }
        if self.layer.as_ref().is_some_and(|layer| layer.is_empty()) {
            return Err("a layer's name is empty".to_owned());
        }
        self.font.as_deref().map_or(Ok(()), Font::validate)?;
        self.layer_look
            .as_deref()
            .map_or(Ok(()), ObjectLayerLook::validate)
    }
}

impl fmt::Display for MarkerFigure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "shape", format_args!("{:?}", self.shape))?;
        fields.add_if(self.offset != Point::ZERO, "offset", self.offset)?;
        fields.add_if(self.shape.has_size(), "size", self.size)?;
        fields.add_if(self.shape.has_points(), "points", list(&self.points))?;
        fields.add_if(self.rotation != 0.0, "rotation", self.rotation)?;
        if let Some(tile) = &self.tile {
            fields.add("tile", quoted(&tile.spelt("").to_string()))?;
        }
        fields.add_some("layer", self.layer.as_deref().map(quoted))?;
        fields.add_some("layer_look", self.layer_look.as_ref())?;
        fields.add_if(self.hidden, "hidden", true)?;
        fields.add_some("font", self.font.as_ref())?;
        fields.add_if(self.origin != Point::ZERO, "origin", self.origin)?;
        fields.add_if(!self.tags.is_empty(), "tags", quoted_list(&self.tags))?;
        fields.end()
    }
}
