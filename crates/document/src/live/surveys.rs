//! Sweeps over many seeds, whose results come in while they run.
//!
//! Each survey is a state to which the seeds are added in order. A copy of it is published a few times a second, and
//! one that is cancelled returns what it has.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Job;
use crate::sweep::{SeedRange, sweep};
use hedgerow_core::analysis::{Checks, Heat, Metrics, Report, SeedVerdict};
use hedgerow_core::condition::{Condition, Measure};
use hedgerow_core::grid::Grid;
use hedgerow_core::level::{Level, RoomIndex};

const NEWS_EVERY: Duration = Duration::from_millis(120);

/// Adds what `look` sees on each seed to a state, until `add` says that it has enough.
fn survey<S: Clone, T: Send>(
    level: &Level,
    range: SeedRange,
    job: &Job<S>,
    mut state: S,
    look: impl Fn(Report) -> T + Sync,
    mut add: impl FnMut(&mut S, u32, T) -> ControlFlow<()>,
) -> S {
    let mut tried = 0_u64;
    let mut last_news = Instant::now();
    let _ = sweep(level, range, look, |seed, seen| {
        add(&mut state, seed, seen)?;
        tried += 1;
        if last_news.elapsed() > NEWS_EVERY {
            job.publish(state.clone());
            last_news = Instant::now();
        }
        match job.progress.reach(tried, range.count()) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_cancelled) => ControlFlow::Break(()),
        }
    });
    state
}

/// On which of many seeds a level fails, and why.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CheckSurvey {
    pub tried: u64,
    /// The seeds that have a flaw.
    pub flawed: FailingSeeds,
    /// For each check, the seeds on which it fails.
    pub checks: Vec<FailingSeeds>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FailingSeeds {
    pub count: u64,
    pub first: Vec<u32>,
}

impl FailingSeeds {
    const MOST_NAMED: usize = 8;

    fn add(&mut self, seed: u32) {
        self.count += 1;
        if self.first.len() < Self::MOST_NAMED {
            self.first.push(seed);
        }
    }
}

impl CheckSurvey {
    pub fn run(level: &Level, range: SeedRange, job: &Job<Self>) -> Option<Self> {
        let checks = Checks::of(level);
        let empty = Self {
            checks: vec![FailingSeeds::default(); checks.0.len()],
            ..Self::default()
        };
        let look = |report: Report| checks.verdict(&report);
        Some(survey(level, range, job, empty, look, Self::add))
    }

    fn add(&mut self, seed: u32, verdict: SeedVerdict) -> ControlFlow<()> {
        self.tried += 1;
        if !verdict.flaws.is_empty() {
            self.flawed.add(seed);
        }
        for check in verdict.failed_checks {
            self.checks[check].add(seed);
        }
        ControlFlow::Continue(())
    }
}

/// What is asked of a range of seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct SeedSearch {
    pub level: Level,
    pub range: SeedRange,
    pub conditions: Vec<Condition<RoomIndex>>,
    pub only_failing: bool,
    /// What is measured besides the usual metrics.
    pub extras: Vec<Measure<RoomIndex>>,
}

/// One seed's figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeedRow {
    pub seed: u32,
    pub metrics: Metrics,
    /// The values of the search's `extras`.
    pub extras: Vec<Option<u32>>,
    pub verdict: SeedVerdict,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FoundSeeds {
    pub tried: u64,
    /// In seed order.
    pub rows: Vec<SeedRow>,
}

impl SeedSearch {
    /// A search ends when it has found this many seeds.
    pub const MOST_FOUND: usize = 20_000;

    pub fn run(&self, job: &Job<FoundSeeds>) -> Option<FoundSeeds> {
        let checks = Checks::of(&self.level);
        let look = |report: Report| self.row(&report, &checks);
        let empty = FoundSeeds::default();
        Some(survey(
            &self.level,
            self.range,
            job,
            empty,
            look,
            FoundSeeds::add,
        ))
    }

    /// The seed's figures, if it is one that is sought.
    fn row(&self, report: &Report, checks: &Checks) -> Option<SeedRow> {
        if !self
            .conditions
            .iter()
            .all(|wanted| report.satisfies(wanted))
        {
            return None;
        }
        let verdict = checks.verdict(report);
        if self.only_failing && verdict.passes() {
            return None;
        }
        Some(SeedRow {
            seed: report.generated.seed,
            metrics: report.metrics,
            extras: self
                .extras
                .iter()
                .map(|measure| report.measure(measure))
                .collect(),
            verdict,
        })
    }
}

impl FoundSeeds {
    fn add(&mut self, _seed: u32, row: Option<SeedRow>) -> ControlFlow<()> {
        self.tried += 1;
        if let Some(row) = row {
            self.rows.push(row);
        }
        if self.rows.len() < SeedSearch::MOST_FOUND {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

/// On how many of some seeds each cell counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeatMap {
    pub tried: u32,
    pub counts: Grid<u32>,
    pub most: u32,
}

impl HeatMap {
    pub fn run(level: &Level, range: SeedRange, heat: Heat, job: &Job<Self>) -> Option<Self> {
        let empty = Self {
            tried: 0,
            counts: Grid::new(level.size(), 0),
            most: 0,
        };
        let look = |report: Report| heat.indices(&report);
        Some(survey(level, range, job, empty, look, Self::add))
    }

    fn add(&mut self, _seed: u32, indices: Vec<u32>) -> ControlFlow<()> {
        self.tried += 1;
        for index in indices {
            let count = &mut self.counts[index as usize];
            *count += 1;
            self.most = self.most.max(*count);
        }
        ControlFlow::Continue(())
    }
}
