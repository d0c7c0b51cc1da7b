//! The rooms of one file, each as a prefab that knows its source.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::keeping;
use crate::read::{self, ImportSource};
use crate::rooms::Room;
use crate::source_files::SourceFiles;
use crate::{Choices, Found, Refusal};
use hedgerow_core::level::Text;
use hedgerow_core::store::{self, Files, Guard};

#[derive(Clone)]
pub struct FoundRoom {
    /// Which of its file's levels it is.
    pub key: Option<Text>,
    pub name: String,
    /// One line on how the map was read.
    pub reading: String,
    /// The error says why the map can be no prefab.
    pub room: Result<Room, String>,
}

/// The paths in the rooms lead from the folder of `sources`. All that is read is added to `guard`.
pub fn read_rooms(
    sources: &mut SourceFiles,
    path: &Path,
    choices: &Choices,
    guard: &mut Guard,
) -> Result<Vec<FoundRoom>, Refusal> {
    let file = sources.name_of(path);
    sources.digest(&file);
    let text = store::read_text(sources.files, path)?;
    rooms_of(sources, &text, path, choices, guard).map_err(|refusal| refusal.in_file(path))
}

/// Reads the rooms in a file's text, for a kit in the file's own folder. Only the fuzz targets call this.
pub fn read_rooms_in(
    files: &dyn Files,
    text: &str,
    path: &Path,
    choices: &Choices,
) -> Result<Vec<FoundRoom>, Refusal> {
    let mut sources = SourceFiles::new(files, store::folder_of(path));
    rooms_of(&mut sources, text, path, choices, &mut Guard::default())
}

fn rooms_of(
    sources: &mut SourceFiles,
    text: &str,
    path: &Path,
    choices: &Choices,
    guard: &mut Guard,
) -> Result<Vec<FoundRoom>, Refusal> {
    // Tiles tell a room from its margin even if they are then left out.
    let with_art = Choices {
        no_art: false,
        ..choices.clone()
    };
    let levels = read::any(ImportSource {
        wants_each_level: true,
        ..ImportSource::new(sources.files, text, path, &with_art)
    })?;
    let mut rooms = Vec::new();
    for found in levels {
        found.opened.protect(sources.files, guard, path);
        rooms.push(room_of(sources, found, path, choices)?);
    }
    Ok(rooms)
}

fn room_of(
    sources: &mut SourceFiles,
    found: Found,
    path: &Path,
    choices: &Choices,
) -> Result<FoundRoom, Refusal> {
    let key = found.key.or(found.name.clone());
    let stem = || {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let name = found
        .name
        .filter(|name| !name.is_empty())
        .unwrap_or_else(stem);
    let parts: Vec<PathBuf> = found.opened.parts().to_vec();
    let (level, reading) = found.opened.into_level()?;
    let room = Room::of(&name, &level, &found.props, choices).map(|mut room| {
        let folder = store::folder_of(path);
        room.definitions
            .change_paths(|own| sources.name_of(&folder.join(&**own)));
        let choices = Choices {
            level: key.clone(),
            ..choices.clone()
        };
        let source = sources.source(
            sources.name_of(path),
            &choices,
            &parts,
            keeping::given(&room.prefab),
        );
        room.prefab.source = Some(Arc::new(source));
        room
    });
    let mut reading = reading.unwrap_or_else(|| format!("{}, a level", level.size()));
    for loss in room.iter().flat_map(|room| &room.losses) {
        reading += &format!("; {loss}");
    }
    Ok(FoundRoom {
        key: key.map(Text::from),
        name,
        reading,
        room,
    })
}
