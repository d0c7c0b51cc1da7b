//! Small pictures of other seeds, made as they come into view.
//!
//! One batch is made at a time, missing pictures first and then the oldest. An old picture stays until the new one is
//! ready, so that a strip does not flicker under the brush.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::workers::locked;
use super::{Job, Live, Task, Workers};
use crate::analysis::{Checks, Report};
use crate::formats::thumbnail;
use crate::layout::Generator;
use crate::level::Level;
use crate::scene::Tiles;
use crate::theme::{Picture, Theme};

const MOST_KEPT: usize = 400;
const LONGEST_REST: Duration = Duration::from_millis(150);

/// The two seeds of one result of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeds {
    pub seed: u32,
    pub decor: u32,
}

impl Seeds {
    pub fn of(level: &Level) -> Self {
        Self {
            seed: level.seed,
            decor: level.looks.decor.seed,
        }
    }

    pub fn put_on(self, level: &mut Level) {
        level.seed = self.seed;
        level.looks.decor.seed = self.decor;
    }
}

pub struct Thumbnail<H> {
    pub texture: H,
    pub fails_checks: bool,
    edition: u64,
}

type Batch<H> = Vec<(u32, Thumbnail<H>)>;

/// All that the pictures depend on.
#[derive(Clone)]
struct Edition {
    /// Rises with each edition, from 1.
    number: u64,
    level: Level,
    theme: Arc<Theme>,
    /// The most pixels each way.
    px: u32,
    tiles: Arc<Mutex<Tiles>>,
}

pub struct Thumbnails<H> {
    made: BTreeMap<u32, Thumbnail<H>>,
    edition: Option<Edition>,
    task: Option<Task<Batch<H>>>,
}

impl<H> Default for Thumbnails<H> {
    fn default() -> Self {
        Self {
            made: BTreeMap::new(),
            edition: None,
            task: None,
        }
    }
}

impl<H: Send + 'static> Thumbnails<H> {
    pub fn get(&self, seed: u32) -> Option<&Thumbnail<H>> {
        self.made.get(&seed)
    }

    /// Takes in what is ready, and has the pictures of some seeds made, of at most `px` pixels each way.
    pub fn want(
        &mut self,
        workers: &Workers,
        (level, theme): (&Level, &Arc<Theme>),
        px: u32,
        seeds: &[u32],
        upload: impl Fn(Picture) -> H + Send + 'static,
    ) {
        if let Some(batch) = Task::take(&mut self.task) {
            self.made.extend(batch);
        }
        if self.made.len() > MOST_KEPT {
            self.made.retain(|seed, _| seeds.contains(seed));
        }
        let edition = self.edition_for(level.for_generation().with_seed(0), theme, px);
        self.edition = Some(edition.clone());
        if self.task.is_some() {
            return;
        }

        let mut due = seeds.to_vec();
        due.retain(|&seed| self.edition_made(seed) != Some(edition.number));
        due.sort_by_key(|&seed| self.edition_made(seed));
        due.truncate(if Live::is_small(level) { 12 } else { 1 });
        let Some(&first) = due.first() else {
            return;
        };
        let is_refresh = self.made.contains_key(&first);
        self.task = Some(workers.start(move |job: &Job<_>| {
            let start = Instant::now();
            let batch = edition.draw(&due, upload);
            // Under the brush this would never end, so it leaves the processor free for most of the time.
            if is_refresh {
                job.hesitate((3 * start.elapsed()).min(LONGEST_REST))?;
            }
            Some(batch)
        }));
    }

    fn edition_made(&self, seed: u32) -> Option<u64> {
        Some(self.made.get(&seed)?.edition)
    }

    /// The edition in hand if it shows this, or else the next.
    fn edition_for(&self, level: Level, theme: &Arc<Theme>, px: u32) -> Edition {
        let tiles = match &self.edition {
            Some(old) if Arc::ptr_eq(&old.theme, theme) => {
                if old.level == level && old.px == px {
                    return old.clone();
                }
                old.tiles.clone()
            }
            _ => Arc::new(Mutex::new(Tiles::new(theme.clone()))),
        };
        Edition {
            number: self.edition.as_ref().map_or(1, |old| old.number + 1),
            level,
            theme: theme.clone(),
            px,
            tiles,
        }
    }
}

impl Edition {
    fn draw<H>(&self, seeds: &[u32], upload: impl Fn(Picture) -> H) -> Batch<H> {
        let generator = Generator::new(&self.level);
        let checks = Checks::of(&self.level);
        let mut batch = Vec::new();
        for &seed in seeds {
            let report = Report::of(generator.generate(seed));
            let picture = thumbnail(&report.generated, &mut locked(&self.tiles), self.px);
            let made = Thumbnail {
                texture: upload(picture),
                fails_checks: !checks.failed(&report).is_empty(),
                edition: self.number,
            };
            batch.push((seed, made));
        }
        batch
    }
}
