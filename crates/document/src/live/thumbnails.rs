//! Small pictures of other seeds, made as they come into view.
//!
//! One batch is made at a time, missing pictures first and then the oldest, and each picture is handed over as soon as it
//! is drawn. An old picture stays until the new one is ready, so that a strip does not flicker under the brush.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::workers::locked;
use super::{Job, Live, Task, Workers};
use hedgerow_art::scene::Tiles;
use hedgerow_art::theme::{Picture, Theme};
use hedgerow_core::analysis::{Checks, Report, RoomCount};
use hedgerow_core::layout::Generator;
use hedgerow_core::level::{Level, LevelKey};
use hedgerow_core::store::Schedule;
use hedgerow_formats::thumbnail;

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
            seed: level.settings.seed,
            decor: level.settings.looks.decor.seed,
        }
    }

    pub fn put_on(self, level: &mut Level) {
        level.settings.seed = self.seed;
        level.settings.looks.decor.seed = self.decor;
    }
}

pub struct Thumbnail<H> {
    pub texture: H,
    pub fails: bool,
    pub rooms: RoomCount,
    edition: u64,
}

/// All that the pictures depend on.
#[derive(Clone)]
struct Edition {
    /// Rises with each edition, from 1.
    number: u64,
    level: LevelKey,
    theme: Arc<Theme>,
    /// The most pixels each way.
    px: u32,
    tiles: Arc<Mutex<Tiles>>,
}

pub struct Thumbnails<H> {
    made: BTreeMap<u32, Thumbnail<H>>,
    edition: Option<Edition>,
    /// What the worker has drawn since the last frame, by seed.
    drawn: Arc<Mutex<BTreeMap<u32, Thumbnail<H>>>>,
    /// A batch, whose result is how long to rest after it, or that rest.
    task: Option<Task<Duration>>,
}

impl<H> Default for Thumbnails<H> {
    fn default() -> Self {
        Self {
            made: BTreeMap::new(),
            edition: None,
            drawn: Arc::default(),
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
        // The task is asked first, or a picture that came between the two questions would be drawn again.
        if let Some(rest) = Task::take(&mut self.task) {
            self.task = Some(workers.start_after(rest, |_| None));
        }
        self.made.append(&mut locked(&self.drawn));
        if self.made.len() > MOST_KEPT {
            self.made.retain(|seed, _| seeds.contains(seed));
        }
        let edition = self.edition_for(LevelKey::on_any_seed(level), theme, px);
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
        let drawn = self.drawn.clone();
        let start = workers.now();
        let mut due = due.into_iter();
        let mut generator = None;
        let draw_next = move |job: &Job<Duration>| {
            let Some(seed) = due.next() else {
                // Under the brush refreshing would never end, so it leaves the processor free for most of the time.
                let took = job.workers().now() - start;
                return Break(is_refresh.then_some((3 * took).min(LONGEST_REST)));
            };
            let generator = generator.get_or_insert_with(|| Generator::new(&edition.level));
            let Some(generated) = generator.generate_unless(seed, &|| job.progress.is_cancelled())
            else {
                return Break(None);
            };
            let thumbnail = edition.draw(&Report::of(generated), &upload);
            locked(&drawn).insert(seed, thumbnail);
            job.workers().wake();
            Continue(())
        };
        self.task = Some(workers.start_slices(Schedule::NOW, draw_next));
    }

    fn edition_made(&self, seed: u32) -> Option<u64> {
        Some(self.made.get(&seed)?.edition)
    }

    /// The edition in hand if it shows this, or else the next.
    fn edition_for(&self, level: LevelKey, theme: &Arc<Theme>, px: u32) -> Edition {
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
    fn draw<H>(&self, report: &Report, upload: impl Fn(Picture) -> H) -> Thumbnail<H> {
        let picture = thumbnail(&report.generated, &mut locked(&self.tiles), self.px);
        Thumbnail {
            texture: upload(picture),
            fails: !Checks::of(&self.level).verdict(report).passes(),
            rooms: RoomCount::of(report.layout()),
            edition: self.number,
        }
    }
}
