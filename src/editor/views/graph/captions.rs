//! The words on the graph's arrows. They keep off the nodes and off each other, and are shortened to do so.

use egui::{Align2, Pos2, vec2};

use crate::editor::widgets::{self, Labels, plan_words};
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

    /// It is None for a link that is always there, and whose door the seed decides.
    pub fn of_link(link: &Link, to: &Room, is_loop: bool) -> Option<Self> {
        let parts = [
            Self::of_door(link, to),
            is_loop.then(|| Self::new("Loop")),
            link.chance
                .map(|chance| Self::new(&format!("{}%", f32::from(chance.0) / 10.0))),
            plan_words::depths(link.depths).map(|depths| Self::new(&depths)),
        ];
        // Where space is short, only the first part is left.
        parts.into_iter().flatten().reduce(|first, next| Self {
            full: format!("{}, {}", first.full, next.full.to_lowercase()),
            short: first.short,
        })
    }

    fn of_door(link: &Link, to: &Room) -> Option<Self> {
        if link.by == LinkKind::Tunnel {
            return Some(Self::new("Tunnel"));
        }
        Some(match link.door.as_ref().or(to.gate.as_ref())? {
            DoorKind::Locked(key) => Self {
                full: format!("Lock: {}", plan_words::key(key)),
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
