//! Sweeps over many seeds, whose results come in while they run.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Job;
use crate::analysis::{Checks, Heat, Metrics, Report, SeedRange, sweep};
use crate::condition::Condition;
use crate::grid::Grid;
use crate::level::Level;

const NEWS_EVERY: Duration = Duration::from_millis(120);

/// Adds what `look` sees on each seed to a state, until `add` says that it has enough.
fn survey<S: Clone, T: Send>(
    (level, range): (&Level, SeedRange),
    job: &Job<S>,
    mut state: S,
    look: impl Fn(Report) -> T + Sync,
    mut add: impl FnMut(&mut S, u32, T) -> bool,
) -> Option<S> {
    let (mut tried, mut told) = (0_u64, Instant::now());
    let _ = sweep(level, range, look, |seed, seen| {
        let wants_more = add(&mut state, seed, seen);
        tried += 1;
        if told.elapsed() > NEWS_EVERY {
            job.publish(state.clone());
            told = Instant::now();
        }
        if wants_more && job.progress.reach(tried, range.count()).is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    Some(state)
}

/// How a level's checks do on many seeds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CheckSurvey {
    pub tried: u64,
    /// For each check, on how many seeds it fails, and the first few of them.
    pub failures: Vec<(u64, Vec<u32>)>,
}

impl CheckSurvey {
    const MOST_NAMED: usize = 8;

    pub fn run(level: &Level, range: SeedRange, job: &Job<Self>) -> Option<Self> {
        let checks = Checks::of(level);
        let state = Self {
            failures: vec![Default::default(); checks.0.len()],
            ..Self::default()
        };
        survey(
            (level, range),
            job,
            state,
            |report| checks.failed(&report),
            |state, seed, failed| {
                state.tried += 1;
                for check in failed {
                    let (count, seeds) = &mut state.failures[check];
                    *count += 1;
                    seeds.extend((seeds.len() < Self::MOST_NAMED).then_some(seed));
                }
                true
            },
        )
    }
}

/// What is asked of a range of seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    pub level: Level,
    pub range: SeedRange,
    pub conditions: Vec<Condition<usize>>,
    pub only_failing: bool,
}

/// One seed's figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub seed: u32,
    pub metrics: Metrics,
    /// The places of the level's checks that fail.
    pub failed: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    pub tried: u64,
    /// In seed order.
    pub rows: Vec<Row>,
}

impl Search {
    /// A search ends when it has found this many seeds.
    pub const MOST_FOUND: usize = 20_000;

    pub fn run(&self, job: &Job<Found>) -> Option<Found> {
        let checks = Checks::of(&self.level);
        let look = |report: Report| {
            let failed = self
                .conditions
                .iter()
                .all(|wanted| report.satisfies(wanted))
                .then(|| checks.failed(&report))?;
            (!self.only_failing || !failed.is_empty()).then_some(Row {
                seed: report.generated.seed,
                metrics: report.metrics,
                failed,
            })
        };
        survey(
            (&self.level, self.range),
            job,
            Found::default(),
            look,
            |found, _, row| {
                found.tried += 1;
                found.rows.extend(row);
                found.rows.len() < Self::MOST_FOUND
            },
        )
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
        let state = Self {
            tried: 0,
            counts: Grid::new(level.size(), 0),
            most: 0,
        };
        survey(
            (level, range),
            job,
            state,
            |report| heat.indices(&report),
            |state, _, indices| {
                state.tried += 1;
                for index in indices {
                    state.counts[index as usize] += 1;
                    state.most = state.most.max(state.counts[index as usize]);
                }
                true
            },
        )
    }
}
