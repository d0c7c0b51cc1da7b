//! Where a level lives on disk, and reading and writing it there. All of this runs on workers.

use std::hash::Hasher;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::{Comments, Level};
use hedgerow_core::store::{self, Error, Files, Guard};
use hedgerow_formats::{self as formats, Choices, Opened, Refusal};

/// Tells the contents of a file apart. Recovery copies store it, so it never changes: it is
/// SipHash-1-3 with a key of zero, of the text and one byte of 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(pub(super) u64);

impl Fingerprint {
    pub(super) fn of(text: &str) -> Self {
        let mut hasher = SipHasher13::new();
        hasher.write(text.as_bytes());
        hasher.write(&[255]);
        Self(hasher.finish())
    }
}

/// Recovery copies store these fields by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelFile {
    /// The level file, once there is one.
    pub path: Option<PathBuf>,
    /// What the editor last read from that file or wrote to it.
    pub(super) seen: Option<Fingerprint>,
    /// Another tool's file that the level was made from. It is never overwritten.
    foreign: Option<PathBuf>,
    /// The files that the other tool's file refers to.
    #[serde(default)]
    foreign_parts: Vec<PathBuf>,
    /// What the document's paths are relative to. It stays when the file moves, so that history
    /// stays true.
    pub base: PathBuf,
    #[serde(skip)]
    pub(super) comments: Comments,
}

#[derive(Clone)]
pub struct Loaded {
    pub level: Level,
    pub file: LevelFile,
    /// How an import read the file.
    pub reading: Option<String>,
}

/// What another program has put in the level's file.
#[derive(Clone, Debug, PartialEq)]
pub struct TheirLevel {
    pub(super) level: Level,
    pub(super) comments: Comments,
    pub(super) fingerprint: Fingerprint,
}

/// What the user has agreed may be written over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consent {
    /// Only what the editor last saw in the level's own file.
    None,
    ToOverwrite,
}

#[derive(Debug)]
pub enum SaveFailure {
    /// Someone else has changed the file.
    Changed,
    Refused(Error),
}

/// The level as a file in `to` has it, if a file in `from` has it as it is.
pub fn rebased(files: &dyn Files, level: &Level, from: &Path, to: &Path) -> Level {
    let mut level = level.clone();
    if from != to {
        level.settings.looks.theme = ThemeSource::named(&level.settings.looks.theme, from)
            .name_from(files, to)
            .into();
        level.rebase_files(files, from, to);
    }
    level
}

impl LevelFile {
    pub fn untitled(files: &dyn Files) -> Self {
        Self::in_folder(files.resolved(Path::new(".")))
    }

    fn in_folder(base: PathBuf) -> Self {
        Self {
            path: None,
            seen: None,
            foreign: None,
            foreign_parts: Vec::new(),
            base,
            comments: Comments::default(),
        }
    }

    /// Opens a level, or imports another tool's file as a level without a file.
    pub fn open(files: &dyn Files, path: &Path, choices: &Choices) -> Result<Loaded, Refusal> {
        let path = store::level_at(files, &files.absolute(path))?;
        let text = store::read_text(files, &path)?;
        // A level opens without its kits, which are followed from then on.
        let opened = match Level::parse_unresolved(&text) {
            Ok(level) => Opened::Level(level),
            Err(_) => {
                formats::open_text(files, &text, &path, choices).map_err(|it| it.in_file(&path))?
            }
        };
        let mut file = Self::in_folder(store::folder_of(&path).to_owned());
        file.foreign_parts = opened.parts().to_vec();
        let (level, mut reading) = opened.into_level().map_err(|error| error.in_file(&path))?;
        if store::archive_of(files, &path).is_some() {
            // Nothing is saved into a zip, so the level needs a file of its own.
            reading.get_or_insert_with(|| "a packed level, whose art stays in the zip".to_owned());
            file.comments = Comments::of(&text);
        }
        if reading.is_some() {
            file.foreign = Some(path);
        } else {
            file.path = Some(path);
            file.seen = Some(Fingerprint::of(&text));
            file.comments = Comments::of(&text);
        }
        Ok(Loaded {
            level,
            file,
            reading,
        })
    }

    /// The level's file, or else the one that it was imported from.
    pub fn known_as(&self) -> Option<&Path> {
        self.path.as_deref().or(self.foreign.as_deref())
    }

    pub fn is_known_as(&self, files: &dyn Files, path: &Path) -> bool {
        self.known_as()
            .is_some_and(|own| files.is_same_file(own, path))
    }

    /// Whether a path leads to the level's own file.
    pub fn is_at(&self, files: &dyn Files, path: &Path) -> bool {
        self.path
            .as_ref()
            .is_some_and(|own| files.is_same_file(own, path))
    }

    pub fn theme(&self, level: &Level) -> ThemeSource {
        ThemeSource::named(&level.settings.looks.theme, &self.base)
    }

    /// Protects all that the level is made from, apart from its own file.
    pub fn guard(&self, files: &dyn Files, level: &Level) -> Guard {
        let mut guard = Guard::default();
        guard.protect(&self.foreign, "the file that the level was imported from");
        guard.protect(
            &self.foreign_parts,
            "a part of the map that the level was imported from",
        );
        formats::protect_sources(files, &mut guard, level, &self.base);
        guard
    }

    /// The level's text, with its comments, for a file in a folder.
    pub(super) fn text_for(&self, files: &dyn Files, level: &Level, folder: &Path) -> String {
        self.comments
            .write(&rebased(files, level, &self.base, folder))
    }

    /// Replaces a file whole, and returns what is then known of it.
    pub(super) fn save(
        &self,
        files: &dyn Files,
        level: &Level,
        path: &Path,
        consent: Consent,
    ) -> Result<LevelFile, SaveFailure> {
        let guard = if self.is_at(files, path) {
            Guard::default()
        } else {
            self.guard(files, level)
        };
        guard.check(files, path).map_err(SaveFailure::Refused)?;
        if consent == Consent::None && files.is_file(path) && !self.has_seen(files, path) {
            return Err(SaveFailure::Changed);
        }
        let text = self.text_for(files, level, store::folder_of(path));
        if text.len() as u64 > store::MAX_BYTES {
            let cause =
                "the file would be past the limit of 256 MiB, and could not be opened again";
            return Err(SaveFailure::Refused(Error::new(cause).in_file(path)));
        }
        store::replace_with_bytes(files, path, &guard, text.as_bytes())
            .map_err(SaveFailure::Refused)?;
        Ok(LevelFile {
            path: Some(path.to_owned()),
            seen: Some(Fingerprint::of(&text)),
            comments: Comments::of(&text),
            ..self.clone()
        })
    }

    fn has_seen(&self, files: &dyn Files, path: &Path) -> bool {
        let on_disk = store::read_text(files, path).map(|text| Fingerprint::of(&text));
        self.is_at(files, path) && on_disk.is_ok_and(|on_disk| Some(on_disk) == self.seen)
    }

    /// What is in the file, if that is no longer what the editor last saw.
    pub(super) fn outside_change(&self, files: &dyn Files) -> Result<Option<TheirLevel>, Error> {
        let Some(path) = &self.path else {
            return Ok(None);
        };
        let text = store::read_text(files, path)?;
        let fingerprint = Fingerprint::of(&text);
        if Some(fingerprint) == self.seen {
            return Ok(None);
        }
        let level = Level::parse_unresolved(&text).map_err(|error| error.in_file(path))?;
        Ok(Some(TheirLevel {
            level: rebased(files, &level, store::folder_of(path), &self.base),
            comments: Comments::of(&text),
            fingerprint,
        }))
    }
}
