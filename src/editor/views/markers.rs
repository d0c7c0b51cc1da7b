//! Markers on a map. The start, the exit and keys are landmarks, which show from any distance.

use egui::{Color32, Painter, Rect, Vec2};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::style::ROSE;
use crate::editor::widgets::{self, Labels, Pen, Sprites};
use hedgerow_art::scene::{MarkerArt, back_to_front};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{Generated, PlacedMarker};
use hedgerow_core::level::MarkerKind;

/// The most that are drawn at once.
pub const MOST_MARKERS: usize = 4000;

pub fn is_landmark(kind: &MarkerKind) -> bool {
    kind.is_single() || matches!(kind, MarkerKind::Key(_) | MarkerKind::SmallKey)
}

/// The picture of a kind of marker, as large as fits into a rectangle.
pub fn paint_kind(painter: &Painter, cx: &ViewContext, kind: &MarkerKind, rect: Rect) {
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
    let shown = markers.iter().filter(|marker| {
        MarkerArt::may_show(marker, view) && (is_near || is_landmark(marker.kind()))
    });
    // Landmarks come last, so that nothing hides them.
    let mut shown = back_to_front(shown.take(MOST_MARKERS));
    shown.sort_by_key(|marker| is_landmark(marker.kind()));
    for marker in shown {
        let rect = if is_landmark(marker.kind()) {
            visible_rect(pen, marker.cell)
        } else {
            pen.rect(marker.cell)
        };
        sprites.paint_marker(&pen.painter, marker, rect);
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

/// Keeps later labels off the landmarks.
pub fn keep_clear(pen: &Pen, labels: &mut Labels, markers: &[PlacedMarker]) {
    let view = pen.lens.view();
    for marker in markers {
        if view.contains(marker.cell) && is_landmark(marker.kind()) {
            labels.keep_clear(visible_rect(pen, marker.cell).shrink(2.0));
        }
    }
}
