//! The seed search as a whole process.

use crate::bench::{Bench, Outcome, side_by_side};
use crate::levels;

const SEEDS: u32 = 10_000;

pub fn rows(bench: &mut Bench) -> Outcome {
    bench.write("seeds.ron", &levels::text(64, 56))?;
    let search = bench.hedgerow(&format!("seeds seeds.ron --seeds 0..{SEEDS}"));
    let [taken] = side_by_side(5, [search])?;
    let pace = (f64::from(SEEDS) * 1000.0 / taken) as u32;
    bench.row(
        "`hedgerow seeds`, 64×56, all metrics",
        "10,000 a second",
        format!("{},{:03} a second", pace / 1000, pace % 1000),
        pace >= 10_000,
    );
    Ok(())
}
