//! Writes a theme to paint over, and uses it.

use std::path::Path;

use egui::Ui;

use super::frame::{Dialog, Next, Reply};
use super::path_field::PathField;
use super::theme_folder::{new_folder, write_buttons_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_art::theme::{BUILT_IN, Starter, ThemeSource, write_starter};
use hedgerow_core::store::Error;
use hedgerow_core::words::capitalised;
use hedgerow_document::shell::Access;

pub struct NewTheme {
    folder: PathField,
    /// The theme to start from has this place among the built-in themes.
    base: usize,
    autotile: PathField,
    block: u32,
    fault: Option<Error>,
}

impl NewTheme {
    pub fn new(cx: &ViewContext) -> Self {
        let base = match cx.open.file.theme(cx.level()) {
            ThemeSource::BuiltIn(index) => index,
            ThemeSource::Folder(_) => 0,
        };
        Self {
            folder: new_folder(cx),
            base,
            autotile: PathField::default(),
            block: 1,
            fault: None,
        }
    }

    fn starter<'a>(&self, autotile: Option<&'a Path>) -> Starter<'a> {
        Starter {
            base: self.base,
            autotile: autotile.map(|path| (path, Some(self.block))),
        }
    }

    fn form_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        field(ui, "Folder", "It is made if it is not there.", |ui| {
            self.folder.ui(ui, cx, "The theme's folder", Access::Write);
        });
        field(
            ui,
            "Start from",
            "The theme that gives all that an autotile does not.",
            |ui| base_theme_ui(ui, &mut self.base, true),
        );
        let tip = "Optional: a picture of RPG Maker A2 blocks to make the walls from.";
        field(ui, "Autotile", tip, |ui| {
            self.autotile
                .ui(ui, cx, "The autotile picture", Access::Read);
        });
        if !self.autotile.typed.is_empty() {
            field(
                ui,
                "Block",
                "Which block of a whole sheet, in reading order.",
                |ui| {
                    widgets::number(ui, "Block", &mut self.block, 1..=32);
                },
            );
        }
    }
}

/// A choice among the built-in themes. One of rules can be copied, but has no sprites of its own to lend.
pub fn base_theme_ui(ui: &mut Ui, base: &mut usize, offers_rules: bool) {
    let themes = BUILT_IN.iter().enumerate();
    let options = themes
        .filter(|(_, theme)| offers_rules || !theme.has_rules())
        .map(|(index, theme)| (index, capitalised(theme.name), "A built-in theme."));
    widgets::choice(ui, base, options);
}

impl Dialog for NewTheme {
    fn title(&self) -> &str {
        "New theme"
    }

    fn width(&self) -> f32 {
        500.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        widgets::hint(
            ui,
            "Writes a sheet to paint over, and uses it for this level. The map follows each time \
             you save the sheet.",
        );
        self.form_ui(ui, cx);
        let autotile = self.autotile.path(cx);
        let starter = self.starter(autotile.as_deref());
        let answer = ("Create", "Write the theme, and use it.");
        write_buttons_ui(
            ui,
            answer,
            self.folder.path(cx),
            &mut self.fault,
            |folder| write_starter(cx.files(), folder, &starter),
        )
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let folder = self.folder.path(cx)?;
        let autotile = self.autotile.path(cx);
        let advice = format!(
            "Paint over sheet.png in {}. Its {}.",
            folder.display(),
            self.starter(autotile.as_deref()).advice()
        );
        cx.send(Action::UseTheme(folder));
        cx.send(Action::Say(advice));
        None
    }
}
