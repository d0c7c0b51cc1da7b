//! `check`: the wrong names of some levels, and their flaws, warnings, hints and failed checks on one seed or a range.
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
use super::failure::{CommandResult, Failure};
use super::files::{load, theme_of};
use super::sync::advice;
use crate::desktop::Disk;
use hedgerow_core::analysis::{Checks, Report};
use hedgerow_core::condition::{Measure, Metric};
use hedgerow_core::level::{Fault, Level};
use hedgerow_core::store::{self, Error, Notation};
use hedgerow_core::words::{count, number};
use hedgerow_document::sweep::{SeedRange, sweep};
use hedgerow_formats::sync::stale_copies;
use hedgerow_formats::wrong_names;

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
    let range = args
        .range
        .unwrap_or(SeedRange::counted(level.settings.seed, 1));
    let checks = Checks::of(level);
    let mut log = Log {
        path,
        bar: console::bar(range.count()),
        subjects: BTreeMap::new(),
        failing: Tally::default(),
    };
    let wrong_names = wrong_names(&Disk, level, store::folder_of(path));
    for fault in located(path, &wrong_names) {
        log.write(fault)?;
    }
    let theme = theme_of(&level.settings.looks.theme, path);
    let mut stale_count = 0_usize;
    for (holder, finding) in stale_copies(&Disk, level, store::folder_of(path), &theme) {
        let severity = if finding.is_out_of_date() {
            "stale copy"
        } else {
            "hint missing-source"
        };
        log.print(format_args!(
            "{severity}: {}",
            advice(holder.as_deref().unwrap_or(path), &finding)
        ))?;
        stale_count += usize::from(finding.is_out_of_date());
    }
    let swept = sweep(
        level,
        range,
        |report| findings(&report, &checks, args),
        |seed, (passes, findings)| match log.add(seed, passes, findings) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        },
    );
    if let ControlFlow::Break(error) = swept {
        return Err(error);
    }

    let seeds_passed = log.failing.count == 0;
    let checks = count(checks.0.len(), "check");
    if args.range.is_some() {
        for (subject, tally) in &log.subjects {
            log.print(format_args!("{subject} {}", tally.words(range)))?;
        }
    }
    let mut reasons = Vec::new();
    if !wrong_names.is_empty() {
        reasons.push(format!("with {}", count(wrong_names.len(), "wrong name")));
    }
    if stale_count > 0 {
        reasons.push(format!("with {} out of date", count(stale_count, "source")));
    }
    if !seeds_passed {
        reasons.push(match args.range {
            Some(_) => log.failing.words(range),
            None => format!("on seed {}", level.settings.seed),
        });
    }
    log.print(match args.range {
        _ if !reasons.is_empty() => format!("FAILED {}", reasons.join(", and ")),
        Some(_) => format!("ok: {checks} on {}", count(range.count(), "seed")),
        None => format!("ok: {checks} on seed {}", level.settings.seed),
    })?;
    Ok(reasons.is_empty())
}

/// Each fault with its file, and with its line if the file is a level's text.
fn located(path: &Path, faults: &[Fault]) -> Vec<Error> {
    if faults.is_empty() {
        return Vec::new();
    }
    let text = store::read_plain_file(&Disk, path).and_then(store::decode_text);
    let text = text.unwrap_or_default();
    let locate = |fault: &Fault| {
        let error = Error::new(format!("wrong name: {}", fault.cause));
        Notation::Ron
            .locate(&text, error, fault.field, fault.item)
            .in_file(path)
    };
    faults.iter().map(locate).collect()
}

/// One thing that is wrong on one seed.
struct Finding {
    /// What it is counted under over many seeds.
    subject: String,
    /// None if it is only counted.
    line: Option<String>,
}

/// Whether a seed passes, and what is said of it.
fn findings(report: &Report, checks: &Checks, args: &CheckArgs) -> (bool, Vec<Finding>) {
    let mut findings = Vec::new();
    let verdict = checks.verdict(report);
    for &warning in &report.warnings {
        let is_flaw = report.is_flaw(warning);
        let severity = if is_flaw { "flaw" } else { "warning" };
        let subject = format!("{severity} {}", warning.code());
        let fails = is_flaw || args.strict;
        // Over a range, warnings that fail nothing are only counted, so they need no sentence.
        let line = || format!("{subject}: {}", report.notice(warning).message);
        findings.push(Finding {
            line: (fails || args.range.is_none()).then(line),
            subject,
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
        });
    }
    for index in verdict.failed_checks.iter().copied() {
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
        });
    }
    let fails_strictly = args.strict && !report.warnings.is_empty();
    (verdict.passes() && !fails_strictly, findings)
}

/// What has been found in one level so far.
struct Log<'a> {
    path: &'a Path,
    bar: ProgressBar,
    subjects: BTreeMap<String, Tally>,
    failing: Tally,
}

impl Log<'_> {
    fn add(&mut self, seed: u32, passes: bool, findings: Vec<Finding>) -> io::Result<()> {
        self.bar.inc(1);
        if !passes {
            self.failing.add(seed);
        }
        for finding in findings {
            self.subjects.entry(finding.subject).or_default().add(seed);
            if let Some(line) = finding.line {
                self.print(format_args!("seed {seed}: {line}"))?;
            }
        }
        Ok(())
    }

    fn print(&self, line: impl Display) -> io::Result<()> {
        self.write(format_args!("{}: {line}", self.path.display()))
    }

    fn write(&self, line: impl Display) -> io::Result<()> {
        let write = || writeln!(io::stdout(), "{line}");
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
