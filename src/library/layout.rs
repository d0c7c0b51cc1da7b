//! One seed of a level, as a game reads it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use hedgerow_core::grid::Edge;
use hedgerow_core::layout;

use super::room::RoomFacts;
use super::{Door, PlacedLink, PlacedMarker, PlacedRoom};
use crate::{Cell, CellKind};

/// A level grown from one seed: cells, rooms, doors and markers.
#[derive(Clone)]
pub struct Layout {
    inner: Arc<layout::Layout>,
    // A search of many seeds may never ask for these, so each list is made when it is first wanted.
    doors: OnceLock<Vec<Door>>,
    markers: OnceLock<Vec<PlacedMarker>>,
    links: OnceLock<Vec<PlacedLink>>,
    room_facts: RoomFacts,
}

impl Layout {
    pub(super) fn new(inner: Arc<layout::Layout>) -> Self {
        Self {
            inner,
            doors: OnceLock::new(),
            markers: OnceLock::new(),
            links: OnceLock::new(),
            room_facts: RoomFacts::default(),
        }
    }

    fn list<T, U>(&self, items: &[T], of: fn(&T, &layout::Targets) -> U) -> Vec<U> {
        let targets = layout::Targets::of(&self.inner);
        items.iter().map(|item| of(item, &targets)).collect()
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.inner.width()
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.inner.height()
    }

    /// What a cell is. Everything off the map is wall.
    pub fn kind(&self, cell: Cell) -> CellKind {
        self.inner.kind(cell)
    }

    /// The name of the ground that shows on a cell.
    pub fn ground(&self, cell: Cell) -> Option<&str> {
        self.inner.ground(cell)
    }

    /// Whether a cell has blocking ground or a solid marker. Its [`Self::kind`] is then wall, but it can be seen over.
    pub fn is_obstacle(&self, cell: Cell) -> bool {
        self.inner.is_obstacle(cell)
    }

    /// Whether a step from one cell to another is possible, with every door counted as passable.
    ///
    /// It is if they are walkable neighbours, and one is a tunnel, or they share a room, or a door joins them.
    /// Ask [`Self::door_between`] whether there is a door to open.
    pub fn can_step(&self, from: Cell, to: Cell) -> bool {
        self.inner.can_step(from, to)
    }

    /// The room of a floor cell. Walls and tunnels are in none.
    pub fn room_at(&self, cell: Cell) -> Option<PlacedRoom<'_>> {
        self.inner
            .room_at(cell)
            .map(|room| PlacedRoom(room, &self.room_facts))
    }

    /// Every listed room in list order, empty ones too, and then the halls in row order.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = PlacedRoom<'_>> {
        self.inner
            .rooms()
            .map(|room| PlacedRoom(room, &self.room_facts))
    }

    /// The room at a place in [`Self::rooms`].
    pub fn room(&self, index: usize) -> Option<PlacedRoom<'_>> {
        self.inner
            .room(index)
            .map(|room| PlacedRoom(room, &self.room_facts))
    }

    /// The doors, by their upper or left cell in row order.
    pub fn doors(&self) -> &[Door] {
        self.doors
            .get_or_init(|| self.list(self.inner.doors(), Door::of))
    }

    /// The door between two neighbouring cells.
    pub fn door_between(&self, a: Cell, b: Cell) -> Option<&Door> {
        let door = self.inner.door_on(Edge::between(a, b)?)?;
        self.doors().get(door.index())
    }

    /// The markers that found a cell.
    pub fn markers(&self) -> &[PlacedMarker] {
        self.markers
            .get_or_init(|| self.list(self.inner.markers(), PlacedMarker::of))
    }

    /// Where play begins: at the start marker, or else on the first walkable cell in row order.
    pub fn start(&self) -> Option<Cell> {
        self.inner.start()
    }

    /// The cell of the exit marker.
    pub fn exit(&self) -> Option<Cell> {
        self.inner.exit()
    }

    /// What became of each of the level's links, in list order.
    pub fn links(&self) -> &[PlacedLink] {
        self.links
            .get_or_init(|| self.list(self.inner.links(), PlacedLink::of))
    }
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}
