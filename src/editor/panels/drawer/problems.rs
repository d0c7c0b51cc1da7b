//! What went wrong on this seed. A click on a problem shows its place and picks its culprit.

use egui::{CursorIcon, Label, ScrollArea, Sense, Ui};

use crate::analysis::{Notice, Report, Warning};
use crate::document::Picked;
use crate::document::edits::{doors, links};
use crate::editor::commands::{Action, Command, ViewContext};
use crate::editor::widgets::{self, icons, style};
use crate::level::{Fault, Level};
use crate::words::{capitalised, number};

pub fn list_ui(ui: &mut Ui, cx: &ViewContext) {
    let Some(derived) = cx.derived() else {
        return;
    };
    let warnings = &derived.report.warnings;
    let notices = derived.notices();
    if warnings.is_empty() && derived.kit_faults().is_empty() {
        ui.horizontal(|ui| {
            widgets::icon(ui, icons::TICK, style::good(ui));
            ui.label("No problems on this seed.");
        });
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for fault in derived.kit_faults() {
            ui.horizontal_top(|ui| kit_fault_ui(ui, cx, fault, derived.report.level()));
        }
        for (&warning, notice) in warnings.iter().zip(notices) {
            let culprit = culprit(warning, &derived.report);
            ui.horizontal_top(|ui| problem_ui(ui, cx, notice, culprit));
        }
        if warnings.len() > notices.len() {
            let untold = warnings.len() - notices.len();
            ui.weak(format!("and {} more", number(untold)));
        }
        for hint in derived.hints() {
            ui.horizontal_top(|ui| hint_ui(ui, cx, hint));
        }
    });
}

/// A kit that cannot be read, or a name that no kit has. The level keeps it as it is.
fn kit_fault_ui(ui: &mut Ui, cx: &ViewContext, fault: &Fault, level: &Level) {
    widgets::icon(ui, icons::WARNING, ui.visuals().error_fg_color);
    let message = Label::new(capitalised(&fault.cause))
        .wrap()
        .sense(Sense::click());
    if !ui
        .add(message)
        .on_hover_cursor(CursorIcon::PointingHand)
        .clicked()
    {
        return;
    }
    match (fault.field, fault.item) {
        ("rooms", Some(room)) => cx.send(Action::Pick(Picked::Room(level.rooms[room].id.clone()))),
        ("markers", Some(marker)) => cx.send(Action::Pick(Picked::Marker(marker))),
        ("patches", Some(patch)) => cx.send(Action::Pick(Picked::Patch(patch))),
        _ => cx.run(Command::Settings),
    }
}

fn hint_ui(ui: &mut Ui, cx: &ViewContext, hint: &Notice) {
    widgets::icon(ui, icons::WHY, ui.visuals().weak_text_color());
    let message = Label::new(format!("Hint: {}", hint.message))
        .wrap()
        .sense(Sense::click());
    let response = ui
        .add(message)
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text(format!(
            "{}: it fails nothing. Click to see the place.",
            hint.code
        ));
    if response.clicked()
        && let Some(cell) = hint.cell
    {
        cx.send(Action::ShowPlace(cell));
    }
}

fn problem_ui(ui: &mut Ui, cx: &ViewContext, notice: &Notice, culprit: Picked) {
    widgets::icon(ui, icons::WARNING, ui.visuals().warn_fg_color);
    if let Picked::Door(place) = culprit.clone() {
        let remove = ui
            .small_button("Remove")
            .on_hover_text("Remove this override from the level.");
        if remove.clicked() {
            cx.edit("Remove override", move |level| doors::remove(level, &place));
        }
    }
    let message = Label::new(capitalised(&notice.message))
        .wrap()
        .sense(Sense::click());
    let response = ui
        .add(message)
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text(format!("{}: click to see the place.", notice.code));
    if response.clicked() {
        if let Some(cell) = notice.cell {
            cx.send(Action::ShowPlace(cell));
        }
        cx.send(Action::Pick(culprit));
    }
}

fn culprit(warning: Warning, report: &Report) -> Picked {
    let level = report.level();
    match warning {
        Warning::ShortRoom(room) => Picked::Room(level.rooms[room].id.clone()),
        Warning::BrokenLink(link) => Picked::Link(links::ends(&level.links[link])),
        Warning::StaleDoor(door) => Picked::Door(level.doors[door].place.clone()),
        Warning::LostMarker(lost) => {
            let lost = &report.generated.furniture.lost[lost];
            match lost.room {
                Some(room) if lost.marker >= level.markers.len() => {
                    Picked::Room(level.rooms[room].id.clone())
                }
                _ => Picked::Marker(lost.marker),
            }
        }
        Warning::Disconnected | Warning::Unsolvable => Picked::Nothing,
    }
}
