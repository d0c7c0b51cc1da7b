//! Rooms take their cells.
//!
//! Hand-made rooms with an origin go first. Then each growing room with an origin reserves it, and the rest are built in
//! list order. In a level with links, the rest go in three rounds: rooms with an origin, linked rooms, and the others.
//! Each room draws from a stream of its own, so rooms affect each other only by the cells that they take.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::flag::{AVAILABLE, CLAIMED, DIGGABLE, FLOOR, GATED};
use super::growth::{Built, Growth};
use super::linking::Remedies;
use super::{Generator, Node, PlacedPrefab, Plot, mark, walls};
use crate::chance::{Key, Purpose, Stream};
use crate::grid::{Area, Cell};
use crate::level::shape::{Builder, Site, Stock, ThickWalls, Trace};
use crate::level::{DrawnPrefab, Part, Room, RoomIndex, UsedPrefabs};
use crate::pause;

/// How many origins a floating room draws before it is given up.
const FLOAT_TRIES: usize = 256;
/// A floating room draws this many origins instead if the start, the exit or a key would be lost with it.
const ESSENTIAL_FLOAT_TRIES: usize = 32 * FLOAT_TRIES;

/// Gives rooms their cells on one seed.
pub struct Grower<'a> {
    pub generator: &'a Generator,
    pub seed: u32,
    pub plot: &'a mut Plot,
    pub growth: Growth,
    pub used: UsedPrefabs,
    pub remedies: &'a Remedies,
    /// Whether the result is no longer wanted.
    pub stop: &'a dyn Fn() -> bool,
    /// It is None if the walls are not thick, and while the hand-made rooms are built, which are exempt as paint is.
    walls: Option<ThickWalls>,
}

impl<'a> Grower<'a> {
    /// Decides which optional rooms are there.
    pub fn new(
        generator: &'a Generator,
        seed: u32,
        tracing: bool,
        remedies: &'a Remedies,
        plot: &'a mut Plot,
        stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let level = &generator.level;
        let mut rooms = vec![Built::default(); level.graph.rooms.len()];
        let presence = Key::new(Purpose::Presence, seed);
        for (index, room) in level.indexed_rooms() {
            let key = generator.room_keys[index.index()];
            if room
                .chance
                .is_some_and(|chance| !presence.with(key.0).happens(chance))
            {
                rooms[index.index()].is_absent = true;
            }
        }
        let mut growth = Growth {
            taken: Vec::with_capacity(level.size().cells() / 2),
            rooms,
            kept_for_locks: BTreeSet::new(),
            given_up: BTreeMap::new(),
            order: Vec::new(),
            trace: tracing.then(Trace::default),
        };
        generator
            .wiring
            .keep_rooms_between_locks(level, &mut growth);
        for (index, _) in level.indexed_rooms() {
            if growth.built(index).is_absent {
                plot.set_absent(index);
            }
        }
        Self {
            generator,
            seed,
            plot,
            growth,
            used: remedies.redrawn.values().copied().collect(),
            remedies,
            stop,
            walls: None,
        }
    }

    /// Holds the rooms that are built from now on to thick walls, beside all that is on the map by now.
    pub fn survey_walls(&mut self) {
        self.walls = self.generator.thick_walls_of(self.plot);
    }

    /// Builds, in list order, the rooms that are there and wanted. Returns None if generation was told to stop.
    pub fn build_where(&mut self, is_wanted: impl Fn(RoomIndex, &Room) -> bool) -> Option<()> {
        for (index, room) in self.generator.level.indexed_rooms() {
            if is_wanted(index, room) && !self.growth.built(index).is_absent {
                pause::point();
                if (self.stop)() {
                    return None;
                }
                self.build(index, room);
            }
        }
        Some(())
    }

    pub fn reserve_origins(&mut self) {
        for (index, room) in self.generator.level.indexed_rooms() {
            let Some(at) = room.at else { continue };
            let flags = self.plot.flags.get(at);
            if !room.shape.grows() || flags & AVAILABLE == 0 || self.growth.built(index).is_absent {
                continue;
            }
            let (builder, _) = self.builder(index, room);
            let keeps_walls_thick = self
                .walls
                .as_ref()
                .is_none_or(|walls| walls.allows_origin(at));
            if builder.cells() != Some(0) && keeps_walls_thick {
                if let Some(walls) = &mut self.walls {
                    walls.open(at);
                }
                self.plot.flags.set(at, flags & !AVAILABLE | CLAIMED);
                self.growth.rooms[index.index()].reserved = true;
            }
        }
    }

    /// The key that a room draws its shape from.
    pub fn shape_key(&self, index: RoomIndex) -> Key {
        self.generator.shape_key(index, self.seed)
    }

    pub fn builder<'r>(&self, index: RoomIndex, room: &'r Room) -> (Box<dyn Builder + 'r>, Stream) {
        let key = self.shape_key(index);
        let stock = Stock {
            prefabs: &*self.generator.kit,
            used: &self.used,
            key,
            turn: room.turn,
            redrawn: self.remedies.redrawn.get(&index).copied(),
            thickness: self.generator.thickness(),
        };
        let mut stream = key.stream();
        (room.shape.rules().builder(&mut stream, &stock), stream)
    }

    fn build(&mut self, index: RoomIndex, room: &Room) {
        let (builder, mut stream) = self.builder(index, room);
        let growth = &mut self.growth;
        let first_step = growth.taken.len();
        let reserved = growth.built(index).reserved;
        let frame = self.plot.flags.frame;
        let marks = &self.plot.marks;
        let mut site = Site::new(
            &mut self.plot.flags,
            room.margin,
            &mut growth.taken,
            growth.trace.as_mut(),
        );
        if let Some(walls) = &mut self.walls {
            site.keep_to(walls, builder.draws_its_walls());
        }
        let covers_an_obstacle = |origin: Cell| {
            let mut parts = builder
                .blueprint()
                .into_iter()
                .flat_map(|blueprint| blueprint.parts_at(origin, frame.size));
            parts.any(|(cell, part)| part != Part::Nothing && marks.cell_has(cell, mark::OBSTACLE))
        };
        let origin = room.at.or_else(|| {
            let fits = |origin| builder.fits(&site, origin) && !covers_an_obstacle(origin);
            let range = room.range(frame.size);
            float(range, FLOAT_TRIES, &mut stream, fits).or_else(|| {
                let more = ESSENTIAL_FLOAT_TRIES - FLOAT_TRIES;
                holds_an_essential(self.generator, index, builder.drawn_prefab())
                    .then(|| float(range, more, &mut stream, fits))?
            })
        });
        let wanted = builder.cells();
        let lost_its_origin = room.at.is_some() && room.shape.grows() && !reserved;
        let asked = match origin {
            Some(origin) if !lost_its_origin && wanted != Some(0) => {
                builder.build(&mut site, origin, &mut stream)
            }
            _ => wanted.unwrap_or(0),
        };
        if !site.given_up.is_empty() {
            growth.given_up.insert(index, site.given_up);
        }
        if let Some(trace) = &mut growth.trace {
            trace.drop_unfinished_step();
        }
        let built = Built {
            origin,
            asked,
            reserved,
            steps: first_step..growth.taken.len(),
            is_absent: false,
            prefab: builder.drawn_prefab(),
            blueprint: builder.blueprint().cloned().map(Arc::new),
        };
        self.settle(index, built);
        self.open_in_thick_walls(index);
    }

    /// Takes note that the floor and the obstacles of a room that has just been built are no wall.
    fn open_in_thick_walls(&mut self, room: RoomIndex) {
        let Some(walls) = &mut self.walls else { return };
        let frame = self.plot.flags.frame;
        for &index in self.growth.taken_by(room) {
            walls.open(frame.cell(index as usize));
        }
        let built = self.growth.built(room);
        if let (Some(blueprint), Some(origin)) = (&built.blueprint, built.origin) {
            for (cell, _) in blueprint.parts_at(origin, frame.size) {
                if self.plot.marks.cell_has(cell, mark::OBSTACLE) {
                    walls.open(cell);
                }
            }
        }
    }

    /// Makes the cells that a room has just taken its floor, and gives it its walls.
    pub fn settle(&mut self, index: RoomIndex, built: Built) {
        let room = &self.generator.level.graph.rooms[index];
        give(
            self.plot,
            index,
            room,
            &self.growth.taken[built.steps.clone()],
        );
        if let Some(origin) = built.origin.filter(|_| !built.steps.is_empty()) {
            self.growth.order.push(index);
            if let Some(blueprint) = &built.blueprint {
                walls::raise(self.plot, index.into(), blueprint, origin);
            }
            if let Some(drawn) = built.prefab {
                self.used.insert(drawn.prefab);
                let prefab = self.generator.kit.prefab(drawn.prefab);
                let mut props = prefab.props.clone();
                drawn.mapping(&self.generator.kit, origin).props(&mut props);
                let placed = PlacedPrefab {
                    props,
                    id: prefab.id.clone(),
                    tags: prefab.tags.clone(),
                    turn: drawn.turn,
                    origin,
                };
                self.plot.set_prefab(index, placed);
            }
        }
        self.growth.rooms[index.index()] = built;
    }
}

/// Whether the level or the room's prefab puts the start, the exit or a key in a room.
fn holds_an_essential(generator: &Generator, room: RoomIndex, drawn: Option<DrawnPrefab>) -> bool {
    let mut of_prefab = drawn
        .iter()
        .flat_map(|drawn| generator.kit.prefab(drawn.prefab).markers.iter());
    generator.named_rooms.with_essentials.contains(&room)
        || of_prefab.any(|marker| marker.is_essential())
}

/// The first of a floating room's random origins at which it fits.
fn float(
    range: Area,
    tries: usize,
    stream: &mut Stream,
    fits: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    if range.is_empty() {
        return None;
    }
    for _ in 0..tries {
        let dx = stream.below(range.width() as usize) as i32;
        let dy = stream.below(range.height() as usize) as i32;
        let origin = range.origin().moved(dx, dy);
        if fits(origin) {
            return Some(origin);
        }
    }
    None
}

/// Makes cells a room's floor, and keeps others out of its margin.
pub fn give(plot: &mut Plot, index: RoomIndex, room: &Room, cells: &[u32]) {
    let node = Node::from(index);
    let frame = plot.flags.frame;
    let marks = FLOOR | CLAIMED | if room.gate.is_some() { GATED } else { 0 };
    for &cell in cells {
        let cell = cell as usize;
        plot.flags[cell] = plot.flags[cell] & !(DIGGABLE | AVAILABLE) | marks;
        plot.nodes[cell] = node;
    }
    plot.sizes[node.index()] += cells.len() as u32;
    if room.margin == 0 {
        return;
    }
    for &cell in cells {
        // The margins of the outermost cells cover those of the rest.
        let neighbours = frame.neighbours(cell as usize);
        if neighbours.iter().all(|&next| plot.nodes[next] == node) {
            continue;
        }
        let margin = Area::of(frame.cell(cell as usize)).grown(room.margin as i32);
        for row in frame.rows(margin) {
            for flags in &mut plot.flags.values[row] {
                *flags &= !AVAILABLE;
            }
        }
    }
}
