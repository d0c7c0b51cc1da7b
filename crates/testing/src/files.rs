//! The files that tests use: their own temporary folders, with nothing watched, so that a test says when to look again.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hedgerow_core::store::{FileKind, Files, Hold, OpenFile, Writer, folder_of};

pub const FILES: &dyn Files = &TestFiles;

struct TestFiles;

impl Files for TestFiles {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        let is_folder = path.metadata().ok()?.is_dir();
        Some(if is_folder {
            FileKind::Folder
        } else {
            FileKind::File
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
        let bytes = fs::read(path)?;
        Ok(OpenFile {
            length: bytes.len() as u64,
            content: Box::new(io::Cursor::new(bytes)),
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
        let draft = path.with_added_extension("draft");
        fs::write(&draft, bytes)?;
        fs::rename(draft, path)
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
}
