//! The disk, as far as a game needs it to load a level and its art.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use hedgerow_core::store::{FileKind, Files, OpenFile, folder_of};

pub struct ReadOnlyDisk;

impl Files for ReadOnlyDisk {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        let metadata = path.metadata().ok()?;
        Some(if metadata.is_file() {
            FileKind::File
        } else if metadata.is_dir() {
            FileKind::Folder
        } else {
            FileKind::Stream
        })
    }

    fn resolved(&self, path: &Path) -> PathBuf {
        match (dunce::canonicalize(path), path.file_name()) {
            (Ok(resolved), _) => resolved,
            (Err(_), Some(name)) => self.resolved(folder_of(path)).join(name),
            // The system cannot go up from a folder that lies in a zip, or that is not there.
            (Err(_), None) if path.ends_with("..") => {
                let mut resolved = self.resolved(folder_of(path));
                resolved.pop();
                resolved
            }
            (Err(_), None) => path.to_owned(),
        }
    }

    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        let file = File::open(path)?;
        Ok(OpenFile {
            length: file.metadata()?.len(),
            content: Box::new(file),
        })
    }
}
