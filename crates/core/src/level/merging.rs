//! Makes one set of definitions of all the kits that a level uses.
//!
//! Where several kits have one name, a kit of the user's beats a built-in one, and any kit beats those that it uses.
//! Among the rest the earliest wins. A former name takes part like any other, so that renaming a thing does not bring
//! back the thing that it had replaced.
//!
//! The winner has the place in the list of the first thing with its name, because seeds draw prefabs by their places.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::uses::Definitions;
use super::{Level, List, NameKind, Rename, Renames, Text};

/// One of the kits that a level uses, without what that kit uses in turn.
#[derive(Debug)]
pub struct Source {
    /// None for a built-in kit.
    pub file: Option<PathBuf>,
    pub definitions: Definitions,
    pub renamed: List<Rename>,
    /// The places among the sources of the files that it uses, by any number of steps.
    pub uses: BTreeSet<usize>,
}

type Name = (NameKind, Text);

/// The place of the source that wins, among some that are in the order in which they were met.
fn strongest(sources: &[Source], rivals: &[usize]) -> Option<usize> {
    let beats = |one: &Source, other: usize| {
        one.uses.contains(&other) || (one.file.is_some() && sources[other].file.is_none())
    };
    let is_unbeaten = |place: &usize| !rivals.iter().any(|&rival| beats(&sources[rival], *place));
    rivals.iter().copied().find(is_unbeaten)
}

pub fn definitions(sources: &[Source]) -> Definitions {
    Definitions {
        prefabs: merged(sources, |kit| &kit.prefabs, |prefab| &prefab.id),
        grounds: merged(sources, |kit| &kit.grounds, |ground| &ground.name),
        marker_types: merged(sources, |kit| &kit.marker_types, |kind| &kind.name),
    }
}

fn merged<T>(
    sources: &[Source],
    list_of: fn(&Definitions) -> &List<T>,
    name_of: fn(&T) -> &Text,
) -> List<T> {
    // For each name, in the order in which it was first met: the sources that have it, and where they list it.
    let mut namesakes: Vec<BTreeMap<usize, usize>> = Vec::new();
    let mut places = BTreeMap::new();
    for (source, kit) in sources.iter().enumerate() {
        for (index, item) in list_of(&kit.definitions).iter().enumerate() {
            let place = *places.entry(name_of(item)).or_insert_with(|| {
                namesakes.push(BTreeMap::new());
                namesakes.len() - 1
            });
            namesakes[place].entry(source).or_insert(index);
        }
    }
    let winner = |rivals: &BTreeMap<usize, usize>| {
        let source = strongest(sources, &Vec::from_iter(rivals.keys().copied()))?;
        let list = list_of(&sources[source].definitions);
        Some(list.shared(rivals[&source]).clone())
    };
    let mut list = List::default();
    list.splice(0..0, &Vec::from_iter(namesakes.iter().filter_map(winner)));
    list
}

/// The source that a level gets the prefab, ground or marker type of a name from.
pub fn source_of<'a>(sources: &'a [Source], of: &NameKind, name: &Text) -> Option<&'a Source> {
    let name = (of.clone(), name.clone());
    let having = |names_of: fn(&Definitions) -> BTreeSet<Name>| {
        let has_it = |place: &usize| names_of(&sources[*place].definitions).contains(&name);
        strongest(sources, &Vec::from_iter((0..sources.len()).filter(has_it)))
    };
    Some(&sources[having(own_names).or_else(|| having(names_and_tags))?])
}

/// The names that pick out one definition each.
pub fn own_names(definitions: &Definitions) -> BTreeSet<Name> {
    let prefabs = definitions.prefabs.iter();
    let grounds = definitions.grounds.iter();
    let marker_types = definitions.marker_types.iter();
    let mut names = BTreeSet::new();
    names.extend(prefabs.map(|prefab| (NameKind::Prefab, prefab.id.clone())));
    names.extend(grounds.map(|ground| (NameKind::Ground, ground.name.clone())));
    for marker_type in marker_types {
        names.insert((NameKind::MarkerType, marker_type.name.clone()));
        let of = NameKind::Field(marker_type.name.clone());
        let fields = marker_type.fields.keys();
        names.extend(fields.map(|field| (of.clone(), Text::from(&**field))));
    }
    names
}

fn names_and_tags(definitions: &Definitions) -> BTreeSet<Name> {
    let mut names = own_names(definitions);
    let tags = definitions.prefabs.iter().flat_map(|prefab| &prefab.tags);
    names.extend(tags.map(|tag| (NameKind::Prefab, tag.clone())));
    names
}

/// Brings all the sources to the names that a level knows things by, and returns the renames that the level follows.
pub fn follow_renames(sources: &mut [Source], level: &Level) -> Renames {
    if sources.iter().all(|source| source.renamed.is_empty()) {
        return Renames::default();
    }
    let own = own_names(&level.definitions.clone());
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

fn rename_sources(sources: &mut [Source], renames: &Renames) {
    for source in sources {
        renames.rename_definitions(&mut source.definitions);
    }
}

/// The former names of prefabs, tags, grounds and marker types that no stronger kit has taken.
fn renames_of_items(sources: &[Source]) -> Vec<Rename> {
    let names: Vec<_> = sources
        .iter()
        .map(|source| names_and_tags(&source.definitions))
        .collect();
    let listed: Vec<Renames> = sources
        .iter()
        .map(|source| source.renamed.iter().cloned().collect())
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
fn renames_of_fields(sources: &[Source], level: &Level) -> Renames {
    let mut winners = level.definitions.clone();
    winners.add(&definitions(sources));
    let names = own_names(&winners);
    let all = sources.iter().rev().flat_map(|kit| kit.renamed.iter());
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
