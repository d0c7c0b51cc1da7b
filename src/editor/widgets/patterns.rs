//! A rule's pattern as a small grid, and a whole rule as its pattern and its tiles.
//!
//! Wall is a dark block and open ground a light one, and any other value has its initial. What is forbidden is crossed out.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Painter, Rect, StrokeKind, Ui, Vec2, vec2};

use super::icons;
use super::style::{self, CHALK, GOLD, INK, ROSE, rgb};
use super::text::paint_line;
use super::tile_pictures::paint_stamp;
use hedgerow_art::rules::{Demand, FLOOR, Pattern, Rule, TUNNEL, WALL};
use hedgerow_art::theme::LoadedTileset;
use hedgerow_core::chance::Key;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::words::capitalised;

const WALL_COLOUR: Color32 = rgb(0x56688f);
const OPEN_COLOUR: Color32 = rgb(0xf0d9a0);
const TILE_SIDE: f32 = 32.0;

/// What a cell of a pattern asks for, in words.
pub fn demand_text(demand: Option<&Demand>) -> String {
    let Some(demand) = demand else {
        return "Anything".to_owned();
    };
    let values = Vec::from_iter(demand.values.iter().map(|value| &**value)).join(" or ");
    match demand.forbids {
        true => format!("Anything but {values}"),
        false => capitalised(&values),
    }
}

pub fn paint_demand(ui: &Ui, rect: Rect, demand: Option<&Demand>) {
    let painter = ui.painter();
    let Some(demand) = demand else {
        painter.rect_filled(rect, 1, ui.visuals().widgets.noninteractive.bg_stroke.color);
        return;
    };
    if *demand == Demand::is_not(WALL) {
        painter.rect_filled(rect, 1, OPEN_COLOUR);
        painter.rect_stroke(rect, 1, (0.5, rgb(0x9c8448)), StrokeKind::Inside);
        return;
    }
    let value = demand.values.first().map_or("", |value| value);
    let colour = match value {
        WALL => WALL_COLOUR,
        FLOOR => OPEN_COLOUR,
        TUNNEL => rgb(0xb98a56),
        ground => style::hue(Key(0).with_text(ground).below(360) as usize),
    };
    painter.rect_filled(rect, 1, colour);
    let ink = if value == WALL { CHALK } else { INK };
    if *demand == Demand::is(WALL) {
        paint_bricks(painter, rect);
    } else if rect.width() >= 8.0 {
        let more = if demand.values.len() > 1 { "+" } else { "" };
        let initial: String = value.chars().take(1).flat_map(char::to_uppercase).collect();
        let font = FontId::proportional((rect.width() * 0.7).round().min(14.0));
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            initial + more,
            font,
            ink,
        );
    }
    if demand.forbids {
        let stroke = ((rect.width() / 10.0).max(1.2), ROSE);
        painter.line_segment([rect.left_bottom(), rect.right_top()], stroke);
        painter.line_segment([rect.left_top(), rect.right_bottom()], stroke);
    }
}

fn paint_bricks(painter: &Painter, rect: Rect) {
    if rect.width() < 11.0 {
        return;
    }
    let mortar = (1.0, INK.gamma_multiply(0.4));
    let at = |x: f32, y: f32| rect.lerp_inside(vec2(x, y));
    for ends in [
        [at(0.0, 0.5), at(1.0, 0.5)],
        [at(0.33, 0.0), at(0.33, 0.5)],
        [at(0.66, 0.5), at(0.66, 1.0)],
    ] {
        painter.line_segment(ends, mortar);
    }
}

/// The steps of a pattern that reaches so far, each with its part of a square.
pub fn pattern_cells(reach: i32, square: Rect) -> impl Iterator<Item = (Cell, Rect)> {
    let side = (square.width() / (2 * reach + 1) as f32).floor();
    let middle = square.center().round();
    Area::of(Cell::default())
        .grown(reach)
        .cells()
        .map(move |step| {
            let centre = middle + side * vec2(step.x as f32, step.y as f32);
            (
                step,
                Rect::from_center_size(centre, Vec2::splat(side - 1.0)),
            )
        })
}

/// The cell that is drawn on has a frame.
pub fn paint_pattern(ui: &Ui, pattern: &Pattern, reach: i32, square: Rect) {
    for (step, rect) in pattern_cells(reach, square) {
        paint_demand(ui, rect, pattern.0.get(&step));
        if step == Cell::default() {
            let width = (rect.width() / 10.0).max(1.2);
            for stroke in [(width + 1.0, INK), (width, GOLD)] {
                ui.painter()
                    .rect_stroke(rect, 1, stroke, StrokeKind::Inside);
            }
        }
    }
}

/// Paints a rule's pattern at the left of a row, and after it as many of its variants as fit, over a line of text.
pub fn paint_rule(ui: &Ui, tilesets: &[Arc<LoadedTileset>], rule: &Rule, remark: &str, row: Rect) {
    let (painter, weak) = (ui.painter(), ui.visuals().weak_text_color());
    let square = Rect::from_min_size(row.min, Vec2::splat(row.height()));
    if rule.door.is_some() && rule.pattern.0.is_empty() {
        icons::DOOR.paint(painter, square.shrink(10.0), ui.visuals().text_color());
    } else {
        paint_pattern(ui, &rule.pattern, rule.pattern.reach().max(1), square);
    }
    let rest = row.with_min_x(square.right() + 8.0);
    let (tiles, line) = rest.split_top_bottom_at_y(rest.top() + TILE_SIDE);
    paint_line(painter, line, Align2::LEFT_BOTTOM, remark, 11.0, weak);
    if rule.variants.iter().all(|variant| variant.tiles.is_empty()) {
        let text = if rule.variants.is_empty() {
            "No tile yet"
        } else {
            "Leaves it bare"
        };
        return paint_line(painter, tiles, Align2::LEFT_CENTER, text, 12.0, weak);
    }
    let room_for = (tiles.width() / (TILE_SIDE + 2.0)).max(1.0) as usize;
    for (place, variant) in rule.variants.iter().enumerate().take(room_for) {
        let corner = tiles.min + vec2(place as f32 * (TILE_SIDE + 2.0), 0.0);
        let rect = Rect::from_min_size(corner, Vec2::splat(TILE_SIDE));
        let left_out = rule.variants.len() - place;
        if place + 1 == room_for && left_out > 1 {
            paint_line(
                painter,
                rect,
                Align2::CENTER_CENTER,
                &format!("+{left_out}"),
                12.0,
                weak,
            );
        } else {
            paint_stamp(painter, tilesets, &variant.tiles, rect);
        }
    }
}
