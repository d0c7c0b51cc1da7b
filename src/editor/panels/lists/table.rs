//! Draws one table.
//!
//! A click on a row picks it, and a drag moves it in the level's list. Only the rows in view are
//! drawn, so a list can be of any length.

use egui::scroll_area::DragScroll;
use egui::style::ScrollAnimation;
use egui::{
    Align, Color32, DragAndDrop, Label, Layout, Painter, Response, RichText, Sense, Ui, vec2,
};
use egui_extras::{Column, TableBuilder, TableRow};

use super::rows::{self, MarkerRow};
use super::tab::ListTab;
use crate::editor::commands::{Action, Command, ViewContext};
use crate::editor::views::markers;
use crate::editor::widgets::{self, icons, style};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Generated;
use hedgerow_core::level::MarkerKind;
use hedgerow_core::words::number;
use hedgerow_document::document::edits::{doors, links, plan};
use hedgerow_document::document::{How, LinkId, Picked, Tool};

const ROW_HEIGHT: f32 = 20.0;
/// How many points a dragged row scrolls in a second, for each point that it is into the edge.
const SCROLL_SPEED: f32 = 20.0;
const MOST_TOOLTIP_LETTERS: usize = 1000;

/// The place in the level's list of the item that is being dragged.
struct DraggedRow(usize);

/// One table, for one frame.
pub struct Table<'a> {
    pub cx: &'a ViewContext<'a>,
    pub tab: ListTab,
    /// Whether the group of a kind, with this many markers, shows its rows.
    pub is_unfolded: &'a dyn Fn(&MarkerKind, usize) -> bool,
    pub marker_rows: &'a [MarkerRow],
    pub generated: Option<&'a Generated>,
    /// These draw the line where a dragged row would land.
    pub painter: Painter,
    pub accent: Color32,
}

impl Table<'_> {
    /// Returns the kind of marker whose group is clicked, and whether that is now unfolded.
    pub fn ui(&self, ui: &mut Ui, reveals_picked: bool) -> Option<(MarkerKind, bool)> {
        ui.spacing_mut().item_spacing.y = 0.0;
        // The shapes of rooms and the counts of markers may have a chance after them.
        let (detail_width, outcome_width) = match self.tab {
            ListTab::Rooms => (76.0, 54.0),
            ListTab::Markers => ((0.28 * ui.available_width()).max(70.0), 60.0),
            ListTab::Links | ListTab::Doors => (58.0, 44.0),
        };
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
            .column(Column::exact(outcome_width));
        let rows = match self.tab {
            ListTab::Markers => self.marker_rows.len(),
            tab => tab.count(self.cx.level()),
        };
        if reveals_picked && let Some(row) = (0..rows).find(|&row| self.is_picked(row)) {
            table = table.scroll_to_row(row, None);
        }
        let mut folded = None;
        table
            .header(16.0, |row| self.headings_ui(row))
            .body(|mut body| {
                scroll_with_dragged_row(body.ui_mut());
                body.rows(ROW_HEIGHT, rows, |row| match self.marker_row(row.index()) {
                    Some(MarkerRow::Heading(kind, markers)) => {
                        folded = self.group_ui(row, kind, *markers).or(folded.take());
                    }
                    Some(MarkerRow::Marker { .. } | MarkerRow::Patch(_)) | None => self.row_ui(row),
                });
            });
        folded
    }

    fn marker_row(&self, row: usize) -> Option<&MarkerRow> {
        self.marker_rows
            .get(row)
            .filter(|_| self.tab == ListTab::Markers)
    }

    fn item(&self, row: usize) -> Picked {
        let level = self.cx.level();
        match (self.tab, self.marker_row(row)) {
            (ListTab::Rooms, _) => Picked::Room(level.graph.rooms[row].id.clone()),
            (ListTab::Links, _) => match row.checked_sub(level.graph.links.len()) {
                Some(index) => Picked::Loop(index),
                None => Picked::Link(LinkId::of(&level.graph, row)),
            },
            (ListTab::Doors, _) => Picked::Door(level.graph.doors[row].place.clone()),
            (ListTab::Markers, Some(&MarkerRow::Marker { index, .. })) => Picked::Marker(index),
            (ListTab::Markers, Some(&MarkerRow::Patch(index))) => Picked::Patch(index),
            (ListTab::Markers, Some(MarkerRow::Heading(..)) | None) => Picked::Nothing,
        }
    }

    fn is_picked(&self, row: usize) -> bool {
        let graph = &self.cx.level().graph;
        match (self.tab, &self.cx.tools().picked) {
            (ListTab::Links, Picked::Link(id)) => id.is_at(graph, row),
            (ListTab::Links, Picked::Loop(index)) => row == graph.links.len() + index,
            (ListTab::Links, _) | (_, Picked::Nothing) => false,
            (_, picked) => self.item(row) == *picked,
        }
    }

    fn headings_ui(&self, mut row: TableRow) {
        for heading in self.tab.wording().headings {
            row.col(|ui| {
                ui.label(RichText::new(heading).small().weak());
            });
        }
    }

    fn group_ui(
        &self,
        mut row: TableRow,
        kind: &MarkerKind,
        markers: usize,
    ) -> Option<(MarkerKind, bool)> {
        let is_unfolded = (self.is_unfolded)(kind, markers);
        row.col(|ui| {
            self.picture_ui(ui, kind);
            cell_ui(ui, &rows::marker_name(kind), false);
        });
        row.col(|ui| {
            ui.weak(format!("{} listed", number(markers)));
        });
        row.col(|ui| {
            let icon = if is_unfolded {
                icons::UNFOLDED
            } else {
                icons::FOLDED
            };
            widgets::icon(ui, icon, ui.visuals().weak_text_color());
        });
        row.response()
            .clicked()
            .then(|| (kind.clone(), !is_unfolded))
    }

    fn picture_ui(&self, ui: &mut Ui, kind: &MarkerKind) {
        let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
        markers::paint_kind(ui.painter(), self.cx, kind, rect.expand(1.0));
    }

    fn ground_ui(&self, ui: &mut Ui, name: &str) {
        let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
        let kit = self.cx.kit();
        if let Some(ground) = kit.ground_index(name) {
            let (red, green, blue) = kit.ground(ground).colour;
            let colour = egui::Color32::from_rgb(red, green, blue);
            ui.painter().rect_filled(rect.shrink(2.0), 2, colour);
        }
    }

    fn row_ui(&self, mut row: TableRow) {
        let level = self.cx.level();
        let place = row.index();
        let item = self.item(place);
        let texts = match item {
            Picked::Room(_) => rows::room(level, self.generated, place),
            Picked::Link(_) => rows::link(level, self.generated, place),
            Picked::Loop(index) => rows::loops(level, self.generated, index),
            Picked::Door(_) => rows::door(level, self.generated, place),
            Picked::Marker(index) => rows::marker(level, self.generated, index),
            Picked::Patch(index) => rows::patch(level, index),
            Picked::Kit(_) | Picked::Nothing => return,
        };
        row.set_selected(self.is_picked(place));
        row.col(|ui| {
            match self.marker_row(place) {
                Some(MarkerRow::Marker {
                    is_in_group: true, ..
                }) => ui.add_space(30.0),
                Some(&MarkerRow::Marker { index, .. }) => {
                    self.picture_ui(ui, &level.graph.markers[index].kind)
                }
                Some(&MarkerRow::Patch(index)) => {
                    self.ground_ui(ui, &level.graph.patches[index].ground)
                }
                None if self.tab == ListTab::Rooms => {
                    // The map colours a room by its place among the seed's.
                    let made = self
                        .generated
                        .and_then(|generated| rows::rooms_of_row(level, generated, place));
                    let first = made.and_then(|rooms| rooms.first().copied());
                    widgets::swatch(ui, style::hue(first.map_or(place, |room| room.index())));
                }
                Some(MarkerRow::Heading(..)) | None => {}
            }
            cell_ui(ui, &texts.name, false);
        });
        row.col(|ui| cell_ui(ui, &texts.detail, false));
        row.col(|ui| cell_ui(ui, &texts.outcome, texts.is_wrong));
        let response = row.response();
        match item {
            Picked::Room(_) | Picked::Link(_) => self.follow_drag(&response, place),
            Picked::Marker(index) => self.follow_drag(&response, index),
            _ => {}
        }
        if response.clicked() || response.drag_started() {
            self.pick(item, response.double_clicked());
        }
    }

    /// `is_sought` also draws the eye to its place.
    fn pick(&self, item: Picked, is_sought: bool) {
        let place = self
            .generated
            .and_then(|generated| place_of(&item, generated));
        // The link tool works with rooms too, and stays in hand.
        if self.tab != ListTab::Rooms || self.cx.tools().tool != Tool::Link {
            self.cx.run(Command::Tool(self.tab.tool()));
        }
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
            ListTab::Rooms => cx.edit("Reorder rooms", move |level| {
                if from.max(to) < level.graph.rooms.len() {
                    level.graph.rooms.shift(from, to);
                }
            }),
            ListTab::Markers => cx.edit_and_pick("Reorder markers", How::Commit, move |level| {
                if from.max(to) >= level.graph.markers.len() {
                    return Picked::Nothing;
                }
                level.graph.markers.shift(from, to);
                Picked::Marker(to)
            }),
            ListTab::Links => cx.edit_and_pick("Reorder links", How::Commit, move |level| {
                plan::shift_link(level, from, to)
            }),
            ListTab::Doors => {}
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
        Picked::Room(id) => {
            generated
                .built(*generated.rooms_made_of(id).first()?)
                .origin
        }
        Picked::Door(place) => {
            let edge = doors::edge_of(generated, place).or(place.edge())?;
            Some(edge.cell)
        }
        Picked::Marker(index) => {
            let markers = generated.layout.markers();
            let drawn = markers.iter().find(|marker| marker.index == *index)?;
            Some(drawn.cell)
        }
        Picked::Link(_) | Picked::Loop(_) => {
            let placed = &generated.layout.links()[*links::made_of(generated, item).first()?];
            placed
                .cells
                .first()
                .copied()
                .or(generated.built(placed.rooms[0]).origin)
        }
        Picked::Patch(_) | Picked::Kit(_) | Picked::Nothing => None,
    }
}
