//! The one way to the time and the processors of whatever Hedgerow runs on: threads, a test's queue, or the gaps between
//! a browser's frames.

use std::ops::ControlFlow;
use std::time::{Duration, SystemTime};

/// A host's clock, and its way to have work done while the editor goes on.
pub trait Jobs: Send + Sync {
    /// The time since some moment of the host's choice. It never runs backwards.
    fn now(&self) -> Duration;

    /// The date, to compare with that of a file.
    fn date(&self) -> SystemTime;

    /// Has work done, and returns before it has begun. The work goes on even if its ticket is dropped.
    fn start(&self, schedule: Schedule, work: Work) -> Box<dyn Ticket>;
}

/// Each call does a slice of the work, until one breaks. A host without threads draws its frames between the slices.
pub type Work = Box<dyn FnMut() -> ControlFlow<()> + Send>;

/// When work begins, and what it gives way to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub delay: Duration,
    pub priority: Priority,
}

impl Schedule {
    pub const NOW: Self = Self::after(Duration::ZERO);

    pub const fn after(delay: Duration) -> Self {
        Self {
            delay,
            priority: Priority::Normal,
        }
    }

    pub const fn at(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The user is waiting for it. It gives way only to the drawing of the window.
    Normal,
    /// For a sweep that the user has not asked for. It may use every core, and gives way on each of them.
    Background,
}

/// The starter's hold on some work.
pub trait Ticket: Send {
    /// Ends the work's delay, if it is still waiting to begin.
    fn hurry(&self);

    /// Returns when the work is over, or after `patience` at most. A host that cannot block does the work on the spot.
    fn wait(&self, patience: Duration);
}
