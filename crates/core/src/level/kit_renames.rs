//! Which of the renames that its kits list a level follows.
//!
//! A former name competes like any other: see `merging`.

use super::merging::{Name, UsedKit, names_and_tags, own_names, strongest};
use super::{Level, NameKind, Rename, Renames, Text, merging};

/// Brings all the sources to the names that a level knows things by, and returns the renames that the level follows.
pub fn follow_renames(sources: &mut [UsedKit], level: &Level) -> Renames {
    if sources.iter().all(|source| source.kit.renamed.is_empty()) {
        return Renames::default();
    }
    let own = own_names(&level.definitions);
    let mut followed = Vec::new();
    let mut of_sources = Vec::new();
    for rename in renames_of_items(sources) {
        let is_own = |name: &Text| own.contains(&(rename.of.clone(), name.clone()));
        if is_own(&rename.was) {
            continue;
        }
        if is_own(&rename.now) && Renames::from(rename.clone()).would_change(level) {
            // The level has another thing of the new name, so it goes on knowing the kit's by the former one.
            of_sources.push(Rename {
                was: rename.now,
                now: rename.was,
                ..rename
            });
        } else {
            of_sources.push(rename.clone());
            followed.push(rename);
        }
    }
    rename_sources(sources, &Renames::from_iter(of_sources));
    let of_fields = renames_of_fields(sources, level);
    rename_sources(sources, &of_fields);
    followed.into_iter().chain(of_fields.iter()).collect()
}

fn rename_sources(sources: &mut [UsedKit], renames: &Renames) {
    for source in sources {
        renames.rename_definitions(&mut source.kit.definitions);
    }
}

/// The former names of definitions and their tags that no stronger kit has taken.
fn renames_of_items(sources: &[UsedKit]) -> Vec<Rename> {
    let names: Vec<_> = sources
        .iter()
        .map(|source| names_and_tags(&source.kit.definitions))
        .collect();
    let listed: Vec<Renames> = sources
        .iter()
        .map(|source| source.kit.renamed.iter().cloned().collect())
        .collect();
    let meaning = |name: &Name| {
        let knows_it = |&place: &usize| {
            names[place].contains(name) || listed[place].get(&name.0, &name.1).is_some()
        };
        let rivals = Vec::from_iter((0..sources.len()).filter(knows_it));
        let Some(winner) = strongest(sources, &rivals) else {
            return Meaning::Nothing;
        };
        match listed[winner].get(&name.0, &name.1) {
            Some(next) if !names[winner].contains(name) => Meaning::Former(next.clone()),
            _ => Meaning::Current,
        }
    };
    let all = listed.iter().flat_map(Renames::iter);
    all.filter(|rename| !matches!(rename.of, NameKind::Field(_)))
        .filter_map(|rename| to_newest_name(rename, meaning))
        .collect()
}

/// The former names of fields, as far as the marker types that win have the new names and lack the former ones.
fn renames_of_fields(sources: &[UsedKit], level: &Level) -> Renames {
    let mut winners = level.definitions.clone();
    winners.add(&merging::definitions(sources));
    let names = own_names(&winners);
    let all = sources
        .iter()
        .rev()
        .flat_map(|source| source.kit.renamed.iter());
    let of_fields = all.filter(|rename| matches!(rename.of, NameKind::Field(_)));
    let listed: Renames = of_fields.cloned().collect();
    let meaning = |name: &Name| match listed.get(&name.0, &name.1) {
        _ if names.contains(name) => Meaning::Current,
        Some(next) => Meaning::Former(next.clone()),
        None => Meaning::Nothing,
    };
    let renames = listed.iter();
    renames
        .filter_map(|rename| to_newest_name(rename, meaning))
        .collect()
}

enum Meaning {
    /// Something has the name.
    Current,
    /// What had the name was given this one.
    Former(Text),
    Nothing,
}

/// The editor writes each former name with the newest one, so only kits that use each other and lists that were
/// written by hand make chains. The limit keeps a circle of names from holding up the reader.
const LONGEST_CHAIN: usize = 64;

/// Follows a chain of renames to its end. None if the former name is in use again, or leads to nothing.
fn to_newest_name(rename: Rename, meaning: impl Fn(&Name) -> Meaning) -> Option<Rename> {
    let mut now = rename.was.clone();
    for _ in 0..=LONGEST_CHAIN {
        match meaning(&(rename.of.clone(), now.clone())) {
            Meaning::Former(next) => now = next,
            Meaning::Current if now != rename.was => return Some(Rename { now, ..rename }),
            Meaning::Current | Meaning::Nothing => return None,
        }
    }
    None
}
