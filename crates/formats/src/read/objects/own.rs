//! Gives a level the rooms, doors and markers of our own export, from its objects.
//!
//! The file may have been edited since. So an object counts where it lies now, and one that no longer fits the cells is
//! left out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{DOOR_FACTS, MARKER_FACTS, ROOM_FACTS};
use super::list::{MapObject, ObjectList, take_text};
use super::own_rooms::{self, whole};
use hedgerow_art::export::engine::{DOOR_TILE_FACTS, ObjectLayer};
use hedgerow_art::export::property_names::{OUR_PREFIX, YIELDING_FACTS, own_name};
use hedgerow_core::grid::{Cell, Point};
use hedgerow_core::level::props::{edit_references, move_points};
use hedgerow_core::level::{Level, Marker, MarkerKind, Paint, Prop, Props, Reference, Spot, Text};

impl MapObject {
    fn is_on(&self, layer: ObjectLayer) -> bool {
        self.figure.layer.as_deref() == Some(layer.name())
    }

    /// Whether it is a marker that is just its cells.
    pub fn is_plain_marker(&self) -> bool {
        let has = |name: &&str| self.facts.contains_key(*name) || self.props.contains_key(*name);
        self.is_on(ObjectLayer::Markers) && ["kind", "cells_wide", "cells_high"].iter().all(has)
    }

    fn has_kind(&self, word: &str) -> bool {
        self.props.get("kind").and_then(Prop::as_text) == Some(word)
    }

    /// Takes our facts out of the props, and gives the rest the names that the designer gave them.
    fn part_facts(&mut self) {
        if !self.facts.is_empty() {
            return;
        }
        let mut names = Vec::new();
        if self.is_on(ObjectLayer::Rooms) {
            names.extend(ROOM_FACTS);
            self.part_yielding_facts();
        } else if self.is_on(ObjectLayer::Doorways) {
            names.extend(DOOR_FACTS.iter().chain(&DOOR_TILE_FACTS));
            names.extend(self.has_kind("locked").then_some("key"));
        } else if self.is_plain_marker() {
            names.extend(MARKER_FACTS);
            names.extend(matches!(self.props.get("light"), Some(Prop::Int(_))).then_some("light"));
            names.extend(self.has_kind("key").then_some("key"));
        } else {
            names.push("room_id");
            names.extend(self.has_kind(&self.class).then_some("kind"));
            names.extend(self.has_kind("key").then_some("key"));
        }
        names.retain(|name| !self.own_names.contains(name));
        for &name in &names {
            self.facts.extend(self.props.remove_entry(name));
        }
        if !self.own_names.contains(&"opens")
            && let Some(key) = take_text(&mut self.props, "opens")
        {
            self.facts.insert("opens".to_owned(), (*key).into());
        }
        let is_ours = |name: &str| {
            names.contains(&name)
                || (self.facts.contains_key(name) && !YIELDING_FACTS.contains(&name))
        };
        let mut props = Props::new();
        for (name, value) in std::mem::take(&mut self.props) {
            let own = own_name(&name, is_ours).filter(|own| !props.contains_key(*own));
            props.insert(own.unwrap_or(&name).to_owned(), value);
        }
        self.props = props;
    }

    /// Format 2 had none of them, so there a prop of such a name is the designer's.
    fn part_yielding_facts(&mut self) {
        let written = YIELDING_FACTS.map(|fact| {
            let names = [format!("{OUR_PREFIX}{fact}"), fact.to_owned()];
            names.into_iter().find(|name| self.props.contains_key(name))
        });
        if written.contains(&None) {
            return;
        }
        for (fact, name) in YIELDING_FACTS
            .into_iter()
            .zip(written.into_iter().flatten())
        {
            self.facts.extend(
                self.props
                    .remove(&name)
                    .map(|value| (fact.to_owned(), value)),
            );
        }
    }

    fn kind(&mut self, is_plain: bool) -> MarkerKind {
        let key = take_text(&mut self.facts, "key");
        let word = take_text(&mut self.facts, "kind").unwrap_or_default();
        let mut kinds =
            MarkerKind::all(key.clone().unwrap_or(self.name.clone()), self.class.clone())
                .into_iter();
        let kind = kinds.find(|kind| kind.word() == &*word);
        let kind = kind.unwrap_or(MarkerKind::Custom(self.class.clone()));
        // A marker that has no name of its own is exported under that of its kind.
        if is_plain && key.is_none() && kind.name() == Some(&self.name) {
            self.name = Text::default();
        }
        kind
    }

    fn into_own_marker(mut self, level: &Level) -> Marker {
        let is_plain = self.is_plain_marker();
        let kind = self.kind(is_plain);
        let opens = take_text(&mut self.facts, "opens");
        let own_opens = self.props.remove_entry("opens");
        if self.is_on(ObjectLayer::Markers) {
            self.figure.layer = None;
        }
        if is_plain {
            // Its picture is centred on its cells.
            let [width, height] = ["cells_wide", "cells_high"]
                .map(|name| whole(&self.facts, name).unwrap_or(1) as f64);
            self.figure.offset =
                self.figure.pivot() - Point::new(width, height).scaled(0.5) + Point::MIDDLE;
            self.figure.size = Point::ZERO;
        }
        let mut marker = Marker {
            kind,
            opens,
            ..self.into_marker(level.size())
        };
        marker.props.extend(own_opens);
        marker.figure.take_if(|_| is_plain);
        let paint = marker
            .place
            .cell()
            .and_then(|cell| level.layers.paint.get(cell));
        if paint == Some(Paint::Wall) && !marker.stands_anywhere() && !marker.kind.is_single() {
            marker.spot = Spot::OnWall;
        }
        marker
    }
}

pub fn restore(level: &mut Level, list: ObjectList) {
    let mut objects = list.objects;
    objects.iter_mut().for_each(MapObject::part_facts);
    let mut take = |layer: ObjectLayer, class: &str| {
        let is_it = |object: &mut MapObject| {
            object.is_on(layer) && object.class.eq_ignore_ascii_case(class)
        };
        objects.extract_if(.., is_it).collect::<Vec<_>>()
    };
    let rooms = take(ObjectLayer::Rooms, "room");
    let doors = take(ObjectLayer::Doorways, "door");
    let partitions = take(ObjectLayer::Partitions, "partition");
    let mut targets: FxHashMap<Text, Reference> =
        own_rooms::restore(level, &rooms, &doors, &partitions);

    let mut markers: Vec<Marker> = objects
        .into_iter()
        .map(|object| object.into_own_marker(level))
        .collect();
    let mut singles = Vec::new();
    markers.retain(|marker| {
        let is_second = singles.contains(&marker.kind);
        singles.extend(marker.kind.is_single().then(|| marker.kind.clone()));
        !is_second
    });
    let ids = markers.iter().filter_map(|marker| marker.id.clone());
    targets.extend(ids.map(|id| (id.clone(), Reference::Marker(id))));

    let mut wanted = FxHashSet::default();
    let mut follow = |props: &mut Props, origin: Cell| {
        move_points(props, |point| point + origin.into());
        edit_references(props, |reference| {
            if let Reference::Marker(key) = reference {
                wanted.insert(key.clone());
                *reference = targets.get(key).cloned().unwrap_or(Reference::Unset);
            }
        });
        move_points(props, |point| point - origin.into());
    };
    level
        .graph
        .rooms
        .edit_all(|room| follow(&mut room.props, Cell::default()));
    level
        .graph
        .doors
        .edit_all(|door| follow(&mut door.props, Cell::default()));
    for marker in &mut markers {
        follow(&mut marker.props, marker.place.cell().unwrap_or_default());
    }
    for marker in &mut markers {
        marker.id.take_if(|id| !wanted.contains(id));
    }
    level.graph.markers = markers.into_iter().collect();
}
