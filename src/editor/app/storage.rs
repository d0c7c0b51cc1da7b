//! For a host that has a storage of its own: downloads of files and exports, deleting, and telling when the storage fails.

use std::path::{Path, PathBuf};

use super::Editor;
use super::storage_state::RunningExport;
use crate::editor::commands::{Action, Command, FileCommand};
use crate::editor::dialogs::ChoiceDialog;
use hedgerow_document::live::Task;
use hedgerow_document::open_level::ExportTarget;
use hedgerow_document::storage;

impl Editor {
    pub(super) fn export(&mut self, target: ExportTarget) {
        let export = RunningExport {
            tab: self.workspace.active().id,
            map: self.files().resolved(Path::new(&target.path)),
            began: self.workspace.workers().date(),
        };
        let was_exporting = self.open().export_progress().is_some();
        self.open_mut().export(target);
        if self.shell.storage().is_some() && !was_exporting {
            self.storage.exports.push(export);
        }
    }

    pub(super) fn cancel_export(&mut self) {
        if let Some(progress) = self.open().export_progress() {
            progress.cancel();
        }
        let tab = self.workspace.active().id;
        self.storage.exports.retain(|export| export.tab != tab);
    }

    fn download_finished_exports(&mut self) {
        for export in std::mem::take(&mut self.storage.exports) {
            let tab = self
                .workspace
                .tabs()
                .iter()
                .find(|tab| tab.id == export.tab);
            if tab.is_some_and(|tab| tab.open.export_progress().is_some()) {
                self.storage.exports.push(export);
                continue;
            }
            let mut written = storage::exported_since(self.files(), export.began);
            // A zip is named after its first file.
            written.sort_by_key(|path| {
                (
                    *path != export.map,
                    path.extension() != export.map.extension(),
                )
            });
            if !written.is_empty() {
                self.download(&written);
            }
        }
    }

    /// Hands the user some files that they could not reach otherwise. On a desktop they can, so it does nothing there.
    pub(super) fn download(&mut self, paths: &[PathBuf]) {
        if self.shell.storage().is_some() {
            let task = storage::start_download(self.workspace.workers(), paths);
            self.storage.downloads.push(Some(task));
        }
    }

    pub(super) fn download_everything(&mut self) {
        self.workspace.rescue();
        let recovery = self.shell.folders().recovery();
        let task = storage::start_download_of_all(self.workspace.workers(), &recovery);
        self.storage.downloads.push(Some(task));
    }

    pub(super) fn delete_stored(&mut self, path: &Path) {
        match storage::remove_all(self.files(), path) {
            Ok(()) => self.say(format!("Deleted {}", path.display())),
            Err(error) => self.fail("It could not be deleted", error),
        }
    }

    pub(super) fn follow_storage(&mut self) {
        let shell = self.shell.clone();
        let Some(storage) = shell.storage() else {
            return;
        };
        self.download_finished_exports();
        let downloads = &mut self.storage.downloads;
        let finished: Vec<_> = downloads.iter_mut().filter_map(Task::take).collect();
        downloads.retain(Option::is_some);
        for download in finished {
            match download {
                Ok(download) => storage.hand_out(download),
                Err(error) => {
                    self.fail("Nothing was downloaded", error);
                    self.ctx.request_repaint();
                }
            }
        }
        let fault = storage.fault();
        let was_failing = std::mem::replace(&mut self.storage.was_failing, fault.is_some());
        if was_failing != fault.is_some() {
            self.ctx.request_repaint();
        }
        match fault {
            Some(fault) if !was_failing => self.tell_of_failing_storage(&fault),
            None if was_failing => self.say("Your work is being kept again."),
            Some(_) | None => {}
        }
    }

    fn tell_of_failing_storage(&mut self, fault: &str) {
        let text = format!(
            "{fault} You can go on working, but what you save or change is only in this tab, and is lost when that \
             closes. Download it before you leave."
        );
        let command = Command::File(FileCommand::DownloadEverything);
        let dialog = ChoiceDialog::new("Your work is not being kept", text).answer(
            command.entry().label,
            command.entry().help,
            Action::Command(command),
        );
        self.dialogs.push(Box::new(dialog), None);
    }
}
