//! The run that an open level is part of, and how a metric goes from floor to floor of it.

use std::sync::Arc;

use super::survey::{Findings, Survey};
use crate::sweep::SeedRange;
use hedgerow_art::scene;
use hedgerow_art::theme::{LevelTilesets, Theme, ThemeSource};
use hedgerow_core::analysis::{Checks, ReadyFloor, Report};
use hedgerow_core::condition::Measure;
use hedgerow_core::level::{Kit, Level, LevelKey, RoomNames, RoomRef, Run, RunFloor};
use hedgerow_core::store::{Error, Files};

pub struct LoadedRun {
    pub run: Run,
    /// For each floor, the theme of its level. The floors of the open level have none, since the editor has theirs.
    pub themes: Vec<Option<Arc<Theme>>>,
}

impl LoadedRun {
    /// `is_own` tells the floors of the open level.
    pub fn of(
        files: &dyn Files,
        run: Run,
        is_own: impl Fn(&RunFloor) -> bool,
    ) -> Result<Self, Error> {
        let mut themes = Vec::new();
        for floors in run.by_level() {
            let theme = (!is_own(&floors[0])).then(|| theme_of(files, &floors[0]));
            themes.extend(std::iter::repeat_n(theme.transpose()?, floors.len()));
        }
        Ok(Self { run, themes })
    }

    pub fn first_depth(&self) -> u32 {
        self.run.floors()[0].level.depth()
    }

    /// Whether the open level serves the floor at a place in the run.
    pub fn is_own(&self, floor: usize) -> bool {
        self.themes[floor].is_none()
    }

    /// For each floor, what is made of its level. That is made once for all the floors of a level.
    pub fn for_each_floor<T: Clone>(&self, make: impl Fn(&Level) -> T) -> Vec<T> {
        let levels = self.run.by_level();
        levels
            .flat_map(|floors| vec![make(&floors[0].level); floors.len()])
            .collect()
    }
}

fn theme_of(files: &dyn Files, RunFloor { level, place }: &RunFloor) -> Result<Arc<Theme>, Error> {
    let (kit, folder) = (Kit::of(level), &place.folder);
    ThemeSource::named(&level.settings.looks.theme, folder)
        .load(files)?
        .with_all_tilesets(files, &LevelTilesets::of_level(level, &kit, folder))?
        .with_all_pictures(
            files,
            &scene::cutouts(&kit.placeable_types(&level.graph), folder),
        )
}

/// Asks for a metric and the verdict on every floor of a run.
#[derive(Clone, PartialEq)]
pub struct RunProfile {
    floors: Arc<[LevelKey]>,
    /// Each floor has a measure, unless its level lacks a room that the metric names.
    measures: Arc<[Option<Measure<RoomRef>>]>,
    range: SeedRange,
}

impl RunProfile {
    /// The metric is written as in a condition.
    pub fn new(loaded: &LoadedRun, metric: &str, range: SeedRange) -> Self {
        let floors = loaded.run.floors().iter();
        Self {
            floors: floors
                .map(|floor| LevelKey::on_any_seed_and_decor(&floor.level))
                .collect(),
            measures: loaded
                .for_each_floor(|level| RoomNames::of(level).measure(metric).ok())
                .into(),
            range,
        }
    }

    /// The same question about other seeds.
    pub fn on(&self, range: SeedRange) -> Self {
        Self {
            range,
            ..self.clone()
        }
    }

    fn sample(&self, floor: usize, report: &Report, checks: &Checks) -> Sample {
        Sample {
            value: self.measures[floor]
                .as_ref()
                .and_then(|measure| report.measure(measure)),
            failure: checks.verdict(report).reasons(&self.floors[floor]).next(),
        }
    }
}

/// One floor of one seed.
pub struct Sample {
    value: Option<u32>,
    failure: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub tried: u64,
    pub floors: Vec<FloorFigures>,
}

/// One floor on all the seeds that were tried.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FloorFigures {
    /// The least and the greatest value.
    pub span: Option<(u32, u32)>,
    sum: u64,
    /// On how many seeds the metric has a value.
    valued: u64,
    pub failing: u64,
    /// Why the first seed that fails does.
    pub failure: Option<String>,
}

impl FloorFigures {
    pub fn mean(&self) -> Option<f64> {
        (self.valued > 0).then(|| self.sum as f64 / self.valued as f64)
    }
}

impl Survey for RunProfile {
    type Findings = Profile;

    fn subject(&self) -> (&Level, SeedRange) {
        (&self.floors[0], self.range)
    }

    fn no_findings(&self, _: &Checks) -> Profile {
        Profile {
            tried: 0,
            floors: vec![FloorFigures::default(); self.floors.len()],
        }
    }

    fn look(&self, report: &Report, checks: &Checks) -> Vec<Sample> {
        vec![self.sample(0, report, checks)]
    }

    fn other_floors(&self) -> &[LevelKey] {
        &self.floors[1..]
    }

    fn look_further(
        &self,
        mut samples: Vec<Sample>,
        seed: u32,
        others: &[ReadyFloor],
    ) -> Vec<Sample> {
        for floor in others {
            samples.push(self.sample(samples.len(), &floor.report(seed), &floor.checks));
        }
        samples
    }
}

impl Findings for Profile {
    type Seen = Vec<Sample>;

    fn tried(&self) -> u64 {
        self.tried
    }

    fn add(&mut self, _seed: u32, samples: Vec<Sample>) {
        self.tried += 1;
        for (figures, sample) in self.floors.iter_mut().zip(samples) {
            if let Some(value) = sample.value {
                let (least, most) = figures.span.unwrap_or((value, value));
                figures.span = Some((least.min(value), most.max(value)));
                figures.sum += u64::from(value);
                figures.valued += 1;
            }
            if let Some(failure) = sample.failure {
                figures.failing += 1;
                figures.failure.get_or_insert(failure);
            }
        }
    }
}
