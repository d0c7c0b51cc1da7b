//! A level and the rest of its run as one text that a game can grow and tile without any other file.

use std::path::Path;

use super::current_tileset::current_tileset;
use super::sources::protect_later_levels;
use hedgerow_art::export::GameArt;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::{Kit, Level, List, PackedLevel, Run, RunFloor, Text, Tileset};
use hedgerow_core::store::{self, Files, Guard};

/// Packs the level that was read from `file`, with the levels after it inside, for a file in the folder `to`. Those
/// levels are added to `guard`. The warnings say what the result lacks.
pub fn pack_as_text(
    files: &'static dyn Files,
    level: &Level,
    (file, to): (&Path, &Path),
    guard: &mut Guard,
) -> (Level, Vec<String>) {
    let from = store::folder_of(file);
    let (mut packed, mut warnings) = pack_level(files, level, from, to);
    let first = RunFloor::first(files, level.at_first_depth(), Some(file), from);
    let run = match Run::from_floor(files, first) {
        Ok(run) => run,
        Err(error) => {
            warnings.push(format!("the levels after it are not packed: {error}"));
            return (packed, warnings);
        }
    };
    protect_later_levels(files, guard, &run);
    // Where a run ends by leading back, that `next` would lead from the packed file to a level that is new to it.
    let mut levels = run.by_level().skip(1).peekable();
    packed.settings.next.take_if(|_| levels.peek().is_none());
    let mut next = packed.settings.next.clone().unwrap_or_default();
    while let Some([floor, ..]) = levels.next() {
        let (mut later, lacks) = pack_level(files, &floor.level, &floor.place.folder, to);
        later.settings.next.take_if(|_| levels.peek().is_none());
        let name = Text::from(
            Path::new(&*next)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        next = later.settings.next.clone().unwrap_or_default();
        warnings.extend(lacks.iter().map(|lack| format!("{name}: {lack}")));
        packed.settings.packed_run.push(PackedLevel {
            file: name,
            lines: later.to_text().lines().map(Text::from).collect(),
        });
    }
    (packed, warnings)
}

/// Gives a level whose paths lead from one folder with its kits' definitions, its theme's rules and its tilesets' data,
/// for a file in another.
fn pack_level(
    files: &'static dyn Files,
    level: &Level,
    from: &Path,
    to: &Path,
) -> (Level, Vec<String>) {
    let mut warnings = Vec::new();
    let mut current =
        |tileset: &Tileset, folder: &Path| current_tileset(files, tileset, folder, &mut warnings);
    let mut packed = level.packed();
    packed.settings.packed_run = List::default();
    let placeable = Kit::of(level).placeable_tilesets(level);
    packed.definitions.tilesets.edit_all(|tileset| {
        if placeable.iter().any(|own| own.name == tileset.name) {
            *tileset = current(tileset, from);
        }
    });
    match GameArt::pack(files, &packed, from, &mut current) {
        Ok(art) => packed.settings.packed_art = art.map(Into::into),
        // A level that is packed again, far from its art, keeps what it has.
        Err(_) if packed.settings.packed_art.is_some() => {}
        Err(error) => warnings.push(format!(
            "its art is not packed, so a game needs the art's files to make tiles: {error}"
        )),
    }
    packed.rebase_files(files, from, to);
    let theme = ThemeSource::named(&level.settings.looks.theme, from);
    packed.settings.looks.theme = theme.name_from(files, to).into();
    (packed, warnings)
}
