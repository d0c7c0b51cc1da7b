//! Markers on a map. The start, the exit and all that opens a lock are landmarks, which show from any distance.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::style::{INK, LILAC, MINT, ROSE};
use crate::editor::widgets::{self, Labels, Pen, Sprites};
use hedgerow_art::scene::{MarkerArt, back_to_front};
use hedgerow_core::grid::{Area, Cell, Point};
use hedgerow_core::layout::{Generated, PlacedMarker};
use hedgerow_core::level::{Marker, MarkerFigure, MarkerKind, MarkerShape};

/// The most that are drawn at once.
pub const MOST_MARKERS: usize = 4000;

/// The width of a cell, in points, from which paths and zones are drawn boldly.
const LEAST_CELL_FOR_BOLD_FIGURES: f32 = 10.0;

pub fn is_landmark(marker: &Marker) -> bool {
    marker.is_essential() && !marker.is_a_line()
}

/// The picture of a kind of marker, as large as fits into a rectangle.
pub fn paint_kind(painter: &Painter, cx: &ViewContext, kind: &MarkerKind, rect: Rect) {
    if kind.table().is_some() {
        let square = widgets::fitted(Vec2::splat(1.0), rect);
        painter.rect_filled(square, 3, INK);
        return widgets::icons::DICE.paint(painter, square.shrink(0.16 * square.width()), LILAC);
    }
    let mut art = MarkerArt::of_kind(cx.theme(), kind, cx.kit().type_of(kind).map(|kind| &**kind));
    let room = widgets::fitted(art.size.into(), rect);
    art.offset = Default::default();
    art.size = Vec2::splat(1.0).into();
    cx.sprites.paint_art(painter, &art, room, Color32::WHITE);
}

/// A cell on the screen, enlarged if it is too small to make out a sprite.
pub fn visible_rect(pen: &Pen, cell: Cell) -> Rect {
    let rect = pen.rect(cell);
    rect.union(Rect::from_center_size(rect.center(), Vec2::splat(16.0)))
}

pub fn paint(pen: &Pen, sprites: &Sprites, markers: &[PlacedMarker]) {
    let view = pen.lens.view();
    let is_near = pen.lens.cell >= 4.0;
    if is_near {
        let lines = markers
            .iter()
            .filter(|marker| marker.listed.is_a_line() || !marker.has_picture());
        let figures =
            lines.filter_map(|marker| Some((marker.listed.figure.as_deref()?, marker.cell)));
        let in_view = |(figure, cell): &(&MarkerFigure, Cell)| {
            let bounds = figure.bounds();
            view.overlaps(Area::sized(
                cell.moved(bounds.left, bounds.top),
                bounds.width(),
                bounds.height(),
            ))
        };
        for (figure, cell) in figures.filter(in_view).take(MOST_MARKERS) {
            paint_figure(pen, figure, cell, MINT);
        }
    }
    let shown = markers.iter().filter(|marker| {
        MarkerArt::may_show(marker, view) && (is_near || is_landmark(&marker.listed))
    });
    // Landmarks come last, so that nothing hides them.
    let mut shown = back_to_front(shown.take(MOST_MARKERS));
    shown.sort_by_key(|marker| is_landmark(&marker.listed));
    for marker in shown {
        let rect = if is_landmark(&marker.listed) {
            visible_rect(pen, marker.cell)
        } else {
            pen.rect(marker.cell)
        };
        sprites.paint_marker(&pen.painter, marker, rect);
    }
}

/// The line of a path or a zone. A path begins with a dot and ends in an arrow, and a rectangle or an ellipse is tinted.
pub fn paint_figure(pen: &Pen, figure: &MarkerFigure, cell: Cell, colour: Color32) {
    let on_screen = |point: Point| pen.lens.screen_from_spot((point + cell.into()).into());
    let mut points: Vec<Pos2> = figure.outline().into_iter().map(on_screen).collect();
    let colour = if figure.is_hidden() {
        colour.gamma_multiply(0.55)
    } else {
        colour
    };
    if figure.shape.has_size() {
        pen.painter.add(Shape::convex_polygon(
            points.clone(),
            colour.gamma_multiply(0.16),
            Stroke::NONE,
        ));
    }
    let Some(&first) = points.first() else { return };
    points.extend(figure.shape.is_zone().then_some(first));
    let sides: Vec<[Pos2; 2]> = points.windows(2).map(|ends| [ends[0], ends[1]]).collect();
    // From far away, a rim, an arrow and a dot would hide the room that the figure lies in.
    if pen.lens.cell < LEAST_CELL_FOR_BOLD_FIGURES {
        pen.painter.line(points, (1.0, colour));
        return;
    }
    pen.segments(&sides, 2.0, colour);
    if let Some(&[from, to]) = sides.last().filter(|_| figure.shape == MarkerShape::Path) {
        pen.arrow(from, to, colour);
    }
    if !figure.shape.is_zone() {
        pen.dot(first, 4.0, colour);
    }
}

/// The markers that are listed at a cell which is wall on this seed, so that the layout lacks them.
pub fn lost(generated: &Generated) -> impl Iterator<Item = (Cell, &MarkerKind)> {
    let lost = generated.furniture.lost.iter();
    lost.filter_map(|lost| Some((lost.pinned_to?, &lost.listed.kind)))
}

/// Faint, and in a ring of warning.
pub fn paint_lost(pen: &Pen, sprites: &Sprites, generated: &Generated) {
    let view = pen.lens.view();
    let faint = Color32::WHITE.gamma_multiply(0.6);
    let shown = lost(generated).filter(|&(cell, _)| view.contains(cell));
    for (cell, kind) in shown.take(MOST_MARKERS) {
        let rect = visible_rect(pen, cell);
        let marker_types = generated.layout.marker_types();
        sprites.paint_kind(&pen.painter, kind, marker_types, rect, faint);
        pen.ring(rect.center(), 0.65 * rect.width(), ROSE);
    }
}

/// Keeps later labels off the landmarks. From close by, they keep off the other markers too where they can.
pub fn keep_clear(pen: &Pen, labels: &mut Labels, markers: &[PlacedMarker]) {
    let view = pen.lens.view();
    for marker in markers.iter().filter(|marker| view.contains(marker.cell)) {
        if is_landmark(&marker.listed) {
            labels.keep_clear(visible_rect(pen, marker.cell).shrink(2.0));
        } else if pen.lens.cell >= Labels::LINE && marker.has_picture() {
            labels.avoid(visible_rect(pen, marker.cell).shrink(2.0));
        }
    }
}
