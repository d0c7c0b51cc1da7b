//! From a level to its layout, on one thread.

use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, clocked, least};
use crate::levels;

pub fn rows(bench: &mut Bench) -> Outcome {
    for (name, width, height, most, seeds) in [
        ("64×56", 64, 56, 0.15, 1000),
        ("1024², 6,990 rooms", 1024, 1024, 60.0, 1),
        ("4096², 65,535 rooms", 4096, 4096, 1200.0, 1),
    ] {
        let level = levels::level(width, height)?;
        let best = least((0..7).map(|_| mean(&level, seeds)));
        bench.timed(format!("Level to layout, {name}"), most, best);
    }
    Ok(())
}

/// The milliseconds of a layout over some seeds. On one seed, the processor would learn a small level's branches.
pub fn mean(level: &Level, seeds: u32) -> f64 {
    let (taken, ()) = clocked(|| {
        for seed in 1..=seeds {
            std::hint::black_box(level.generate(seed));
        }
    });
    taken / f64::from(seeds)
}
