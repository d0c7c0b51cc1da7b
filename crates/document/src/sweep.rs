//! Many seeds, on all cores, in seed order and in constant memory.
//!
//! A [`Sweep`] does a slice of its seeds at a time, so whoever holds it decides when it goes on. Where rayon has no threads,
//! it grows the seeds on the caller's.

use std::collections::BinaryHeap;
use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use rayon::prelude::*;

use hedgerow_core::analysis::{PreparedRun, Report};
use hedgerow_core::level::Level;

/// How many cells may be growing at once.
const MOST_WEIGHT_AT_ONCE: usize = 1 << 24;

/// The seeds from `start` up to, but without, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SeedRange {
    start: u64,
    end: u64,
}

impl SeedRange {
    /// Stops at the last seed there is.
    pub fn counted(start: u32, count: u32) -> Self {
        Self {
            start: start.into(),
            end: (u64::from(start) + u64::from(count)).min(1 << 32),
        }
    }

    pub fn count(self) -> u64 {
        self.end - self.start
    }

    pub fn seeds(self) -> impl Iterator<Item = u32> {
        (self.start..self.end).map(|seed| seed as u32)
    }

    /// What is left when so many seeds are done.
    pub fn without_first(self, count: u64) -> Self {
        Self {
            start: self.start + count.min(self.count()),
            end: self.end,
        }
    }
}

impl FromStr for SeedRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ends: Option<(u32, u64)> = text
            .split_once("..")
            .and_then(|(start, end)| Some((start.trim().parse().ok()?, end.trim().parse().ok()?)));
        match ends {
            Some((start, end)) if u64::from(start) <= end && end <= 1 << 32 => Ok(Self {
                start: start.into(),
                end,
            }),
            Some((start, end)) if end < u64::from(start) => {
                Err("the range runs backwards".to_owned())
            }
            _ => Err(
                "expected A..B, such as 0..1000, with seeds from 0 to 4294967295; B is left out"
                    .to_owned(),
            ),
        }
    }
}

impl fmt::Display for SeedRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}

/// The seeds of a range that are still to be grown.
pub struct Sweep {
    left: SeedRange,
    /// How much memory the largest floor of one seed takes, in cells.
    weight: usize,
    floors: usize,
    /// How many seeds the last slice had.
    last_slice: usize,
}

impl Sweep {
    pub fn new(run: &PreparedRun, range: SeedRange) -> Self {
        let weights = run.floors().iter().map(|floor| {
            // In cells, of which an item takes as much memory as some tens.
            let graph = &floor.level.graph;
            let items = graph.rooms.len() + graph.doors.len() + graph.markers.len();
            floor.level.size().cells() + 16 * items
        });
        Self {
            left: range,
            weight: weights.max().unwrap_or(1),
            floors: run.floors().len().max(1),
            last_slice: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.left.count() == 0
    }

    /// Has `look` grow and measure the next few seeds, and returns the results in seed order.
    pub fn slice<T: Send>(&mut self, look: impl Fn(u32) -> T + Sync) -> Vec<(u32, T)> {
        // The largest levels grow a seed at a time, and cannot spare the memory that threads reserve.
        let is_vast = 2 * self.weight > MOST_WEIGHT_AT_ONCE;
        self.last_slice = if is_vast { 1 } else { self.next_slice() };
        let seeds: Vec<u32> = self.left.seeds().take(self.last_slice).collect();
        self.left = self.left.without_first(seeds.len() as u64);
        let measure = |&seed: &u32| (seed, look(seed));
        if is_vast {
            seeds.iter().map(measure).collect()
        } else {
            seeds.par_iter().map(measure).collect()
        }
    }

    /// How many seeds the next slice has.
    fn next_slice(&self) -> usize {
        // A slice is a few hundredths of a second, so that results flow and a cancel is noticed. On large maps it is a
        // few seeds, which bounds memory however many cores there are.
        let threads = rayon::current_num_threads();
        let in_memory = (MOST_WEIGHT_AT_ONCE / self.weight).min(threads);
        // The slices of a short run are as many seeds as those of one floor, or cores would often wait for the last seed.
        let largest = (1 << 19) * threads / self.weight / self.floors.div_ceil(8);
        let largest = largest.max(in_memory);
        // The first slices are small, so that the first results come at once however slow a seed is.
        (2 * self.last_slice)
            .max(threads)
            .min(largest)
            .clamp(1, 4096)
    }
}

/// Measures every seed with `look`, and hands the results to `take` in seed order until it breaks.
pub fn sweep<T: Send, B>(
    level: &Level,
    range: SeedRange,
    look: impl Fn(Report) -> T + Sync,
    take: impl FnMut(u32, T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let run = PreparedRun::of_levels([level]);
    sweep_run(&run, range, |seed| look(run.floors()[0].report(seed)), take)
}

/// Sweeps as [`sweep`] does over the floors of a run, which `look` grows one after another.
pub fn sweep_run<T: Send, B>(
    run: &PreparedRun,
    range: SeedRange,
    look: impl Fn(u32) -> T + Sync,
    mut take: impl FnMut(u32, T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut sweep = Sweep::new(run, range);
    while !sweep.is_over() {
        for (seed, result) in sweep.slice(&look) {
            take(seed, result)?;
        }
    }
    ControlFlow::Continue(())
}

/// Keeps the best few of a stream of seeds. A value of none comes last either way, and ties go by seed.
pub struct Ranking<T> {
    descending: bool,
    most: usize,
    kept: BinaryHeap<Ranked<T>>,
}

struct Ranked<T>((i64, u32), T);

impl<T> Ranking<T> {
    pub fn new(descending: bool, most: usize) -> Self {
        Self {
            descending,
            most,
            kept: BinaryHeap::new(),
        }
    }

    pub fn offer(&mut self, value: Option<u32>, seed: u32, item: T) {
        let rank = value.map_or(i64::MAX, |value| {
            if self.descending {
                -i64::from(value)
            } else {
                value.into()
            }
        });
        self.kept.push(Ranked((rank, seed), item));
        if self.kept.len() > self.most {
            self.kept.pop();
        }
    }

    pub fn into_best_first(self) -> impl Iterator<Item = T> {
        self.kept
            .into_sorted_vec()
            .into_iter()
            .map(|ranked| ranked.1)
    }
}

impl<T> Ord for Ranked<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Ranked<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Ranked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Ranked<T> {}

#[cfg(test)]
mod tests {
    use super::*;
    use hedgerow_core::analysis::{Checks, Metrics, SeedVerdict};
    use hedgerow_testing::sample;

    fn rows(level: &Level, range: &str) -> Vec<(u32, Metrics, SeedVerdict)> {
        let checks = Checks::of(level);
        let mut rows = Vec::new();
        let finished = sweep(
            level,
            range.parse().unwrap(),
            |report| (report.metrics, checks.verdict(&report)),
            |seed, (metrics, failed)| {
                rows.push((seed, metrics, failed));
                ControlFlow::<()>::Continue(())
            },
        );
        assert!(finished.is_continue());
        rows
    }

    #[test]
    fn the_three_designs_pass_their_checks() {
        for name in ["boss-key", "rogue", "maze"] {
            let failing = rows(&sample(name), "0..1000")
                .into_iter()
                .filter(|row| !row.2.passes())
                .count();
            assert!(failing <= 2, "{name} fails on {failing} seeds");
        }
    }

    #[test]
    fn a_sweep_gives_the_same_rows_on_one_thread_and_on_many() {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| rows(&sample("rogue"), "5..700"))
        };
        assert_eq!(on(1), on(7));
        assert_eq!(
            rows(&sample("maze"), "4294967294..4294967296")
                .iter()
                .map(|row| row.0)
                .collect::<Vec<_>>(),
            [u32::MAX - 1, u32::MAX]
        );
    }
}
