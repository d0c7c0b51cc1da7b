//! Writing a file so that it is never seen half written, and its old content is not lost to a failure.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::temporary::Temporary;
use super::{Error, Guard, Output, refused};

/// Replaces a file whole or not at all: the content goes to a file beside it, which then takes its name.
///
/// A symbolic link is followed and permissions are kept, as is the owner where the system allows.
pub fn replace(
    path: &Path,
    guard: &Guard,
    write: impl FnOnce(Output) -> io::Result<()>,
) -> Result<(), Error> {
    guard.check(path)?;
    write_beside_and_rename(path, write).map_err(|error| refused("write it", path, &error))
}

pub fn replace_with_bytes(path: &Path, guard: &Guard, bytes: &[u8]) -> Result<(), Error> {
    replace(path, guard, |out| out.write_all(bytes))
}

/// Like [`replace_with_bytes`], but other content that the file had is kept beside it. Returns where, if there was any.
pub fn replace_keeping_backup(
    path: &Path,
    guard: &Guard,
    bytes: &[u8],
) -> Result<Option<PathBuf>, Error> {
    let mut backup = None;
    replace(path, guard, |out| {
        out.write_all(bytes)?;
        // Only once the new content is written, so that a failure leaves nothing behind.
        out.flush()?;
        if has_other_content(path, bytes) {
            backup = Some(copy_to_backup(path)?);
        }
        Ok(())
    })?;
    Ok(backup)
}

fn has_other_content(path: &Path, bytes: &[u8]) -> bool {
    match path.metadata() {
        Ok(old) if old.is_file() && old.len() > 0 => {
            old.len() != bytes.len() as u64 || !fs::read(path).is_ok_and(|old| old == bytes)
        }
        _ => false,
    }
}

/// Copies a file to `NAME.bak`, or else to the first of `NAME.2.bak`, `NAME.3.bak`… that is free.
fn copy_to_backup(path: &Path) -> io::Result<PathBuf> {
    let mut old = File::open(path)?;
    let mut draft = Temporary::new_in(super::folder_of(path))?;
    inherit(&draft.file, &old.metadata()?)?;
    io::copy(&mut old, &mut draft.file)?;
    draft.file.sync_all()?;
    let mut backup = path.with_added_extension("bak");
    let mut number = 1;
    while backup.symlink_metadata().is_ok() {
        number += 1;
        backup = path.with_added_extension(format!("{number}.bak"));
    }
    draft.rename_to(&backup)?;
    Ok(backup)
}

fn write_beside_and_rename(
    path: &Path,
    write: impl FnOnce(Output) -> io::Result<()>,
) -> io::Result<()> {
    if super::archive_of(path).is_some() {
        return Err(io::Error::other(
            "it lies in a zip, which has to be unpacked first",
        ));
    }
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
        // Renaming over a device or a pipe would remove it.
        Some(old) if !old.is_file() => {
            return write_buffered(&File::options().write(true).open(path)?, write);
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        _ => {}
    }
    let target = behind_links(path)?;
    let folder = super::folder_of(&target);
    if !folder.is_dir() {
        return Err(io::Error::other(format!(
            "there is no folder {}",
            folder.display()
        )));
    }
    let draft = Temporary::new_in(folder)?;
    if let Some(old) = old {
        inherit(&draft.file, &old)?;
    }
    write_buffered(&draft.file, write)?;
    draft.file.sync_all()?;
    draft.rename_to(&target)?;
    // This makes the new name outlast a power cut. Not every system can do it, and the file is whole either way.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

fn inherit(draft: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member of its group may keep it in that group.
        let _ = fchown(draft, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(draft, None, Some(old.gid())));
    }
    draft.set_permissions(old.permissions())
}

fn write_buffered(file: &File, write: impl FnOnce(Output) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    write(&mut out)?;
    out.flush()
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
