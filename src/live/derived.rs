use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Crew, Latest};
use crate::analysis::{Census, Checks, Notice, Report, Timeline};
use crate::grid::Cell;
use crate::level::Level;

/// The most warnings that are put into words, and the most checks that are shown.
const MOST_SHOWN: usize = 500;

/// A level on its own seed, with all that the editor shows of it.
pub struct Derived {
    /// Tells this result from every other.
    pub serial: u64,
    pub report: Report,
    notices: OnceLock<Vec<Notice>>,
    pub verdicts: Vec<Verdict>,
}

/// How a check does on one seed.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub value: Option<u32>,
    pub passes: bool,
    pub fault: Option<Cell>,
}

impl Derived {
    pub fn of(level: &Level) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(1);
        let report = Report::of(level.grown());
        let verdict = |check| {
            let passes = report.satisfies(check);
            let fault = if passes {
                None
            } else {
                report.fault_cell(check)
            };
            Verdict {
                value: report.measure(&check.measure),
                passes,
                fault,
            }
        };
        let verdicts = Checks::of(level)
            .0
            .iter()
            .take(MOST_SHOWN)
            .map(verdict)
            .collect();
        let derived = Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            report,
            notices: OnceLock::new(),
            verdicts,
        };
        // On a large map the words may take longer than a frame, and on a small one the brush need not pay for them.
        if !Live::is_small(level) {
            derived.notices();
        }
        derived
    }

    /// The first of the report's warnings.
    pub fn notices(&self) -> &[Notice] {
        self.notices
            .get_or_init(|| self.report.notices().take(MOST_SHOWN).collect())
    }
}

/// What is derived from the level in the editor. A small level's is ready in the same frame.
pub struct Live {
    pub crew: Crew,
    level: Level,
    derived: Latest<Level, Arc<Derived>>,
    timeline: Latest<Level, Arc<Timeline>>,
    census: Latest<u64, Census>,
}

impl Live {
    pub fn new(crew: Crew, level: &Level) -> Self {
        let (derived, timeline, census) = Default::default();
        let mut live = Self {
            crew,
            level: level.essence(),
            derived,
            timeline,
            census,
        };
        live.follow(level);
        live
    }

    /// Whether a level is likely to be generated within a frame.
    pub fn is_small(level: &Level) -> bool {
        level.size().cells() <= 1 << 17
            && level.rooms.len() + level.doors.len() + level.markers.len() <= 1 << 12
    }

    pub fn follow(&mut self, level: &Level) {
        self.level = level.essence();
        let derive = |level: &Level, _: &_| Some(Arc::new(Derived::of(level)));
        self.derived.want_soon(
            &self.crew,
            self.level.clone(),
            Self::is_small(level),
            derive,
        );
    }

    /// Whether a result fits on the map. One from before a resize would show rooms in the wrong place.
    fn fits(&self, level: &Level) -> bool {
        level.size() == self.level.size()
            && level.looks.decor.offset == self.level.looks.decor.offset
    }

    /// The newest result, which on a large map may be a few edits old.
    pub fn derived(&self) -> Option<Arc<Derived>> {
        self.derived
            .newest()
            .filter(|(level, _)| self.fits(level))
            .map(|(_, derived)| derived.clone())
    }

    /// The result for the level as it is now.
    pub fn fresh(&self) -> Option<Arc<Derived>> {
        self.derived.get(&self.level).cloned()
    }

    /// Made only while it is asked for.
    pub fn timeline(&mut self) -> Option<Arc<Timeline>> {
        let trace = |level: &Level, _: &_| Some(Arc::new(Timeline::of(level)));
        // Waiting for the layout keeps two large generations from being in memory at once.
        if self.fresh().is_some() {
            self.timeline.want_soon(
                &self.crew,
                self.level.clone(),
                Self::is_small(&self.level),
                trace,
            );
        }
        self.timeline
            .newest()
            .filter(|(level, _)| self.fits(level))
            .map(|(_, timeline)| timeline.clone())
    }

    pub fn drop_timeline(&mut self) {
        self.timeline.clear();
    }

    pub fn census(&mut self) -> Option<Census> {
        let derived = self.derived()?;
        let (serial, is_small) = (derived.serial, Self::is_small(&self.level));
        self.census
            .want_soon(&self.crew, serial, is_small, move |_, _| {
                Some(Census::of(derived.report.layout()))
            });
        self.census.newest().map(|(_, census)| census.clone())
    }
}
