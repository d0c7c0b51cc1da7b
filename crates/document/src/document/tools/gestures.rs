//! What each tool remembers between a press and its release. What it does with that is in the tool's own file.

use std::sync::Arc;

use super::{MapPoint, Tool};
use crate::document::edits::tile_layers::SeenLayer;
use crate::document::edits::touch_ups::MarkerSource;
use crate::document::edits::wiring::PropStep;
use crate::document::{Clip, Material, Picked, Region, TileMode, Turn};
use hedgerow_core::grid::{Cell, Edge, Point};
use hedgerow_core::layout::{Generated, Layout, Target};
use hedgerow_core::level::{DoorOverride, Fault, Level, Marker, Room, RoomIndex, Text};

/// What is going on between a press and its release.
pub enum Gesture {
    Paint(PaintGesture),
    Tile(Box<TileGesture>),
    Select(SelectGesture),
    Room(Box<RoomGesture>),
    Link(Box<LinkGesture>),
    Door(DoorGesture),
    Marker(Box<MarkerGesture>),
    Zone(Box<ZoneGesture>),
    Wire(WireGesture),
}

pub struct PaintGesture {
    pub(super) tool: Tool,
    pub(super) material: Material,
    /// As it was at the press.
    pub(super) layout: Option<Arc<Layout>>,
    pub(super) from: Cell,
    pub last: Option<Cell>,
}

pub struct TileGesture {
    pub(super) mode: TileMode,
    pub(super) layer: SeenLayer,
    /// These two are as they were at the press.
    pub(super) order: Vec<SeenLayer>,
    pub(super) generated: Option<Generated>,
    pub(super) from: Cell,
    pub(super) last: Option<Cell>,
    /// The cells that a brush has been over.
    pub(super) done: Region,
}

pub struct SelectGesture {
    pub(super) from: Cell,
    pub(super) last: Option<Cell>,
    /// What was selected, as far as it still counts.
    pub(super) base: Region,
    pub(super) aim: SelectAim,
    /// As it was at the press.
    pub(super) generated: Option<Box<Generated>>,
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
    /// The layout whose other rooms are to stay, until the room is first moved.
    pub(super) holding: Option<Generated>,
    /// From then on, the level with all its rooms kept.
    pub(super) held: Option<Level>,
}

pub enum RoomAim {
    Drop,
    Drag(Handle),
    /// Moving a floating room, which fixes it as this one, where the seed had it.
    Fix(Box<Room>),
    /// Holding a room that a plan has made. It can be moved only if all others stay, and else this says why not.
    Made(Fault),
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
    /// As it was at the press.
    pub(super) generated: Generated,
    /// The room of that seed which was pressed, and the level's own that it is or is made of.
    pub(super) pressed: RoomIndex,
    pub(super) room: Room,
    pub(super) target: LinkTarget,
    pub drag: LinkDrag,
}

#[derive(Clone, PartialEq)]
pub enum LinkTarget {
    Nothing,
    Room(Text),
    /// Another room of the same row, copies or pattern.
    Sibling,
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
    /// It is `At` its cell on the map, unless a rule is in hand.
    pub(super) marker: Marker,
    pub(super) source: MarkerSource,
    /// As it was at the press.
    pub(super) generated: Option<Generated>,
    pub(super) pressed: Cell,
    pub(super) last: Option<Cell>,
    /// From the pointer to the marker's own cell, which differ when a large marker is held by another of its cells.
    pub(super) grip: (i32, i32),
    /// Why it cannot be moved, if a pattern or a lock has added it.
    pub(super) refusal: Option<Fault>,
}

/// A path or a zone that is being moved or reshaped.
pub struct ZoneGesture {
    /// As it was at the press.
    pub(super) marker: Marker,
    pub(super) source: MarkerSource,
    pub(super) generated: Option<Generated>,
    /// The cell that its figure is counted from.
    pub(super) cell: Cell,
    pub(super) pressed: Point,
    pub(super) grip: Grip,
    /// How far the pointer must go before anything changes, so that a click moves nothing.
    pub(super) slack: f64,
}

/// The part of a figure that can be taken hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Whole,
    /// A point of a path or a polygon, or a corner of a rectangle or an ellipse.
    Corner(usize),
    /// The middle of the side that follows a point, where a new one can be pulled out.
    Side(usize),
    /// A new rectangle or ellipse, which is dragged out.
    New,
}

/// A path or a polygon that gets a point with each click.
pub struct Tracing {
    /// On the map.
    pub(super) points: Vec<Point>,
    /// Where the next would be.
    pub(super) next: Point,
    /// Whether the button that began it is still down.
    pub(super) is_held: bool,
}

pub struct WireGesture {
    /// The place in the level's list of the marker that it comes from.
    pub(super) marker: usize,
    /// Whether a door is to be referred to, and not opened.
    pub(super) only_refers: bool,
    pub(super) pressed: Point,
    /// How near to a line counts as on it, in cells.
    pub(super) reach: f32,
    pub(super) target: Option<Target>,
    pub drag: LinkDrag,
}

/// What the next click on the map is to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The door that the marker at this place in the level's list opens.
    Lock(usize),
    /// What a reference leads to, or where a point is.
    Prop(Picked, Vec<PropStep>),
}
