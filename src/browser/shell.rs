//! What a browser can do for the editor's user, and the ways in and out of its storage.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

use super::page::Page;
use hedgerow_document::shell::{
    Abilities, BringRequest, FileChoice, FileReply, FileRequest, Folders, Shell, Storage,
};
use hedgerow_document::storage::{Download, OWN_FOLDER, ROOT};

pub struct BrowserShell {
    page: Page,
    folders: Folders,
    abilities: Abilities,
    /// What the browser's dialog was last opened for.
    request: RefCell<Option<(BringRequest, FileReply)>>,
}

impl BrowserShell {
    /// After a fault the user is asked about unsaved work, since opening it may be what caused the fault.
    pub fn new(page: Page, is_after_fault: bool) -> Self {
        Self {
            page,
            folders: Self::own_folders(),
            abilities: Abilities {
                offers_recovery: is_after_fault,
                ..Abilities::BROWSER
            },
            request: RefCell::default(),
        }
    }

    pub fn own_folders() -> Folders {
        Folders {
            config: OWN_FOLDER.into(),
            state: OWN_FOLDER.into(),
        }
    }

    pub fn take_request(&self) -> Option<(BringRequest, FileReply)> {
        self.request.take()
    }
}

impl Shell for BrowserShell {
    fn folders(&self) -> &Folders {
        &self.folders
    }

    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn home(&self) -> Option<PathBuf> {
        Some(ROOT.into())
    }

    /// The browser's dialog cannot show the stored files.
    fn choose_file(&self, _: FileRequest, reply: FileReply) {
        reply(FileChoice::NotShown);
    }

    fn open_in_own_program(&self, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn site(&self) -> Option<String> {
        Some(self.page.address())
    }

    fn folder_for_links(&self) -> PathBuf {
        Path::new(ROOT).join("links")
    }

    fn storage(&self) -> Option<&dyn Storage> {
        Some(self)
    }
}

impl Storage for BrowserShell {
    fn place(&self) -> &'static str {
        "this browser"
    }

    fn caveat(&self) -> &'static str {
        "No server has it, and no other browser or computer. Clearing the site's data erases it, and so does closing \
         a private window, so download what you would miss."
    }

    fn fault(&self) -> Option<String> {
        self.page.storage_fault()
    }

    fn ask_for(&self, request: BringRequest, reply: FileReply) {
        self.page.ask_for_files(request.is_folder);
        self.request.replace(Some((request, reply)));
    }

    fn hand_out(&self, download: Download) {
        self.page
            .download(&download.name, download.bytes[..].into());
    }
}
