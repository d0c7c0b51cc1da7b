//! What the references in props lead to on one seed.
//!
//! Several markers can have one id, since rules and prefabs make copies. A reference then leads to the one in its own
//! room, and else to the first. That of a prefab never leads into another prefab.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{Door, Layout, Node, PlacedLink, PlacedMarker, PlacedRoom};
use crate::grid::{Area, Cell, Edge, Point, Side};
use crate::level::{MAX_WALL_THICKNESS, Reference};

/// How far from its point a `DoorAt` looks for a door, in cells. That is the thickest wall.
const DOOR_REACH: i32 = MAX_WALL_THICKNESS as i32;

/// A place in one of a layout's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Marker(usize),
    Door(usize),
    Room(usize),
}

/// The owner of some props, as far as that decides what they mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Referrer {
    pub room: Option<Node>,
    pub is_of_prefab: bool,
    /// The cell that its points are counted from.
    pub origin: Cell,
}

impl From<&PlacedMarker> for Referrer {
    fn from(marker: &PlacedMarker) -> Self {
        Self {
            room: marker.room,
            is_of_prefab: marker.is_of_prefab,
            origin: marker.cell,
        }
    }
}

impl From<PlacedRoom<'_>> for Referrer {
    fn from(room: PlacedRoom) -> Self {
        Self {
            room: Some(room.node()),
            ..Self::default()
        }
    }
}

/// A listed room comes before every hall.
impl From<&Door> for Referrer {
    fn from(door: &Door) -> Self {
        Self {
            room: Some(Node::pair(door.rooms)[0]),
            ..Self::default()
        }
    }
}

impl From<&PlacedLink> for Referrer {
    fn from(link: &PlacedLink) -> Self {
        Self {
            room: Some(link.rooms[1].into()),
            ..Self::default()
        }
    }
}

/// The first thing of each name in each room, and under None the first anywhere.
type Firsts<'a> = FxHashMap<(&'a str, Option<Node>), usize>;

/// Follows references. Each of its tables is made when it is first needed.
pub struct Targets<'a> {
    layout: &'a Layout,
    /// The level's markers have one table, and the markers of prefabs have the other.
    markers: OnceCell<[Firsts<'a>; 2]>,
    doors: OnceCell<Firsts<'a>>,
    rooms: OnceCell<FxHashMap<&'a str, usize>>,
}

impl<'a> Targets<'a> {
    pub fn of(layout: &'a Layout) -> Self {
        Self {
            layout,
            markers: OnceCell::new(),
            doors: OnceCell::new(),
            rooms: OnceCell::new(),
        }
    }

    /// None if the seed has no such thing. A room without cells counts as not there.
    pub fn find(&self, reference: &Reference, from: Referrer) -> Option<Target> {
        let has_cells = |&room: &usize| self.layout.sizes[room] > 0;
        match reference {
            Reference::Unset => None,
            Reference::Marker(id) => self.marker(id, from).map(Target::Marker),
            Reference::Door(name) => self.door(name, from).map(Target::Door),
            Reference::DoorAt(point) => self
                .door_at(*point + from.origin.into(), from)
                .map(Target::Door),
            Reference::Room(id) => self.room(id).filter(has_cells).map(Target::Room),
            Reference::OwnRoom => from
                .room
                .map(Node::index)
                .filter(has_cells)
                .map(Target::Room),
        }
    }

    fn marker(&self, id: &str, from: Referrer) -> Option<usize> {
        let [of_level, of_prefabs] = self.markers.get_or_init(|| {
            let mut firsts = [Firsts::default(), Firsts::default()];
            for (place, marker) in self.layout.markers().iter().enumerate() {
                if let Some(id) = &marker.listed.id {
                    for room in [marker.room, None] {
                        firsts[usize::from(marker.is_of_prefab)]
                            .entry((&**id, room))
                            .or_insert(place);
                    }
                }
            }
            firsts
        });
        let first = |firsts: &Firsts, room| firsts.get(&(id, room)).copied();
        let in_room = |firsts| from.room.and_then(|room| first(firsts, Some(room)));
        if from.is_of_prefab {
            return in_room(of_prefabs)
                .or_else(|| in_room(of_level))
                .or_else(|| first(of_level, None));
        }
        (in_room(of_level).or_else(|| in_room(of_prefabs)))
            .or_else(|| first(of_level, None))
            .or_else(|| first(of_prefabs, None))
    }

    fn door(&self, name: &str, from: Referrer) -> Option<usize> {
        let firsts: &Firsts = self.doors.get_or_init(|| {
            let mut firsts = Firsts::default();
            for (place, door) in self.layout.doors().iter().enumerate() {
                if let Some(name) = door.naming.name() {
                    for room in [Some(door.rooms[0]), Some(door.rooms[1]), None] {
                        firsts.entry((&**name, room)).or_insert(place);
                    }
                }
            }
            firsts
        });
        firsts
            .get(&(name, from.room))
            .or_else(|| firsts.get(&(name, None)))
            .copied()
    }

    /// A socket that no corridor uses is wall, and so has no door.
    fn door_at(&self, point: Point, from: Referrer) -> Option<usize> {
        let layout = self.layout;
        if !layout.is_walkable(point.cell()) {
            return None;
        }
        let near = Area::of(point.cell())
            .grown(DOOR_REACH)
            .intersection(layout.size().area());
        let edges = near
            .cells()
            .flat_map(|cell| [Side::Right, Side::Down].map(|side| Edge::of(cell, side)));
        let is_own = |door: &Door| {
            !from.is_of_prefab || from.room.is_some_and(|room| door.rooms.contains(&room))
        };
        let doors = edges.filter_map(|edge| {
            let index = layout
                .door_on(edge)
                .filter(|&index| is_own(layout.door(index)))?;
            Some((point.distance(middle_of(edge)), index.index()))
        });
        doors
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, index)| index)
    }

    fn room(&self, id: &str) -> Option<usize> {
        let labels = self.layout.labels.iter();
        let rooms: &FxHashMap<&str, usize> = self
            .rooms
            .get_or_init(|| labels.map(|label| &*label.id).zip(0..).collect());
        rooms.get(id).copied()
    }
}

/// The middle of the line between two cells.
pub fn middle_of(edge: Edge) -> Point {
    let [a, b] = edge.ends().map(Point::from);
    (a + b).scaled(0.5)
}
