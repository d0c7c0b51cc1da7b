//! LDtk projects and single levels.
//!
//! [`choosing`] picks a level's layers, and [`walls`] paints them. The names of values
//! are in the project, which a single `.ldtkl` file looks for beside its folder.

mod art;
mod art_file;
mod choosing;
mod fields;
mod file;
mod layer;
mod level;
mod markers;
mod meanings;
mod own_entities;
mod project;
mod rules;
mod theme;
mod tilesets;
mod walls;

use std::path::PathBuf;

use super::menu::choose_levels;
use super::reading::Reading;
use super::source::ImportSource;
use crate::Refusal;
use art_file::ArtDefinitions;
use hedgerow_art::rules::Rulebook;
use hedgerow_core::level::Colour;
use hedgerow_core::store::{Error, Notation};
use project::Project;

pub fn read(source: ImportSource) -> Result<Vec<Reading>, Refusal> {
    let (project, names) = Project::open(source)?;
    let art = project.definitions_as::<ArtDefinitions>();
    let mut readings = Vec::new();
    for (index, name) in choose_levels(source, "level", names)? {
        readings.push(project.read_wherever(index, &name, |level, mut reading| {
            level.lay_grounds(&mut reading.level)?;
            let has_art = !level.is_ours && project.keep_art(level, &art, &mut reading);
            project.keep_entities(level, &art, &mut reading);
            level.note_left_out(has_art, &mut reading);
            Ok(reading)
        })?);
    }
    Ok(readings)
}

/// What `--level` takes for each of a project's levels.
pub fn level_names(source: ImportSource) -> Result<Vec<String>, Error> {
    match Notation::Json.survey(source.text).fault {
        Some(fault) => Err(fault),
        None => Ok(Project::open(source)?.1),
    }
}

/// A project's rules. Their paths lead from the folder of the file that was read.
pub struct ProjectRules {
    pub book: Rulebook,
    pub background: Colour,
    /// The level whose seeds they have, and the other files that were read.
    pub level: String,
    pub parts: Vec<PathBuf>,
    /// One line on how they were read.
    pub reading: String,
}

/// The rules as they apply to the level that is asked for, or else to the first.
pub fn read_rules(source: ImportSource) -> Result<ProjectRules, Refusal> {
    if let Some(fault) = Notation::Json.survey(source.text).fault {
        return Err(fault.into());
    }
    let (project, names) = Project::open(source)?;
    let each = ImportSource {
        wants_each_level: true,
        ..source
    };
    let (index, name) = choose_levels(each, "level", names)?.swap_remove(0);
    let Some(definitions) = project.definitions_as::<ArtDefinitions>()? else {
        return Err(Error::new("its project, which has its rules, is missing").into());
    };
    project.read_wherever(index, &name, |level, reading| {
        let (book, notes) = theme::read(level, &definitions, &project.file_name())?;
        Ok(ProjectRules {
            book,
            background: level.background().unwrap_or_default(),
            reading: format!("{}; {}", reading.how(), notes.join("; ")),
            level: name.clone(),
            parts: reading.parts,
        })
    })
}
