use egui::Ui;

use super::path::{PathField, Purpose, resolve};
use super::{Dialog, Reply, buttons_ui, fault_ui};
use crate::editor::Editor;
use crate::editor::widgets::{self, field};
use crate::store::Error;
use crate::theme::{BUILT_IN, Source, Starter, write_starter};
use crate::words::capitalised;

pub struct NewTheme {
    folder: PathField,
    base: usize,
    autotile: PathField,
    block: u32,
    fault: Option<Error>,
}

impl NewTheme {
    pub fn new(editor: &Editor) -> Self {
        let base = if let Source::BuiltIn(index) = editor.home.theme(editor.level()) {
            index
        } else {
            0
        };
        Self {
            folder: PathField::new(editor.suggestion("-theme")),
            base,
            autotile: PathField::default(),
            block: 1,
            fault: None,
        }
    }
}

impl Dialog for NewTheme {
    fn title(&self) -> &str {
        "New theme"
    }

    fn width(&self) -> f32 {
        500.0
    }

    fn ui(&mut self, editor: &mut Editor, ui: &mut Ui) -> Reply {
        widgets::hint(
            ui,
            "Writes a sheet to paint over, and uses it for this level. The map follows each time you save the sheet.",
        );
        field(ui, "Folder", "It is made if it is not there.", |ui| {
            self.folder
                .ui(editor, ui, "The theme's folder", Purpose::Save)
        });
        field(
            ui,
            "Start from",
            "The theme that gives all that an autotile does not.",
            |ui| {
                widgets::choice(
                    ui,
                    &mut self.base,
                    BUILT_IN
                        .iter()
                        .enumerate()
                        .map(|(index, theme)| (index, capitalised(theme.0), "A built-in theme.")),
                )
            },
        );
        field(
            ui,
            "Autotile",
            "Optional: a picture of RPG Maker A2 blocks to make the walls from.",
            |ui| {
                self.autotile
                    .ui(editor, ui, "The autotile picture", Purpose::Open)
            },
        );
        let autotile = Some(self.autotile.get())
            .filter(|typed| !typed.is_empty())
            .map(|typed| resolve(editor, &typed));
        if autotile.is_some() {
            field(
                ui,
                "Block",
                "Which block of a whole sheet, in reading order.",
                |ui| widgets::number(ui, "Block", &mut self.block, 1..=32),
            );
        }
        self.fault.iter().for_each(|fault| fault_ui(ui, fault));
        let reply = buttons_ui(
            ui,
            &[("Create", "Write the theme, and use it.")],
            !self.folder.get().is_empty(),
        );
        if reply == Reply::Accept(0) {
            let starter = Starter {
                base: self.base,
                autotile: autotile.as_deref().map(|path| (path, Some(self.block))),
            };
            self.fault = write_starter(&resolve(editor, &self.folder.get()), &starter).err();
            return if self.fault.is_some() {
                Reply::Pending
            } else {
                reply
            };
        }
        reply
    }

    fn accept(self: Box<Self>, editor: &mut Editor, _: usize) {
        let folder = resolve(editor, &self.folder.get());
        editor.use_theme(&folder);
        editor.say(format!(
            "Paint over sheet.png in {}. Its guide.png names the sprites.",
            folder.display()
        ));
    }
}
