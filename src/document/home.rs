//! Where a document lives on disk, and opening and saving it there.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::formats::{self, Choices, Refusal};
use crate::level::Level;
use crate::store::{self, Error};
use crate::theme::Source;

/// Tells the contents of a file apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    fn of(text: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home {
    /// The level file, once there is one.
    pub path: Option<PathBuf>,
    /// What the editor last read from that file or wrote to it.
    pub seen: Option<Fingerprint>,
    /// Another tool's file that the level was made from. It is never overwritten.
    pub foreign: Option<PathBuf>,
    /// What the document's theme is relative to. It stays when the file moves, so that history stays true.
    pub base: PathBuf,
}

#[derive(Clone)]
pub struct Loaded {
    pub level: Level,
    pub home: Home,
    /// How an import read the file.
    pub reading: Option<String>,
}

#[derive(Debug)]
pub enum SaveFailure {
    /// Someone else has changed the file.
    Changed,
    Refused(Error),
}

/// The level as a file in `to` has it, if a file in `from` has it as it is.
pub(super) fn rebased(level: &Level, from: &Path, to: &Path) -> Level {
    let mut level = level.clone();
    if from != to {
        level.looks.theme = Source::named(&level.looks.theme, from).name_from(to).into();
    }
    level
}

impl Home {
    pub fn untitled() -> Self {
        Self {
            path: None,
            seen: None,
            foreign: None,
            base: store::resolved(Path::new(".")),
        }
    }

    /// Opens a level, or imports another tool's file as a level without a file.
    pub fn open(path: &Path, choices: &Choices) -> Result<Loaded, Refusal> {
        let path = &std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let text = store::read_text(path)?;
        let located = |refusal: Refusal| Refusal {
            error: refusal.error.in_file(path),
            ..refusal
        };
        let opened = formats::open_text(&text, path, choices).map_err(located)?;
        let (level, reading) = opened.into_level().map_err(|error| error.in_file(path))?;
        let base = store::folder_of(path).to_owned();
        let home = match reading {
            None => Home {
                path: Some(path.clone()),
                seen: Some(Fingerprint::of(&text)),
                foreign: None,
                base,
            },
            Some(_) => Home {
                path: None,
                seen: None,
                foreign: Some(path.clone()),
                base,
            },
        };
        Ok(Loaded {
            level,
            home,
            reading,
        })
    }

    /// The file that the level is known by.
    pub fn file(&self) -> Option<&Path> {
        self.path.as_deref().or(self.foreign.as_deref())
    }

    pub fn theme(&self, level: &Level) -> Source {
        Source::named(&level.looks.theme, &self.base)
    }

    /// Refuses the file that the level was imported from.
    pub fn spare_foreign(&self, path: &Path) -> Result<(), Error> {
        if self
            .foreign
            .as_ref()
            .is_some_and(|foreign| store::resolved(foreign) == store::resolved(path))
        {
            return Err(Error::new(
                "the level was imported from this file, so it is never overwritten",
            )
            .in_file(path));
        }
        Ok(())
    }

    /// Replaces the file whole, and returns the home that it then is. Unless forced, it spares changes by others.
    pub fn save(&self, level: &Level, path: &Path, force: bool) -> Result<Home, SaveFailure> {
        self.spare_foreign(path).map_err(SaveFailure::Refused)?;
        let on_disk = || {
            store::read_text(path)
                .ok()
                .map(|text| Fingerprint::of(&text))
        };
        if !force && path.is_file() && on_disk() != self.seen {
            return Err(SaveFailure::Changed);
        }
        let text = rebased(level, &self.base, store::folder_of(path)).to_text();
        if text.len() as u64 > store::MAX_BYTES {
            let cause =
                "the file would be past the limit of 256 MiB, and could not be opened again";
            return Err(SaveFailure::Refused(Error::new(cause).in_file(path)));
        }
        store::replace_with_bytes(path, text.as_bytes()).map_err(SaveFailure::Refused)?;
        Ok(Home {
            path: Some(path.to_owned()),
            seen: Some(Fingerprint::of(&text)),
            ..self.clone()
        })
    }

    /// The level in the file, if that is no longer what the editor last saw.
    pub fn outside_change(&self) -> Result<Option<(Level, Fingerprint)>, Error> {
        let Some(path) = &self.path else {
            return Ok(None);
        };
        let text = store::read_text(path)?;
        let seen = Fingerprint::of(&text);
        if Some(seen) == self.seen {
            return Ok(None);
        }
        let level: Level = text.parse().map_err(|error: Error| error.in_file(path))?;
        Ok(Some((
            rebased(&level, store::folder_of(path), &self.base),
            seen,
        )))
    }
}
