//! Every command, in groups. The app has a function to run each group.

use super::{Overlay, TimelineMove, View};
use crate::editor::preferences::Appearance;
use hedgerow_core::grid::Side;
use hedgerow_core::level::{Paint, PrefabCell};
use hedgerow_document::document::{EditLayer, Tool, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    File(FileCommand),
    Edit(EditCommand),
    Brush(BrushCommand),
    Zoom(ZoomCommand),
    Interface(InterfaceCommand),
    Seed(SeedCommand),
    Level(LevelCommand),
    Room(RoomCommand),
    Plan(PlanCommand),
    Pattern(PatternCommand),
    Kit(KitCommand),
    Theme(ThemeCommand),
    Play(PlayCommand),
    Help(HelpCommand),
    View(View),
    Overlay(Overlay),
    Show(EditLayer),
    Lock(EditLayer),
    Tool(Tool),
    Grow(TimelineMove),
}

/// Files, tabs and quitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileCommand {
    New,
    Open,
    Import,
    Save,
    SaveAs,
    ExportAgain,
    ExportAs,
    CopyLink,
    Pack,
    StoredFiles,
    DownloadEverything,
    NextTab,
    PreviousTab,
    CloseTab,
    Quit,
}

impl FileCommand {
    /// Whether it hands out the level in view, which the tab of a pattern or a theme only borrows or makes up.
    pub(super) fn needs_a_whole_level(self) -> bool {
        matches!(
            self,
            Self::SaveAs | Self::ExportAgain | Self::ExportAs | Self::CopyLink | Self::Pack
        )
    }
}

/// History, the clipboard and the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditCommand {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    SelectNone,
    Turn(Turn),
    Nudge(Side),
}

/// What the tools paint with, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushCommand {
    Paint(Paint),
    Ground,
    Sign(PrefabCell),
    Smaller,
    Larger,
    MirrorLeftRight,
    MirrorTopBottom,
}

/// How much of the map is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoomCommand {
    In,
    Out,
    Fit,
    ActualSize,
}

/// The user's preferences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InterfaceCommand {
    Grid,
    Minimap,
    Hints,
    Names,
    Drawer,
    Appearance(Appearance),
    ScaleUp,
    ScaleDown,
    SystemDialogs,
    Site,
}

/// The level's seed and its decor seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeedCommand {
    Roll,
    Previous,
    Next,
    RollDecor,
    PreviousDecor,
    NextDecor,
    Star,
    Shallower,
    Deeper,
}

/// The level as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelCommand {
    Settings,
    OpenNext,
    Resize,
    Crop,
    Scatter,
    Bake,
    EditTheme,
    NewTheme,
    ThemeFromMap,
    TilesetTheme,
    CopyReport,
}

/// Rooms and their links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomCommand {
    Duplicate,
    Reroll,
    PinSeed,
    Freeze,
    Keep,
    Float,
    Add,
    ReverseLink,
    TidyGraph,
}

/// What each seed decides of the rooms and links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanCommand {
    Row,
    Copies,
    Hang,
    BringKey,
    Sometimes,
    Depths,
    Earlier,
    Later,
    AddLoop,
    ShowSeed,
    Keep,
    KeepFloor,
}

/// Small plans that stand in for a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternCommand {
    Make,
    New,
    Open,
    Duplicate,
    SetEntry,
    SetExit,
}

/// Prefabs, grounds and marker types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KitCommand {
    ImportRooms,
    OpenSource,
    Show,
    NewPrefab,
    MakePrefab,
    OpenPrefab,
    NewGround,
    NewMarkerType,
    NewTable,
    Use,
}

/// The rules in a theme's tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThemeCommand {
    NewRule,
    DuplicateRule,
    NewGroup,
    NewLayer,
    AddTileset,
    Doors,
    Figures,
    Gaps,
}

/// Playing the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayCommand {
    FromPointer,
    Solve,
    CopyMoves,
    Back,
}

/// Finding out what the editor can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HelpCommand {
    Palette,
    Keys,
    About,
}
