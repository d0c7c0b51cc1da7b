//! What a folder holds, as a list to click in.

use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{ScrollArea, Ui};

use super::frame::fault_ui;
use crate::editor::widgets;
use hedgerow_core::store::Files;
use hedgerow_core::words::number;

const MOST_ENTRIES: usize = 20_000;

const LIST_HEIGHT: f32 = 250.0;

pub struct Listing {
    /// The names of folders come first, and end in a separator.
    pub names: Vec<String>,
    /// This sentence says why some or all of the names are missing.
    pub fault: Option<String>,
}

pub fn list(files: &dyn Files, folder: &Path) -> Listing {
    let (mut entries, mut fault) = (Vec::new(), None);
    match files.list(folder) {
        Ok(listed) => entries = listed,
        // The user may be typing the name of a folder that is yet to be made.
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
        Err(error) => fault = Some(format!("This folder cannot be read: {error}.")),
    }
    if entries.len() > MOST_ENTRIES {
        let (most, all) = (number(MOST_ENTRIES), number(entries.len()));
        fault = Some(format!(
            "Only {most} of this folder's {all} entries are listed."
        ));
        entries.truncate(MOST_ENTRIES);
    }
    let mut names = Vec::new();
    for entry in &entries {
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
    Listing { names, fault }
}

/// Gives the folder that an entry leads to. The system cannot follow `..` out of a folder that it cannot enter.
pub fn folder_at(files: &dyn Files, folder: &Path, entry: &str) -> PathBuf {
    match files.resolved(folder).parent() {
        Some(parent) if Path::new(entry) == Path::new("..") => parent.to_owned(),
        _ => folder.join(entry),
    }
}

/// Returns the entry that is clicked, and whether by a double click.
pub fn entries_ui(
    ui: &mut Ui,
    folder: &Path,
    entries: &[&String],
    chosen: &str,
    fault: Option<&str>,
) -> Option<(String, bool)> {
    let mut clicked = None;
    let frame = egui::Frame::new()
        .fill(ui.visuals().extreme_bg_color)
        .corner_radius(4)
        .inner_margin(4);
    frame.show(ui, |ui| {
        // A fault takes its room from the list, so that the dialog's buttons stay where they are.
        let top = ui.cursor().top();
        if let Some(fault) = fault {
            fault_ui(ui, fault);
        }
        let height = LIST_HEIGHT - (ui.cursor().top() - top);
        let area = ScrollArea::vertical()
            .id_salt(folder)
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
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

#[cfg(test)]
mod tests {
    use hedgerow_core::store::{FileKind, OpenFile};

    use super::*;

    /// Every folder of these files holds this many entries.
    struct Crowded(usize);

    impl Files for Crowded {
        fn kind(&self, _: &Path) -> Option<FileKind> {
            None
        }

        fn resolved(&self, path: &Path) -> PathBuf {
            path.to_owned()
        }

        fn open(&self, _: &Path) -> std::io::Result<OpenFile> {
            Err(ErrorKind::NotFound.into())
        }

        fn list(&self, folder: &Path) -> std::io::Result<Vec<PathBuf>> {
            Ok(Vec::from_iter(
                (0..self.0).map(|place| folder.join(place.to_string())),
            ))
        }
    }

    #[test]
    fn a_list_that_is_cut_says_so() {
        let folder = Path::new("/");
        assert_eq!(list(&Crowded(MOST_ENTRIES), folder).fault, None);
        let listing = list(&Crowded(MOST_ENTRIES + 1), folder);
        assert_eq!(listing.names.len(), MOST_ENTRIES);
        assert!(
            listing
                .fault
                .unwrap()
                .contains("20,000 of this folder's 20,001")
        );
    }
}
