//! The stages that a timeline is divided into.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A plan becomes the rooms and links of this seed.
    Expand,
    /// Hand-made rooms with an origin take their cells.
    Painted,
    Reserve,
    /// The other rooms do, or in a level with links, those of them with an origin.
    Grow,
    /// The search for places for the linked rooms.
    Place,
    /// The linked rooms take their cells.
    Build,
    Links,
    /// The floating rooms without links take their cells, in a level that has links.
    Float,
    Loops,
    Dig,
    Halls,
    Doors,
    /// The markers that are placed `At` a cell, where patches come between them and the others.
    Pins,
    Patches,
    Markers,
    Tiling,
}

impl Stage {
    /// In the order in which they happen.
    pub const ALL: [Stage; 16] = [
        Stage::Expand,
        Stage::Painted,
        Stage::Reserve,
        Stage::Grow,
        Stage::Place,
        Stage::Build,
        Stage::Links,
        Stage::Float,
        Stage::Loops,
        Stage::Dig,
        Stage::Halls,
        Stage::Doors,
        Stage::Pins,
        Stage::Patches,
        Stage::Markers,
        Stage::Tiling,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Stage::Expand => "Expand",
            Stage::Painted => "Painted",
            Stage::Reserve => "Reserve",
            Stage::Grow => "Grow",
            Stage::Place => "Place",
            Stage::Build => "Build",
            Stage::Links => "Links",
            Stage::Float => "Float",
            Stage::Loops => "Loops",
            Stage::Dig => "Dig",
            Stage::Halls => "Halls",
            Stage::Doors => "Doors",
            Stage::Pins => "Pins",
            Stage::Patches => "Patches",
            Stage::Markers => "Markers",
            Stage::Tiling => "Tiling",
        }
    }
}
