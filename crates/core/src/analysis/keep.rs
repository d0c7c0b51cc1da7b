//! What **Keep** writes, so that some rooms and the links among them stay as they are while the rest is rolled.
//!
//! A room keeps its shape, and is given the origin, seed, prefab and turn that it has. The result is then tried, and a
//! room that does not come out the same is painted cell by cell instead.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Area, Cell, Mapping, Region, Turn};
use crate::layout::{
    Door, DoorCause, Generated, Generator, LinkState, Node, PlacedLink, ShownTouchUp,
};
use crate::level::{
    DoorKind, DoorOverride, DoorPlace, LayerKind, LayerList, Level, Link, LinkKind, Room,
    RoomIndex, RoomNames, Shape,
};
use crate::store::quoted;

/// The seeds, from the level's own on, on which the kept rooms are tried.
const TRIALS: u32 = 4;

pub struct Kept {
    /// By their places among the seed's rooms, each with its place in the level's list.
    rooms: FxHashMap<RoomIndex, (RoomIndex, Room)>,
    /// Each with its place in the level's list.
    links: Vec<(usize, Link)>,
    pins: Vec<DoorOverride>,
    /// The tiles of each prefab room that is painted instead, with the rectangle that they cover.
    art: Vec<(Area, LayerList)>,
    /// The touch-ups of such rooms, each with the cells that its room then has.
    touch_ups: Vec<(ShownTouchUp, Region)>,
    /// Sentences on what the designer might not expect.
    pub notes: Vec<String>,
}

impl Kept {
    /// Rooms that have no cells on this seed are left as they are, and so are those that a plan has made.
    pub fn of(generated: &Generated, rooms: &[RoomIndex]) -> Self {
        let present = rooms
            .iter()
            .filter(|&&room| !generated.built(room).steps.is_empty() && !generated.is_made(room));
        let mut kept = Self {
            rooms: present
                .map(|&room| (room, (generated.source_index(room), fixed(generated, room))))
                .collect(),
            links: Vec::new(),
            pins: Vec::new(),
            art: Vec::new(),
            touch_ups: Vec::new(),
            notes: Vec::new(),
        };
        kept.keep_links(generated);
        kept.pin_doors(generated);
        // A painted room is built first, which can take cells from a room that came out the same until then.
        let mut painted = FxHashSet::default();
        loop {
            let mut unsteady = kept.unsteady_rooms(generated);
            unsteady.retain(|&room| painted.insert(room));
            if unsteady.is_empty() {
                return kept;
            }
            for room in unsteady {
                kept.paint(generated, room);
            }
        }
    }

    /// Whether none of the rooms has cells.
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
    }

    /// The level is the designer's, from which the seed was generated.
    pub fn write_to(&self, level: &mut Level) {
        #[expect(clippy::iter_over_hash_type, reason = "the order has no effect")]
        for (index, room) in self.rooms.values() {
            *level.graph.rooms.edit(index.index()) = room.clone();
        }
        for (index, link) in &self.links {
            *level.graph.links.edit(*index) = link.clone();
        }
        level.graph.doors.extend(self.pins.iter().cloned());
        for (shown, cells) in &self.touch_ups {
            level.refit_touch_up(
                (self.rooms[&shown.room].0, shown.place),
                shown.mapping,
                (cells, Turn::default()),
                Area::default(),
            );
        }
        let map = level.size();
        let in_place = Mapping::to_corner(map.area());
        for (area, art) in &self.art {
            level
                .layers
                .list
                .copy_from(art, &(*area).into(), in_place, map, LayerKind::is_art);
        }
    }

    fn holds(&self, generated: &Generated, node: Node) -> bool {
        generated
            .layout
            .listed(node)
            .is_some_and(|room| self.rooms.contains_key(&room))
    }

    fn keep_links(&mut self, generated: &Generated) {
        let level = &generated.level;
        for (index, placed) in generated.layout.links().iter().enumerate() {
            let is_among_them = placed
                .rooms
                .iter()
                .all(|room| self.rooms.contains_key(room));
            // A loop stays a rule, and is dug between kept rooms as between any others.
            let Some(source) = generated.source_of_link(index) else {
                continue;
            };
            if placed.state != LinkState::Made || !is_among_them {
                continue;
            }
            let listed = &generated.plan.graph.links[source];
            let link = as_dug(generated, listed, placed);
            let [from, to] = placed
                .rooms
                .map(|room| quoted(level.graph.rooms[room].label()));
            if listed.from.any().is_some() {
                self.notes.push(format!(
                    "The link to {to} now starts from {from} on every seed."
                ));
            } else if link.from != listed.from {
                // The row or the room of other depths that this seed has closed over must stay in the plan.
                if generated.expansion.is_some() {
                    continue;
                }
                self.notes.push(format!(
                    "The link to {to} now starts from {from}, since this seed leaves out the optional room between them."
                ));
            }
            self.links.push((source, link));
        }
    }

    /// The seed picks the place of a door between rooms that touch.
    fn pin_doors(&mut self, generated: &Generated) {
        let level = &generated.level;
        for door in generated.layout.doors() {
            let is_pinned = matches!(door.cause, DoorCause::Override(index) if level.graph.doors[index as usize].place.edge().is_some());
            if !is_pinned && door.rooms.iter().all(|&room| self.holds(generated, room)) {
                self.pins.push(pin(door, level));
            }
        }
    }

    /// Finds the rooms that come out otherwise in a trial, or that a floating room could get to first.
    fn unsteady_rooms(&self, generated: &Generated) -> Vec<RoomIndex> {
        let mut level = generated.plan.clone();
        self.write_to(&mut level);
        let mut unsteady = FxHashSet::default();
        if level.graph.links.is_empty() {
            let first_float = level.graph.rooms.iter().position(|room| room.at.is_none());
            let exposed = self.rooms.iter().filter(|(_, (index, room))| {
                first_float.is_some_and(|first| first < index.index()) && !room.goes_first()
            });
            unsteady.extend(exposed.map(|(&room, _)| room));
        }
        let generator = Generator::new(&level);
        for trial in 0..TRIALS {
            let tried = generator.generate(generated.seed.wrapping_add(trial));
            let names = RoomNames::of(&tried.level);
            let differing = self.rooms.iter().filter(|&(&room, (_, kept))| {
                let cells = names
                    .by_id(&kept.id)
                    .map(|same| tried.growth.taken_by(same));
                cells != Ok(generated.growth.taken_by(room))
            });
            unsteady.extend(differing.map(|(&room, _)| room));
        }
        let mut unsteady = Vec::from_iter(unsteady);
        unsteady.sort_unstable();
        unsteady
    }

    fn paint(&mut self, generated: &Generated, index: RoomIndex) {
        let Some((_, room)) = self.rooms.get_mut(&index) else {
            return;
        };
        let built = generated.built(index);
        if let (Some(drawn), Some(origin)) = (built.prefab, built.origin)
            && generated.kit.prefab(drawn.prefab).layers.has_art()
        {
            let mapping = drawn.mapping(&generated.kit, origin);
            let area = mapping.area(mapping.from);
            let mut untouched = generated.level.clone();
            untouched
                .graph
                .rooms
                .edit_all(|room| room.touch_ups.clear());
            let mut plain = generated.clone();
            plain.expansion = None;
            let art = plain.renamed(&untouched).layout.flattened_art(area);
            self.art.push((area, art));
        }
        let props = generated.layout.placed(index).props();
        room.props = props
            .map(|(name, value)| (name.to_owned(), value.clone()))
            .collect();
        let cells: Vec<Cell> = generated.built_cells(index).collect();
        let shown = generated
            .touch_ups
            .iter()
            .filter(|shown| shown.room == index);
        self.touch_ups
            .extend(shown.map(|&shown| (shown, cells.iter().copied().collect())));
        let (origin, shape) = Shape::painted(&cells);
        room.at = Some(origin);
        room.shape = shape;
        room.seed = None;
        room.turn = None;
        // Painted rooms are built first, so a margin would take cells from rooms that came before.
        room.margin = 0;
        self.notes.push(format!(
            "Room {} is now a painted room, since its shape would not have stayed the same.",
            quoted(room.label())
        ));
    }
}

fn fixed(generated: &Generated, index: RoomIndex) -> Room {
    let mut room = generated.source_of(index).clone();
    room.at = generated.built(index).origin;
    room.within = None;
    room.chance = None;
    if !room.is_painted() {
        room.seed = room.seed.or(Some(generated.floor_seed));
    }
    if let Some(prefab) = generated.layout.placed(index).prefab() {
        room.shape = Shape::prefab(prefab.id.clone());
        room.turn = Some(prefab.turn);
    }
    room
}

fn as_dug(generated: &Generated, listed: &Link, placed: &PlacedLink) -> Link {
    let mut link = listed.clone();
    link.chance = None;
    link.from = generated.level.graph.rooms[placed.rooms[0]]
        .id
        .clone()
        .into();
    link.cells = (!placed.cells.is_empty()).then(|| placed.kept_cells());
    if link.by == LinkKind::Tunnel && placed.hall.is_some() {
        link.by = LinkKind::Corridor;
        link.width = Some(1);
    }
    if let Some(door) = placed.door.and_then(|edge| generated.layout.door_at(edge))
        && placed.hall.is_some()
        && !matches!(door.cause, DoorCause::Override(_))
        && door.cause != DoorCause::Gate(placed.rooms[1])
    {
        link.door = Some(door.kind.clone());
        link.open = is_set_open(door);
    }
    link
}

/// Whether it is open, and is of a kind that can be shut.
fn is_set_open(door: &Door) -> bool {
    door.open && !matches!(door.kind, DoorKind::Archway | DoorKind::OneWay)
}

fn pin(door: &Door, level: &Level) -> DoorOverride {
    let [a, b] = door.cells();
    let place = match door.from {
        Some(1) => DoorPlace::At(b, a),
        _ => DoorPlace::At(a, b),
    };
    let is_usual = door.width == level.settings.door_width && level.graph.links.is_empty();
    DoorOverride {
        open: is_set_open(door),
        width: (!is_usual).then_some(door.width),
        frame: door.frame,
        name: door.naming.name().cloned(),
        props: door.naming.props().clone(),
        ..DoorOverride::new(place, door.kind.clone())
    }
}
