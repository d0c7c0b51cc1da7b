//! The Grow view: a place on the timeline, and the ways to move it.

mod diagram;
mod transport;

pub use diagram::paint;
pub use transport::transport_ui;

use super::canvas::Tint;
use super::{Editor, View};
use crate::analysis::{Stage, Timeline};
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Toggle,
    StepBack,
    StepOn,
    RoomBack,
    RoomOn,
    StageBack,
    StageOn,
    Start,
    End,
    UntilCell,
    UntilShort,
}

/// How long a run to a cell or a short room takes at most, in seconds.
const LONGEST_RUN: f32 = 1.5;

#[derive(Default)]
pub struct Grow {
    /// How many moments have happened. An edit leaves it as it is, so it may lie past the end.
    pub position: usize,
    /// Whether the next click on the map chooses the cell to run to.
    pub is_choosing: bool,
    run: Option<Run>,
    /// Moments a second, once the user has chosen.
    speed: Option<f32>,
    has_been_seen: bool,
    tint: Tint,
}

struct Run {
    /// Where it stops, and how fast it gets there.
    goal: Option<(usize, f32)>,
    /// The part of a moment that has passed.
    spare: f32,
}

impl Grow {
    pub fn enter(&mut self) {
        if !std::mem::replace(&mut self.has_been_seen, true) {
            self.run = Some(Run {
                goal: None,
                spare: 0.0,
            });
        }
    }

    pub fn pause(&mut self) {
        self.run = None;
    }

    pub fn is_on(&self, step: Move) -> Option<bool> {
        match step {
            Move::Toggle => Some(self.run.is_some()),
            Move::UntilCell => Some(self.is_choosing),
            _ => None,
        }
    }

    /// At first, the speed at which the whole takes about twelve seconds.
    fn speed(&self, timeline: &Timeline) -> f32 {
        self.speed
            .unwrap_or((timeline.end() as f32 / 12.0).round().max(2.0))
    }

    fn run_to(&mut self, timeline: &Timeline, goal: usize) {
        self.position = if goal <= self.position {
            0
        } else {
            self.position
        };
        let speed = self
            .speed(timeline)
            .max((goal - self.position) as f32 / LONGEST_RUN);
        self.run = Some(Run {
            goal: Some((goal, speed)),
            spare: 0.0,
        });
    }

    fn advance(&mut self, timeline: &Timeline, seconds: f32) {
        let usual = (timeline.end(), self.speed(timeline));
        let Some(run) = &mut self.run else { return };
        let (goal, speed) = run.goal.unwrap_or(usual);
        // Doors, markers and rows are few, and would flash by at the speed of cells.
        let late = timeline.span(Stage::Halls).start..timeline.end();
        let is_slowed = late.contains(&self.position) && self.speed.is_none();
        run.spare += seconds
            * if is_slowed {
                speed.min(late.len() as f32 / 3.0)
            } else {
                speed
            };
        self.position = (self.position + run.spare as usize).min(goal);
        run.spare = run.spare.fract();
        self.run.take_if(|_| self.position == goal);
    }
}

impl Editor {
    pub(super) fn move_timeline(&mut self, step: Move) {
        let Some(timeline) = self.live.timeline() else {
            return;
        };
        let (grow, end) = (&mut self.grow, timeline.end());
        let (now, was_running) = (grow.position.min(end), grow.run.take().is_some());
        let stops = || match step {
            Move::RoomBack | Move::RoomOn => timeline
                .room_ends()
                .into_iter()
                .map(|(position, _)| position)
                .collect(),
            _ => Vec::from(Stage::ALL.map(|stage| timeline.span(stage).end)),
        };
        grow.position = match step {
            Move::StepBack => now.saturating_sub(1),
            Move::StepOn => end.min(now + 1),
            Move::RoomBack | Move::StageBack => {
                stops().into_iter().rfind(|&stop| stop < now).unwrap_or(0)
            }
            Move::RoomOn | Move::StageOn => {
                stops().into_iter().find(|&stop| stop > now).unwrap_or(end)
            }
            Move::Start => 0,
            Move::End => end,
            Move::Toggle if !was_running && now == end => 0,
            Move::Toggle | Move::UntilCell | Move::UntilShort => now,
        };
        match step {
            Move::Toggle if !was_running => {
                grow.run = Some(Run {
                    goal: None,
                    spare: 0.0,
                })
            }
            Move::UntilCell => grow.is_choosing ^= true,
            Move::UntilShort => {
                let short: Vec<usize> = timeline
                    .room_ends()
                    .into_iter()
                    .filter_map(|(end, is_short)| is_short.then_some(end))
                    .collect();
                match short.iter().find(|&&stop| stop > now).or(short.first()) {
                    Some(&goal) => grow.run_to(&timeline, goal),
                    None => self.say("No room stops short on this seed."),
                }
            }
            _ => self.keep_moment_in_view(&timeline),
        }
    }

    fn keep_moment_in_view(&mut self, timeline: &Timeline) {
        let focus = timeline.focus(&timeline.moment(self.grow.position.min(timeline.end())));
        focus
            .into_iter()
            .for_each(|cell| self.canvas.camera.keep_in_view(cell));
    }

    pub(super) fn run_until(&mut self, cell: Cell) {
        self.grow.is_choosing = false;
        match self
            .live
            .timeline()
            .and_then(|timeline| Some((timeline.position_of(cell)?, timeline)))
        {
            Some((goal, timeline)) => self.grow.run_to(&timeline, goal),
            None => self.say(format!("Nothing takes or digs {cell} on this seed.")),
        }
    }

    /// Overlays are of the finished layout, and would mislead over one that is half made.
    pub(super) fn shows_whole_layout(&mut self) -> bool {
        self.view != View::Grow
            || self
                .live
                .timeline()
                .is_some_and(|timeline| self.grow.position >= timeline.span(Stage::Tiling).start)
    }

    /// Shows growth, held at a position.
    pub(super) fn rewind_to(&mut self, position: usize) {
        self.show_view(View::Grow);
        (self.grow.position, self.grow.run) = (position, None);
    }
}
