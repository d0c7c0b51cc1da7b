//! What placing gives back: where rooms stand, how links run or why they do not, and the trace.

use crate::grid::{Area, Cell, Side, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacingOutcome {
    /// None for a fixed room, and for one that found no place.
    pub rooms: Vec<Option<RoomPlacement>>,
    pub links: Vec<Result<Passage, Broken>>,
    /// Empty unless it was asked for.
    pub trace: Vec<PlacingEvent>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomPlacement {
    /// Which of the room's choices it is.
    pub choice: usize,
    pub turn: u8,
    /// The top left of the turned figure.
    pub corner: Cell,
    pub reason: PlacementReason,
}

/// Why a room stands where it does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlacementReason {
    /// The rooms that it was linked to as it was placed. There are none for the first room.
    pub beside: Vec<usize>,
    pub pull: Pull,
    /// How many places were looked at, and how many of them had space for it.
    pub looked_at: u32,
    pub fitted: u32,
    /// Whether it was moved at the end to shorten its links.
    pub moved: bool,
}

/// What a room was drawn to, apart from short links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pull {
    /// The middle of the map, or of the fixed rooms.
    #[default]
    Middle,
    /// Space for the rooms that lie beyond it.
    OpenGround,
    /// Its place in a sketch of the graph, in which loops close and fixed rooms are reached.
    Sketch,
    Within,
}

/// A link that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// The hall or tunnel, nearest to `from` first. It is empty between rooms that touch.
    pub cells: Vec<Cell>,
    pub length: u32,
    /// At `from` and at `to`.
    pub mouths: [Mouth; 2],
}

impl Passage {
    /// What a link's `cells` must be for it to come out the same.
    pub fn kept_cells(&self) -> Vec<Cell> {
        let mut cells = self.cells.clone();
        for mouth in &self.mouths {
            cells.extend(&mouth.squared);
        }
        cells.sort_unstable();
        cells
    }
}

/// Where a link meets a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mouth {
    /// The top or left one of the room's cells at the mouth.
    pub cell: Cell,
    /// The way out of the room.
    pub side: Side,
    pub width: u32,
    /// The cells dug to square it off, which join the room.
    pub squared: Vec<Cell>,
}

/// Why a link was not made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Broken {
    /// It cannot be drawn without crossing other links.
    Crossing,
    /// The rooms lack space. The size is one that should do.
    MapTooSmall { suggested: Size },
    /// A room has no cells, or no shape to draw.
    RoomMissing { room: usize },
    /// A room has no space for its shape in its `within`.
    NoSpaceWithin { room: usize },
    /// A room has no wall or socket left for a mouth of this width.
    NoWallLeft {
        room: usize,
        has_sockets: bool,
        /// The greatest width at which all of its links would fit, if they would at any.
        widest: Option<i32>,
    },
    /// Paint or other fixed rooms leave a fixed room no way out.
    ShutIn { room: usize },
    /// No corridor has the length that was asked for. The shortest one possible is given if it is known.
    Length { shortest: Option<u32> },
    /// Its kept cells make no corridor.
    Cells(CellsFault),
    /// The search gave up.
    NoWay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellsFault {
    NotBlank(Cell),
    TouchesOtherFloor(Cell),
    NoMouth { room: usize },
    TooNarrow,
}

/// One thing that the search did. Played in order, the events end in the outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlacingEvent {
    /// A try begins, counted from 1.
    Try {
        number: u32,
    },
    Placed {
        room: usize,
        cells: Vec<Cell>,
    },
    Dug {
        link: usize,
        cells: Vec<Cell>,
    },
    /// A place that had space for a room was turned down.
    Refused {
        room: usize,
        bounds: Area,
        why: SpotRefusal,
    },
    /// A room is taken up again.
    Lifted {
        room: usize,
    },
    /// A corridor is filled in again.
    Filled {
        link: usize,
    },
    /// A link could not be made, so the search backs up, starts again or leaves it out.
    Stuck {
        link: usize,
    },
    /// The best arrangement so far has a link so long that another is tried.
    Straggles {
        link: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpotRefusal {
    /// No corridor could be dug from there.
    NoCorridor { link: usize },
    /// It would leave a room no way out for the links that it has yet to get.
    WallsIn { room: usize },
    /// Another place had shorter links.
    Bettered,
}
