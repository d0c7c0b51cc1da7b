//! The Grow view: a position on the timeline, and the ways to move it.

mod diagram;
mod expansion;
mod pace;
mod signs;
mod transport;

use crate::editor::commands::TimelineMove;
use crate::editor::widgets::Tint;
use hedgerow_core::analysis::{Stage, Timeline};
use hedgerow_core::grid::Cell;
use pace::Pace;

/// How long a run to a cell or a short room takes at most, in seconds.
const LONGEST_RUN: f32 = 1.5;

#[derive(Default)]
pub struct Grow {
    /// How many moments have happened. An edit leaves it as it is, so it may lie past the end.
    pub position: usize,
    /// Whether the next click on the map chooses the cell to run to.
    pub(super) is_choosing: bool,
    run: Option<Run>,
    /// Moments a second, once the user has chosen.
    speed: Option<f32>,
    has_been_seen: bool,
    tint: Tint,
}

/// Playing that is going on.
#[derive(Default)]
struct Run {
    /// Where it stops, if not at the end.
    goal: Option<usize>,
    /// What gets it to its goal in time, in moments a second.
    least_speed: f32,
    /// The part of the next moment that has passed.
    fraction: f32,
}

impl Grow {
    pub fn pause(&mut self) {
        self.run = None;
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// The first visit plays by itself.
    pub(super) fn enter(&mut self) {
        if !self.has_been_seen {
            self.has_been_seen = true;
            self.run = Some(Run::default());
        }
    }

    pub(super) fn rest(&mut self) {
        self.tint = Tint::default();
    }

    pub(super) fn hold_at(&mut self, position: usize) {
        self.position = position;
        self.pause();
    }

    fn position_on(&self, timeline: &Timeline) -> usize {
        self.position.min(timeline.end())
    }

    pub(super) fn has_reached_tiling(&self, timeline: &Timeline) -> bool {
        self.position >= timeline.span(Stage::Tiling).start
    }

    /// The cell that the present moment is about.
    pub(super) fn focus(&self, timeline: &Timeline) -> Option<Cell> {
        timeline.focus(&timeline.moment(self.position_on(timeline)))
    }

    pub(super) fn make_move(
        &mut self,
        timeline: &Timeline,
        step: TimelineMove,
    ) -> Result<(), String> {
        let was_running = self.is_running();
        let now = self.position_on(timeline);
        let end = timeline.end();
        self.hold_at(now);
        match step {
            TimelineMove::StepBack => self.position = now.saturating_sub(1),
            TimelineMove::StepOn => self.position = end.min(now + 1),
            TimelineMove::RoomBack => self.position = stop_before(&room_ends(timeline), now),
            TimelineMove::RoomOn => {
                self.position = stop_after(&room_ends(timeline), now).unwrap_or(end)
            }
            TimelineMove::StageBack => self.position = stop_before(&stage_ends(timeline), now),
            TimelineMove::StageOn => {
                self.position = stop_after(&stage_ends(timeline), now).unwrap_or(end)
            }
            TimelineMove::Start => self.position = 0,
            TimelineMove::End => self.position = end,
            TimelineMove::Toggle if was_running => {}
            TimelineMove::Toggle => {
                if now == end {
                    self.position = 0;
                }
                self.run = Some(Run::default());
            }
            TimelineMove::UntilCell => self.is_choosing = !self.is_choosing,
            TimelineMove::UntilShort => self.run_until_short(timeline)?,
        }
        Ok(())
    }

    pub(super) fn run_until(&mut self, timeline: &Timeline, cell: Cell) -> Result<(), String> {
        self.is_choosing = false;
        let Some(goal) = timeline.position_of(cell) else {
            return Err(format!("Nothing takes or digs {cell} on this seed."));
        };
        self.run_to(goal);
        Ok(())
    }

    fn run_until_short(&mut self, timeline: &Timeline) -> Result<(), String> {
        let ends = timeline.room_ends().into_iter();
        let short: Vec<usize> = ends
            .filter_map(|(end, is_short)| is_short.then_some(end))
            .collect();
        let Some(&first) = short.first() else {
            return Err("No room stops short on this seed.".to_owned());
        };
        self.run_to(stop_after(&short, self.position).unwrap_or(first));
        Ok(())
    }

    /// A goal that has been passed is run to from the start.
    fn run_to(&mut self, goal: usize) {
        if goal <= self.position {
            self.position = 0;
        }
        self.run = Some(Run {
            goal: Some(goal),
            least_speed: (goal - self.position) as f32 / LONGEST_RUN,
            fraction: 0.0,
        });
    }

    /// Plays for some time, which may take in several stretches of different speeds.
    fn advance(&mut self, timeline: &Timeline, mut seconds: f32) {
        let Some(run) = &mut self.run else { return };
        let pace = Pace::new(timeline, self.speed);
        let goal = run.goal.unwrap_or(usize::MAX).min(timeline.end());
        while self.position < goal {
            let stretch = pace.stretch_from(self.position);
            let speed = stretch.speed.max(run.least_speed);
            let end = stretch.end.min(goal);
            let left = (end - self.position) as f32;
            let moments = run.fraction + seconds * speed;
            if moments < left {
                self.position += moments as usize;
                run.fraction = moments.fract();
                return;
            }
            seconds = (moments - left) / speed;
            run.fraction = 0.0;
            self.position = end;
        }
        self.hold_at(goal);
    }
}

fn room_ends(timeline: &Timeline) -> Vec<usize> {
    let ends = timeline.room_ends().into_iter();
    ends.map(|(position, _)| position).collect()
}

fn stage_ends(timeline: &Timeline) -> Vec<usize> {
    Stage::ALL.map(|stage| timeline.span(stage).end).to_vec()
}

fn stop_before(stops: &[usize], position: usize) -> usize {
    stops
        .iter()
        .copied()
        .rfind(|&stop| stop < position)
        .unwrap_or(0)
}

fn stop_after(stops: &[usize], position: usize) -> Option<usize> {
    stops.iter().copied().find(|&stop| stop > position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_is_filled_in_a_moment_and_a_cave_grows_at_leisure() {
        let rooms = r#"rooms: [(id: "hall", at: (1, 1), shape: Rect(width: 20, height: 20)),
            (id: "cave", at: (32, 12), shape: Cave(cells: 60))]"#;
        let timeline = Timeline::of(&hedgerow_testing::blank(40, 24, rooms));
        let ends = room_ends(&timeline);
        let mut grow = Grow::default();
        grow.enter();
        grow.position = timeline.span(Stage::Grow).start;
        for _ in 0..15 {
            grow.advance(&timeline, 0.02);
        }
        assert!((ends[0]..ends[0] + 5).contains(&grow.position));
        grow.advance(&timeline, 60.0);
        assert_eq!(grow.position, timeline.end());
        assert!(!grow.is_running());
    }
}
