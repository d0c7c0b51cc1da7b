//! `check`: the wrong names of some levels, and their flaws, warnings, hints and failed checks on one seed or a range.
//!
//! With `--run`, that goes for every floor. Findings are printed as they come. Over a range each is also counted under
//! its subject, and a tally closes the report.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use indicatif::ProgressBar;

use super::args::CheckArgs;
use super::console::{self, say};
use super::failure::{CommandResult, Failure};
use super::files::{floor_words, floors_of, load};
use super::sync::advice;
use super::tally::Tally;
use crate::desktop::Disk;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::analysis::{Checks, PreparedRun, Report};
use hedgerow_core::condition::{Measure, Metric};
use hedgerow_core::level::{Fault, Run, RunFloor};
use hedgerow_core::store::{self, Error, Notation};
use hedgerow_core::words::count;
use hedgerow_document::sweep::{SeedRange, sweep_run};
use hedgerow_formats::sync::stale_copies;
use hedgerow_formats::wrong_names;

pub fn check(args: &CheckArgs) -> CommandResult {
    let mut any_failed = false;
    let mut any_unread = false;
    for path in &args.levels {
        let level = load(path, args.seeds);
        match level.and_then(|level| floors_of(level, path, args.seeds, args.run)) {
            Ok(run) => any_failed |= !check_run(path, &run, args)?,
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

/// Returns whether all of the floors passed.
fn check_run(path: &Path, run: &Run, args: &CheckArgs) -> io::Result<bool> {
    let first = &run.floors()[0].level;
    let range = args.range.unwrap_or(SeedRange::counted(first.seed(), 1));
    let mut log = Log {
        path,
        run,
        is_whole_run: args.run,
        bar: console::bar(range.count()),
        wrong_names: 0,
        stale_copies: 0,
        subjects: BTreeMap::new(),
        failing: Tally::default(),
    };
    for floors in run.by_level() {
        log.add_level(&floors[0])?;
    }
    let prepared = PreparedRun::of(run);
    let look = |seed| {
        let floors = prepared.floors().iter();
        Vec::from_iter(floors.map(|floor| findings(&floor.report(seed), &floor.checks, args)))
    };
    let swept = sweep_run(&prepared, range, look, |seed, floors| {
        match log.add_seed(seed, floors) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        }
    });
    if let ControlFlow::Break(error) = swept {
        return Err(error);
    }
    log.close(args.range)
}

/// Each fault with its file, and with its line if the file is a level's text.
fn located(path: &Path, faults: &[Fault]) -> Vec<Error> {
    if faults.is_empty() {
        return Vec::new();
    }
    let text = store::read_plain_text(&Disk, path);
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

/// What has been found so far in one level, or in the run that it begins.
struct Log<'a> {
    path: &'a Path,
    run: &'a Run,
    is_whole_run: bool,
    bar: ProgressBar,
    wrong_names: usize,
    stale_copies: usize,
    subjects: BTreeMap<String, Tally>,
    failing: Tally,
}

impl Log<'_> {
    /// Reports what is wrong with a level on every seed.
    fn add_level(&mut self, RunFloor { level, place }: &RunFloor) -> io::Result<()> {
        let path = place.file.as_deref().unwrap_or(self.path);
        let wrong_names = wrong_names(&Disk, level, &place.folder);
        self.wrong_names += wrong_names.len();
        for fault in located(path, &wrong_names) {
            self.write(fault)?;
        }
        let theme = ThemeSource::named(&level.settings.looks.theme, &place.folder);
        for (holder, finding) in stale_copies(&Disk, level, &place.folder, &theme) {
            let severity = if finding.is_out_of_date() {
                "stale copy"
            } else {
                "hint missing-source"
            };
            let advice = advice(holder.as_deref().unwrap_or(path), &finding);
            self.write(format_args!("{}: {severity}: {advice}", path.display()))?;
            self.stale_copies += usize::from(finding.is_out_of_date());
        }
        Ok(())
    }

    /// Takes, for each floor, whether it passes and what is said of it.
    fn add_seed(&mut self, seed: u32, floors: Vec<(bool, Vec<Finding>)>) -> io::Result<()> {
        self.bar.inc(1);
        for (floor, (passes, findings)) in self.run.floors().iter().zip(floors) {
            let depth = floor.level.depth();
            let path = floor.place.file.as_deref().unwrap_or(self.path).display();
            let counted_depth = self.is_whole_run.then_some(depth);
            if !passes {
                self.failing.add(seed);
                self.failing.depths.extend(counted_depth);
            }
            for finding in findings {
                let tally = self.subjects.entry(finding.subject).or_default();
                tally.add(seed);
                tally.depths.extend(counted_depth);
                if let Some(line) = finding.line {
                    let floor = floor_words(seed, depth, self.is_whole_run);
                    self.write(format_args!("{path}: {floor}: {line}"))?;
                }
            }
        }
        Ok(())
    }

    /// Prints the tallies of a range, and the verdict. Returns whether all passed.
    fn close(&self, range: Option<SeedRange>) -> io::Result<bool> {
        let first = &self.run.floors()[0].level;
        let mut seeds = format!("seed {}", first.seed());
        let mut failing = seeds.clone();
        if let Some(range) = range {
            for (subject, tally) in &self.subjects {
                self.print(format_args!("{subject} on {}", tally.words(range)))?;
            }
            seeds = count(range.count(), "seed");
            failing = self.failing.words(range);
        }
        let mut reasons = Vec::new();
        if self.wrong_names > 0 {
            reasons.push(format!("with {}", count(self.wrong_names, "wrong name")));
        }
        if self.stale_copies > 0 {
            reasons.push(format!(
                "with {} out of date",
                count(self.stale_copies, "source")
            ));
        }
        if self.failing.count > 0 {
            reasons.push(format!("on {failing}"));
        }
        if !reasons.is_empty() {
            self.print(format_args!("FAILED {}", reasons.join(", and ")))?;
            return Ok(false);
        }
        let levels = self.run.by_level();
        let checks: usize = levels.map(|floors| floors[0].level.checks.len()).sum();
        let floors = match first.depth() {
            _ if self.is_whole_run => {
                format!(", through {}", count(self.run.floors().len(), "floor"))
            }
            1 => String::new(),
            depth => format!(", at depth {depth}"),
        };
        self.print(format_args!(
            "ok: {} on {seeds}{floors}",
            count(checks, "check")
        ))?;
        Ok(true)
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
