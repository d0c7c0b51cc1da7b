//! Giving the things of a kit, their tags and their fields other names, wherever a level has them.
//!
//! A kit lists each [`Rename`] that it has had. A level that uses the kit follows those as it is read, so a file that
//! still has a former name means the same thing as before.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::any::replace_name;
use super::syntax::Fields;
use super::{
    Any, Definitions, LayerList, Link, List, Made, Marker, MarkerKind, MarkerPlace, Pattern,
    Prefab, Props, Room, Shape, Table, Text,
};
use crate::store::quoted;

/// What a name is the name of. Names of different kinds have nothing to do with each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum NameKind {
    /// A prefab's id or tag, since a room asks for either in the same way.
    Prefab,
    /// A pattern's id or tag.
    Pattern,
    Table,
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
        definitions.patterns.edit_all(|pattern| {
            self.follow(&NameKind::Pattern, &mut pattern.id);
            self.follow_in_pattern(pattern);
        });
        definitions.tables.edit_all(|table| {
            self.follow(&NameKind::Table, &mut table.name);
            self.follow_in_table(table);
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

    pub fn follow_in_room(&self, room: &mut Room) {
        let name = room.shape.prefab_name();
        if let Some(now) = name.and_then(|name| self.get(&NameKind::Prefab, name)) {
            room.shape = Shape::prefab(now.clone());
        }
        let name = room.shape.pattern_name();
        if let Some(now) = name.and_then(|name| self.get(&NameKind::Pattern, name)) {
            room.shape = Shape::pattern(now.clone());
        }
        self.follow_in_tags(&mut room.tags);
        for touch_up in &mut room.touch_ups {
            touch_up
                .tiles
                .rename_tilesets(|name| self.follow(&NameKind::Tileset, name));
            for removed in &mut touch_up.removed {
                if let MarkerKind::Custom(name) = &mut removed.kind {
                    self.follow(&NameKind::MarkerType, name);
                }
            }
        }
        if let Some(ground) = &mut room.ground {
            self.follow(&NameKind::Ground, ground);
        }
    }

    pub(super) fn follow_in_pattern(&self, pattern: &mut Pattern) {
        for tag in &mut pattern.tags {
            self.follow(&NameKind::Pattern, tag);
        }
        let rooms = &pattern.rooms.clone();
        pattern.rooms.edit_all(|room| self.follow_in_room(room));
        pattern
            .links
            .edit_all(|link| self.follow_in_link(link, rooms));
        pattern.markers.edit_all(|marker| {
            self.follow_in_marker(marker);
            self.follow_in_place(&mut marker.place, rooms);
        });
    }

    pub(super) fn follow_in_link(&self, link: &mut Link, rooms: &List<Room>) {
        for any in link.choices_mut() {
            self.follow_in_any(any, rooms);
        }
    }

    /// `rooms` are those that the place chooses among, as they were before the renames.
    pub(super) fn follow_in_place(&self, place: &mut MarkerPlace, rooms: &List<Room>) {
        match place {
            MarkerPlace::Each(name) => self.follow_room_name(name, rooms),
            MarkerPlace::Any(any) => self.follow_in_any(any, rooms),
            MarkerPlace::At(..) | MarkerPlace::In(_) | MarkerPlace::Inside => {}
        }
    }

    /// A name that some rooms keep and others lose gets the new name beside it.
    pub(super) fn follow_in_any(&self, any: &mut Any, rooms: &List<Room>) {
        for names in [&mut any.named, &mut any.not] {
            for was in names.clone() {
                let Some((of, now)) = self.of_room_name(&was) else {
                    continue;
                };
                let keeps_it = |room: &Room| keeps_name(room, &of, &was);
                let loses_it = |room: &Room| !keeps_it(room) && room.names().any(|own| *own == was);
                let stays = rooms.iter().any(keeps_it);
                if !stays || rooms.iter().any(loses_it) {
                    replace_name(names, &was, now, stays);
                }
            }
        }
    }

    /// Replaces a name that rooms answer to, unless one of them goes on answering to it.
    pub(super) fn follow_room_name(&self, name: &mut Text, rooms: &List<Room>) {
        if let Some((of, now)) = self.of_room_name(name)
            && !rooms.iter().any(|room| keeps_name(room, &of, name))
        {
            *name = now.clone();
        }
    }

    /// Rooms answer to the names of their prefabs and of their patterns.
    fn of_room_name(&self, was: &Text) -> Option<(NameKind, &Text)> {
        let mut kinds = [NameKind::Prefab, NameKind::Pattern].into_iter();
        kinds.find_map(|of| self.get(&of, was).map(|now| (of, now)))
    }

    fn follow_in_tags(&self, tags: &mut [Text]) {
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
        if let Some(ground) = &mut marker.on {
            self.follow(&NameKind::Ground, ground);
        }
        self.follow_in_kind(&mut marker.kind, &mut marker.props);
    }

    pub(super) fn follow_in_table(&self, table: &mut Table) {
        for entry in &mut table.entries {
            self.follow_in_kind(&mut entry.kind, &mut entry.props);
        }
    }

    fn follow_in_kind(&self, kind: &mut MarkerKind, props: &mut Props) {
        if let MarkerKind::Table(name) = kind {
            self.follow(&NameKind::Table, name);
        }
        if let MarkerKind::Custom(name) = kind {
            self.follow(&NameKind::MarkerType, name);
            self.follow_in_keys(name, props);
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

/// Whether a room answers to a name for a reason that a rename of this kind does not touch.
fn keeps_name(room: &Room, of: &NameKind, name: &Text) -> bool {
    let was_made_of_it = |made: &Made| made.source == *name || made.inside.contains(name);
    let has_it_otherwise = if *of == NameKind::Pattern {
        room.shape.prefab_name() == Some(name) || room.tags.contains(name)
    } else {
        room.shape.pattern_name() == Some(name)
    };
    room.id == *name || has_it_otherwise || room.made.as_deref().is_some_and(was_made_of_it)
}
