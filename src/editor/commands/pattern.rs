//! When the commands of patterns can run, and what can be done in a pattern's tab.

use super::{
    Command, EditCommand, KitCommand, LevelCommand, PatternCommand, PlanCommand, RoomCommand,
    SeedCommand, View, ViewContext,
};
use hedgerow_core::layout::{Chosen, Listed};
use hedgerow_core::level::Text;
use hedgerow_document::document::Picked;
use hedgerow_document::document::edits::kit::{self, KitItem};

impl ViewContext<'_> {
    /// The id of the picked pattern, or of the first that the picked room has drawn on this seed.
    pub fn picked_pattern(&self) -> Option<Text> {
        let kit = self.kit();
        if let Picked::Kit(KitItem::Pattern(id)) = &self.tools().picked {
            return Some(kit::pattern(kit, id)?.id.clone());
        }
        let room = self.open.picked_room()?;
        let named = kit.patterns_named(room.shape.pattern_name()?);
        let by = Listed {
            pattern: None,
            index: self.level().room_index(&room.id)?.index(),
        };
        let fresh = self.open.live.fresh();
        let expansion = fresh
            .as_ref()
            .and_then(|derived| derived.report.generated.expansion.as_ref());
        let mut choices = expansion.iter().flat_map(|expansion| &expansion.choices);
        let drawn = choices.find_map(|choice| match choice.what {
            Chosen::Pattern { chosen, .. } if choice.by == by => chosen,
            _ => None,
        });
        Some(
            kit.patterns()
                .get(drawn.or(named.first().copied())?)?
                .id
                .clone(),
        )
    }

    pub(super) fn can_change_patterns(&self, command: PatternCommand) -> bool {
        let picked_room = self.open.picked_room();
        match command {
            PatternCommand::Make => {
                !self.is_draft() && (picked_room.is_some() || !self.tools().selection.is_empty())
            }
            PatternCommand::New => true,
            PatternCommand::Open => self.picked_pattern().is_some(),
            PatternCommand::Duplicate => {
                self.picked_pattern().is_some() || self.pattern().is_some()
            }
            PatternCommand::SetEntry | PatternCommand::SetExit => {
                self.pattern().is_some() && picked_room.is_some_and(|room| room.count.is_none())
            }
        }
    }
}

/// Whether a command means anything in a pattern's tab, which has no file and no cells of its own.
pub(super) fn is_for_patterns(command: Command) -> bool {
    match command {
        Command::File(command) => !command.needs_a_whole_level(),
        Command::Edit(command) => matches!(
            command,
            EditCommand::Undo | EditCommand::Redo | EditCommand::Delete | EditCommand::SelectNone
        ),
        Command::Tool(tool) => tool.is_for_patterns(),
        Command::View(view) => view != View::Seeds,
        Command::Seed(command) => command != SeedCommand::Star,
        Command::Level(command) => command == LevelCommand::Settings,
        Command::Room(command) => matches!(
            command,
            RoomCommand::Duplicate
                | RoomCommand::Add
                | RoomCommand::ReverseLink
                | RoomCommand::TidyGraph
        ),
        Command::Plan(command) => !matches!(
            command,
            PlanCommand::AddLoop | PlanCommand::Keep | PlanCommand::KeepFloor
        ),
        Command::Pattern(command) => command != PatternCommand::Make,
        Command::Kit(command) => !matches!(
            command,
            KitCommand::MakePrefab | KitCommand::Use | KitCommand::ImportRooms
        ),
        Command::Brush(_) | Command::Theme(_) | Command::Lock(_) => false,
        Command::Zoom(_)
        | Command::Interface(_)
        | Command::Overlay(_)
        | Command::Show(_)
        | Command::Grow(_)
        | Command::Play(_)
        | Command::Help(_) => true,
    }
}
