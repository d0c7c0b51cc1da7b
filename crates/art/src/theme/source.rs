//! Where a theme comes from: the program, or a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hedgerow_core::store::{self, Error, Files};

use super::{BUILT_IN, Theme, file};

/// Where a theme comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ThemeSource {
    BuiltIn(usize),
    Folder(PathBuf),
}

impl ThemeSource {
    /// What a `theme` field means in a file that is in `folder`.
    pub fn named(name: &str, folder: &Path) -> Self {
        BUILT_IN
            .iter()
            .position(|built_in| built_in.name == name)
            .map_or_else(
                || ThemeSource::Folder(folder.join(store::with_slashes(name))),
                ThemeSource::BuiltIn,
            )
    }

    /// What the files of its tileset are named after.
    pub fn short_name(&self, files: &dyn Files) -> String {
        match self {
            ThemeSource::BuiltIn(index) => BUILT_IN[*index].name.to_owned(),
            ThemeSource::Folder(path) => {
                let folder = files.resolved(path);
                let name = folder.file_name().unwrap_or("theme".as_ref());
                name.to_string_lossy().replace(char::is_control, "_")
            }
        }
    }

    /// How a file in `folder` names this theme.
    pub fn name_from(&self, files: &dyn Files, folder: &Path) -> String {
        match self {
            ThemeSource::BuiltIn(index) => BUILT_IN[*index].name.to_owned(),
            ThemeSource::Folder(path) => match store::relative(files, path, folder) {
                name if BUILT_IN.iter().any(|theme| theme.name == name) => format!("./{name}"),
                name => name,
            },
        }
    }

    /// The files whose change would change the theme.
    pub fn paths(&self, files: &dyn Files) -> Vec<PathBuf> {
        if let ThemeSource::Folder(folder) = self {
            file::paths(files, folder)
        } else {
            Vec::new()
        }
    }

    pub fn load(&self, files: &dyn Files) -> Result<Arc<Theme>, Error> {
        match self {
            ThemeSource::BuiltIn(index) => Ok(Theme::built_in(*index)),
            ThemeSource::Folder(folder) => file::load(files, folder).map(Arc::new),
        }
    }
}
