//! A prefab in a tab of its own.
//!
//! The tab holds a draft of the prefab, with its own history, and no file. The prefab stays in its
//! *owner*, the level that lists it: each finished step in the draft becomes an edit of the owner,
//! and saving saves the owner. If the prefab changes there, as by undo, the draft begins anew.
//!
//! On its way a drawing may be no prefab at all, as when it has no floor. The owner then keeps the
//! last prefab that there was, counts as unsaved, and has the drawing in its recovery copy.

use std::sync::Arc;

use super::draft::{DraftOf, Drafted, UnfitDrawing};
use super::{OpenLevel, TabId, Workspace};
use crate::document::edits::kit::{self, KitItem};
use crate::document::edits::needs;
use crate::document::{Document, Draft, EditLayer, How, prefab_draft};
use hedgerow_core::level::{Level, NameKind, Prefab, Renames, Text};

fn is_drawn_alike(one: &Prefab, other: &Prefab) -> bool {
    one.paint == other.paint && one.layers == other.layers && one.markers == other.markers
}

impl OpenLevel {
    /// The id of the prefab that it is a draft of.
    pub fn drafted_prefab(&self) -> Option<&Text> {
        Some(&self.listed_prefab()?.id)
    }

    /// The drafted prefab as its owner last had it.
    fn listed_prefab(&self) -> Option<&Prefab> {
        match &self.draft.as_ref()?.subject {
            Drafted::Prefab(prefab) => Some(prefab),
            Drafted::Pattern(_) => None,
        }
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

    /// Makes what has been drawn since the last call an edit of the owner.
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
        let Drafted::Prefab(listed) = &mut draft.subject else {
            return self.hand_over_pattern(owner);
        };
        let Some(drawing) = Draft::in_level(self.document.settled()) else {
            return;
        };
        let outcome = drawing
            .redrawn(listed)
            .and_then(|prefab| owner.take_prefab(prefab, &drawing));
        self.unfit_drawings.clear();
        match outcome {
            Ok(prefab) => **listed = prefab,
            Err(cause) => {
                let unfit = UnfitDrawing {
                    prefab: listed.id.clone(),
                    cause,
                    draft: drawing,
                };
                self.warn(unfit.complaint());
                self.unfit_drawings.push(unfit);
            }
        }
    }

    /// Takes a prefab from its draft, with the definitions that were pasted there.
    fn take_prefab(&mut self, prefab: Prefab, draft: &Draft) -> Result<Prefab, String> {
        self.end_gesture();
        let outcome = self.document.apply("Paint prefab", How::Commit, |level| {
            kit::put_prefab(level, prefab.clone());
            kit::bring_missing(level, &draft.pasted(), needs::of_prefab(&prefab));
        });
        outcome.map(|()| prefab).map_err(|fault| fault.cause)
    }

    /// Takes in what has changed in the owner. Returns whether the draft still has a purpose.
    fn follow_owner(&mut self, owner: &OpenLevel) -> bool {
        let Some(draft) = &mut self.draft else {
            return true;
        };
        draft.level = owner.level().clone();
        if Arc::ptr_eq(&draft.kit, owner.kit()) {
            return true;
        }
        draft.kit = owner.kit().clone();
        let Drafted::Prefab(listed) = &mut draft.subject else {
            return self.follow_owners_pattern(owner);
        };
        // An unfit drawing is nowhere else, so nothing that happens in the owner may take its place.
        let is_unfit = !self.unfit_drawings.is_empty();
        let prefab = match kit::prefab(owner.kit(), &listed.id) {
            Some(prefab) => prefab.clone(),
            None if is_unfit => Prefab::clone(listed),
            None => return false,
        };
        let fresh = Draft::of(&prefab).to_level(&prefab.id, owner.level());
        if is_unfit || is_drawn_alike(&prefab, listed) {
            self.document.take_kits(&fresh.used);
        } else {
            self.tools.clear();
            self.document = Document::new(fresh);
            draft.revision = self.document.revision();
        }
        **listed = prefab;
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
        self.save_updates();
        self.owner_mut().save();
        self.show_question_of_owner();
    }

    /// Goes from a draft to its owner when that has a question, such as why a save has failed.
    pub(super) fn show_question_of_owner(&mut self) {
        let shown = &self.active().open;
        if let Some(owner) = shown.owner_tab()
            && shown.question.is_none()
            && !shown.tools.is_busy()
            && self.owner().question().is_some()
        {
            self.switch_to(owner);
        }
    }

    /// Makes the drafts of the level in view follow what has been renamed there.
    pub(super) fn rename_in_drafts(&mut self, renames: &Renames) {
        let owner = self.tabs()[self.owner_place()].id;
        for tab in self.tabs_mut() {
            let open = &mut tab.open;
            let Some(draft) = open.draft.as_mut().filter(|draft| draft.owner == owner) else {
                continue;
            };
            let prefab = match &mut draft.subject {
                Drafted::Prefab(prefab) => prefab,
                // Its draft begins anew if the rename has changed anything in it.
                Drafted::Pattern(pattern) => {
                    renames.follow(&NameKind::Pattern, &mut pattern.id);
                    continue;
                }
            };
            renames.follow(&NameKind::Prefab, &mut prefab.id);
            renames.follow_in_prefab(prefab);
            open.document.follow_renames(renames);
            for unfit in &mut open.unfit_drawings {
                unfit.prefab = prefab.id.clone();
                if let Some(followed) = Draft::in_level(open.document.settled()) {
                    unfit.draft = followed;
                }
            }
        }
    }

    /// Opens a prefab of the level in view, from the kit that has it. A built-in one becomes the
    /// level's own when it is first changed.
    pub fn open_prefab(&mut self, id: &Text) {
        let Some(place) = self.place_for_a_draft(&KitItem::Prefab(id.clone())) else {
            return;
        };
        if let Some(prefab) = kit::prefab(self.tabs()[place].open.kit(), id).cloned() {
            self.add_prefab_draft(place, &prefab);
        }
    }

    /// The place of the level that is to own the draft of an item. If the item has a draft already, this goes to its tab
    /// and returns None.
    pub(super) fn place_for_a_draft(&mut self, item: &KitItem) -> Option<usize> {
        let place = match self.kit_file_of(item) {
            Some(file) => self.open_kit(&file)?,
            None => self.owner_place(),
        };
        self.follow_kits_of(place);
        let owner = self.tabs()[place].id;
        let is_its_draft = |open: &OpenLevel| {
            open.owner_tab() == Some(owner) && open.view().drafted().as_ref() == Some(item)
        };
        let Some(tab) = self.tabs().iter().find(|tab| is_its_draft(&tab.open)) else {
            return Some(place);
        };
        self.switch_to(tab.id);
        None
    }

    /// Gives each recovered drawing of the level in view its tab again. Undo there leads to the prefab as it is listed.
    pub(super) fn reopen_drawings(&mut self, drawings: Vec<UnfitDrawing>) {
        for drawing in drawings {
            let listed = kit::prefab(self.owner().kit(), &drawing.prefab).cloned();
            let prefab = listed.unwrap_or_else(|| prefab_draft::starter(drawing.prefab));
            self.add_prefab_draft(self.owner_place(), &prefab);
            self.active_mut()
                .open
                .rework("Recover", |level| drawing.draft.put_in(level));
            self.follow_drafts();
        }
    }

    /// Opens a tab for a prefab of the level at a place.
    fn add_prefab_draft(&mut self, place: usize, prefab: &Prefab) {
        let level = Draft::of(prefab).to_level(&prefab.id, self.tabs()[place].open.level());
        let open = self.add_draft(place, level, Drafted::Prefab(Box::new(prefab.clone())));
        open.tools.is_one_room = true;
        open.tools
            .layers
            .locked
            .extend([EditLayer::Rooms, EditLayer::Doors]);
    }

    /// Opens a tab that holds `level`, and belongs to the level at a place.
    pub(super) fn add_draft(
        &mut self,
        place: usize,
        level: Level,
        subject: Drafted,
    ) -> &mut OpenLevel {
        let owner = &self.tabs()[place];
        let base = owner.open.file.base.clone();
        let draft = DraftOf {
            owner: owner.id,
            subject,
            revision: 0,
            level: owner.open.level().clone(),
            kit: owner.open.kit().clone(),
        };
        self.tabs_mut()[place].is_placeholder = false;
        self.start(level);
        let open = &mut self.active_mut().open;
        open.file.base = base;
        open.draft = Some(draft);
        open
    }

    /// Brings each draft and its owner into step, and closes a draft whose prefab has gone.
    pub(super) fn follow_drafts(&mut self) {
        for tab in self.tabs_mut() {
            if tab.open.draft.is_none() {
                tab.open.unfit_drawings.clear();
            }
        }
        for place in 0..self.tabs().len() {
            let Some(owner) = self.tabs()[place].open.owner_tab() else {
                continue;
            };
            let Some(owner) = self.place_of_tab(owner) else {
                self.tabs_mut()[place].open.close_with_owner();
                continue;
            };
            if let Ok([draft, owner]) = self.tabs_mut().get_disjoint_mut([place, owner]) {
                draft.open.hand_over(&mut owner.open);
                let unfit = draft.open.unfit_drawings.iter().cloned();
                owner.open.unfit_drawings.extend(unfit);
                owner.open.follow_definitions();
                if !draft.open.follow_owner(&owner.open) {
                    draft.open.begin_closing();
                }
            }
        }
    }
}
