use egui::{Label, ScrollArea, Sense, Ui};

use crate::analysis::Warning;
use crate::document::Picked;
use crate::document::edits::doors;
use crate::editor::{Editor, icons, style, widgets};
use crate::level::Level;
use crate::words::{capitalised, number};

pub fn list_ui(editor: &mut Editor, ui: &mut Ui) {
    let Some(derived) = editor.live.derived() else {
        return;
    };
    let (warnings, level) = (&derived.report.warnings, derived.report.level());
    if warnings.is_empty() {
        ui.horizontal(|ui| {
            widgets::icon(ui, icons::TICK, style::good(ui));
            ui.label("No problems on this seed.");
        });
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (&warning, notice) in warnings.iter().zip(derived.notices()) {
            ui.horizontal_top(|ui| {
                widgets::icon(ui, icons::WARNING, ui.visuals().warn_fg_color);
                if let Warning::StaleDoor(door) = warning
                    && ui
                        .small_button("Remove")
                        .on_hover_text("Remove this override from the level.")
                        .clicked()
                {
                    editor.edit("Remove override", |now| {
                        doors::remove(now, &level.doors[door].place)
                    });
                }
                let line = ui.add(
                    Label::new(capitalised(&notice.message))
                        .wrap()
                        .sense(Sense::click()),
                );
                if line
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .on_hover_text(format!("{}: click to see the place.", notice.code))
                    .clicked()
                {
                    notice
                        .cell
                        .into_iter()
                        .for_each(|cell| editor.show_place(cell));
                    editor.desk.picked = culprit(warning, level);
                    editor.panels.inspector.tab = super::super::inspector::Tab::Picked;
                }
            });
        }
        if warnings.len() > derived.notices().len() {
            ui.weak(format!(
                "and {} more",
                number(warnings.len() - derived.notices().len())
            ));
        }
    });
}

fn culprit(warning: Warning, level: &Level) -> Picked {
    match warning {
        Warning::ShortRoom(room) => Picked::Room(level.rooms[room].id.clone()),
        Warning::StaleDoor(door) => Picked::Door(level.doors[door].place.clone()),
        Warning::LostMarker { marker, .. } => Picked::Marker(marker),
        Warning::Disconnected | Warning::Unsolvable => Picked::Nothing,
    }
}
