//! The commands that make, open and copy patterns.

use super::Editor;
use crate::editor::commands::{Command, PatternCommand, View};
use hedgerow_core::level::{Pattern, Text};
use hedgerow_core::words::count;
use hedgerow_document::document::edits::kit::{self, KitItem};
use hedgerow_document::document::edits::make_pattern::NewPattern;
use hedgerow_document::document::{Picked, Region, pattern_draft};

impl Editor {
    pub(super) fn run_pattern(&mut self, command: PatternCommand) {
        let room = self.open().picked_room().map(|room| room.id.clone());
        match (command, room) {
            (PatternCommand::Make, _) => self.make_pattern(),
            (PatternCommand::New, _) => self.new_pattern(),
            (PatternCommand::Open, _) => {
                if let Some(id) = self.read(|cx| cx.picked_pattern()) {
                    self.open_pattern(&id);
                }
            }
            (PatternCommand::Duplicate, _) => self.duplicate_pattern(),
            (PatternCommand::SetEntry, Some(id)) => {
                self.open_mut()
                    .edit("Change entry", |draft| pattern_draft::set_entry(draft, id));
            }
            (PatternCommand::SetExit, Some(id)) => {
                self.open_mut().edit("Change exit", |draft| {
                    draft
                        .definitions
                        .patterns
                        .edit_all(|pattern| pattern.exit = Some(id.clone()));
                });
            }
            (PatternCommand::SetEntry | PatternCommand::SetExit, None) => {}
        }
    }

    /// Returns whether its tab is in view.
    pub(super) fn open_pattern(&mut self, id: &Text) -> bool {
        self.workspace.open_pattern(id);
        let is_open = self
            .open()
            .drafted_pattern()
            .is_some_and(|pattern| pattern.id == *id);
        if is_open {
            self.run(Command::View(View::Graph));
            self.panels_mut().show_settings();
        }
        is_open
    }

    fn open_new_pattern(&mut self, id: &Text) {
        if self.open_pattern(id) {
            self.panels_mut().ask_for_name();
        }
    }

    /// Gives the pattern an id like its own that is free.
    fn add_pattern(&mut self, label: &'static str, mut pattern: Pattern) {
        let owner = self.workspace.owner_mut();
        pattern.id = KitItem::Pattern(pattern.id).made_new(&[owner.level()]);
        let id = pattern.id.clone();
        if owner.edit(label, |level| kit::put_pattern(level, pattern)) {
            self.open_new_pattern(&id);
        }
    }

    fn new_pattern(&mut self) {
        let owner = self.workspace.owner();
        let mut entry = self.open().tools().new_linked_room(owner.level(), None);
        (entry.id, entry.name) = ("entry".into(), Some("Entry".into()));
        self.add_pattern("New pattern", Pattern::new("pattern".into(), entry));
    }

    fn duplicate_pattern(&mut self) {
        let picked = self.read(|cx| {
            cx.picked_pattern()
                .and_then(|id| kit::pattern(cx.kit(), &id))
                .or(cx.pattern())
                .cloned()
        });
        if let Some(pattern) = picked {
            self.add_pattern("Duplicate pattern", pattern);
        }
    }

    fn make_pattern(&mut self) {
        self.open_mut().end_gesture();
        let before = self.open().level().graph.doors.len();
        let made = match NewPattern::of(self.open().level(), &self.open().view().nodes_in_hand()) {
            Ok(made) => made,
            Err(refusal) => return self.warn(refusal),
        };
        let (id, room) = (made.id().clone(), made.room.clone());
        if !self
            .open_mut()
            .rework("Make pattern", |level| made.apply(level))
        {
            return;
        }
        let lost = before - self.open().level().graph.doors.len();
        self.tools_mut().selection = Region::default();
        self.tools_mut().picked = Picked::Room(room);
        self.open_new_pattern(&id);
        if lost > 0 {
            self.warn(format!(
                "That removed {}, since a pattern sets its doors on its links.",
                count(lost, "door setting")
            ));
        }
    }
}
