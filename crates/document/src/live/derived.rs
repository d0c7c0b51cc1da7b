//! The open level on its own seed: its layout, report and verdicts, and on request its timeline and census.
//!
//! A small level's results are ready in the frame of the edit. A large one's lag, and the last results that still fit
//! the map are shown meanwhile.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Latest, Workers};
use hedgerow_art::tiling::Census;
use hedgerow_core::analysis::{
    Checks, Evidence, Notice, Report, SeedVerdict, Spelling, Timeline, Warning,
};
use hedgerow_core::condition::Condition;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{Barrier, Generator};
use hedgerow_core::level::{DoorKind, Fault, Level, LevelKey, LinkIndex, RoomRef};

/// The most warnings that are put into words, and the most checks that are shown.
const MOST_SHOWN: usize = 500;

/// A level on its own seed, with all that the editor shows of it.
pub struct Derived {
    /// Tells this result from every other.
    pub serial: u64,
    pub report: Report,
    notices: OnceLock<Vec<Notice>>,
    first_flaw: OnceLock<Notice>,
    hints: OnceLock<Vec<Notice>>,
    kit_faults: OnceLock<Vec<Fault>>,
    wrong_names: OnceLock<Vec<Fault>>,
    pub seed_verdict: SeedVerdict,
    /// A verdict for each of the level's first checks.
    pub verdicts: Vec<Verdict>,
}

/// How a check does on one seed.
#[derive(Clone)]
pub struct Verdict {
    pub value: Option<u32>,
    pub passes: bool,
    pub fault: Option<Cell>,
    pub evidence: Option<Evidence>,
}

impl Verdict {
    fn of(check: &Condition<RoomRef>, passes: bool, report: &Report) -> Self {
        let failed = (!passes).then_some(check);
        Self {
            value: report.measure(&check.measure),
            passes,
            fault: failed.and_then(|check| report.fault_cell(check)),
            evidence: failed.and_then(|check| report.evidence(&check.measure)),
        }
    }
}

impl Derived {
    /// `older` is a result that has the same layout. None if the work was stopped.
    pub fn of(level: &Level, older: Option<&Derived>, is_stale: &dyn Fn() -> bool) -> Option<Self> {
        static SERIAL: AtomicU64 = AtomicU64::new(1);
        let report = match older {
            Some(older) => older.report.renamed(level),
            None => {
                Report::of(Generator::new(level).generate_unless(level.settings.seed, is_stale)?)
            }
        };
        let checks = Checks::of(level);
        let seed_verdict = checks.verdict(&report);
        let holds = |index| seed_verdict.failed_checks.binary_search(&index).is_err();
        let shown_checks = checks.0.iter().take(MOST_SHOWN).enumerate();
        let verdicts = shown_checks
            .map(|(index, check)| Verdict::of(check, holds(index), &report))
            .collect();
        let derived = Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            report,
            notices: OnceLock::new(),
            first_flaw: OnceLock::new(),
            hints: OnceLock::new(),
            kit_faults: OnceLock::new(),
            wrong_names: OnceLock::new(),
            seed_verdict,
            verdicts,
        };
        // On a large map the words may take longer than a frame, and on a small one the brush need not pay for them.
        if !Live::is_small(level) {
            derived.notices();
            derived.first_flaw();
            derived.hints();
            derived.wrong_names();
        }
        Some(derived)
    }

    /// The kits that cannot be read, and the names that none of them has.
    pub fn kit_faults(&self) -> &[Fault] {
        self.kit_faults
            .get_or_init(|| self.report.generated.plan.unresolved())
    }

    /// The names that can match nothing. While a kit is at fault there is no telling which those are.
    pub fn wrong_names(&self) -> &[Fault] {
        self.wrong_names.get_or_init(|| {
            if !self.kit_faults().is_empty() {
                return Vec::new();
            }
            Spelling::of(&self.report.generated.plan, &self.report.generated.kit).faults()
        })
    }

    /// The words for the seed's first flaw.
    pub fn first_flaw(&self) -> Option<&Notice> {
        let flaw = *self.seed_verdict.flaws.first()?;
        Some(self.first_flaw.get_or_init(|| self.report.notice(flaw)))
    }

    /// The warning's words for a link that was not made.
    pub fn why_broken(&self, link: usize) -> Option<&str> {
        let broken = Warning::BrokenLink(LinkIndex::new(link));
        let place = self
            .report
            .warnings
            .iter()
            .position(|&warning| warning == broken)?;
        Some(&self.notices().get(place)?.message)
    }

    /// The first of the report's hints.
    pub fn hints(&self) -> &[Notice] {
        self.hints.get_or_init(|| {
            let mut hints = self.report.hints();
            hints.truncate(MOST_SHOWN);
            hints
        })
    }

    /// The first of the report's warnings.
    pub fn notices(&self) -> &[Notice] {
        self.notices
            .get_or_init(|| self.report.notices().take(MOST_SHOWN).collect())
    }
}

/// What is derived from the level in the editor.
pub struct Live {
    workers: Workers,
    level: LevelKey,
    derived: Latest<LevelKey, Arc<Derived>>,
    timeline: Latest<LevelKey, Arc<Timeline>>,
    /// Its key is the serial of the result that it counts.
    census: Latest<u64, Census>,
}

impl Live {
    pub fn new(workers: Workers, level: &Level) -> Self {
        let mut live = Self {
            workers,
            level: LevelKey::of(level),
            derived: Latest::default(),
            timeline: Latest::default(),
            census: Latest::default(),
        };
        live.follow(level);
        live
    }

    /// Whether a level is likely to be generated within a frame.
    pub fn is_small(level: &Level) -> bool {
        let items = level.graph.rooms.len() + level.graph.doors.len() + level.graph.markers.len();
        level.size().cells() <= 1 << 17 && items <= 1 << 12 && !Self::has_many_orders(level)
    }

    /// Whether judging all orders of play may take long. Each such door can double their number.
    pub fn has_many_orders(level: &Level) -> bool {
        let is_weighty = |kind: &DoorKind| Barrier::of(kind, false).can_strand();
        let links = level.graph.links.iter();
        let of_links = links
            .filter(|link| link.door.as_ref().is_some_and(is_weighty))
            .flat_map(|link| {
                // Each copy of a room has a door of its own.
                let copies = level
                    .room(&link.to)
                    .and_then(|room| room.count_at(level.depth()));
                (0..copies.map_or(1, |copies| copies.max)).map(drop)
            });
        let of_doors = level
            .graph
            .doors
            .iter()
            .filter(|door| is_weighty(&door.kind));
        of_links.chain(of_doors.map(drop)).nth(12).is_some()
    }

    /// To be called on every frame, before the results are read.
    pub fn follow(&mut self, level: &Level) {
        self.level = LevelKey::of(level);
        let older = self.derived.newest().map(|(_, older)| older.clone());
        self.derived.want_soon(
            &self.workers,
            self.level.clone(),
            Self::is_small(level),
            move |level, job| {
                // Only a layout that is lent stays in memory beside the new result.
                let older = older.filter(|older| older.report.generated.plan.grows_like(level));
                Derived::of(level, older.as_deref(), &|| job.progress.is_cancelled()).map(Arc::new)
            },
        );
    }

    /// Keeps a timeline up to date while it is wanted, and frees it when it is not.
    pub fn follow_timeline(&mut self, is_wanted: bool) {
        if !is_wanted {
            self.timeline.clear();
            return;
        }
        // Waiting for the layout keeps two large generations from being in memory at once.
        if self.fresh().is_none() {
            self.timeline.collect();
            return;
        }
        self.timeline.want_soon(
            &self.workers,
            self.level.clone(),
            Self::is_small(&self.level),
            |level, job| Timeline::unless(level, &|| job.progress.is_cancelled()).map(Arc::new),
        );
    }

    /// Has the newest layout's tiles counted.
    pub fn follow_census(&mut self) {
        let Some(derived) = self.derived() else {
            return;
        };
        self.census.want_soon(
            &self.workers,
            derived.serial,
            Self::is_small(&self.level),
            move |_, _| Some(Census::of(derived.report.layout())),
        );
    }

    /// Whether a result fits on the map. One from before a resize would show rooms in the wrong place.
    fn fits(&self, level: &Level) -> bool {
        level.size() == self.level.size()
            && level.settings.looks.decor.offset == self.level.settings.looks.decor.offset
    }

    /// The newest result, which on a large map may be a few edits old.
    pub fn derived(&self) -> Option<Arc<Derived>> {
        let (level, derived) = self.derived.newest()?;
        self.fits(level).then(|| derived.clone())
    }

    /// How long the last result took.
    pub fn cost(&self) -> Duration {
        self.derived.cost()
    }

    /// The result for the level as it is now.
    pub fn fresh(&self) -> Option<Arc<Derived>> {
        self.derived.get(&self.level).cloned()
    }

    /// There is one only while [`Self::follow_timeline`] is told that it is wanted.
    pub fn newest_timeline(&self) -> Option<Arc<Timeline>> {
        let (level, timeline) = self.timeline.newest()?;
        self.fits(level).then(|| timeline.clone())
    }

    pub fn newest_census(&self) -> Option<Census> {
        let (_, census) = self.census.newest()?;
        Some(census.clone())
    }
}
