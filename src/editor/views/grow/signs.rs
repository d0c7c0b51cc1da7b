//! What the cells of a growth step are marked with, on the map and in the key under it.

use egui::{Painter, Rect, StrokeKind, Vec2, vec2};

use crate::editor::widgets::style::{CHALK, GOLD, INK, ROSE, SKY};

#[derive(Clone, Copy)]
pub enum Sign {
    Candidate,
    Picked,
    Available,
    Taken,
    Retired,
}

impl Sign {
    pub const ALL: [Sign; 5] = [
        Sign::Candidate,
        Sign::Picked,
        Sign::Available,
        Sign::Taken,
        Sign::Retired,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Sign::Candidate => "candidate",
            Sign::Picked => "picked",
            Sign::Available => "available",
            Sign::Taken => "taken",
            Sign::Retired => "retired",
        }
    }

    pub fn paint(self, painter: &Painter, cell: Rect) {
        let middle = cell.center();
        let side = cell.width();
        match self {
            Sign::Candidate => {
                painter.circle(middle, side * 0.15, CHALK, (1.0, INK));
            }
            Sign::Picked => {
                painter.circle(middle, side * 0.33, INK, (2.0, CHALK));
            }
            Sign::Available => {
                for stroke in [(4.0, INK), (2.0, SKY)] {
                    painter.rect_stroke(cell.shrink(side * 0.12), 0, stroke, StrokeKind::Middle);
                }
            }
            Sign::Taken => {
                let square = Rect::from_center_size(middle, Vec2::splat((side * 0.55).max(6.0)));
                painter.rect(square, 0, GOLD, (1.0, INK), StrokeKind::Outside);
            }
            Sign::Retired => {
                for stroke in [(4.0, INK), (2.0, ROSE)] {
                    for arm in [vec2(0.28, 0.28), vec2(0.28, -0.28)] {
                        painter.line_segment([middle - arm * side, middle + arm * side], stroke);
                    }
                }
            }
        }
    }
}
