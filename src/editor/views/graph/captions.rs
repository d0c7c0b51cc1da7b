//! The words on the graph's arrows. They keep off the nodes and off each other, and are shortened to do so.

use egui::{Align2, Pos2, vec2};

use crate::editor::widgets::{self, Labels};
use hedgerow_core::level::{DoorKind, Link, LinkKind, Room};

/// What an arrow says, in full and where space is short.
pub struct Caption {
    full: String,
    short: String,
}

impl Caption {
    fn new(text: &str) -> Self {
        Self {
            full: text.to_owned(),
            short: text.to_owned(),
        }
    }

    pub fn of_broken_link(crosses: bool) -> Self {
        Self::new(if crosses { "Crosses" } else { "Not made" })
    }

    /// None where the seed decides the door.
    pub fn of_door(link: &Link, to: &Room) -> Option<Self> {
        if link.by == LinkKind::Tunnel {
            return Some(Self::new("Tunnel"));
        }
        Some(match link.door.as_ref().or(to.gate.as_ref())? {
            DoorKind::Locked(key) => Self {
                full: format!("Lock: {key}"),
                short: "Lock".to_owned(),
            },
            kind => Self::new(&widgets::door_label(kind)),
        })
    }

    /// On the arrow if it can be, and else beside it.
    pub fn place(&self, labels: &mut Labels, course: &[Pos2]) {
        let along = [4, 6, 2, 8].map(|tenths| course[course.len() * tenths / 10]);
        let lift = vec2(0.0, 2.0);
        let mut places = Vec::new();
        if !is_hidden_by_a_label(course) {
            places.extend(along.map(|at| (at, Align2::CENTER_CENTER)));
        }
        for at in along {
            places.extend([
                (at - lift, Align2::CENTER_BOTTOM),
                (at + lift, Align2::CENTER_TOP),
                (at, Align2::LEFT_CENTER),
                (at, Align2::RIGHT_CENTER),
            ]);
        }
        for text in [&self.full, &self.short] {
            for &(at, align) in &places {
                if labels.place(at, align, text) {
                    return;
                }
            }
        }
    }
}

fn is_hidden_by_a_label(course: &[Pos2]) -> bool {
    const SHORT_ARROW: f32 = 60.0;
    let span = course[course.len() - 1] - course[0];
    span.x.abs() < SHORT_ARROW && span.y.abs() < Labels::LINE
}
