//! The tool that is chosen, the pointer that works it, and what it works on.

use crate::document::{Document, How};
use hedgerow_core::grid::{Cell, Point};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{Fault, Level, RoomIndex, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Line,
    Shape,
    Fill,
    Pick,
    Select,
    Wand,
    Tile,
    Room,
    Link,
    Door,
    Marker,
    Zone,
    Wire,
    Why,
}

impl Tool {
    /// Whether it is of use on rooms that have no place of their own.
    pub fn is_for_patterns(self) -> bool {
        matches!(self, Tool::Link | Tool::Marker | Tool::Why)
    }

    pub fn paints(self) -> bool {
        matches!(
            self,
            Tool::Brush | Tool::Eraser | Tool::Line | Tool::Shape | Tool::Fill
        )
    }
}

/// Where a new marker goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerPlacing {
    OnCell,
    /// Anywhere in the room that is clicked.
    InRoom,
    /// In every room that has the first tag of the one that is clicked.
    InEachAlike,
}

/// What the points of paths and zones keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snap {
    Cells,
    Halves,
    /// Sixteenths of a cell, which are the pixels of most art.
    Fine,
}

impl Snap {
    /// In cells.
    pub fn step(self) -> f64 {
        match self {
            Snap::Cells => 1.0,
            Snap::Halves => 0.5,
            Snap::Fine => 1.0 / 16.0,
        }
    }
}

/// A point of the map, counted in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapPoint {
    pub x: f32,
    pub y: f32,
}

impl MapPoint {
    pub fn middle_of(cell: Cell) -> Self {
        Self {
            x: cell.x as f32 + 0.5,
            y: cell.y as f32 + 0.5,
        }
    }

    /// Held to a few maps' widths, so that no line is absurdly long.
    pub fn cell(self) -> Cell {
        let whole = |at: f32| at.floor().clamp(-16_384.0, 16_384.0) as i32;
        Cell::new(whole(self.x), whole(self.y))
    }
}

impl From<MapPoint> for Point {
    fn from(spot: MapPoint) -> Self {
        let held = |at: f32| f64::from(at.clamp(-16_384.0, 16_384.0));
        Point::new(held(spot.x), held(spot.y))
    }
}

impl From<Point> for MapPoint {
    fn from(point: Point) -> Self {
        Self {
            x: point.x as f32,
            y: point.y as f32,
        }
    }
}

/// How the pointer went down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    pub spot: MapPoint,
    /// The press was made with the right button, which erases.
    pub erase: bool,
    pub shift: bool,
    pub alt: bool,
    /// How near to a handle counts as on it, in cells.
    pub reach: f32,
}

/// What a tool works on.
pub struct ToolContext<'a> {
    pub document: &'a mut Document,
    /// The layout on screen. On a large map it may be a few edits old, or not there yet.
    pub generated: Option<&'a Generated>,
}

impl ToolContext<'_> {
    pub(super) fn level(&self) -> &Level {
        self.document.level()
    }

    pub(super) fn redraft(
        &mut self,
        label: &'static str,
        edit: impl FnOnce(&mut Level),
    ) -> ToolResult {
        self.document.apply(label, How::Redraft, edit)
    }

    pub(super) fn commit(
        &mut self,
        label: &'static str,
        edit: impl FnOnce(&mut Level),
    ) -> ToolResult {
        self.document.apply(label, How::Commit, edit)
    }

    /// The room that has a cell on screen, if a plan has made it.
    pub(super) fn made_room_at(&self, cell: Cell) -> Option<RoomIndex> {
        let generated = self.generated?;
        let room = generated.layout.listed(generated.layout.node_at(cell));
        room.filter(|&room| generated.is_made(room))
    }

    /// The id of the listed room that has a cell on screen.
    pub(super) fn room_id_at(&self, cell: Cell) -> Option<Text> {
        let room = self.generated?.layout.room_at(cell)?;
        Some(self.level().room(&room.id())?.id.clone())
    }
}

pub type ToolResult = Result<(), Fault>;

/// Why a tool did nothing.
pub fn refusal(cause: impl Into<String>) -> Fault {
    Fault {
        field: "",
        item: None,
        cause: cause.into(),
    }
}
