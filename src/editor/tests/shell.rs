//! A shell whose file dialogs the test answers.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use hedgerow_document::shell::{Abilities, FileChoice, FileReply, FileRequest, Folders, Shell};

pub struct TestShell {
    folders: Folders,
    abilities: Abilities,
    home: PathBuf,
    dialogs: RefCell<Vec<(FileRequest, FileReply)>>,
    /// The files that were handed to other programs.
    pub handed_over: RefCell<Vec<PathBuf>>,
    /// The next file that is handed over fails with this error.
    pub refusal: RefCell<Option<std::io::Error>>,
}

impl TestShell {
    pub fn new(folders: Folders, home: &Path, abilities: Abilities) -> Self {
        Self {
            folders,
            abilities,
            home: home.to_owned(),
            dialogs: RefCell::default(),
            handed_over: RefCell::default(),
            refusal: RefCell::default(),
        }
    }

    /// Ends the newest dialog, and returns what it had asked for.
    #[track_caller]
    pub fn answer(&self, choice: FileChoice) -> FileRequest {
        let (request, reply) = self.dialogs.borrow_mut().pop().expect("a dialog is open");
        reply(choice);
        request
    }
}

impl Shell for TestShell {
    fn folders(&self) -> &Folders {
        &self.folders
    }

    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn site(&self) -> Option<String> {
        (!self.abilities.quits).then(|| "https://example.org/hedgerow/".to_owned())
    }

    fn folder_for_links(&self) -> PathBuf {
        self.home.join("links")
    }

    fn home(&self) -> Option<PathBuf> {
        Some(self.home.clone())
    }

    fn open_in_own_program(&self, file: &Path) -> std::io::Result<()> {
        if let Some(error) = self.refusal.take() {
            return Err(error);
        }
        self.handed_over.borrow_mut().push(file.to_owned());
        Ok(())
    }

    fn choose_file(&self, request: FileRequest, reply: FileReply) {
        self.dialogs.borrow_mut().push((request, reply));
    }
}
