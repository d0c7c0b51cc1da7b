//! What the commands of a plan do.

use super::Editor;
use crate::editor::commands::{Command, PlanCommand};
use crate::editor::widgets;
use hedgerow_core::level::{Amount, Any, Depths, Level, Link, Loop, Room};
use hedgerow_core::words::count;
use hedgerow_document::document::choices::AnyRole;
use hedgerow_document::document::edits::{links, plan};
use hedgerow_document::document::{How, Picked, Region};

/// What a row or copies have at first.
const USUAL_REPEATS: Amount = Amount { min: 2, max: 3 };

impl Editor {
    pub(super) fn run_plan(&mut self, command: PlanCommand) {
        let switches_on = !self.read(|cx| cx.is_on(Command::Plan(command)));
        let repeats = switches_on.then_some(USUAL_REPEATS);
        match command {
            PlanCommand::Row => self.repeat_room("Change row", |room| room.row = repeats),
            PlanCommand::Copies => self.repeat_room("Change copies", |room| room.count = repeats),
            PlanCommand::Hang => self.hang(),
            PlanCommand::BringKey => {
                self.tools_mut().any_role = AnyRole::Key;
                self.change_link("Change key", move |link| {
                    link.key = switches_on.then(Box::default)
                });
            }
            PlanCommand::Sometimes => {
                self.change_link("Change chance", move |link| {
                    link.chance = switches_on.then_some(plan::USUAL_CHANCE)
                });
            }
            PlanCommand::Depths => {
                let depths = if switches_on {
                    widgets::from_the_second_depth()
                } else {
                    Depths::ALL
                };
                let picked = self.open().tools().picked.clone();
                self.open_mut().edit("Change depths", |level| {
                    plan::set_depths(level, &picked, depths)
                });
            }
            PlanCommand::Earlier => self.move_link(false),
            PlanCommand::Later => self.move_link(true),
            PlanCommand::AddLoop => self.add_loop(),
            PlanCommand::ShowSeed => self.views_mut().graph.show_seed(switches_on),
            PlanCommand::Keep => self.keep_plan(),
            PlanCommand::KeepFloor => self.keep_floor(),
        }
    }

    fn edit_and_pick(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Level) -> Picked + 'static,
    ) {
        self.edit(label, How::Commit, Box::new(|level| Some(change(level))));
    }

    fn repeat_room(&mut self, label: &'static str, change: impl FnOnce(&mut Room)) {
        let Some(mut room) = self.open().picked_room().cloned() else {
            return;
        };
        if let Some(refusal) = plan::why_single(&room) {
            return self.warn(refusal);
        }
        change(&mut room);
        self.open_mut()
            .edit(label, |level| plan::put_room(level, room));
    }

    pub(super) fn change_link(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Link) + 'static,
    ) {
        if let Picked::Link(id) = self.open().tools().picked.clone() {
            self.edit_and_pick(label, move |level| {
                Picked::Link(links::change(level, &id, change))
            });
        }
    }

    fn hang(&mut self) {
        const LABEL: &str = "Hang on any room";
        self.tools_mut().any_role = AnyRole::LinkFrom;
        match self.open().tools().picked.clone() {
            Picked::Room(id) => {
                self.edit_and_pick(LABEL, |level| Picked::Link(plan::hang(level, id)))
            }
            _ => self.change_link(LABEL, plan::start_from_any),
        }
    }

    fn move_link(&mut self, is_later: bool) {
        let Some(from) = self.read(|cx| cx.picked_link().map(|(index, _)| index)) else {
            return;
        };
        if let Some(to) = plan::next_turn(&self.open().level().graph, from, is_later) {
            self.edit_and_pick("Reorder links", move |level| {
                plan::shift_link(level, from, to)
            });
        }
    }

    /// The loop leads to the picked room, if one is.
    fn add_loop(&mut self) {
        let to = self
            .open()
            .picked_room()
            .map(|room| Any::named(room.id.clone()));
        self.tools_mut().any_role = AnyRole::LoopFrom;
        self.edit_and_pick("Add loop", |level| {
            level.graph.loops.push(Loop {
                to: to.unwrap_or_default(),
                ..Loop::default()
            });
            Picked::Loop(level.graph.loops.len() - 1)
        });
    }

    fn keep_plan(&mut self) {
        let Some(kept) = self
            .fresh()
            .and_then(|derived| derived.report.generated.kept_plan())
        else {
            return;
        };
        let rooms = count(kept.graph.rooms.len(), "room");
        let lost = lost_checks(self.open().level(), &kept);
        let depth = match kept.depth() {
            1 => String::new(),
            depth => format!(" at depth {depth}"),
        };
        let is_kept = self.open_mut().rework("Keep this plan", |level| {
            level.graph = kept.graph;
            level.checks = kept.checks;
        });
        if is_kept {
            self.tools_mut().picked = Picked::Nothing;
            self.tools_mut().selection = Region::default();
            self.views_mut().graph.fit();
            self.say(format!("The level now lists the {rooms} of this seed{depth}, and other seeds only move them.{lost}"));
        }
    }

    fn keep_floor(&mut self) {
        let Some(derived) = self.fresh() else {
            return;
        };
        let mut floor = self.open().level().clone();
        if let Some(kept) = derived.report.generated.kept_plan() {
            floor.graph = kept.graph;
            floor.checks = kept.checks;
        }
        let lost = lost_checks(self.open().level(), &floor);
        self.tools_mut().picked = Picked::Nothing;
        self.tools_mut().selection = Region::default();
        if let Err(error) = self.workspace.split_off_floor(floor, &lost) {
            self.fail("The floor was not kept", error);
        }
    }
}

/// A sentence to add to a message, if a kept plan has fewer checks than its level.
fn lost_checks(level: &Level, kept: &Level) -> String {
    match level.checks.len() - kept.checks.len() {
        0 => String::new(),
        checks => format!(
            " That removed {} on rooms that it lacks.",
            count(checks, "check")
        ),
    }
}
