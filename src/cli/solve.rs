//! `solve`: moves for `play --moves` that win a level, or after which nothing does.

use std::io::{self, Write};
use std::path::Path;

use super::console::say;
use super::failure::{CommandResult, Failure};
use super::files::load;
use super::seed_args::Seeds;
use hedgerow_core::analysis::Report;
use hedgerow_core::game::Input;

pub fn solve(path: &Path, seeks_a_trap: bool, seeds: Seeds) -> CommandResult {
    let report = Report::of(load(path, seeds)?.grown());
    let found = if seeks_a_trap {
        report.way_to_lose()
    } else {
        report.way_to_win()
    };
    let prefix = format!("{}: seed {}", path.display(), report.generated.seed);
    match found {
        Ok((walk, sentence)) => {
            say(format_args!("{prefix}: {sentence}"));
            let inputs = walk.moves.iter().map(|&side| Input::Step(side));
            let letters: String = inputs.map(Input::letter).collect();
            Ok(writeln!(io::stdout(), "{letters}")?)
        }
        Err(sentence) => {
            say(format_args!("{prefix}: {sentence}"));
            Err(Failure::Check)
        }
    }
}
