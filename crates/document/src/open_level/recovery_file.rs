//! What a recovery copy holds, and how it is written and read.
//!
//! A copy is an ordinary level file, whose first line is a comment on where it belongs. The rules in a theme's tab are one
//! more line of comment after that. So is each drawing in a prefab's tab that the level cannot hold yet.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::draft::UnfitDrawing;
use super::file::{LevelFile, rebased};
use super::rules_file::RulesFile;
use crate::document::Draft;
use hedgerow_art::rules::Rulebook;
use hedgerow_core::level::{Comments, Level, Text};
use hedgerow_core::store::{self, Error, Files};

const FIRST_LINE: &str = "// Unsaved work of ";
const RULES_LINE: &str = "// Unsaved rules ";
const DRAWING_LINE: &str = "// Unsaved drawing ";

#[derive(Clone, PartialEq)]
pub struct UnsavedWork {
    pub level: Level,
    pub file: LevelFile,
    pub drawings: Vec<UnfitDrawing>,
    /// If there are rules, the work is that of a theme's tab, and the level is only what the tab showed.
    pub rules: Option<UnsavedRules>,
}

#[derive(Clone, PartialEq)]
pub struct UnsavedRules {
    pub file: RulesFile,
    pub book: Arc<Rulebook>,
}

/// A drawing as its line of comment has it.
#[derive(Serialize, Deserialize)]
struct StoredDrawing {
    prefab: Text,
    cause: String,
    /// The draft as the text of a level.
    draft: String,
}

pub fn write(files: &dyn Files, copy: &Path, work: &UnsavedWork) -> Result<(), Error> {
    let text = work
        .file
        .text_for(files, &work.level, store::folder_of(copy));
    // A path that is not text cannot be noted. The work then comes back untitled.
    let file = serde_json::to_string(&work.file).unwrap_or_default();
    store::replace(files, copy, store::Guard::NONE, |out| {
        writeln!(out, "{FIRST_LINE}{file}")?;
        if let Some(rules) = &work.rules {
            let stored = serde_json::to_string(&(&rules.file, rules.book.to_string()))?;
            writeln!(out, "{RULES_LINE}{stored}")?;
        }
        for UnfitDrawing {
            prefab,
            cause,
            draft,
        } in &work.drawings
        {
            let stored = StoredDrawing {
                prefab: prefab.clone(),
                cause: cause.clone(),
                draft: draft.to_text(),
            };
            writeln!(out, "{DRAWING_LINE}{}", serde_json::to_string(&stored)?)?;
        }
        out.write_all(text.as_bytes())
    })
}

fn read_drawing(line: &str) -> Result<UnfitDrawing, Error> {
    let damaged = |cause: String| Error::new(format!("a prefab's drawing is damaged: {cause}"));
    let stored: StoredDrawing =
        serde_json::from_str(line).map_err(|error| damaged(error.to_string()))?;
    let draft = Draft::from_text(&stored.draft).map_err(damaged)?;
    Ok(UnfitDrawing {
        prefab: stored.prefab,
        cause: stored.cause,
        draft,
    })
}

fn read_rules(line: &str) -> Result<UnsavedRules, Error> {
    let damaged = |cause: String| Error::new(format!("a theme's rules are damaged: {cause}"));
    let (file, text): (RulesFile, String) =
        serde_json::from_str(line).map_err(|error| damaged(error.to_string()))?;
    let book = Rulebook::parse(&text).map_err(|error| damaged(error.to_string()))?;
    Ok(UnsavedRules {
        file,
        book: Arc::new(book),
    })
}

/// Reads the text of a copy. The paths in it lead from the folder of `copy`.
pub fn parse(files: &dyn Files, copy: &Path, text: &str) -> Result<UnsavedWork, Error> {
    let level = Level::parse_unresolved(text)?;
    let noted = text
        .strip_prefix(FIRST_LINE)
        .and_then(|rest| rest.split_once('\n'));
    let (note, mut level_text) = noted.unwrap_or(("", text));
    let mut rules = None;
    if let Some(rest) = level_text.strip_prefix(RULES_LINE)
        && let Some((line, rest)) = rest.split_once('\n')
    {
        rules = Some(read_rules(line)?);
        level_text = rest;
    }
    let mut drawings = Vec::new();
    while let Some(rest) = level_text.strip_prefix(DRAWING_LINE)
        && let Some((line, rest)) = rest.split_once('\n')
    {
        drawings.push(read_drawing(line)?);
        level_text = rest;
    }
    let mut file = serde_json::from_str(note).unwrap_or_else(|_| LevelFile::untitled(files));
    file.comments = Comments::of(level_text);
    Ok(UnsavedWork {
        level: rebased(files, &level, store::folder_of(copy), &file.base),
        file,
        drawings,
        rules,
    })
}
