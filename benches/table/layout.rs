//! From a level to its layout, on one thread.

use crate::bench::{Bench, Outcome, best_of};
use crate::levels;

pub fn rows(bench: &mut Bench) -> Outcome {
    for (name, width, height, most) in
        [("64×56", 64, 56, 0.15), ("1024², 6,990 rooms", 1024, 1024, 60.0), ("4096², 65,535 rooms", 4096, 4096, 1200.0)]
    {
        bench.timed(format!("Level to layout, {name}"), most, milliseconds(width, height)?);
    }
    Ok(())
}

/// A small level takes a new seed for each layout, or the processor would learn its branches by heart.
pub fn milliseconds(width: usize, height: usize) -> Outcome<f64> {
    let (level, seeds) = (levels::level(width, height)?, (200_000 / (width * height)).max(1) as u32);
    let runs = (20_000_000 / (width * height)).clamp(5, 40);
    Ok(best_of(runs, || (1..=seeds).map(|seed| level.generate(seed).doors().len()).sum::<usize>()) / f64::from(seeds))
}
