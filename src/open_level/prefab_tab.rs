//! A prefab in a tab of its own.
//!
//! The tab holds a draft of the prefab, with its own history, and no file. The prefab stays in its
//! *owner*, the level that lists it: each finished step in the draft becomes an edit of the owner,
//! and saving saves the owner. If the prefab changes there, as by undo, the draft begins anew.

use std::sync::Arc;

use super::{OpenLevel, TabId, Workspace};
use crate::document::edits::kit::{self, KitItem};
use crate::document::{Document, EditLayer, prefab_draft};
use crate::level::{Kit, Level, Prefab, Text};
use crate::words::capitalised;

pub struct DraftOf {
    owner: TabId,
    /// As the owner last had it.
    prefab: Prefab,
    /// The draft's revision that was last handed over.
    revision: u64,
    /// The owner's kit that the draft uses.
    kit: Arc<Kit>,
    /// The owner's level, as of the last frame.
    level: Level,
}

fn is_drawn_alike(one: &Prefab, other: &Prefab) -> bool {
    one.paint == other.paint && one.ground == other.ground && one.markers == other.markers
}

impl OpenLevel {
    /// The id of the prefab that it is a draft of.
    pub fn drafted_prefab(&self) -> Option<&Text> {
        Some(&self.draft.as_ref()?.prefab.id)
    }

    /// The level that has its prefab, or its own if it is no draft.
    pub fn owner_level(&self) -> &Level {
        self.draft
            .as_ref()
            .map_or(self.level(), |draft| &draft.level)
    }

    /// The tab of the level that has its prefab.
    pub fn owner_tab(&self) -> Option<TabId> {
        Some(self.draft.as_ref()?.owner)
    }

    pub(super) fn follow_renamed_prefab(&mut self, owner: TabId, item: &KitItem, new: &Text) {
        if let Some(draft) = &mut self.draft
            && draft.owner == owner
            && *item == KitItem::Prefab(draft.prefab.id.clone())
        {
            draft.prefab.id = new.clone();
        }
    }

    /// Makes what has been painted since the last call an edit of the owner.
    fn hand_over(&mut self, owner: &mut OpenLevel) {
        let revision = self.document.revision();
        let Some(draft) = self
            .draft
            .as_mut()
            .filter(|draft| draft.revision != revision)
        else {
            return;
        };
        draft.revision = revision;
        let refusal = match prefab_draft::redrawn(&draft.prefab, self.document.settled()) {
            Ok(prefab)
                if owner.edit("Paint prefab", |level| {
                    kit::put_prefab(level, prefab.clone())
                }) =>
            {
                draft.prefab = prefab;
                return;
            }
            // The owner has said why.
            Ok(_) => return,
            Err(cause) => cause,
        };
        self.warn(format!("{}.", capitalised(&refusal)));
    }

    /// Takes in what has changed in the owner. Returns whether that still has the prefab.
    fn follow_owner(&mut self, owner: &OpenLevel) -> bool {
        let Some(draft) = &mut self.draft else {
            return true;
        };
        draft.level = owner.level().clone();
        if Arc::ptr_eq(&draft.kit, owner.kit()) {
            return true;
        }
        draft.kit = owner.kit().clone();
        let Some(prefab) = kit::prefab(owner.kit(), &draft.prefab.id) else {
            return false;
        };
        let fresh = prefab_draft::draft_of(prefab, owner.level());
        if is_drawn_alike(prefab, &draft.prefab) {
            self.document.take_kits(&fresh.used);
        } else {
            self.tools.clear();
            self.document = Document::new(fresh);
            draft.revision = self.document.revision();
        }
        draft.prefab = prefab.clone();
        true
    }
}

impl<V: Default> Workspace<V> {
    /// The place of the level in view, or of its owner if it is a draft.
    pub(super) fn owner_place(&self) -> usize {
        let tab = self.active();
        let id = tab.open.owner_tab().unwrap_or(tab.id);
        self.place_of_tab(id)
            .or(self.place_of_tab(tab.id))
            .expect("the tab in view is open")
    }

    /// The level whose kit is in view.
    pub fn owner(&self) -> &OpenLevel {
        &self.tabs()[self.owner_place()].open
    }

    pub fn owner_mut(&mut self) -> &mut OpenLevel {
        let place = self.owner_place();
        &mut self.tabs_mut()[place].open
    }

    /// Saves the level in view, or the one that has its prefab.
    pub fn save(&mut self) {
        self.follow_drafts();
        let place = self.owner_place();
        let owner = &mut self.tabs_mut()[place];
        owner.open.save();
        if owner.open.question().is_some() {
            let id = owner.id;
            self.switch_to(id);
        }
    }

    /// Opens a prefab of the level in view, from the kit that has it. A built-in one becomes the
    /// level's own when it is first changed.
    pub fn open_prefab(&mut self, id: &Text) {
        let place = match self.kit_file_of(&KitItem::Prefab(id.clone())) {
            Some(file) => self.open_kit(&file),
            None => Some(self.owner_place()),
        };
        let Some(place) = place else { return };
        self.follow_kits_of(place);
        let owner = &self.tabs()[place];
        let is_its_draft = |open: &OpenLevel| {
            open.owner_tab() == Some(owner.id) && open.drafted_prefab() == Some(id)
        };
        if let Some(tab) = self.tabs().iter().find(|tab| is_its_draft(&tab.open)) {
            self.switch_to(tab.id);
            return;
        }
        let Some(prefab) = kit::prefab(owner.open.kit(), id) else {
            return;
        };
        let level = prefab_draft::draft_of(prefab, owner.open.level());
        let base = owner.open.file.base.clone();
        let draft = DraftOf {
            owner: owner.id,
            prefab: prefab.clone(),
            revision: 0,
            level: owner.open.level().clone(),
            kit: owner.open.kit().clone(),
        };
        self.tabs_mut()[place].is_placeholder = false;
        self.start(level);
        let open = &mut self.active_mut().open;
        open.file.base = base;
        open.draft = Some(draft);
        open.tools
            .layers
            .locked
            .extend([EditLayer::Rooms, EditLayer::Doors]);
    }

    /// Brings each draft and its owner into step, and closes a draft whose prefab has gone.
    pub(super) fn follow_drafts(&mut self) {
        for place in 0..self.tabs().len() {
            let Some(owner) = self.tabs()[place].open.owner_tab() else {
                continue;
            };
            let Some(owner) = self.place_of_tab(owner) else {
                self.tabs_mut()[place].open.begin_closing();
                continue;
            };
            if let Ok([draft, owner]) = self.tabs_mut().get_disjoint_mut([place, owner]) {
                draft.open.hand_over(&mut owner.open);
                owner.open.follow_definitions();
                if !draft.open.follow_owner(&owner.open) {
                    draft.open.begin_closing();
                }
            }
        }
    }
}
