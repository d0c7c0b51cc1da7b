//! Copies of unsaved work, kept where the next start finds them.
//!
//! A copy is an ordinary level file, whose first line is a comment on where it belongs. Its editor
//! holds a lock on a file beside it, which the system lets go of however the editor ends. Each open
//! level has a copy of its own, which a worker writes. A drawing in a prefab's tab that
//! the level cannot hold yet is one more line of comment, after the first. So are the rules in a
//! theme's tab.

use std::fs::TryLockError;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::draft::UnfitDrawing;
use super::file::{LevelFile, rebased};
use super::rules_file::RulesFile;
use crate::document::{Dice, Draft};
use crate::live::{Task, Workers, locked};
use hedgerow_art::rules::Rulebook;
use hedgerow_core::level::{Comments, Level, Text};
use hedgerow_core::pause;
use hedgerow_core::store::{self, Error, Files, Hold};

/// How long a copy waits for further edits. With the time to write it, a crash loses less than five
/// seconds.
const PATIENCE: Duration = Duration::from_millis(1500);
const FIRST_LINE: &str = "// Unsaved work of ";
const RULES_LINE: &str = "// Unsaved rules ";
const DRAWING_LINE: &str = "// Unsaved drawing ";

#[derive(Clone, PartialEq)]
pub struct UnsavedWork {
    pub level: Level,
    pub file: LevelFile,
    pub drawings: Vec<UnfitDrawing>,
    /// With these, the work is that of a theme's tab, and the level only what it showed.
    pub rules: Option<UnsavedRules>,
}

#[derive(Clone, PartialEq)]
pub struct UnsavedRules {
    pub file: RulesFile,
    pub book: Arc<Rulebook>,
}

/// A drawing as its line of comment has it.
#[derive(Serialize, Deserialize)]
struct StoredDrawing {
    prefab: Text,
    cause: String,
    /// The draft as the text of a level.
    draft: String,
}

/// What is to be done with the copy.
enum Order {
    Write(Box<UnsavedWork>),
    Remove,
}

/// What the editor shares with the workers that write one copy.
struct Writer {
    files: &'static dyn Files,
    copy: PathBuf,
    /// The newest order, until a worker takes it. While there is one, a worker is on its way.
    order: Mutex<Option<Order>>,
    /// A worker holds this from taking an order until it is carried out, so that orders keep their sequence.
    state: Mutex<WriterState>,
    failures: Sender<Error>,
}

#[derive(Default)]
struct WriterState {
    lock: Option<Hold>,
    has_failed: bool,
}

pub struct Recovery {
    workers: Workers,
    writer: Arc<Writer>,
    failures: Receiver<Error>,
    /// What the copy holds, or soon will.
    kept: Option<UnsavedWork>,
    /// The last worker that was sent since the copy was flushed.
    task: Option<Task<()>>,
}

impl Recovery {
    pub fn in_folder(workers: &Workers, folder: &Path) -> Self {
        let name = format!("{}.ron", Dice::unforeseen(workers.date()).id("level"));
        Self::at(workers, folder.join(name), None)
    }

    fn at(workers: &Workers, copy: PathBuf, lock: Option<Hold>) -> Self {
        let (failure, failures) = mpsc::channel();
        let writer = Writer {
            files: workers.files(),
            copy,
            order: Mutex::new(None),
            state: Mutex::new(WriterState {
                lock,
                has_failed: false,
            }),
            failures: failure,
        };
        Self {
            workers: workers.clone(),
            writer: Arc::new(writer),
            failures,
            kept: None,
            task: None,
        }
    }

    /// Has the copy follow the work.
    pub fn keep(&mut self, work: UnsavedWork) {
        if self.kept.as_ref() != Some(&work) || self.task.is_none() {
            self.send(Order::Write(Box::new(work.clone())));
            self.kept = Some(work);
        }
    }

    /// The drawings that the copy holds.
    pub(super) fn drawings(&self) -> Vec<UnfitDrawing> {
        let work = self.kept.iter();
        work.flat_map(|work| work.drawings.clone()).collect()
    }

    pub fn remove(&mut self) {
        if self.kept.is_some() {
            self.send(Order::Remove);
            self.kept = None;
        }
    }

    fn send(&mut self, order: Order) {
        if self.kept.is_some() && self.task.is_none() {
            // A flush has left the copy without a lock, so another editor could take it for an orphan.
            self.writer.hold(&mut locked(&self.writer.state));
        }
        let is_on_its_way = locked(&self.writer.order).replace(order).is_some();
        if !is_on_its_way {
            let writer = self.writer.clone();
            self.task = Some(self.workers.start_after(PATIENCE, move |_| {
                // It holds a lock, and the editor must be able to wait for it.
                pause::never(|| writer.carry_out_order());
                None
            }));
        }
    }

    /// Brings the copy up to date at once, and lets go of it until the next [`Self::keep`].
    pub fn flush(&mut self) {
        if let Some(task) = self.task.take() {
            task.wait(Duration::MAX);
            self.writer.let_go();
        }
    }

    /// Why the copy could not be written, once for a run of failures.
    pub fn take_failure(&self) -> Option<Error> {
        self.failures.try_recv().ok()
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
    lock: Option<Hold>,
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
            lock,
        })
    }

    pub fn discard(self) {
        remove_with_lock(self.files, &self.path);
    }

    /// Goes on with the same copy, so that the work is never without one.
    pub(super) fn adopt(self, workers: &Workers) -> Result<(UnsavedWork, Recovery), Error> {
        let work = self.work?;
        let mut recovery = Recovery::at(workers, self.path, self.lock);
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

impl Writer {
    fn hold(&self, state: &mut WriterState) {
        if state.lock.is_none() {
            let _ = self.files.create_folder(store::folder_of(&self.copy));
            state.lock = lock(self.files, &self.copy).ok();
        }
    }

    fn carry_out_order(&self) {
        let mut state = locked(&self.state);
        let order = locked(&self.order).take();
        match order {
            Some(Order::Write(work)) => self.write(&mut state, &work),
            Some(Order::Remove) => drop(self.files.remove(&self.copy)),
            None => {}
        }
    }

    fn write(&self, state: &mut WriterState, work: &UnsavedWork) {
        self.hold(state);
        let failure = write(self.files, &self.copy, work).err();
        let had_failed = std::mem::replace(&mut state.has_failed, failure.is_some());
        if let Some(error) = failure
            && !had_failed
        {
            let _ = self.failures.send(error);
        }
    }

    fn let_go(&self) {
        let mut state = locked(&self.state);
        if !self.files.is_file(&self.copy) {
            remove_with_lock(self.files, &self.copy);
        }
        state.lock = None;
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
        if let Some(rules) = &work.rules {
            let stored = serde_json::to_string(&(&rules.file, rules.book.to_string()))?;
            writeln!(out, "{RULES_LINE}{stored}")?;
        }
        for UnfitDrawing {
            prefab,
            cause,
            draft,
        } in &work.drawings
        {
            let stored = StoredDrawing {
                prefab: prefab.clone(),
                cause: cause.clone(),
                draft: draft.to_text(),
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
    let draft = Draft::from_text(&stored.draft).map_err(damaged)?;
    Ok(UnfitDrawing {
        prefab: stored.prefab,
        cause: stored.cause,
        draft,
    })
}

fn read_rules(line: &str) -> Result<UnsavedRules, Error> {
    let damaged = |cause: String| Error::new(format!("a theme's rules are damaged: {cause}"));
    let (file, text): (RulesFile, String) =
        serde_json::from_str(line).map_err(|error| damaged(error.to_string()))?;
    let book = Rulebook::parse(&text).map_err(|error| damaged(error.to_string()))?;
    Ok(UnsavedRules {
        file,
        book: Arc::new(book),
    })
}

fn read(files: &dyn Files, copy: &Path) -> Result<UnsavedWork, Error> {
    let text = store::read_plain_text(files, copy)?;
    let level = Level::parse_unresolved(&text)?;
    let noted = text
        .strip_prefix(FIRST_LINE)
        .and_then(|rest| rest.split_once('\n'));
    let (note, mut level_text) = noted.unwrap_or(("", &text));
    let mut rules = None;
    if let Some(rest) = level_text.strip_prefix(RULES_LINE)
        && let Some((line, rest)) = rest.split_once('\n')
    {
        rules = Some(read_rules(line)?);
        level_text = rest;
    }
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
        rules,
    })
}
