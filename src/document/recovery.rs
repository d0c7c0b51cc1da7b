//! Copies of unsaved work, kept where the next start finds them.
//!
//! A copy is an ordinary level file, whose first line is a comment on where it belongs. Its editor holds a lock
//! on a file beside it, which the system lets go of however the editor ends.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use super::home::rebased;
use super::{Dice, Home};
use crate::level::Level;
use crate::store::{self, Error};

/// How long a copy waits for further edits. With the time to write it, a crash loses less than five seconds.
const PATIENCE: Duration = Duration::from_millis(1500);
const HOME_LINE: &str = "// Unsaved work of ";

/// The level and its home, or none when nothing is unsaved.
type Work = Option<(Level, Home)>;

pub struct Recovery {
    copy: PathBuf,
    kept: Work,
    worker: Option<(Sender<Work>, JoinHandle<()>)>,
    failure: Arc<Mutex<Option<Error>>>,
}

/// A copy whose editor has ended.
pub struct Orphan {
    pub path: PathBuf,
    pub written: SystemTime,
    pub work: Result<(Level, Home), Error>,
    _lock: Option<File>,
}

fn lock(copy: &Path) -> Result<File, fs::TryLockError> {
    let file = File::create(copy.with_extension("lock")).map_err(fs::TryLockError::Error)?;
    file.try_lock().map(|()| file)
}

fn remove(copy: &Path) {
    let _ = (
        fs::remove_file(copy),
        fs::remove_file(copy.with_extension("lock")),
    );
}

impl Recovery {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            copy: folder.join(format!("{}.ron", Dice::default().id("level"))),
            kept: None,
            worker: None,
            failure: Arc::default(),
        }
    }

    /// Has the copy follow the work, on a thread of its own.
    pub fn keep(&mut self, work: Option<(&Level, &Home)>) {
        if work == self.kept.as_ref().map(|(level, home)| (level, home)) {
            return;
        }
        self.kept = work.map(|(level, home)| (level.clone(), home.clone()));
        let (sender, _) = self.worker.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            let (copy, failure) = (self.copy.clone(), self.failure.clone());
            (
                sender,
                thread::spawn(move || follow(&copy, &receiver, &failure)),
            )
        });
        let _ = sender.send(self.kept.clone());
    }

    /// Brings the copy up to date at once, and lets go of it until the next [`Self::keep`].
    pub fn flush(&mut self) {
        self.kept = None;
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            let _ = thread.join();
        }
    }

    /// Why the last copy could not be written, once.
    pub fn take_failure(&self) -> Option<Error> {
        self.failure.lock().ok()?.take()
    }

    /// The copies in a folder that no running editor holds, the newest first.
    pub fn orphans(folder: &Path) -> Vec<Orphan> {
        let files = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let orphan = |path: PathBuf| {
            let lock = match lock(&path) {
                Err(fs::TryLockError::WouldBlock) => return None,
                lock => lock.ok(),
            };
            Some(Orphan {
                written: path.metadata().ok()?.modified().ok()?,
                work: read(&path),
                path,
                _lock: lock,
            })
        };
        let mut orphans: Vec<Orphan> = files
            .filter(|path| path.extension() == Some("ron".as_ref()))
            .filter_map(orphan)
            .collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.written));
        orphans
    }

    /// Goes on with an orphan's copy as this editor's own, so that the work is never without one.
    pub fn adopt(&mut self, orphan: Orphan) {
        self.keep(None);
        self.flush();
        let Orphan { path, work, .. } = { orphan };
        self.copy = path;
        self.keep(work.as_ref().ok().map(|(level, home)| (level, home)));
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Orphan {
    pub fn discard(self) {
        remove(&self.path);
    }
}

fn follow(copy: &Path, works: &mpsc::Receiver<Work>, failure: &Mutex<Option<Error>>) {
    let _ = fs::create_dir_all(store::folder_of(copy));
    let (_lock, mut has_failed) = (lock(copy), false);
    while let Ok(mut work) = works.recv() {
        let due = Instant::now() + PATIENCE;
        while let Some(later) = due
            .checked_duration_since(Instant::now())
            .and_then(|left| works.recv_timeout(left).ok())
        {
            work = later;
        }
        if work.is_none() {
            let _ = fs::remove_file(copy);
        }
        let outcome = work.map_or(Ok(()), |(level, home)| write(copy, &level, &home));
        if let (Err(error), false, Ok(mut failure)) = (&outcome, has_failed, failure.lock()) {
            *failure = Some(error.clone());
        }
        has_failed = outcome.is_err();
    }
    if !copy.exists() {
        remove(copy);
    }
}

fn write(copy: &Path, level: &Level, home: &Home) -> Result<(), Error> {
    let text = rebased(level, &home.base, store::folder_of(copy)).to_text();
    // A path that is not text cannot be noted. The work then comes back untitled.
    let home = serde_json::to_string(home).unwrap_or_default();
    store::replace(copy, |out| write!(out, "{HOME_LINE}{home}\n{text}"))
}

fn read(copy: &Path) -> Result<(Level, Home), Error> {
    let text = store::read_plain_file(copy)
        .and_then(store::decode_text)
        .map_err(|error| error.in_file(copy))?;
    let level: Level = text.parse().map_err(|error: Error| error.in_file(copy))?;
    let noted = text
        .lines()
        .next()
        .and_then(|line| serde_json::from_str(line.strip_prefix(HOME_LINE)?).ok());
    let home = noted.unwrap_or_else(Home::untitled);
    Ok((rebased(&level, store::folder_of(copy), &home.base), home))
}
