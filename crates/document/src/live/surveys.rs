//! What the editor asks of many seeds: on which the level fails, which meet some conditions, and how often a cell counts.

use std::sync::Arc;

use super::survey::{Findings, Survey};
use crate::sweep::SeedRange;
use hedgerow_core::analysis::{Checks, GraphShape, Heat, Metrics, ReadyFloor, Report, SeedVerdict};
use hedgerow_core::condition::{Condition, Measure};
use hedgerow_core::grid::Grid;
use hedgerow_core::level::{Level, LevelKey, RoomRef};

/// Asks on which seeds of a range a level fails.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub level: LevelKey,
    pub range: SeedRange,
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

impl Survey for Trial {
    type Findings = CheckSurvey;

    fn subject(&self) -> (&Level, SeedRange) {
        (&self.level, self.range)
    }

    fn no_findings(&self, checks: &Checks) -> CheckSurvey {
        CheckSurvey {
            checks: vec![FailingSeeds::default(); checks.0.len()],
            ..CheckSurvey::default()
        }
    }

    fn look(&self, report: &Report, checks: &Checks) -> SeedVerdict {
        checks.verdict(report)
    }
}

impl Findings for CheckSurvey {
    type Seen = SeedVerdict;

    fn tried(&self) -> u64 {
        self.tried
    }

    fn add(&mut self, seed: u32, verdict: SeedVerdict) {
        self.tried += 1;
        if !verdict.flaws.is_empty() {
            self.flawed.add(seed);
        }
        for check in verdict.failed_checks {
            self.checks[check].add(seed);
        }
    }
}

/// What is asked of a range of seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct SeedSearch {
    pub level: LevelKey,
    pub range: SeedRange,
    pub conditions: Vec<Condition<RoomRef>>,
    pub only_failing: bool,
    /// What is measured besides the usual metrics.
    pub extras: Vec<Measure<RoomRef>>,
    pub others: Arc<OtherFloors>,
}

/// The rest of the run, where whole runs are searched.
#[derive(Debug, Default, PartialEq)]
pub struct OtherFloors {
    pub levels: Vec<LevelKey>,
    /// Each of the levels has a list of the conditions that must hold on it.
    pub conditions: Vec<Vec<Condition<RoomRef>>>,
}

/// One seed's figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeedRow {
    pub seed: u32,
    pub metrics: Metrics,
    /// The values of the search's `extras`.
    pub extras: Vec<Option<u32>>,
    pub verdict: SeedVerdict,
    /// The depth of the first other floor that fails, and why it does.
    pub failure_elsewhere: Option<(u32, String)>,
    /// None if it has no links.
    pub graph: Option<GraphShape>,
}

impl SeedRow {
    pub fn passes(&self) -> bool {
        self.verdict.passes() && self.failure_elsewhere.is_none()
    }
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
}

impl Survey for SeedSearch {
    type Findings = FoundSeeds;

    fn subject(&self) -> (&Level, SeedRange) {
        (&self.level, self.range)
    }

    fn no_findings(&self, _: &Checks) -> FoundSeeds {
        FoundSeeds::default()
    }

    /// The seed's figures, if it is one that is sought.
    fn look(&self, report: &Report, checks: &Checks) -> Option<SeedRow> {
        if !self
            .conditions
            .iter()
            .all(|wanted| report.satisfies(wanted))
        {
            return None;
        }
        let verdict = checks.verdict(report);
        if self.only_failing && verdict.passes() && self.others.levels.is_empty() {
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
            failure_elsewhere: None,
            graph: (!report.layout().links().is_empty()).then(|| GraphShape::of(report.layout())),
        })
    }

    fn other_floors(&self) -> &[LevelKey] {
        &self.others.levels
    }

    fn look_further(
        &self,
        row: Option<SeedRow>,
        seed: u32,
        others: &[ReadyFloor],
    ) -> Option<SeedRow> {
        let mut row = row?;
        for (floor, conditions) in others.iter().zip(&self.others.conditions) {
            if conditions.is_empty() && !row.passes() {
                continue;
            }
            let report = floor.report(seed);
            if !conditions.iter().all(|wanted| report.satisfies(wanted)) {
                return None;
            }
            if row.passes() {
                let reason = floor.checks.verdict(&report).reasons(&floor.level).next();
                row.failure_elsewhere = reason.map(|reason| (floor.level.depth(), reason));
            }
        }
        (!self.only_failing || !row.passes()).then_some(row)
    }
}

impl Findings for FoundSeeds {
    type Seen = Option<SeedRow>;

    fn tried(&self) -> u64 {
        self.tried
    }

    fn add(&mut self, _seed: u32, row: Option<SeedRow>) {
        self.tried += 1;
        self.rows.extend(row);
    }

    fn is_full(&self) -> bool {
        self.rows.len() >= SeedSearch::MOST_FOUND
    }
}

/// What a heat map is made for.
#[derive(Clone, PartialEq)]
pub struct HeatRequest {
    pub level: LevelKey,
    pub seeds: SeedRange,
    pub heat: Heat,
}

/// On how many of some seeds each cell counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeatMap {
    pub tried: u32,
    pub counts: Grid<u32>,
    pub most: u32,
}

impl Survey for HeatRequest {
    type Findings = HeatMap;

    fn subject(&self) -> (&Level, SeedRange) {
        (&self.level, self.seeds)
    }

    fn no_findings(&self, _: &Checks) -> HeatMap {
        HeatMap {
            tried: 0,
            counts: Grid::new(self.level.size(), 0),
            most: 0,
        }
    }

    fn look(&self, report: &Report, _: &Checks) -> Vec<u32> {
        self.heat.indices(report)
    }
}

impl Findings for HeatMap {
    type Seen = Vec<u32>;

    fn tried(&self) -> u64 {
        self.tried.into()
    }

    fn add(&mut self, _seed: u32, indices: Vec<u32>) {
        self.tried += 1;
        for index in indices {
            let count = &mut self.counts[index as usize];
            *count += 1;
            self.most = self.most.max(*count);
        }
    }
}
