//! What the tools draw over the art: the grid, mirror axes, the selection, and what the pointer is
//! about to do.

use egui::{Color32, Rect, Shape, Stroke, Vec2, pos2};

use super::{Canvas, drafts, picked, wires};
use crate::editor::commands::{Overlay, ViewContext};
use crate::editor::views::links;
use crate::editor::views::markers::MOST_MARKERS;
use crate::editor::widgets::style::{CHALK, GOLD, INK, SKY};
use crate::editor::widgets::{Labels, Pen, doors_in};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::Level;
use hedgerow_document::document::{EditLayer, MapPoint, Tool, Tools, nearest_border};

impl Canvas {
    pub(in crate::editor::views) fn paint_gizmos(
        &self,
        pen: &Pen,
        labels: &mut Labels,
        cx: &ViewContext,
        shows_whole_layout: bool,
    ) {
        let tools = cx.tools();
        let derived = cx.derived();
        let generated = derived.as_ref().map(|derived| &derived.report.generated);
        if cx.preferences.grid {
            pen.grid(1, INK.gamma_multiply(0.45));
        }
        paint_mirror_axes(pen, tools);
        match (tools.tool, generated.filter(|_| shows_whole_layout)) {
            (Tool::Room, _) => paint_origins(pen, cx.level()),
            (Tool::Link, Some(generated)) if !cx.facts.overlays.contains(&Overlay::Links) => {
                links::paint_arrows(pen, generated);
            }
            (Tool::Door, Some(generated)) => paint_door_rings(pen, generated),
            _ => {}
        }
        picked::paint(pen, tools, cx.level(), generated);
        if let Some(generated) =
            generated.filter(|_| shows_whole_layout && tools.layers.shows(EditLayer::Markers))
        {
            wires::paint(pen, labels, tools, generated);
        }
        if cx.is_draft() {
            drafts::paint(pen, labels, cx);
        }
        if let Some(drag) = tools.link_drag() {
            let [from, to] = [drag.from, drag.to].map(|spot| pen.lens.screen_from_spot(spot));
            pen.arrow(from, to, SKY);
            if let Some(effect) = &drag.effect {
                labels.place_above(Rect::from_center_size(to, Vec2::splat(16.0)), effect);
            }
        }
        pen.outline(&tools.selection, SKY);
        if let Some(spot) = tools.asked {
            pen.frame(Area::of(spot.cell()), GOLD);
        }
        if let Some(spot) = self.pointer
            && !tools.is_busy()
        {
            paint_cursor(pen, cx, generated, spot);
        }
        if let Some((cell, since)) = self.beacon {
            paint_beacon(pen, cell, since);
        }
    }
}

fn paint_mirror_axes(pen: &Pen, tools: &Tools) {
    let map = pen.lens.screen_from_area(pen.lens.size.area());
    let seen = map.intersect(pen.lens.rect);
    let middle = map.center();
    let paint_axis = |from: egui::Pos2, to: egui::Pos2| {
        let dashes = Shape::dashed_line(&[from, to], Stroke::new(1.5, GOLD), 8.0, 6.0);
        pen.painter.extend(dashes);
    };
    if tools.mirror.left_right {
        paint_axis(pos2(middle.x, seen.top()), pos2(middle.x, seen.bottom()));
    }
    if tools.mirror.top_bottom {
        paint_axis(pos2(seen.left(), middle.y), pos2(seen.right(), middle.y));
    }
}

fn paint_origins(pen: &Pen, level: &Level) {
    let view = pen.cells_from(4.0);
    let origins = level
        .graph
        .rooms
        .iter()
        .filter(|room| !room.is_painted())
        .filter_map(|room| room.at)
        .filter(|&at| view.contains(at));
    for at in origins.take(MOST_MARKERS) {
        pen.dot(pen.lens.screen_from_cell(at), 3.5, CHALK);
    }
}

fn paint_door_rings(pen: &Pen, generated: &Generated) {
    for (_, door) in doors_in(&generated.layout, pen.cells_from(6.0)) {
        pen.ring(pen.lens.screen_from_door(door), pen.lens.cell * 0.55, CHALK);
    }
}

fn paint_cursor(pen: &Pen, cx: &ViewContext, generated: Option<&Generated>, spot: MapPoint) {
    let tools = cx.tools();
    let cell = spot.cell();
    match tools.tool {
        _ if tools.aim.is_some() => wires::paint_aim(pen, generated, spot),
        Tool::Door => {
            if let Some(generated) = generated
                && let Some(edge) = nearest_border(&generated.layout, spot)
            {
                pen.edge(edge, SKY);
            }
        }
        _ if !pen.lens.size.contains(cell) => {}
        Tool::Marker => {
            let kind = &tools.marker_kind;
            let marker_types = generated.map_or(&[][..], |it| it.layout.marker_types());
            let faint = Color32::WHITE.gamma_multiply(0.6);
            cx.sprites
                .paint_kind(&pen.painter, kind, marker_types, pen.rect(cell), faint);
            pen.frame(Area::of(cell), CHALK);
        }
        Tool::Zone if tools.zone_shape.has_points() => {
            let next = tools.snap.point(spot.into(), tools.zone_shape);
            pen.dot(pen.lens.screen_from_spot(next.into()), 3.0, CHALK);
        }
        // These show the outline of what they would paint.
        Tool::Brush | Tool::Eraser | Tool::Line | Tool::Shape => {}
        Tool::Fill
        | Tool::Pick
        | Tool::Select
        | Tool::Wand
        | Tool::Tile
        | Tool::Room
        | Tool::Link
        | Tool::Zone
        | Tool::Wire
        | Tool::Why => pen.frame(Area::of(cell), CHALK),
    }
}

/// A ring that closes in on a cell for half a second, and is gone after some more.
fn paint_beacon(pen: &Pen, cell: Cell, since: f64) {
    let ctx = pen.painter.ctx();
    let age = (ctx.input(|input| input.time) - since) as f32;
    let seconds_left = 8.0 - age;
    if seconds_left <= 0.0 {
        return;
    }
    ctx.request_repaint_after_secs(seconds_left);
    let openness = (1.0 - age / 0.5).max(0.0);
    let radius = pen.lens.cell.max(10.0) * 0.9 + 90.0 * openness * openness;
    pen.ring(pen.lens.screen_from_cell(cell), radius, GOLD);
    if openness > 0.0 {
        ctx.request_repaint();
    }
}
