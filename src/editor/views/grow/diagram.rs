//! The map at a moment of its making. It is a diagram until tiling covers it with the art.

use egui::{Align2, Color32};

use super::Grow;
use super::signs::Sign;
use crate::editor::commands::ViewContext;
use crate::editor::views::canvas::names;
use crate::editor::views::markers;
use crate::editor::views::overlays::door_letter;
use crate::editor::widgets::style::{self, CHALK, GOLD, INK, rgb};
use crate::editor::widgets::{Labels, Pen, doors_in};
use hedgerow_core::analysis::{CellState, Moment, Stage, Timeline};
use hedgerow_core::grid::{Area, Cell, Side};
use hedgerow_core::layout::Step;

const MOST_RETIRED: usize = 1000;

impl Grow {
    pub(in crate::editor::views) fn paint(
        &mut self,
        pen: &Pen,
        labels: &mut Labels,
        cx: &ViewContext,
    ) {
        let Some(timeline) = cx.open.live.newest_timeline() else {
            return;
        };
        let position = self.position_on(&timeline);
        self.paint_untiled_rows(pen, labels, &timeline);
        if let Some(graph) = timeline.graph_at(position) {
            return super::expansion::paint(pen, labels, cx, &timeline, &graph);
        }
        let placed = timeline.markers_done(position);
        markers::paint(
            pen,
            cx.sprites,
            &timeline.generated.layout.markers()[..placed],
        );
        paint_moment(pen, &timeline, position);
        // From tiling on, the canvas names the rooms of the finished layout.
        if cx.preferences.names && !cx.is_draft() && !self.has_reached_tiling(&timeline) {
            markers::keep_clear(pen, labels, &timeline.generated.layout.markers()[..placed]);
            names::place_on_areas(
                pen,
                labels,
                &timeline.generated.level,
                &timeline.rooms_at(position),
            );
        }
    }

    fn paint_untiled_rows(&mut self, pen: &Pen, labels: &mut Labels, timeline: &Timeline) {
        let untiled = Area {
            top: timeline.done(Stage::Tiling, self.position) as i32,
            ..timeline.generated.layout.size().area()
        };
        if untiled.is_empty() {
            return;
        }
        let pen = Pen {
            painter: pen
                .painter
                .with_clip_rect(pen.lens.screen_from_area(untiled)),
            lens: pen.lens,
        };
        // Tiling turns Blank into wall, which would hide the diagram all at once.
        let position = self.position.min(timeline.span(Stage::Tiling).start);
        self.tint.paint(&pen, |cell| {
            colour(timeline, timeline.state(position, cell))
        });
        pen.grid(1, INK.gamma_multiply(0.35));

        let view = pen.cells_from(5.0);
        paint_reserved_origins(&pen, timeline, position, view);
        paint_partitions(&pen, timeline, position, view);
        paint_doors(&pen, labels, timeline, position, view.intersection(untiled));
    }
}

fn colour(timeline: &Timeline, state: CellState) -> Color32 {
    match state {
        CellState::Patch(ground) => {
            let (red, green, blue) = timeline.generated.layout.grounds()[ground.index()].colour;
            Color32::from_rgb(red, green, blue)
        }
        CellState::Blank | CellState::Reserved(_) => rgb(0x282b33),
        CellState::Wall => rgb(0x4a5160),
        CellState::Tunnel => rgb(0x8a5a2c),
        CellState::Floor => rgb(0xb9b9b0),
        CellState::Planned(Some(room)) => style::hue(room.index()).lerp_to_gamma(INK, 0.55),
        CellState::Planned(None) => rgb(0x83837c),
        CellState::Room(room) => style::hue(room.index()).lerp_to_gamma(INK, 0.2),
    }
}

fn paint_reserved_origins(pen: &Pen, timeline: &Timeline, position: usize, view: Area) {
    for cell in view.cells() {
        if let CellState::Reserved(room) = timeline.state(position, cell) {
            let at = pen.lens.screen_from_cell(cell);
            pen.ring(at, pen.lens.cell * 0.3, style::hue(room.index()));
        }
    }
}

fn paint_partitions(pen: &Pen, timeline: &Timeline, position: usize, view: Area) {
    let is_in_room = |cell: Cell| matches!(timeline.state(position, cell), CellState::Room(_));
    timeline.generated.layout.for_each_border(view, |edge| {
        if edge.cells().into_iter().all(is_in_room) {
            pen.painter
                .line_segment(pen.lens.screen_from_edge(edge), (2.0, INK));
        }
    });
}

fn paint_doors(pen: &Pen, labels: &mut Labels, timeline: &Timeline, position: usize, view: Area) {
    let placed = timeline.done(Stage::Doors, position);
    for (index, door) in doors_in(&timeline.generated.layout, view) {
        if index >= placed {
            break;
        }
        pen.edge(door.edge, CHALK);
        if pen.lens.cell >= 14.0 {
            let at = pen.lens.screen_from_door(door);
            labels.place(at, Align2::CENTER_CENTER, door_letter(&door.kind));
        }
    }
}

/// Marks what has just happened.
fn paint_moment(pen: &Pen, timeline: &Timeline, position: usize) {
    let layout = &timeline.generated.layout;
    match timeline.moment(position) {
        Moment::Take { number, step } => paint_growth_step(pen, timeline, number, &step),
        Moment::Door(door) => {
            let [a, b] = layout.door(door).cells();
            pen.frame(Area::spanning(a, b), GOLD);
        }
        Moment::Row(y) if position < timeline.end() => {
            pen.frame(Area::sized(Cell::new(0, y), layout.width(), 1), GOLD);
        }
        moment => {
            if let Some((area, has_failed)) = timeline.outline(&moment) {
                pen.frame(area, if has_failed { rgb(0xe5534b) } else { GOLD });
            } else if let Some(cell) = timeline.focus(&moment) {
                pen.frame(Area::of(cell), GOLD);
            }
        }
    }
}

fn paint_growth_step(pen: &Pen, timeline: &Timeline, number: usize, step: &Step) {
    let mark = |sign: Sign, cell: Cell| sign.paint(&pen.painter, pen.rect(cell));
    for cell in pen.cells_from(5.0).cells() {
        if timeline.is_candidate(number, cell) {
            mark(Sign::Candidate, cell);
        }
    }
    for &cell in step.retired.iter().take(MOST_RETIRED) {
        mark(Sign::Retired, cell);
    }
    if let Some(from) = step.from {
        for side in Side::in_mask(step.sides) {
            mark(Sign::Available, from.step(side));
        }
        mark(Sign::Picked, from);
    }
    mark(Sign::Taken, step.cell);
}
