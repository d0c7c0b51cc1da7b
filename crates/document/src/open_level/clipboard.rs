//! A level's side of the clipboard.
//!
//! The clipboard has no folder, and may be read in another window, so the paths in it are absolute.

use super::OpenLevel;
use crate::document::edits::lifted::Lifted;
use crate::document::{Clip, EditLayers};
use hedgerow_core::grid::Mapping;
use hedgerow_core::store::{self, Error};

impl OpenLevel {
    /// The selection, or else the picked room, as text for the clipboard.
    pub fn copied_text(&self) -> String {
        let selection = &self.tools.selection;
        let mut clip = match self.picked_room() {
            Some(room) if selection.is_empty() => Clip::of_room(self.level(), room),
            _ => {
                // What has been put into rooms that stay behind is copied as it lies on the map.
                let (mut level, derived) = (self.level().clone(), self.live.derived());
                let generated = derived.as_ref().map(|derived| &derived.report.generated);
                let in_place = Mapping::to_corner(level.size().area());
                Lifted::out_of(&mut level, generated, selection, &EditLayers::default())
                    .lay(&mut level, None, in_place);
                Clip::of(&level, selection)
            }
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
