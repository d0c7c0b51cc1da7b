//! The form of a patch of ground, which is known by its place in the level's list.

use egui::Ui;

use super::{by_depth, placing};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::panels::kinds;
use crate::editor::widgets::{self, field};
use hedgerow_core::level::{Amount, Patch, PerDepth};

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, index: usize, listed: &Patch) {
    let mut patch = listed.clone();
    field(
        ui,
        "Ground",
        "What grows, like a cave, inside the room.",
        |ui| {
            let grounds: Vec<_> = kinds::grounds(cx.kit(), true).collect();
            if let Some(ground) = widgets::named(ui, "Patch's ground", &patch.ground, &grounds) {
                patch.ground = ground;
            }
        },
    );
    placing::place_ui(ui, cx, &mut patch.place, None, true);
    widgets::amount(
        ui,
        "Cells",
        &mut patch.cells,
        1..=cx.level().size().cells() as u32,
    );
    if patch.place.cell().is_some() {
        patch.count = Amount::one();
        patch.per_depth = PerDepth::default();
    } else {
        widgets::amount(ui, "Count", &mut patch.count, 0..=1000);
        widgets::per_depth(ui, &mut patch.per_depth);
    }
    placing::chance_ui(ui, &mut patch.chance);
    by_depth::row_ui(ui, "The floors that have it.", &mut patch.depths);
    if patch != *listed {
        cx.adjust("Change patch", move |level| {
            if index < level.graph.patches.len() {
                *level.graph.patches.edit(index) = patch;
            }
        });
    }
    ui.separator();
    if widgets::button(ui, "Delete patch", "Take it out of the level.") {
        cx.send(Action::DeletePicked);
    }
}
