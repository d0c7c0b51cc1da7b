//! The command line: arguments, progress and exit status.
//!
//! Each command is a function from its arguments to an [`CommandResult`]. Results go to standard output and all else to
//! standard error, and only [`main`] turns a [`Failure`] into words and a status.

mod args;
mod check;
mod console;
mod export;
mod failure;
mod files;
mod import;
mod inspect;
mod kit;
mod pack;
mod pairs;
mod play;
mod rule_theme;
mod seed_args;
mod seeds;
mod signals;
mod solve;
mod sync;
mod tally;
mod theme;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser};
use clap::{CommandFactory, FromArgMatches};

use crate::desktop::Disk;
use args::{Cli, Command};
use console::has_display;
use console::say;
use failure::{CommandResult, Failure, usage};
use hedgerow_core::store::{self};

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cause = match run(parsed()) {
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

fn parsed() -> Cli {
    let matches = taking_backslashes(Cli::command()).get_matches();
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// Lets every path of a command and of its subcommands be typed as Windows spells it.
fn taking_backslashes(command: clap::Command) -> clap::Command {
    let for_paths = |arg: clap::Arg| {
        if arg.get_value_parser().type_id() != ValueParser::path_buf().type_id() {
            return arg;
        }
        arg.value_parser(PathBufValueParser::new().map(|path| store::typed_path(&Disk, path)))
    };
    command
        .mut_args(for_paths)
        .mut_subcommands(taking_backslashes)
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
        Some(Command::Sync { files }) => sync::sync(&files),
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
