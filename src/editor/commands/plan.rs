//! When the commands of a plan can run, and which of them are switched on.

use egui::Ui;

use super::{Command, PlanCommand, View, ViewContext};
use hedgerow_core::level::{Depths, Link, MAX_LOOPS};
use hedgerow_document::document::Picked;
use hedgerow_document::document::edits::{links, plan};

impl ViewContext<'_> {
    /// The picked link, with its place in the list.
    pub fn picked_link(&self) -> Option<(usize, &Link)> {
        let Picked::Link(id) = &self.tools().picked else {
            return None;
        };
        let graph = &self.level().graph;
        id.position(graph).map(|index| (index, &graph.links[index]))
    }

    /// Whether a seed's rooms and links can differ from those that the level lists.
    pub fn has_a_plan(&self) -> bool {
        let graph = &self.level().graph;
        !graph.loops.is_empty() || graph.is_a_plan()
    }

    fn shows_one_of_its_floors(&self) -> bool {
        let settings = &self.level().settings;
        settings.floors > Some(1)
            && (settings.first_depth..=settings.last_depth()).contains(&settings.depth)
    }

    /// The button that lets this seed's rooms be changed one by one. In a run, it leaves the other floors their plan.
    pub fn keep_ui(&self, ui: &mut Ui) {
        if self.shows_one_of_its_floors() {
            self.button_ui(ui, Command::Plan(PlanCommand::KeepFloor), "Keep this floor");
        } else {
            self.button_ui(ui, Command::Plan(PlanCommand::Keep), "Keep this plan");
        }
    }

    pub(super) fn can_change_plan(&self, command: PlanCommand) -> bool {
        let graph = &self.level().graph;
        let has_room = self.open.picked_room().is_some();
        let link = self.picked_link();
        let starts_from_a_room = link.is_some_and(|(_, link)| link.from.room().is_some());
        let can_move = |is_later| {
            link.is_some_and(|(index, _)| plan::next_turn(graph, index, is_later).is_some())
        };
        match command {
            PlanCommand::Row | PlanCommand::Copies => has_room,
            PlanCommand::Hang => starts_from_a_room || (has_room && graph.rooms.len() > 1),
            PlanCommand::BringKey => link.is_some_and(|(_, link)| links::can_bring_a_key(link)),
            PlanCommand::Sometimes => starts_from_a_room,
            PlanCommand::Depths => plan::depths_of(graph, &self.tools().picked).is_some(),
            PlanCommand::Earlier => can_move(false),
            PlanCommand::Later => can_move(true),
            PlanCommand::AddLoop => !graph.links.is_empty() && graph.loops.len() < MAX_LOOPS,
            PlanCommand::ShowSeed => self.facts.view == View::Graph && self.has_a_plan(),
            PlanCommand::Keep => graph.is_a_plan() && self.open.live.fresh().is_some(),
            PlanCommand::KeepFloor => {
                self.shows_one_of_its_floors() && self.open.live.fresh().is_some()
            }
        }
    }

    pub(super) fn is_on_in_plan(&self, command: PlanCommand) -> bool {
        let room = self.open.picked_room();
        let link = self.picked_link().map(|(_, link)| link);
        match command {
            PlanCommand::Row => room.is_some_and(|room| room.row.is_some()),
            PlanCommand::Copies => room.is_some_and(|room| room.count.is_some()),
            PlanCommand::BringKey => link.is_some_and(|link| link.key.is_some()),
            PlanCommand::Sometimes => link.is_some_and(|link| link.chance.is_some()),
            PlanCommand::Depths => {
                let depths = plan::depths_of(&self.level().graph, &self.tools().picked);
                depths.and_then(Depths::if_limited).is_some()
            }
            PlanCommand::ShowSeed => self.facts.shows_seeds_graph && self.has_a_plan(),
            PlanCommand::Hang
            | PlanCommand::Earlier
            | PlanCommand::Later
            | PlanCommand::AddLoop
            | PlanCommand::Keep
            | PlanCommand::KeepFloor => false,
        }
    }
}
