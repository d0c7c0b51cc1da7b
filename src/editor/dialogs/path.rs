//! Choosing a file. The desktop's dialog may never appear, so a path can always be typed or browsed to.

use std::cell::RefCell;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{ScrollArea, TextEdit, Ui};

use super::{Dialog, Reply, buttons_ui};
use crate::editor::{Editor, widgets};
use crate::live::{Latest, Task};

/// A desktop dialog that ends sooner than this without a file has not been seen.
const A_GLANCE: Duration = Duration::from_millis(700);
const MOST_ENTRIES: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
}

type Take = Box<dyn FnOnce(&mut Editor, PathBuf)>;

pub struct PathDialog {
    title: &'static str,
    purpose: Purpose,
    typed: String,
    take: Take,
    /// The names in a folder. Those of folders come first, and end in a separator.
    listing: Latest<PathBuf, Vec<String>>,
    desktop: Option<Task<(Option<PathBuf>, Duration)>>,
    chosen: Option<PathBuf>,
    is_new: bool,
}

/// What a typed path means: `~` is the user's home, and what is relative starts at the level's folder.
pub fn resolve(editor: &Editor, typed: &str) -> PathBuf {
    let in_home = Path::new(typed)
        .strip_prefix("~")
        .ok()
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| editor.folder().join(typed))
}

fn list(folder: &Path) -> Vec<String> {
    let name = |entry: std::fs::DirEntry| {
        let name = entry
            .file_name()
            .into_string()
            .ok()
            .filter(|name| !name.starts_with('.'))?;
        Some(if entry.path().is_dir() {
            format!("{name}{MAIN_SEPARATOR}")
        } else {
            name
        })
    };
    let mut names: Vec<String> = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .take(MOST_ENTRIES)
        .filter_map(name)
        .collect();
    names.sort_by_cached_key(|name| (!name.ends_with(MAIN_SEPARATOR), name.to_lowercase()));
    folder
        .parent()
        .map(|_| format!("..{MAIN_SEPARATOR}"))
        .into_iter()
        .chain(names)
        .collect()
}

impl PathDialog {
    pub fn new(
        editor: &Editor,
        title: &'static str,
        purpose: Purpose,
        typed: String,
        take: impl FnOnce(&mut Editor, PathBuf) + 'static,
    ) -> Self {
        let mut dialog = Self {
            title,
            purpose,
            typed,
            take: Box::new(take),
            listing: Latest::default(),
            desktop: None,
            chosen: None,
            is_new: true,
        };
        let (folder, name) = dialog.parts(editor);
        let ask = move |_: &_| {
            let (start, desktop) = (
                Instant::now(),
                rfd::FileDialog::new()
                    .set_title(title)
                    .set_directory(folder),
            );
            let path = if purpose == Purpose::Open {
                desktop.pick_file()
            } else {
                desktop.set_file_name(name).save_file()
            };
            Some((path, start.elapsed()))
        };
        dialog.desktop = editor
            .preferences
            .system_dialogs
            .then(|| editor.live.crew.start(ask));
        dialog
    }

    /// The folder, and the name after it.
    fn parts(&self, editor: &Editor) -> (PathBuf, String) {
        let (folder, name) = self.typed.split_at(
            self.typed
                .rfind(std::path::is_separator)
                .map_or(0, |last| last + 1),
        );
        (resolve(editor, folder), name.to_owned())
    }

    fn enter(&mut self, folder: &Path, name: &str) {
        let folder = crate::store::resolved(folder).join("");
        (self.typed, self.is_new) = (format!("{}{name}", folder.display()), true);
    }

    /// Returns whether a file was double-clicked.
    fn listing_ui(&mut self, editor: &Editor, ui: &mut Ui) -> bool {
        let (folder, name) = self.parts(editor);
        self.listing
            .want(&editor.live.crew, folder.clone(), |folder, _| {
                Some(list(folder))
            });
        let (names, mut clicked) = (
            self.listing.get(&folder).map_or(&[][..], Vec::as_slice),
            None,
        );
        let is_filtered = self.purpose == Purpose::Open && !names.contains(&name);
        let names: Vec<&String> = names
            .iter()
            .filter(|other| !is_filtered || other.starts_with(&name))
            .collect();
        egui::Frame::new()
            .fill(ui.visuals().extreme_bg_color)
            .corner_radius(4)
            .inner_margin(4)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ScrollArea::vertical()
                    .id_salt(&folder)
                    .max_height(250.0)
                    .min_scrolled_height(250.0)
                    .auto_shrink(false)
                    .show_rows(ui, 21.0, names.len(), |ui, rows| {
                        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                            for &entry in &names[rows] {
                                let row = ui.add(
                                    egui::Button::selectable(*entry == name, widgets::brief(entry))
                                        .truncate(),
                                );
                                clicked = clicked.take().or(row
                                    .clicked()
                                    .then(|| (entry.clone(), row.double_clicked())));
                            }
                        });
                    });
            });
        let Some((entry, is_double)) = clicked else {
            return false;
        };
        if entry.ends_with(MAIN_SEPARATOR) {
            self.enter(
                &folder.join(entry),
                if self.purpose == Purpose::Save {
                    &name
                } else {
                    ""
                },
            );
            return false;
        }
        self.enter(&folder, &entry);
        is_double
    }
}

impl Dialog for PathDialog {
    fn title(&self) -> &str {
        self.title
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn ui(&mut self, editor: &mut Editor, ui: &mut Ui) -> Reply {
        match Task::take(&mut self.desktop) {
            Some((Some(path), _)) => {
                self.chosen = Some(path);
                return Reply::Accept(0);
            }
            Some((None, time)) if time > A_GLANCE => return Reply::Cancel,
            _ => {}
        }
        let field = ui
            .add(
                TextEdit::singleline(&mut self.typed)
                    .id_salt("path")
                    .desired_width(f32::INFINITY),
            )
            .accessible_name("Path");
        if std::mem::take(&mut self.is_new) || ui.is_sizing_pass() {
            let (end, name) = (self.typed.chars().count(), self.parts(editor).1);
            // The name is selected without its extension, ready to be typed over.
            let stem = name.split('.').next().unwrap_or_default().chars().count();
            widgets::focus(
                ui,
                field.id,
                [0, stem].map(|place| end - name.chars().count() + place),
            );
            self.is_new = ui.is_sizing_pass();
        }
        // Once this one is in use, the end of the desktop's dialog must not close it.
        self.desktop.take_if(|_| field.changed());
        let is_double_clicked = self.listing_ui(editor, ui);
        let answer = if self.purpose == Purpose::Open {
            ("Open", "Open this file.")
        } else {
            ("Save", "Use this path.")
        };
        let (reply, path) = (
            buttons_ui(ui, &[answer], !self.typed.is_empty()),
            resolve(editor, &self.typed),
        );
        match reply {
            Reply::Accept(_) if path.is_dir() => {
                self.enter(&path, "");
                Reply::Pending
            }
            _ if is_double_clicked => Reply::Accept(0),
            reply => reply,
        }
    }

    fn accept(self: Box<Self>, editor: &mut Editor, _: usize) {
        let path = self.chosen.unwrap_or_else(|| resolve(editor, &self.typed));
        (self.take)(editor, path);
    }
}

/// A path in a form, with a button that opens the dialog for it.
#[derive(Clone, Default)]
pub struct PathField(Rc<RefCell<String>>);

impl PathField {
    pub fn new(typed: String) -> Self {
        Self(Rc::new(typed.into()))
    }

    pub fn get(&self) -> String {
        self.0.borrow().clone()
    }

    pub fn set(&self, typed: String) {
        self.0.replace(typed);
    }

    /// Returns whether it was typed in.
    pub fn ui(
        &self,
        editor: &mut Editor,
        ui: &mut Ui,
        title: &'static str,
        purpose: Purpose,
    ) -> bool {
        let (width, mut typed) = (ui.available_width() - 80.0, self.get());
        let field = ui
            .add(
                TextEdit::singleline(&mut typed)
                    .id_salt(title)
                    .desired_width(width),
            )
            .accessible_name(title);
        self.set(typed);
        if widgets::button(ui, "Browse…", "Choose it in a dialog.") {
            let own = self.clone();
            editor.show(PathDialog::new(
                editor,
                title,
                purpose,
                self.get(),
                move |_, path| own.set(path.to_string_lossy().into_owned()),
            ));
        }
        field.changed()
    }
}
