//! Where Tiled has an object, and what shape.

use std::sync::Arc;

use crate::export::engine::{EngineMap, ExactFigure, FigureTile, ObjectFigure, rounded};
use hedgerow_core::grid::{Area, Cell, Point};
use hedgerow_core::level::{Font, MarkerShape};

/// In pixels. Points are measured from its position, which it is also rotated about.
pub struct Placed {
    pub position: Point,
    pub size: Point,
    pub rotation: f64,
    pub is_visible: bool,
    pub shape: Shape,
}

pub enum Shape {
    Point,
    Rectangle,
    Ellipse,
    Tile { gid: u32 },
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    Text(Arc<Font>),
}

pub fn first_marker_gid(map: EngineMap) -> u32 {
    map.sheet().grid().cells() as u32 + 1
}

pub fn placed(map: EngineMap, figure: &ObjectFigure) -> Placed {
    let plain = |position: Cell, size: Point, shape| Placed {
        position: position.into(),
        size,
        rotation: 0.0,
        is_visible: true,
        shape,
    };
    let rectangle = |area: &Area| plain(area.origin(), area.size().into(), Shape::Rectangle);
    match figure {
        ObjectFigure::Outline(corners) => {
            let from_first = |corner: &Cell| corner.moved(-corners[0].x, -corners[0].y).into();
            plain(
                corners[0],
                Point::ZERO,
                Shape::Polygon(corners.iter().map(from_first).collect()),
            )
        }
        ObjectFigure::Line(area)
        | ObjectFigure::Footprint {
            area,
            picture: None,
        } => rectangle(area),
        ObjectFigure::Footprint {
            area,
            picture: Some(slot),
        } => {
            let own = first_marker_gid(map) + slot.number;
            let gid = slot.figure.map_or(own, |figure| figure.number);
            let size = slot.region.size();
            let corner = area.origin().moved(slot.offset.x, slot.offset.y);
            let mut placed = plain(corner, size.into(), Shape::Tile { gid });
            placed.position = placed.position + anchor_of(map, slot.figure, placed.size);
            placed
        }
        ObjectFigure::Exact(exact) => placed_exactly(map, exact),
    }
}

/// From the top left of a tile object to its position. That is its bottom left, unless the user's tileset says otherwise.
fn anchor_of(map: EngineMap, tile: Option<FigureTile>, size: Point) -> Point {
    let of_user = map
        .user
        .zip(tile)
        .map(|(user, tile)| user.tilesets[tile.set].tileset.object_anchor());
    let [across, down] = of_user.unwrap_or([0.0, 1.0]);
    Point::new(across * size.x, down * size.y)
}

fn placed_exactly(map: EngineMap, ExactFigure { figure, tile }: &ExactFigure) -> Placed {
    let mut anchor = Point::ZERO;
    let shape = match (figure.shape, tile) {
        (_, Some((tile, flips))) => {
            anchor = anchor_of(map, Some(*tile), figure.size);
            Shape::Tile {
                gid: tile.number | flips.gid_bits(),
            }
        }
        (MarkerShape::Point, None) => Shape::Point,
        (MarkerShape::Rect, None) => figure.font.clone().map_or(Shape::Rectangle, Shape::Text),
        (MarkerShape::Ellipse, None) => Shape::Ellipse,
        (MarkerShape::Polygon, None) => Shape::Polygon(figure.points.clone()),
        (MarkerShape::Path, None) => Shape::Polyline(figure.points.clone()),
    };
    Placed {
        position: rounded(figure.place(anchor)),
        size: figure.size,
        rotation: figure.rotation,
        is_visible: !figure.hidden,
        shape,
    }
}
