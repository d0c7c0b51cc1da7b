//! Reading and writing, as the commands have it in common.

use std::path::Path;

use super::console::say;
use super::seed_args::Seeds;
use crate::desktop::Disk;
use hedgerow_art::theme::{Picture, ThemeSource};
use hedgerow_core::level::Level;
use hedgerow_core::store::{self, Error, Guard};
use hedgerow_formats::{self as formats, Choices, Opened};

pub fn open(path: &Path, choices: &Choices) -> Result<Opened, Error> {
    formats::open(&Disk, path, choices).map_err(|refusal| refusal.error)
}

/// The level of an opened file, with the seeds that were asked for. An import says how it read the file.
pub fn level_of(opened: Opened, path: &Path, seeds: Seeds) -> Result<Level, Error> {
    let (mut level, reading) = opened.into_level().map_err(|error| error.in_file(path))?;
    if let Some(reading) = reading {
        say(format_args!("{}: {reading}", path.display()));
    }
    level.settings.seed = seeds.seed.unwrap_or(level.settings.seed);
    level.settings.looks.decor.seed = seeds.decor_seed.unwrap_or(level.settings.looks.decor.seed);
    Ok(level)
}

pub fn load(path: &Path, seeds: Seeds) -> Result<Level, Error> {
    level_of(open(path, &Choices::default())?, path, seeds)
}

/// As [`load`], for a command that goes on to write files.
pub fn load_guarded(path: &Path, seeds: Seeds) -> Result<(Level, Guard), Error> {
    let opened = open(path, &Choices::default())?;
    let mut guard = Guard::default();
    opened.protect(&Disk, &mut guard, path);
    Ok((level_of(opened, path, seeds)?, guard))
}

pub fn theme_of(name: &str, file: &Path) -> ThemeSource {
    ThemeSource::named(name, store::folder_of(file))
}

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn write_picture(output: &Path, guard: &Guard, picture: &Picture) -> Result<(), Error> {
    formats::write_derived(&Disk, output, guard, |out| picture.write_png(out))
}
