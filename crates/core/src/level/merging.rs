//! Makes one set of definitions of all the kits that a level uses.
//!
//! Where several kits have one name, a kit of the user's beats a built-in one, and any kit beats those that it uses.
//! Among the rest the earliest wins. A former name takes part like any other, so that renaming a thing does not bring
//! back the thing that it had replaced.
//!
//! The winner has the place in the list of the first thing with its name, because seeds draw prefabs by their places.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::{Definitions, KitFile, List, NameKind, Text};

/// One of the kits that a level uses, without what that kit uses in turn.
#[derive(Debug)]
pub struct UsedKit {
    /// None for a built-in kit.
    pub file: Option<PathBuf>,
    pub kit: KitFile,
    /// The places among the sources of the files that it uses, by any number of steps.
    pub uses: BTreeSet<usize>,
}

pub type Name = (NameKind, Text);

/// The place of the source that wins, among some that are in the order in which they were met.
pub fn strongest(sources: &[UsedKit], rivals: &[usize]) -> Option<usize> {
    let beats = |one: &UsedKit, other: usize| {
        one.uses.contains(&other) || (one.file.is_some() && sources[other].file.is_none())
    };
    let is_unbeaten = |place: &usize| !rivals.iter().any(|&rival| beats(&sources[rival], *place));
    rivals.iter().copied().find(is_unbeaten)
}

pub fn definitions(sources: &[UsedKit]) -> Definitions {
    Definitions {
        prefabs: merged(sources, |kit| &kit.prefabs, |prefab| &prefab.id),
        patterns: merged(sources, |kit| &kit.patterns, |pattern| &pattern.id),
        tables: merged(sources, |kit| &kit.tables, |table| &table.name),
        grounds: merged(sources, |kit| &kit.grounds, |ground| &ground.name),
        marker_types: merged(sources, |kit| &kit.marker_types, |kind| &kind.name),
        tilesets: merged(sources, |kit| &kit.tilesets, |set| &set.name),
    }
}

fn merged<T>(
    sources: &[UsedKit],
    list_of: fn(&Definitions) -> &List<T>,
    name_of: fn(&T) -> &Text,
) -> List<T> {
    // For each name, in the order in which it was first met: the sources that have it, and where they list it.
    let mut namesakes: Vec<BTreeMap<usize, usize>> = Vec::new();
    let mut places = BTreeMap::new();
    for (source, UsedKit { kit, .. }) in sources.iter().enumerate() {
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
        let list = list_of(&sources[source].kit.definitions);
        Some(list.shared(rivals[&source]).clone())
    };
    let mut list = List::default();
    list.splice(0..0, &Vec::from_iter(namesakes.iter().filter_map(winner)));
    list
}

/// The source that a level gets the definition of a name from.
pub fn source_of<'a>(sources: &'a [UsedKit], of: &NameKind, name: &Text) -> Option<&'a UsedKit> {
    let name = (of.clone(), name.clone());
    let having = |names_of: fn(&Definitions) -> BTreeSet<Name>| {
        let has_it = |place: &usize| names_of(&sources[*place].kit.definitions).contains(&name);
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
    let patterns = definitions.patterns.iter();
    names.extend(patterns.map(|pattern| (NameKind::Pattern, pattern.id.clone())));
    let tables = definitions.tables.iter();
    names.extend(tables.map(|table| (NameKind::Table, table.name.clone())));
    let tilesets = definitions.tilesets.iter();
    names.extend(tilesets.map(|set| (NameKind::Tileset, set.name.clone())));
    for marker_type in marker_types {
        names.insert((NameKind::MarkerType, marker_type.name.clone()));
        let of = NameKind::Field(marker_type.name.clone());
        let fields = marker_type.fields.keys();
        names.extend(fields.map(|field| (of.clone(), Text::from(&**field))));
    }
    names
}

pub fn names_and_tags(definitions: &Definitions) -> BTreeSet<Name> {
    let mut names = own_names(definitions);
    let tags = definitions.prefabs.iter().flat_map(|prefab| &prefab.tags);
    names.extend(tags.map(|tag| (NameKind::Prefab, tag.clone())));
    let tags = definitions
        .patterns
        .iter()
        .flat_map(|pattern| &pattern.tags);
    names.extend(tags.map(|tag| (NameKind::Pattern, tag.clone())));
    names
}
