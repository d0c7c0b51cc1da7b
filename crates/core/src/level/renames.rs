//! Giving prefabs, tags, grounds, marker types and fields other names, wherever a level has them.
//!
//! A kit lists each [`Rename`] that it has had. A level that uses the kit follows those as it is read, so a file that
//! still has a former name means the same thing as before.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::uses::Definitions;
use super::write::Fields;
use super::{GroundLayer, Level, Marker, MarkerKind, MarkerPlace, Prefab, Shape, Text};
use super::{Kit, List};
use crate::condition::{Condition, Measure};
use crate::store::quoted;

/// What a name is the name of. Names of different kinds have nothing to do with each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum NameKind {
    /// A prefab's id or tag, since a room asks for either in the same way.
    Prefab,
    Ground,
    MarkerType,
    /// A field of the marker type that has this name today.
    Field(Text),
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rename {
    pub of: NameKind,
    pub was: Text,
    pub now: Text,
}

impl fmt::Display for Rename {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match &self.of {
            NameKind::Field(marker_type) => format!("Field({})", quoted(marker_type)),
            plain => format!("{plain:?}"),
        };
        let mut fields = Fields::begin(f, "of", kind)?;
        fields.add("was", quoted(&self.was))?;
        fields.add("now", quoted(&self.now))?;
        fields.end()
    }
}

/// Renames that are made all at once, so that two names can trade places.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Renames(BTreeMap<(NameKind, Text), Text>);

impl FromIterator<Rename> for Renames {
    fn from_iter<I: IntoIterator<Item = Rename>>(renames: I) -> Self {
        let entry = |Rename { of, was, now }| ((of, was), now);
        Self(renames.into_iter().map(entry).collect())
    }
}

impl From<Rename> for Renames {
    fn from(rename: Rename) -> Self {
        Self::from_iter([rename])
    }
}

impl Renames {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Rename> {
        self.0.iter().map(|((of, was), now)| Rename {
            of: of.clone(),
            was: was.clone(),
            now: now.clone(),
        })
    }

    /// The name that takes the place of a former one.
    pub fn get(&self, of: &NameKind, was: &Text) -> Option<&Text> {
        self.0.get(&(of.clone(), was.clone()))
    }

    /// Replaces a name if it is a former one.
    pub fn follow(&self, of: &NameKind, name: &mut Text) {
        if let Some(now) = self.get(of, name) {
            *name = now.clone();
        }
    }

    /// Whether anything in a level still asks for one of the former names.
    pub fn would_change(&self, level: &Level) -> bool {
        if self.is_empty() {
            return false;
        }
        let mut followed = level.clone();
        self.follow_in(&mut followed, level);
        followed != *level
    }

    /// Changes the names that a level asks for, and leaves those that it defines. The level may be a part of `whole`,
    /// whose rooms tell whether a rule for `Each` means a room's id or a tag.
    pub fn follow_in(&self, level: &mut Level, whole: &Level) {
        if self.is_empty() {
            return;
        }
        level
            .definitions
            .prefabs
            .edit_all(|prefab| self.follow_in_prefab(prefab));
        level.graph.rooms.edit_all(|room| {
            let name = room.shape.prefab_name();
            if let Some(now) = name.and_then(|name| self.get(&NameKind::Prefab, name)) {
                room.shape = Shape::prefab(now.clone());
            }
            self.follow_in_tags(&mut room.tags);
            if let Some(ground) = &mut room.ground {
                self.follow(&NameKind::Ground, ground);
            }
        });
        let follow_in_place = |place: &mut MarkerPlace| {
            if let MarkerPlace::Each(name) = place
                && let Some(now) = self.get(&NameKind::Prefab, name)
                && whole.graph.rooms.iter().all(|room| room.id != *name)
            {
                *name = now.clone();
            }
        };
        level.graph.markers.edit_all(|marker| {
            self.follow_in_marker(marker);
            follow_in_place(&mut marker.place);
        });
        level.graph.patches.edit_all(|patch| {
            self.follow(&NameKind::Ground, &mut patch.ground);
            follow_in_place(&mut patch.place);
        });
        self.follow_in_layer(&mut level.layers.ground);
        level.checks.edit_all(|check| self.follow_in_check(check));
    }

    /// Changes the names that some definitions have, and those that they ask for.
    pub(super) fn rename_definitions(&self, definitions: &mut Definitions) {
        if self.is_empty() {
            return;
        }
        definitions.prefabs.edit_all(|prefab| {
            self.follow(&NameKind::Prefab, &mut prefab.id);
            self.follow_in_prefab(prefab);
        });
        definitions
            .grounds
            .edit_all(|ground| self.follow(&NameKind::Ground, &mut ground.name));
        definitions.marker_types.edit_all(|marker_type| {
            self.follow(&NameKind::MarkerType, &mut marker_type.name);
            self.follow_in_keys(&marker_type.name, &mut marker_type.fields);
        });
    }

    pub fn follow_in_prefab(&self, prefab: &mut Prefab) {
        self.follow_in_tags(&mut prefab.tags);
        self.follow_in_layer(&mut prefab.ground);
        prefab
            .markers
            .edit_all(|marker| self.follow_in_marker(marker));
    }

    fn follow_in_tags(&self, tags: &mut [Text]) {
        for tag in tags {
            self.follow(&NameKind::Prefab, tag);
        }
    }

    fn follow_in_layer(&self, layer: &mut GroundLayer) {
        layer.rename(|name| self.follow(&NameKind::Ground, name));
    }

    fn follow_in_marker(&self, marker: &mut Marker) {
        if let MarkerKind::Custom(name) = &mut marker.kind {
            self.follow(&NameKind::MarkerType, name);
            self.follow_in_keys(name, &mut marker.props);
        }
    }

    /// Renames a type's fields, or the props that set them. A value that already has the new name is not written over.
    fn follow_in_keys<V>(&self, marker_type: &Text, values: &mut BTreeMap<String, V>) {
        let of = NameKind::Field(marker_type.clone());
        for (was, value) in std::mem::take(values) {
            match self.get(&of, &Text::from(&*was)) {
                Some(now) => {
                    values.entry(now.to_string()).or_insert(value);
                }
                None => {
                    values.insert(was, value);
                }
            }
        }
    }

    /// A check that needs no change stays as it was typed.
    fn follow_in_check(&self, check: &mut String) {
        if let Ok(mut condition) = check.parse::<Condition>()
            && let Measure::Markers(name) = &mut condition.measure
            && let Some(now) = self.get(&NameKind::MarkerType, &Text::from(&**name))
        {
            *name = now.to_string();
            *check = condition.to_string();
        }
    }
}

impl Kit {
    /// Whether anything in it has this name.
    pub fn has(&self, of: &NameKind, name: &str) -> bool {
        match of {
            NameKind::Prefab => self.has_prefab(name),
            NameKind::Ground => self.ground_index(name).is_some(),
            NameKind::MarkerType => self.marker_type(name).is_some(),
            NameKind::Field(marker_type) => self
                .marker_type(marker_type)
                .is_some_and(|marker_type| marker_type.fields.contains_key(name)),
        }
    }
}

impl Renames {
    /// The renames that lead back from those which a kit has undone. `self` and `old` are from before, and `later` and
    /// `new` from after. A rename is undone once its new name has gone and its former name leads somewhere again.
    pub fn undone(&self, old: &Kit, later: &Renames, new: &Kit) -> Renames {
        let way_back = |rename: &Rename, of: NameKind| {
            // A name that leads on to a fresh one was renamed once more, which is no undoing.
            let leads_on = later.get(&of, &rename.now);
            let is_renamed_on = leads_on.is_some_and(|next| !old.has(&rename.of, next));
            let is_undone =
                !new.has(&of, &rename.now) && !is_renamed_on && new.has(&of, &rename.was);
            is_undone.then(|| Rename {
                of,
                was: rename.now.clone(),
                now: rename.was.clone(),
            })
        };
        let is_field = |rename: &Rename| matches!(rename.of, NameKind::Field(_));
        let of_items: Renames = self
            .iter()
            .filter(|rename| !is_field(rename))
            .filter_map(|rename| way_back(&rename, rename.of.clone()))
            .collect();
        let of_fields = self.iter().filter_map(|rename| {
            let NameKind::Field(mut marker_type) = rename.of.clone() else {
                return None;
            };
            of_items.follow(&NameKind::MarkerType, &mut marker_type);
            way_back(&rename, NameKind::Field(marker_type))
        });
        of_items.iter().chain(of_fields).collect()
    }
}

impl Level {
    /// Gives something another name, where the level defines it and wherever the level asks for it.
    pub fn rename(&mut self, rename: &Rename) {
        let renames = Renames::from(rename.clone());
        let mut definitions = self.definitions.clone();
        renames.rename_definitions(&mut definitions);
        self.definitions.prefabs = definitions.prefabs;
        self.definitions.grounds = definitions.grounds;
        self.definitions.marker_types = definitions.marker_types;
        let before = self.clone();
        renames.follow_in(self, &before);
        carry_forward(&mut self.renamed, rename);
    }
}

/// Makes a list of former names lead to the newest name. A former name that is taken again leaves the list.
fn carry_forward(renamed: &mut List<Rename>, rename: &Rename) {
    let is_name = |earlier: &Rename, name: &Text| earlier.of == rename.of && earlier.was == *name;
    renamed.retain(|earlier| !is_name(earlier, &rename.now) && !is_name(earlier, &rename.was));
    renamed.edit_all(|earlier| {
        if earlier.of == rename.of && earlier.now == rename.was {
            earlier.now = rename.now.clone();
        }
        if rename.of == NameKind::MarkerType && earlier.of == NameKind::Field(rename.was.clone()) {
            earlier.of = NameKind::Field(rename.now.clone());
        }
    });
}
