//! A pattern in a tab of its own, which follows its owner as a prefab's does: see `prefab_tab`.
//!
//! Its draft refuses every edit that would leave no pattern, so there is never anything that the owner lacks.

use super::draft::Drafted;
use super::{OpenLevel, Workspace};
use crate::document::edits::kit::{self, KitItem};
use crate::document::edits::references;
use crate::document::{Document, How, Tool, pattern_draft};
use hedgerow_core::level::{Level, Pattern, Text};
use hedgerow_core::store::quoted;
use hedgerow_core::words::capitalised;

/// A pattern may count on the links that come to it from outside, which its draft lacks.
fn draft_of(pattern: &Pattern, owner: &Level) -> Result<Level, String> {
    let draft = pattern_draft::to_level(pattern, owner);
    let name = quoted(&pattern.id);
    let refusal = |cause| format!("The pattern {name} cannot be shown by itself: {cause}.");
    draft.validate().map_err(|fault| refusal(fault.cause))?;
    Ok(draft)
}

impl OpenLevel {
    /// The pattern that it is a draft of, with the edits so far.
    pub fn drafted_pattern(&self) -> Option<&Pattern> {
        self.listed_pattern()
            .and(pattern_draft::pattern(self.level()))
    }

    /// The drafted pattern as its owner last had it.
    fn listed_pattern(&self) -> Option<&Pattern> {
        match &self.draft.as_ref()?.subject {
            Drafted::Pattern(pattern) => Some(pattern),
            Drafted::Prefab(_) => None,
        }
    }

    /// Another seed is a step of the draft too, and must not give the owner a copy of a built-in pattern.
    pub(super) fn hand_over_pattern(&mut self, owner: &mut OpenLevel) {
        let edited = pattern_draft::pattern(self.document.settled());
        let Some(edited) = edited
            .filter(|&edited| Some(edited) != self.listed_pattern())
            .cloned()
        else {
            return;
        };
        owner.end_gesture();
        let outcome = owner
            .document
            .apply("Change pattern", How::Commit, |level| {
                kit::put_pattern(level, edited.clone());
                if let Some(listed) = self.listed_pattern() {
                    references::follow_ids_in_pattern(level, listed, &edited);
                }
            });
        match (outcome, &mut self.draft) {
            (Ok(()), Some(draft)) => draft.subject = Drafted::Pattern(Box::new(edited)),
            (Ok(()), None) => {}
            (Err(fault), _) => {
                self.warn(format!(
                    "{} cannot take that. {}.",
                    owner.name(),
                    capitalised(&fault.cause)
                ));
                self.follow_owners_pattern(owner);
            }
        }
    }

    /// Begins anew if the owner has another pattern than the draft. Returns whether it has one at all.
    pub(super) fn follow_owners_pattern(&mut self, owner: &OpenLevel) -> bool {
        let listed = self
            .listed_pattern()
            .and_then(|listed| kit::pattern(owner.kit(), &listed.id));
        let Some(listed) = listed.cloned() else {
            return false;
        };
        let Ok(mut fresh) = draft_of(&listed, owner.level()) else {
            return false;
        };
        if pattern_draft::pattern(self.document.settled()) == Some(&listed) {
            self.document.take_kits(&fresh.used);
        } else {
            fresh.settings.seed = self.level().settings.seed;
            fresh.settings.depth = self.level().depth();
            self.tools.clear();
            self.document = Document::of_pattern(fresh);
        }
        if let Some(draft) = &mut self.draft {
            draft.revision = self.document.revision();
            draft.subject = Drafted::Pattern(Box::new(listed));
        }
        true
    }
}

impl<V: Default> Workspace<V> {
    /// Opens a pattern of the level in view, from the kit that has it. A built-in one becomes the level's own when it
    /// is first changed.
    pub fn open_pattern(&mut self, id: &Text) {
        let Some(place) = self.place_for_a_draft(&KitItem::Pattern(id.clone())) else {
            return;
        };
        let owner = &self.tabs()[place].open;
        let Some(pattern) = kit::pattern(owner.kit(), id).cloned() else {
            return;
        };
        match draft_of(&pattern, owner.level()) {
            Ok(level) => {
                let open =
                    self.add_draft(place, level.clone(), Drafted::Pattern(Box::new(pattern)));
                open.document = Document::of_pattern(level);
                open.tools.is_pattern = true;
                open.tools.tool = Tool::Link;
            }
            Err(refusal) => self.active_mut().open.warn(refusal),
        }
    }
}
