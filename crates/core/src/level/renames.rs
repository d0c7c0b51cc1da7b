//! Giving prefabs, tags, grounds, marker types, fields and tilesets other names, wherever a level has them.
//!
//! A kit lists each [`Rename`] that it has had. A level that uses the kit follows those as it is read, so a file that
//! still has a former name means the same thing as before.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::syntax::Fields;
use super::{Definitions, LayerList, Marker, MarkerKind, Prefab, Text};
use crate::store::quoted;

/// What a name is the name of. Names of different kinds have nothing to do with each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum NameKind {
    /// A prefab's id or tag, since a room asks for either in the same way.
    Prefab,
    Ground,
    MarkerType,
    Tileset,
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

    /// Changes the names that some definitions have, and those that they ask for.
    pub fn rename_definitions(&self, definitions: &mut Definitions) {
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
        definitions
            .tilesets
            .edit_all(|tileset| self.follow(&NameKind::Tileset, &mut tileset.name));
        definitions.marker_types.edit_all(|marker_type| {
            self.follow(&NameKind::MarkerType, &mut marker_type.name);
            self.follow_in_keys(&marker_type.name, &mut marker_type.fields);
        });
    }

    pub fn follow_in_prefab(&self, prefab: &mut Prefab) {
        self.follow_in_tags(&mut prefab.tags);
        self.follow_in_layers(&mut prefab.layers);
        prefab
            .markers
            .edit_all(|marker| self.follow_in_marker(marker));
    }

    pub(super) fn follow_in_tags(&self, tags: &mut [Text]) {
        for tag in tags {
            self.follow(&NameKind::Prefab, tag);
        }
    }

    pub fn follow_in_layers(&self, layers: &mut LayerList) {
        let follow_ground = |name: &mut Text| self.follow(&NameKind::Ground, name);
        layers.ground_mut().rename(follow_ground);
        layers.drawn_for.ground.rename(follow_ground);
        layers
            .tiles
            .rename_tilesets(|name| self.follow(&NameKind::Tileset, name));
    }

    pub fn follow_in_marker(&self, marker: &mut Marker) {
        if let Some(tile) = marker
            .figure
            .as_mut()
            .and_then(|figure| figure.tile.as_mut())
        {
            self.follow(&NameKind::Tileset, &mut tile.set);
        }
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
}
