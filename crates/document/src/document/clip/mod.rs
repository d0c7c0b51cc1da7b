//! A piece of a level on its way through the clipboard.
//!
//! The last of a clip's rooms may be *outsiders*. Those are rooms that were left behind but are named by a check, a link
//! or a door of the piece. They are never pasted, and are there so that cutting and pasting loses nothing.
//!
//! A clip holds all that it needs of the kit, for a level that lacks them.

mod pasting;
mod text;

use rustc_hash::FxHashSet;

use super::Region;
use super::edits::checks::{Respelling, room_words};
use super::edits::{Parts, cells, kit, links, needs, references};
use hedgerow_core::grid::{Area, Mapping, Size};
use hedgerow_core::level::{
    Amount, Any, CellValues, Definitions, Graph, Kit, Layers, Level, Link, List, MarkerPlace,
    Paint, Room, RoomNames, ShapeKind, Text,
};

/// The parts of a level that can be copied.
#[derive(Clone, Debug, PartialEq)]
struct Piece {
    graph: Graph,
    /// These always have a layer of signs, which only a prefab's draft takes from them.
    layers: Layers,
    definitions: Definitions,
    checks: List<String>,
}

impl Parts for Piece {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn graph_mut(&mut self) -> &mut Graph {
        &mut self.graph
    }

    fn checks(&self) -> &List<String> {
        &self.checks
    }

    fn checks_mut(&mut self) -> &mut List<String> {
        &mut self.checks
    }

    fn size(&self) -> Size {
        self.layers.size()
    }

    fn kit(&self) -> Kit {
        Kit::new(self.definitions.clone(), false)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    piece: Piece,
    region: Region,
    /// How many rooms at the end of the list are outsiders.
    outsiders: usize,
}

impl Clip {
    /// The paint of a region, with what it carries and all that names its rooms.
    pub fn of(level: &Level, region: &Region) -> Self {
        let is_carried = |room: &&Room| cells::carries_room(region, room, level.size());
        Self::with_rooms(
            level,
            region,
            level.graph.rooms.iter().filter(is_carried).collect(),
        )
    }

    /// One room, with all that names it. If it floats, it will be fixed where it is pasted, unless it stands for several.
    pub fn of_room(level: &Level, room: &Room) -> Self {
        let mut room = room.clone();
        let origin = room.at.unwrap_or(level.size().area().centre());
        room.at = Some(origin).filter(|_| !room.stands_for_others());
        room.within = None;
        let region: Region = match room.painted_cells(level.size()) {
            Some(cells) => cells.collect(),
            None => Area::of(origin).into(),
        };
        let mut bare = level.clone();
        bare.graph.doors.retain(|door| door.place.edge().is_none());
        bare.graph
            .markers
            .retain(|marker| marker.place.cell().is_none());
        bare.graph
            .patches
            .retain(|patch| patch.place.cell().is_none());
        Self::with_rooms(&bare, &region, vec![&room])
    }

    fn with_rooms(level: &Level, region: &Region, carried: Vec<&Room>) -> Self {
        let mut piece = Piece {
            graph: Graph::default(),
            layers: level
                .layers
                .paint
                .framed(region.bounds(), Paint::Blank)
                .into(),
            definitions: Definitions::default(),
            checks: List::default(),
        };
        let inside: FxHashSet<&Text> = carried.iter().map(|room| &room.id).collect();
        piece.graph.rooms = carried.into_iter().cloned().collect();

        let mut named: FxHashSet<&Text> = FxHashSet::default();
        for door in level.graph.doors.iter() {
            let ids = door.place.rooms().into_iter().flatten();
            if cells::carries_door(region, door) || ids.clone().any(|id| inside.contains(id)) {
                named.extend(ids);
                piece.graph.doors.push(door.clone());
            }
        }
        let takes_all_rooms = inside.len() == level.graph.rooms.len();
        let is_among_them = |any: &Any| {
            takes_all_rooms
                || !any.named.is_empty() && any.named.iter().all(|name| inside.contains(name))
        };
        for link in level.graph.links.iter() {
            let ends_inside = links::ends(link).map(|id| inside.contains(&id));
            if ends_inside.contains(&true) || link.from.any().is_some_and(is_among_them) {
                named.extend(link.ids());
                let cells = link.cells.clone().filter(|_| ends_inside == [true, true]);
                piece.graph.links.push(Link {
                    cells,
                    ..link.clone()
                });
            }
        }
        let loops = level.graph.loops.iter();
        let loops = loops.filter(|item| is_among_them(&item.from) || is_among_them(&item.to));
        piece.graph.loops = loops.cloned().collect();
        let is_carried = |place: &MarkerPlace| match place {
            MarkerPlace::Any(any) => is_among_them(any),
            MarkerPlace::In(id) => inside.contains(id),
            MarkerPlace::Each(name) => inside.contains(name) || takes_all_rooms,
            place => cells::carries_place(region, place),
        };
        let markers = level
            .graph
            .markers
            .iter()
            .filter(|marker| is_carried(&marker.place));
        piece.graph.markers = markers.cloned().collect();
        let patches = level
            .graph
            .patches
            .iter()
            .filter(|patch| is_carried(&patch.place));
        piece.graph.patches = patches.cloned().collect();
        let names = RoomNames::of(level);
        let mut source = level.clone();
        source.checks.retain(|check| {
            let words = room_words(check);
            let rooms = words
                .iter()
                .filter_map(|word| names.by_id_or_name(word).ok());
            let ids = rooms.map(|room| &level.graph.rooms[room].id);
            let is_carried =
                ids.clone().any(|id| inside.contains(id)) || takes_all_rooms && !words.is_empty();
            if is_carried {
                named.extend(ids);
            }
            is_carried
        });

        let mapping = Mapping::to_corner(region.bounds());
        let size = piece.size();
        piece.layers.list.signs = Some(CellValues::default());
        piece
            .layers
            .list
            .copy_from(&level.layers.list, region, mapping, size, |_| true);
        let needed = needs::of_map(&piece.graph, &piece.layers);
        piece.definitions = kit::excerpt(&Kit::of(level), needed);
        piece.graph.carry(mapping, level.size(), &piece.kit());
        let is_outsider = |room: &&Room| named.contains(&room.id) && !inside.contains(&room.id);
        piece
            .graph
            .rooms
            .extend(level.graph.rooms.iter().filter(is_outsider).map(outsider));
        let outsiders = piece.graph.rooms.len() - inside.len();
        let checks = Respelling::new(&source, &piece, Text::clone).checks();
        piece.checks = checks.into_iter().collect();
        cells::settle(&mut piece);
        references::make_ways_certain(&mut piece.graph);
        Self {
            piece,
            region: mapping.region(region),
            outsiders,
        }
    }

    /// Changes the path of each file that its marker types and tilesets name.
    pub fn change_paths(&mut self, change: impl Fn(&str) -> String) {
        self.piece
            .definitions
            .change_paths(|path| change(path).into());
    }

    pub fn area(&self) -> Area {
        self.piece.size().area()
    }
}

/// What a clip keeps of a room that it only names.
fn outsider(room: &Room) -> Room {
    Room {
        name: room.name.clone(),
        // A row or a pattern may be linked to a room twice.
        row: room.stands_for_others().then(Amount::one),
        ..Room::new(room.id.clone(), None, ShapeKind::Cave.new_shape())
    }
}
