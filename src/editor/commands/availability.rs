//! When each command can run, and whether it is switched on.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Command, Group, Overlay, TimelineMove, View, ViewContext};
use crate::editor::widgets::style::SCALES;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Paint, PrefabCell, Text};
use hedgerow_document::document::edits::kit::{self, KitItem};
use hedgerow_document::document::{EditLayer, Material, Picked, Tool};

/// How the window stood when the frame began. It is all that one view knows of another.
#[derive(Clone, Default)]
pub struct ViewFacts {
    pub view: View,
    pub overlays: BTreeSet<Overlay>,
    pub is_growth_running: bool,
    /// Whether the next click on the map chooses the cell that growth runs to.
    pub is_choosing_cell: bool,
    /// Where the pointer last was on the map.
    pub last_cell: Option<Cell>,
    /// Whether a game has left moves to copy.
    pub has_moves: bool,
    /// Whether other seeds may be grown: the map is small, or the user has agreed.
    pub may_sweep: bool,
    pub tabs: usize,
    /// The files of the other tabs.
    pub other_files: Vec<PathBuf>,
    pub has_dialog: bool,
    /// Whether a menu was open. The click that closes it is not for the map.
    pub had_popup: bool,
    /// Whether a field or a menu had the keyboard.
    pub had_keyboard: bool,
}

impl ViewContext<'_> {
    pub fn can(&self, command: Command) -> bool {
        let level = self.level();
        let tools = self.tools();
        let view = self.facts.view;
        let has_selection = view.has_canvas() && !tools.selection.is_empty();
        let is_fresh = || self.open.live().fresh().is_some();
        let has_seeded_room = || {
            let room = self.open.picked_room();
            room.is_some_and(|room| !room.is_painted())
        };
        if self.open.drafted_prefab().is_some() && !is_for_prefabs(command) {
            return false;
        }
        let has_rooms_in_hand = has_selection || self.open.picked_room().is_some();
        match command {
            Command::NextTab | Command::PreviousTab => self.facts.tabs > 1,
            Command::Undo => self.open.document().undo_label().is_some(),
            Command::Redo => self.open.document().redo_label().is_some(),
            Command::Cut | Command::Copy => {
                has_rooms_in_hand && view.has_canvas() && !tools.is_busy()
            }
            Command::Crop | Command::SelectNone => has_selection && !tools.is_busy(),
            Command::Turn(_) => has_selection || tools.is_pasting(),
            Command::Nudge(_) => has_selection && view.is_for_editing(),
            Command::Delete => {
                has_selection || (view.has_canvas() && tools.picked != Picked::Nothing)
            }
            Command::Sign(_) => view.has_canvas() && self.open.drafted_prefab().is_some(),
            Command::Keep | Command::MakePrefab => has_rooms_in_hand && is_fresh(),
            Command::Float => has_rooms_in_hand,
            Command::ReverseLink => matches!(tools.picked, Picked::Link(_)),
            Command::TidyGraph => {
                view == View::Graph && level.graph.rooms.iter().any(|room| room.graph_at.is_some())
            }
            Command::OpenPrefab => self.picked_prefab().is_some(),
            Command::OpenNext => level.settings.next.is_some(),
            Command::Paste
            | Command::AddRoom
            | Command::Ground
            | Command::SelectAll
            | Command::Tool(_)
            | Command::Paint(_)
            | Command::Smaller
            | Command::Larger
            | Command::MirrorLeftRight
            | Command::MirrorTopBottom => view.has_canvas(),
            Command::ZoomIn | Command::ZoomOut | Command::Fit | Command::ActualSize => {
                view != View::Play
            }
            Command::PreviousSeed => level.settings.seed > 0,
            Command::NextSeed => level.settings.seed < u32::MAX,
            Command::PreviousDecor => level.settings.looks.decor.seed > 0,
            Command::NextDecor => level.settings.looks.decor.seed < u32::MAX,
            Command::Bake => is_fresh(),
            Command::Duplicate => self.open.picked_room().is_some(),
            Command::Reroll | Command::PinSeed => has_seeded_room(),
            Command::Freeze => has_seeded_room() && is_fresh(),
            Command::Grow(_) => view == View::Grow,
            Command::PlayHere => view.has_canvas() && self.facts.last_cell.is_some(),
            Command::CopyMoves => self.facts.has_moves,
            Command::ScaleUp => self.preferences.scale < SCALES[SCALES.len() - 1],
            Command::ScaleDown => self.preferences.scale > SCALES[0],
            _ => true,
        }
    }

    /// The id of the picked prefab, or of the one that the picked room has on this seed.
    pub fn picked_prefab(&self) -> Option<Text> {
        if let Picked::Kit(KitItem::Prefab(id)) = &self.tools().picked {
            return Some(kit::prefab(self.open.kit(), id)?.id.clone());
        }
        let derived = self.derived()?;
        let room = derived
            .report
            .level()
            .room_index(&self.open.picked_room()?.id)?;
        Some(derived.report.layout().placed(room).prefab()?.id.clone())
    }

    /// False too for a command that is neither a switch nor one of a choice.
    pub fn is_on(&self, command: Command) -> bool {
        let level = self.level();
        let tools = self.tools();
        match command {
            Command::Tool(tool) => tools.tool == tool,
            Command::Paint(paint) => tools.material == Material::Paint(paint),
            Command::Ground => matches!(tools.material, Material::Ground(_)),
            Command::Sign(PrefabCell::Group(_)) => {
                matches!(tools.material, Material::Sign(PrefabCell::Group(_)))
            }
            Command::Sign(sign) => tools.material == Material::Sign(sign),
            Command::Show(layer) => tools.layers.shows(layer),
            Command::Lock(layer) => tools.layers.locked.contains(&layer),
            Command::MirrorLeftRight => tools.mirror.left_right,
            Command::MirrorTopBottom => tools.mirror.top_bottom,
            Command::View(view) => self.facts.view == view,
            Command::Grid => self.preferences.grid,
            Command::Minimap => self.preferences.minimap,
            Command::Hints => self.preferences.hints,
            Command::Names => self.preferences.names,
            Command::Drawer => self.preferences.drawer,
            Command::SystemDialogs => self.preferences.system_dialogs,
            Command::Overlay(overlay) => self.facts.overlays.contains(&overlay),
            Command::Appearance(appearance) => self.preferences.appearance == appearance,
            Command::Star => level
                .stars
                .iter()
                .any(|star| star.seed == level.settings.seed),
            Command::PinSeed => self
                .open
                .picked_room()
                .is_some_and(|room| room.seed.is_some()),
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
        Command::Paint(paint) => paint != Paint::Tunnel,
        Command::View(view) => matches!(view, View::Design | View::Play),
        Command::Lock(layer) => !matches!(layer, EditLayer::Rooms | EditLayer::Doors),
        Command::SaveAs
        | Command::ExportAgain
        | Command::ExportAs
        | Command::Star
        | Command::Scatter
        | Command::Bake
        | Command::NewTheme
        | Command::CopyReport
        | Command::MakePrefab
        | Command::UseKit => false,
        command => command.entry().group != Group::Room,
    }
}
