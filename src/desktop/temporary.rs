//! The hidden files that new content is written to before it takes its name.
//!
//! None outlives its purpose. One is removed when it is dropped, or by [`remove_temporaries`] when a signal ends the
//! process. Its writer holds a lock on it, so one that nobody holds was left by a killed process, and the next process
//! that writes in its folder clears it away.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const PREFIX: &str = ".hedgerow-";
const SUFFIX: &str = ".tmp";

struct Register {
    in_use: BTreeSet<PathBuf>,
    cleared_folders: BTreeSet<PathBuf>,
    is_ending: bool,
}

fn register() -> MutexGuard<'static, Register> {
    static REGISTER: Mutex<Register> = Mutex::new(Register {
        in_use: BTreeSet::new(),
        cleared_folders: BTreeSet::new(),
        is_ending: false,
    });
    REGISTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the files that are being written, and lets no more be begun. For a process that is about to end.
pub fn remove_temporaries() {
    let mut register = register();
    register.is_ending = true;
    for path in &register.in_use {
        let _ = fs::remove_file(path);
    }
}

pub struct Temporary {
    pub file: File,
    path: PathBuf,
}

impl Temporary {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        let is_first_here = register().cleared_folders.insert(folder.to_owned());
        if is_first_here {
            clear_abandoned(folder);
        }
        let mut register = register();
        if register.is_ending {
            return Err(io::Error::other("the program is ending"));
        }
        // Created like any other file, so that the user's umask applies.
        let (file, path) = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder, |at| File::create_new(at))?
            .keep()?;
        // Where the file system has no locks, no file counts as abandoned either.
        let _ = file.try_lock();
        register.in_use.insert(path.clone());
        Ok(Self { file, path })
    }

    pub fn rename_to(self, target: &Path) -> io::Result<()> {
        patiently(|| fs::rename(&self.path, target), is_held_by_another)
    }
}

/// On Windows, a virus scanner or an indexer holds a file that has just been written, for a moment.
fn is_held_by_another(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION)
        )
}

/// Tries again for up to two seconds, for as long as the failure is one that passes.
fn patiently(
    mut attempt: impl FnMut() -> io::Result<()>,
    will_pass: impl Fn(&io::Error) -> bool,
) -> io::Result<()> {
    for _ in 0..40 {
        match attempt() {
            Err(error) if will_pass(&error) => std::thread::sleep(Duration::from_millis(50)),
            outcome => return outcome,
        }
    }
    attempt()
}

impl Drop for Temporary {
    fn drop(&mut self) {
        // After a rename there is nothing left to remove.
        let _ = fs::remove_file(&self.path);
        register().in_use.remove(&self.path);
    }
}

fn clear_abandoned(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else {
        return;
    };
    for entry in entries.flatten() {
        if is_abandoned(&entry).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(entry: &fs::DirEntry) -> io::Result<bool> {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    if !name.starts_with(PREFIX) || !name.ends_with(SUFFIX) {
        return Ok(false);
    }
    let metadata = entry.metadata()?;
    // A writer takes its lock before it writes a byte, but a moment after it has made the file.
    let age = metadata.modified()?.elapsed().unwrap_or_default();
    let may_be_new = metadata.len() == 0 && age < Duration::from_secs(10);
    Ok(metadata.is_file() && !may_be_new && File::open(entry.path())?.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_failure_that_passes_is_waited_out() {
        for (will_pass, tries) in [(true, 3), (false, 1)] {
            let mut tried = 0;
            let free_at_the_third_try = || {
                tried += 1;
                match tried {
                    3 => Ok(()),
                    _ => Err(io::Error::other("held")),
                }
            };
            let outcome = patiently(free_at_the_third_try, |_| will_pass);
            assert_eq!((outcome.is_ok(), tried), (will_pass, tries));
        }
    }
}
