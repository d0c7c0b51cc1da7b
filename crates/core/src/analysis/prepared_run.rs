//! The floors of a run, each prepared once for any number of seeds. A seed passes if all of its floors do.

use std::sync::OnceLock;

use super::{Checks, Report, SeedVerdict};
use crate::layout::{Generated, Generator};
use crate::level::{Level, Run};

/// Floors stay prepared until they have this many cells together. A thousand large ones would not fit in memory.
pub const MOST_PREPARED_CELLS: usize = 1 << 26;

/// A level at one depth, with its checks. Threads may share it.
pub struct ReadyFloor {
    pub level: Level,
    pub checks: Checks,
    /// The generator is made when it is first needed. If this is None, a generator is made for each seed.
    generator: Option<OnceLock<Generator>>,
}

impl ReadyFloor {
    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            checks: Checks::of(level),
            generator: Some(OnceLock::new()),
        }
    }

    /// Does the work that would otherwise be left to the first seed.
    pub fn prepare(&self) -> Option<&Generator> {
        Some(
            self.generator
                .as_ref()?
                .get_or_init(|| Generator::new(&self.level)),
        )
    }

    pub fn generate(&self, seed: u32) -> Generated {
        match self.prepare() {
            Some(generator) => generator.generate(seed),
            None => Generator::new(&self.level).generate(seed),
        }
    }

    pub fn report(&self, seed: u32) -> Report {
        Report::of(self.generate(seed))
    }

    pub fn verdict(&self, seed: u32) -> SeedVerdict {
        self.checks.verdict(&self.report(seed))
    }
}

pub struct PreparedRun(Vec<ReadyFloor>);

impl PreparedRun {
    pub fn of(run: &Run) -> Self {
        Self::of_levels(run.floors().iter().map(|floor| &floor.level))
    }

    /// Each level is at its depth.
    pub fn of_levels<'a>(levels: impl IntoIterator<Item = &'a Level>) -> Self {
        let mut floors = Vec::new();
        let mut cells = 0;
        for level in levels {
            let mut floor = ReadyFloor::new(level);
            cells = level.size().cells().saturating_add(cells);
            floor.generator.take_if(|_| cells > MOST_PREPARED_CELLS);
            floors.push(floor);
        }
        Self(floors)
    }

    pub fn floors(&self) -> &[ReadyFloor] {
        &self.0
    }

    /// No floor is grown after one that fails.
    pub fn passes(&self, seed: u32) -> bool {
        self.0.iter().all(|floor| floor.verdict(seed).passes())
    }
}
