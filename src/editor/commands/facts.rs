//! What one view may know of the others, and of the window.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Overlay, View};
use hedgerow_core::grid::Cell;

/// How the window stood when the frame began. It is all that one view knows of another.
#[derive(Clone, Default)]
pub struct ViewFacts {
    pub view: View,
    pub overlays: BTreeSet<Overlay>,
    /// Whether the Graph view has this seed's graph in place of the plan.
    pub shows_seeds_graph: bool,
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
