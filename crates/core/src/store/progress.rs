//! What long work shares with whoever waits for it.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::pause;

/// How far some long work has got, and whether someone has asked it to stop.
#[derive(Default)]
pub struct Progress {
    fraction: AtomicU32,
    cancelled: AtomicBool,
    is_late: Option<Box<dyn Fn() -> bool + Send + Sync>>,
}

impl Progress {
    /// For work that counts as cancelled once it is late.
    pub fn until(is_late: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self {
            is_late: Some(Box::new(is_late)),
            ..Self::default()
        }
    }

    /// Notes that `done` of `total` parts are done. Fails once the work is cancelled.
    pub fn reach(&self, done: impl TryInto<u64>, total: impl TryInto<u64>) -> io::Result<()> {
        let done = done.try_into().unwrap_or(0);
        let total = total.try_into().unwrap_or(1).max(1);
        let fraction = done as f32 / total as f32;
        self.fraction.store(fraction.to_bits(), Relaxed);
        if self.is_cancelled() {
            Err(io::Error::other("it was cancelled"))
        } else {
            Ok(())
        }
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Work that can stop here can also pause here.
    pub fn is_cancelled(&self) -> bool {
        pause::point();
        self.cancelled.load(Relaxed) || self.is_late.as_ref().is_some_and(|is_late| is_late())
    }
}
