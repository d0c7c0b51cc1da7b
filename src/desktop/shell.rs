//! The desktop's file dialogs, and the folders that it gives its user.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use hedgerow_core::store;
use hedgerow_document::shell::{
    Abilities, Access, FileChoice, FileReply, FileRequest, Folders, Shell,
};

/// `rfd` answers alike when its dialog is cancelled and when it cannot show one. A dialog that ends sooner than this
/// without a file cannot have been seen.
const A_GLANCE: Duration = Duration::from_millis(700);

pub struct DesktopShell {
    folders: Folders,
    /// What each file dialog starts from.
    dialog: rfd::FileDialog,
}

impl DesktopShell {
    pub fn new(folders: Folders) -> Self {
        let dialog = rfd::FileDialog::new();
        Self { folders, dialog }
    }

    pub fn of_user() -> Self {
        Self::new(match directories::ProjectDirs::from("", "", "hedgerow") {
            Some(user) => Folders {
                config: user.config_dir().to_owned(),
                state: user.state_dir().unwrap_or(user.data_local_dir()).to_owned(),
            },
            None => Folders {
                config: ".hedgerow".into(),
                state: ".hedgerow".into(),
            },
        })
    }

    /// Makes each file dialog a child of a window.
    pub fn over(mut self, window: &(impl HasWindowHandle + HasDisplayHandle)) -> Self {
        self.dialog = self.dialog.set_parent(window);
        self
    }
}

impl Shell for DesktopShell {
    fn folders(&self) -> &Folders {
        &self.folders
    }

    fn abilities(&self) -> Abilities {
        Abilities::DESKTOP
    }

    fn site(&self) -> Option<String> {
        None
    }

    fn folder_for_links(&self) -> PathBuf {
        self.folders.state.join("links")
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn open_in_own_program(&self, file: &Path) -> io::Result<()> {
        // Linux desktops often take a map for plain XML or JSON, and would show it in a browser.
        let is_for_tiled = cfg!(target_os = "linux") && store::has_extension(file, &["tmx", "tmj"]);
        if is_for_tiled && open::with_detached(file, "tiled").is_ok() {
            return Ok(());
        }
        open::that_detached(file)
    }

    fn choose_file(&self, request: FileRequest, reply: FileReply) {
        let dialog = self
            .dialog
            .clone()
            .set_title(request.title)
            .set_directory(request.folder);
        std::thread::spawn(move || {
            let start = Instant::now();
            let path = match request.access {
                Access::Read => dialog.pick_file(),
                Access::Write => dialog.set_file_name(request.name).save_file(),
            };
            reply(match path {
                Some(path) => FileChoice::Chosen(path),
                None if start.elapsed() > A_GLANCE => FileChoice::Cancelled,
                None => FileChoice::NotShown,
            });
        });
    }
}
