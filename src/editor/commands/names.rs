//! The views, overlays and moves that commands name.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum View {
    #[default]
    Design,
    Graph,
    Grow,
    Seeds,
    Play,
}

impl View {
    pub const ALL: [View; 5] = [
        View::Design,
        View::Graph,
        View::Grow,
        View::Seeds,
        View::Play,
    ];

    /// Whether it shows the canvas, with the tools.
    pub fn has_canvas(self) -> bool {
        matches!(self, View::Design | View::Graph | View::Grow)
    }

    /// Whether its canvas has the finished level, with the bottom panel under it.
    pub fn is_for_editing(self) -> bool {
        matches!(self, View::Design | View::Graph)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlay {
    Paint,
    Rooms,
    Borders,
    Suites,
    Quarters,
    Tunnels,
    Flowers,
    Growth,
    Links,
    Progress,
}

impl Overlay {
    pub const ALL: [Overlay; 10] = [
        Overlay::Paint,
        Overlay::Rooms,
        Overlay::Borders,
        Overlay::Suites,
        Overlay::Quarters,
        Overlay::Tunnels,
        Overlay::Flowers,
        Overlay::Growth,
        Overlay::Links,
        Overlay::Progress,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Overlay::Paint => "Paint",
            Overlay::Rooms => "Rooms",
            Overlay::Borders => "Borders",
            Overlay::Suites => "Suites",
            Overlay::Quarters => "Quarters",
            Overlay::Tunnels => "Tunnels",
            Overlay::Flowers => "Flowers",
            Overlay::Growth => "Growth",
            Overlay::Links => "Links",
            Overlay::Progress => "Progress",
        }
    }
}

/// What play can show by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demonstration {
    ShortestWin,
    /// How the check at this place fails.
    Check(usize),
}

/// A way to move along the timeline of growth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimelineMove {
    Toggle,
    StepBack,
    StepOn,
    RoomBack,
    RoomOn,
    StageBack,
    StageOn,
    Start,
    End,
    UntilCell,
    UntilShort,
}
