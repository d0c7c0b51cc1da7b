//! What can be typed, and its help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::export::ExportArgs;
use super::import::ImportArgs;
use super::pairs::number_pair;
use super::seed_args::{FloorArgs, Seeds};
use super::theme::ThemeCommand;
use hedgerow_document::sweep::SeedRange;

const EXAMPLES: &str = "\
Examples:
  hedgerow                                    open the editor
  hedgerow export maze.ron -o maze.tmx        export for Tiled
  hedgerow play maze.ron --seed 7             play a seed
  hedgerow check maze.ron --seeds 0..1000     try the level's checks on many seeds
  hedgerow import arena.map -o arena.ron      make a level of another tool's map

Exit status: 0 fine, 1 a check failed, 2 bad input or usage.";

/// A level editor for maps that are half painted and half grown.
#[derive(Parser)]
#[command(name = "hedgerow", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    /// Levels, or any files that can be imported, to open in the editor's tabs
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Generate a level and write it for an engine, a tool or the eye
    #[command(
        after_help = "Examples:\n  hedgerow export maze.ron -o maze.png --cell-px 16\n  \
        hedgerow export maze.ron --format json -o -\n  hedgerow export maze.ron --seeds 0..20 -o 'out/level-{seed}.json'\n  \
        hedgerow export floor-1.ron --seeds 0..20 --run --passing -o 'out/{seed}/{depth}.tmj'"
    )]
    Export(ExportArgs),
    /// Make a level of another tool's file, or a kit of prefabs of many
    #[command(after_help = "Examples:\n  hedgerow import arena.map -o arena.ron\n  \
        hedgerow import town.tmx --layer Walls -o town.ron\n  hedgerow import maze.csv --walls 0 -o maze.ron\n  \
        hedgerow import rooms/*.tmx --prefabs --tag fight -o kit.ron")]
    Import(ImportArgs),
    /// Update kits and themes from the artists' files that they were made from
    #[command(after_help = "Examples:\n  hedgerow sync kit.ron\n  hedgerow sync levels/*.ron")]
    Sync {
        /// A kit, a theme's folder, or a level, which stands for its kits and its theme too
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Write a level and the rest of its run, with all that they use, in one file
    #[command(
        after_help = "Examples:\n  hedgerow pack floor-1.ron -o run.zip\n  hedgerow pack floor-1.ron -o packed.ron"
    )]
    Pack {
        level: PathBuf,
        /// A .zip, which also holds the pictures; or a level file, or - for standard output
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
    /// Play a level or an exported level
    #[command(
        after_help = "Examples:\n  hedgerow play maze.ron\n  hedgerow play maze.json --moves RRDDB.. --screenshot end.png"
    )]
    Play(PlayArgs),
    /// Print the moves of the shortest win, or of a way to get stuck
    #[command(
        after_help = "Examples:\n  hedgerow solve maze.ron --seed 3\n  hedgerow play maze.ron --moves \"$(hedgerow solve maze.ron)\"\n\n\
        Exit status: 1 if there are no such moves."
    )]
    Solve {
        level: PathBuf,
        /// Print moves after which the level cannot be won
        #[arg(long)]
        trap: bool,
        #[command(flatten)]
        seeds: Seeds,
    },
    /// Judge levels; fail on a wrong name, a stale copy, an unplayable seed or a failed check
    #[command(
        after_help = "Examples:\n  hedgerow check maze.ron\n  hedgerow check levels/*.ron --seeds 0..1000 --strict\n  \
        hedgerow check floor-1.ron --seeds 0..1000 --run"
    )]
    Check(CheckArgs),
    /// Print the metrics of a range of seeds as CSV
    #[command(
        after_help = "Examples:\n  hedgerow seeds maze.ron --seeds 0..1000 --where 'path >= 60'\n  \
        hedgerow seeds maze.ron --seeds 0..1000 --sort path --desc --top 9 --sheet longest.png"
    )]
    Seeds(SeedsArgs),
    /// Print the growth steps as JSON Lines
    #[command(after_help = "Example:\n  hedgerow trace boss-key.ron --room vault")]
    Trace {
        level: PathBuf,
        /// Only the steps of this room, or of the rooms that answer to this name
        #[arg(long, value_name = "ID")]
        room: Option<String>,
        #[command(flatten)]
        seeds: Seeds,
    },
    /// Say in words why a cell is what it is
    #[command(
        allow_negative_numbers = true,
        after_help = "Example:\n  hedgerow explain maze.ron 12 7 --seed 3"
    )]
    Explain {
        level: PathBuf,
        /// The column, from 0 at the left
        x: i32,
        /// The row, from 0 at the top
        y: i32,
        #[command(flatten)]
        seeds: Seeds,
    },
    /// Make themes
    #[command(subcommand)]
    Theme(ThemeCommand),
    /// Print the script that completes these commands in a shell
    #[command(
        after_help = "Example:\n  hedgerow completions bash > ~/.local/share/bash-completion/completions/hedgerow"
    )]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// The paths of the levels that it reads.
    pub fn levels_mut(&mut self) -> &mut [PathBuf] {
        match self {
            Command::Export(ExportArgs { level, .. })
            | Command::Pack { level, .. }
            | Command::Play(PlayArgs { file: level, .. })
            | Command::Solve { level, .. }
            | Command::Seeds(SeedsArgs { level, .. })
            | Command::Trace { level, .. }
            | Command::Explain { level, .. } => std::slice::from_mut(level),
            Command::Import(ImportArgs { files: levels, .. })
            | Command::Check(CheckArgs { levels, .. }) => levels,
            Command::Sync { .. } | Command::Theme(_) | Command::Completions { .. } => &mut [],
        }
    }

    pub fn writes_files(&self) -> bool {
        match self {
            Command::Export(_)
            | Command::Import(_)
            | Command::Pack { .. }
            | Command::Sync { .. }
            | Command::Theme(_) => true,
            Command::Play(args) => args.screenshot.is_some(),
            Command::Seeds(args) => args.sheet.is_some(),
            _ => false,
        }
    }
}

#[derive(Args)]
pub struct PlayArgs {
    pub file: PathBuf,
    /// Open no window: play a turn a letter (U D L R step, B bomb, . wait) and print the outcome
    #[arg(long)]
    pub moves: Option<String>,
    /// Write the last frame of --moves as a picture
    #[arg(long, value_name = "OUT.png", requires = "moves")]
    pub screenshot: Option<PathBuf>,
    /// Begin on this cell instead of the start
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    pub start: Option<(i32, i32)>,
    #[command(flatten)]
    pub seeds: Seeds,
}

fn cell(text: &str) -> Result<(i32, i32), &'static str> {
    number_pair(text).ok_or("expected a cell such as 12,7")
}

#[derive(Args)]
pub struct CheckArgs {
    #[arg(required = true, value_name = "LEVEL")]
    pub levels: Vec<PathBuf>,
    /// Check each of these seeds, B left out
    #[arg(long = "seeds", value_name = "A..B", conflicts_with = "seed")]
    pub range: Option<SeedRange>,
    /// Fail on a warning too
    #[arg(long)]
    pub strict: bool,
    /// Check every floor of the run; a seed passes if all of its floors do
    #[arg(long)]
    pub run: bool,
    #[command(flatten)]
    pub seeds: Seeds,
}

#[derive(Args)]
pub struct SeedsArgs {
    pub level: PathBuf,
    /// The seeds to measure, B left out
    #[arg(long = "seeds", value_name = "A..B")]
    pub range: SeedRange,
    #[command(flatten)]
    pub floor: FloorArgs,
    /// Keep only the seeds on which this holds, such as 'suites == 1'; can be repeated
    #[arg(long = "where", value_name = "COND")]
    pub conditions: Vec<String>,
    /// Order the rows by a metric, smallest first; those without a value come last
    #[arg(long, value_name = "METRIC")]
    pub sort: Option<String>,
    /// Add a column with another metric, such as 'hops(entry, boss)'; can be repeated
    #[arg(long, value_name = "METRIC")]
    pub show: Vec<String>,
    /// Largest first
    #[arg(long, requires = "sort")]
    pub desc: bool,
    /// Keep only the first N rows
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
    /// Also draw the first 144 rows as a contact sheet
    #[arg(long, value_name = "OUT.png")]
    pub sheet: Option<PathBuf>,
}
