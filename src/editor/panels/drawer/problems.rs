//! What is wrong with the level and with this seed. A click on a problem shows its place and picks its culprit.

use egui::{CursorIcon, Id, Label, Response, ScrollArea, Sense, Ui};

use crate::editor::commands::{Action, Command, LevelCommand, ViewContext};
use crate::editor::panels::theme_fit;
use crate::editor::widgets::{self, icons, style};
use hedgerow_core::analysis::{Notice, Report, Warning};
use hedgerow_core::layout::{FurnitureRule, Generated};
use hedgerow_core::level::{Fault, Level};
use hedgerow_core::store;
use hedgerow_core::words::{capitalised, number};
use hedgerow_document::document::LinkId;
use hedgerow_document::document::Picked;
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::edits::{doors, links, made};
use hedgerow_formats::missing_next;

/// What is wrong whatever the seed: kits and art that cannot be read, and wrong names.
pub fn faults(ui: &Ui, cx: &ViewContext) -> Vec<Fault> {
    let mut faults = Vec::from_iter(next_fault(ui, cx));
    faults.extend(cx.open.themes.fault.as_ref().map(|fault| Fault {
        field: "theme",
        item: None,
        cause: fault.to_string(),
    }));
    if let Some(derived) = cx.derived() {
        faults.extend_from_slice(derived.kit_faults());
        faults.extend_from_slice(derived.wrong_names());
    }
    faults
}

/// The file is looked for on every frame, but its folder is searched for a near name only once.
fn next_fault(ui: &Ui, cx: &ViewContext) -> Option<Fault> {
    let folder = &cx.open.file.base;
    let next = cx.level().settings.next.as_ref()?;
    if store::exists(cx.files(), &folder.join(&**next)) {
        return None;
    }
    let id = Id::unique(("missing next floor", folder, next));
    let search = || missing_next(cx.files(), cx.level(), folder);
    ui.data_mut(|data| data.get_temp_mut_or_insert_with(id, search).clone())
}

pub fn list_ui(ui: &mut Ui, cx: &ViewContext) {
    let Some(derived) = cx.derived() else {
        return;
    };
    let report = &derived.report;
    let faults = faults(ui, cx);
    let failed_checks = derived.seed_verdict.failed_checks.len();
    if report.warnings.is_empty() && faults.is_empty() {
        ui.horizontal(|ui| {
            if failed_checks == 0 {
                widgets::icon(ui, icons::TICK, style::good(ui));
                ui.label("No problems on this seed.");
            } else {
                widgets::icon(ui, icons::WARNING, ui.visuals().error_fg_color);
                ui.label("Nothing went wrong in growing this seed, but it fails a check.");
            }
        });
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for fault in &faults {
            ui.horizontal_top(|ui| fault_ui(ui, cx, fault, &report.generated.plan));
        }
        theme_fit::offers_ui(ui, cx);
        let notices = derived.notices();
        let mut problems: Vec<_> = report.warnings.iter().zip(notices).collect();
        problems.sort_by_key(|&(&warning, _)| !report.is_flaw(warning));
        for (&warning, notice) in problems {
            ui.horizontal_top(|ui| problem_ui(ui, cx, notice, warning, report));
        }
        if report.warnings.len() > notices.len() {
            let untold = report.warnings.len() - notices.len();
            ui.weak(format!("and {} more", number(untold)));
        }
        for hint in derived.hints() {
            ui.horizontal_top(|ui| hint_ui(ui, cx, hint));
        }
    });
}

fn message_ui(ui: &mut Ui, message: String) -> Response {
    ui.add(Label::new(message).wrap().sense(Sense::click()))
        .on_hover_cursor(CursorIcon::PointingHand)
}

/// The level keeps a faulty name as it is.
fn fault_ui(ui: &mut Ui, cx: &ViewContext, fault: &Fault, level: &Level) {
    widgets::icon(ui, icons::WARNING, ui.visuals().error_fg_color);
    if fault.field == "checks" {
        ui.add(Label::new(capitalised(&fault.cause)).wrap())
            .on_hover_text("Mend it under Checks.");
        return;
    }
    if !message_ui(ui, capitalised(&fault.cause)).clicked() {
        return;
    }
    let picked = match (fault.field, fault.item) {
        ("rooms", Some(room)) => Picked::Room(level.graph.rooms[room].id.clone()),
        ("links", Some(link)) => Picked::Link(LinkId::of(&level.graph, link)),
        ("loops", Some(item)) => Picked::Loop(item),
        ("doors", Some(door)) => Picked::Door(level.graph.doors[door].place.clone()),
        ("markers", Some(marker)) => Picked::Marker(marker),
        ("patches", Some(patch)) => Picked::Patch(patch),
        ("prefabs", Some(prefab)) => Picked::Kit(KitItem::Prefab(
            level.definitions.prefabs[prefab].id.clone(),
        )),
        ("patterns", Some(pattern)) => Picked::Kit(KitItem::Pattern(
            level.definitions.patterns[pattern].id.clone(),
        )),
        ("tables", Some(table)) => {
            Picked::Kit(KitItem::Table(level.definitions.tables[table].name.clone()))
        }
        _ => return cx.run(Command::Level(LevelCommand::Settings)),
    };
    cx.send(Action::Pick(picked));
}

fn hint_ui(ui: &mut Ui, cx: &ViewContext, hint: &Notice) {
    widgets::icon(ui, icons::WHY, ui.visuals().weak_text_color());
    let response = message_ui(ui, format!("Hint: {}", hint.message))
        .on_hover_text("A hint fails nothing. Click to see the place.");
    if response.clicked()
        && let Some(cell) = hint.cell
    {
        cx.send(Action::ShowPlace(cell));
    }
}

fn problem_ui(ui: &mut Ui, cx: &ViewContext, notice: &Notice, warning: Warning, report: &Report) {
    let (colour, tip) = if report.is_flaw(warning) {
        (
            ui.visuals().error_fg_color,
            "This fails the seed. Click to see the place.",
        )
    } else {
        (ui.visuals().warn_fg_color, "Click to see the place.")
    };
    widgets::icon(ui, icons::WARNING, colour);
    let culprit = culprit(warning, &report.generated);
    if let Picked::Door(place) = culprit.clone() {
        let remove = ui
            .small_button("Remove")
            .on_hover_text("Remove this override from the level.");
        if remove.clicked() {
            cx.edit("Remove override", move |level| doors::remove(level, &place));
        }
    }
    let response = message_ui(ui, capitalised(&notice.message)).on_hover_text(tip);
    if response.clicked() {
        if let Some(cell) = notice.cell {
            cx.send(Action::ShowPlace(cell));
        }
        cx.send(Action::Pick(culprit));
    }
}

fn culprit(warning: Warning, generated: &Generated) -> Picked {
    match warning {
        Warning::UnmetChoice(choice) => made::picked_by_choice(generated, choice),
        Warning::LostPatch(spread) => match generated.furniture.spreads[spread].rule {
            FurnitureRule::Patch(patch) => Picked::Patch(patch),
            FurnitureRule::Marker(marker) => made::picked_by_marker(generated, marker, None),
        },
        Warning::ShortRoom(room) => made::picked_by_room(generated, room),
        Warning::BrokenLink(link) => links::picked_by(generated, link.index()),
        Warning::StaleDoor(door) => Picked::Door(generated.plan.graph.doors[door].place.clone()),
        Warning::LostMarker(lost) => {
            let lost = &generated.furniture.lost[lost];
            made::picked_by_marker(generated, lost.marker, lost.room)
        }
        Warning::MissingMarker(missing) => made::picked_by_room(generated, missing.room),
        Warning::Disconnected | Warning::Unsolvable | Warning::Undecided => Picked::Nothing,
    }
}
