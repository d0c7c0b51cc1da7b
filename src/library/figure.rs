//! The exact shape of a marker: a path, a zone, or an artist's object.

use hedgerow_core::grid::Point;
use hedgerow_core::level::{MarkerFigure, MarkerShape};

/// The exact shape of a marker. Its places are counted in cells from the top left of the map, so the middle of the first
/// cell is `(0.5, 0.5)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure<'a> {
    pub(super) inner: &'a MarkerFigure,
    /// The top left of its marker's cell.
    pub(super) origin: Point,
}

/// What sort of figure a marker has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FigureShape {
    /// One place.
    Point,
    /// A zone with four right angles.
    Rectangle,
    /// A zone that fills the rectangle of its points.
    Ellipse,
    /// A zone with straight sides.
    Polygon,
    /// A line through its points, which does not come back to the first.
    Path,
}

/// The tile that fills a figure's rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FigureTile<'a> {
    /// The name of its tileset.
    pub tileset: &'a str,
    /// The tile's own number in that tileset.
    pub id: u32,
    /// Whether left and right change places.
    pub flip_x: bool,
    /// Whether top and bottom change places.
    pub flip_y: bool,
    /// Whether rows become columns, before the other flips.
    pub flip_diagonal: bool,
}

impl<'a> Figure<'a> {
    /// Its shape.
    pub fn shape(&self) -> FigureShape {
        match self.inner.shape {
            MarkerShape::Point => FigureShape::Point,
            MarkerShape::Rect => FigureShape::Rectangle,
            MarkerShape::Ellipse => FigureShape::Ellipse,
            MarkerShape::Polygon => FigureShape::Polygon,
            MarkerShape::Path => FigureShape::Path,
        }
    }

    /// The point itself, the points of a path or a polygon, or the four corners round a rectangle or an ellipse, clockwise
    /// from the top left. They are rotated already.
    pub fn outline(&self) -> Vec<(f64, f64)> {
        let on_map = self
            .inner
            .corners()
            .into_iter()
            .map(|corner| corner + self.origin);
        on_map.map(|point| (point.x, point.y)).collect()
    }

    /// The width and height of a rectangle or an ellipse.
    pub fn size(&self) -> (f64, f64) {
        (self.inner.size.x, self.inner.size.y)
    }

    /// How far it is rotated, in degrees clockwise.
    pub fn rotation(&self) -> f64 {
        self.inner.rotation
    }

    /// Whether a place is inside a zone. A point and a path have no inside.
    pub fn contains(&self, x: f64, y: f64) -> bool {
        self.inner.contains(Point::new(x, y) - self.origin)
    }

    /// The tile that it is drawn as.
    pub fn tile(&self) -> Option<FigureTile<'a>> {
        self.inner.tile.as_ref().map(|tile| FigureTile {
            tileset: &tile.set,
            id: tile.id,
            flip_x: tile.flips.horizontal,
            flip_y: tile.flips.vertical,
            flip_diagonal: tile.flips.diagonal,
        })
    }

    /// The object layer that it came from.
    pub fn layer(&self) -> Option<&'a str> {
        self.inner.layer.as_deref()
    }

    /// Whether it is drawn: the artist has hidden neither it nor its layer.
    pub fn is_shown(&self) -> bool {
        !self.inner.is_hidden()
    }
}
