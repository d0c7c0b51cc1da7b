//! A marker's figure in pixels of the map.

use super::marker_sheet::FigureTile;
use super::user::UserLayers;
use hedgerow_core::grid::{Cell, Point};
use hedgerow_core::level::{Flips, Font, MarkerFigure, MarkerShape, Prop, Props};

pub struct ExactFigure {
    /// It is counted in pixels from the top left of the map, and has no tile and no layer of its own. Its font has its words.
    pub figure: MarkerFigure,
    /// None also where the map does not have the user's tilesets. Its flips are never diagonal.
    pub tile: Option<(FigureTile, Flips)>,
}

/// To four decimals, so that a third of a cell of 24 pixels is 8 again.
pub fn rounded(pixels: Point) -> Point {
    let round = |px: f64| (px * 1e4).round() / 1e4;
    Point::new(round(pixels.x), round(pixels.y))
}

impl ExactFigure {
    pub(super) fn of(
        own: &MarkerFigure,
        props: &Props,
        cell: Cell,
        cell_px: i32,
        user: Option<&UserLayers>,
    ) -> Self {
        let in_pixels = |cells: Point| rounded(cells.scaled(cell_px.into()));
        let is_a_box = own.shape == MarkerShape::Rect && own.tile.is_none();
        let words = props.get(Font::WORDS).and_then(Prop::as_text);
        let font = own.font.as_ref().filter(|_| is_a_box).map(|font| Font {
            words: font.words.clone().or(words.map(Into::into)),
            size: font.size * f64::from(cell_px),
            ..Font::clone(font)
        });
        let mut figure = MarkerFigure {
            font: font.map(Into::into),
            origin: own.origin,
            tags: own.tags.clone(),
            shape: own.shape,
            offset: in_pixels(own.offset + cell.into()),
            size: in_pixels(own.size),
            points: own.points.iter().copied().map(in_pixels).collect(),
            rotation: own.rotation,
            hidden: own.hidden,
            ..MarkerFigure::default()
        };
        let mut tile = own
            .tile
            .as_ref()
            .and_then(|tile| Some((user?.object_tile(tile)?, tile.flips)));
        // No format flips an object diagonally, but each can mirror it and then turn it a quarter.
        if let Some((_, flips)) = tile.as_mut().filter(|(_, flips)| flips.diagonal) {
            *flips = Flips::new(flips.vertical, !flips.horizontal, false);
            let middle = figure.pivot();
            figure.size = Point::new(figure.size.y, figure.size.x);
            figure.offset = middle - figure.size.scaled(0.5);
            figure.rotation = (figure.rotation + 90.0) % 360.0;
        }
        Self { figure, tile }
    }
}
