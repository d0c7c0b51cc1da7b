//! When each command can run, and whether it is switched on.

use std::collections::BTreeSet;

use super::{Command, Move, Overlay, View, ViewContext};
use crate::document::Picked;
use crate::editor::widgets::style::SCALES;
use crate::grid::Cell;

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
        match command {
            Command::NextTab | Command::PreviousTab => self.facts.tabs > 1,
            Command::Undo => self.open.document().undo_label().is_some(),
            Command::Redo => self.open.document().redo_label().is_some(),
            Command::Cut | Command::Copy | Command::Crop | Command::SelectNone => {
                has_selection && !tools.is_busy()
            }
            Command::Turn(_) => has_selection || tools.is_pasting(),
            Command::Nudge(_) => has_selection && view == View::Design,
            Command::Delete => {
                has_selection || (view.has_canvas() && tools.picked != Picked::Nothing)
            }
            Command::Paste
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
            Command::PreviousSeed => level.seed > 0,
            Command::NextSeed => level.seed < u32::MAX,
            Command::PreviousDecor => level.looks.decor.seed > 0,
            Command::NextDecor => level.looks.decor.seed < u32::MAX,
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

    /// False too for a command that is neither a switch nor one of a choice.
    pub fn is_on(&self, command: Command) -> bool {
        let level = self.level();
        let tools = self.tools();
        match command {
            Command::Tool(tool) => tools.tool == tool,
            Command::Paint(paint) => tools.paint == paint,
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
            Command::Star => level.stars.iter().any(|star| star.seed == level.seed),
            Command::PinSeed => self
                .open
                .picked_room()
                .is_some_and(|room| room.seed.is_some()),
            Command::Grow(Move::Toggle) => self.facts.is_growth_running,
            Command::Grow(Move::UntilCell) => self.facts.is_choosing_cell,
            _ => false,
        }
    }
}
