//! The tables of rooms, door overrides and markers.

use egui::{Align, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::inspector::{self, kinds};
use crate::document::edits::doors;
use crate::document::{Picked, Tool};
use crate::editor::commands::Command;
use crate::editor::{Editor, style, widgets};
use crate::grid::Cell;
use crate::layout::Generated;
use crate::level::RoomIndex;
use crate::level::{DoorKind, DoorPlace, Level, MarkerPlace};
use crate::words::{capitalised, number};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Rooms,
    Doors,
    Markers,
}

/// The place of the row that is being dragged.
struct Dragged(usize);

impl Tab {
    fn count(self, level: &Level) -> usize {
        [level.rooms.len(), level.doors.len(), level.markers.len()][self as usize]
    }

    fn tool(self) -> Tool {
        [Tool::Room, Tool::Door, Tool::Marker][self as usize]
    }

    fn headings(self) -> [&'static str; 3] {
        [
            ["Room", "Shape", "Cells"],
            ["Place", "Kind", "State"],
            ["Marker", "Place", "Count"],
        ][self as usize]
    }

    fn pick(self, level: &Level, row: usize) -> Picked {
        match self {
            Tab::Rooms => Picked::Room(level.rooms[row].id.clone()),
            Tab::Doors => Picked::Door(level.doors[row].place.clone()),
            Tab::Markers => Picked::Marker(row),
        }
    }

    /// A row's three texts, and whether something is wrong with it on this seed.
    fn texts(
        self,
        level: &Level,
        generated: Option<&Generated>,
        row: usize,
    ) -> ([String; 3], bool) {
        match self {
            Tab::Rooms => {
                let room = &level.rooms[row];
                let is_same = |generated: &&Generated| {
                    generated
                        .level
                        .rooms
                        .get(row)
                        .is_some_and(|old| old.id == room.id)
                };
                let built = generated
                    .filter(is_same)
                    .map(|generated| generated.built(RoomIndex::new(row)));
                let short = built.filter(|built| {
                    built.steps.is_empty()
                        || room.shape.grows() && built.steps.len() < built.asked as usize
                });
                let cells = built
                    .map(|built| number(built.steps.len()))
                    .unwrap_or_default();
                let cells = short.map_or_else(
                    || cells.clone(),
                    |built| format!("{cells}/{}", number(built.asked)),
                );
                (
                    [
                        room.label().to_string(),
                        capitalised(room.shape.kind().name()),
                        cells,
                    ],
                    short.is_some(),
                )
            }
            Tab::Doors => {
                let door = &level.doors[row];
                let is_stale = generated
                    .is_some_and(|generated| generated.stale_doors.binary_search(&row).is_ok());
                let place = match &door.place {
                    DoorPlace::Between(a, b) => {
                        format!(
                            "{}, {}",
                            kinds::room_label(level, a),
                            kinds::room_label(level, b)
                        )
                    }
                    DoorPlace::At(a, b) => format!("{a} {b}"),
                };
                let state = if is_stale {
                    "stale"
                } else if door.open {
                    "open"
                } else if matches!(door.kind, DoorKind::Archway | DoorKind::Sealed) {
                    ""
                } else {
                    "closed"
                };
                (
                    [place, capitalised(door.kind.name()), state.to_owned()],
                    is_stale,
                )
            }
            Tab::Markers => {
                let marker = &level.markers[row];
                let place = match &marker.place {
                    MarkerPlace::In(id) => kinds::room_label(level, id),
                    &MarkerPlace::At(x, y) => Cell::new(x, y).to_string(),
                };
                let is_lost = generated.is_some_and(|generated| {
                    generated.lost_markers.iter().any(|lost| lost.0 == row)
                });
                let count = if is_lost {
                    "lost".to_owned()
                } else {
                    number(marker.count)
                };
                (
                    [capitalised(&marker.kind.phrase().to_string()), place, count],
                    is_lost,
                )
            }
        }
    }
}

pub fn panel_ui(editor: &mut Editor, ui: &mut Ui) {
    let level = editor.document.level();
    let tabs = [
        (
            Tab::Rooms,
            "Rooms",
            "The listed rooms, in the order of building: drag a row to move it. Other floor is halls.",
        ),
        (
            Tab::Doors,
            "Set doors",
            "The doors that you have set. The seed decides the rest.",
        ),
        (
            Tab::Markers,
            "Markers",
            "The start, the exit, keys, rats and your own.",
        ),
    ];
    let tabs = tabs.map(|(tab, name, tip)| {
        (
            tab,
            if tab.count(level) < 100 {
                format!("{name} {}", tab.count(level))
            } else {
                name.into()
            },
            tip,
        )
    });
    ui.horizontal(|ui| widgets::tabs(ui, &mut editor.panels.list, tabs));
    let tab = editor.panels.list;
    if tab.count(level) > 0 {
        return ui
            .push_id(tab as usize, |ui| table_ui(editor, ui, tab))
            .inner;
    }
    let empty = [
        "No rooms yet. Drop one on Blank or Floor.",
        "The seed decides every door so far.",
        "No markers yet.",
    ];
    widgets::hint(ui, empty[tab as usize]);
    editor.button_ui(
        ui,
        Command::Tool(tab.tool()),
        ["Drop a room", "Set a door", "Place a marker"][tab as usize],
    );
}

fn table_ui(editor: &mut Editor, ui: &mut Ui, tab: Tab) {
    let (level, derived, picked) = (
        editor.level().clone(),
        editor.live.derived(),
        editor.desk.picked.clone(),
    );
    let generated = derived.as_ref().map(|derived| &derived.report.generated);
    let (painter, warning, accent) = (
        ui.painter().clone(),
        ui.visuals().warn_fg_color,
        style::good(ui),
    );
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut table = TableBuilder::new(ui)
        .striped(true)
        .sense(Sense::CLICK | Sense::DRAG)
        .drag_to_scroll(egui::scroll_area::DragScroll::Never);
    table = table
        .cell_layout(Layout::left_to_right(Align::Center))
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    table = table
        .column(Column::remainder().clip(true))
        .column(Column::exact(if tab == Tab::Markers { 84.0 } else { 56.0 }))
        .column(Column::exact(48.0));
    if std::mem::replace(&mut editor.panels.scrolled_to, picked.clone()) != picked
        && let Some(row) = (0..tab.count(&level)).find(|&row| tab.pick(&level, row) == picked)
    {
        table = table.scroll_to_row(row, None).animate_scrolling(false);
    }
    let heading = |mut row: egui_extras::TableRow| {
        tab.headings().into_iter().for_each(|heading| {
            drop(row.col(|ui| drop(ui.label(RichText::new(heading).small().weak()))))
        });
    };
    table.header(16.0, heading).body(|body| {
        body.rows(20.0, tab.count(&level), |mut row| {
            let index = row.index();
            let (texts, is_wrong) = tab.texts(&level, generated, index);
            row.set_selected(tab.pick(&level, index) == picked);
            for (column, text) in texts.iter().enumerate() {
                row.col(|ui| {
                    if (tab, column) == (Tab::Rooms, 0) {
                        widgets::swatch(ui, style::hue(index));
                    }
                    let text = RichText::new(widgets::brief(text));
                    ui.add(
                        egui::Label::new(if is_wrong && column == 2 {
                            text.color(warning)
                        } else {
                            text
                        })
                        .truncate()
                        .show_tooltip_when_elided(false),
                    );
                });
            }
            let response = row.response();
            if response.clicked() || response.drag_started() {
                pick(
                    editor,
                    tab,
                    tab.pick(&level, index),
                    generated,
                    response.double_clicked(),
                );
            }
            if tab != Tab::Doors {
                response.dnd_set_drag_payload(Dragged(index));
            }
            if let Some(from) = response
                .dnd_hover_payload::<Dragged>()
                .filter(|from| from.0 != index)
            {
                let y = if from.0 < index {
                    response.rect.bottom()
                } else {
                    response.rect.top()
                };
                painter.hline(response.rect.x_range(), y - 1.0, (2.0, accent));
            }
            response
                .dnd_release_payload::<Dragged>()
                .into_iter()
                .for_each(|from| reorder(editor, tab, from.0, index));
        });
    });
}

fn pick(
    editor: &mut Editor,
    tab: Tab,
    picked: Picked,
    generated: Option<&Generated>,
    is_sought: bool,
) {
    let place = generated.and_then(|generated| match &picked {
        Picked::Room(id) => generated.built(generated.level.room_index(id)?).origin,
        Picked::Door(place) => doors::edge_of(generated, place)
            .or(place.edge())
            .map(|edge| edge.cell),
        Picked::Marker(index) => generated
            .layout
            .markers()
            .iter()
            .find(|marker| marker.index == *index)
            .map(|marker| marker.cell),
        Picked::Nothing => None,
    });
    editor.run(Command::Tool(tab.tool()));
    (editor.desk.picked, editor.panels.inspector.tab) = (picked, inspector::Tab::Picked);
    match place {
        Some(cell) if is_sought => editor.show_place(cell),
        Some(cell) => editor.canvas.camera.keep_in_view(cell),
        None => {}
    }
}

fn reorder(editor: &mut Editor, tab: Tab, from: usize, to: usize) {
    match tab {
        _ if from.max(to) >= tab.count(editor.level()) => {}
        Tab::Rooms => drop(editor.edit("Reorder rooms", |level| level.rooms.shift(from, to))),
        Tab::Markers => {
            editor.edit("Reorder markers", |level| level.markers.shift(from, to));
            editor.desk.picked = Picked::Marker(to);
        }
        Tab::Doors => {}
    }
}
