//! What each tool remembers between a press and its release. What it does with that is in the tool's own file.

use std::sync::Arc;

use super::{MapPoint, Tool};
use crate::document::{Clip, Material, Region, Turn};
use hedgerow_core::grid::{Cell, Edge};
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{DoorOverride, Marker, Room, Text};

/// What is going on between a press and its release.
pub enum Gesture {
    Paint(PaintGesture),
    Select(SelectGesture),
    Room(RoomGesture),
    Link(Box<LinkGesture>),
    Door(DoorGesture),
    Marker(MarkerGesture),
}

pub struct PaintGesture {
    pub(super) tool: Tool,
    pub(super) material: Material,
    /// As it was at the press.
    pub(super) layout: Option<Arc<Layout>>,
    pub(super) from: Cell,
    pub last: Option<Cell>,
}

pub struct SelectGesture {
    pub(super) from: Cell,
    pub(super) last: Option<Cell>,
    /// What was selected, as far as it still counts.
    pub(super) base: Region,
    pub(super) aim: SelectAim,
}

pub enum SelectAim {
    Add,
    Subtract,
    Move(Turn),
}

/// A clip that follows the pointer until a click puts it down.
pub struct Pasting {
    pub(super) clip: Clip,
    pub(super) centre: Cell,
    pub(super) turn: Turn,
}

pub struct RoomGesture {
    /// As it was at the press.
    pub(super) room: Room,
    pub(super) from: Cell,
    pub(super) last: Cell,
    pub(super) aim: RoomAim,
}

pub enum RoomAim {
    Drop,
    Drag(Handle),
    /// Moving a floating room, which fixes it as this one, where the seed had it.
    Fix(Box<Room>),
    /// Moving a room together with this painted floor, and all that is on it.
    Carry(Region),
    /// Dragging out `within` from nothing.
    Range,
    Cells {
        cells: Region,
        erase: bool,
    },
}

/// A point of a room that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Origin,
    Size,
    /// The lower right corner of `within`.
    Range,
}

pub struct LinkGesture {
    pub(super) layout: Arc<Layout>,
    pub(super) room: Room,
    pub(super) target: LinkTarget,
    pub drag: LinkDrag,
}

#[derive(Clone, PartialEq)]
pub enum LinkTarget {
    Nothing,
    Room(Text),
    Empty(Cell),
}

/// A link that is being dragged out.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkDrag {
    pub from: MapPoint,
    pub to: MapPoint,
    /// What letting go does, for a label. None if it does nothing.
    pub effect: Option<String>,
}

/// A door that is dragged along its border.
pub struct DoorGesture {
    pub(super) door: DoorOverride,
    /// As it was at the press.
    pub(super) layout: Arc<Layout>,
    pub(super) from: Edge,
    pub(super) last: Edge,
    /// The edges that it can go to.
    pub(super) free: Vec<Edge>,
}

pub struct MarkerGesture {
    pub(super) marker: Marker,
    /// Its place in the level's list, unless it is new.
    pub(super) index: Option<usize>,
    pub(super) pressed: Cell,
    pub(super) last: Option<Cell>,
    /// From the pointer to the marker's own cell, which differ when a large marker is held by another of its cells.
    pub(super) grip: (i32, i32),
}
