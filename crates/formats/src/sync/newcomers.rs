//! Finds the rooms that lie beside those of a kit and are not in it. They may have been left out on purpose, so they are
//! only offered.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::Choices;
use crate::kit::{is_our_export, is_room_file};
use crate::read::{self, ImportSource};
use crate::theme_from::is_ldtk_project;
use hedgerow_core::level::Definitions;
use hedgerow_core::store::{self, Files};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Newcomer {
    pub file: PathBuf,
    /// Which level it is of a project whose other levels the kit has.
    pub level: Option<String>,
}

/// The folders that the rooms of some definitions lie in. Their paths lead from `folder`.
pub fn room_folders(definitions: &Definitions, folder: &Path) -> BTreeSet<PathBuf> {
    let sources = definitions
        .prefabs
        .iter()
        .filter_map(|prefab| prefab.source.as_ref());
    sources
        .map(|source| store::folder_of(&folder.join(&*source.file)).to_owned())
        .collect()
}

/// The other maps in those folders, and the other levels of the projects among the rooms' files.
pub fn newcomers(
    files: &dyn Files,
    definitions: &Definitions,
    folder: &Path,
) -> BTreeSet<Newcomer> {
    let mut known = BTreeMap::<PathBuf, BTreeSet<&str>>::new();
    for source in definitions
        .prefabs
        .iter()
        .filter_map(|prefab| prefab.source.as_ref())
    {
        let levels = known.entry(folder.join(&*source.file)).or_default();
        levels.extend(source.level.as_deref());
    }
    let mut found = BTreeSet::new();
    for home in room_folders(definitions, folder) {
        for listed in files.list(&home).unwrap_or_default() {
            let file = home.join(listed.file_name().unwrap_or_default());
            let is_known = known.contains_key(&file) || known.contains_key(&listed);
            if is_room_file(&file)
                && !is_known
                && files.is_file(&file)
                && !is_our_export(files, &file)
            {
                found.insert(Newcomer { file, level: None });
            }
        }
    }
    for (file, levels) in known.iter().filter(|(file, _)| is_ldtk_project(file)) {
        for level in levels_of(files, file).into_iter().flatten() {
            if !levels.contains(level.as_str()) {
                found.insert(Newcomer {
                    file: file.clone(),
                    level: Some(level),
                });
            }
        }
    }
    found
}

/// A project that cannot be read is told of with its rooms.
fn levels_of(files: &dyn Files, project: &Path) -> Option<Vec<String>> {
    let text = store::read_plain_text(files, project).ok()?;
    read::ldtk_level_names(ImportSource::new(
        files,
        &text,
        project,
        &Choices::default(),
    ))
    .ok()
}
