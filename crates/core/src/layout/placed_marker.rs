//! A marker of a layout, as games see it.

use std::sync::Arc;

use super::Node;
use crate::grid::{Area, Cell, Point, Size};
use crate::level::{FieldValue, Marker, MarkerKind, MarkerType};

/// A marker on a cell of a layout.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedMarker {
    pub cell: Cell,
    /// Its figure, and the points in its props, are turned as its prefab is.
    pub listed: Arc<Marker>,
    /// Its place in the level's list. A prefab's markers are numbered on from the end of that list.
    pub index: usize,
    pub marker_type: Option<Arc<MarkerType>>,
    /// The size of the marker's type, with the sides swapped if the marker's prefab has turned it.
    pub size: Size,
    /// The room that it belongs to.
    pub room: Option<Node>,
    /// Whether the prefab of that room lists it.
    pub is_of_prefab: bool,
}

impl PlacedMarker {
    /// A marker of one cell, with no type and in no room.
    pub fn new(cell: Cell, listed: Arc<Marker>, index: usize) -> Self {
        Self {
            cell,
            listed,
            index,
            marker_type: None,
            size: Size::new(1, 1),
            room: None,
            is_of_prefab: false,
        }
    }

    /// Gives the marker a type, and that type's size.
    pub fn of_type(self, marker_type: Option<&Arc<MarkerType>>) -> Self {
        Self {
            size: marker_type.map_or(self.size, |marker_type| self.listed.size(marker_type)),
            marker_type: marker_type.cloned(),
            ..self
        }
    }

    /// The cells that it takes.
    pub fn area(&self) -> Area {
        Area::sized(self.cell, self.size.width, self.size.height)
    }

    /// Whether its cells are obstacles.
    pub fn is_solid(&self) -> bool {
        self.marker_type
            .as_ref()
            .is_some_and(|marker_type| marker_type.solid)
    }

    /// The cell that it is on. A larger marker runs right and down from it.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// What it stands for.
    pub fn kind(&self) -> &MarkerKind {
        &self.listed.kind
    }

    /// Its width and height in cells.
    pub fn size(&self) -> (i32, i32) {
        (self.size.width, self.size.height)
    }

    /// The place in [`Layout::rooms`](super::Layout::rooms) of the room that it belongs to.
    pub fn room(&self) -> Option<usize> {
        self.room.map(Node::index)
    }

    /// Every field of its marker type with its value or its default, sorted by name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, FieldValue<'_>)> {
        let marker_type = self.marker_type.iter();
        marker_type.flat_map(|marker_type| marker_type.values(&self.listed.props))
    }

    /// Whether games and pictures show it.
    pub fn has_picture(&self) -> bool {
        let is_hidden = self
            .listed
            .figure
            .as_ref()
            .is_some_and(|figure| figure.is_hidden());
        !is_hidden && (self.marker_type.is_some() || !self.listed.is_a_line())
    }

    /// Where its figure begins or has its middle, or else the middle of its cells.
    pub fn anchor(&self) -> Point {
        let own = self.listed.figure.as_ref().map(|figure| figure.anchor());
        own.unwrap_or(Point::from(self.size).scaled(0.5)) + self.cell.into()
    }

    /// Whether it keeps other markers and obstacles off its cells.
    pub(super) fn takes_its_cells(&self) -> bool {
        let figure = self.listed.figure.as_ref();
        !self.listed.stands_anywhere()
            || self.is_solid()
            || self.listed.is_essential()
            || self.is_of_prefab && figure.is_some_and(|figure| figure.is_a_thing())
    }
}
