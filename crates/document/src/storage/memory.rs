//! Files in memory, which know what has changed since the host last asked.
//!
//! All paths start at one root, which is also the working folder. Writing a file makes the folders on its way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::TryLockError;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::SystemTime;

use super::tree::ROOT;
use crate::live::locked;
use hedgerow_core::store::{FileKind, Files, Hold, OpenFile, Writer};

/// WebAssembly has 4 GiB, and the editor needs one of them for the largest map.
const MOST_BYTES: usize = 1 << 30;

#[derive(Clone, Debug, PartialEq)]
pub struct StoredFile {
    pub bytes: Arc<[u8]>,
    pub modified: SystemTime,
}

pub struct MemoryFiles {
    /// What this run of the editor is called. A lock is a file that holds the name of its holder.
    session: String,
    /// The editors that were running on the same storage when this one began.
    other_sessions: Vec<String>,
    date: fn() -> SystemTime,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    files: BTreeMap<PathBuf, StoredFile>,
    /// The folders that were made for their own sake. The host does not keep those that stay empty.
    folders: BTreeSet<PathBuf>,
    bytes: usize,
    changed: BTreeSet<PathBuf>,
    watches: Vec<Weak<Watch>>,
}

struct Watch {
    paths: Vec<PathBuf>,
    on_change: Mutex<Box<dyn Fn() + Send>>,
}

impl State {
    /// The files and the made folders that are at a path or lie anywhere under it.
    fn under<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let is_under = move |other: &&PathBuf| other.starts_with(path);
        let files = self.files.range(path.to_owned()..).map(|(file, _)| file);
        let folders = self.folders.range(path.to_owned()..);
        files
            .take_while(is_under)
            .chain(folders.take_while(is_under))
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        if self.files.contains_key(path) {
            return Some(FileKind::File);
        }
        let is_folder = path == Path::new(ROOT) || self.under(path).next().is_some();
        is_folder.then_some(FileKind::Folder)
    }

    fn refuse_file_on_the_way(&self, folder: &Path) -> io::Result<()> {
        if folder.ancestors().any(|way| self.files.contains_key(way)) {
            return Err(ErrorKind::NotADirectory.into());
        }
        Ok(())
    }
}

impl MemoryFiles {
    pub fn new(session: String, other_sessions: Vec<String>, date: fn() -> SystemTime) -> Self {
        Self {
            session,
            other_sessions,
            date,
            state: Mutex::default(),
        }
    }

    /// Takes in what the host has kept at a path, or what another editor has put there. That counts as no change, and
    /// gives way to a change that the host has not taken yet.
    pub fn restore(&self, path: &Path, file: Option<StoredFile>) {
        let path = self.resolved(path);
        if !locked(&self.state).changed.contains(&path) {
            self.set(&path, file);
        }
    }

    /// What has been written or removed since the last call.
    pub fn take_changes(&self) -> Vec<(PathBuf, Option<StoredFile>)> {
        let mut state = locked(&self.state);
        let changed = std::mem::take(&mut state.changed).into_iter();
        changed
            .map(|path| (path.clone(), state.files.get(&path).cloned()))
            .collect()
    }

    fn set(&self, path: &Path, file: Option<StoredFile>) {
        let mut state = locked(&self.state);
        state.bytes += file.as_ref().map_or(0, |new| new.bytes.len());
        let old = match file {
            Some(file) => state.files.insert(path.to_owned(), file),
            None => state.files.remove(path),
        };
        state.bytes -= old.map_or(0, |old| old.bytes.len());
        state.watches.retain(|watch| watch.strong_count() > 0);
        let watches: Vec<_> = state.watches.iter().filter_map(Weak::upgrade).collect();
        drop(state);
        // The watched path may lead into a zip, or be a folder that holds the file.
        let is_touched = |watched: &PathBuf| watched.starts_with(path) || path.starts_with(watched);
        for watch in watches.iter().filter(|it| it.paths.iter().any(is_touched)) {
            locked(&watch.on_change)();
        }
    }

    fn write(&self, path: &Path, bytes: Arc<[u8]>) -> io::Result<()> {
        let path = self.resolved(path);
        let mut state = locked(&self.state);
        if state.kind(&path) == Some(FileKind::Folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        state.refuse_file_on_the_way(path.parent().unwrap_or(&path))?;
        let freed = state.files.get(&path).map_or(0, |old| old.bytes.len());
        if state.bytes - freed + bytes.len() > MOST_BYTES {
            return Err(past_the_limit());
        }
        state.changed.insert(path.clone());
        drop(state);
        let modified = (self.date)();
        self.set(&path, Some(StoredFile { bytes, modified }));
        Ok(())
    }

    fn file(&self, path: &Path) -> io::Result<StoredFile> {
        let path = self.resolved(path);
        let state = locked(&self.state);
        match (state.files.get(&path), state.kind(&path)) {
            (Some(file), _) => Ok(file.clone()),
            (None, Some(_)) => Err(ErrorKind::IsADirectory.into()),
            (None, None) => Err(missing()),
        }
    }
}

fn missing() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file")
}

fn past_the_limit() -> io::Error {
    let cause = "all files together would be past the limit of 1 GiB";
    io::Error::new(ErrorKind::StorageFull, cause)
}

/// A file that is being written. It stops its writer before memory runs out.
struct Growing(Vec<u8>);

impl io::Write for Growing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_BYTES {
            return Err(past_the_limit());
        }
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Files for MemoryFiles {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        locked(&self.state).kind(&self.resolved(path))
    }

    fn resolved(&self, path: &Path) -> PathBuf {
        let mut resolved = PathBuf::from(ROOT);
        for component in path.components() {
            match component {
                Component::Normal(name) => resolved.push(name),
                Component::ParentDir => _ = resolved.pop(),
                Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
            }
        }
        resolved
    }

    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        let bytes = self.file(path)?.bytes;
        Ok(OpenFile {
            length: bytes.len() as u64,
            content: Box::new(Cursor::new(bytes)),
        })
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.resolved(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let resolved = self.resolved(folder);
        let state = locked(&self.state);
        if state.kind(&resolved) != Some(FileKind::Folder) {
            return Err(ErrorKind::NotADirectory.into());
        }
        let depth = resolved.iter().count();
        let names: BTreeSet<_> = state
            .under(&resolved)
            .filter_map(|path| path.iter().nth(depth))
            .collect();
        Ok(names.into_iter().map(|name| folder.join(name)).collect())
    }

    fn modified(&self, path: &Path) -> io::Result<SystemTime> {
        Ok(self.file(path)?.modified)
    }

    fn write_whole(&self, path: &Path, write: Writer) -> io::Result<()> {
        let mut content = Growing(Vec::new());
        write(&mut content)?;
        self.write(path, content.0.into())
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        if self.kind(to).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.write(to, self.file(from)?.bytes)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        let path = self.resolved(path);
        let mut state = locked(&self.state);
        state.refuse_file_on_the_way(&path)?;
        state.folders.insert(path);
        Ok(())
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        let path = self.resolved(file);
        let mut state = locked(&self.state);
        if state.folders.remove(&path) {
            return Ok(());
        }
        if !state.files.contains_key(&path) {
            return Err(missing());
        }
        state.changed.insert(path.clone());
        drop(state);
        self.set(&path, None);
        Ok(())
    }

    /// The lock lasts until its file is removed or its session ends. A page writes its recovery copies whenever it is
    /// hidden, and must not lose them to the page that the user has gone to.
    fn lock(&self, path: &Path) -> Result<Hold, TryLockError> {
        let holder = self.file(path).map(|file| file.bytes).unwrap_or_default();
        if self
            .other_sessions
            .iter()
            .any(|it| it.as_bytes() == &*holder)
        {
            return Err(TryLockError::WouldBlock);
        }
        let written = self.write(path, self.session.as_bytes().into());
        written.map_err(TryLockError::Error)?;
        Ok(Box::new(()))
    }

    fn watch(
        &self,
        paths: &[PathBuf],
        on_change: Box<dyn Fn() + Send>,
        _on_failure: &dyn Fn(io::Error),
    ) -> Option<Hold> {
        let watch = Arc::new(Watch {
            paths: paths.iter().map(|path| self.resolved(path)).collect(),
            on_change: Mutex::new(on_change),
        });
        locked(&self.state).watches.push(Arc::downgrade(&watch));
        Some(Box::new(watch))
    }
}
