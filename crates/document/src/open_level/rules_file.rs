//! Where a theme's rules live on disk, and reading and writing them there.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::{Fingerprint, SaveFailure};
use hedgerow_art::rules::{RULES_FILE, Rulebook};
use hedgerow_art::theme::THEME_FILE;
use hedgerow_core::store::{self, Error, Files, Guard};

/// Recovery copies store these fields by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulesFile {
    /// The theme's folder.
    pub folder: PathBuf,
    /// What the editor last read from the file or wrote to it. None while the theme has no such file.
    seen: Option<Fingerprint>,
    /// The lines of that text that have comments, which a save drops.
    pub(super) commented_lines: Vec<usize>,
}

/// What is on disk.
pub struct StoredRules {
    pub file: RulesFile,
    pub book: Option<Rulebook>,
}

/// The folder of a theme, if a path leads to that or to one of its two files.
pub fn theme_folder_of<'a>(files: &dyn Files, path: &'a Path) -> Option<&'a Path> {
    let is_its_file = path.ends_with(RULES_FILE) || path.ends_with(THEME_FILE);
    let folder = if is_its_file {
        store::folder_of(path)
    } else {
        path
    };
    files.is_file(&folder.join(THEME_FILE)).then_some(folder)
}

fn read_text(files: &dyn Files, path: &Path) -> Result<Option<String>, Error> {
    if !store::exists(files, path) {
        return Ok(None);
    }
    let text = store::read_plain_text(files, path);
    text.map(Some).map_err(|error| error.in_file(path))
}

fn has_comment(line: &str) -> bool {
    let line = line.replace("\\\\", "").replace("\\\"", "");
    let mut outside_quotes = line.split('"').step_by(2);
    outside_quotes.any(|part| part.contains("//") || part.contains("/*"))
}

impl RulesFile {
    pub fn path(&self) -> PathBuf {
        self.folder.join(RULES_FILE)
    }

    fn holding(folder: &Path, text: Option<&str>) -> Self {
        let lines = (1..).zip(text.unwrap_or_default().lines());
        let commented = lines.filter(|(_, line)| has_comment(line));
        Self {
            folder: folder.to_owned(),
            seen: text.map(Fingerprint::of),
            commented_lines: commented.map(|(number, _)| number).collect(),
        }
    }

    pub fn read(files: &dyn Files, folder: &Path) -> Result<StoredRules, Error> {
        let path = folder.join(RULES_FILE);
        let text = read_text(files, &path)?;
        let book = text.as_deref().map(Rulebook::parse).transpose();
        Ok(StoredRules {
            book: book.map_err(|error| error.in_file(&path))?,
            file: Self::holding(folder, text.as_deref()),
        })
    }

    fn is_as_seen(&self, files: &dyn Files) -> bool {
        let text = read_text(files, &self.path());
        text.is_ok_and(|text| text.as_deref().map(Fingerprint::of) == self.seen)
    }

    /// What is on disk, if that is no longer what the editor last saw.
    pub(super) fn outside_change(&self, files: &dyn Files) -> Option<Result<StoredRules, Error>> {
        (!self.is_as_seen(files)).then(|| Self::read(files, &self.folder))
    }

    /// The same file, with whatever is on disk now counted as seen, so that a save replaces it.
    pub(super) fn given_up(&self, files: &dyn Files) -> Self {
        let text = read_text(files, &self.path()).unwrap_or_default();
        Self {
            commented_lines: Vec::new(),
            ..Self::holding(&self.folder, text.as_deref())
        }
    }

    /// Replaces the file whole, and returns what is then known of it.
    pub(super) fn save(&self, files: &dyn Files, book: &Rulebook) -> Result<Self, SaveFailure> {
        let path = self.path();
        if files.is_file(&path) && !self.is_as_seen(files) {
            return Err(SaveFailure::Changed);
        }
        let text = book.to_string();
        // The limits on reading are not all limits on editing, and what is saved must open again.
        Rulebook::parse(&text)
            .map_err(|error| error.in_file(&path))
            .and_then(|_| store::replace_with_bytes(files, &path, Guard::NONE, text.as_bytes()))
            .map_err(SaveFailure::Refused)?;
        Ok(Self::holding(&self.folder, Some(&text)))
    }
}
