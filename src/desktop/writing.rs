//! Writing to the disk so that no file is ever seen half written: the content goes to a file beside it, which then takes
//! its name.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use hedgerow_core::store::{Writer, folder_of};

use super::temporary::Temporary;

pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if to.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let mut old = File::open(from)?;
    let mut draft = Temporary::new_in(folder_of(to))?;
    inherit(&draft.file, &old.metadata()?)?;
    io::copy(&mut old, &mut draft.file)?;
    draft.file.sync_all()?;
    draft.rename_to(to)
}

/// A symbolic link is followed and permissions are kept, as is the owner where the system allows.
pub fn write_whole(path: &Path, write: Writer) -> io::Result<()> {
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
    let folder = folder_of(&target);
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

fn write_buffered(file: &File, write: Writer) -> io::Result<()> {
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
