//! A piece of a level on its way through the clipboard.
//!
//! As text a clip is a level file, so a whole level can be pasted into another. Comments after it
//! say what a level file cannot: which of its cells count, and how many of its rooms are
//! *outsiders*. Those are rooms that were left behind but are named by a check, a link or a door of the
//! piece. They are never pasted, and are there so that cutting and pasting loses nothing.
//!
//! A clip holds all that it needs of the kit, for a level that lacks them.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::checks::{Respelling, keeping_checks, room_words};
use super::edits::naming::Namer;
use super::edits::{Parts, cells, kit, links, needs, references, rooms, tilesets, wiring};
use super::{EditLayer, EditLayers, Region, signs};
use hedgerow_core::grid::strip;
use hedgerow_core::grid::{Area, Cell, Mapping, Size};
use hedgerow_core::level::{
    Amount, Any, CellValues, Definitions, Graph, Kit, Layers, Level, Link, List, MarkerPlace,
    Paint, PaintMap, Room, RoomNames, ShapeKind, Text,
};
use hedgerow_core::store::Error;

/// Starts a comment with a run of the cells that count: its row, first column and end.
const RUN: &str = "// run ";
/// Starts a comment with the number of outsiders.
const OUTSIDERS: &str = "// outsiders ";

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

    pub fn to_text(&self) -> String {
        let Piece {
            graph,
            layers,
            definitions,
            checks,
        } = self.piece.clone();
        let file = Level {
            graph,
            layers,
            definitions,
            checks,
            ..Level::blank(self.piece.size())
        };
        let mut text = file.to_text();
        if self.outsiders > 0 {
            let _ = writeln!(text, "{OUTSIDERS}{}", self.outsiders);
        }
        text += &signs::as_comments(&self.piece.layers);
        if self.region != self.area().into() {
            for run in self.region.strips() {
                let _ = writeln!(text, "{RUN}{} {} {}", run.top, run.left, run.right);
            }
        }
        text
    }

    /// Reads a clip, a level, or plain rows of paint letters.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let mut level = match paint_of_rows(text) {
            Some(paint) => Level::painted(paint),
            None => text.parse()?,
        };
        level.checks.retain(|check| !room_words(check).is_empty());
        let map = level.size().area();
        signs::read(&mut level.layers, text);
        let runs = text.lines().filter_map(run_of_comment);
        let mut region: Region = runs.map(|run| run.intersection(map)).collect();
        if region.is_empty() {
            region = map.into();
        }
        let mut lines = text.lines();
        let outsiders = lines.find_map(|line| line.strip_prefix(OUTSIDERS)?.parse().ok());
        Ok(Self {
            outsiders: level.graph.rooms.len().min(outsiders.unwrap_or(0)),
            piece: Piece {
                definitions: level.all_definitions(),
                graph: level.graph,
                layers: level.layers,
                checks: level.checks,
            },
            region,
        })
    }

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

    pub(super) fn region(&self, mapping: Mapping) -> Region {
        mapping.region(&self.region)
    }

    /// Puts down those of its layers that are free.
    pub(super) fn paste(&self, level: &mut Level, mapping: Mapping, layers: &EditLayers) {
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

    /// With their links, loops and checks.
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

/// What a clip keeps of a room that it only names.
fn outsider(room: &Room) -> Room {
    Room {
        name: room.name.clone(),
        // A row or a pattern may be linked to a room twice.
        row: room.stands_for_others().then(Amount::one),
        ..Room::new(room.id.clone(), None, ShapeKind::Cave.new_shape())
    }
}

fn run_of_comment(line: &str) -> Option<Area> {
    let mut numbers = line.strip_prefix(RUN)?.split(' ');
    let mut next = || numbers.next()?.parse::<i16>().ok().map(i32::from);
    Some(strip(next()?, next()?..next()?))
}

/// None unless the text is rows of paint letters. Short rows are filled with Blank.
fn paint_of_rows(text: &str) -> Option<PaintMap> {
    let mut rows: Vec<Vec<Paint>> = Vec::new();
    for line in text.trim().lines() {
        let paints = line.trim().bytes().map(Paint::from_letter);
        rows.push(paints.collect::<Option<_>>()?);
    }
    let width = rows.iter().map(Vec::len).max()?;
    let size = Size::checked(width as u64, rows.len() as u64).ok()?;
    Some(PaintMap::from_fn(size, |cell: Cell| {
        let paint = rows[cell.y as usize].get(cell.x as usize);
        paint.copied().unwrap_or(Paint::Blank)
    }))
}
