//! The tables of rooms, door overrides and markers.
//!
//! A click on a row picks it, and a drag moves it in the level's list. Only the rows in view are
//! drawn, so a list can be of any length.

use egui::scroll_area::DragScroll;
use egui::style::ScrollAnimation;
use egui::{
    Align, Color32, DragAndDrop, Label, Layout, Painter, Response, RichText, Sense, Ui, vec2,
};
use egui_extras::{Column, TableBuilder, TableRow};

use super::list_rows::{self, RowTexts};
use crate::document::edits::doors;
use crate::document::{How, Picked, Tool};
use crate::editor::commands::{Action, Command, ViewContext};
use crate::editor::widgets::{self, style};
use crate::grid::Cell;
use crate::layout::Generated;
use crate::level::Level;

const ROW_HEIGHT: f32 = 20.0;
/// How many points a dragged row scrolls in a second, for each point that it is into the edge.
const SCROLL_SPEED: f32 = 20.0;
const MOST_TOOLTIP_LETTERS: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Rooms,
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

impl Tab {
    const ALL: [Tab; 3] = [Tab::Rooms, Tab::Doors, Tab::Markers];

    pub fn of_tool(tool: Tool) -> Option<Tab> {
        Tab::ALL.into_iter().find(|tab| tab.tool() == tool)
    }

    fn tool(self) -> Tool {
        match self {
            Tab::Rooms => Tool::Room,
            Tab::Doors => Tool::Door,
            Tab::Markers => Tool::Marker,
        }
    }

    fn wording(self) -> Wording {
        match self {
            Tab::Rooms => Wording {
                title: "Rooms",
                tip: "The listed rooms, in the order of building: drag a row to move it. Other floor is halls.",
                headings: ["Room", "Shape", "Cells"],
                when_empty: "No rooms yet. Drop one on Blank or Floor.",
                add_first: "Drop a room",
            },
            Tab::Doors => Wording {
                title: "Set doors",
                tip: "The doors that you have set. The seed decides the rest.",
                headings: ["Place", "Kind", "State"],
                when_empty: "The seed decides every door so far.",
                add_first: "Set a door",
            },
            Tab::Markers => Wording {
                title: "Markers",
                tip: "The start, the exit, keys, rats and your own.",
                headings: ["Marker", "Place", "Count"],
                when_empty: "No markers yet.",
                add_first: "Place a marker",
            },
        }
    }

    /// Its title, with the number of rows where that fits.
    fn label(self, level: &Level) -> String {
        let title = self.wording().title;
        match self.count(level) {
            rows @ ..100 => format!("{title} {rows}"),
            _ => title.to_owned(),
        }
    }

    fn count(self, level: &Level) -> usize {
        match self {
            Tab::Rooms => level.rooms.len(),
            Tab::Doors => level.doors.len(),
            Tab::Markers => level.markers.len(),
        }
    }

    fn item(self, level: &Level, row: usize) -> Picked {
        match self {
            Tab::Rooms => Picked::Room(level.rooms[row].id.clone()),
            Tab::Doors => Picked::Door(level.doors[row].place.clone()),
            Tab::Markers => Picked::Marker(row),
        }
    }

    fn texts(self, level: &Level, generated: Option<&Generated>, row: usize) -> RowTexts {
        match self {
            Tab::Rooms => list_rows::room(level, generated, row),
            Tab::Doors => list_rows::door(level, generated, row),
            Tab::Markers => list_rows::marker(level, generated, row),
        }
    }
}

#[derive(Default)]
pub struct Lists {
    pub tab: Tab,
    /// What was picked when a table last scrolled to it.
    scrolled_to: Picked,
}

impl Lists {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let level = cx.level();
        let tabs = Tab::ALL.map(|tab| (tab, tab.label(level), tab.wording().tip));
        ui.horizontal(|ui| widgets::tabs(ui, &mut self.tab, tabs));
        if self.tab.count(level) == 0 {
            let wording = self.tab.wording();
            widgets::hint(ui, wording.when_empty);
            cx.button_ui(ui, Command::Tool(self.tab.tool()), wording.add_first);
            return;
        }
        let newly_picked = self.newly_picked_row(cx);
        let derived = cx.derived();
        let table = Table {
            cx,
            tab: self.tab,
            generated: derived.as_ref().map(|derived| &derived.report.generated),
            painter: ui.painter().clone(),
            accent: style::good(ui),
        };
        ui.push_id(self.tab, |ui| table.ui(ui, newly_picked));
    }

    fn newly_picked_row(&mut self, cx: &ViewContext) -> Option<usize> {
        let picked = &cx.tools().picked;
        if self.scrolled_to == *picked {
            return None;
        }
        self.scrolled_to = picked.clone();
        let level = cx.level();
        (0..self.tab.count(level)).find(|&row| self.tab.item(level, row) == *picked)
    }
}

/// The place of the row that is being dragged.
struct DraggedRow(usize);

/// One table, for one frame.
struct Table<'a> {
    cx: &'a ViewContext<'a>,
    tab: Tab,
    generated: Option<&'a Generated>,
    /// These draw the line where a dragged row would land.
    painter: Painter,
    accent: Color32,
}

impl Table<'_> {
    fn ui(&self, ui: &mut Ui, scroll_to: Option<usize>) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let detail_width = if self.tab == Tab::Markers { 84.0 } else { 56.0 };
        let mut table = TableBuilder::new(ui)
            .striped(true)
            .sense(Sense::CLICK | Sense::DRAG)
            .drag_to_scroll(DragScroll::Never)
            .animate_scrolling(false)
            .cell_layout(Layout::left_to_right(Align::Center))
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .column(Column::remainder().clip(true))
            .column(Column::exact(detail_width))
            .column(Column::exact(48.0));
        if let Some(row) = scroll_to {
            table = table.scroll_to_row(row, None);
        }
        let rows = self.tab.count(self.cx.level());
        table
            .header(16.0, |row| self.headings_ui(row))
            .body(|mut body| {
                scroll_with_dragged_row(body.ui_mut());
                body.rows(ROW_HEIGHT, rows, |row| self.row_ui(row));
            });
    }

    fn headings_ui(&self, mut row: TableRow) {
        for heading in self.tab.wording().headings {
            row.col(|ui| {
                ui.label(RichText::new(heading).small().weak());
            });
        }
    }

    fn row_ui(&self, mut row: TableRow) {
        let index = row.index();
        let item = self.tab.item(self.cx.level(), index);
        let texts = self.tab.texts(self.cx.level(), self.generated, index);
        row.set_selected(item == self.cx.tools().picked);
        row.col(|ui| {
            if self.tab == Tab::Rooms {
                widgets::swatch(ui, style::hue(index));
            }
            cell_ui(ui, &texts.name, false);
        });
        row.col(|ui| cell_ui(ui, &texts.detail, false));
        row.col(|ui| cell_ui(ui, &texts.outcome, texts.is_wrong));
        let response = row.response();
        if response.clicked() || response.drag_started() {
            self.pick(item, response.double_clicked());
        }
        if self.tab != Tab::Doors {
            self.follow_drag(&response, index);
        }
    }

    /// `is_sought` also draws the eye to its place.
    fn pick(&self, item: Picked, is_sought: bool) {
        let place = self
            .generated
            .and_then(|generated| place_of(&item, generated));
        self.cx.run(Command::Tool(self.tab.tool()));
        self.cx.send(Action::Pick(item));
        match place {
            Some(cell) if is_sought => self.cx.send(Action::ShowPlace(cell)),
            Some(cell) => self.cx.send(Action::KeepInView(cell)),
            None => {}
        }
    }

    fn follow_drag(&self, response: &Response, row: usize) {
        response.dnd_set_drag_payload(DraggedRow(row));
        if let Some(dragged) = response.dnd_hover_payload::<DraggedRow>()
            && dragged.0 != row
        {
            let rect = response.rect;
            let y = if dragged.0 < row {
                rect.bottom()
            } else {
                rect.top()
            };
            self.painter
                .hline(rect.x_range(), y - 1.0, (2.0, self.accent));
        }
        if let Some(dragged) = response.dnd_release_payload::<DraggedRow>() {
            self.reorder(dragged.0, row);
        }
    }

    fn reorder(&self, from: usize, to: usize) {
        let cx = self.cx;
        match self.tab {
            Tab::Rooms => cx.edit("Reorder rooms", move |level| {
                if from.max(to) < level.rooms.len() {
                    level.rooms.shift(from, to);
                }
            }),
            Tab::Markers => cx.edit_and_pick("Reorder markers", How::Commit, move |level| {
                if from.max(to) >= level.markers.len() {
                    return Picked::Nothing;
                }
                level.markers.shift(from, to);
                Picked::Marker(to)
            }),
            Tab::Doors => {}
        }
    }
}

/// One line of text. What is cut from it is in its tooltip.
fn cell_ui(ui: &mut Ui, text: &str, is_wrong: bool) {
    let brief = widgets::brief(text);
    let is_whole = brief == text;
    let mut shown = RichText::new(brief);
    if is_wrong {
        shown = shown.color(ui.visuals().warn_fg_color);
    }
    let label = Label::new(shown)
        .truncate()
        .show_tooltip_when_elided(is_whole);
    let response = ui.add(label);
    if !is_whole {
        let tip: String = text.chars().take(MOST_TOOLTIP_LETTERS).collect();
        response.on_hover_text(tip);
    }
}

/// Scrolls a table's body while a row is held near its top or its bottom, or beyond them.
fn scroll_with_dragged_row(body: &Ui) {
    if !DragAndDrop::has_payload_of_type::<DraggedRow>(body.ctx()) {
        return;
    }
    let Some(pointer) = body.ctx().pointer_latest_pos() else {
        return;
    };
    let view = body.clip_rect();
    let edge = ROW_HEIGHT.min(view.height() / 4.0);
    let above = (view.top() + edge - pointer.y).max(0.0);
    let below = (pointer.y - (view.bottom() - edge)).max(0.0);
    if above > 0.0 || below > 0.0 {
        let seconds = body.input(|input| input.stable_dt).min(0.1);
        let distance = (above - below) * SCROLL_SPEED * seconds;
        body.scroll_with_delta_animation(vec2(0.0, distance), ScrollAnimation::none());
        body.ctx().request_repaint();
    }
}

/// Where something is on this seed.
fn place_of(item: &Picked, generated: &Generated) -> Option<Cell> {
    match item {
        Picked::Room(id) => generated.built(generated.level.room_index(id)?).origin,
        Picked::Door(place) => {
            let edge = doors::edge_of(generated, place).or(place.edge())?;
            Some(edge.cell)
        }
        Picked::Marker(index) => {
            let markers = generated.layout.markers();
            let drawn = markers.iter().find(|marker| marker.index == *index)?;
            Some(drawn.cell)
        }
        Picked::Nothing => None,
    }
}
