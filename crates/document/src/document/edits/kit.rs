//! Edits of a level's own definitions, and of what names them.

pub use super::kit_item::KitItem;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::naming::free_name;
use super::needs;
use hedgerow_core::level::{
    Definitions, Ground, Kit, Level, List, MarkerType, Pattern, Prefab, Table, Text, Tileset,
};

/// The thing itself that a [`KitItem`] names.
#[derive(PartialEq)]
pub enum Definition {
    Prefab(Prefab),
    Pattern(Pattern),
    Table(Table),
    Ground(Ground),
    MarkerType(MarkerType),
    Tileset(Tileset),
}

impl Definition {
    /// None for a tag, and for a name that the kit lacks.
    pub fn of(kit: &Kit, item: &KitItem) -> Option<Self> {
        Some(match item {
            KitItem::Prefab(id) => Self::Prefab(prefab(kit, id)?.clone()),
            KitItem::Pattern(id) => Self::Pattern(pattern(kit, id)?.clone()),
            KitItem::Table(name) => Self::Table(kit.table(name)?.clone()),
            KitItem::Ground(name) => Self::Ground(kit.ground(kit.ground_index(name)?).clone()),
            KitItem::Tileset(name) => Self::Tileset(Tileset::clone(kit.tileset(name)?)),
            KitItem::MarkerType(name) => {
                Self::MarkerType(MarkerType::clone(kit.marker_type(name)?))
            }
        })
    }

    /// What it names itself.
    pub fn needs(&self) -> Vec<KitItem> {
        match self {
            Self::Prefab(prefab) => needs::of_prefab(prefab),
            Self::Pattern(pattern) => needs::of_graph(&pattern.graph()),
            Self::Table(table) => needs::of_table(table),
            Self::Ground(_) | Self::MarkerType(_) | Self::Tileset(_) => Vec::new(),
        }
    }

    /// All that a name picks out in a kit, which for a tag is several.
    pub fn all_of(kit: &Kit, item: &KitItem) -> Vec<Self> {
        match item {
            KitItem::Prefab(name) => {
                let prefabs = kit.prefabs().iter();
                let named = prefabs.filter(|prefab| prefab.names().any(|own| own == name));
                named.cloned().map(Self::Prefab).collect()
            }
            KitItem::Pattern(name) => {
                let named = kit.patterns_named(name).iter();
                named
                    .map(|&index| Self::Pattern(kit.patterns()[index].clone()))
                    .collect()
            }
            KitItem::Table(_)
            | KitItem::Ground(_)
            | KitItem::MarkerType(_)
            | KitItem::Tileset(_) => Vec::from_iter(Self::of(kit, item)),
        }
    }

    /// The name that picks out just this one.
    pub fn item(&self) -> KitItem {
        match self {
            Self::Prefab(prefab) => KitItem::Prefab(prefab.id.clone()),
            Self::Pattern(pattern) => KitItem::Pattern(pattern.id.clone()),
            Self::Table(table) => KitItem::Table(table.name.clone()),
            Self::Ground(ground) => KitItem::Ground(ground.name.clone()),
            Self::MarkerType(kind) => KitItem::MarkerType(kind.name.clone()),
            Self::Tileset(set) => KitItem::Tileset(set.name.clone()),
        }
    }

    pub fn put_into(self, level: &mut Level) {
        self.put_among(&mut level.definitions);
    }

    /// A prefab or a pattern that comes by its tag takes another id, if its own means something else where it arrives.
    fn make_way(&mut self, is_known: &dyn Fn(&KitItem) -> bool) {
        let (id, item): (_, fn(Text) -> KitItem) = match self {
            Self::Prefab(prefab) => (&mut prefab.id, KitItem::Prefab),
            Self::Pattern(pattern) => (&mut pattern.id, KitItem::Pattern),
            Self::Table(_) | Self::Ground(_) | Self::MarkerType(_) | Self::Tileset(_) => return,
        };
        *id = free_name(id, "-", |name| is_known(&item(name.into())));
    }

    fn put_among(self, definitions: &mut Definitions) {
        match self {
            Self::Prefab(prefab) => put(&mut definitions.prefabs, prefab, |prefab| &prefab.id),
            Self::Pattern(pattern) => {
                put(&mut definitions.patterns, pattern, |pattern| &pattern.id)
            }
            Self::Table(table) => put(&mut definitions.tables, table, |table| &table.name),
            Self::Ground(ground) => put(&mut definitions.grounds, ground, |ground| &ground.name),
            Self::Tileset(set) => put(&mut definitions.tilesets, set, |set| &set.name),
            Self::MarkerType(kind) => put(&mut definitions.marker_types, kind, |kind| &kind.name),
        }
    }
}

pub fn prefab<'a>(kit: &'a Kit, id: &str) -> Option<&'a Prefab> {
    kit.prefabs().iter().find(|prefab| *prefab.id == *id)
}

pub fn pattern<'a>(kit: &'a Kit, id: &str) -> Option<&'a Pattern> {
    kit.patterns().iter().find(|pattern| *pattern.id == *id)
}

fn put<T: Clone>(list: &mut List<T>, item: T, name: fn(&T) -> &Text) {
    let place = list.iter().position(|other| name(other) == name(&item));
    match place {
        Some(place) => *list.edit(place) = item,
        None => list.push(item),
    }
}

/// Each of these replaces the level's own of that name. If it has none, this one wins over a kit's.
pub fn put_prefab(level: &mut Level, prefab: Prefab) {
    Definition::Prefab(prefab).put_into(level);
}

pub fn put_pattern(level: &mut Level, pattern: Pattern) {
    Definition::Pattern(pattern).put_into(level);
}

pub fn put_ground(level: &mut Level, ground: Ground) {
    Definition::Ground(ground).put_into(level);
}

pub fn put_marker_type(level: &mut Level, marker_type: MarkerType) {
    Definition::MarkerType(marker_type).put_into(level);
}

/// Takes a definition out of the level. Validation refuses that while the level still needs it.
pub fn remove(level: &mut Level, item: &KitItem) {
    match item {
        KitItem::Prefab(id) => level.definitions.prefabs.retain(|prefab| prefab.id != *id),
        KitItem::Pattern(id) => level
            .definitions
            .patterns
            .retain(|pattern| pattern.id != *id),
        KitItem::Table(name) => level.definitions.tables.retain(|table| table.name != *name),
        KitItem::Tileset(name) => level.definitions.tilesets.retain(|set| set.name != *name),
        KitItem::MarkerType(name) => level
            .definitions
            .marker_types
            .retain(|kind| kind.name != *name),
        KitItem::Ground(name) => {
            level
                .definitions
                .grounds
                .retain(|ground| ground.name != *name);
            if !level
                .layers
                .ground()
                .cells()
                .any(|(_, painted)| painted == name)
            {
                level.layers.ground_mut().remove(name);
            }
        }
    }
}

/// Copies the items that a level lacks into it from a kit, with all that those need.
pub fn bring_missing(level: &mut Level, from: &Kit, items: Vec<KitItem>) {
    if items.is_empty() {
        return;
    }
    let (present, renames) = (Kit::of(level), level.used.renames());
    let is_known =
        |item: &KitItem| item.is_in(&present) || renames.get(&item.kind(), item.name()).is_some();
    bring(&mut level.definitions, from, items, &is_known);
}

/// Some items of a kit by themselves, with all that they need but the built-in grounds.
pub fn excerpt(from: &Kit, items: Vec<KitItem>) -> Definitions {
    let built_in = Kit::new(Definitions::default(), false);
    let mut definitions = Definitions::default();
    bring(&mut definitions, from, items, &|item| item.is_in(&built_in));
    definitions
}

fn bring(
    definitions: &mut Definitions,
    from: &Kit,
    items: Vec<KitItem>,
    is_known: &dyn Fn(&KitItem) -> bool,
) {
    // A tag is brought whole, also where one of its prefabs or patterns has come by its id.
    let mut met = FxHashSet::default();
    let mut waiting = VecDeque::from(items);
    while let Some(item) = waiting.pop_front() {
        if is_known(&item) || !met.insert(item.clone()) {
            continue;
        }
        for mut definition in Definition::all_of(from, &item) {
            waiting.extend(definition.needs());
            definition.make_way(is_known);
            definition.put_among(definitions);
        }
    }
}
