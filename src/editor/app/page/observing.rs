//! What the tests and the benchmarks see of the editor, whose canvas is only pixels to them. Places are in the page's
//! own pixels.

use std::time::Duration;

use egui::accesskit::{Node, Role, TreeUpdate};
use serde::Serialize;
use serde_json::json;

use super::machine::Machine;
use crate::editor::app::Editor;
use hedgerow_core::grid::Cell;

#[derive(Default)]
pub struct Frames {
    pub count: u64,
    /// How long the last one took, without drawing.
    pub last: Duration,
    pub widgets: Vec<Widget>,
}

#[derive(Serialize)]
pub struct Widget {
    role: String,
    name: String,
    x: f64,
    y: f64,
}

pub fn widgets_of(tree: &TreeUpdate, zoom: f32) -> Vec<Widget> {
    let widget = |node: &Node| {
        // The lines of a text are nodes too, beside the whole.
        let bounds = node.bounds().filter(|_| node.role() != Role::TextRun)?;
        let zoom = f64::from(zoom);
        Some(Widget {
            role: format!("{:?}", node.role()),
            name: node.label().or(node.value())?.to_owned(),
            x: (bounds.x0 + bounds.x1) / 2.0 * zoom,
            y: (bounds.y0 + bounds.y1) / 2.0 * zoom,
        })
    };
    tree.nodes
        .iter()
        .filter_map(|(_, node)| widget(node))
        .collect()
}

pub fn as_json(editor: &Editor, machine: &Machine, frames: &Frames) -> String {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
    let zoom = editor.ctx.zoom_factor();
    let map = editor.views().canvas.lens.map(|lens| {
        let first = lens.screen_from_cell(Cell::new(0, 0)) * zoom;
        json!({ "x": first.x, "y": first.y, "cell": lens.cell * zoom, "width": lens.size.width, "height": lens.size.height })
    });
    let player = editor.views().play.player.as_ref();
    let tabs = editor.workspace.tabs().iter();
    let observed = json!({
        "frames": frames.count,
        "timeAtWork": milliseconds(machine.time_at_work.get()),
        "lastFrame": milliseconds(frames.last),
        "longestTurn": milliseconds(machine.longest_turn.take()),
        "hasWork": machine.jobs.has_normal_work(),
        "isFresh": editor.open().live().fresh().is_some() && !editor.workspace.is_opening(),
        "tabs": Vec::from_iter(tabs.map(|tab| tab.open.name())),
        "view": format!("{:?}", editor.views().view),
        "hasWon": player.map(|player| player.session.game.won),
        "map": map,
        "widgets": frames.widgets,
    });
    observed.to_string()
}
