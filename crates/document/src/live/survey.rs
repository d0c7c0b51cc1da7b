//! A sweep over many seeds, whose results come in while it runs, and which can be paused.
//!
//! The seeds are added to the findings in order, a slice at a time. A copy of the findings is published a few times a
//! second, and a survey that is cancelled returns what it has. The findings count their seeds, so they are all that a
//! paused survey needs to go on.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::{Job, Latest, Workers};
use crate::sweep::{SeedRange, Sweep};
use hedgerow_core::analysis::{Checks, PreparedRun, ReadyFloor, Report};
use hedgerow_core::level::{Level, LevelKey};
use hedgerow_core::store::Schedule;

const NEWS_EVERY: Duration = Duration::from_millis(120);

/// A question about a level on a range of seeds.
pub trait Survey: Clone + PartialEq + Send + Sync + 'static {
    type Findings: Findings;

    fn subject(&self) -> (&Level, SeedRange);

    /// The findings before the first seed.
    fn no_findings(&self, checks: &Checks) -> Self::Findings;

    /// What one seed adds to the findings. `checks` are the level's.
    fn look(&self, report: &Report, checks: &Checks) -> <Self::Findings as Findings>::Seen;

    /// The other floors of the run, if the question is about them too.
    fn other_floors(&self) -> &[LevelKey] {
        &[]
    }

    /// What one seed adds once those floors have been looked at too. `seen` is what [`Self::look`] gave.
    fn look_further(
        &self,
        seen: <Self::Findings as Findings>::Seen,
        _seed: u32,
        _others: &[ReadyFloor],
    ) -> <Self::Findings as Findings>::Seen {
        seen
    }
}

/// The answer to a survey, from the seeds that have been tried so far.
pub trait Findings: Clone + Send + 'static {
    type Seen: Send;

    fn add(&mut self, seed: u32, seen: Self::Seen);

    /// How many seeds have been added.
    fn tried(&self) -> u64;

    /// Whether the survey ends here, although there are more seeds.
    fn is_full(&self) -> bool {
        false
    }
}

impl<S: Survey> Latest<S, S::Findings> {
    /// As [`Self::want`], but a survey that was paused goes on from its findings.
    pub fn want_survey(&mut self, workers: &Workers, schedule: Schedule, survey: S) {
        if !self.is_due(workers, &survey) {
            return;
        }
        let mut so_far = self.get(&survey).cloned();
        let key = survey.clone();
        let mut underway = None;
        self.start(workers, schedule, key, move |job: &Job<_>| {
            // Preparing a large level takes longer than a frame, so the first slice does it.
            let underway =
                underway.get_or_insert_with(|| Underway::new(&survey, so_far.take(), job));
            underway.slice(&survey, job)
        });
    }
}

/// A survey that is under way.
struct Underway<F> {
    sweep: Sweep,
    /// The survey's subject, and then its other floors.
    floors: PreparedRun,
    /// The last slice takes them away.
    findings: Option<F>,
    last_news: Duration,
}

impl<F: Findings> Underway<F> {
    fn new(survey: &impl Survey<Findings = F>, so_far: Option<F>, job: &Job<F>) -> Self {
        let (level, range) = survey.subject();
        let others = survey.other_floors().iter().map(|floor| &**floor);
        let floors = PreparedRun::of_levels([level].into_iter().chain(others));
        let findings = so_far.unwrap_or_else(|| survey.no_findings(&floors.floors()[0].checks));
        Self {
            sweep: Sweep::new(&floors, range.without_first(findings.tried())),
            floors,
            findings: Some(findings),
            last_news: job.workers().now(),
        }
    }

    fn slice(
        &mut self,
        survey: &impl Survey<Findings = F>,
        job: &Job<F>,
    ) -> ControlFlow<Option<F>> {
        let (Some(findings), [subject, others @ ..]) = (&mut self.findings, self.floors.floors())
        else {
            return Break(None);
        };
        let look = |seed| {
            let seen = survey.look(&subject.report(seed), &subject.checks);
            survey.look_further(seen, seed, others)
        };
        for (seed, seen) in self.sweep.slice(look) {
            if !findings.is_full() {
                findings.add(seed, seen);
            }
        }
        let (_, range) = survey.subject();
        let is_cancelled = job.progress.reach(findings.tried(), range.count()).is_err();
        if is_cancelled || findings.is_full() || self.sweep.is_over() {
            return Break(self.findings.take());
        }
        if job.workers().now() - self.last_news > NEWS_EVERY {
            job.publish(findings.clone());
            self.last_news = job.workers().now();
        }
        Continue(())
    }
}
