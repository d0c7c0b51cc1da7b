//! How fast each part of a timeline plays.
//!
//! The time goes to what is worth watching. A room that is simply filled, such as a rectangle,
//! takes a quarter of a second however large it is. A plan's choices, loops, doors, markers and rows are few, and would
//! flash by at the speed of cells, so they are slowed unless the user has chosen a speed.

use hedgerow_core::analysis::{Moment, Stage, Timeline};
use hedgerow_core::level::RoomIndex;

/// At the usual speed, all steps but those of the filled rooms take this long together.
const USUAL_SECONDS: f32 = 12.0;
const SECONDS_TO_FILL_A_ROOM: f32 = 0.25;
const MOST_SECONDS_OF_FILLING: f32 = 4.0;
const LEAST_SECONDS_OF_EXPANDING: f32 = 5.0;
const LEAST_SECONDS_OF_LOOPS: f32 = 1.0;
/// The steps after the rooms and what connects them take at least this long together.
const LEAST_LATE_SECONDS: f32 = 3.0;

pub struct Pace<'a> {
    timeline: &'a Timeline,
    /// Moments a second, where nothing is hurried or slowed.
    pub speed: f32,
    is_chosen: bool,
    seconds_to_fill: f32,
}

/// Moments that play at one speed.
pub struct Stretch {
    pub end: usize,
    /// Moments a second.
    pub speed: f32,
}

impl<'a> Pace<'a> {
    pub fn new(timeline: &'a Timeline, chosen_speed: Option<f32>) -> Self {
        let generated = &timeline.generated;
        let mut filled_rooms = 0_usize;
        let mut filling_moments = 0;
        for (index, room) in generated.level.indexed_rooms() {
            if !room.shape.has_steps_to_watch() {
                filled_rooms += 1;
                filling_moments += timeline.moments_of(index);
            }
        }
        let watched = timeline.end().saturating_sub(filling_moments);
        let usual_speed = (watched as f32 / USUAL_SECONDS).round().max(2.0);
        let share = MOST_SECONDS_OF_FILLING / filled_rooms.max(1) as f32;
        Self {
            timeline,
            speed: chosen_speed.unwrap_or(usual_speed),
            is_chosen: chosen_speed.is_some(),
            seconds_to_fill: share.min(SECONDS_TO_FILL_A_ROOM),
        }
    }

    /// The stretch that begins at a position before the timeline's end.
    pub fn stretch_from(&self, position: usize) -> Stretch {
        let timeline = self.timeline;
        let next = position + 1;
        match timeline.moment(next) {
            Moment::Take { step, .. } => return self.stretch_of_room(step.room, next),
            Moment::Lay { room, .. } => return self.stretch_of_room(room, next),
            _ => {}
        }
        let slow_parts = [
            (timeline.span(Stage::Expand), LEAST_SECONDS_OF_EXPANDING),
            (timeline.span(Stage::Loops), LEAST_SECONDS_OF_LOOPS),
            (
                timeline.span(Stage::Halls).start..timeline.end(),
                LEAST_LATE_SECONDS,
            ),
        ];
        let slow = slow_parts
            .into_iter()
            .find(|(part, _)| part.contains(&position) && !self.is_chosen);
        let speed = slow.map_or(self.speed, |(part, seconds)| {
            self.speed.min(part.len() as f32 / seconds)
        });
        let end = timeline
            .stage(next)
            .map_or(next, |stage| timeline.span(stage).end);
        Stretch { end, speed }
    }

    fn stretch_of_room(&self, room: RoomIndex, least_end: usize) -> Stretch {
        let generated = &self.timeline.generated;
        let steps = &generated.built(room).steps;
        let speed = if generated.level.graph.rooms[room].shape.has_steps_to_watch() {
            self.speed
        } else {
            self.speed
                .max(self.timeline.moments_of(room) as f32 / self.seconds_to_fill)
        };
        let end = self.timeline.position_of_step(steps.end - 1).max(least_end);
        Stretch { end, speed }
    }
}
