//! Small pictures of other seeds, made as they come into view.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::task::locked;
use super::{Crew, Live, Task};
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
        (level.seed, level.looks.decor.seed) = (self.seed, self.decor);
    }
}

pub struct Thumbnail<H> {
    pub texture: H,
    pub fails_checks: bool,
    edition: u64,
}

type Batch<H> = Vec<(u32, Thumbnail<H>)>;

/// An old picture stays until the new one is ready, so that a strip does not flicker under the brush.
pub struct Thumbnails<H> {
    made: BTreeMap<u32, Thumbnail<H>>,
    subject: Option<(Level, Arc<Theme>, u32)>,
    /// Counts the subjects.
    edition: u64,
    tiles: Option<Arc<Mutex<Tiles>>>,
    task: Option<Task<Batch<H>>>,
}

impl<H> Default for Thumbnails<H> {
    fn default() -> Self {
        Self {
            made: BTreeMap::new(),
            subject: None,
            edition: 0,
            tiles: None,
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
        crew: &Crew,
        (level, theme): (&Level, &Arc<Theme>),
        px: u32,
        seeds: &[u32],
        upload: impl Fn(Picture) -> H + Send + 'static,
    ) {
        self.made
            .extend(Task::take(&mut self.task).into_iter().flatten());
        let level = level.essence().with_seed(0);
        let has_theme = self
            .subject
            .as_ref()
            .is_some_and(|subject| Arc::ptr_eq(&subject.1, theme));
        if !has_theme
            || self
                .subject
                .as_ref()
                .is_none_or(|subject| (&subject.0, subject.2) != (&level, px))
        {
            self.tiles.take_if(|_| !has_theme);
            (self.subject, self.edition) =
                (Some((level.clone(), theme.clone(), px)), self.edition + 1);
        }
        if self.made.len() > MOST_KEPT {
            self.made.retain(|seed, _| seeds.contains(seed));
        }
        let (edition, age) = (self.edition, |seed: &u32| {
            self.made.get(seed).map_or(0, |made| made.edition)
        });
        let mut due: Vec<u32> = seeds
            .iter()
            .copied()
            .filter(|seed| age(seed) != edition)
            .collect();
        if due.is_empty() || self.task.is_some() {
            return;
        }
        due.sort_by_key(age);
        let is_refresh = age(&due[0]) > 0;
        due.truncate(if Live::is_small(&level) { 12 } else { 1 });
        let tiles = self
            .tiles
            .get_or_insert_with(|| Arc::new(Mutex::new(Tiles::new(theme.clone()))))
            .clone();
        self.task = Some(crew.start(move |job| {
            let start = Instant::now();
            let (generator, checks) = (Generator::new(&level), Checks::of(&level));
            let make = |seed| {
                let report = Report::of(generator.generate(seed));
                let texture = upload(thumbnail(&report.generated, &mut locked(&tiles), px));
                (
                    seed,
                    Thumbnail {
                        texture,
                        fails_checks: !checks.failed(&report).is_empty(),
                        edition,
                    },
                )
            };
            let batch = due.into_iter().map(make).collect();
            // Under the brush this would never end, so it leaves the processor free for most of the time.
            job.hesitate(if is_refresh {
                (3 * start.elapsed()).min(LONGEST_REST)
            } else {
                Duration::ZERO
            })
            .map(|()| batch)
        }));
    }
}
