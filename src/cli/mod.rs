//! The command line: arguments, progress and exit status.
//!
//! Each command is a function from its arguments to an [`CommandResult`]. Results go to standard output and all else to
//! standard error, and only [`main`] turns a [`Failure`] into words and a status.

mod args;
mod check;
mod console;
mod export;
mod import;
mod inspect;
mod pack;
mod play;
mod seeds;
mod signals;
mod solve;
mod theme;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::desktop::Disk;
use args::{Cli, Command, Seeds};
use console::say;
use hedgerow_art::theme::{Picture, ThemeSource};
use hedgerow_core::level::Level;
use hedgerow_core::store::{self, Error, Guard};
use hedgerow_formats::{self as formats, Choices, Opened};

/// Why a command did not end well.
enum Failure {
    Check,
    Input(Error),
    /// Bad input that has already been reported.
    Reported,
    Output(io::Error),
}

type CommandResult = Result<(), Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Output(error)
    }
}

fn usage(cause: impl std::fmt::Display) -> Failure {
    Error::new(cause).into()
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cause = match run(Cli::parse()) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Check) => return ExitCode::from(1),
        Err(Failure::Reported) => return ExitCode::from(2),
        Err(Failure::Input(error)) => error.to_string(),
        Err(Failure::Output(error)) => format!("cannot write to standard output: {error}"),
    };
    say(format_args!("error: {cause}"));
    ExitCode::from(2)
}

fn run(cli: Cli) -> CommandResult {
    if cli.command.as_ref().is_some_and(Command::writes_files) {
        signals::tidy_up_when_interrupted();
    }
    let mut command = cli.command;
    for path in command.iter_mut().flat_map(Command::levels_mut) {
        *path = store::level_at(&Disk, path)?;
    }
    match command {
        None => edit(&cli.files),
        Some(Command::Export(args)) => export::export(&args),
        Some(Command::Import(args)) => import::import(&args),
        Some(Command::Pack { level, output }) => pack::pack(&level, &output),
        Some(Command::Play(args)) => play::play(&args),
        Some(Command::Solve { level, trap, seeds }) => solve::solve(&level, trap, seeds),
        Some(Command::Check(args)) => check::check(&args),
        Some(Command::Seeds(args)) => seeds::seeds(&args),
        Some(Command::Trace { level, room, seeds }) => {
            inspect::trace(&level, room.as_deref(), seeds)
        }
        Some(Command::Explain { level, x, y, seeds }) => {
            inspect::explain(&level, (x, y).into(), seeds)
        }
        Some(Command::Theme(command)) => theme::run(&command),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hedgerow", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn edit(files: &[PathBuf]) -> CommandResult {
    let without_display = |cause: &str| {
        usage(format!(
            "{cause}. These commands need no display:\n\n{}",
            commands()
        ))
    };
    if let Some(file) = files.iter().find(|file| !store::exists(&Disk, file)) {
        return Err(usage(format!(
            "{}: there is no such file or command. The commands are:\n\n{}",
            file.display(),
            commands()
        )));
    }
    if !has_display() {
        return Err(without_display("there is no display to open the editor on"));
    }
    crate::editor::run(files).map_err(|error| {
        without_display(&format!(
            "the editor cannot open a window on this display: {error}"
        ))
    })
}

fn commands() -> String {
    let line = |command: &clap::Command| {
        format!(
            "  hedgerow {:12}{}\n",
            command.get_name(),
            command.get_about().unwrap_or_default()
        )
    };
    Cli::command().get_subcommands().map(line).collect()
}

fn has_display() -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .iter()
            .any(is_set)
}

fn open(path: &Path, choices: &Choices) -> Result<Opened, Error> {
    formats::open(&Disk, path, choices).map_err(|refusal| refusal.error)
}

/// The level of an opened file, with the seeds that were asked for. An import says how it read the file.
fn level_of(opened: Opened, path: &Path, seeds: Seeds) -> Result<Level, Error> {
    let (mut level, reading) = opened.into_level().map_err(|error| error.in_file(path))?;
    if let Some(reading) = reading {
        say(format_args!("{}: {reading}", path.display()));
    }
    level.settings.seed = seeds.seed.unwrap_or(level.settings.seed);
    level.settings.looks.decor.seed = seeds.decor_seed.unwrap_or(level.settings.looks.decor.seed);
    Ok(level)
}

fn load(path: &Path, seeds: Seeds) -> Result<Level, Error> {
    level_of(open(path, &Choices::default())?, path, seeds)
}

/// As [`load`], for a command that goes on to write files.
fn load_guarded(path: &Path, seeds: Seeds) -> Result<(Level, Guard), Error> {
    let opened = open(path, &Choices::default())?;
    let mut guard = Guard::default();
    opened.protect(&Disk, &mut guard, path);
    Ok((level_of(opened, path, seeds)?, guard))
}

fn theme_of(name: &str, file: &Path) -> ThemeSource {
    ThemeSource::named(name, store::folder_of(file))
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

fn write_picture(output: &Path, guard: &Guard, picture: &Picture) -> Result<(), Error> {
    formats::write_derived(&Disk, output, guard, |out| picture.write_png(out))
}
