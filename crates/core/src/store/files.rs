//! The one way to the files of whatever Hedgerow runs on: a disk, a test's folder, or nothing at all.

use std::any::Any;
use std::fs::TryLockError;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Where a writer puts its bytes.
pub type Output<'a> = &'a mut dyn io::Write;

/// A host's files. The functions of this module add limits, zips, guards and errors in words, so most code calls those.
///
/// A host that only reads leaves out the methods that have a default.
pub trait Files: Send + Sync {
    /// What lies at a path, behind any links.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// An absolute path without links or `..`, as far as it exists.
    fn resolved(&self, path: &Path) -> PathBuf;

    fn open(&self, path: &Path) -> io::Result<OpenFile>;

    /// A path that does not depend on the working folder, if the host has one. Its links stay as they are.
    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Whether two paths lead to one file, by whatever links and spellings.
    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        self.resolved(one) == self.resolved(other)
    }

    /// The paths of what a folder holds, in any order.
    fn list(&self, _folder: &Path) -> io::Result<Vec<PathBuf>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn modified(&self, _path: &Path) -> io::Result<SystemTime> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Replaces a file whole or not at all. Only [`replace`](super::replace) calls this, after asking its guard.
    fn write_whole(&self, _path: &Path, _write: Writer) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Copies a file with its permissions to a path that is free, and fails with `AlreadyExists` if it is not.
    fn copy(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Also makes the folders on the way. One that is already there is no error.
    fn create_folder(&self, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn remove(&self, _file: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Takes a lock of this name, which is let go of however its holder ends.
    fn lock(&self, _path: &Path) -> Result<Hold, TryLockError> {
        Err(TryLockError::Error(io::ErrorKind::Unsupported.into()))
    }

    /// Calls `on_change`, on any thread, whenever one of some files, or anything in one of some folders, may have changed.
    ///
    /// Before it returns, it calls `on_failure` for whatever the system refuses to watch, and still watches the rest. A
    /// path that does not exist yet is no failure.
    fn watch(
        &self,
        _paths: &[PathBuf],
        _on_change: Box<dyn Fn() + Send>,
        _on_failure: &dyn Fn(io::Error),
    ) -> Option<Hold> {
        None
    }
}

impl dyn Files + '_ {
    pub fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::Folder)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe or a device.
    Stream,
}

pub struct OpenFile {
    pub content: Box<dyn Content>,
    /// A stream has 0, and may have no end.
    pub length: u64,
}

pub trait Content: Read + Seek {}

impl<T: Read + Seek> Content for T {}

/// Writes the content of a file.
pub type Writer<'a> = Box<dyn FnOnce(Output) -> io::Result<()> + 'a>;

/// A lock or a watch, which lasts until this is dropped.
pub type Hold = Box<dyn Any + Send>;

/// For a level that is only text, and lies nowhere.
pub struct NoFiles;

impl Files for NoFiles {
    fn kind(&self, _: &Path) -> Option<FileKind> {
        None
    }

    fn resolved(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn open(&self, _: &Path) -> io::Result<OpenFile> {
        Err(io::ErrorKind::NotFound.into())
    }
}
