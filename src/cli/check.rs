use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use super::args::CheckArgs;
use super::console::{self, say};
use super::{Failure, Outcome, load};
use crate::analysis::{Checks, Report, SeedRange, sweep};
use crate::level::Level;
use crate::words::{count, number};

pub fn check(args: &CheckArgs) -> Outcome {
    let (mut failed, mut unread) = (false, false);
    for path in &args.levels {
        match load(path, args.seeds) {
            Ok(level) => failed |= !check_level(path, &level, args)?,
            Err(error) => {
                say(format_args!("error: {error}"));
                unread = true;
            }
        }
    }
    match (unread, failed) {
        (true, _) => Err(Failure::Reported),
        (_, true) => Err(Failure::Check),
        _ => Ok(()),
    }
}

/// One thing that is wrong on one seed.
struct Finding {
    /// What it is counted under over many seeds.
    subject: String,
    line: String,
    fails: bool,
}

fn findings(report: &Report, checks: &Checks, args: &CheckArgs) -> Vec<Finding> {
    // Over a range, warnings that fail nothing are only counted, so they need no sentence.
    let is_printed = args.strict || args.range.is_none();
    let warnings = report.warnings.iter().map(|&warning| {
        let subject = format!("warning {}", warning.code());
        let line = if is_printed {
            format!("{subject}: {}", report.notice(warning).message)
        } else {
            String::new()
        };
        Finding {
            subject,
            line,
            fails: args.strict,
        }
    });
    let failures = checks.failed(report).into_iter().map(|index| {
        let (text, value) = (
            &report.level().checks[index],
            report.measure(&checks.0[index].measure),
        );
        let line = format!(
            "check failed: {text} (it is {})",
            value.map_or("none".to_owned(), |value| value.to_string())
        );
        Finding {
            subject: format!("check {text} fails"),
            line,
            fails: true,
        }
    });
    warnings.chain(failures).collect()
}

/// The seeds that something was found on.
#[derive(Default)]
struct Tally {
    count: u64,
    first: Vec<String>,
    last: Option<u32>,
}

impl Tally {
    const NAMED: usize = 10;

    fn add(&mut self, seed: u32) {
        if self.last.replace(seed) != Some(seed) {
            self.count += 1;
            self.first
                .extend((self.first.len() < Self::NAMED).then(|| seed.to_string()));
        }
    }

    fn words(&self, range: SeedRange) -> String {
        let more = if self.count > Self::NAMED as u64 {
            ", …"
        } else {
            ""
        };
        format!(
            "on {} of {}: {}{more}",
            number(self.count),
            count(range.count(), "seed"),
            self.first.join(", ")
        )
    }
}

/// Returns whether the level passed.
fn check_level(path: &Path, level: &Level, args: &CheckArgs) -> io::Result<bool> {
    let (range, checks) = (
        args.range.unwrap_or(SeedRange::counted(level.seed, 1)),
        Checks::of(level),
    );
    let (bar, mut tallies, mut failing) = (
        console::bar(range.count()),
        BTreeMap::<String, Tally>::new(),
        Tally::default(),
    );
    // A reader that has gone away must not turn a failure into a pass.
    let print = |line: std::fmt::Arguments| match bar
        .suspend(|| writeln!(io::stdout(), "{}: {line}", path.display()))
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => ControlFlow::Break(error),
        _ => ControlFlow::Continue(()),
    };
    let mut run = || {
        sweep(
            level,
            range,
            |report| findings(&report, &checks, args),
            |seed, findings| {
                bar.inc(1);
                findings.into_iter().try_for_each(
                    |Finding {
                         subject,
                         line,
                         fails,
                     }| {
                        tallies.entry(subject).or_default().add(seed);
                        fails.then(|| failing.add(seed));
                        if line.is_empty() {
                            ControlFlow::Continue(())
                        } else {
                            print(format_args!("seed {seed}: {line}"))
                        }
                    },
                )
            },
        )?;
        for (subject, tally) in tallies.iter().filter(|_| args.range.is_some()) {
            print(format_args!("{subject} {}", tally.words(range)))?;
        }
        let tried = if args.range.is_some() {
            count(range.count(), "seed")
        } else {
            format!("seed {}", level.seed)
        };
        match (failing.count, args.range) {
            (0, _) => print(format_args!(
                "ok: {} on {tried}",
                count(checks.0.len(), "check")
            )),
            (_, Some(_)) => print(format_args!("FAILED {}", failing.words(range))),
            (_, None) => print(format_args!("FAILED on {tried}")),
        }
    };
    run().break_value().map_or(Ok(failing.count == 0), Err)
}
