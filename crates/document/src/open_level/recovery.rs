//! Copies of unsaved work, kept where the next start finds them.
//!
//! Each open level has a copy of its own, which a worker writes in the form that `recovery_file` gives it. Its editor holds
//! a lock on a file beside it, which the system lets go of however the editor ends.

use std::fs::TryLockError;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::draft::UnfitDrawing;
use super::recovery_file::{self, UnsavedWork};
use crate::document::Dice;
use crate::live::{Task, Workers, locked};
use hedgerow_core::pause;
use hedgerow_core::store::{self, Error, Files, Hold};

/// How long a copy waits for further edits. With the time to write it, a crash loses less than five
/// seconds.
const PATIENCE: Duration = Duration::from_millis(1500);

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
                // The worker holds a lock and the editor must be able to wait for it, so it is never suspended.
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
        let failure = recovery_file::write(self.files, &self.copy, work).err();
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

fn read(files: &dyn Files, copy: &Path) -> Result<UnsavedWork, Error> {
    let text = store::read_plain_text(files, copy)?;
    recovery_file::parse(files, copy, &text)
}
