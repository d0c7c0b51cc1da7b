//! The bar at the bottom: the cell under the pointer, the level's figures, the tool's keys and the zoom.

use egui::{RichText, Ui};

use crate::condition::Metric;
use crate::document::{Picked, Tool};
use crate::editor::commands::Command;
use crate::editor::{Editor, View, icons, widgets};
use crate::layout::CellKind;
use crate::level::{Paint, ShapeKind};
use crate::words::count;

pub fn bar_ui(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        widgets::sides(ui, |ui| {
            if editor.view != View::Play {
                let percent = editor.canvas.camera.percent();
                let zoom = egui::Button::new(format!("{percent:.*}%", usize::from(percent < 10.0)))
                    .frame_when_inactive(false);
                editor.bind(ui.add(zoom).accessible_name("Zoom"), Command::Fit);
            }
            if let Some(progress) = editor.files.exporting.progress() {
                if widgets::small_icon_button(ui, icons::CROSS, "Cancel the export") {
                    progress.cancel();
                }
                widgets::progress(ui, progress.fraction(), 110.0);
                ui.label("Exporting");
            }
            editor.files.activity().map(|activity| ui.label(activity));
            widgets::rest(ui, |ui| {
                ui.label(facts(editor).join("  ·  "));
                ui.add_space(10.0);
                widgets::line(ui, RichText::new(advice(editor)).weak());
            });
        });
    });
}

fn facts(editor: &Editor) -> Vec<String> {
    let (level, derived) = (editor.level(), editor.live.derived());
    let pointed = editor
        .canvas
        .pointed_cell()
        .filter(|_| editor.is_drawing())
        .and_then(|cell| Some((cell, level.paint.get(cell)?)));
    let mut facts = vec![match (pointed, &derived) {
        (Some((cell, paint)), Some(derived)) => {
            let layout = derived.report.layout();
            let room = layout
                .room_at(cell)
                .map(|room| format!(" in {}", widgets::brief(&room.name())))
                .unwrap_or_default();
            match (paint, layout.kind(cell)) {
                (Paint::Blank, CellKind::Wall) => format!("{cell} Blank, left as wall"),
                (Paint::Blank, kind) => format!("{cell} {}{room}", kind.name()),
                (_, kind) => format!("{cell} painted {}{room}", kind.name()),
            }
        }
        _ => level.size().to_string(),
    }];
    for (metric, noun) in [
        (Metric::Rooms, "room"),
        (Metric::Doors, "door"),
        (Metric::Suites, "suite"),
    ] {
        facts.extend(
            derived
                .as_ref()
                .map(|derived| count(derived.report.metrics[metric].unwrap_or(0), noun)),
        );
    }
    let halls = derived.map_or(0, |derived| {
        derived.report.layout().room_count() - derived.report.layout().listed_count()
    });
    if halls > 0 {
        facts[1] += &format!(" ({})", count(halls, "hall"));
    }
    facts
}

fn advice(editor: &Editor) -> &'static str {
    let desk = &editor.desk;
    match (editor.view, desk.tool) {
        (View::Play, _) => "",
        (View::Seeds, _) => editor.workbench.advice(),
        _ if editor.grow.is_choosing => "Click the cell to run to",
        _ if desk.is_pasting() => {
            "Click to put it down · Shift-click for more · right-click cancels"
        }
        _ if desk.ranging => "Drag out the rectangle that the room may float in",
        (_, Tool::Brush | Tool::Line) => {
            "Drag to paint · Shift-click for a line · right button erases · Alt-click picks"
        }
        (_, Tool::Eraser) => "Drag to leave cells to the seed · Shift-click for a line",
        (_, Tool::Shape) => "Drag out a shape · right button erases",
        (_, Tool::Fill) => "Click to fill · right button erases",
        (_, Tool::Pick) => "Click to take a cell's paint",
        (_, Tool::Select | Tool::Wand) => {
            "Shift adds · right button takes away · drag the selection to move it"
        }
        (_, Tool::Room)
            if desk.room_kind == ShapeKind::Painted && matches!(desk.picked, Picked::Room(_)) =>
        {
            "Drag to paint the room · right button erases · Shift starts another"
        }
        (_, Tool::Room) => {
            "Click to drop or pick · drag to move or size · Shift drops inside another · right-click deletes"
        }
        (_, Tool::Door) => {
            "Click a door to edit, drag to pin · click a border to add one · right-click seals"
        }
        (_, Tool::Marker) => "Click to place or pick · drag to move · right-click deletes",
        (_, Tool::Why) => "Click to keep the answer · right-click lets go",
    }
}
