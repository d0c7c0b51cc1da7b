//! The lines and labels of the overlays.

use egui::{Align2, Pos2, Shape, Stroke, vec2};

use crate::editor::views::middles::middles;
use crate::editor::widgets::style::{CHALK, GOLD, INK};
use crate::editor::widgets::{Labels, Pen, doors_in};
use hedgerow_art::tiling::{Context, Pattern};
use hedgerow_core::analysis::{Report, Stage, Timeline};
use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::layout::{CellKind, Layout};
use hedgerow_core::level::DoorKind;

/// The most rooms in view that an overlay puts a disc on.
pub const MOST_DISCS: usize = 400;

pub fn door_letter(kind: &DoorKind) -> &'static str {
    match kind {
        DoorKind::Archway => "A",
        DoorKind::Door => "D",
        DoorKind::Locked(_) | DoorKind::SmallLock => "L",
        DoorKind::OneWay | DoorKind::Shortcut => "O",
        DoorKind::Secret | DoorKind::Sealed => "S",
    }
}

/// A tick across each place where a door could be, and a disc on each door.
pub fn paint_borders(pen: &Pen, layout: &Layout) {
    let view = pen.cells_from(5.0);
    let mut ticks = Vec::new();
    layout.for_each_border(view, |edge| {
        let [a, b] = edge.cells().map(|cell| pen.lens.screen_from_cell(cell));
        ticks.push([a.lerp(b, 0.28), a.lerp(b, 0.72)]);
    });
    pen.segments(&ticks, 1.5, CHALK);
    let radius = (pen.lens.cell * 0.45).clamp(6.0, 11.0);
    for (_, door) in doors_in(layout, view) {
        let at = pen.lens.screen_from_door(door);
        pen.dot(at, radius, GOLD);
        pen.letters(at, door_letter(&door.kind), 1.5 * radius, INK);
    }
}

/// A disc on each room and tunnel network, a line for each way between two, and the path.
pub fn paint_suites(pen: &Pen, report: &Report) {
    let layout = report.layout();
    let view = pen.cells_from(5.0);
    let middles = middles(layout, view);
    let mut lines = Vec::new();
    if !view.is_empty() {
        let through_doors = doors_in(layout, view).map(|(_, door)| door.rooms);
        for [a, b] in through_doors.chain(layout.tunnel_ways.iter().copied()) {
            if let (Some(&from), Some(&to)) = (middles.get(&a), middles.get(&b)) {
                lines.push([from, to].map(|cell| pen.lens.screen_from_cell(cell)));
            }
        }
    }
    pen.segments(&lines, 1.0, CHALK);
    pen.walk(report.path.as_deref().unwrap_or_default(), GOLD);
    for (&node, &cell) in middles.iter().take(MOST_DISCS) {
        let at = pen.lens.screen_from_cell(cell);
        pen.dot(at, 7.0, CHALK);
        if let Some(suite) = layout.suite_of(node) {
            pen.letters(at, &suite.to_string(), 10.0, INK);
        }
    }
}

/// An arrow out of each mouth, and from near by the pattern's number or name.
pub fn paint_tunnels(pen: &Pen, labels: &mut Labels, layout: &Layout) {
    for cell in pen.cells_from(8.0).cells() {
        if layout.kind(cell) != CellKind::Tunnel {
            continue;
        }
        let pattern = Pattern::of(&Context::of(layout, cell));
        let middle = pen.lens.screen_from_cell(cell);
        for &side in pattern.mouths() {
            paint_arrow(pen, middle, side);
        }
        if pen.lens.cell >= 20.0 && pattern != Pattern::Covered {
            let name = if pen.lens.cell >= 60.0 {
                pattern.name().to_owned()
            } else {
                (pattern as usize).to_string()
            };
            labels.place(middle, Align2::CENTER_CENTER, &name);
        }
    }
}

fn paint_arrow(pen: &Pen, middle: Pos2, side: Side) {
    let (dx, dy) = side.delta();
    let out = vec2(dx as f32, dy as f32) * pen.lens.cell;
    let corners = vec![
        middle + out * 0.62,
        middle + out * 0.25 + out.rot90() * 0.22,
        middle + out * 0.25 - out.rot90() * 0.22,
    ];
    let arrow = Shape::convex_polygon(corners, CHALK, Stroke::new(1.0, INK));
    pen.painter.add(arrow);
}

/// From 0 for the first cell that was taken to 1 for the last that was dug.
pub fn age(timeline: &Timeline, cell: Cell) -> Option<f32> {
    Some(timeline.position_of(cell)? as f32 / timeline.span(Stage::Dig).end as f32)
}

/// The number of the step that took each cell.
pub fn paint_steps(pen: &Pen, timeline: &Timeline) {
    let size = (pen.lens.cell * 0.36).min(14.0);
    for cell in pen.cells_from(24.0).cells() {
        let Some(step) = timeline.step_of(cell) else {
            continue;
        };
        let is_dark = age(timeline, cell).is_none_or(|age| age < 0.5);
        let colour = if is_dark { CHALK } else { INK };
        pen.letters(
            pen.lens.screen_from_cell(cell),
            &step.to_string(),
            size,
            colour,
        );
    }
}
