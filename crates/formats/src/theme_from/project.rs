//! A theme of the rules of an LDtk project.

use std::path::Path;

use super::made::MadeTheme;
use crate::read::{self, ImportSource};
use crate::source_files::SourceFiles;
use crate::{Choices, Refusal};
use hedgerow_art::rules::GivenRules;
use hedgerow_art::theme::{PictureReader, RuleTheme};
use hedgerow_core::store::{self, Files};

pub fn is_ldtk_project(path: &Path) -> bool {
    store::has_extension(path, &["ldtk", "ldtkl"])
}

/// The project's rules as they apply to the chosen level, or to its first. Walls are told as an import tells them.
pub fn ldtk_project(
    files: &dyn Files,
    path: &Path,
    choices: &Choices,
    base: usize,
) -> Result<MadeTheme, Refusal> {
    let mut made = ldtk_rules(files, &store::read_text(files, path)?, path, choices, base)?;
    let book = &mut made.theme.book;
    let mut reader = PictureReader::new(files);
    for tileset in &mut book.tilesets {
        let loaded = reader.load(tileset, &made.folder, book.cell_px);
        let loaded = loaded.map_err(|error| error.in_file(path))?;
        // Rules stop at opaque tiles, which LDtk works out anew if its file does not list them.
        if tileset.opaque.is_empty() {
            tileset.set_opaque(loaded.opaque_ids());
        }
    }
    Ok(made)
}

/// Makes the theme from the project's text, with no look at its pictures.
pub fn ldtk_rules(
    files: &dyn Files,
    text: &str,
    path: &Path,
    choices: &Choices,
    base: usize,
) -> Result<MadeTheme, Refusal> {
    let source = ImportSource::new(files, text, path, choices);
    let rules = read::ldtk_rules(source).map_err(|refusal| refusal.in_file(path))?;
    let mut book = rules.book;
    let mut sources = SourceFiles::new(files, store::folder_of(path));
    let choices = Choices {
        level: Some(rules.level),
        doors: None,
        no_art: false,
        ..choices.clone()
    };
    book.source = Some(sources.source(
        sources.name_of(path),
        &choices,
        &rules.parts,
        GivenRules::of(&book),
    ));
    Ok(MadeTheme {
        theme: RuleTheme {
            book,
            fill: rules.background,
            base,
        },
        folder: store::folder_of(path).to_owned(),
        reading: rules.reading,
    })
}
