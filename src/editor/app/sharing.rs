//! Links and zips: starting the work on them, and what the window does when it is over.

use std::path::PathBuf;

use super::Editor;
use crate::editor::commands::{Action, Command, FileCommand, View};
use crate::editor::dialogs::{ChoiceDialog, SiteDialog};
use hedgerow_core::store::Files;
use hedgerow_core::words::number;
use hedgerow_document::live::Task;
use hedgerow_document::open_level::{Loaded, Packed, Shared, unpack_link};
use hedgerow_formats::LinkView;

/// Few chats take a message that is longer than this.
const MOST_LETTERS_TO_SEND: usize = 32_000;

impl Editor {
    /// Opens the level in an address, or in its fragment with the `#`. Its files get a new folder, so nothing is replaced.
    pub fn open_link(&mut self, address: &str) {
        let (address, folder) = (address.to_owned(), self.shell.folder_for_links());
        self.share(move |files| Shared::Opened(unpack_link(files, &address, &folder)));
    }

    pub(super) fn make_link(&mut self) {
        let Some(site) = self.shell.site().or(self.preferences.site.clone()) else {
            let then = Command::File(FileCommand::CopyLink);
            self.show_dialog(SiteDialog::new(&self.preferences, Some(then)));
            return;
        };
        let view = LinkView {
            name: format!("{:?}", self.views().view),
            camera: self.views().canvas.camera.place(),
        };
        let parcel = self.workspace.parcel();
        self.share(move |files| Shared::Link(parcel.link(files, &site, view)));
    }

    pub(super) fn write_zip(&mut self, path: PathBuf) {
        let parcel = self.workspace.parcel();
        self.share(move |files| Shared::Zip(parcel.write_zip(files, path)));
    }

    fn share(&mut self, work: impl FnOnce(&dyn Files) -> Shared + Send + 'static) {
        let files = self.files();
        let task = self.workspace.workers().start(move |_| Some(work(files)));
        self.sharing.push(task);
    }

    pub(super) fn follow_sharing(&mut self) {
        // The tabs of the last visit come first, so that a link's level is the one left in view.
        if self.workspace.is_opening() {
            return;
        }
        for task in std::mem::take(&mut self.sharing) {
            let mut slot = Some(task);
            if let Some(shared) = Task::take(&mut slot) {
                self.take_shared(shared);
                self.ctx.request_repaint();
            }
            self.sharing.extend(slot);
        }
    }

    fn take_shared(&mut self, shared: Shared) {
        match shared {
            Shared::Link(Ok(Packed { result, warnings })) => match result {
                Some(address) if address.len() <= MOST_LETTERS_TO_SEND => {
                    self.copy_link(address, &warnings)
                }
                too_long => self.show_dialog(offer_of_a_zip(too_long, &warnings)),
            },
            Shared::Zip(Ok(Packed { result, warnings })) => {
                self.tell(format!("Packed {}.", result.display()), &warnings);
                self.download(&[result]);
            }
            Shared::Opened(Ok((loaded, view))) => self.show_linked(*loaded, &view),
            Shared::Link(Err(error)) => self.fail("No link was made", error),
            Shared::Zip(Err(error)) => self.fail("The level was not packed", error),
            Shared::Opened(Err(error)) => self.fail("The link could not be opened", error),
        }
    }

    pub(super) fn copy_link(&mut self, address: String, warnings: &[String]) {
        let mut news = format!("Copied a link of {} letters.", number(address.len()));
        if address.starts_with('#') {
            news += " It names no site, so it opens when it is pasted on the map.";
        }
        self.tell(news, warnings);
        self.ctx.copy_text(address);
    }

    fn tell(&mut self, news: String, warnings: &[String]) {
        if warnings.is_empty() {
            self.say(news);
        } else {
            self.warn(format!("{news} {}", warnings.join(" ")));
        }
    }

    fn show_linked(&mut self, loaded: Loaded, view: &LinkView) {
        if let Some(path) = &loaded.file.path {
            self.say(format!(
                "The link's level is now yours, as {}.",
                path.display()
            ));
        }
        self.workspace.add_loaded(loaded);
        if let Some(named) = View::ALL
            .into_iter()
            .find(|it| format!("{it:?}") == view.name)
        {
            self.run(Command::View(named));
        }
        if let Some(place) = view.camera {
            self.views_mut().canvas.camera.go_to(place);
        }
    }
}

/// `address` is the link, if a browser could still open it.
fn offer_of_a_zip(address: Option<String>, warnings: &[String]) -> ChoiceDialog {
    let cause = match &address {
        Some(address) => format!(
            "It has {} letters, and most chats would cut it short.",
            number(address.len())
        ),
        None => "This level and its art are more than an address can hold.".to_owned(),
    };
    let text = format!(
        "{cause} A zip holds the same, and opens when it is dropped on the editor. {}",
        warnings.join(" ")
    );
    let pack = Action::Command(Command::File(FileCommand::Pack));
    let dialog = ChoiceDialog::new("The link is too long", text.trim_end()).answer(
        "Pack as a zip…",
        "Choose where to write it.",
        pack,
    );
    match address {
        Some(address) => dialog.answer(
            "Copy it anyway",
            "A browser can open it.",
            Action::CopyLink(address),
        ),
        None => dialog,
    }
}
