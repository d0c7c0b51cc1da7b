//! Imports an artist's rooms into a kit, and has the level in view use that kit and its theme.

use std::path::{Path, PathBuf};

use super::{Event, Workspace};
use hedgerow_core::level::Level;
use hedgerow_core::store::{self, Error, Files};
use hedgerow_core::words::count;
use hedgerow_formats::{Choices, KitImport, Refusal, room_files};

/// All that the user has said of an import.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomRequest {
    /// Maps, projects, and folders of them.
    pub paths: Vec<PathBuf>,
    pub choices: Choices,
    pub tags: Vec<String>,
    /// The kit's file, which need not exist.
    pub kit: PathBuf,
}

impl RoomRequest {
    /// The import as it is into a new kit.
    pub fn as_new_kit(&self, files: &dyn Files) -> Result<KitImport, Refusal> {
        let mut kit = Level::new_kit();
        kit.settings.name = self
            .kit
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        self.add_to(files, kit, store::folder_of(&self.kit))
    }

    fn add_to(&self, files: &dyn Files, kit: Level, folder: &Path) -> Result<KitImport, Refusal> {
        let paths = room_files(files, &self.paths)?;
        let import = KitImport::of(files, kit, folder, &paths, &self.choices, &self.tags);
        let import = import.map_err(|mut refusals| refusals.swap_remove(0))?;
        Ok(import.with_theme(files, None, &self.kit, &self.choices))
    }
}

impl<V: Default> Workspace<V> {
    /// `as_new` is what [`RoomRequest::as_new_kit`] gave. With `fits_level`, the level also takes the kit's theme, walls
    /// and corridors. Returns whether the rooms are in the kit now.
    pub fn import_rooms(
        &mut self,
        request: &RoomRequest,
        as_new: KitImport,
        fits_level: bool,
    ) -> bool {
        // A sample that is given rooms must not make way for the kit's tab.
        self.active_mut().is_placeholder = false;
        let import = match self.fill_kit(request, as_new) {
            Ok(import) => import,
            Err(error) => {
                let title = "The rooms were not imported";
                self.owner_mut().events.push(Event::Failed { title, error });
                return false;
            }
        };
        let files = self.files();
        let owner = self.owner_mut();
        let kit = files.resolved(&request.kit);
        let is_used = owner.file.is_at(files, &kit) || owner.level().used.files().contains(&kit);
        let base = owner.file.base.clone();
        owner.edit("Import rooms", |level| {
            if !is_used {
                level
                    .settings
                    .uses
                    .insert(0, Level::use_of(store::relative(files, &kit, &base).into()));
            }
            if fits_level {
                import.needs.give_to(files, &mut level.settings, &base);
            }
        });
        owner.dismiss_new_rooms();
        let rooms = count(import.places().len(), "room");
        let name = kit.file_name().unwrap_or_default().display();
        match &import.new_theme {
            Some(Err(error)) => owner.warn(format!(
                "Imported {rooms} into {name}, but made no theme: {error}."
            )),
            Some(Ok(_)) => owner.say(format!(
                "Imported {rooms} into {name}, and made a theme of them. Drag a card onto a room, on the map or in the \
                 graph. To draw doors and enemies with your tiles too, choose Level › Edit the theme."
            )),
            None => owner.say(format!("Imported {rooms} into {name}.")),
        }
        true
    }

    /// Writes a new kit. One that exists is edited in its tab, and saved unless it holds other edits.
    fn fill_kit(&mut self, request: &RoomRequest, as_new: KitImport) -> Result<KitImport, Error> {
        let files = self.files();
        if !store::exists(files, &request.kit) {
            store::create_folder(files, store::folder_of(&request.kit))?;
            store::replace_with_bytes(
                files,
                &request.kit,
                &as_new.guard,
                as_new.kit.to_text().as_bytes(),
            )?;
            as_new.write_theme(files)?;
            return Ok(as_new);
        }
        Level::parse_unresolved(&store::read_text(files, &request.kit)?)
            .map_err(|error| error.in_file(&request.kit))?;
        let place = self
            .open_kit(&request.kit)
            .ok_or_else(|| Error::new("the kit cannot be opened").in_file(&request.kit))?;
        let open = &mut self.tabs_mut()[place].open;
        let import = request
            .add_to(files, open.level().clone(), &open.file.base)
            .map_err(|refusal| refusal.error)?;
        import.write_theme(files)?;
        let was_saved = !open.is_unsaved();
        if open.rework("Import rooms", |level| level.clone_from(&import.kit)) && was_saved {
            open.save();
        }
        Ok(import)
    }
}
