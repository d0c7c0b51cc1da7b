//! Writing a file so that it is never seen half written, and its old content is not lost to a failure.

use std::io;
use std::path::{Path, PathBuf};

use super::archive::archive_of;
use super::error::{Error, refused};
use super::files::{Files, Output};
use super::guard::Guard;
use super::read::read;

/// Replaces a file whole or not at all, unless the guard protects it. Every file that Hedgerow writes passes here.
pub fn replace(
    files: &dyn Files,
    path: &Path,
    guard: &Guard,
    write: impl FnOnce(Output) -> io::Result<()>,
) -> Result<(), Error> {
    guard.check(files, path)?;
    if archive_of(files, path).is_some() {
        let cause = "cannot write it: it lies in a zip, which has to be unpacked first";
        return Err(Error::new(cause).in_file(path));
    }
    let written = files.write_whole(path, Box::new(write));
    written.map_err(|error| refused("write it", path, &error))
}

pub fn replace_with_bytes(
    files: &dyn Files,
    path: &Path,
    guard: &Guard,
    bytes: &[u8],
) -> Result<(), Error> {
    replace(files, path, guard, |out| out.write_all(bytes))
}

/// Like [`replace_with_bytes`], but other content that the file had is kept beside it. Returns where, if there was any.
pub fn replace_keeping_backup(
    files: &dyn Files,
    path: &Path,
    guard: &Guard,
    bytes: &[u8],
) -> Result<Option<PathBuf>, Error> {
    let mut backup = None;
    replace(files, path, guard, |out| {
        out.write_all(bytes)?;
        // Only once the new content is written, so that a failure leaves nothing behind.
        out.flush()?;
        if has_other_content(files, path, bytes) {
            backup = Some(copy_to_backup(files, path)?);
        }
        Ok(())
    })?;
    Ok(backup)
}

pub fn create_folder(files: &dyn Files, folder: &Path) -> Result<(), Error> {
    let made = files.create_folder(folder);
    made.map_err(|error| refused("make the folder", folder, &error))
}

fn has_other_content(files: &dyn Files, path: &Path, bytes: &[u8]) -> bool {
    files.is_file(path) && !read(files, path).is_ok_and(|old| old.is_empty() || old == bytes)
}

/// Copies a file to `NAME.bak`, or else to the first of `NAME.2.bak`, `NAME.3.bak`… that is free.
fn copy_to_backup(files: &dyn Files, path: &Path) -> io::Result<PathBuf> {
    let mut backup = path.with_added_extension("bak");
    let mut number = 1;
    loop {
        match files.copy(path, &backup) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            copied => return copied.map(|()| backup),
        }
        backup = path.with_added_extension(format!("{number}.bak"));
    }
}
