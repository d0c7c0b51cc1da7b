//! What a view, a panel or a dialog can ask for.
//!
//! Nothing changes while it is drawn. Actions are queued, and applied in order afterwards, to the
//! tab that was drawn. An earlier action of the same frame may have changed the level by then, so
//! an edit sets only what its user changed, and does not trust an index.

use std::path::PathBuf;

use egui::{Key, Modifiers};

use super::{Command, Demonstration, ThemeAction};
use crate::editor::preferences::Preferences;
use hedgerow_art::tiling::Usage;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Fault, Level, Rename, Text};
use hedgerow_document::document::edits::frame::Reframe;
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::edits::scatter::Scatter;
use hedgerow_document::document::{How, MapPoint, Picked, Press, Tools};
use hedgerow_document::open_level::{Answer, ExportTarget, Loaded, Orphan, RoomRequest, TabId};
use hedgerow_formats::KitImport;

/// Changes a level, and may say what is picked afterwards.
pub type LevelChange = Box<dyn FnOnce(&mut Level) -> Option<Picked>>;

pub enum Action {
    /// A row of the table of commands.
    Command(Command),

    // The level, and the tools that work on it.
    Edit {
        label: &'static str,
        how: How,
        change: LevelChange,
    },
    Press(Press),
    Drag(MapPoint),
    Release,
    Paste(String),
    /// Changes the settings of the tools.
    ChangeTools(Box<dyn FnOnce(&mut Tools)>),
    /// Picks something, and shows its form.
    Pick(Picked),
    DeletePicked,
    AdoptSeed(u32),
    ToggleStar(u32),
    /// Shows the floor at a depth.
    GoToDepth(u32),
    Resize(Reframe),
    Scatter(Scatter),
    UseTheme(PathBuf),
    Theme(ThemeAction),

    // The kit. In a prefab's tab, these go to the level that has the prefab.
    /// Changes prefabs, grounds or marker types.
    ChangeKit(Box<dyn FnOnce(&mut Level)>),
    /// Renames an item, in every level that uses it too.
    RenameInKit(KitItem, Text),
    /// Renames a field of a marker type, in every level that uses the type too.
    RenameField(Rename),
    MoveToKit(KitItem, PathBuf),
    /// Goes to the tab of the kit that defines an item, and picks it there.
    GoToDefinition(KitItem),
    OpenPrefab(Text),
    OpenPattern(Text),
    /// Asks for the picture of a marker type.
    ChoosePicture(Text),
    UseKit(PathBuf),
    /// Imports these maps and folders as rooms, and asks only what they leave in doubt.
    ImportRooms(Vec<PathBuf>),
    /// Puts the rooms that a dialog has read into their kit.
    FillKit {
        request: RoomRequest,
        import: Box<KitImport>,
        fits_level: bool,
    },
    DismissNewRooms,
    /// Opens the file that a prefab follows, in the user's own program.
    OpenSource(Text),
    /// Asks for the level that the exit leads to.
    ChooseNext,
    SetNext(PathBuf),

    // What is in view.
    /// Brings a cell into view, and draws the eye to it.
    ShowPlace(Cell),
    KeepInView(Cell),
    /// Shows growth, held at a position of the timeline.
    RewindTo(usize),
    /// Runs growth until a cell is taken.
    RunUntil(Cell),
    /// Marks the uses of a rule of the rule sheet.
    Highlight(Option<Usage>),
    /// Draws on the map how the check at this place fails.
    ShowEvidence(usize),
    Demonstrate(Demonstration),
    /// Lets other seeds be grown, however large the map.
    AllowSweeps,
    Say(String),
    Warn(String),
    /// Says why an edit cannot be made.
    Refuse(Fault),

    // Files and tabs.
    Open(PathBuf),
    /// Opens a level that has no file.
    Start(Box<Level>),
    /// Opens what the import dialog has read.
    Import(Box<Loaded>),
    Recover(Box<Orphan>),
    DiscardRecovery(Box<Orphan>),
    SwitchTab(TabId),
    CloseTab(TabId),
    /// Answers the open level's question.
    Answer(Answer),
    Export(ExportTarget),
    CancelExport,
    /// Copies a link that has been made.
    CopyLink(String),
    /// Writes the level and all that it needs to a zip.
    Pack(PathBuf),
    /// Hands a stored file or folder to the user.
    Download(PathBuf),
    DeleteStored(PathBuf),
    /// Asks for a theme's file.
    ChooseTheme,

    // The user's own settings.
    ChangePreferences(Box<dyn FnOnce(&mut Preferences)>),
    /// Gives a command one key, or none.
    Rebind(Command, Option<(Key, Modifiers)>),
}

impl Action {
    /// Whether it writes the level or leaves it, so that what is being typed must be in it first.
    pub fn ends_typing(&self) -> bool {
        match self {
            Action::Command(command) => command.ends_typing(),
            Action::Open(_)
            | Action::Start(_)
            | Action::OpenPrefab(_)
            | Action::OpenPattern(_)
            | Action::GoToDefinition(_)
            | Action::Import(_)
            | Action::Recover(_)
            | Action::SwitchTab(_)
            | Action::CloseTab(_) => true,
            _ => false,
        }
    }
}
