//! One copy of a pattern, and the names that are its own.
//!
//! A copy is known by its *path*: the ids of the rooms that it is inside, each with its number if it has a row or
//! copies, as in `wing.2.way`. Its rooms, markers, links and keys are called `name@path`.

use crate::level::props::edit_references;
use crate::level::{
    Any, DoorKind, Link, LinkFrom, Marker, MarkerKind, MarkerPlace, Pattern, Props, Reference,
    Room, RoomIndex, Text,
};

pub struct PatternCopy<'a> {
    pub pattern: &'a Pattern,
    /// The pattern's place in the kit.
    pub index: usize,
    pub path: String,
    /// The copy that this one is inside.
    pub outer: Option<&'a PatternCopy<'a>>,
    /// The room that it stands for, with all that this has from the copies round it.
    pub room: Room,
    pub outermost: RoomIndex,
    /// The names that its rooms answer to for being inside it.
    pub inside: Vec<Text>,
    /// How many copies it is inside, with itself.
    pub nesting: u32,
    /// Its place among the draft's scopes.
    pub scope: usize,
}

impl PatternCopy<'_> {
    /// The name that only the rooms of this copy answer to.
    pub fn name(&self) -> Text {
        format!("@{}", self.path).into()
    }

    pub fn own(&self, name: &str) -> Text {
        format!("{name}@{}", self.path).into()
    }

    /// Gives one of its rooms what the room that the copy stands for says of all of them.
    pub fn adopt_room(&self, room: &mut Room) {
        self.adopt_door(&mut room.gate);
        self.adopt_props(&mut room.props);
        room.within = room.within.or(self.room.within);
        room.margin = room.margin.max(self.room.margin);
        room.ground = room.ground.take().or_else(|| self.room.ground.clone());
        for (name, value) in &self.room.props {
            room.props
                .entry(name.clone())
                .or_insert_with(|| value.clone());
        }
    }

    pub fn adopt_link(&self, link: &mut Link) {
        self.adopt_door(&mut link.door);
        self.adopt_props(&mut link.props);
        link.name = link.name.as_ref().map(|name| self.own(name));
        if let LinkFrom::Any(any) = &mut link.from {
            self.adopt_any(any);
        }
        if let Some(any) = &mut link.key {
            self.adopt_any(any);
        }
    }

    /// The room of a marker that is `In` one is for the caller to name.
    pub fn adopt_marker(&self, marker: &mut Marker) {
        if let MarkerKind::Key(key) = &mut marker.kind {
            self.adopt_key(key);
        }
        if let Some(key) = &mut marker.opens {
            self.adopt_key(key);
        }
        self.adopt_props(&mut marker.props);
        marker.id = marker.id.as_ref().map(|id| self.own(id));
        if let MarkerPlace::Any(any) = &mut marker.place {
            self.adopt_any(any);
        }
        if marker.place.room().is_none() {
            marker.inside = Some(self.name());
        }
    }

    fn adopt_any(&self, any: &mut Any) {
        for key in any.before.iter_mut().chain(&mut any.behind) {
            self.adopt_key(key);
        }
    }

    fn adopt_door(&self, door: &mut Option<DoorKind>) {
        if let Some(DoorKind::Locked(key)) = door {
            self.adopt_key(key);
        }
    }

    /// A key belongs to the nearest copy whose pattern puts it down. With none, it is the level's.
    fn adopt_key(&self, key: &mut Text) {
        if self.pattern.keys().any(|own| own == key) {
            *key = self.own(key);
        } else if let Some(outer) = self.outer {
            outer.adopt_key(key);
        }
    }

    /// A reference to something that the pattern does not list is to the level's.
    fn adopt_props(&self, props: &mut Props) {
        let Pattern {
            rooms,
            links,
            markers,
            ..
        } = self.pattern;
        edit_references(props, |reference| {
            let (name, is_own) = match reference {
                Reference::Room(id) => {
                    let is_own = rooms.iter().any(|room| room.id == *id);
                    (id, is_own)
                }
                Reference::Door(name) => {
                    let is_own = links.iter().any(|link| link.name.as_ref() == Some(name));
                    (name, is_own)
                }
                Reference::Marker(id) => {
                    let is_own = markers.iter().any(|marker| marker.id.as_ref() == Some(id));
                    (id, is_own)
                }
                Reference::Unset | Reference::DoorAt(_) | Reference::OwnRoom => return,
            };
            if is_own {
                *name = self.own(name);
            }
        });
    }
}
