//! The files that tests use: their own temporary folders, which no thread watches.
//!
//! A watch hears at once of what is written through [`FILES`]. A test that changes a file as another program would says
//! when the watches hear of it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use hedgerow_core::store::{FileKind, Files, Hold, OpenFile, Writer, folder_of};

pub const FILES: &dyn Files = &TestFiles;

struct TestFiles;

/// All tests share this list, and their folders keep them apart.
static WATCHES: Mutex<Vec<Watch>> = Mutex::new(Vec::new());

static UNWATCHABLE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

struct Watch {
    number: u64,
    paths: Vec<PathBuf>,
    on_change: Box<dyn Fn() + Send>,
}

/// Ends the watch of this number when it is dropped.
struct WatchHold(u64);

impl Drop for WatchHold {
    fn drop(&mut self) {
        WATCHES
            .lock()
            .unwrap()
            .retain(|watch| watch.number != self.0);
    }
}

/// Makes every later watch within a folder fail, as it does on a system that has reached its limit.
pub fn refuse_watches(folder: &Path) {
    UNWATCHABLE.lock().unwrap().push(FILES.resolved(folder));
}

/// Fires the watches on a file.
pub fn announce_change(path: &Path) {
    let path = FILES.resolved(path);
    for watch in WATCHES.lock().unwrap().iter() {
        if watch
            .paths
            .iter()
            .any(|own| *own == path || own == folder_of(&path))
        {
            (watch.on_change)();
        }
    }
}

impl Files for TestFiles {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        let metadata = path.metadata().ok()?;
        Some(if metadata.is_dir() {
            FileKind::Folder
        } else if metadata.is_file() {
            FileKind::File
        } else {
            FileKind::Stream
        })
    }

    fn resolved(&self, path: &Path) -> PathBuf {
        path.canonicalize()
            .unwrap_or_else(|_| match path.file_name() {
                Some(name) => self.resolved(folder_of(path)).join(name),
                None => path.to_owned(),
            })
    }

    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        let file = File::open(path)?;
        Ok(OpenFile {
            length: file.metadata()?.len(),
            content: Box::new(file),
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect()
    }

    fn modified(&self, path: &Path) -> io::Result<SystemTime> {
        path.metadata()?.modified()
    }

    fn write_whole(&self, path: &Path, write: Writer) -> io::Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        // Renaming over a device would remove it.
        if self.kind(path) == Some(FileKind::Stream) {
            return fs::write(path, bytes);
        }
        let draft = path.with_added_extension("draft");
        fs::write(&draft, bytes)?;
        fs::rename(draft, path)?;
        announce_change(path);
        Ok(())
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        io::copy(&mut File::open(from)?, &mut File::create_new(to)?).map(drop)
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
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let is_refused = |folder: &PathBuf| {
            paths
                .iter()
                .any(|path| self.resolved(path).starts_with(folder))
        };
        if UNWATCHABLE.lock().unwrap().iter().any(is_refused) {
            on_failure(io::Error::other("too many watches"));
            return None;
        }
        let number = STARTED.fetch_add(1, Ordering::Relaxed);
        let paths = paths.iter().map(|path| self.resolved(path)).collect();
        WATCHES.lock().unwrap().push(Watch {
            number,
            paths,
            on_change,
        });
        Some(Box::new(WatchHold(number)))
    }
}
