use std::path::Path;

use egui::{MenuBar, ScrollArea, Ui};

use crate::document::{SAMPLES, sample};
use crate::editor::commands::{Command, Group, tick_room};
use crate::editor::{Editor, widgets};

pub fn bar_ui(editor: &mut Editor, ui: &mut Ui) {
    let menus: [(&str, Group, &[Group]); 6] = [
        ("File", Group::File, &[]),
        ("Edit", Group::Edit, &[Group::Tools]),
        (
            "View",
            Group::View,
            &[Group::Overlays, Group::Growth, Group::Interface],
        ),
        ("Level", Group::Level, &[Group::Room]),
        ("Play", Group::Play, &[]),
        ("Help", Group::Help, &[]),
    ];
    MenuBar::new().ui(ui, |ui| {
        for (title, group, submenus) in menus {
            ui.menu_button(title, |ui| {
                group_ui(editor, ui, group);
                if !submenus.is_empty() {
                    ui.separator();
                }
                for &group in submenus {
                    ui.menu_button((tick_room(), format!("{group:?}")), |ui| {
                        let height = ui.ctx().content_rect().height() - 20.0;
                        ScrollArea::vertical()
                            .min_scrolled_height(height)
                            .show(ui, |ui| group_ui(editor, ui, group));
                    });
                }
            });
        }
    });
}

pub fn group_ui(editor: &mut Editor, ui: &mut Ui, group: Group) {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    for entry in group.entries() {
        if entry.is_apart {
            ui.separator();
        }
        editor.item_ui(ui, entry.command);
        if entry.command == Command::Import {
            let has_recent = !editor.preferences.recent.is_empty();
            ui.add_enabled_ui(has_recent, |ui| {
                ui.menu_button((tick_room(), "Open recent"), |ui| recent_ui(editor, ui))
            });
            ui.menu_button((tick_room(), "Samples"), |ui| samples_ui(editor, ui));
        }
    }
}

fn recent_ui(editor: &mut Editor, ui: &mut Ui) {
    for path in editor.preferences.recent.clone() {
        let name = Path::new(&path)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        if widgets::button(ui, &widgets::brief(&name), &path) {
            editor.open(path.into());
        }
    }
}

fn samples_ui(editor: &mut Editor, ui: &mut Ui) {
    for (index, (_, title, _)) in SAMPLES.iter().enumerate() {
        if widgets::button(ui, title, "Open a copy of this level.") {
            editor.start(sample(index));
        }
    }
}
