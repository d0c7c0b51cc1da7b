//! Copies of unsaved work, kept where the next start finds them.
//!
//! A copy is an ordinary level file, whose first line is a comment on where it belongs. Its editor
//! holds a lock on a file beside it, which the system lets go of however the editor ends. Each open
//! level has a copy of its own, which a thread of its own writes. A drawing in a prefab's tab that
//! the level cannot hold yet is one more line of comment, after the first.

use std::fs::TryLockError;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use super::draft::UnfitDrawing;
use super::file::{LevelFile, rebased};
use crate::document::{Dice, prefab_draft};
use hedgerow_core::level::{Comments, Level, Text};
use hedgerow_core::store::{self, Error, Files, Hold};

/// How long a copy waits for further edits. With the time to write it, a crash loses less than five
/// seconds.
const PATIENCE: Duration = Duration::from_millis(1500);
const FIRST_LINE: &str = "// Unsaved work of ";
const DRAWING_LINE: &str = "// Unsaved drawing ";

#[derive(Clone, PartialEq)]
pub struct UnsavedWork {
    pub level: Level,
    pub file: LevelFile,
    pub drawings: Vec<UnfitDrawing>,
}

/// A drawing as its line of comment has it.
#[derive(Serialize, Deserialize)]
struct StoredDrawing {
    prefab: Text,
    cause: String,
    /// The draft as the text of a level.
    draft: String,
}

struct Writer {
    /// None asks for the copy to be removed.
    work: Sender<Option<UnsavedWork>>,
    failures: Receiver<Error>,
    thread: JoinHandle<()>,
}

pub struct Recovery {
    files: &'static dyn Files,
    copy: PathBuf,
    /// What the copy holds, or soon will.
    kept: Option<UnsavedWork>,
    writer: Option<Writer>,
}

impl Recovery {
    pub fn in_folder(files: &'static dyn Files, folder: &Path) -> Self {
        Self::at(
            files,
            folder.join(format!("{}.ron", Dice::default().id("level"))),
        )
    }

    fn at(files: &'static dyn Files, copy: PathBuf) -> Self {
        Self {
            files,
            copy,
            kept: None,
            writer: None,
        }
    }

    /// Has the copy follow the work.
    pub fn keep(&mut self, work: UnsavedWork) {
        if self.kept.as_ref() != Some(&work) || self.writer.is_none() {
            self.send(Some(work));
        }
    }

    /// The drawings that the copy holds.
    pub(super) fn drawings(&self) -> Vec<UnfitDrawing> {
        let work = self.kept.iter();
        work.flat_map(|work| work.drawings.clone()).collect()
    }

    pub fn remove(&mut self) {
        if self.kept.is_some() {
            self.send(None);
        }
    }

    fn send(&mut self, work: Option<UnsavedWork>) {
        self.kept.clone_from(&work);
        let writer = self.writer.get_or_insert_with(|| {
            let (work, works) = mpsc::channel();
            let (failure, failures) = mpsc::channel();
            let files = self.files;
            let copy = self.copy.clone();
            Writer {
                work,
                failures,
                thread: thread::spawn(move || follow(files, &copy, &works, &failure)),
            }
        });
        let _ = writer.work.send(work);
    }

    /// Brings the copy up to date at once, and lets go of it until the next [`Self::keep`].
    pub fn flush(&mut self) {
        if let Some(writer) = self.writer.take() {
            drop(writer.work);
            let _ = writer.thread.join();
        }
    }

    /// Why the copy could not be written, once for a run of failures.
    pub fn take_failure(&self) -> Option<Error> {
        self.writer.as_ref()?.failures.try_recv().ok()
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.flush();
    }
}

/// A copy whose editor has ended.
pub struct Orphan {
    files: &'static dyn Files,
    path: PathBuf,
    pub written: SystemTime,
    pub work: Result<UnsavedWork, Error>,
    _lock: Option<Hold>,
}

impl Orphan {
    /// The copies in a folder that no running editor holds, the newest first.
    pub fn all_in(files: &'static dyn Files, folder: &Path) -> Vec<Orphan> {
        let paths = files.list(folder).unwrap_or_default().into_iter();
        let mut orphans: Vec<Orphan> = paths
            .filter(|path| path.extension() == Some("ron".as_ref()))
            .filter_map(|path| Orphan::at(files, path))
            .collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.written));
        orphans
    }

    fn at(files: &'static dyn Files, path: PathBuf) -> Option<Orphan> {
        let lock = match lock(files, &path) {
            Err(TryLockError::WouldBlock) => return None,
            lock => lock.ok(),
        };
        Some(Orphan {
            files,
            written: files.modified(&path).ok()?,
            work: read(files, &path).map_err(|error| error.in_file(&path)),
            path,
            _lock: lock,
        })
    }

    pub fn discard(self) {
        remove_with_lock(self.files, &self.path);
    }

    /// Goes on with the same copy, so that the work is never without one.
    pub(super) fn adopt(self) -> Result<(UnsavedWork, Recovery), Error> {
        let Orphan {
            files,
            path,
            work,
            _lock,
            ..
        } = self;
        drop(_lock);
        let work = work?;
        let mut recovery = Recovery::at(files, path);
        recovery.keep(work.clone());
        Ok((work, recovery))
    }
}

fn lock(files: &dyn Files, copy: &Path) -> Result<Hold, TryLockError> {
    files.lock(&copy.with_extension("lock"))
}

fn remove_with_lock(files: &dyn Files, copy: &Path) {
    let _ = files.remove(copy);
    let _ = files.remove(&copy.with_extension("lock"));
}

/// The writer's thread.
fn follow(
    files: &dyn Files,
    copy: &Path,
    works: &Receiver<Option<UnsavedWork>>,
    failures: &Sender<Error>,
) {
    let _ = files.create_folder(store::folder_of(copy));
    let _lock = lock(files, copy);
    let mut has_failed = false;
    while let Ok(mut work) = works.recv() {
        let due = Instant::now() + PATIENCE;
        while Instant::now() < due
            && let Ok(later) = works.recv_timeout(due.saturating_duration_since(Instant::now()))
        {
            work = later;
        }
        let Some(work) = work else {
            let _ = files.remove(copy);
            continue;
        };
        let outcome = write(files, copy, &work);
        if let Err(error) = &outcome
            && !has_failed
        {
            let _ = failures.send(error.clone());
        }
        has_failed = outcome.is_err();
    }
    if !files.is_file(copy) {
        remove_with_lock(files, copy);
    }
}

fn write(files: &dyn Files, copy: &Path, work: &UnsavedWork) -> Result<(), Error> {
    let text = work
        .file
        .text_for(files, &work.level, store::folder_of(copy));
    // A path that is not text cannot be noted. The work then comes back untitled.
    let file = serde_json::to_string(&work.file).unwrap_or_default();
    store::replace(files, copy, store::Guard::NONE, |out| {
        writeln!(out, "{FIRST_LINE}{file}")?;
        for UnfitDrawing {
            prefab,
            cause,
            draft,
        } in &work.drawings
        {
            let stored = StoredDrawing {
                prefab: prefab.clone(),
                cause: cause.clone(),
                draft: draft.to_text() + &prefab_draft::signs_as_comments(draft),
            };
            writeln!(out, "{DRAWING_LINE}{}", serde_json::to_string(&stored)?)?;
        }
        out.write_all(text.as_bytes())
    })
}

fn read_drawing(line: &str) -> Result<UnfitDrawing, Error> {
    let damaged = |cause: String| Error::new(format!("a prefab's drawing is damaged: {cause}"));
    let stored: StoredDrawing =
        serde_json::from_str(line).map_err(|error| damaged(error.to_string()))?;
    let mut draft =
        Level::parse_unresolved(&stored.draft).map_err(|error| damaged(error.to_string()))?;
    if !prefab_draft::is_draft(&draft) {
        return Err(damaged("it is a level, and no drawing".to_owned()));
    }
    prefab_draft::read_signs(&mut draft, &stored.draft);
    Ok(UnfitDrawing {
        prefab: stored.prefab,
        cause: stored.cause,
        draft,
    })
}

fn read(files: &dyn Files, copy: &Path) -> Result<UnsavedWork, Error> {
    let text = store::decode_text(store::read_plain_file(files, copy)?)?;
    let level = Level::parse_unresolved(&text)?;
    let noted = text
        .strip_prefix(FIRST_LINE)
        .and_then(|rest| rest.split_once('\n'));
    let (note, mut level_text) = noted.unwrap_or(("", &text));
    let mut drawings = Vec::new();
    while let Some(rest) = level_text.strip_prefix(DRAWING_LINE)
        && let Some((line, rest)) = rest.split_once('\n')
    {
        drawings.push(read_drawing(line)?);
        level_text = rest;
    }
    let mut file = serde_json::from_str(note).unwrap_or_else(|_| LevelFile::untitled(files));
    file.comments = Comments::of(level_text);
    Ok(UnsavedWork {
        level: rebased(files, &level, store::folder_of(copy), &file.base),
        file,
        drawings,
    })
}
