//! What the editor asks of the system round it and of its user: file dialogs, other programs, and the user's folders.
//!
//! The desktop implements [`Shell`], and so do the tests. Files themselves are reached through `store::Files`.

use std::io;
use std::path::{Path, PathBuf};

pub trait Shell {
    fn folders(&self) -> &Folders;

    /// What `~` stands for in a typed path.
    fn home(&self) -> Option<PathBuf>;

    /// Shows the system's file dialog, and returns at once. `reply` may be called on any thread, and is never called if
    /// the dialog never ends.
    fn choose_file(&self, request: FileRequest, reply: FileReply);

    /// Hands a file to the program that the user opens such files with, and returns at once.
    fn open_in_own_program(&self, file: &Path) -> io::Result<()>;
}

/// Where the editor keeps what is the user's own.
#[derive(Clone)]
pub struct Folders {
    pub config: PathBuf,
    pub state: PathBuf,
}

impl Folders {
    pub fn recovery(&self) -> PathBuf {
        self.state.join("recovery")
    }

    pub fn preferences(&self) -> PathBuf {
        self.config.join("preferences.json")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

#[derive(Debug, PartialEq, Eq)]
pub struct FileRequest {
    pub title: &'static str,
    pub access: Access,
    /// Where the dialog begins.
    pub folder: PathBuf,
    /// The name that is offered for a file to write.
    pub name: String,
}

pub type FileReply = Box<dyn FnOnce(FileChoice) + Send>;

pub enum FileChoice {
    Chosen(PathBuf),
    Cancelled,
    /// The system has no dialog to show, so the user has decided nothing.
    NotShown,
}
