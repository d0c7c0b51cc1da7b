//! What an open level asks of its user, and what it tells them.

use std::path::PathBuf;

use super::export_target::ExportTarget;
use super::file::TheirLevel;
use crate::document::edits::kit::KitItem;
use hedgerow_core::store::Error;

/// A level holds at most one. Each can also be answered with [`Answer::Cancel`].
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// The level is closing with unsaved edits: [`Answer::Save`] or [`Answer::Discard`].
    SaveChanges,
    /// The level is closing with drawings of prefabs that cannot be saved, each for the reason in one of these
    /// sentences: [`Answer::Discard`].
    DropDrawings(Vec<String>),
    /// A kit has other things under the names of what is being moved there: [`Answer::KeepBoth`] or
    /// [`Answer::Overwrite`].
    NamesInKit(Clash),
    /// [`Answer::SaveTo`].
    WhereToSave,
    /// The chosen path holds another file: [`Answer::Overwrite`].
    Replace(PathBuf),
    /// Saving would drop the comments on these lines: [`Answer::Overwrite`] or [`Answer::SaveAs`].
    DropComments(Vec<usize>),
    /// A save found the file changed: [`Answer::Overwrite`] or [`Answer::SaveAs`].
    SaveConflict(PathBuf),
    /// [`Answer::SaveAs`].
    SaveFailed(Error),
    /// The file changed under unsaved edits: [`Answer::KeepMine`] or [`Answer::LoadTheirs`].
    OutsideChange(Box<TheirLevel>),
    /// The file of a theme's rules changed under unsaved edits in its tab.
    RulesChanged,
}

/// A move into a kit that waits for the user's choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    pub(super) item: KitItem,
    pub kit: PathBuf,
    /// What cannot go into the kit under its name as things are.
    pub names: Vec<KitItem>,
    /// False if a name would go on meaning something else, such as a thing of a stronger kit.
    pub can_replace: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    Discard,
    SaveAs,
    SaveTo(PathBuf),
    Overwrite,
    KeepBoth,
    KeepMine,
    LoadTheirs,
    Cancel,
}

/// Something that has happened, for the window to show or the preferences to note.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Said(String),
    Warned(String),
    /// Why an edit was refused that would work once this seed's plan is kept.
    OfferedToKeepPlan(String),
    /// A failure that must not be missed.
    Failed {
        title: &'static str,
        error: Error,
    },
    /// A file was opened or saved.
    Used(PathBuf),
    /// The level in a file is exported this way from now on.
    ExportChosen {
        level: PathBuf,
        target: ExportTarget,
    },
    /// The level at a path is now shown at another depth, which is none if that is its first.
    DepthShown {
        level: String,
        depth: Option<u32>,
    },
    /// A file cannot be read until the user has said how.
    ImportNeedsChoices(PathBuf),
}
