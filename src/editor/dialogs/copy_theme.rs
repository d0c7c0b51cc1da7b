//! Offers a copy of a built-in theme, which cannot itself be changed, and opens the copy in a tab.

use egui::Ui;

use super::frame::{Dialog, Next, Reply};
use super::path_field::PathField;
use super::theme_folder::{new_folder, write_buttons_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_art::theme::{BUILT_IN, Starter, write_starter};
use hedgerow_core::store::Error;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::shell::Access;

pub struct CopyTheme {
    /// The theme to copy has this place among the built-in themes.
    base: usize,
    folder: PathField,
    /// What to pick in the copy.
    picked: ThemePick,
    fault: Option<Error>,
}

impl CopyTheme {
    pub fn new(cx: &ViewContext, base: usize, picked: ThemePick) -> Self {
        Self {
            base,
            folder: new_folder(cx),
            picked,
            fault: None,
        }
    }
}

impl Dialog for CopyTheme {
    fn title(&self) -> &str {
        "Edit a copy of the theme?"
    }

    fn width(&self) -> f32 {
        500.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        let name = BUILT_IN[self.base].name;
        widgets::hint(
            ui,
            &format!(
                "The {name} theme is built in. A copy of it is yours to change, and this level will use that."
            ),
        );
        field(ui, "Folder", "It is made if it is not there.", |ui| {
            self.folder.ui(ui, cx, "The theme's folder", Access::Write)
        });
        let starter = Starter {
            base: self.base,
            autotile: None,
        };
        let answer = ("Copy it", "Write the copy, and open it in a tab.");
        write_buttons_ui(
            ui,
            answer,
            self.folder.path(cx),
            &mut self.fault,
            |folder| write_starter(cx.files(), folder, &starter),
        )
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        cx.send(Action::UseTheme(self.folder.path(cx)?));
        cx.pick_in_theme(self.picked);
        None
    }
}
