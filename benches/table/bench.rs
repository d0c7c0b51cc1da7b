//! What every group of rows is given: the table, clocks, a scratch folder and the peers.

use std::fmt::Display;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub struct Bench {
    pub maze: Option<PathBuf>,
    folder: tempfile::TempDir,
}

impl Bench {
    pub fn begin(maze: Option<PathBuf>) -> Outcome<Self> {
        let found = |path: PathBuf| {
            path.canonicalize()
                .map_err(|error| format!("{}: {error}", path.display()))
        };
        let maze = maze.map(found).transpose()?;
        println!("| Work | Target | Measured | Holds |\n| --- | --- | --- | --- |");
        Ok(Self {
            maze,
            folder: tempfile::tempdir()?,
        })
    }

    pub fn row(
        &mut self,
        work: impl Display,
        target: impl Display,
        measured: impl Display,
        holds: bool,
    ) {
        let verdict = if holds { "yes" } else { "**no**" };
        println!("| {work} | {target} | {measured} | {verdict} |");
    }

    /// A row that has no target.
    pub fn figure(&mut self, work: impl Display, measured: impl Display) {
        println!("| {work} | none | {measured} | |");
    }

    /// A row for a time that has a limit, both in milliseconds.
    pub fn timed(&mut self, work: impl Display, most: f64, measured: f64) {
        self.row(work, time(most), time(measured), measured <= most);
    }

    /// A row whose peer or input is not there.
    pub fn absent(&mut self, work: impl Display, target: impl Display, lack: impl Display) {
        println!("| {work} | {target} | not measured: {lack} | |");
    }

    /// A file in the scratch folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Outcome<PathBuf> {
        std::fs::write(self.path(name), text)?;
        Ok(self.path(name))
    }

    /// A program with arguments between spaces, to be run in the scratch folder. Qt's programs get no window.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .env("QT_QPA_PLATFORM", "offscreen");
        command
    }

    pub fn hedgerow(&self, arguments: &str) -> Command {
        self.command(program(), arguments)
    }

    pub fn has(&self, program: &str) -> bool {
        self.command(program, "--version").output().is_ok()
    }
}

/// The `hedgerow` that was built with this benchmark, which lies in `examples` beside it.
pub fn program() -> PathBuf {
    let benchmark = std::env::current_exe().unwrap_or_default();
    benchmark.with_file_name("../hedgerow")
}

/// Runs a command that must succeed, and returns its standard output.
pub fn run(command: &mut Command) -> Outcome<String> {
    let output = command
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} failed: {complaint}").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a command that prints one number.
pub fn run_for_number(command: &mut Command) -> Outcome<f64> {
    Ok(run(command)?.trim().parse()?)
}

/// How many milliseconds some work takes, and what it gives.
pub fn clocked<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

/// The milliseconds of the fastest of some runs.
pub fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    least((0..runs).map(|_| clocked(&mut work).0))
}

pub fn least(samples: impl IntoIterator<Item = f64>) -> f64 {
    samples.into_iter().fold(f64::INFINITY, f64::min)
}

/// The milliseconds of each command's fastest run. They take turns, so that a busy spell slows them alike.
pub fn side_by_side<const N: usize>(runs: usize, mut commands: [Command; N]) -> Outcome<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for _ in 0..runs {
        for (best, command) in best.iter_mut().zip(&mut commands) {
            let (taken, outcome) = clocked(|| run(command));
            outcome?;
            *best = best.min(taken);
        }
    }
    Ok(best)
}

/// The value that so many hundredths of the samples do not exceed.
pub fn percentile(samples: &mut [f64], hundredths: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    let rank = (samples.len() * hundredths).div_ceil(100).max(1);
    samples[rank - 1]
}

/// Milliseconds in words, to two or three digits.
pub fn time(milliseconds: f64) -> String {
    let (value, unit) = if milliseconds < 1000.0 {
        (milliseconds, "ms")
    } else {
        (milliseconds / 1000.0, "s")
    };
    let decimals = if value < 0.1 {
        3
    } else {
        2 - value.max(1.0).log10() as i32
    };
    let scale = 10_f64.powi(decimals);
    format!("{} {unit}", (value * scale).round() / scale)
}
