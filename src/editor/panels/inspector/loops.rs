//! The form of an item of the level's loops, which is known by its place in the list.

use egui::Ui;

use super::{any, link};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::panels::kinds;
use crate::editor::widgets::{self, field};
use hedgerow_core::level::Loop;
use hedgerow_core::words::count;
use hedgerow_document::document::choices::AnyRole;

/// More than a map has space for.
const MOST_LINKS: u32 = 1000;

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, index: usize, listed: &Loop) {
    let mut item = listed.clone();
    outcome_ui(ui, cx, index);
    widgets::amount(ui, "Up to", &mut item.count, 0..=MOST_LINKS);
    field(
        ui,
        "Within",
        "The most cells between the two rooms. No room moves for a loop.",
        |ui| {
            widgets::number(ui, "Loop's length", &mut item.length, 1..=Loop::MAX_LENGTH);
            ui.weak("cells");
        },
    );
    field(ui, "Door", "The door at the end that it leads to.", |ui| {
        kinds::link_door_ui(ui, &mut item.door, cx.level())
    });
    field(
        ui,
        "Width",
        "In cells, for the corridor and its doors.",
        |ui| {
            item.width = link::width_ui(ui, cx, item.width).unwrap_or(item.width);
        },
    );
    widgets::caption(ui, "From");
    any::form_ui(ui, cx, AnyRole::LoopFrom, &mut item.from);
    widgets::caption(ui, "To");
    any::form_ui(ui, cx, AnyRole::LoopTo, &mut item.to);
    widgets::depths(ui, &mut item.depths);
    if item != *listed {
        cx.adjust("Change loop", move |level| {
            if index < level.graph.loops.len() {
                *level.graph.loops.edit(index) = item;
            }
        });
    }
    ui.separator();
    if widgets::button(
        ui,
        "Delete loop",
        "Take it out of the level. The rooms stay where they are.",
    ) {
        cx.send(Action::DeletePicked);
    }
}

fn outcome_ui(ui: &mut Ui, cx: &ViewContext, index: usize) {
    let Some(derived) = cx.derived() else { return };
    let loops = derived.report.generated.linking.loops.iter();
    let added = count(loops.filter(|&&item| item == index).count(), "link");
    let rule = "A loop joins rooms that lie near each other, need the same keys and are three links apart or more.";
    ui.weak(format!("This seed adds {added}."))
        .on_hover_text(rule);
}
