//! The seed's graph while its plan is expanded. No room has a place yet, so each is drawn where it will end up.

use egui::{Align2, Painter, Pos2, Rect, Vec2, vec2};

use crate::editor::commands::ViewContext;
use crate::editor::views::markers;
use crate::editor::widgets::style::{self, CHALK, GOLD, INK, LILAC};
use crate::editor::widgets::{Labels, Pen};
use hedgerow_core::analysis::{GraphSoFar, Timeline};
use hedgerow_core::level::{MarkerKind, RoomIndex};

/// The radius of a room's dot, in points.
const RADIUS: f32 = 7.0;

/// What the rooms are marked with that a moment is about, on the map and in the key under it.
#[derive(Clone, Copy)]
pub enum Mark {
    Subject,
    Candidate,
    Chosen,
}

impl Mark {
    pub const ALL: [Mark; 3] = [Mark::Subject, Mark::Candidate, Mark::Chosen];

    pub fn name(self) -> &'static str {
        match self {
            Mark::Subject => "being decided",
            Mark::Candidate => "could be chosen",
            Mark::Chosen => "chosen",
        }
    }

    pub fn paint(self, painter: &Painter, at: Pos2, radius: f32) {
        match self {
            Mark::Subject => {
                let square = Rect::from_center_size(at, Vec2::splat(2.0 * radius));
                painter.rect_stroke(square, 2, (2.0, GOLD), egui::StrokeKind::Middle);
            }
            Mark::Candidate => drop(painter.circle_stroke(at, radius, (2.0, LILAC))),
            Mark::Chosen => drop(painter.circle_filled(at, radius, LILAC)),
        }
    }
}

pub fn paint(
    pen: &Pen,
    labels: &mut Labels,
    cx: &ViewContext,
    timeline: &Timeline,
    graph: &GraphSoFar,
) {
    let generated = &timeline.generated;
    let place = |room: RoomIndex| {
        let bounds = timeline.bounds_of(room);
        (!bounds.is_empty()).then(|| pen.lens.screen_from_area(bounds).center())
    };
    for link in &graph.links {
        if let [Some(from), Some(to)] = generated.layout.links()[link.index()].rooms.map(place) {
            let gap = (to - from).normalized() * (RADIUS + 2.0);
            pen.arrow(from + gap, to - gap, CHALK);
        }
    }
    let chosen = &graph.candidates[..graph.candidates.len().min(1)];
    for (mark, rooms) in Mark::ALL
        .into_iter()
        .zip([&graph.subjects[..], &graph.candidates, chosen])
    {
        for at in rooms.iter().filter_map(|&room| place(room)) {
            mark.paint(&pen.painter, at, RADIUS + 6.0);
        }
    }
    for &room in &graph.rooms {
        if let Some(at) = place(room) {
            pen.painter
                .circle(at, RADIUS, style::hue(room.index()), (1.5, INK));
            let label = generated.level.graph.rooms[room].label();
            labels.place(at + vec2(0.0, RADIUS + 8.0), Align2::CENTER_TOP, label);
        }
    }
    for at in graph.keys.iter().filter_map(|&room| place(room)) {
        let badge =
            Rect::from_center_size(at + vec2(RADIUS + 9.0, -RADIUS - 6.0), Vec2::splat(20.0));
        markers::paint_kind(&pen.painter, cx, &MarkerKind::Key("".into()), badge);
    }
}
