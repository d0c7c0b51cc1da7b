//! What can be done with one marker of the many that a rule or a prefab places, and where that of a touch-up stands.

use egui::Ui;

use crate::editor::commands::{Action, ViewContext};
use crate::editor::panels::kinds;
use crate::editor::widgets::{self, field};
use hedgerow_core::layout::PlacedMarker;
use hedgerow_core::level::{Marker, MarkerPlace};
use hedgerow_document::document::edits::touch_ups;
use hedgerow_document::document::{How, Picked};

/// Stands above the form of its rule, if the level has that.
pub fn form_ui(ui: &mut Ui, cx: &ViewContext, placed: &PlacedMarker) {
    let Some(derived) = cx.derived() else { return };
    let generated = derived.report.generated.clone();
    let room = placed.room.and_then(|room| generated.layout.room_of(room));
    let prefab = room
        .and_then(|room| room.prefab())
        .filter(|_| placed.is_of_prefab);
    let prefab = prefab.map(|prefab| prefab.id.clone());
    let kind = kinds::marker_label(placed.kind(), cx.kit());
    ui.label(match &prefab {
        Some(id) => format!("{kind}, from the prefab {}.", widgets::brief(id)),
        None => format!("{kind}, placed by the rule below."),
    });
    let refusal = touch_ups::check_taking_out(&generated, placed).err();
    ui.horizontal_wrapped(|ui| {
        if widgets::button(
            ui,
            "Change this one",
            "Give it a form of its own, and leave all others as they are.",
        ) {
            if let Some(fault) = refusal {
                return cx.send(Action::Refuse(fault));
            }
            let placed = placed.clone();
            cx.edit_and_pick("Single out marker", How::Commit, move |level| {
                Picked::Marker(touch_ups::single_out(level, &generated, &placed))
            });
        }
        if widgets::button(
            ui,
            "Delete this one",
            "Take it out of this room, and leave all others as they are.",
        ) {
            cx.send(Action::DeletePicked);
        }
        if let Some(id) = prefab
            && widgets::button(
                ui,
                "Open the prefab",
                "Change it in every room that has this prefab.",
            )
        {
            cx.send(Action::OpenPrefab(id));
        }
    });
    ui.separator();
}

/// The row on the place of a marker that is part of a touch-up. Gives the other place that is asked for.
pub fn place_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    marker: &Marker,
    shown: Option<&PlacedMarker>,
) -> Option<Marker> {
    let id = marker.place.room()?;
    let room = widgets::brief(cx.level().room(id)?.label());
    let tip =
        "It goes where its room goes, and shows on every seed that gives the room the same cells.";
    field(ui, "Place", tip, |ui| {
        widgets::line(ui, format!("Its cell in {room}"));
        ui.end_row();
        let mut moved = None;
        if widgets::button(
            ui,
            "Anywhere there",
            "Let each seed put it somewhere in the room.",
        ) {
            moved = Some(Marker {
                touch_up: None,
                place: MarkerPlace::In(id.clone()),
                ..marker.clone()
            });
        }
        if let Some(shown) = shown
            && widgets::button(
                ui,
                "On the map",
                "Keep it on this cell of the map, wherever the room goes.",
            )
        {
            moved = Some(touch_ups::lifted(shown));
        }
        moved
    })
}
