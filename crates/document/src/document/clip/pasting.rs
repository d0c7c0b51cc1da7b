//! Fits a clip to a level, and puts it down there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Clip, Piece};
use crate::document::edits::checks::{Respelling, keeping_checks};
use crate::document::edits::naming::Namer;
use crate::document::edits::{Parts, cells, kit, needs, references, rooms, tilesets, wiring};
use crate::document::{EditLayer, EditLayers, Region};
use hedgerow_core::grid::Mapping;
use hedgerow_core::level::{Level, MarkerPlace, Room, RoomNames, Text};

impl Clip {
    fn own_rooms(&self) -> impl Iterator<Item = &Room> {
        let count = self.piece.graph.rooms.len() - self.outsiders;
        self.piece.graph.rooms.iter().take(count)
    }

    /// Makes it fit to be pasted into a level. Its rooms and tilesets get names that are right there, and it
    /// brings no second start or exit, and no check that the level has.
    pub fn fit_into(&mut self, level: &Level) {
        let present = RoomNames::of(level);
        let is_present = |room: &Room| present.by_id(&room.id).is_ok();
        let checks: FxHashSet<&String> = level.checks.iter().collect();
        self.piece.checks.retain(|check| !checks.contains(check));

        // A copy beside its original has nothing to do with the original's neighbours.
        let is_copy = self.own_rooms().any(is_present);
        let outsiders = self.piece.graph.rooms.iter().rev().take(self.outsiders);
        let strangers = outsiders.filter(|room| is_copy || !is_present(room));
        let strangers: FxHashSet<Text> = strangers.map(|room| room.id.clone()).collect();
        references::remove_rooms(&mut self.piece, |room| strangers.contains(&room.id));
        self.outsiders -= strangers.len();

        self.rename_rooms_of(level);
        let Piece {
            graph,
            layers,
            definitions,
            ..
        } = &mut self.piece;
        tilesets::fit_into(&mut layers.list, graph, definitions, level);
        // A rule for each room of a tag, or for any, holds for the pasted rooms as it is.
        let is_for_each =
            |place: &MarkerPlace| matches!(place, MarkerPlace::Each(_) | MarkerPlace::Any(_));
        self.piece
            .graph
            .loops
            .retain(|item| level.graph.loops.iter().all(|other| other != item));
        self.piece.graph.markers.retain(|marker| {
            !is_for_each(&marker.place) || level.graph.markers.iter().all(|other| other != marker)
        });
        self.piece.graph.patches.retain(|patch| {
            !is_for_each(&patch.place) || level.graph.patches.iter().all(|other| other != patch)
        });
        self.piece.graph.markers.retain(|marker| {
            let mut others = level.graph.markers.iter();
            !(marker.kind.is_single() && others.any(|other| other.kind == marker.kind))
        });
        wiring::keep_apart(&mut self.piece.graph, &level.graph);
    }

    /// Gives another id to each room whose id a level has, and another name if it has that too.
    fn rename_rooms_of(&mut self, level: &Level) {
        let present = RoomNames::of(level);
        let mut namer = Namer::for_rooms_of(level);
        namer.avoid_rooms_of(&self.piece.graph);
        let mut ids = FxHashMap::default();
        let mut names = FxHashMap::default();
        for room in self.own_rooms() {
            if let Ok(namesake) = present.by_id(&room.id) {
                let (id, name) = namer.id_and_name(room.label());
                if room.name.is_some() && room.name == level.graph.rooms[namesake].name {
                    names.insert(id.clone(), name);
                }
                ids.insert(room.id.clone(), id);
            }
        }
        references::change_ids(&mut self.piece, &ids);
        keeping_checks(&mut self.piece, |piece| {
            piece.graph.rooms.edit_where(
                |room| names.contains_key(&room.id),
                |room| room.name = names.get(&room.id).cloned(),
            );
        });
    }

    pub(in crate::document) fn region(&self, mapping: Mapping) -> Region {
        mapping.region(&self.region)
    }

    /// Puts down those of its layers that are free.
    pub(in crate::document) fn paste(
        &self,
        level: &mut Level,
        mapping: Mapping,
        layers: &EditLayers,
    ) {
        let kit = self.piece.kit();
        kit::bring_missing(
            level,
            &kit,
            needs::of_map(&self.piece.graph, &self.piece.layers),
        );
        let mut moved = self.clone();
        moved.piece.graph.carry(mapping, self.piece.size(), &kit);
        let piece = &moved.piece;
        layers.copy(&piece.layers, &self.region, mapping, &mut level.layers);
        if layers.is_free(EditLayer::Rooms) {
            moved.paste_rooms(level);
        }
        let before = level.clone();
        let names = RoomNames::of(&before);
        let is_here = |id: &Text| names.by_id(id).is_ok();
        if layers.is_free(EditLayer::Ground) {
            let patches = piece
                .graph
                .patches
                .iter()
                .filter(|patch| patch.place.room().is_none_or(is_here));
            level.graph.patches.extend(patches.cloned());
        }
        if layers.is_free(EditLayer::Doors) {
            let doors = piece.graph.doors.iter();
            let doors = doors.filter(|door| door.place.rooms().into_iter().flatten().all(is_here));
            level.graph.doors.extend(doors.cloned());
        }
        if layers.is_free(EditLayer::Markers) {
            let markers = piece
                .graph
                .markers
                .iter()
                .filter(|marker| marker.place.room().is_none_or(is_here));
            level.graph.markers.extend(markers.cloned());
        }
        cells::settle(level);
    }

    /// Puts down its own rooms, with their links, loops and checks.
    fn paste_rooms(&self, level: &mut Level) {
        rooms::insert_ahead_of_floating(level, self.own_rooms().cloned());
        for link in self.piece.graph.links.iter() {
            // An optional room that was left behind, or one with copies, may have got another way in.
            let is_entered = level.graph.links.iter().any(|other| other.to == link.to);
            let takes_one = level
                .room(&link.to)
                .is_some_and(|room| room.chance.is_some() || room.count.is_some());
            let is_own = self.own_rooms().any(|room| room.id == link.to);
            // A link from any room that was copied for its `from` alone may still be there.
            let is_there = !is_own && level.graph.links.iter().any(|other| other == link);
            if !(is_entered && takes_one && !is_own || is_there) {
                level.graph.links.push(link.clone());
            }
        }
        level
            .graph
            .loops
            .extend(self.piece.graph.loops.iter().cloned());
        references::make_ways_certain(&mut level.graph);
        let checks = Respelling::new(&self.piece, level, Text::clone).checks();
        level.checks.extend(checks);
    }
}
