//! What every reader is given: a file's text, its path, and the user's choices.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::contents::Contents;
use crate::{Choices, Flag};
use hedgerow_core::grid::Size;
use hedgerow_core::store::{self, Error, Files};

#[derive(Clone, Copy)]
pub struct ImportSource<'a> {
    /// For the files that this one refers to.
    pub files: &'a dyn Files,
    pub text: &'a str,
    pub path: &'a Path,
    pub choices: &'a Choices,
    /// Whether a file of several levels gives them all, rather than asking for `--level`.
    pub wants_each_level: bool,
    /// Whether the tiles of our own Tiled export are kept too. An import leaves them to the level's theme.
    pub wants_exported_art: bool,
    /// Where to list what there is to choose from, if anybody wants to know.
    pub contents: Option<&'a RefCell<Contents>>,
}

impl<'a> ImportSource<'a> {
    pub fn new(files: &'a dyn Files, text: &'a str, path: &'a Path, choices: &'a Choices) -> Self {
        Self {
            files,
            text,
            path,
            choices,
            wants_each_level: false,
            wants_exported_art: false,
            contents: None,
        }
    }

    /// In lower case, without its dot.
    pub fn extension(self) -> String {
        let extension = self.path.extension().unwrap_or_default();
        extension.to_string_lossy().to_ascii_lowercase()
    }

    /// The file's name without its extension.
    pub fn stem(self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        stem.strip_suffix(".matrix").unwrap_or(&stem).to_owned()
    }

    pub fn error_at(self, part: &str, cause: impl Display) -> Error {
        error_in(self.text, part, cause)
    }

    /// Refuses the flags that mean nothing for `what` the file is.
    pub fn takes(self, what: &str, flags: &[Flag]) -> Result<(), Error> {
        for flag in Flag::ALL {
            if self.choices.has(flag) && !flags.contains(&flag) {
                let flag = flag.name();
                let cause = format!("this is {what}, and --{flag} does not apply to it");
                return Err(Error::new(cause));
            }
        }
        Ok(())
    }

    /// Calls `fill` only if the contents are wanted.
    pub fn list(self, fill: impl FnOnce(&mut Contents)) {
        if let Some(contents) = self.contents {
            fill(&mut contents.borrow_mut());
        }
    }
}

/// The file that the file at `path` refers to by `name`, which may have been written on Windows.
pub fn file_beside(path: &Path, name: &str) -> PathBuf {
    store::folder_of(path).join(store::with_slashes(name))
}

pub fn side_limit() -> String {
    format!("the limit for a map side is 1 to {} cells", Size::MAX_SIDE)
}

/// A size held to the limit.
pub fn size_of(width: usize, height: usize) -> Result<Size, Error> {
    Size::checked(width as u64, height as u64).map_err(Error::new)
}

/// Where `part`, a slice of `file`, begins.
pub fn offset_in(file: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(file.as_ptr().addr())
}

/// An error on the line of `file` where `part`, a slice of it, begins.
pub fn error_in(file: &str, part: &str, cause: impl Display) -> Error {
    Error::new(cause).at_offset(file, offset_in(file, part))
}

/// The most layers that another tool's map may have.
pub const MAX_LAYERS: usize = 10_000;
