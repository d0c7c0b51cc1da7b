use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::Error;
use super::error::refused;

/// Where the new content of a file is written.
pub type Output<'a> = &'a mut dyn Write;

/// Replaces a file whole or not at all: the content goes to a file beside it, which then takes its name.
///
/// A symbolic link is followed and permissions are kept, as is the owner where the system allows.
pub fn replace(path: &Path, write: impl FnOnce(Output) -> io::Result<()>) -> Result<(), Error> {
    write_beside_and_rename(path, write).map_err(|error| refused("write it", path, &error))
}

pub fn replace_with_bytes(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, |out| out.write_all(bytes))
}

fn write_beside_and_rename(
    path: &Path,
    write: impl FnOnce(Output) -> io::Result<()>,
) -> io::Result<()> {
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
    // Created like any other file, so that the user's umask applies.
    let draft = tempfile::Builder::new()
        .prefix(".hedgerow-")
        .suffix(".tmp")
        .make_in(folder, |at| File::create_new(at))?;
    if let Some(old) = old {
        inherit(draft.as_file(), &old)?;
    }
    write_buffered(draft.as_file(), write)?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(|failure| failure.error)?;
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
