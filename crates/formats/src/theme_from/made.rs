//! A theme that has been made from an artist's files, and can be looked at before it is written.

use std::path::{Path, PathBuf};

use hedgerow_art::theme::{RuleTheme, Theme};
use hedgerow_core::store::{self, Error, Files};

#[derive(Clone, Debug)]
pub struct MadeTheme {
    pub theme: RuleTheme,
    /// The folder that its paths lead from until it is written.
    pub folder: PathBuf,
    /// One line on what was taken for what, and what was left out.
    pub reading: String,
}

impl MadeTheme {
    pub fn load(&self, files: &dyn Files) -> Result<Theme, Error> {
        self.theme.load(files, &self.folder)
    }

    /// Writes it into a folder that holds no theme. The artist's files stay where they lie.
    pub fn write(&self, files: &dyn Files, folder: &Path) -> Result<(), Error> {
        let mut theme = self.theme.clone();
        for path in theme.book.paths_mut() {
            *path = store::relative(files, &self.folder.join(&**path), folder).into();
        }
        theme.write(files, folder)
    }
}
