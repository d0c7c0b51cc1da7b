//! Brings the prefabs and tilesets of a kit or a level up to date.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::finding::{Finding, SourceState, newer_tileset};
use crate::Choices;
use crate::kit::{Arrival, FoundRoom, read_rooms, replace_tileset, update_room};
use crate::rooms::Room;
use crate::source_files::{SourceFiles, choices_of};
use hedgerow_core::level::{Definitions, GivenPrefab, Level, Prefab, Source, Text};
use hedgerow_core::store::{Files, Guard, quoted};

/// The files whose change could change some definitions, whose paths lead from `folder`.
pub fn source_paths(definitions: &Definitions, folder: &Path) -> Vec<PathBuf> {
    let sources = definitions
        .prefabs
        .iter()
        .filter_map(|prefab| prefab.source.as_ref());
    let mut names: BTreeSet<&Text> = sources.flat_map(|source| source.paths()).collect();
    names.extend(
        definitions
            .tilesets
            .iter()
            .filter_map(|tileset| tileset.file.as_ref()),
    );
    names.into_iter().map(|name| folder.join(&**name)).collect()
}

/// Updates all that can be, and tells of each copy that was not up to date. The kit's paths lead from `folder`.
pub fn sync_kit(files: &dyn Files, kit: &mut Level, folder: &Path) -> Vec<Finding> {
    let mut reader = RoomReader {
        sources: SourceFiles::new(files, folder),
        last: None,
    };
    let before = kit.clone();
    let mut findings = Vec::new();
    for place in 0..kit.definitions.tilesets.len() {
        if let Some(fresh) = newer_tileset(
            &reader.sources,
            &kit.definitions.tilesets[place],
            &mut findings,
        ) {
            replace_tileset(kit, place, fresh);
        }
    }
    for (place, prefab) in before.definitions.prefabs.iter().enumerate() {
        let Some(source) = prefab
            .source
            .as_ref()
            .filter(|source| reader.sources.hash(source) != source.hash)
        else {
            continue;
        };
        let (state, reading) = match reader.room_for(prefab, source) {
            Ok((room, reading)) => match update_room(&reader.sources, kit, place, room) {
                Arrival::Unchanged => continue,
                Arrival::Added | Arrival::Updated => (SourceState::Changed, Some(reading)),
            },
            Err(state) => (state, None),
        };
        let missing = source.paths().find(|name| reader.sources.is_missing(name));
        let file = missing
            .filter(|_| state == SourceState::Missing)
            .unwrap_or(&source.file)
            .clone();
        findings.push(Finding {
            subject: format!("prefab {}", quoted(&prefab.id)),
            file,
            state,
            reading,
        });
    }
    if *kit != before
        && let Err(fault) = kit.validate()
    {
        *kit = before;
        for finding in findings
            .iter_mut()
            .filter(|finding| finding.state == SourceState::Changed)
        {
            finding.state = SourceState::Unreadable(fault.cause.clone());
        }
    }
    findings
}

type Rooms = Result<Vec<FoundRoom>, String>;

struct RoomReader<'a> {
    sources: SourceFiles<'a>,
    /// All rooms of the file that was read last, since the prefabs of a project follow each other.
    last: Option<(Text, Choices, Rooms)>,
}

impl RoomReader<'_> {
    fn room_for(
        &mut self,
        prefab: &Prefab,
        source: &Source<GivenPrefab>,
    ) -> Result<(Room, String), SourceState> {
        if self.sources.is_missing(&source.file) {
            return Err(SourceState::Missing);
        }
        let lacks_a_part = source
            .parts
            .iter()
            .any(|name| self.sources.is_missing(name));
        let unreadable = |cause: String| {
            if lacks_a_part {
                SourceState::Missing
            } else {
                SourceState::Unreadable(cause)
            }
        };
        let found = self
            .find(source)
            .map_err(unreadable)?
            .ok_or(SourceState::LevelGone)?;
        let file = quoted(&source.file);
        let room = found
            .room
            .map_err(|cause| unreadable(format!("{file}: {cause}")))?;
        // Without its tileset or its picture a map still opens, but not as the artist made it.
        let mut parts = room.prefab.source.iter().flat_map(|source| &source.parts);
        if lacks_a_part && parts.any(|name| self.sources.is_missing(name)) {
            return Err(SourceState::Missing);
        }
        if room.prefab.layers.tiles.is_empty() && !prefab.layers.drawn_for.is_unused() {
            return Err(unreadable(format!(
                "{file} would lose its tiles; it was read as {}",
                found.reading
            )));
        }
        Ok((room, found.reading))
    }

    fn find(&mut self, source: &Source<GivenPrefab>) -> Result<Option<FoundRoom>, String> {
        let whole = Choices {
            level: None,
            ..choices_of(source)
        };
        let last = self
            .last
            .take()
            .filter(|(file, choices, _)| (file, choices) == (&source.file, &whole));
        let last = last.unwrap_or_else(|| {
            (
                source.file.clone(),
                whole.clone(),
                self.read(source, &whole),
            )
        });
        let is_it = |room: &&FoundRoom| room.key == source.level || source.level.is_none();
        match &self.last.insert(last).2 {
            Ok(rooms) => Ok(rooms.iter().find(is_it).cloned()),
            Err(cause) if source.level.is_none() => Err(cause.clone()),
            // The fault may lie in another level.
            Err(_) => Ok(self.read(source, &choices_of(source))?.pop()),
        }
    }

    fn read(&mut self, source: &Source<GivenPrefab>, choices: &Choices) -> Rooms {
        let path = self.sources.path(&source.file);
        read_rooms(&mut self.sources, &path, choices, &mut Guard::default())
            .map_err(|refusal| refusal.error.to_string())
    }
}
