//! Moving a definition from a level into one of its kits.
//!
//! It takes along the other definitions that it needs. Where the kit has something else under one
//! of those names, nothing moves until the user has chosen to replace that or to keep both.

use std::collections::VecDeque;
use std::path::Path;

use super::{Answer, Clash, OpenLevel, Question, Workspace, kits};
use crate::document::Picked;
use crate::document::edits::kit::{self, Definition, KitItem};
use hedgerow_core::level::{Kit, Level, Rename, Renames};
use hedgerow_core::store::{Files, quoted};

/// What a move would put into a kit.
struct Move {
    /// The place of the kit's tab.
    receiver: usize,
    /// The level in view with all that it uses as its own, and with paths that lead from the kit.
    source: Level,
    /// The item, and those that it needs and the kit does not have just so.
    items: Vec<KitItem>,
}

impl Move {
    fn put_into(&self, level: &mut Level) {
        let source = Kit::of(&self.source);
        for item in &self.items {
            if let Some(definition) = Definition::of(&source, item) {
                definition.put_into(level);
            }
        }
    }
}

/// A level with all that it uses as its own, and with paths that lead from another folder.
fn packed_for(files: &dyn Files, level: &Level, from: &Path, to: &Path) -> Level {
    let mut packed = level.packed();
    packed.rebase_files(files, from, to);
    packed
}

/// Gives all that an open kit defines or uses, with paths that lead from its own folder, as those of a move do.
fn all_known_to(files: &dyn Files, kit: &OpenLevel) -> Kit {
    let base = &kit.file.base;
    Kit::of(&packed_for(files, kit.level(), base, base))
}

impl<V: Default> Workspace<V> {
    /// Moves an item from the level in view into a kit that it uses, or asks how.
    pub fn move_to_kit(&mut self, item: &KitItem, path: &Path) {
        let Some(plan) = self.plan_move(item, path) else {
            return;
        };
        match self.clash_of(&plan, path) {
            Some(clash) => {
                let open = &mut self.active_mut().open;
                open.question.get_or_insert(Question::NamesInKit(clash));
            }
            None => self.make_move(plan, &[]),
        }
    }

    pub(super) fn settle_clash(&mut self, clash: &Clash, answer: &Answer) {
        let to_rename: &[KitItem] = match answer {
            Answer::KeepBoth => &clash.names,
            Answer::Overwrite if clash.can_replace => &[],
            _ => return,
        };
        if let Some(plan) = self.plan_move(&clash.item, &clash.kit) {
            self.make_move(plan, to_rename);
        }
    }

    fn plan_move(&mut self, item: &KitItem, path: &Path) -> Option<Move> {
        let receiver = self.open_kit(path)?;
        self.follow_all_kits();
        let (owner, kit) = (self.owner(), &self.tabs()[receiver].open);
        let source = packed_for(
            self.files(),
            owner.level(),
            &owner.file.base,
            &kit.file.base,
        );
        let mine = Kit::of(&source);
        let theirs = all_known_to(self.files(), kit);
        let mut items = vec![item.clone()];
        let mut waiting = VecDeque::from(Definition::of(&mine, item)?.needs());
        while let Some(need) = waiting.pop_front() {
            for wanted in Definition::all_of(&mine, &need) {
                let item = wanted.item();
                if !items.contains(&item)
                    && Definition::of(&theirs, &item).as_ref() != Some(&wanted)
                {
                    waiting.extend(wanted.needs());
                    items.push(item);
                }
            }
        }
        Some(Move {
            receiver,
            source,
            items,
        })
    }

    fn clash_of(&self, plan: &Move, path: &Path) -> Option<Clash> {
        let kit = &self.tabs()[plan.receiver].open;
        let mine = Kit::of(&plan.source);
        let theirs = all_known_to(self.files(), kit);
        let moved = self.level_after(plan);
        let file = self.files().resolved(path);
        let mut clash = Clash {
            item: plan.items[0].clone(),
            kit: path.to_owned(),
            names: Vec::new(),
            can_replace: true,
        };
        for item in &plan.items {
            // To take the place of a built-in thing is often the very reason for moving one. For the things that only
            // come along it would be a surprise.
            let is_in_the_way = *item != clash.item || item.is_defined_by(kit.level());
            let other = Definition::of(&theirs, item).filter(|_| is_in_the_way);
            let is_taken = other.is_some() && other != Definition::of(&mine, item);
            let is_beaten = item.is_defined_by(self.owner().level())
                && moved.used.file_of(&item.kind(), item.name()) != Some(&*file);
            let means_another = is_beaten || item.is_former_in(kit.level());
            clash.can_replace &= !means_another;
            if is_taken || means_another {
                clash.names.push(item.clone());
            }
        }
        (!clash.names.is_empty()).then_some(clash)
    }

    /// The level in view as its kits would resolve if the items went into the kit under their names.
    fn level_after(&self, plan: &Move) -> Level {
        let mut open = self.open_kits();
        let receiver = &self.tabs()[plan.receiver].open;
        for (file, kit) in &mut open {
            if receiver.file.is_at(self.files(), file) {
                plan.put_into(kit);
            }
        }
        let mut level = self.owner().level().clone();
        for item in &plan.items {
            kit::remove(&mut level, item);
        }
        kits::resolve(self.files(), &mut level, &self.owner().file, &open);
        level
    }

    /// `to_rename` are the items that get a free name first.
    fn make_move(&mut self, mut plan: Move, to_rename: &[KitItem]) {
        let asked_for = plan.items[0].clone();
        let receiver = self.tabs()[plan.receiver].open.level();
        let owner = self.owner();
        let mut own_renames: Vec<Rename> = Vec::new();
        let mut own_items = Vec::new();
        let mut message = format!("Moved {} to ", quoted(asked_for.name()));
        let mut new_names = String::new();
        for item in &mut plan.items {
            let is_own = item.is_defined_by(owner.level());
            if to_rename.contains(item) {
                let rename =
                    item.rename_to(item.made_new(&[&plan.source, owner.level(), receiver]));
                rename.make_in(&mut plan.source);
                new_names += &format!(" {} is now {}.", quoted(&rename.was), quoted(&rename.now));
                *item = item.renamed(rename.now.clone());
                own_renames.extend(is_own.then_some(rename));
            }
            own_items.extend(is_own.then(|| item.clone()));
        }
        let remembered: Vec<Rename> = own_renames
            .iter()
            .filter_map(|rename| owner.worth_remembering(rename))
            .collect();

        let receiver = &mut self.tabs_mut()[plan.receiver].open;
        if !receiver.edit("Add to the kit", |level| plan.put_into(level)) {
            return;
        }
        message += &format!("{}, which is open and unsaved.{new_names}", receiver.name());
        let owner = self.owner_mut();
        owner.edit("Move to a kit", |level| {
            for rename in &own_renames {
                rename.make_in(level);
            }
            level.renamed.extend(remembered);
            for item in &own_items {
                kit::remove(level, item);
            }
        });
        owner.say(message);
        self.rename_in_drafts(&Renames::from_iter(own_renames));
        self.follow_all_kits();
        let picked = &mut self.active_mut().open.tools.picked;
        if *picked == Picked::Kit(asked_for) {
            *picked = Picked::Kit(plan.items[0].clone());
        }
    }
}
