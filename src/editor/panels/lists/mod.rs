//! The tables of rooms, links, door overrides and markers, and which of them is in front.

mod rows;
mod table;

use egui::Ui;
use rustc_hash::FxHashMap;

use crate::editor::commands::{Command, ViewContext};
use crate::editor::widgets::{self, style};
use hedgerow_core::level::{Level, MarkerKind};
use hedgerow_document::document::{Picked, Tool};
use rows::MarkerRow;
use table::Table;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ListTab {
    #[default]
    Rooms,
    Links,
    Doors,
    Markers,
}

/// All the words of one table.
struct Wording {
    title: &'static str,
    tip: &'static str,
    headings: [&'static str; 3],
    when_empty: &'static str,
    add_first: &'static str,
}

impl ListTab {
    const ALL: [ListTab; 4] = [
        ListTab::Rooms,
        ListTab::Links,
        ListTab::Doors,
        ListTab::Markers,
    ];

    pub fn of_tool(tool: Tool) -> Option<ListTab> {
        ListTab::ALL.into_iter().find(|tab| tab.tool() == tool)
    }

    fn tool(self) -> Tool {
        match self {
            ListTab::Rooms => Tool::Room,
            ListTab::Links => Tool::Link,
            ListTab::Doors => Tool::Door,
            ListTab::Markers => Tool::Marker,
        }
    }

    fn wording(self) -> Wording {
        match self {
            ListTab::Rooms => Wording {
                title: "Rooms",
                tip: "The listed rooms, in the order of building: drag a row to move it. Other floor is halls.",
                headings: ["Room", "Shape", "Cells"],
                when_empty: "No rooms yet. Drop one on Blank or Floor.",
                add_first: "Drop a room",
            },
            ListTab::Links => Wording {
                title: "Links",
                tip: "Which room leads to which, on every seed.",
                headings: ["Link", "Door", "Length"],
                when_empty: "No links yet. Linked rooms are joined on every seed, wherever they land.",
                add_first: "Link rooms",
            },
            ListTab::Doors => Wording {
                title: "Doors",
                tip: "The doors that you have set. The seed decides the rest.",
                headings: ["Place", "Kind", "State"],
                when_empty: "The seed decides every door so far.",
                add_first: "Set a door",
            },
            ListTab::Markers => Wording {
                title: "Markers",
                tip: "The start, the exit, keys and things, by type, and the patches of ground.",
                headings: ["Marker", "Place", "Count"],
                when_empty: "No markers yet.",
                add_first: "Place a marker",
            },
        }
    }

    fn count(self, level: &Level) -> usize {
        match self {
            ListTab::Rooms => level.graph.rooms.len(),
            ListTab::Links => level.graph.links.len(),
            ListTab::Doors => level.graph.doors.len(),
            ListTab::Markers => level.graph.markers.len() + level.graph.patches.len(),
        }
    }
}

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
            .filter(|&tab| !cx.is_draft() || tab == ListTab::Markers);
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
            lists: self,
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
            Picked::Link(_) => ListTab::Links,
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
