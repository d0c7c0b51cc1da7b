//! The part of a level that other levels can use: its prefabs, patterns, tables, grounds, marker types and tilesets.

use std::fmt;
use std::fmt::Formatter;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::read_fields;
use super::marker_type::read_marker_types;
use super::pattern::read_patterns;
use super::prefab::read_prefabs;
use super::syntax::write_list_if_any;
use super::table::read_tables;
use super::tiles::read_tilesets;
use super::undo::undo_by_fields;
use super::{Ground, List, MarkerType, Pattern, Prefab, Table, Text, Tileset, limits};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definitions {
    pub prefabs: List<Prefab>,
    pub grounds: List<Ground>,
    pub marker_types: List<MarkerType>,
    pub tilesets: List<Tileset>,
    pub patterns: List<Pattern>,
    pub tables: List<Table>,
}

read_fields!(Definitions {
    "grounds" => grounds = limits::definitions,
    "marker_types" => marker_types = read_marker_types,
    "tilesets" => tilesets = read_tilesets,
    "prefabs" => prefabs = read_prefabs,
    "patterns" => patterns = read_patterns,
    "tables" => tables = read_tables,
});

undo_by_fields!(Definitions => DefinitionsChange {
    prefabs: List<Prefab>,
    grounds: List<Ground>,
    marker_types: List<MarkerType>,
    tilesets: List<Tileset>,
    patterns: List<Pattern>,
    tables: List<Table>,
});

impl Definitions {
    pub(super) fn write(&self, f: &mut Formatter) -> fmt::Result {
        write_list_if_any(f, "grounds", &self.grounds)?;
        write_list_if_any(f, "marker_types", &self.marker_types)?;
        write_list_if_any(f, "tilesets", &self.tilesets)?;
        write_list_if_any(f, "prefabs", &self.prefabs)?;
        write_list_if_any(f, "patterns", &self.patterns)?;
        write_list_if_any(f, "tables", &self.tables)
    }

    pub fn is_empty(&self) -> bool {
        self.prefabs.is_empty()
            && self.grounds.is_empty()
            && self.marker_types.is_empty()
            && self.tilesets.is_empty()
            && self.patterns.is_empty()
            && self.tables.is_empty()
    }

    /// Changes the path of each file that its marker types, tilesets and prefabs name.
    pub fn change_paths(&mut self, change: impl Fn(&Text) -> Text) {
        self.marker_types.edit_all(|marker_type| {
            marker_type.picture = marker_type.picture.as_ref().map(&change);
        });
        self.tilesets.edit_all(|tileset| {
            for path in tileset.paths_mut() {
                *path = change(path);
            }
        });
        // A change may ask the disk, and hundreds of sources lie in a few folders.
        let mut folders = FxHashMap::<Text, Text>::default();
        let mut moved = |path: &Text| {
            let (folder, name) = path.rsplit_once('/').unwrap_or((".", path));
            match &**folders.entry(folder.into()).or_insert_with_key(&change) {
                "." => Text::from(name),
                folder => format!("{folder}/{name}").into(),
            }
        };
        self.prefabs.edit_where(
            |prefab| prefab.source.is_some(),
            |prefab| {
                for path in prefab
                    .source
                    .iter_mut()
                    .flat_map(|source| Arc::make_mut(source).paths_mut())
                {
                    *path = moved(path);
                }
            },
        );
    }

    /// Adds those of `later` whose names are new.
    pub(super) fn add(&mut self, later: &Definitions) {
        add_new(&mut self.prefabs, &later.prefabs, |prefab| &prefab.id);
        add_new(&mut self.patterns, &later.patterns, |pattern| &pattern.id);
        add_new(&mut self.tables, &later.tables, |table| &table.name);
        add_new(&mut self.tilesets, &later.tilesets, |set| &set.name);
        add_new(&mut self.grounds, &later.grounds, |ground| &ground.name);
        add_new(&mut self.marker_types, &later.marker_types, |kind| {
            &kind.name
        });
    }

    /// Takes out those that `other` has too, alike in every field.
    pub(super) fn remove(&mut self, other: &Definitions) {
        remove_alike(&mut self.prefabs, &other.prefabs);
        remove_alike(&mut self.patterns, &other.patterns);
        remove_alike(&mut self.tables, &other.tables);
        remove_alike(&mut self.tilesets, &other.tilesets);
        remove_alike(&mut self.grounds, &other.grounds);
        remove_alike(&mut self.marker_types, &other.marker_types);
    }
}

fn remove_alike<T: PartialEq>(list: &mut List<T>, other: &List<T>) {
    list.retain(|item| other.iter().all(|alike| alike != item));
}

fn add_new<T>(list: &mut List<T>, later: &List<T>, name: fn(&T) -> &Text) {
    if list.is_empty() {
        *list = later.clone();
        return;
    }
    if later.is_empty() {
        return;
    }
    let taken: FxHashSet<&Text> = list.iter().map(name).collect();
    let mut new = later.slice(0..later.len());
    new.retain(|item| !taken.contains(name(item)));
    list.splice(list.len()..list.len(), &new);
}
