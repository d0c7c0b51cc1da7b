//! A level's side of the clipboard.
//!
//! The clipboard has no folder, and may be read in another window, so the paths in it are absolute.

use super::OpenLevel;
use crate::document::Clip;
use hedgerow_core::store::{self, Error};

impl OpenLevel {
    /// The selection, or else the picked room, as text for the clipboard.
    pub fn copied_text(&self) -> String {
        let selection = &self.tools.selection;
        let mut clip = match self.picked_room() {
            Some(room) if selection.is_empty() => Clip::of_room(self.level(), room),
            _ => Clip::of(self.level(), selection),
        };
        clip.change_paths(|path| {
            let path = self.files().resolved(&self.file.base.join(path));
            path.to_string_lossy().into_owned()
        });
        clip.to_text()
    }

    /// The clipboard's text as a clip whose paths lead from this level.
    pub fn clip_to_paste(&self, text: &str) -> Result<Clip, Error> {
        let base = &self.file.base;
        let mut clip = Clip::from_text(text)?;
        clip.change_paths(|path| store::relative(self.files(), &base.join(path), base));
        Ok(clip)
    }
}
