//! The lines and labels of the overlays.

use egui::{Align2, Shape, Stroke, vec2};

use crate::analysis::{Report, Stage, Timeline};
use crate::editor::canvas::{Pen, doors_in};
use crate::editor::style::{CHALK, GOLD, INK};
use crate::grid::{Area, Cell};
use crate::layout::{CellKind, Generated, Layout, Node};
use crate::level::DoorKind;
use crate::tiling::{Context, Pattern};

const MOST_LABELS: usize = 400;

/// The rooms and tunnel networks with a cell in an area, each with its cell there that is nearest their middle.
fn nodes_in(layout: &Layout, area: Area) -> std::collections::BTreeMap<Node, Cell> {
    let mut cells = std::collections::BTreeMap::<Node, Vec<Cell>>::new();
    area.cells()
        .filter(|&cell| layout.nodes.get(cell) != Node::WALL)
        .for_each(|cell| cells.entry(layout.nodes.get(cell)).or_default().push(cell));
    let middle = |cells: Vec<Cell>| {
        let centre = Area::around(cells.iter().copied()).centre();
        cells
            .into_iter()
            .min_by_key(|cell| cell.distance(centre))
            .unwrap_or(centre)
    };
    cells
        .into_iter()
        .map(|(node, cells)| (node, middle(cells)))
        .collect()
}

pub fn rooms(pen: &Pen, generated: &Generated) {
    let layout = &generated.layout;
    let listed = nodes_in(layout, pen.cells_from(7.0))
        .into_iter()
        .filter_map(|(node, middle)| Some((layout.listed(node)?, middle)));
    for (room, middle) in listed.take(MOST_LABELS) {
        let (built, room) = (generated.built(room), &generated.level.rooms[room]);
        built
            .origin
            .into_iter()
            .for_each(|origin| pen.dot(pen.lens.screen_from_cell(origin), 3.5, CHALK));
        let at = pen.lens.screen_from_cell(middle);
        pen.label(
            at - vec2(0.0, 5.0),
            Align2::CENTER_BOTTOM,
            room.label(),
            CHALK,
        );
        pen.label(
            at + vec2(0.0, 5.0),
            Align2::CENTER_TOP,
            &format!("{} of {}", built.steps.len(), built.asked),
            CHALK,
        );
    }
}

pub fn door_letter(kind: &DoorKind) -> String {
    kind.name()[..1].to_uppercase()
}

pub fn borders(pen: &Pen, layout: &Layout) {
    let (view, mut ticks) = (pen.cells_from(5.0), Vec::new());
    layout.for_each_border(view, |edge| {
        let [a, b] = edge.cells().map(|cell| pen.lens.screen_from_cell(cell));
        ticks.push([a.lerp(b, 0.28), a.lerp(b, 0.72)]);
    });
    pen.segments(&ticks, 1.5, CHALK);
    for (_, door) in doors_in(layout, view) {
        let (at, radius) = (
            pen.lens.screen_from_door(door),
            (pen.lens.cell * 0.45).clamp(6.0, 11.0),
        );
        pen.dot(at, radius, GOLD);
        pen.letters(at, &door_letter(&door.kind), 1.5 * radius, INK);
    }
}

pub fn suites(pen: &Pen, report: &Report) {
    let (layout, view) = (report.layout(), pen.cells_from(5.0));
    let nodes = nodes_in(layout, view);
    let ends = |pair: [Node; 2]| {
        Some(
            [*nodes.get(&pair[0])?, *nodes.get(&pair[1])?]
                .map(|cell| pen.lens.screen_from_cell(cell)),
        )
    };
    let mouths = layout
        .tunnel_ways
        .iter()
        .copied()
        .filter(|_| !view.is_empty());
    let ways: Vec<_> = doors_in(layout, view)
        .map(|(_, door)| door.rooms)
        .chain(mouths)
        .filter_map(ends)
        .collect();
    pen.segments(&ways, 1.0, CHALK);
    pen.walk(report.path.as_deref().unwrap_or_default(), GOLD);
    for (&node, &cell) in nodes.iter().take(MOST_LABELS) {
        pen.dot(pen.lens.screen_from_cell(cell), 7.0, CHALK);
        pen.letters(
            pen.lens.screen_from_cell(cell),
            &layout.suite_of(node).unwrap_or_default().to_string(),
            10.0,
            INK,
        );
    }
}

pub fn tunnels(pen: &Pen, layout: &Layout) {
    for cell in pen
        .cells_from(8.0)
        .cells()
        .filter(|&cell| layout.kind(cell) == CellKind::Tunnel)
    {
        let (pattern, middle) = (
            Pattern::of(&Context::of(layout, cell)),
            pen.lens.screen_from_cell(cell),
        );
        for side in pattern.mouths() {
            let out = vec2(side.delta().0 as f32, side.delta().1 as f32) * pen.lens.cell;
            let points = [
                out * 0.62,
                out * 0.25 + out.rot90() * 0.22,
                out * 0.25 - out.rot90() * 0.22,
            ];
            pen.painter.add(Shape::convex_polygon(
                points.map(|point| middle + point).into(),
                CHALK,
                Stroke::new(1.0, INK),
            ));
        }
        if pen.lens.cell >= 20.0 && pattern != Pattern::Covered {
            let name = if pen.lens.cell >= 60.0 {
                pattern.name().to_owned()
            } else {
                (pattern as usize).to_string()
            };
            pen.label(middle, Align2::CENTER_CENTER, &name, CHALK);
        }
    }
}

/// From 0 for the first cell that was taken to 1 for the last that was dug.
pub fn age(timeline: &Timeline, cell: Cell) -> Option<f32> {
    Some(timeline.position_of(cell)? as f32 / timeline.span(Stage::Dig).end as f32)
}

pub fn steps(pen: &Pen, timeline: &Timeline) {
    for cell in pen.cells_from(24.0).cells() {
        let Some(step) = timeline.step_of(cell) else {
            continue;
        };
        let ink = if age(timeline, cell) < Some(0.5) {
            CHALK
        } else {
            INK
        };
        pen.letters(
            pen.lens.screen_from_cell(cell),
            &step.to_string(),
            (pen.lens.cell * 0.36).min(14.0),
            ink,
        );
    }
}
