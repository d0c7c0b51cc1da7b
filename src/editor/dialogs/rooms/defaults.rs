//! The kit and the flags that an import of rooms begins with.

use std::path::{Path, PathBuf};

use crate::editor::commands::ViewContext;
use hedgerow_core::level::{Definitions, Prefab};
use hedgerow_core::store;
use hedgerow_document::open_level::RoomRequest;
use hedgerow_formats::choices_of;

/// Rooms from the folder of a kit's rooms go into that kit, and are read and tagged as those were. Others get a new kit
/// that is named after their folder, and its name for a tag.
pub fn request_for(cx: &ViewContext, paths: Vec<PathBuf>) -> RoomRequest {
    let files = cx.files();
    let first = paths
        .first()
        .map_or(cx.open.file.base.clone(), |path| files.resolved(path));
    let folder = if files.is_folder(&first) {
        &first
    } else {
        store::folder_of(&first)
    };
    let level = cx.owner_level();
    let own = cx
        .open
        .file
        .path
        .as_deref()
        .map(|file| (file, &level.definitions));
    let used = level
        .used
        .kits()
        .map(|(file, kit)| (file, &kit.definitions));
    for (kit, definitions) in used.chain(own) {
        let neighbours = rooms_from(cx, definitions, folder);
        if let Some(source) = neighbours.first().and_then(|room| room.source.as_ref()) {
            let shared = neighbours[0].tags.iter().filter(|tag| {
                !source.gave.tags.contains(tag)
                    && neighbours.iter().all(|room| room.tags.contains(tag))
            });
            let mut choices = choices_of(source);
            choices.level = None;
            return RoomRequest {
                paths,
                choices,
                tags: shared.map(|tag| tag.to_string()).collect(),
                kit: kit.to_owned(),
            };
        }
    }
    let name = folder
        .file_name()
        .map_or("rooms".into(), |name| name.to_string_lossy());
    let kit = match &cx.open.file.path {
        Some(file) if level.is_only_a_kit() => file.clone(),
        Some(file) => free_path(cx, store::folder_of(file), &name),
        None => free_path(cx, folder, &name),
    };
    RoomRequest {
        paths,
        tags: vec![name.into_owned()],
        kit,
        ..RoomRequest::default()
    }
}

fn rooms_from<'a>(
    cx: &ViewContext,
    definitions: &'a Definitions,
    folder: &Path,
) -> Vec<&'a Prefab> {
    let way = store::relative(cx.files(), folder, &cx.open.file.base);
    let is_there = |file: &str| store::folder_of(Path::new(file)) == Path::new(&way);
    let prefabs = definitions.prefabs.iter();
    prefabs
        .filter(|prefab| {
            prefab
                .source
                .as_ref()
                .is_some_and(|source| is_there(&source.file))
        })
        .collect()
}

/// A kit's file that is not there yet, and nor is its theme.
fn free_path(cx: &ViewContext, folder: &Path, name: &str) -> PathBuf {
    let is_free = |stem: &String| {
        [".ron", "-theme"]
            .iter()
            .all(|ending| !store::exists(cx.files(), &folder.join(format!("{stem}{ending}"))))
    };
    let mut stems = [name.to_owned()]
        .into_iter()
        .chain((2..).map(|number| format!("{name}-{number}")));
    folder.join(format!("{}.ron", stems.find(is_free).unwrap_or_default()))
}
