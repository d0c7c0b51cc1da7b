//! `check`: the warnings, hints and failed checks of some levels, on one seed or a range.
//!
//! Findings are printed as they come. Over a range each is also counted under its subject, and a tally closes the report.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use indicatif::ProgressBar;

use super::args::CheckArgs;
use super::console::{self, say};
use super::{CommandResult, Failure, load};
use crate::analysis::{Checks, Report, SeedRange, sweep};
use crate::condition::{Measure, Metric};
use crate::level::Level;
use crate::words::{count, number};

pub fn check(args: &CheckArgs) -> CommandResult {
    let mut any_failed = false;
    let mut any_unread = false;
    for path in &args.levels {
        match load(path, args.seeds) {
            Ok(level) => any_failed |= !check_level(path, &level, args)?,
            Err(error) => {
                say(format_args!("error: {error}"));
                any_unread = true;
            }
        }
    }
    if any_unread {
        Err(Failure::Reported)
    } else if any_failed {
        Err(Failure::Check)
    } else {
        Ok(())
    }
}

/// Returns whether the level passed.
fn check_level(path: &Path, level: &Level, args: &CheckArgs) -> io::Result<bool> {
    let range = args.range.unwrap_or(SeedRange::counted(level.seed, 1));
    let checks = Checks::of(level);
    let mut log = Log {
        path,
        bar: console::bar(range.count()),
        subjects: BTreeMap::new(),
        failing: Tally::default(),
    };
    let swept = sweep(
        level,
        range,
        |report| findings(&report, &checks, args),
        |seed, findings| match log.add(seed, findings) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        },
    );
    if let ControlFlow::Break(error) = swept {
        return Err(error);
    }

    let passed = log.failing.count == 0;
    let checks = count(checks.0.len(), "check");
    if args.range.is_some() {
        for (subject, tally) in &log.subjects {
            log.print(format_args!("{subject} {}", tally.words(range)))?;
        }
    }
    log.print(match (passed, args.range) {
        (true, Some(_)) => format!("ok: {checks} on {}", count(range.count(), "seed")),
        (true, None) => format!("ok: {checks} on seed {}", level.seed),
        (false, Some(_)) => format!("FAILED {}", log.failing.words(range)),
        (false, None) => format!("FAILED on seed {}", level.seed),
    })?;
    Ok(passed)
}

/// One thing that is wrong on one seed.
struct Finding {
    /// What it is counted under over many seeds.
    subject: String,
    /// None if it is only counted.
    line: Option<String>,
    fails: bool,
}

fn findings(report: &Report, checks: &Checks, args: &CheckArgs) -> Vec<Finding> {
    let mut findings = Vec::new();
    // Over a range, warnings that fail nothing are only counted, so they need no sentence.
    let prints_warnings = args.strict || args.range.is_none();
    for &warning in &report.warnings {
        let subject = format!("warning {}", warning.code());
        let line = || format!("{subject}: {}", report.notice(warning).message);
        findings.push(Finding {
            line: prints_warnings.then(line),
            subject,
            fails: args.strict,
        });
    }
    for hint in report.hints() {
        let subject = format!("hint {}", hint.code);
        findings.push(Finding {
            line: args
                .range
                .is_none()
                .then(|| format!("{subject}: {}", hint.message)),
            subject,
            fails: false,
        });
    }
    for index in checks.failed(report) {
        let text = &report.level().checks[index];
        let value = match report.measure(&checks.0[index].measure) {
            Some(value) => value.to_string(),
            None => "none".to_owned(),
        };
        let mut line = format!("check failed: {text} (it is {value})");
        let measure = &checks.0[index].measure;
        // Warnings have lines of their own.
        if *measure != Measure::Level(Metric::Warnings)
            && let Some(evidence) = report.evidence(measure)
        {
            line += &format!(": {}", evidence.sentence);
        }
        findings.push(Finding {
            subject: format!("check {text} fails"),
            line: Some(line),
            fails: true,
        });
    }
    findings
}

/// What has been found in one level so far.
struct Log<'a> {
    path: &'a Path,
    bar: ProgressBar,
    subjects: BTreeMap<String, Tally>,
    failing: Tally,
}

impl Log<'_> {
    fn add(&mut self, seed: u32, findings: Vec<Finding>) -> io::Result<()> {
        self.bar.inc(1);
        for finding in findings {
            self.subjects.entry(finding.subject).or_default().add(seed);
            if finding.fails {
                self.failing.add(seed);
            }
            if let Some(line) = finding.line {
                self.print(format_args!("seed {seed}: {line}"))?;
            }
        }
        Ok(())
    }

    fn print(&self, line: impl Display) -> io::Result<()> {
        let write = || writeln!(io::stdout(), "{}: {line}", self.path.display());
        match self.bar.suspend(write) {
            // A reader that has gone away must not turn a failure into a pass.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written,
        }
    }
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
        if self.last == Some(seed) {
            return;
        }
        self.last = Some(seed);
        self.count += 1;
        if self.first.len() < Self::NAMED {
            self.first.push(seed.to_string());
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
