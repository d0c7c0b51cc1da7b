//! The map at a moment of its making. It is a diagram until tiling covers it with the art.

use egui::{Align2, Color32, Rect, StrokeKind, Vec2, vec2};

use crate::analysis::{CellState, Moment, Stage, Timeline};
use crate::editor::Editor;
use crate::editor::canvas::{self, Pen, doors_in};
use crate::editor::overlays::door_letter;
use crate::editor::style::{self, CHALK, GOLD, INK, ROSE, SKY, rgb};
use crate::grid::{Area, Cell, Side};
use crate::layout::Step;

fn colour(state: CellState) -> Color32 {
    match state {
        CellState::Blank | CellState::Reserved(_) => rgb(0x282b33),
        CellState::Wall => rgb(0x4a5160),
        CellState::Tunnel => rgb(0x8a5a2c),
        CellState::Floor => rgb(0xb9b9b0),
        CellState::Room(room) => style::hue(room.index()).lerp_to_gamma(INK, 0.2),
    }
}

pub fn paint(editor: &mut Editor, pen: &Pen) {
    let Some(timeline) = editor.live.timeline() else {
        return;
    };
    let (position, layout) = (
        editor.grow.position.min(timeline.end()),
        &*timeline.generated.layout,
    );
    let tiled = timeline.done(Stage::Tiling, position) as i32;
    // Tiling has turned Blank into wall by then, which would hide the diagram all at once.
    let before_tiling = position.min(timeline.span(Stage::Tiling).start);
    let untiled = pen.lens.screen_from_area(Area {
        top: tiled,
        ..layout.size().area()
    });
    let flat = Pen {
        painter: pen.painter.with_clip_rect(untiled),
        lens: pen.lens,
    };
    if tiled < layout.height() {
        editor
            .grow
            .tint
            .paint(&flat, |cell| colour(timeline.state(before_tiling, cell)));
        flat.grid(1, INK.gamma_multiply(0.35));
        fixtures(&flat, &timeline, before_tiling);
    }
    canvas::markers(
        pen,
        &mut editor.canvas.sprites,
        &layout.markers()[..timeline.done(Stage::Markers, position)],
    );
    let moment = timeline.moment(position);
    match &moment {
        Moment::Take { number, step } => growth_step(pen, &timeline, *number, step),
        Moment::Door(door) => {
            let [a, b] = layout.door(*door).cells();
            pen.frame(Area::spanning(a, b), GOLD);
        }
        &Moment::Row(y) if position < timeline.end() => {
            pen.frame(Area::sized(Cell::new(0, y), layout.width(), 1), GOLD)
        }
        _ => timeline
            .focus(&moment)
            .into_iter()
            .for_each(|cell| pen.frame(Area::of(cell), GOLD)),
    }
}

/// Reserved origins, partitions, and the doors so far.
fn fixtures(pen: &Pen, timeline: &Timeline, position: usize) {
    let (layout, view) = (&*timeline.generated.layout, pen.cells_from(5.0));
    for cell in view.cells() {
        if let CellState::Reserved(room) = timeline.state(position, cell) {
            pen.ring(
                pen.lens.screen_from_cell(cell),
                pen.lens.cell * 0.3,
                style::hue(room.index()),
            );
        }
    }
    layout.for_each_border(view, |edge| {
        if edge
            .cells()
            .into_iter()
            .all(|cell| matches!(timeline.state(position, cell), CellState::Room(_)))
        {
            pen.painter
                .line_segment(pen.lens.screen_from_edge(edge), (2.0, INK));
        }
    });
    for (_, door) in
        doors_in(layout, view).filter(|&(index, _)| index < timeline.done(Stage::Doors, position))
    {
        pen.edge(door.edge, CHALK);
        if pen.lens.cell >= 14.0 {
            pen.label(
                pen.lens.screen_from_door(door),
                Align2::CENTER_CENTER,
                &door_letter(&door.kind),
                CHALK,
            );
        }
    }
}

/// What a growth step is marked with.
#[derive(Clone, Copy)]
pub enum Sign {
    Candidate,
    Picked,
    Available,
    Taken,
    Retired,
}

impl Sign {
    pub const ALL: [(Sign, &str); 5] = [
        (Sign::Candidate, "candidate"),
        (Sign::Picked, "picked"),
        (Sign::Available, "available"),
        (Sign::Taken, "taken"),
        (Sign::Retired, "retired"),
    ];

    pub fn paint(self, painter: &egui::Painter, cell: Rect) {
        let (middle, side) = (cell.center(), cell.width());
        match self {
            Sign::Candidate => drop(painter.circle(middle, side * 0.15, CHALK, (1.0, INK))),
            Sign::Picked => drop(painter.circle(middle, side * 0.33, INK, (2.0, CHALK))),
            Sign::Available => {
                for stroke in [(4.0, INK), (2.0, SKY)] {
                    painter.rect_stroke(cell.shrink(side * 0.12), 0, stroke, StrokeKind::Middle);
                }
            }
            Sign::Taken => drop(painter.rect(
                Rect::from_center_size(middle, Vec2::splat((side * 0.55).max(6.0))),
                0,
                GOLD,
                (1.0, INK),
                StrokeKind::Outside,
            )),
            Sign::Retired => {
                for (width, colour) in [(4.0, INK), (2.0, ROSE)] {
                    for arm in [vec2(0.28, 0.28), vec2(0.28, -0.28)] {
                        painter.line_segment(
                            [middle - arm * side, middle + arm * side],
                            (width, colour),
                        );
                    }
                }
            }
        }
    }
}

fn growth_step(pen: &Pen, timeline: &Timeline, number: usize, step: &Step) {
    let candidates = pen
        .cells_from(5.0)
        .cells()
        .filter(|&cell| timeline.is_candidate(number, cell));
    let available = step
        .from
        .into_iter()
        .flat_map(|from| Side::in_mask(step.sides).map(move |side| from.step(side)));
    let signs = (candidates.map(|cell| (Sign::Candidate, cell)))
        .chain(
            step.retired
                .iter()
                .take(1000)
                .map(|&cell| (Sign::Retired, cell)),
        )
        .chain(available.map(|cell| (Sign::Available, cell)))
        .chain(step.from.map(|cell| (Sign::Picked, cell)))
        .chain([(Sign::Taken, step.cell)]);
    signs.for_each(|(sign, cell)| sign.paint(&pen.painter, pen.rect(cell)));
}
