//! Renaming in a kit, and how the levels that use the kit follow.
//!
//! A rename is one step in the kit's history, and none in any other level's. The kit remembers the former name, and a
//! level follows whatever its kits remember, whether it is open now or is read later. When the kit takes a rename back,
//! the levels that had followed it go back too.

use super::seen::Seen;
use super::{OpenLevel, Workspace};
use crate::document::edits::kit::{KitItem, put_marker_type};
use hedgerow_core::level::{Kit, Level, MarkerType, NameKind, Rename, Renames};
use hedgerow_core::store::quoted;

fn followed(level: &Level, renames: &Renames) -> Level {
    let mut followed = level.clone();
    renames.follow_in(&mut followed, level);
    followed
}

impl OpenLevel {
    pub(super) fn note_lent(&mut self) {
        self.seen.lent = Some(self.document.settled().clone());
    }

    /// The rename as a list of former names should have it. None if no other level can know the name, like the
    /// stand-in name of a new prefab.
    pub(super) fn worth_remembering(&self, rename: &Rename) -> Option<Rename> {
        let knows_it = |level: &Level| {
            // A field is listed under today's name of its type, which may be newer than this state of the level.
            let mut kinds = vec![rename.of.clone()];
            if let NameKind::Field(marker_type) = &rename.of {
                let earlier = self.level().renamed.iter();
                let earlier = earlier.filter(|earlier| earlier.now == *marker_type);
                kinds.extend(earlier.map(|earlier| NameKind::Field(earlier.was.clone())));
            }
            let kit = Kit::of(level);
            kinds.iter().any(|of| kit.has(of, &rename.was))
        };
        let is_known = knows_it(&self.seen.written) || self.seen.lent.iter().any(knows_it);
        (self.file.path.is_some() && is_known).then(|| rename.clone())
    }

    /// Follows what the level's kits have renamed, or taken back, since they were as `before` has them.
    pub(super) fn follow_changed_kits(&mut self, before: &Level) {
        let level = self.level().clone();
        let renames = level.used.renames();
        if renames == before.used.renames() {
            return;
        }
        let undone = level.renames_undone_since(before);
        for renames in [&undone, renames] {
            self.document.follow_renames(renames);
            self.seen.written_and_followed = followed(&self.seen.written_and_followed, renames);
        }
        if followed(&self.seen.written, renames) != self.seen.written_and_followed {
            // The names in the file no longer lead to the things that the level has.
            self.document.mark_saved(None);
        }
    }

    /// Follows the former names that an edit has brought in, such as a paste or a typed check.
    pub(super) fn follow_former_names(&mut self) {
        let renames = self.level().used.renames().clone();
        if renames.would_change(self.document.settled()) {
            self.document.follow_renames(&renames);
        }
    }

    /// Prepares for the level to be written. A rename that was saved and then undone counts as renaming back, because
    /// closed levels may have been saved with the new name in between.
    pub(super) fn note_writing(&mut self) {
        let (written, level) = (&self.seen.written, self.document.settled());
        let listed = |level: &Level| Renames::from_iter(level.renamed.iter().cloned());
        let is_dropped = |rename: &&Rename| level.renamed.iter().all(|kept| kept != *rename);
        let dropped = Renames::from_iter(written.renamed.iter().filter(is_dropped).cloned());
        if !dropped.is_empty() {
            let kept = listed(level);
            let undone = dropped.undone(&Kit::of(written), &kept, &Kit::of(level));
            for rename in undone.iter() {
                if kept.get(&rename.of, &rename.was).is_none() {
                    self.document.remember(rename);
                }
            }
        }
        self.seen = Seen::in_file(self.document.settled());
    }
}

impl<V: Default> Workspace<V> {
    /// Gives something of the level in view another name. Returns whether it has that name now.
    pub fn rename_in_kit(&mut self, rename: &Rename) -> bool {
        if rename.was == rename.now {
            return true;
        }
        self.follow_all_kits();
        let owner = self.owner_mut();
        let (was, now) = (quoted(&rename.was), quoted(&rename.now));
        let taken_again = owner
            .level()
            .renamed
            .iter()
            .find(|earlier| earlier.of == rename.of && earlier.was == rename.now)
            .cloned();
        let is_renaming_back = taken_again
            .as_ref()
            .is_some_and(|earlier| earlier.now == rename.was);
        let remembered = owner.worth_remembering(rename);
        // A thing may take the name of one from a kit, and so replace it, unless other levels would follow. There the
        // two would fall together, and no undo could tell them apart again.
        let is_taken = match KitItem::named(&rename.of, rename.now.clone()) {
            Some(item) if item.is_defined_by(owner.level()) => true,
            Some(_) if remembered.is_none() || taken_again.is_some() => false,
            _ => owner.kit().has(&rename.of, &rename.now),
        };
        if is_taken {
            owner.warn(format!("The name {now} is taken, so {was} keeps its own."));
            return false;
        }
        let kit = owner.kit().clone();
        let is_renamed = owner.edit("Rename", |level| {
            // A type that comes from a kit becomes the level's own, as with any other change to it.
            if let NameKind::Field(name) = &rename.of
                && let Some(marker_type) = kit.marker_type(name)
            {
                put_marker_type(level, MarkerType::clone(marker_type));
            }
            rename.make_in(level);
            level.renamed.extend(remembered.clone());
        });
        if !is_renamed {
            return false;
        }
        match taken_again {
            Some(earlier) if !is_renaming_back => owner.say(format!(
                "From now on {now} means this one, and no longer leads to {}.",
                quoted(&earlier.now)
            )),
            _ if remembered.is_some() && owner.level().is_only_a_kit() => {
                owner.say("Renamed. Every level that uses this kit follows, open or not.");
            }
            _ => {}
        }
        self.rename_in_drafts(&rename.clone().into());
        self.follow_all_kits();
        true
    }
}
