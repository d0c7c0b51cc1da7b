//! What an open level keeps of the drafts of prefabs and patterns. `prefab_tab` says how a draft and its owner stay in step.

use std::sync::Arc;

use super::tab_id::TabId;
use crate::document::Draft;
use hedgerow_core::level::{Kit, Level, Pattern, Prefab, Text};
use hedgerow_core::store::quoted;

pub struct DraftOf {
    pub(super) owner: TabId,
    pub(super) subject: Drafted,
    /// The draft's revision that was last handed over.
    pub(super) revision: u64,
    /// The owner's kit that the draft uses.
    pub(super) kit: Arc<Kit>,
    /// The owner's level, as of the last frame.
    pub(super) level: Level,
}

/// What a tab is a draft of, as the owner last had it.
pub(super) enum Drafted {
    Prefab(Box<Prefab>),
    Pattern(Box<Pattern>),
}

/// A drawing that its owner cannot hold as a prefab.
#[derive(Clone, PartialEq)]
pub struct UnfitDrawing {
    pub prefab: Text,
    pub(super) cause: String,
    pub(super) draft: Draft,
}

impl UnfitDrawing {
    pub(super) fn complaint(&self) -> String {
        let prefab = quoted(&self.prefab);
        format!("The drawing of {prefab} cannot be saved: {}.", self.cause)
    }
}
