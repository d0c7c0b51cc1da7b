//! A room of a layout, as games see it: one that the level lists, or a hall.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::label::{Label, Notes, PlacedPrefab};
use super::{Layout, Node};
use crate::grid::Cell;
use crate::level::{Made, Prop, RoomIndex, ShapeKind, Text};
use crate::store::quoted;

/// What exports write as the shape of a room that is not listed.
pub const HALL: &str = "hall";

/// A listed room or a hall of a layout.
#[derive(Clone, Copy)]
pub struct PlacedRoom<'a> {
    layout: &'a Layout,
    index: usize,
}

impl Layout {
    /// The room of a floor cell. Walls and tunnels are in none.
    pub fn room_at(&self, cell: Cell) -> Option<PlacedRoom<'_>> {
        self.room_of(self.node_at(cell))
    }

    /// Every listed room in list order, empty ones too, and then the halls in row order.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = PlacedRoom<'_>> {
        (0..self.room_count()).map(|index| PlacedRoom {
            layout: self,
            index,
        })
    }

    /// The room at a place in [`Self::rooms`].
    pub fn room(&self, index: usize) -> Option<PlacedRoom<'_>> {
        (index < self.room_count()).then_some(PlacedRoom {
            layout: self,
            index,
        })
    }

    /// The listed room or the hall that a node is.
    pub fn room_of(&self, node: Node) -> Option<PlacedRoom<'_>> {
        self.room(node.index())
    }

    pub fn placed(&self, room: RoomIndex) -> PlacedRoom<'_> {
        PlacedRoom {
            layout: self,
            index: room.index(),
        }
    }
}

impl<'a> PlacedRoom<'a> {
    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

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
        match self.label() {
            Some(label) => Cow::Borrowed(&label.name),
            None => self.id(),
        }
    }

    /// What people are shown: its name, or for a hall what it is.
    pub fn plain_name(&self) -> Cow<'a, str> {
        let mut links = self.layout.links.iter();
        match self.hall_start() {
            None => self.name(),
            Some(_) if links.any(|link| link.hall == Some(self.node())) => "a corridor".into(),
            Some(_) => "a hall".into(),
        }
    }

    /// Its own tags, and then those of its prefab that it lacks.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let own: &[Text] = self.notes().map_or(&[], |notes| &notes.tags);
        let inherited: &[Text] = self.prefab().map_or(&[], |prefab| &prefab.tags);
        let added = inherited.iter().filter(move |tag| !own.contains(tag));
        own.iter().chain(added).map(|tag| &**tag)
    }

    /// Its own props, and those of its prefab that it lacks, sorted by name.
    pub fn props(&self) -> impl Iterator<Item = (&'a str, &'a Prop)> + Clone + use<'a> {
        let own = self.notes().into_iter().flat_map(|notes| &notes.props);
        let inherited = self.prefab().into_iter().flat_map(|prefab| &prefab.props);
        let all: BTreeMap<&str, &Prop> = inherited
            .chain(own)
            .map(|(name, value)| (name.as_str(), value))
            .collect();
        Vec::from_iter(all).into_iter()
    }

    /// Where it came from, if a seed made it.
    pub fn made(&self) -> Option<&'a Arc<Made>> {
        self.notes()?.made.as_ref()
    }

    /// The id that it is listed under, in the level or in a pattern. A hall has none.
    pub fn source(&self) -> Option<&'a str> {
        Some(self.made().map_or(&self.label()?.id, |made| &made.source))
    }

    /// The id of the pattern that lists it.
    pub fn pattern(&self) -> Option<&'a str> {
        self.made()?.pattern.as_deref()
    }

    /// The prefab that it is on this seed.
    pub fn prefab(&self) -> Option<&'a PlacedPrefab> {
        self.layout.draws.get(self.index)?.prefab.as_ref()
    }

    /// Whether it is an optional room that this seed leaves out.
    pub fn is_absent(&self) -> bool {
        self.layout
            .draws
            .get(self.index)
            .is_some_and(|draw| draw.is_absent)
    }

    /// What the level says of the room. A hall has no label.
    fn label(&self) -> Option<&'a Label> {
        self.layout.labels.get(self.index)
    }

    fn notes(&self) -> Option<&'a Notes> {
        self.label()?.notes.as_deref()
    }

    /// How many cells it has.
    pub fn cell_count(&self) -> usize {
        self.layout.sizes[self.index] as usize
    }

    /// Whether it is floor that no listed room owns.
    pub fn is_hall(&self) -> bool {
        self.index >= self.layout.labels.len()
    }

    pub fn hall_start(&self) -> Option<Cell> {
        let hall = self.index.checked_sub(self.layout.labels.len())?;
        let first_cell = self.layout.halls[hall] as usize;
        Some(self.layout.nodes.frame.cell(first_cell))
    }

    pub fn node(&self) -> Node {
        Node::new(self.index)
    }

    /// The kind of the room's shape. A hall has none.
    pub fn shape(&self) -> Option<ShapeKind> {
        Some(self.label()?.shape)
    }

    /// The name of the room's shape as exports write it.
    pub fn shape_name(&self) -> &'static str {
        self.shape().map_or(HALL, ShapeKind::name)
    }

    pub fn suite(&self) -> Option<u32> {
        self.layout.suite_of(self.node())
    }

    /// As a designer knows it: `room "The den"`, `the hall at (3, 4)`, or the corridor between two rooms.
    pub fn title(&self) -> String {
        let Some(first_cell) = self.hall_start() else {
            return format!("room {}", quoted(&self.name()));
        };
        let mut links = self.layout.links.iter();
        match links.find(|link| link.hall == Some(self.node())) {
            Some(link) => {
                let [from, to] = link.rooms.map(|room| self.layout.placed(room).name());
                format!("the corridor from {} to {}", quoted(&from), quoted(&to))
            }
            None => format!("the hall at {first_cell}"),
        }
    }

    /// For a sentence: `room "den"`, or `room "den" (The den)`.
    pub fn phrase(&self) -> String {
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
