//! What placing gives back: where the rooms are, how the links run or why they do not, and the trace.

use crate::grid::{Area, Cell, Side, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacingOutcome {
    /// The place of each room. It is None for a fixed room, and for one that found no place.
    pub rooms: Vec<Option<RoomPlacement>>,
    pub links: Vec<Result<Passage, Broken>>,
    /// The links that were found to be broken before the search, whatever places their rooms would get.
    pub set_aside: Vec<usize>,
    /// The events of the search, which are recorded only if the caller asked for them.
    pub trace: Vec<PlacingEvent>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomPlacement {
    /// The index of the room's shape among its choices.
    pub choice: usize,
    pub turn: u8,
    /// The top left of the turned figure.
    pub corner: Cell,
    pub reason: PlacementReason,
}

/// Why a room is where it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlacementReason {
    /// The rooms to which this one was linked as it was placed. There are none for the first room.
    pub beside: Vec<usize>,
    pub pull: Pull,
    /// How many places were looked at for the room.
    pub looked_at: u32,
    /// How many of those places had space for the room and were kept as candidates.
    pub fitted: u32,
    /// Whether the room was moved afterwards to shorten its links.
    pub moved: bool,
}

/// What a room was drawn to, apart from short links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pull {
    /// The middle of the map, or of the fixed rooms.
    #[default]
    Middle,
    /// Open ground, as space for the rooms that lie beyond this one.
    OpenGround,
    /// The room's place in a sketch of the graph, in which loops close and fixed rooms are reached.
    Sketch,
    /// The area to which the designer has confined the room.
    Within,
}

/// A link that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// The hall or tunnel, nearest to `from` first. It is empty between rooms that touch.
    pub cells: Vec<Cell>,
    pub length: u32,
    /// The mouths at `from` and at `to`.
    pub mouths: [Mouth; 2],
}

impl Passage {
    /// The cells that the designer must keep in a link for this passage to be dug again exactly.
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
    /// The cells that were dug to square the mouth off. They become part of the room.
    pub squared: Vec<Cell>,
}

/// Why a link was not made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Broken {
    /// The link cannot be drawn without crossing other links.
    Crossing,
    /// The rooms lack space. A map of the suggested size should have enough.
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
    /// The cells that the designer kept for the link make no corridor.
    Cells(CellsFault),
    /// The search gave up.
    NoWay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellsFault {
    NotBlank(Cell),
    TouchesOtherFloor(Cell),
    /// The wall on this cell would be thinner than the problem allows.
    ThinWall(Cell),
    NoMouth {
        room: usize,
    },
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
    /// No corridor could be dug for this link from that place.
    NoCorridor { link: usize },
    /// That place would leave this room no way out for its unmade links.
    WallsIn { room: usize },
    /// Another place had shorter links.
    Bettered,
}
