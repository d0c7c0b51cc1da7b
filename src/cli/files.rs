//! Reading and writing, as the commands have it in common.

use std::path::Path;

use super::console::say;
use super::seed_args::Seeds;
use crate::desktop::Disk;
use hedgerow_art::theme::{Picture, ThemeSource};
use hedgerow_core::level::{Level, Run, RunFloor};
use hedgerow_core::store::{self, Error, Guard};
use hedgerow_document::open_level::rebased;
use hedgerow_formats::{self as formats, Choices, Opened};

pub fn open(path: &Path, choices: &Choices) -> Result<Opened, Error> {
    formats::open(&Disk, path, choices).map_err(|refusal| refusal.error)
}

/// The level of an opened file, with the seeds and the depth that were asked for. An import says how it read the file.
/// A later level that is read for the depth is added to `guard`.
pub fn level_of(
    opened: Opened,
    path: &Path,
    seeds: Seeds,
    guard: &mut Guard,
) -> Result<Level, Error> {
    let (mut level, reading) = opened.into_level().map_err(|error| error.in_file(path))?;
    if let Some(reading) = reading {
        say(format_args!("{}: {reading}", path.display()));
    }
    if let Some(depth) = seeds.floor.depth {
        level = level_for(depth, level, path, guard)?;
    }
    level.settings.seed = seeds.seed.unwrap_or(level.settings.seed);
    level.settings.looks.decor.seed = seeds.decor_seed.unwrap_or(level.settings.looks.decor.seed);
    Ok(level)
}

/// A level at a depth, or else the later level of its run that serves that depth, with its paths leading from the same folder.
fn level_for(depth: u32, level: Level, path: &Path, guard: &mut Guard) -> Result<Level, Error> {
    let folder = store::folder_of(path);
    let first = RunFloor::first(&Disk, level, Some(path), folder);
    let later = first.later_level_for(&Disk, depth)?;
    let RunFloor { level, place } = later.as_ref().unwrap_or(&first);
    let file = place.file.as_deref().unwrap_or(path);
    let level = level.with_seed(first.level.seed()).at_depth(depth);
    level
        .check_depth()
        .map_err(|fault| fault.in_file(&Disk, file))?;
    if later.is_some() {
        say(format_args!(
            "{}: depth {depth} is in {}",
            path.display(),
            file.display()
        ));
        guard.protect(&place.file, "a later floor of the level");
        formats::protect_sources(&Disk, guard, &level, &place.folder);
    }
    Ok(rebased(&Disk, &level, &place.folder, folder))
}

/// The floors that a command takes: only that of the level, or those from there to the end of its run.
pub fn floors_of(
    level: Level,
    path: &Path,
    seeds: Seeds,
    is_whole_run: bool,
) -> Result<Run, Error> {
    let first = RunFloor::first(&Disk, level, Some(path), store::folder_of(path));
    if !is_whole_run {
        return Ok(Run::of_only(first));
    }
    let mut run = Run::from_floor(&Disk, first)?;
    if let Some(seed) = seeds.decor_seed {
        run.set_decor_seed(seed);
    }
    Ok(run)
}

/// How a message names one floor of one seed. The depth goes without saying where there is only the first.
pub fn floor_words(seed: u32, depth: u32, is_whole_run: bool) -> String {
    if is_whole_run || depth > 1 {
        format!("seed {seed}, depth {depth}")
    } else {
        format!("seed {seed}")
    }
}

pub fn load(path: &Path, seeds: Seeds) -> Result<Level, Error> {
    let opened = open(path, &Choices::default())?;
    level_of(opened, path, seeds, &mut Guard::default())
}

/// As [`load`], for a command that goes on to write files.
pub fn load_guarded(path: &Path, seeds: Seeds) -> Result<(Level, Guard), Error> {
    let opened = open(path, &Choices::default())?;
    let mut guard = Guard::default();
    opened.protect(&Disk, &mut guard, path);
    Ok((level_of(opened, path, seeds, &mut guard)?, guard))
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
