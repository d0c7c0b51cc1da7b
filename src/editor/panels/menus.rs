//! The menus. Their rows come from the table of commands, but for recent files and samples.

use std::path::Path;

use egui::{MenuBar, Rect, ScrollArea, Ui, UiBuilder};

use crate::editor::commands::{Action, Command, FileCommand, Group, ViewContext, tick_room};
use crate::editor::samples::{SAMPLES, sample};
use crate::editor::widgets;

/// Each menu's own group of commands, and the groups that are its submenus.
const MENUS: [(Group, &[Group]); 8] = [
    (Group::File, &[]),
    (Group::Edit, &[Group::Tools]),
    (
        Group::View,
        &[
            Group::Overlays,
            Group::Layers,
            Group::Growth,
            Group::Interface,
        ],
    ),
    (Group::Level, &[Group::Theme]),
    (Group::Room, &[Group::Plan]),
    (Group::Kit, &[]),
    (Group::Play, &[]),
    (Group::Help, &[]),
];

/// Draws the menus' titles, and leaves the rest of the row free.
pub fn menus_ui(ui: &mut Ui, cx: &ViewContext) {
    // A menu bar claims all the width that it is offered, so it gets a `Ui` of its own.
    let mut row = ui.new_child(UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
    let mut titles = Rect::NOTHING;
    MenuBar::new().ui(&mut row, |ui| {
        for (group, submenus) in MENUS {
            let menu = ui.menu_button(title(group), |ui| menu_ui(ui, cx, group, submenus));
            titles = titles.union(menu.response.rect);
        }
    });
    ui.advance_cursor_after_rect(titles);
}

fn title(group: Group) -> String {
    format!("{group:?}")
}

fn menu_ui(ui: &mut Ui, cx: &ViewContext, group: Group, submenus: &[Group]) {
    group_ui(ui, cx, group);
    if !submenus.is_empty() {
        ui.separator();
    }
    for &submenu in submenus {
        ui.menu_button((tick_room(), title(submenu)), |ui| {
            let height = ui.ctx().content_rect().height() - 20.0;
            ScrollArea::vertical()
                .min_scrolled_height(height)
                .show(ui, |ui| group_ui(ui, cx, submenu));
        });
    }
}

pub fn group_ui(ui: &mut Ui, cx: &ViewContext, group: Group) {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    for entry in group.entries().filter(|entry| cx.has(entry.command)) {
        if entry.is_apart {
            ui.separator();
        }
        cx.item_ui(ui, entry.command);
        if entry.command == Command::File(FileCommand::Import) {
            ui.add_enabled_ui(!cx.preferences.recent.is_empty(), |ui| {
                ui.menu_button((tick_room(), "Open recent"), |ui| recent_ui(ui, cx));
            });
            ui.menu_button((tick_room(), "Samples"), |ui| samples_ui(ui, cx));
        }
    }
}

fn recent_ui(ui: &mut Ui, cx: &ViewContext) {
    for recent in &cx.preferences.recent {
        let path = Path::new(recent);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if widgets::button(ui, &widgets::brief(&name), &path.to_string_lossy()) {
            cx.send(Action::Open(path.to_owned()));
        }
    }
}

fn samples_ui(ui: &mut Ui, cx: &ViewContext) {
    for (index, (_, title, _)) in SAMPLES.iter().enumerate() {
        if widgets::button(ui, title, "Open a copy of this level.") {
            cx.send(Action::Start(Box::new(sample(index))));
        }
    }
}
