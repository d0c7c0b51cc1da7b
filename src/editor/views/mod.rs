//! What fills the middle of the window: the Design, Graph, Grow, Seeds and Play views of one tab.
//!
//! Design, Graph and Grow show the same canvas, and Seeds shares its camera. Each view keeps its state
//! while another is shown. None changes the level: they queue actions.

mod canvas;
mod evidence;
mod graph;
mod grow;
mod kit_drop;
mod links;
mod map;
pub mod markers;
mod middles;
mod overlays;
mod play;
mod rule;
mod rule_marks;
mod seeds;

use egui::{CentralPanel, Ui};

pub use canvas::{Canvas, sign_colour};
pub use graph::GraphPane;
pub use grow::Grow;
pub use overlays::Overlays;
pub use play::Play;
#[cfg(not(target_family = "wasm"))]
pub use play::Player;
pub use rule_marks::RuleMarks;
pub use seeds::{SeedsView, consent_ui};

use super::commands::{Demonstration, Overlay, TimelineMove, View, ViewContext, ViewFacts};
use hedgerow_core::analysis::Timeline;
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::Level;
use hedgerow_document::live::Live;

#[derive(Default)]
pub struct Views {
    pub view: View,
    pub canvas: Canvas,
    pub overlays: Overlays,
    pub graph: GraphPane,
    pub grow: Grow,
    pub seeds: SeedsView,
    pub play: Play,
    /// The check whose failure is drawn on the map.
    pub evidence: Option<usize>,
    pub rule_marks: RuleMarks,
    rule: rule::RuleMap,
}

impl Views {
    pub fn show(&mut self, view: View) {
        if view == self.view {
            return;
        }
        match self.view {
            View::Seeds => self.seeds.end_sweeps(),
            View::Play => self.play.leave(),
            View::Design | View::Graph | View::Grow => {}
        }
        match view {
            View::Grow => self.grow.enter(),
            View::Play => self.play.enter(self.view),
            View::Design | View::Graph | View::Seeds => {}
        }
        self.view = view;
    }

    /// Begins a game that plays itself.
    pub fn demonstrate(&mut self, wanted: Demonstration) {
        if matches!(wanted, Demonstration::ShortestWin) && self.play.later_floor().is_some() {
            self.play.solve_later_floor();
            return;
        }
        if self.view == View::Play {
            self.show(self.play.came_from);
        }
        self.show(View::Play);
        self.play.demonstration = Some(wanted);
    }

    /// Shows all of the graph and of the rooms, and if they are in view, all of the map.
    pub fn fit(&mut self, size: Size) {
        let is_graph_in_view = self.view != View::Graph || self.graph.is_fitted();
        self.canvas
            .fit(is_graph_in_view && self.canvas.camera.is_on_a_part(size));
        self.graph.fit();
    }

    /// Goes to Design, unless the view is one that edits.
    pub fn show_editing(&mut self) {
        if !self.view.is_for_editing() {
            self.show(View::Design);
        }
    }

    /// Ends sweeps and frees pictures, for as long as the tab is hidden.
    pub fn rest(&mut self) {
        self.canvas.rest();
        self.overlays.rest();
        self.rule.rest();
        self.rule_marks.rest();
        self.grow.rest();
        self.seeds.rest();
        self.play.rest();
    }

    /// The facts that the views know. The rest are left at their defaults.
    pub fn facts(&self, level: &Level) -> ViewFacts {
        ViewFacts {
            view: self.view,
            overlays: self.overlays.shown().into_iter().collect(),
            shows_seeds_graph: self.graph.shows_seed,
            is_growth_running: self.grow.is_running(),
            is_choosing_cell: self.grow.is_choosing,
            last_cell: self.canvas.last_cell(),
            has_moves: self.play.moves().is_some(),
            may_sweep: self.seeds.has_consent || Live::is_small(level),
            ..ViewFacts::default()
        }
    }

    pub fn wants_timeline(&self) -> bool {
        match self.view {
            View::Design | View::Graph => self.overlays.has(Overlay::Growth),
            View::Grow => true,
            View::Seeds | View::Play => false,
        }
    }

    /// What the status bar says in a view without tools.
    pub fn advice(&self) -> Option<&'static str> {
        match self.view {
            View::Design | View::Graph | View::Grow => None,
            View::Seeds => Some(self.seeds.advice()),
            View::Play => Some(""),
        }
    }

    /// Brings a cell into view and draws the eye to it.
    pub fn show_place(&mut self, cell: Cell, now: f64) {
        if !self.view.has_canvas() {
            self.show(View::Design);
        }
        self.canvas.camera.reveal(cell);
        self.canvas.beacon = Some((cell, now));
    }

    /// Shows growth, held at a position.
    pub fn rewind_to(&mut self, position: usize) {
        self.show(View::Grow);
        self.grow.hold_at(position);
    }

    /// The error is a sentence that says why there is nowhere to go.
    pub fn move_timeline(&mut self, timeline: &Timeline, step: TimelineMove) -> Result<(), String> {
        self.grow.make_move(timeline, step)?;
        if !self.grow.is_choosing
            && let Some(cell) = self.grow.focus(timeline)
        {
            self.canvas.camera.keep_in_view(cell);
        }
        Ok(())
    }

    /// The error is a sentence that says why there is nowhere to go.
    pub fn run_until(&mut self, timeline: &Timeline, cell: Cell) -> Result<(), String> {
        self.grow.run_until(timeline, cell)
    }

    /// Takes away what Esc takes away from the map.
    pub fn back(&mut self) {
        self.overlays.highlight = None;
        self.evidence = None;
        self.canvas.beacon = None;
        self.grow.is_choosing = false;
        self.play.forget_route();
    }

    /// Queues what the pointer does on the map. It is called before drawing, so that a dab shows
    /// in its own frame.
    pub fn read_pointer(&mut self, ctx: &egui::Context, cx: &ViewContext) {
        let was_pressed = self.canvas.read_pointer(ctx, cx);
        if was_pressed {
            self.grow.pause();
        }
    }

    /// Draws the view in all the room that is left.
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        if self.view == View::Grow {
            self.grow.transport_ui(ui, cx);
        }
        if self.view == View::Graph {
            self.graph.pane_ui(ui, cx);
        }
        if self.view.has_canvas() {
            let are_overlays_drawn = self.shows_whole_layout(cx);
            self.overlays.legend_ui(ui, cx, are_overlays_drawn);
        }
        CentralPanel::no_frame().show(ui, |ui| match self.view {
            View::Design | View::Graph | View::Grow => self.map_ui(ui, cx),
            View::Seeds => {
                let camera = &mut self.canvas.camera;
                camera.without_subject(|camera| self.seeds.ui(ui, cx, camera));
            }
            View::Play => self.play.ui(ui, cx),
        });
    }
}
