//! Brings the rules and tilesets of a theme up to date.

use std::path::{Path, PathBuf};

use super::finding::{Finding, SourceState, newer_tileset};
use crate::Choices;
use crate::kit::Renumbering;
use crate::source_files::{SourceFiles, choices_of};
use crate::theme_from::ldtk_project;
use hedgerow_art::rules::{GivenRules, RULES_FILE, Rulebook};
use hedgerow_core::level::{Source, Tileset};
use hedgerow_core::store::{self, Error, Files, Guard};

/// The files whose change could change the rules of the theme in a folder.
pub fn theme_source_paths(book: &Rulebook, folder: &Path) -> Vec<PathBuf> {
    let of_tilesets = book
        .tilesets
        .iter()
        .filter_map(|tileset| tileset.file.as_ref());
    let names = book
        .source
        .iter()
        .flat_map(Source::paths)
        .chain(of_tilesets);
    names.map(|name| folder.join(&**name)).collect()
}

/// Rewrites a theme's rules if anything in them has changed. A theme without rules has no copies.
pub fn sync_theme(files: &dyn Files, folder: &Path) -> Result<Vec<Finding>, Error> {
    let path = folder.join(RULES_FILE);
    if !store::exists(files, &path) {
        return Ok(Vec::new());
    }
    let text = store::read_text(files, &path)?;
    let old = Rulebook::parse(&text).map_err(|error| error.in_file(&path))?;
    let mut book = old.clone();
    let findings = sync_rules(files, &mut book, folder);
    if book != old {
        let mut guard = Guard::default();
        guard.protect(theme_source_paths(&book, folder), "a source of the theme");
        // Comments that were written into the file by hand have no place in the new text.
        if text == old.to_string() {
            store::replace_with_bytes(files, &path, &guard, book.to_string().as_bytes())?;
        } else {
            store::replace_keeping_backup(files, &path, &guard, book.to_string().as_bytes())?;
        }
    }
    Ok(findings)
}

/// Updates all that can be, and tells of each copy that was not up to date. The book's paths lead from `folder`.
pub fn sync_rules(files: &dyn Files, book: &mut Rulebook, folder: &Path) -> Vec<Finding> {
    let mut sources = SourceFiles::new(files, folder);
    let before = book.clone();
    let mut findings = Vec::new();
    for place in 0..book.tilesets.len() {
        if let Some(fresh) = newer_tileset(&sources, &book.tilesets[place], &mut findings) {
            renumber(book, place, &fresh);
            book.tilesets[place] = fresh;
        }
    }
    if let Some(source) = before
        .source
        .as_ref()
        .filter(|source| sources.hash(source) != source.hash)
    {
        let state = match project_rules(&sources, source) {
            Ok(fresh) => follow_project(book, &fresh).then_some(SourceState::Changed),
            Err(_) if source.paths().any(|name| sources.is_missing(name)) => {
                Some(SourceState::Missing)
            }
            Err(error) => Some(SourceState::Unreadable(error.to_string())),
        };
        findings.extend(state.map(|state| Finding {
            reading: None,
            subject: "the theme".to_owned(),
            file: source.file.clone(),
            state,
        }));
    }
    if *book != before
        && let Err(flaw) = book.validate()
    {
        *book = before;
        for finding in findings
            .iter_mut()
            .filter(|finding| finding.state == SourceState::Changed)
        {
            finding.state = SourceState::Unreadable(flaw.cause.clone());
        }
    }
    findings
}

/// If the level whose seeds they have is gone, the project's first takes its place.
fn project_rules(sources: &SourceFiles, source: &Source<GivenRules>) -> Result<Rulebook, Error> {
    let read =
        |choices: &Choices| ldtk_project(sources.files, &sources.path(&source.file), choices, 0);
    let of_first = |_| {
        read(&Choices {
            level: None,
            ..choices_of(source)
        })
    };
    let mut made = read(&choices_of(source))
        .or_else(of_first)
        .map_err(|refusal| refusal.error)?;
    for path in made.theme.book.paths_mut() {
        *path = sources.name_of(&made.folder.join(&**path));
    }
    Ok(made.theme.book)
}

/// Returns whether more has changed than the record of the source.
fn follow_project(book: &mut Rulebook, fresh: &Rulebook) -> bool {
    let mut before = book.clone();
    for tileset in &fresh.tilesets {
        if let Some(place) = book.tileset_place(&tileset.name) {
            renumber(book, place, tileset);
        }
    }
    *book = book.following(fresh);
    before.source.clone_from(&book.source);
    *book != before
}

fn renumber(book: &mut Rulebook, place: usize, fresh: &Tileset) {
    let Some(renumbering) = Renumbering::between(&book.tilesets[place], fresh) else {
        return;
    };
    book.change_tiles(|tile| renumbering.follow(tile));
}
