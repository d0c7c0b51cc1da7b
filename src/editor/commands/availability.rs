//! When each command can run, and whether it is switched on.

use super::pattern::is_for_patterns;
use super::theme::is_for_themes;
use super::{
    BrushCommand, Command, EditCommand, FileCommand, Group, InterfaceCommand, KitCommand,
    LevelCommand, PlayCommand, RoomCommand, SeedCommand, ThemeCommand, TimelineMove, View,
    ViewContext,
};
use crate::editor::widgets::style::SCALES;
use hedgerow_core::level::{Paint, PrefabCell, Text};
use hedgerow_document::document::edits::kit::{self, KitItem};
use hedgerow_document::document::{EditLayer, Material, Picked, Tool};

impl ViewContext<'_> {
    /// Whether the host can ever run a command. One that it cannot is shown nowhere.
    pub fn has(&self, command: Command) -> bool {
        let abilities = self.shell.abilities();
        match command {
            Command::File(FileCommand::Quit) => abilities.quits,
            Command::Kit(KitCommand::OpenSource) => abilities.opens_programs,
            Command::Interface(InterfaceCommand::Site) => self.shell.site().is_none(),
            Command::File(FileCommand::StoredFiles | FileCommand::DownloadEverything) => {
                self.shell.storage().is_some()
            }
            Command::Interface(InterfaceCommand::SystemDialogs) => self.shell.storage().is_none(),
            _ => true,
        }
    }

    pub fn can(&self, command: Command) -> bool {
        if !self.has(command) || (self.is_draft() && !is_for_prefabs(command)) {
            return false;
        }
        if self.pattern().is_some() && !is_for_patterns(command) {
            return false;
        }
        let theme = self.open.open_theme;
        if theme.is_some() && !is_for_themes(command) {
            return false;
        }
        let view = self.facts.view;
        match command {
            Command::Theme(ThemeCommand::DuplicateRule) => {
                theme.is_some_and(|theme| theme.picked().rule_id().is_some())
            }
            Command::Theme(_) => theme.is_some(),
            Command::File(FileCommand::NextTab | FileCommand::PreviousTab) => self.facts.tabs > 1,
            Command::Edit(command) => self.can_edit(command),
            Command::Brush(BrushCommand::Sign(_)) => view.has_canvas() && self.is_draft(),
            Command::Brush(_) | Command::Tool(_) => view.has_canvas(),
            Command::Zoom(_) => view != View::Play,
            Command::Interface(InterfaceCommand::ScaleUp) => {
                self.preferences.scale < SCALES[SCALES.len() - 1]
            }
            Command::Interface(InterfaceCommand::ScaleDown) => self.preferences.scale > SCALES[0],
            Command::Seed(command) => self.can_change_seed(command),
            Command::Level(LevelCommand::Crop) => self.has_selection() && !self.tools().is_busy(),
            Command::Level(LevelCommand::OpenNext) => self.level().settings.next.is_some(),
            Command::Level(LevelCommand::Bake) => self.is_fresh(),
            Command::Room(command) => self.can_change_rooms(command),
            Command::Plan(command) => self.can_change_plan(command),
            Command::Pattern(command) => self.can_change_patterns(command),
            Command::Kit(KitCommand::MakePrefab) => self.has_rooms_in_hand() && self.is_fresh(),
            Command::Kit(KitCommand::OpenPrefab) => self.picked_prefab().is_some(),
            Command::Kit(KitCommand::OpenSource) => self.picked_prefab().is_some_and(|id| {
                kit::prefab(self.open.kit, &id).is_some_and(|prefab| prefab.source.is_some())
            }),
            Command::Grow(_) => view == View::Grow,
            Command::Play(PlayCommand::FromPointer) => {
                view.has_canvas() && self.facts.last_cell.is_some()
            }
            Command::Play(PlayCommand::CopyMoves) => self.facts.has_moves,
            Command::File(_)
            | Command::View(_)
            | Command::Overlay(_)
            | Command::Show(_)
            | Command::Lock(_)
            | Command::Interface(_)
            | Command::Level(_)
            | Command::Kit(_)
            | Command::Play(_)
            | Command::Help(_) => true,
        }
    }

    fn can_edit(&self, command: EditCommand) -> bool {
        let (tools, view) = (self.tools(), self.facts.view);
        match command {
            EditCommand::Undo => self.open.undo_label.is_some(),
            EditCommand::Redo => self.open.redo_label.is_some(),
            EditCommand::Cut | EditCommand::Copy => {
                self.has_rooms_in_hand() && view.has_canvas() && !tools.is_busy()
            }
            EditCommand::Paste | EditCommand::SelectAll => view.has_canvas(),
            EditCommand::Delete if self.is_theme() => self
                .open
                .open_theme
                .is_some_and(|theme| view.has_canvas() && theme.picked().is_in_list()),
            EditCommand::Delete => {
                self.has_selection()
                    || (view.has_canvas()
                        && (tools.picked != Picked::Nothing || tools.drawn.is_some()))
            }
            EditCommand::SelectNone => self.has_selection() && !tools.is_busy(),
            EditCommand::Turn(_) => {
                self.has_selection()
                    || tools.is_pasting()
                    || (view.has_canvas() && tools.tool == Tool::Tile)
            }
            EditCommand::Nudge(_) => self.has_selection() && view.is_for_editing(),
        }
    }

    fn can_change_seed(&self, command: SeedCommand) -> bool {
        let settings = &self.level().settings;
        match command {
            SeedCommand::Previous => settings.seed > 0,
            SeedCommand::Next => settings.seed < u32::MAX,
            SeedCommand::PreviousDecor => settings.looks.decor.seed > 0,
            SeedCommand::NextDecor => settings.looks.decor.seed < u32::MAX,
            SeedCommand::Shallower => settings.depth > 1,
            SeedCommand::Deeper => {
                settings.depth < hedgerow_core::level::MAX_DEPTH && !self.is_draft()
            }
            SeedCommand::Roll | SeedCommand::RollDecor | SeedCommand::Star => true,
        }
    }

    fn can_change_rooms(&self, command: RoomCommand) -> bool {
        let has_seeded_room = || {
            self.open
                .picked_room()
                .is_some_and(|room| !room.is_painted() && room.shape.pattern_name().is_none())
        };
        match command {
            RoomCommand::Duplicate => self.open.picked_room().is_some(),
            RoomCommand::Reroll | RoomCommand::PinSeed => has_seeded_room(),
            RoomCommand::Freeze => has_seeded_room() && self.is_fresh(),
            RoomCommand::Keep => self.has_rooms_in_hand() && self.is_fresh(),
            RoomCommand::Float => self.has_rooms_in_hand(),
            RoomCommand::Add => self.facts.view.has_canvas(),
            RoomCommand::ReverseLink => self
                .picked_link()
                .is_some_and(|(_, link)| link.from.room().is_some()),
            RoomCommand::TidyGraph => {
                let mut rooms = self.level().graph.rooms.iter();
                self.facts.view == View::Graph && rooms.any(|room| room.graph_at.is_some())
            }
        }
    }

    fn has_selection(&self) -> bool {
        self.facts.view.has_canvas() && !self.tools().selection.is_empty()
    }

    fn has_rooms_in_hand(&self) -> bool {
        self.has_selection() || self.open.picked_room().is_some()
    }

    /// Whether the layout on screen is that of the level as it is now.
    fn is_fresh(&self) -> bool {
        self.open.live.fresh().is_some()
    }

    /// The id of the picked prefab, or of the one that the picked room has on this seed.
    pub fn picked_prefab(&self) -> Option<Text> {
        if let Picked::Kit(KitItem::Prefab(id)) = &self.tools().picked {
            return Some(kit::prefab(self.open.kit, id)?.id.clone());
        }
        let derived = self.derived()?;
        let room = *derived
            .report
            .generated
            .rooms_made_of(&self.open.picked_room()?.id)
            .first()?;
        Some(derived.report.layout().placed(room).prefab()?.id.clone())
    }

    /// False too for a command that is neither a switch nor one of a choice.
    pub fn is_on(&self, command: Command) -> bool {
        let level = self.level();
        let tools = self.tools();
        match command {
            Command::Tool(tool) => tools.tool == tool,
            Command::Brush(BrushCommand::Paint(paint)) => tools.material == Material::Paint(paint),
            Command::Brush(BrushCommand::Ground) => matches!(tools.material, Material::Ground(_)),
            Command::Brush(BrushCommand::Sign(PrefabCell::Group(_))) => {
                matches!(tools.material, Material::Sign(PrefabCell::Group(_)))
            }
            Command::Brush(BrushCommand::Sign(sign)) => tools.material == Material::Sign(sign),
            Command::Show(layer) => tools.layers.shows(layer),
            Command::Lock(layer) => tools.layers.locked.contains(&layer),
            Command::Brush(BrushCommand::MirrorLeftRight) => tools.mirror.left_right,
            Command::Brush(BrushCommand::MirrorTopBottom) => tools.mirror.top_bottom,
            Command::View(view) => self.facts.view == view,
            Command::Interface(InterfaceCommand::Grid) => self.preferences.grid,
            Command::Interface(InterfaceCommand::Minimap) => self.preferences.minimap,
            Command::Interface(InterfaceCommand::Hints) => self.preferences.hints,
            Command::Interface(InterfaceCommand::Names) => self.preferences.names,
            Command::Interface(InterfaceCommand::Drawer) => self.preferences.drawer,
            Command::Interface(InterfaceCommand::SystemDialogs) => self.preferences.system_dialogs,
            Command::Overlay(overlay) => self.facts.overlays.contains(&overlay),
            Command::Interface(InterfaceCommand::Appearance(appearance)) => {
                self.preferences.appearance == appearance
            }
            Command::Seed(SeedCommand::Star) => level
                .stars
                .iter()
                .any(|star| star.seed == level.settings.seed),
            Command::Room(RoomCommand::PinSeed) => self
                .open
                .picked_room()
                .is_some_and(|room| room.seed.is_some()),
            Command::Plan(command) => self.is_on_in_plan(command),
            Command::Grow(TimelineMove::Toggle) => self.facts.is_growth_running,
            Command::Grow(TimelineMove::UntilCell) => self.facts.is_choosing_cell,
            _ => false,
        }
    }
}

/// Whether a command means anything in a prefab's tab, which has no file, rooms or doors of its own.
fn is_for_prefabs(command: Command) -> bool {
    match command {
        Command::Tool(tool) => !matches!(tool, Tool::Room | Tool::Link | Tool::Door),
        Command::Brush(BrushCommand::Paint(paint)) => paint != Paint::Tunnel,
        Command::View(view) => matches!(view, View::Design | View::Play),
        Command::Lock(layer) => !matches!(layer, EditLayer::Rooms | EditLayer::Doors),
        Command::File(FileCommand::SaveAs | FileCommand::ExportAgain | FileCommand::ExportAs)
        | Command::File(FileCommand::CopyLink | FileCommand::Pack)
        | Command::Seed(SeedCommand::Star)
        | Command::Level(LevelCommand::Scatter | LevelCommand::Bake)
        | Command::Level(
            LevelCommand::NewTheme | LevelCommand::ThemeFromMap | LevelCommand::CopyReport,
        )
        | Command::Kit(KitCommand::MakePrefab | KitCommand::Use | KitCommand::ImportRooms) => false,
        command => !matches!(command.entry().group, Group::Room | Group::Plan),
    }
}
