//! What a layout is made of, as games see it.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::{DoorCause, Layout, Node};
use crate::grid::{Cell, Edge};
use crate::level::{DoorKind, Marker, MarkerKind, Paint, ShapeKind};
use crate::store::quoted;

/// What a cell of a layout is. The numbers are those of the exports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellKind {
    /// Walkable, and in exactly one room.
    Floor = 0,
    /// Not walkable.
    Wall = 1,
    /// Walkable, hidden under the wall's roof, and in no room.
    Tunnel = 2,
}

impl CellKind {
    pub(crate) const ALL: [CellKind; 3] = [CellKind::Floor, CellKind::Wall, CellKind::Tunnel];

    pub(crate) fn of_node(node: Node, first_tunnel: Node) -> Self {
        match node {
            Node::WALL => CellKind::Wall,
            _ if node < first_tunnel => CellKind::Floor,
            _ => CellKind::Tunnel,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["floor", "wall", "tunnel"][self as usize]
    }

    /// The paint that always gives this kind.
    pub(crate) fn paint(self) -> Paint {
        [Paint::Floor, Paint::Wall, Paint::Tunnel][self as usize]
    }

    /// What a paint gives where nothing claims it.
    pub(crate) fn of_paint(paint: Paint) -> Self {
        [
            CellKind::Floor,
            CellKind::Wall,
            CellKind::Tunnel,
            CellKind::Wall,
        ][paint as usize]
    }
}

/// What exports write as the shape of a room that is not listed.
pub const HALL: &str = "hall";

/// A listed room or a hall of a layout.
#[derive(Clone, Copy)]
pub struct PlacedRoom<'a> {
    pub(super) layout: &'a Layout,
    pub(super) index: usize,
}

impl<'a> PlacedRoom<'a> {
    /// Its place in [`Layout::rooms`].
    pub fn index(&self) -> usize {
        self.index
    }

    /// The id from the level, or `hall@X,Y` after a hall's first cell.
    pub fn id(&self) -> Cow<'a, str> {
        match self.hall_start() {
            Some(Cell { x, y }) => format!("hall@{x},{y}").into(),
            None => Cow::Borrowed(&self.layout.labels[self.index].id),
        }
    }

    /// The name from the level, or else the id.
    pub fn name(&self) -> Cow<'a, str> {
        self.layout
            .labels
            .get(self.index)
            .map_or_else(|| self.id(), |label| Cow::Borrowed(&label.name))
    }

    /// How many cells it has.
    pub fn cell_count(&self) -> usize {
        self.layout.sizes[self.index] as usize
    }

    /// Whether it is floor that no listed room owns.
    pub fn is_hall(&self) -> bool {
        self.index >= self.layout.labels.len()
    }

    pub(crate) fn hall_start(&self) -> Option<Cell> {
        let hall = self.index.checked_sub(self.layout.labels.len())?;
        Some(
            self.layout
                .nodes
                .frame
                .cell(self.layout.halls[hall] as usize),
        )
    }

    pub(crate) fn node(&self) -> Node {
        Node::new(self.index)
    }

    /// None for a hall.
    pub(crate) fn shape(&self) -> Option<ShapeKind> {
        Some(self.layout.labels.get(self.index)?.shape)
    }

    /// As exports write it.
    pub(crate) fn shape_name(&self) -> &'static str {
        self.shape().map_or(HALL, ShapeKind::name)
    }

    pub(crate) fn suite(&self) -> Option<u32> {
        self.layout.suite_of(self.node())
    }

    /// For a sentence: `room "den"`, or `room "den" (The den)`.
    pub(crate) fn phrase(&self) -> String {
        match (self.id(), self.name()) {
            (id, _) if self.is_hall() => id.into_owned(),
            (id, name) if id == name => format!("room {}", quoted(&id)),
            (id, name) => format!(
                "room {} ({})",
                quoted(&id),
                name.replace(char::is_control, " ")
            ),
        }
    }
}

impl fmt::Debug for PlacedRoom<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.phrase())
    }
}

/// An opening in the partition between two rooms.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    pub(crate) edge: Edge,
    pub(crate) rooms: [Node; 2],
    pub(crate) kind: DoorKind,
    pub(crate) open: bool,
    pub(crate) cause: DoorCause,
}

impl Door {
    /// The cells on either side, the upper or left one first.
    pub fn cells(&self) -> [Cell; 2] {
        self.edge.cells()
    }

    /// The places in [`Layout::rooms`] of the rooms of those cells.
    pub fn rooms(&self) -> [usize; 2] {
        self.rooms.map(Node::index)
    }

    /// Its kind.
    pub fn kind(&self) -> &DoorKind {
        &self.kind
    }

    /// Whether it is open when play begins. An archway always is.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// The key that the player needs for it.
    pub(crate) fn lock(&self) -> Option<&Arc<str>> {
        self.kind.key().filter(|_| !self.open)
    }

    /// For a sentence: `locked door (key "brass")`.
    pub(crate) fn phrase(&self) -> String {
        let state = if self.open { "open " } else { "" };
        match &self.kind {
            DoorKind::Archway => "archway".to_owned(),
            DoorKind::Locked(key) => format!("{state}locked door (key {})", quoted(key)),
            DoorKind::Secret => format!("{state}secret door"),
            DoorKind::Door | DoorKind::Sealed => format!("{state}door"),
        }
    }
}

/// A marker on a cell of a layout.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedMarker {
    pub(crate) cell: Cell,
    pub(crate) listed: Arc<Marker>,
    /// Its place in the level's list.
    pub(crate) index: usize,
}

impl PlacedMarker {
    /// The cell that it is on.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// What it stands for.
    pub fn kind(&self) -> &MarkerKind {
        &self.listed.kind
    }

    /// The designer's free properties as names and values, sorted by name.
    pub fn props(&self) -> impl Iterator<Item = (&str, &str)> {
        self.listed
            .props
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
