//! The files that a writer must leave alone, because what it writes was made from them.

use std::path::{Path, PathBuf};

use super::{Error, archive_of, resolved};

/// Every function that writes a file takes one of these, and refuses the files in it.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    /// Each file with what it is to the level, such as "a kit that the level uses".
    files: Vec<(PathBuf, &'static str)>,
}

impl Guard {
    /// For a writer that has read nothing which it could replace.
    pub const NONE: &Guard = &Guard { files: Vec::new() };

    /// `role` ends the sentence "This is…".
    pub fn protect(&mut self, files: impl IntoIterator<Item: AsRef<Path>>, role: &'static str) {
        for file in files {
            let file = file.as_ref();
            // A file in a zip is lost with the zip.
            let file = archive_of(file).unwrap_or(file);
            self.files.push((file.to_owned(), role));
        }
    }

    /// Refuses a path that leads to a protected file, through whatever links and spellings.
    pub fn check(&self, path: &Path) -> Result<(), Error> {
        let Some((_, role)) = self.files.iter().find(|(file, _)| is_same_file(file, path)) else {
            return Ok(());
        };
        let cause = format!("this is {role}, and it is never overwritten");
        Err(Error::new(cause).in_file(path))
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    // Comparing opens both files, which would wait for ever on a pipe.
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false)
            || resolved(one) == resolved(other);
    }
    false
}
