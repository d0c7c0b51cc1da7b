//! The bar at the bottom: whether the seed fails, the cell under the pointer, the level's figures,
//! the tool's keys, work on files and the zoom.

use egui::{Button, RichText, Ui};

use super::drawer::level_faults;
use super::shape_form;
use crate::editor::commands::{Action, Command, FileCommand, View, ViewContext, ZoomCommand};
use crate::editor::views::Views;
use crate::editor::widgets::{self, icons};
use hedgerow_core::analysis::{Report, RoomCount};
use hedgerow_core::condition::Metric;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{CellKind, Layout};
use hedgerow_core::level::{Level, Paint};
use hedgerow_core::words::{capitalised, count};
use hedgerow_document::document::{Aim, Picked, TileMode, Tool, Tools};

pub fn bar_ui(ui: &mut Ui, cx: &ViewContext, views: &Views, is_opening: bool) {
    ui.horizontal(|ui| {
        widgets::sides(ui, |ui| {
            if cx.facts.view != View::Play {
                zoom_ui(ui, cx, views.canvas.camera.percent());
            }
            storage_ui(ui, cx);
            activity_ui(ui, cx, is_opening);
            widgets::rest(ui, |ui| {
                if views.play.later_floor().is_none() && cx.open.drafted().is_none() {
                    verdict_ui(ui, cx);
                }
                ui.label(facts(cx, views).join("  ·  "));
                ui.add_space(10.0);
                widgets::line(ui, RichText::new(advice(cx, views)).weak());
            });
        });
    });
}

/// Says that the level or its seed fails, and on hover why. It takes no space while all is well.
fn verdict_ui(ui: &mut Ui, cx: &ViewContext) {
    let Some(derived) = cx.derived() else {
        return;
    };
    let faults = level_faults(ui, cx);
    let (text, why) = if let Some(flaw) = derived.first_flaw() {
        ("This seed fails", flaw.message.clone())
    } else if let Some(&check) = derived.seed_verdict.failed_checks.first() {
        let check = widgets::brief(&derived.report.level().checks[check]);
        (
            "This seed fails",
            format!("The check {check} does not hold."),
        )
    } else if let Some(fault) = faults.first() {
        ("The level has problems", capitalised(&fault.cause))
    } else {
        return;
    };
    let colour = ui.visuals().error_fg_color;
    widgets::icon(ui, icons::WARNING, colour);
    ui.colored_label(colour, text).on_hover_text(why);
    ui.add_space(10.0);
}

fn zoom_ui(ui: &mut Ui, cx: &ViewContext, percent: f32) {
    let decimals = if percent < 10.0 { 1 } else { 0 };
    let zoom = Button::new(format!("{percent:.decimals$}%")).frame_when_inactive(false);
    cx.bind(
        ui.add(zoom).accessible_name("Zoom"),
        Command::Zoom(ZoomCommand::Fit),
    );
}

/// Says where work is kept, unless that is the user's own disk.
fn storage_ui(ui: &mut Ui, cx: &ViewContext) {
    let Some(storage) = cx.shell.storage() else {
        return;
    };
    let colour = ui.visuals().error_fg_color;
    let is_failing = storage.fault().is_some();
    let text = if is_failing {
        RichText::new("Your work is not being kept").color(colour)
    } else {
        RichText::new(format!("Kept in {}", storage.place()))
    };
    let button = ui.add(Button::new(text).frame_when_inactive(false));
    cx.bind(button, Command::File(FileCommand::StoredFiles));
    if is_failing {
        widgets::icon(ui, icons::WARNING, colour);
    }
}

fn activity_ui(ui: &mut Ui, cx: &ViewContext, is_opening: bool) {
    if let Some(progress) = cx.open.export_progress {
        if widgets::small_icon_button(ui, icons::CROSS, "Cancel the export") {
            cx.send(Action::CancelExport);
        }
        widgets::progress(ui, progress.fraction(), 110.0);
        ui.label("Exporting");
    }
    if let Some(activity) = cx.open.activity {
        ui.label(activity);
    } else if is_opening {
        ui.label("Opening…");
    }
}

fn facts(cx: &ViewContext, views: &Views) -> Vec<String> {
    if let Some(floor) = views.play.later_floor() {
        let name = widgets::brief(&floor.snapshot.name);
        return vec![if floor.place.file.as_deref() == cx.open.file.known_as() {
            format!("This level at depth {}", floor.snapshot.depth)
        } else {
            format!("A later floor: {name}")
        }];
    }
    let level = cx.level();
    let Some(derived) = cx.derived() else {
        return vec![level.size().to_string()];
    };
    let report = &derived.report;
    let pointed = views
        .canvas
        .pointed_cell()
        .filter(|_| cx.facts.view.has_canvas())
        .and_then(|cell| cell_fact(level, report.layout(), cell));
    vec![
        pointed.unwrap_or_else(|| level.size().to_string()),
        RoomCount::of(report.layout()).to_string(),
        counted(report, Metric::Doors, "door"),
        counted(report, Metric::Suites, "suite"),
    ]
}

/// None off the map.
fn cell_fact(level: &Level, layout: &Layout, cell: Cell) -> Option<String> {
    let paint = level.layers.paint.get(cell)?;
    let room = match layout.room_at(cell) {
        Some(room) => format!(" in {}", widgets::brief(&room.plain_name())),
        None => String::new(),
    };
    Some(match (paint, layout.kind(cell)) {
        (Paint::Blank, CellKind::Wall) => format!("{cell} Blank, left as wall"),
        (Paint::Blank, kind) => format!("{cell} {}{room}", kind.name()),
        (_, kind) => format!("{cell} painted {}{room}", kind.name()),
    })
}

fn counted(report: &Report, metric: Metric, noun: &str) -> String {
    count(report.metrics[metric].unwrap_or(0), noun)
}

fn advice(cx: &ViewContext, views: &Views) -> &'static str {
    let tools = cx.tools();
    if !cx.facts.view.has_canvas() {
        views.advice().unwrap_or_default()
    } else if cx.is_theme() {
        "Click a cell to see its rules, and then a tile to mend it"
    } else if cx.facts.is_choosing_cell {
        "Click the cell to run to"
    } else if tools.is_pasting() {
        "Click to put it down · Shift-click for more · right-click cancels"
    } else if !tools.traced_points().is_empty() {
        "Click for each point · double-click or right-click ends · Esc cancels"
    } else if let Some(aim) = &tools.aim {
        match aim {
            Aim::Lock(_) => "Click the door that it opens · Esc cancels",
            Aim::Prop(..) => "Click on the map to choose · Esc cancels",
        }
    } else if tools.ranging {
        "Drag out the rectangle that the room may float in"
    } else {
        tool_advice(tools)
    }
}

fn tool_advice(tools: &Tools) -> &'static str {
    let paints_room =
        shape_form::is_painted_by_hand(tools.room_kind) && matches!(tools.picked, Picked::Room(_));
    match tools.tool {
        Tool::Brush | Tool::Line => {
            "Drag to paint · Shift-click for a line · right button erases · Alt-click picks"
        }
        Tool::Eraser => "Drag to leave cells to the seed · Shift-click for a line",
        Tool::Shape => "Drag out a shape · right button erases",
        Tool::Fill => "Click to fill · right button erases",
        Tool::Pick => "Click to take a cell's paint",
        Tool::Select | Tool::Wand => {
            "Shift adds · right button takes away · drag the selection to move it"
        }
        Tool::Room if paints_room => {
            "Drag to paint the room · right button erases · Shift starts another"
        }
        Tool::Room => {
            "Click to drop or pick · drag to move or size · Shift drops inside another · right-click deletes"
        }
        Tool::Link => {
            "Drag from room to room, or to empty space for a new one · right-click a corridor to unlink"
        }
        Tool::Tile => match tools.tiles.mode {
            TileMode::Paint => {
                "Drag to paint tiles · right-click erases · Alt-click picks a tile and its layer"
            }
            TileMode::Erase => {
                "Drag to erase in the chosen layer: your own tiles, or else those of rules"
            }
            TileMode::Restore => "Drag to take back what you painted or erased in the chosen layer",
            TileMode::Pick => "Click to take a cell's uppermost tile, and go to its layer",
        },
        Tool::Door => {
            "Click a door to edit, drag to pin · click a border to add one · right-click seals"
        }
        Tool::Marker => "Click to place or pick · drag to move · right-click deletes",
        Tool::Zone => {
            "Click or drag to draw · drag a point, or a side's middle for a new one · right-click removes"
        }
        Tool::Wire => {
            "Drag from a marker to a door, a marker or a room · Shift only refers · right-click unwires"
        }
        Tool::Why => "Click to keep the answer · right-click lets go",
    }
}
