//! The tables of rooms, links, door overrides and markers, and which of them is in front.

mod rows;
mod tab;
mod table;

use egui::Ui;
use rustc_hash::FxHashMap;

use crate::editor::commands::{Command, ViewContext};
use crate::editor::widgets::{self, style};
use hedgerow_core::level::{Level, MarkerKind};
use hedgerow_document::document::Picked;
use rows::MarkerRow;
pub use tab::ListTab;
use table::Table;

/// A group with more markers than this begins folded.
const MOST_UNFOLDED: usize = 6;

#[derive(Default)]
pub struct Lists {
    pub tab: ListTab,
    /// What was picked when a table last scrolled to it.
    scrolled_to: Picked,
    /// The kinds whose groups the user has folded, or unfolded.
    unfolded: FxHashMap<MarkerKind, bool>,
    /// The rows of markers, with the level that they were made for.
    marker_rows: Option<(Level, Vec<MarkerRow>)>,
}

impl Lists {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let level = cx.level();
        let is_newly_picked = self.follow_picked(cx);
        if cx.is_draft() {
            self.tab = ListTab::Markers;
        }
        let offered = ListTab::ALL
            .into_iter()
            .filter(|&tab| !cx.is_draft() || tab == ListTab::Markers)
            .filter(|&tab| cx.pattern().is_none() || tab != ListTab::Doors);
        let tabs = offered.map(|tab| (tab, tab.wording().title.to_owned(), tab.wording().tip));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            widgets::tabs(ui, &mut self.tab, tabs);
        });
        if self.tab.count(level) == 0 {
            let wording = self.tab.wording();
            widgets::hint(ui, wording.when_empty);
            cx.button_ui(ui, Command::Tool(self.tab.tool()), wording.add_first);
            return;
        }
        let marker_rows = match self.marker_rows.take() {
            Some((old, rows))
                if old.graph.markers == level.graph.markers
                    && old.graph.patches == level.graph.patches =>
            {
                rows
            }
            _ => rows::marker_rows(level, |kind, markers| self.is_unfolded(kind, markers)),
        };
        let derived = cx.derived();
        let table = Table {
            cx,
            tab: self.tab,
            is_unfolded: &|kind, markers| self.is_unfolded(kind, markers),
            marker_rows: &marker_rows,
            generated: derived.as_ref().map(|derived| &derived.report.generated),
            painter: ui.painter().clone(),
            accent: style::good(ui),
        };
        match ui
            .push_id(self.tab, |ui| table.ui(ui, is_newly_picked))
            .inner
        {
            Some((kind, is_unfolded)) => {
                self.unfolded.insert(kind, is_unfolded);
            }
            None => self.marker_rows = Some((level.clone(), marker_rows)),
        }
    }

    fn is_unfolded(&self, kind: &MarkerKind, markers: usize) -> bool {
        self.unfolded
            .get(kind)
            .copied()
            .unwrap_or(markers <= MOST_UNFOLDED)
    }

    /// Brings forward the table of what has just been picked. Returns whether something has.
    fn follow_picked(&mut self, cx: &ViewContext) -> bool {
        let picked = &cx.tools().picked;
        if self.scrolled_to == *picked {
            return false;
        }
        self.scrolled_to = picked.clone();
        self.tab = match picked {
            Picked::Room(_) => ListTab::Rooms,
            Picked::Link(_) | Picked::Loop(_) => ListTab::Links,
            Picked::Door(_) => ListTab::Doors,
            Picked::Marker(_) | Picked::Patch(_) => ListTab::Markers,
            Picked::Kit(_) | Picked::Nothing => self.tab,
        };
        if let &Picked::Marker(index) = picked
            && let Some(marker) = cx.level().graph.markers.get(index)
        {
            self.unfolded.insert(marker.kind.clone(), true);
            self.marker_rows = None;
        }
        true
    }
}
