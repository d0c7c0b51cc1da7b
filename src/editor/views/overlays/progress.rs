//! The Progress overlay: the rooms by what must be held to reach them, and the shortest win.

use egui::{Color32, Label, RichText, Ui};

use super::figures::MOST_DISCS;
use super::key::key_ui;
use crate::editor::commands::{Command, PlayCommand, ViewContext};
use crate::editor::views::middles::middles;
use crate::editor::widgets::Pen;
use crate::editor::widgets::style::{self, CHALK, INK};
use hedgerow_core::analysis::Stages;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{Layout, Node};
use hedgerow_document::live::{Latest, Live};

const OUT_OF_REACH: Color32 = style::rgb(0x6b7080);
const MOST_STAGES_LISTED: usize = 40;

#[derive(Default)]
pub struct ProgressOverlay {
    /// Its key is the serial of the layout.
    judged: Latest<u64, Judged>,
}

pub struct Judged {
    stages: Stages,
    tour: Vec<Cell>,
    /// How long the tour is, or why there is none.
    sentence: String,
}

fn colour_of(stage: Option<usize>) -> Color32 {
    stage.map_or(OUT_OF_REACH, style::hue)
}

fn sign_of(stage: Option<usize>) -> String {
    stage.map_or("×".to_owned(), |stage| (stage + 1).to_string())
}

impl ProgressOverlay {
    pub fn rest(&mut self) {
        self.judged.clear();
    }

    pub fn follow(&mut self, cx: &ViewContext) {
        let Some(derived) = cx.derived() else {
            return;
        };
        let is_small = Live::is_small(derived.report.level());
        self.judged
            .want_soon(cx.workers(), derived.serial, is_small, move |_, job| {
                let (tour, sentence) = match derived.report.way_to_win() {
                    Ok((walk, sentence)) => (walk.cells.clone(), sentence),
                    Err(sentence) => (Vec::new(), sentence),
                };
                let stages = Stages::of(&derived.report, &|| job.progress.is_cancelled())?;
                Some(Judged {
                    stages,
                    tour,
                    sentence,
                })
            });
    }

    pub fn judged(&self, cx: &ViewContext) -> Option<&Judged> {
        self.judged.get(&cx.derived()?.serial)
    }

    pub fn legend_ui(&self, ui: &mut Ui, cx: &ViewContext) {
        let Some(judged) = self.judged(cx) else {
            return;
        };
        let names = judged
            .stages
            .names
            .iter()
            .take(MOST_STAGES_LISTED)
            .enumerate();
        let rows = names.map(|(stage, name)| (Some(stage), name.as_str()));
        for (stage, name) in rows.chain([(None, "Cannot be reached")]) {
            ui.horizontal_top(|ui| key_ui(ui, colour_of(stage), &sign_of(stage), name));
        }
        ui.add(Label::new(RichText::new(&judged.sentence).small()).wrap());
        if !judged.tour.is_empty() {
            cx.button_ui(ui, Command::Play(PlayCommand::Solve), "Solve");
        }
    }
}

impl Judged {
    pub fn colour(&self, node: Node) -> Option<Color32> {
        (node != Node::WALL).then(|| colour_of(self.stages.of_node(node)))
    }

    pub fn paint(&self, pen: &Pen, layout: &Layout) {
        pen.walk(&self.tour, CHALK);
        let middles = middles(layout, pen.cells_from(3.0));
        let rooms = middles
            .iter()
            .filter(|&(&node, _)| layout.listed(node).is_some() || layout.links().is_empty());
        for (&node, &cell) in rooms.take(MOST_DISCS) {
            let stage = self.stages.of_node(node);
            // At the room's left wall, since its name and its markers are often in the middle.
            let leftwards = (0..cell.x).rev().map(|x| Cell::new(x, cell.y));
            let own = leftwards.take_while(|&cell| layout.node_at(cell) == node);
            let at = pen.lens.screen_from_cell(own.last().unwrap_or(cell));
            pen.dot(at, 8.0, colour_of(stage));
            pen.letters(at, &sign_of(stage), 11.0, INK);
        }
    }
}
