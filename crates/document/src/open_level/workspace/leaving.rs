//! Closing a tab, quitting, and what is rescued when the program ends.
//!
//! Each level asks about its own unsaved edits. While the user is quitting no tab is dropped, so that cancelling at any
//! one keeps them all.

use super::{TabId, Workspace};

impl<V: Default> Workspace<V> {
    /// Closes a tab, once its edits are saved or given up.
    pub fn close(&mut self, id: TabId) {
        let Some(place) = self.place_of_tab(id) else {
            return;
        };
        self.tabs[place].open.end_gesture();
        self.follow_drafts();
        self.follow_all_kits();
        self.tabs[place].open.begin_closing();
        if !self.tabs[place].open.can_be_dropped() {
            self.show(place);
        }
    }

    pub(super) fn drop_closed_tabs(&mut self) {
        let mut has_dropped = false;
        while let Some(place) = self.tabs.iter().position(|tab| tab.open.can_be_dropped()) {
            self.tabs.remove(place).open.close();
            has_dropped = true;
            if place < self.active || self.active == self.tabs.len() {
                self.active = self.active.saturating_sub(1);
            }
        }
        if self.tabs.is_empty() {
            self.show_empty_placeholder();
        }
        if has_dropped {
            // The tab may have been a draft with a drawing, or a kit with renames that were given up.
            self.follow_drafts();
            self.follow_all_kits();
            // A level's drafts go with it, before anything more can be drawn in them.
            self.drop_closed_tabs();
        }
    }

    /// Asks about each level with unsaved edits in turn. Cancelling at any keeps them all open.
    pub fn quit(&mut self) {
        self.active_mut().open.end_gesture();
        self.follow_drafts();
        self.follow_all_kits();
        self.is_quitting = true;
        self.to_open.clear();
        self.opening = None;
        for tab in &mut self.tabs {
            match tab.open.owner_tab() {
                Some(_) => tab.open.close_with_owner(),
                None => tab.open.begin_closing(),
            }
        }
        self.follow_quitting();
    }

    pub(super) fn follow_quitting(&mut self) {
        if !self.tabs.iter().all(|tab| tab.open.closing.is_wanted()) {
            self.cancel_quitting();
        } else if self.active().open.can_be_dropped()
            && let Some(place) = self.tabs.iter().position(|tab| !tab.open.can_be_dropped())
        {
            self.show(place);
        }
    }

    pub(super) fn cancel_quitting(&mut self) {
        if std::mem::take(&mut self.is_quitting) {
            for tab in &mut self.tabs {
                tab.open.cancel_closing();
            }
        }
    }

    pub fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    /// Whether the user has asked to quit, and nothing stands in the way.
    pub fn has_quit(&self) -> bool {
        self.is_quitting && self.tabs.iter().all(|tab| tab.open.can_be_dropped())
    }

    /// Writes every recovery copy at once.
    pub fn rescue(&mut self) {
        for tab in &mut self.tabs {
            tab.open.rescue();
        }
    }

    /// Call this when the program ends, however it does. Only edits that were given up have no copy left.
    pub fn shut_down(&mut self) {
        self.follow_drafts();
        let has_quit = self.has_quit();
        for tab in &mut self.tabs {
            if has_quit {
                tab.open.recovery.remove();
                tab.open.recovery.flush();
            } else {
                tab.open.rescue();
                tab.open.finish_saving();
                tab.open.exporting.abandon();
                tab.open.rescue();
            }
        }
    }
}
