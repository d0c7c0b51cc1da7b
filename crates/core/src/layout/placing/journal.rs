//! What placing tells its caller beside the layout. Nothing here has any say in where rooms go.

use super::outcome::{PlacementReason, PlacingEvent};
use crate::pause;

/// How the caller follows the search. It changes nothing in the outcome.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// Whether to record [`PlacingEvent`]s.
    pub trace: bool,
    /// The search asks this before each room, and stops once the result is no longer wanted.
    pub stop: &'a dyn Fn() -> bool,
}

/// The events of the search, and the reason for each room's place.
pub struct Journal<'a> {
    watch: Watch<'a>,
    events: Vec<PlacingEvent>,
    reasons: Vec<PlacementReason>,
}

impl<'a> Journal<'a> {
    pub fn new(watch: Watch<'a>, rooms: usize) -> Self {
        Self {
            watch,
            events: Vec::new(),
            reasons: vec![PlacementReason::default(); rooms],
        }
    }

    /// Returns None once the caller has called the search off, so that `?` ends it.
    pub fn unless_stopped(&self) -> Option<()> {
        pause::point();
        (!(self.watch.stop)()).then_some(())
    }

    /// The event is made only if the caller asked for a trace, because listing cells takes time.
    pub fn record(&mut self, event: impl FnOnce() -> PlacingEvent) {
        if self.watch.trace {
            self.events.push(event());
        }
    }

    /// Turns the recording of events on or off, and returns whether it was on.
    pub fn set_recording(&mut self, is_on: bool) -> bool {
        std::mem::replace(&mut self.watch.trace, is_on)
    }

    pub fn reason(&self, room: usize) -> &PlacementReason {
        &self.reasons[room]
    }

    pub fn reason_mut(&mut self, room: usize) -> &mut PlacementReason {
        &mut self.reasons[room]
    }

    pub fn into_events(self) -> Vec<PlacingEvent> {
        self.events
    }
}
