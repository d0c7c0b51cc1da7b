//! Prints the table of `docs/performance.md`, measured. Run it with `scripts/benchmark`.
//!
//! A group of rows is a file with a function `rows`, and a line in [`GROUPS`].

mod awkward;
mod bench;
mod bindings;
mod browser;
mod converting;
mod editor;
mod graph_levels;
mod graphs;
mod kits;
mod layout;
mod learning;
mod levels;
mod peers;
mod plans;
mod preview;
mod progression;
mod proportion;
mod refusals;
mod rooms;
mod scaling;
mod seeds;
mod tile_rules;
mod window;
mod work;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use bench::{Bench, Outcome};

type Group = (&'static str, fn(&mut Bench) -> Outcome);

const GROUPS: &[Group] = &[
    ("layout", layout::rows),
    ("kits", kits::rows),
    ("rooms", rooms::rows),
    ("graphs", graphs::rows),
    ("plans", plans::rows),
    ("seeds", seeds::rows),
    ("peers", peers::rows),
    ("progression", progression::rows),
    ("scaling", scaling::rows),
    ("proportion", proportion::rows),
    ("brush", editor::dabs),
    ("rules", tile_rules::rows),
    ("learning", learning::rows),
    ("editor", editor::rows),
    ("window", window::rows),
    ("converting", converting::rows),
    ("preview", preview::rows),
    ("awkward", awkward::rows),
    ("refusals", refusals::rows),
    ("bindings", bindings::rows),
    ("browser", browser::rows),
];

/// Measures Hedgerow against its targets and its peers, and prints a Markdown table.
#[derive(Parser)]
#[command(bin_name = "scripts/benchmark")]
struct Args {
    /// Only these groups of rows
    #[arg(value_parser = Vec::from_iter(GROUPS.iter().map(|group| group.0)))]
    groups: Vec<String>,
    /// maze512-1-0.map of the Moving AI benchmarks
    #[arg(long, value_name = "MAP")]
    maze: Option<PathBuf>,
    /// Measure nothing, and print the benchmark level of this size
    #[arg(long, num_args = 2, value_names = ["WIDTH", "HEIGHT"], value_parser = clap::value_parser!(u16).range(4..=4096))]
    level: Option<Vec<u16>>,
    /// Print the bytes that growing this level takes. The table asks it of a fresh process.
    #[arg(long, hide = true)]
    memory_of: Option<PathBuf>,
    /// Print the bytes that a thousand strokes add, likewise.
    #[arg(long, hide = true)]
    history: bool,
    /// Print the bytes that tile rules take on a map of this side, likewise.
    #[arg(long, hide = true)]
    memory_of_rules: Option<i32>,
    /// Print the bytes that learning from a map of this side takes, likewise.
    #[arg(long, hide = true)]
    memory_of_learning: Option<i32>,
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(args: Args) -> Outcome {
    if let Some(&[width, height]) = args.level.as_deref() {
        print!("{}", levels::text(width.into(), height.into()));
        return Ok(());
    }
    if let Some(level) = args.memory_of {
        println!("{}", scaling::memory_here(&level)?);
        return Ok(());
    }
    if let Some(side) = args.memory_of_rules {
        println!("{}", tile_rules::memory_here(side)?);
        return Ok(());
    }
    if let Some(side) = args.memory_of_learning {
        println!("{}", learning::memory_here(side)?);
        return Ok(());
    }
    if args.history {
        println!("{}", editor::history_here()?);
        return Ok(());
    }
    let mut bench = Bench::begin(args.maze)?;
    for (name, rows) in GROUPS {
        if args.groups.is_empty() || args.groups.iter().any(|group| group == name) {
            rows(&mut bench)?;
        }
    }
    Ok(())
}
