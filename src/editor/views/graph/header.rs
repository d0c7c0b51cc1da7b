//! The rows over the graph: adding a room, what new rooms are, and the commands for the whole graph.

use egui::{Button, Ui};

use crate::editor::commands::{Command, PlanCommand, RoomCommand, ViewContext};
use crate::editor::widgets::{self, icons};

pub fn ui(ui: &mut Ui, cx: &ViewContext) {
    ui.horizontal(|ui| rooms_ui(ui, cx));
    if cx.has_a_plan() {
        ui.horizontal(|ui| plan_ui(ui, cx));
    }
}

fn plan_ui(ui: &mut Ui, cx: &ViewContext) {
    let switch = Command::Plan(PlanCommand::ShowSeed);
    let shows_seed = cx.is_on(switch);
    ui.spacing_mut().item_spacing.x = 2.0;
    for (label, is_on) in [("Plan", !shows_seed), ("This seed", shows_seed)] {
        let button = ui.add(Button::selectable(is_on, label));
        if !is_on {
            cx.bind(button, switch);
        }
    }
    if cx.pattern().is_some() {
        return;
    }
    widgets::sides(ui, |ui| {
        if shows_seed {
            cx.keep_ui(ui);
        } else {
            cx.button_ui(ui, Command::Plan(PlanCommand::AddLoop), "Add a loop");
        }
    });
}

fn rooms_ui(ui: &mut Ui, cx: &ViewContext) {
    cx.icon_ui(ui, Command::Room(RoomCommand::Add), icons::PLUS, 22.0);
    widgets::sides(ui, |ui| {
        cx.button_ui(ui, Command::Room(RoomCommand::TidyGraph), "Tidy");
        if cx.pattern().is_none() {
            cx.button_ui(ui, Command::Room(RoomCommand::Keep), "Keep");
        }
        widgets::rest(ui, |ui| new_rooms_ui(ui, cx));
    });
}

fn new_rooms_ui(ui: &mut Ui, cx: &ViewContext) {
    ui.weak("New:")
        .on_hover_text("What the rooms that you add are.");
    let shape = cx.tools().shape_of(cx.tools().linked_kind, cx.kit());
    let clicked = widgets::floating_shape(ui, "Shape of new rooms", Some(&shape), cx.kit());
    if let Some((kind, prefab)) = clicked {
        cx.change_tools(move |tools| {
            tools.linked_kind = kind;
            if let Some(prefab) = prefab {
                tools.prefab = prefab;
            }
        });
    }
}
