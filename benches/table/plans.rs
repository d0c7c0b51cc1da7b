//! Plans that differ on every seed: how often they pass, how much they vary, and what expanding them costs.

use std::collections::BTreeSet;

use hedgerow_core::analysis::{Checks, GraphShape, Report};
use hedgerow_core::layout::Generator;
use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, best_of, side_by_side};

const DEAD_ENDS: &str = include_str!("../../tests/plans/dead-ends.ron");
const PLANS: [(&str, &str); 3] = [
    ("cycles.ron", include_str!("../../tests/plans/cycles.ron")),
    ("dead-ends.ron", DEAD_ENDS),
    ("ring.ron", include_str!("../../tests/plans/ring.ron")),
];
const CHECKED_SEEDS: u32 = 10_000;
const COMPARED_SEEDS: u32 = 200;

pub fn rows(bench: &mut Bench) -> Outcome {
    for (name, text) in PLANS {
        let level: Level = text.parse()?;
        let depths = 1..=level.settings.floors.unwrap_or(1);
        let floors = Vec::from_iter(depths.map(|depth| level.at_depth(depth)));

        let passing = floors.iter().map(passing_seeds).min().unwrap_or(0);
        let share = 100.0 * passing as f64 / f64::from(CHECKED_SEEDS);
        let work = format!("`{name}`: seeds that pass, at its worst depth");
        bench.row(work, "99.9%", format!("{share:.2}%"), share >= 99.9);

        let graphs = floors.iter().map(different_graphs).min().unwrap_or(0);
        bench.row(
            "The same: different graphs among 200 seeds",
            140,
            graphs,
            graphs >= 140,
        );

        let ratios = floors
            .iter()
            .map(cost_of_expanding)
            .collect::<Outcome<Vec<_>>>()?;
        let ratio = ratios.into_iter().fold(0.0, f64::max);
        let work = "The same: a seed, against its graph written out";
        bench.row(work, "1.3 times", format!("{ratio:.2} times"), ratio <= 1.3);
    }

    bench.write("dead-ends.ron", DEAD_ENDS)?;
    let check = bench.hedgerow(&format!(
        "check dead-ends.ron --run --seeds 0..{CHECKED_SEEDS}"
    ));
    let [taken] = side_by_side(1, [check])?;
    bench.timed(
        "`hedgerow check` of 10,000 runs of `dead-ends.ron`, five floors each",
        40_000.0,
        taken,
    );
    Ok(())
}

fn passing_seeds(level: &Level) -> usize {
    let (generator, checks) = (Generator::new(level), Checks::of(level));
    let passes = |&seed: &u32| {
        checks
            .verdict(&Report::of(generator.generate(seed)))
            .passes()
    };
    (0..CHECKED_SEEDS).filter(passes).count()
}

fn different_graphs(level: &Level) -> usize {
    let generator = Generator::new(level);
    let shapes = (0..COMPARED_SEEDS).map(|seed| GraphShape::of(&generator.generate(seed).layout));
    BTreeSet::from_iter(shapes).len()
}

/// The time of some seeds of a plan, as a multiple of the time of the levels that keeping each seed's plan writes.
fn cost_of_expanding(level: &Level) -> Outcome<f64> {
    let generator = Generator::new(level);
    let (mut of_plan, mut written_out) = (0.0, 0.0);
    for seed in 0..COMPARED_SEEDS {
        let kept = generator
            .generate(seed)
            .kept_plan()
            .ok_or("it is no plan")?;
        let kept = Generator::new(&kept);
        of_plan += best_of(3, || generator.generate(seed));
        written_out += best_of(3, || kept.generate(seed));
    }
    Ok(of_plan / written_out)
}
