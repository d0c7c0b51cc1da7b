//! Importing an artist's rooms, and handing one back to the artist's program.

use std::path::{Path, PathBuf};

use super::Editor;
use crate::editor::dialogs::ImportRooms;
use hedgerow_art::theme::THEME_FILE;
use hedgerow_core::level::Text;
use hedgerow_document::document::edits::kit;
use hedgerow_formats::is_room_file;

impl Editor {
    pub(super) fn import_rooms(&mut self, paths: Vec<PathBuf>) {
        self.show_dialog(self.read(|cx| ImportRooms::at_once(cx, paths)));
    }

    /// Whether some dropped files can only be meant as rooms: several maps, or a folder that is no theme. The tilesets
    /// and pictures that were dragged along with maps are taken out.
    pub(super) fn rooms_among(&self, dropped: &[PathBuf]) -> Option<Vec<PathBuf>> {
        let files = self.files();
        let is_folder =
            |path: &PathBuf| files.is_folder(path) && !files.is_file(&path.join(THEME_FILE));
        let rooms: Vec<PathBuf> = dropped
            .iter()
            .filter(|path| is_room_file(path) || is_folder(path))
            .cloned()
            .collect();
        let has_a_level = dropped
            .iter()
            .any(|path| path.extension().is_some_and(|it| it == "ron"));
        let is_a_level = self.open().open_theme().is_none() && self.open().owner_tab().is_none();
        (is_a_level && !has_a_level && (rooms.len() > 1 || rooms.iter().any(is_folder)))
            .then_some(rooms)
    }

    pub(super) fn open_source(&mut self, id: &Text) {
        let owner = self.workspace.owner();
        let Some(source) = kit::prefab(owner.kit(), id).and_then(|prefab| prefab.source.as_ref())
        else {
            return;
        };
        let file = self
            .files()
            .resolved(&owner.file().base.join(&*source.file));
        let name = file.display();
        if !self.files().is_file(&file) {
            self.warn(format!("{name} is missing. The kit's copy stays as it is."));
        } else if !is_a_map(&file) {
            self.warn(format!(
                "{name} is not named as a map is, so Hedgerow does not open it."
            ));
        } else if let Err(cause) = self.shell.open_in_own_program(&file) {
            self.warn(format!(
                "The system could not start a program for {name}: {cause}. Open it from Tiled or LDtk. What you save there shows here."
            ));
        } else {
            self.say(format!("Opening {name}. What you save there shows here."));
        }
    }
}

/// A kit may come from anyone, and the system would run a source that is a program.
fn is_a_map(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    is_room_file(file)
        || ["ldtkl", "json", "txt", "csv", "xsb", "ron"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
}
