//! What a layout keeps of each listed room besides its cells.

use std::sync::Arc;

use crate::grid::Cell;
use crate::level::{Made, Props, Room, ShapeKind, Text};

/// What a layout knows of a listed room on every seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub id: Text,
    pub name: Text,
    pub shape: ShapeKind,
    /// The tags and properties are boxed, since most of a million rooms have none.
    pub(super) notes: Option<Box<Notes>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Notes {
    pub tags: Vec<Text>,
    pub props: Props,
    pub made: Option<Arc<Made>>,
}

impl Label {
    pub fn new(id: Text, name: Text, shape: ShapeKind, tags: &[Text], props: &Props) -> Self {
        let has_notes = !tags.is_empty() || !props.is_empty();
        let notes = has_notes.then(|| {
            Box::new(Notes {
                tags: tags.to_vec(),
                props: props.clone(),
                made: None,
            })
        });
        Self {
            id,
            name,
            shape,
            notes,
        }
    }

    pub fn of(room: &Room) -> Self {
        let id = room.id.clone();
        let name = room.label().clone();
        Self::new(id, name, room.shape.kind(), &room.tags, &room.props).made_of(room.made.clone())
    }

    /// The same label for a room that a seed may have made of another.
    pub fn made_of(mut self, made: Option<Arc<Made>>) -> Self {
        if made.is_some() {
            self.notes.get_or_insert_default().made = made;
        }
        self
    }
}

/// What one seed drew for a listed room, apart from its cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomDraw {
    pub is_absent: bool,
    pub prefab: Option<PlacedPrefab>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedPrefab {
    pub id: Text,
    pub tags: Vec<Text>,
    /// Their points are counted from the top left of the map.
    pub props: Props,
    pub turn: u8,
    /// The top left of the turned rows.
    pub origin: Cell,
}
