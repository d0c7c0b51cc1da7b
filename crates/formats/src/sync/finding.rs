//! What is told of a copy that is not simply up to date.

use std::fmt::{self, Display};
use std::path::Path;

use crate::source_files::SourceFiles;
use crate::theme_from::is_ldtk_project;
use hedgerow_core::level::{Text, Tileset};
use hedgerow_core::store::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SourceState {
    /// The file has changed, and a new copy differs from the old one.
    Changed,
    Missing,
    /// The file no longer has the level.
    LevelGone,
    /// The file has changed, and for this reason no copy can be made of it.
    Unreadable(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The copy, such as `prefab "crypt"`.
    pub subject: String,
    /// Its source, from the folder that the copy's paths lead from.
    pub file: Text,
    pub state: SourceState,
    /// How a room that has changed was read, which names all that was left out of it.
    pub reading: Option<String>,
}

impl Finding {
    /// A missing source is only a hint, since a game's own folder need not hold the artists' files.
    pub fn is_out_of_date(&self) -> bool {
        matches!(
            self.state,
            SourceState::Changed | SourceState::Unreadable(_)
        )
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (subject, file) = (&self.subject, quoted(&self.file));
        match &self.state {
            SourceState::Changed => write!(f, "{subject} is out of date, as {file} has changed"),
            SourceState::Missing => write!(
                f,
                "{subject} stays as it is, as its source {file} is missing"
            ),
            SourceState::LevelGone => write!(
                f,
                "{subject} stays as it is, as its level is missing from {file}"
            ),
            SourceState::Unreadable(cause) => write!(
                f,
                "{subject} is out of date, and cannot be read anew: {cause}"
            ),
        }
    }
}

/// What a tileset's own file says now, if that differs from the copy. One of a project comes with its rooms or rules.
pub fn newer_tileset(
    sources: &SourceFiles,
    copy: &Tileset,
    findings: &mut Vec<Finding>,
) -> Option<Tileset> {
    let file = copy
        .file
        .as_ref()
        .filter(|file| !is_ldtk_project(Path::new(&***file)))?;
    let read = crate::open_tileset(sources.files, &sources.path(file), None, sources.folder);
    let fresh = read.map(|fresh| Tileset {
        name: copy.name.clone(),
        file: copy.file.clone(),
        ..fresh
    });
    let state = match &fresh {
        Ok(fresh) if fresh == copy => return None,
        Ok(_) => SourceState::Changed,
        Err(_) if sources.is_missing(file) => SourceState::Missing,
        // A missing picture is told wherever it is needed.
        Err(_) if copy.picture_paths().any(|path| sources.is_missing(path)) => return None,
        Err(error) => SourceState::Unreadable(error.to_string()),
    };
    let subject = format!("tileset {}", quoted(&copy.name));
    findings.push(Finding {
        subject,
        file: file.clone(),
        state,
        reading: None,
    });
    fresh.ok()
}
