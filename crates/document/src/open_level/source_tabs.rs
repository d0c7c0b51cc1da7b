//! Takes what artists have saved into the tabs that hold the copies.
//!
//! A kit or a theme that is not open gets a tab behind the others, so an update is an edit like any other. Undo, redo and
//! saving in the level that showed it are passed on to those tabs.

use std::path::{Path, PathBuf};

use super::copies::{Held, Holder, Look};
use super::updates::{NewRooms, TabStep, UPDATE, Update};
use super::{OpenLevel, TabId, Workspace};
use crate::document::How;
use hedgerow_art::rules::Rulebook;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::Definitions;
use hedgerow_core::words::{capitalised, listing};
use hedgerow_formats::sync::SourceState;

const BEFORE: usize = 0;
const AFTER: usize = 1;

fn copy_count(definitions: &Definitions) -> usize {
    let prefabs = definitions
        .prefabs
        .iter()
        .filter(|prefab| prefab.source.is_some());
    prefabs.count()
        + definitions
            .tilesets
            .iter()
            .filter(|tileset| tileset.file.is_some())
            .count()
}

impl OpenLevel {
    /// The revision of what undo acts on in its tab.
    fn revision_in_hand(&self) -> u64 {
        match &self.theme {
            Some(theme) => theme.document.revision(),
            None => self.document.revision(),
        }
    }

    fn held(&self) -> Held {
        match &self.theme {
            Some(theme) => Held::Rules(
                Rulebook::clone(theme.book()).into(),
                theme.folder().to_owned(),
            ),
            None => Held::Level(
                self.document.settled().clone().into(),
                self.file.base.clone(),
            ),
        }
    }

    /// Returns false, and changes nothing, if the tab no longer has what was looked at.
    fn take_update(&mut self, look: Look) -> bool {
        match (self.held(), look.before, look.after) {
            (Held::Rules(now, _), Held::Rules(before, _), Held::Rules(after, _))
                if now == before =>
            {
                self.edit_rules(UPDATE, How::Commit, |book, _| *book = *after);
                true
            }
            (Held::Level(now, _), Held::Level(before, _), Held::Level(after, _))
                if (&now.definitions, &now.layers, &now.graph)
                    == (&before.definitions, &before.layers, &before.graph) =>
            {
                self.rework(UPDATE, |level| {
                    (level.definitions, level.layers, level.graph) =
                        (after.definitions, after.layers, after.graph);
                });
                true
            }
            _ => false,
        }
    }

    pub fn dismiss_new_rooms(&mut self) {
        self.new_rooms = None;
    }

    fn offer(&mut self, kit: &Path, mut files: Vec<PathBuf>) {
        if let Some(earlier) = self.new_rooms.take().filter(|earlier| earlier.kit == kit) {
            files.extend(
                earlier
                    .files
                    .into_iter()
                    .filter(|file| self.files().is_file(file)),
            );
        }
        files.sort();
        files.dedup();
        let offer = NewRooms {
            kit: kit.to_owned(),
            files,
        };
        self.say(format!(
            "New beside the kit's rooms: {}. The kit, under the map, offers to add what is new.",
            listing(offer.names())
        ));
        self.new_rooms = Some(offer);
    }
}

impl<V: Default> Workspace<V> {
    /// The holders of all the copies that the level in view is made from, each with how many it has.
    fn holders_in_view(&self) -> Vec<(Holder, usize)> {
        let tab = &self.tabs()[self.owner_place()];
        let (open, files) = (&tab.open, self.files());
        let mut holders = Vec::new();
        let own_count = copy_count(&open.level().definitions);
        if own_count > 0 && open.theme.is_none() {
            let holder = open
                .file
                .path
                .as_ref()
                .map(|path| Holder::File(files.resolved(path)));
            holders.push((holder.unwrap_or(Holder::Untitled(tab.id)), own_count));
        }
        let kits = open.level().used.kits();
        holders.extend(
            kits.map(|(file, kit)| (Holder::File(file.to_owned()), copy_count(&kit.definitions))),
        );
        if let Some(program) = &open.themes.theme.rules
            && let ThemeSource::Folder(folder) = open.file.theme(open.level())
        {
            let book = program.book();
            let count = book.source.iter().count()
                + book
                    .tilesets
                    .iter()
                    .filter(|set| set.file.is_some())
                    .count();
            holders.extend((count > 0).then(|| (Holder::Theme(files.resolved(&folder)), count)));
        }
        holders.retain(|&(_, count)| count > 0);
        holders
    }

    fn place_of_holder(&self, holder: &Holder) -> Option<usize> {
        match holder {
            Holder::Untitled(tab) => self.place_of_tab(*tab),
            Holder::File(path) => self.place_of_file(path),
            Holder::Theme(folder) => self.place_of_theme(folder),
        }
    }

    /// The place of a holder's tab, which is opened behind the others if need be.
    fn open_holder(&mut self, holder: &Holder) -> Option<usize> {
        match holder {
            _ if self.place_of_holder(holder).is_some() => {}
            Holder::Untitled(_) => {}
            Holder::File(path) => return self.open_kit(path),
            Holder::Theme(folder) => {
                let shown = self.active().id;
                self.open_theme(folder);
                self.switch_to(shown);
            }
        }
        self.place_of_holder(holder)
    }

    pub(super) fn follow_sources(&mut self) {
        let wanted = self.holders_in_view();
        let mut copies = std::mem::take(&mut self.copies);
        // A holder that is open stays followed, or an update that was undone would come again with its tab.
        copies.retain(|holder| {
            wanted.iter().any(|(own, _)| own == holder) || self.place_of_holder(holder).is_some()
        });
        let shown = &self.active().open;
        if !shown.tools.is_busy() && shown.question.is_none() && !self.is_quitting {
            let looks = copies.take_looks();
            for holder in self.take_looks(looks) {
                copies.suspect(&holder);
            }
        }
        let open = |holder: &Holder| Some(self.tabs()[self.place_of_holder(holder)?].open.held());
        copies.follow(self.workers(), &wanted, open);
        self.copies = copies;
        self.note_passed_on();
    }

    /// Returns the holders that have changed since they were looked at.
    fn take_looks(&mut self, looks: Vec<Look>) -> Vec<Holder> {
        let mut outrun = Vec::new();
        let mut steps = Vec::new();
        let mut updated = Vec::new();
        let mut fault = None;
        for mut look in looks {
            if let (Holder::File(kit), false) = (&look.holder, look.new_rooms.is_empty()) {
                self.owner_mut()
                    .offer(kit, std::mem::take(&mut look.new_rooms));
            }
            let findings = std::mem::take(&mut look.findings);
            let (changed, others): (Vec<_>, Vec<_>) = findings
                .into_iter()
                .partition(|it| it.state == SourceState::Changed);
            fault = fault.or(others.into_iter().find(|finding| finding.is_out_of_date()));
            let Some(place) = (!changed.is_empty())
                .then(|| self.open_holder(&look.holder))
                .flatten()
            else {
                continue;
            };
            let holder = look.holder.clone();
            let tab = &mut self.tabs_mut()[place];
            tab.open.finish_step();
            let (before, was_saved) = (tab.open.revision_in_hand(), !tab.open.is_unsaved());
            if tab.open.take_update(look) {
                steps.push(TabStep {
                    tab: tab.id,
                    revisions: [before, tab.open.revision_in_hand()],
                    was_saved,
                });
                updated.extend(changed.into_iter().map(|finding| finding.subject));
            } else {
                outrun.push(holder);
            }
        }
        if !steps.is_empty() {
            self.note_update(steps);
            updated.dedup();
            self.owner_mut().say(format!(
                "Updated {} from what the artist saved.",
                listing(updated)
            ));
        }
        if let Some(finding) = fault {
            self.owner_mut()
                .warn(format!("{}.", capitalised(&finding.to_string())));
        }
        outrun
    }

    fn note_update(&mut self, mut steps: Vec<TabStep>) {
        let place = self.owner_place();
        let tab = &mut self.tabs_mut()[place];
        tab.open.finish_step();
        let own = match steps.iter().position(|step| step.tab == tab.id) {
            Some(place) => steps.remove(place),
            None => TabStep {
                tab: tab.id,
                revisions: [tab.open.revision_in_hand(); 2],
                was_saved: false,
            },
        };
        steps.insert(0, own);
        self.updates.push(Update(steps));
        self.follow_all_kits();
    }

    /// The newest update of the tab in view that all its tabs stand just before, or just after.
    fn update_at(&self, side: usize) -> Option<&Update> {
        let stands_there = |step: &TabStep| {
            let place = self.place_of_tab(step.tab);
            place.is_some_and(|place| {
                self.tabs()[place].open.revision_in_hand() == step.revisions[side]
            })
        };
        let mut updates = self.updates.iter().rev();
        updates.find(|Update(steps)| {
            steps[0].tab == self.active().id && steps.iter().all(stands_there)
        })
    }

    /// Lets the tab in view name an update as what undo or redo would cross.
    fn note_passed_on(&mut self) {
        let can_cross = [AFTER, BEFORE].map(|side| self.update_at(side).is_some());
        self.active_mut().open.can_cross_update = can_cross;
    }

    pub fn undo(&mut self) {
        self.cross(AFTER, OpenLevel::undo);
    }

    pub fn redo(&mut self) {
        self.cross(BEFORE, OpenLevel::redo);
    }

    fn cross(&mut self, side: usize, cross: fn(&mut OpenLevel)) {
        self.active_mut().open.finish_step();
        let tabs: Vec<TabId> = match self
            .update_at(side)
            .filter(|_| !self.active().open.tools.is_busy())
        {
            Some(Update(steps)) => {
                let edited = steps
                    .iter()
                    .filter(|step| step.revisions[BEFORE] != step.revisions[AFTER]);
                edited.map(|step| step.tab).collect()
            }
            None => vec![self.active().id],
        };
        for tab in self
            .tabs_mut()
            .iter_mut()
            .filter(|tab| tabs.contains(&tab.id))
        {
            cross(&mut tab.open);
        }
        self.note_passed_on();
    }

    /// Saves the tabs that hold nothing unsaved but updates of what the level in view is made from, whichever level
    /// showed those first.
    pub(super) fn save_updates(&mut self) {
        let owner = self.tabs()[self.owner_place()].id;
        let holders = self.holders_in_view().into_iter();
        let places = holders.filter_map(|(holder, _)| self.place_of_holder(&holder));
        let in_use = Vec::from_iter(places.map(|place| self.tabs()[place].id));
        let steps = self.updates.iter().flat_map(|Update(steps)| &steps[1..]);
        // For each tab, the revisions that it can have come to by updates alone.
        let mut reached: Vec<(TabId, u64)> = Vec::new();
        for step in steps.filter(|step| step.tab != owner && in_use.contains(&step.tab)) {
            if step.was_saved || reached.contains(&(step.tab, step.revisions[BEFORE])) {
                reached.extend(step.revisions.map(|revision| (step.tab, revision)));
            }
        }
        for tab in self.tabs_mut() {
            if tab.open.is_unsaved() && reached.contains(&(tab.id, tab.open.revision_in_hand())) {
                tab.open.save();
            }
        }
    }
}
