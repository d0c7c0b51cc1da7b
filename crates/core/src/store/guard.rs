//! The files that a writer must leave alone, because what it writes was made from them.

use std::path::{Path, PathBuf};

use super::{Error, Files, archive_of};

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
    pub fn protect(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>, role: &'static str) {
        let paths = paths.into_iter();
        self.files
            .extend(paths.map(|path| (path.as_ref().to_owned(), role)));
    }

    /// Refuses a path that leads to a protected file, through whatever links and spellings, or to a zip that holds one.
    pub fn check(&self, files: &dyn Files, path: &Path) -> Result<(), Error> {
        if !files.is_file(path) {
            return Ok(());
        }
        for (protected, role) in &self.files {
            let protected = archive_of(files, protected).unwrap_or(protected);
            if files.is_same_file(protected, path) {
                let cause = format!("this is {role}, and it is never overwritten");
                return Err(Error::new(cause).in_file(path));
            }
        }
        Ok(())
    }
}
