//! The disk, to read and to write.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hedgerow_core::store::{FileKind, Files, Hold, OpenFile, Writer};

use super::{watching, writing};
use crate::library::ReadOnlyDisk;

/// The machine's own files.
pub struct Disk;

impl Files for Disk {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        ReadOnlyDisk.kind(path)
    }

    fn resolved(&self, path: &Path) -> PathBuf {
        ReadOnlyDisk.resolved(path)
    }

    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        ReadOnlyDisk.open(path)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        // Comparing opens both files, which would wait for ever on a pipe.
        let are_plain = one.is_file() && other.is_file();
        are_plain && same_file::is_same_file(one, other).unwrap_or(false)
            || self.resolved(one) == self.resolved(other)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(fs::read_dir(folder)?
            .flatten()
            .map(|entry| entry.path())
            .collect())
    }

    fn modified(&self, path: &Path) -> io::Result<SystemTime> {
        path.metadata()?.modified()
    }

    fn write_whole(&self, path: &Path, write: Writer) -> io::Result<()> {
        writing::write_whole(path, write)
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        writing::copy(from, to)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        fs::remove_file(file)
    }

    fn lock(&self, path: &Path) -> Result<Hold, TryLockError> {
        let file = File::create(path).map_err(TryLockError::Error)?;
        file.try_lock()?;
        Ok(Box::new(file))
    }

    fn watch(
        &self,
        paths: &[PathBuf],
        on_change: Box<dyn Fn() + Send>,
        on_failure: &dyn Fn(io::Error),
    ) -> Option<Hold> {
        Some(Box::new(watching::watch(paths, on_change, on_failure)?))
    }
}

#[cfg(test)]
mod tests {
    use hedgerow_core::store::{Guard, replace_with_bytes};

    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    #[test]
    fn only_temporary_files_that_nobody_holds_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in [".hedgerow-left.tmp", ".hedgerow-held.tmp", "mine.tmp"] {
            fs::write(path(name), "half").unwrap();
        }
        let held = fs::File::open(path(".hedgerow-held.tmp")).unwrap();
        held.lock().unwrap();
        replace_with_bytes(&Disk, &path("a"), Guard::NONE, b"new").unwrap();
        assert_eq!(
            names(folder.path()),
            [".hedgerow-held.tmp", "a", "mine.tmp"]
        );
    }
}
