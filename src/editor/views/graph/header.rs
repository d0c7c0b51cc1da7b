//! The row over the graph: adding a room, what new rooms are, and the commands for the whole graph.

use egui::Ui;

use crate::editor::commands::{Command, RoomCommand, ViewContext};
use crate::editor::widgets::{self, icons};

pub fn ui(ui: &mut Ui, cx: &ViewContext) {
    cx.icon_ui(ui, Command::Room(RoomCommand::Add), icons::PLUS, 22.0);
    widgets::sides(ui, |ui| {
        cx.button_ui(ui, Command::Room(RoomCommand::TidyGraph), "Tidy");
        cx.button_ui(ui, Command::Room(RoomCommand::Keep), "Keep");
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
