//! What a folder holds, as a list to click in.

use std::path::{MAIN_SEPARATOR, Path};

use egui::{ScrollArea, Ui};

use crate::editor::widgets;
use hedgerow_core::store::Files;

const MOST_ENTRIES: usize = 20_000;

const LIST_HEIGHT: f32 = 250.0;

/// The names in a folder. Those of folders come first, and end in a separator.
pub fn list(files: &dyn Files, folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    let Ok(entries) = files.list(folder) else {
        return names;
    };
    for entry in entries.iter().take(MOST_ENTRIES) {
        match entry.file_name().and_then(|name| name.to_str()) {
            Some(name) if name.starts_with('.') => {}
            Some(name) if files.is_folder(entry) => names.push(format!("{name}{MAIN_SEPARATOR}")),
            Some(name) => names.push(name.to_owned()),
            None => {}
        }
    }
    names.sort_by_cached_key(|name| (!name.ends_with(MAIN_SEPARATOR), name.to_lowercase()));
    if folder.parent().is_some() {
        names.insert(0, format!("..{MAIN_SEPARATOR}"));
    }
    names
}

/// Returns the entry that is clicked, and whether by a double click.
pub fn entries_ui(
    ui: &mut Ui,
    folder: &Path,
    entries: &[&String],
    chosen: &str,
) -> Option<(String, bool)> {
    let mut clicked = None;
    let frame = egui::Frame::new()
        .fill(ui.visuals().extreme_bg_color)
        .corner_radius(4)
        .inner_margin(4);
    let area = ScrollArea::vertical()
        .id_salt(folder)
        .max_height(LIST_HEIGHT)
        .min_scrolled_height(LIST_HEIGHT)
        .auto_shrink(false);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, 21.0, entries.len(), |ui, rows| {
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                for &entry in &entries[rows] {
                    let button = egui::Button::selectable(entry == chosen, widgets::brief(entry));
                    let row = ui.add(button.truncate());
                    if row.clicked() {
                        clicked = Some((entry.clone(), row.double_clicked()));
                    }
                }
            });
        });
    });
    clicked
}
