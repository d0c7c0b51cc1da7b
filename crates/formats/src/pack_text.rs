//! A level as one text that a game can grow and tile without any other file.

use std::path::Path;

use super::current_tileset::current_tileset;
use hedgerow_art::export::GameArt;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::{Kit, Level, Tileset};
use hedgerow_core::store::Files;

/// Gives a level whose paths lead from one folder with its kits' definitions, its theme's rules and its tilesets' data,
/// for a file in another. The warnings say what it lacks.
pub fn pack_as_text(
    files: &'static dyn Files,
    level: &Level,
    from: &Path,
    to: &Path,
) -> (Level, Vec<String>) {
    let mut warnings = Vec::new();
    let mut current =
        |tileset: &Tileset, folder: &Path| current_tileset(files, tileset, folder, &mut warnings);
    let mut packed = level.packed();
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
