//! What the editor asks of the system round it and of its user: file dialogs, other programs, and the user's folders.
//!
//! The desktop implements [`Shell`], and so do the tests. Files themselves are reached through `store::Files`.

use std::io;
use std::path::{Path, PathBuf};

use crate::storage::Download;

pub trait Shell {
    fn folders(&self) -> &Folders;

    fn abilities(&self) -> Abilities;

    /// The address that links lead to, if the editor is running at one. Otherwise the user is asked for it.
    fn site(&self) -> Option<String>;

    /// Where the files of each link that is opened get a new folder.
    fn folder_for_links(&self) -> PathBuf;

    /// What `~` stands for in a typed path.
    fn home(&self) -> Option<PathBuf>;

    /// Shows the system's file dialog, and returns at once. `reply` may be called on any thread, and is never called if
    /// the dialog never ends.
    fn choose_file(&self, request: FileRequest, reply: FileReply);

    /// Hands a file to the program that the user opens such files with, and returns at once.
    fn open_in_own_program(&self, file: &Path) -> io::Result<()>;

    /// None where the files lie on the user's own disk.
    fn storage(&self) -> Option<&dyn Storage> {
        None
    }
}

/// Where a host keeps files that its user cannot reach with other programs, and the ways in and out of it.
pub trait Storage {
    /// It ends the sentence "Your work is kept in…".
    fn place(&self) -> &'static str;

    /// Sentences on what that means for the user.
    fn caveat(&self) -> &'static str;

    /// A sentence on why changes are not being kept, for as long as that is so.
    fn fault(&self) -> Option<String>;

    /// Asks for files from the user's computer, and returns at once. `reply` gets the chief of them once they are
    /// stored, and is never called if the user cancels.
    fn ask_for(&self, request: BringRequest, reply: FileReply);

    fn hand_out(&self, download: Download);
}

#[derive(Debug, PartialEq, Eq)]
pub struct BringRequest {
    /// Whether the user chooses a folder, or else files.
    pub is_folder: bool,
    /// The folder to put them in, as `storage::bring_in` takes it.
    pub into: Option<PathBuf>,
}

/// What differs between hosts. The editor leaves out the commands that its host cannot run.
#[derive(Clone, Copy)]
pub struct Abilities {
    /// Whether the editor can end itself.
    pub quits: bool,
    /// Whether [`Shell::open_in_own_program`] can work.
    pub opens_programs: bool,
    /// Whether the user is asked before unsaved work comes back at the start. A page ends at every reload, so it is not.
    pub offers_recovery: bool,
    /// The keys that the editor does not get, written as in the table of commands.
    pub kept_keys: &'static [&'static str],
}

impl Abilities {
    pub const DESKTOP: Self = Self {
        quits: true,
        opens_programs: true,
        offers_recovery: true,
        kept_keys: &[],
    };

    /// A page cannot claim the keys for a browser's windows and tabs, and leaves it full screen and the developer's
    /// tools. It does claim F5, Ctrl+R and Ctrl with a digit, so that they mean what they do on a desktop.
    pub const BROWSER: Self = Self {
        quits: false,
        opens_programs: false,
        offers_recovery: false,
        kept_keys: &[
            "Ctrl+N",
            "Ctrl+Shift+N",
            "Ctrl+T",
            "Ctrl+Shift+T",
            "Ctrl+W",
            "Ctrl+Shift+W",
            "Ctrl+Q",
            "Ctrl+Shift+Q",
            "Ctrl+Tab",
            "Ctrl+Shift+Tab",
            "Alt+Tab",
            "Alt+Shift+Tab",
            "Ctrl+PageUp",
            "Ctrl+PageDown",
            // Firefox opens a private window.
            "Ctrl+Shift+P",
            "F11",
            "F12",
        ],
    };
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
