//! Levels made from graphs: how often all their links are made, how long the corridors are, and how long it takes.
//!
//! The real graphs are read from `graphs/*.txt` in the folder that `HEDGEROW_CORPUS` names. A line is a graph's name
//! and its links, such as `ring 0-1 1-2 2-0`. Those of `edgar.txt` have targets of their own.

use std::path::Path;

use crate::work::link_lengths;
use hedgerow_core::layout::Layout;
use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, best_of, clocked, percentile, time};
use crate::graph_levels::{Graph, GraphLevel};

const SEEDS: u32 = 1000;
const PINNED_SEEDS: u32 = 200;

pub fn rows(bench: &mut Bench) -> Outcome {
    match std::env::var_os("HEDGEROW_CORPUS") {
        Some(folder) => {
            let corpus = read_corpus(&Path::new(&folder).join("graphs"))?;
            floating_rows(bench, &corpus)?;
            pinned_rows(bench, &corpus)?;
        }
        None => bench.absent(
            "Real graphs: links made, corridors and times",
            "99.9% of seeds, and more",
            "`HEDGEROW_CORPUS` is not set",
        ),
    }
    tree_rows(bench)?;
    impossible_rows(bench)
}

struct Real {
    name: String,
    is_edgars: bool,
    graph: Graph,
}

fn read_corpus(folder: &Path) -> Outcome<Vec<Real>> {
    let entries =
        std::fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Outcome<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let mut corpus = Vec::new();
    for path in paths {
        for line in std::fs::read_to_string(&path)?.lines() {
            if let Some((name, links)) = line.split_once(' ') {
                corpus.push(Real {
                    name: name.to_owned(),
                    is_edgars: path.ends_with("edgar.txt"),
                    graph: Graph::parse(links)
                        .map_err(|error| format!("{}, {name}: {error}", path.display()))?,
                });
            }
        }
    }
    Ok(corpus)
}

/// What some seeds gave.
#[derive(Default)]
struct Tally {
    times: Vec<f64>,
    whole: u32,
    links: u32,
    cells: u32,
    doorways: u32,
}

impl Tally {
    fn add(&mut self, taken: f64, layout: &Layout) {
        let lengths = link_lengths(layout);
        self.times.push(taken);
        self.whole += u32::from(lengths.iter().all(Option::is_some));
        for length in lengths.into_iter().flatten() {
            self.links += 1;
            self.cells += length;
            self.doorways += u32::from(length == 1);
        }
    }

    fn generate(&mut self, level: &Level, seed: u32) {
        let (taken, layout) = clocked(|| level.generate(seed));
        self.add(taken, &layout);
    }

    fn share(&self) -> f64 {
        100.0 * f64::from(self.whole) / self.times.len() as f64
    }
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// A row for the graph with the smallest share of whole seeds.
fn share_row(bench: &mut Bench, work: &str, least: f64, tallies: &[(&Real, Tally)]) {
    if let Some((real, tally)) = tallies
        .iter()
        .min_by(|a, b| a.1.share().total_cmp(&b.1.share()))
    {
        let measured = match tally.share() {
            100.0 => format!("100% for all {}", tallies.len()),
            share => format!(
                "{share:.1}% for the worst of {}, `{}`",
                tallies.len(),
                real.name
            ),
        };
        bench.row(
            work,
            format!("{least}% for each"),
            measured,
            tally.share() >= least,
        );
    }
}

fn floating_rows(bench: &mut Bench, corpus: &[Real]) -> Outcome {
    for width in [1, 2] {
        let mut tallies = Vec::new();
        for real in corpus {
            let level = GraphLevel::new(&real.graph, width).parse()?;
            let mut tally = Tally::default();
            for seed in 1..=SEEDS {
                tally.generate(&level, seed);
            }
            tallies.push((real, tally));
        }
        share_row(
            bench,
            &format!("Real graphs at width {width}, seeds with every link"),
            99.9,
            &tallies,
        );

        let share = |part: fn(&Tally) -> u32| {
            mean(
                tallies
                    .iter()
                    .map(|(_, tally)| f64::from(part(tally)) / f64::from(tally.links)),
            )
        };
        let length = share(|tally| tally.cells);
        let doorways = 100.0 * share(|tally| tally.doorways);
        bench.row(
            "The same, their corridors",
            "2.5 long, 70% doorways",
            format!("{length:.2} long, {doorways:.0}% doorways"),
            length <= 2.5 && doorways >= 70.0,
        );
        let edgars = tallies.iter().filter(|(real, _)| real.is_edgars);
        let taken = mean(edgars.flat_map(|(_, tally)| tally.times.iter().copied()));
        bench.timed("The same, a layout of Edgar's graphs", 2.0, taken);
        let slow = tallies
            .iter_mut()
            .map(|(real, tally)| (percentile(&mut tally.times, 95), &real.name));
        if let Some((taken, name)) = slow.max_by(|a, b| a.0.total_cmp(&b.0)) {
            bench.timed(
                format!("The same, the 95th percentile of the slowest, `{name}`"),
                25.0,
                taken,
            );
        }
        thick_rows(bench, width, &tallies)?;
    }
    Ok(())
}

/// The same graphs and seeds between thick walls, against what they took between thin ones.
fn thick_rows(bench: &mut Bench, width: u32, thin: &[(&Real, Tally)]) -> Outcome {
    let mut thick = Vec::new();
    for &(real, _) in thin {
        let mut level = GraphLevel::new(&real.graph, width);
        level.wall_thickness = (2, 3);
        let level = level.parse()?;
        let mut tally = Tally::default();
        for seed in 1..=SEEDS {
            tally.generate(&level, seed);
        }
        thick.push((real, tally));
    }
    let work = format!("Real graphs at width {width} with walls of (2, 3), seeds with every link");
    share_row(bench, &work, 99.9, &thick);

    let total = |tallies: &[(&Real, Tally)]| -> f64 {
        tallies.iter().flat_map(|(_, tally)| &tally.times).sum()
    };
    let all = total(&thick) / total(thin);
    let each = (0..thin.len()).map(|graph| {
        (
            total(&thick[graph..=graph]) / total(&thin[graph..=graph]),
            &thin[graph].0.name,
        )
    });
    if let Some((most, name)) = each.max_by(|a, b| a.0.total_cmp(&b.0)) {
        bench.row(
            "The same, their time against walls of (1, 1)",
            "2 times",
            format!("{all:.2} times; {most:.2} for the worst, `{name}`"),
            all <= 2.0,
        );
    }
    Ok(())
}

fn pinned_rows(bench: &mut Bench, corpus: &[Real]) -> Outcome {
    for (is_edgars, which, least) in [
        (true, "Edgar's graphs", 99.0),
        (false, "The other graphs", 95.0),
    ] {
        let mut tallies = Vec::new();
        for real in corpus.iter().filter(|real| real.is_edgars == is_edgars) {
            let floating = GraphLevel::new(&real.graph, 1).parse()?;
            let mut tally = Tally::default();
            for seed in 1..=PINNED_SEEDS {
                let mut level = GraphLevel::new(&real.graph, 1);
                level.fix_rooms(3, &floating.generate(PINNED_SEEDS + seed), seed);
                level.paint_a_tenth(seed);
                tally.generate(&level.parse()?, seed);
            }
            tallies.push((real, tally));
        }
        share_row(
            bench,
            &format!("{which} with three rooms fixed and a tenth painted"),
            least,
            &tallies,
        );
    }
    Ok(())
}

fn tree_rows(bench: &mut Bench) -> Outcome {
    for (rooms, most, seeds) in [(100, 10.0, 300), (300, 100.0, 100)] {
        let mut tally = Tally::default();
        for seed in 1..=seeds {
            let level = GraphLevel::new(&Graph::random_tree(rooms, seed), 1).parse()?;
            tally.add(best_of(3, || level.generate(seed)), &level.generate(seed));
        }
        let slow = percentile(&mut tally.times, 99);
        let usual = percentile(&mut tally.times, 50);
        bench.row(
            format!("Random trees of {rooms} rooms with 5% short loops"),
            format!("99% whole in {}", time(most)),
            format!(
                "{:.0}% whole; 99% in {}, half in {}",
                tally.share(),
                time(slow),
                time(usual)
            ),
            tally.share() >= 99.0 && slow <= most,
        );
    }
    Ok(())
}

fn impossible_rows(bench: &mut Bench) -> Outcome {
    let tree = Graph::random_tree(60, 1);
    let mut cramped = GraphLevel::new(&tree, 1);
    cramped.side = 50;
    let all_linked = Graph::parse("0-1 0-2 0-3 0-4 1-2 1-3 1-4 2-3 2-4 3-4")?;
    let star = Graph::parse("0-1 0-2 0-3 0-4 0-5 0-6 0-7 0-8 0-9 0-10 0-11 0-12")?;
    for (name, level) in [
        ("60 rooms on 50²", cramped),
        ("five rooms all linked", GraphLevel::new(&all_linked, 1)),
        (
            "twelve links of width 3 at one room",
            GraphLevel::new(&star, 3),
        ),
    ] {
        let level = level.parse()?;
        let mut tally = Tally::default();
        for seed in 1..=20 {
            tally.add(best_of(3, || level.generate(seed)), &level.generate(seed));
        }
        let slowest = percentile(&mut tally.times, 100);
        let work = format!("An impossible level: {name}");
        bench.row(
            work,
            time(100.0),
            time(slowest),
            tally.whole == 0 && slowest <= 100.0,
        );
    }
    Ok(())
}
