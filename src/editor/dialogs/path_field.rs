//! A path in a form, with a button that opens the dialog for it.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::frame::{Modal, Reply};
use super::path::{PathDialog, resolve};
use super::path_typing::typed_path_ui;
use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_document::shell::Access;

#[derive(Default)]
pub struct PathField {
    pub typed: String,
    browser: Option<Modal<PathDialog>>,
    wants_focus: bool,
}

impl PathField {
    pub fn new(path: &Path) -> Self {
        Self {
            typed: path.to_string_lossy().into_owned(),
            ..Self::default()
        }
    }

    /// An empty field that takes the keyboard when it appears.
    pub fn focused() -> Self {
        Self {
            wants_focus: true,
            ..Self::default()
        }
    }

    /// None while the field is empty.
    pub fn path(&self, cx: &ViewContext) -> Option<PathBuf> {
        (!self.typed.is_empty()).then(|| resolve(cx, &self.typed))
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, title: &'static str, access: Access) {
        let field = typed_path_ui(ui, title, &mut self.typed, ui.available_width() - 80.0);
        if self.wants_focus {
            field.request_focus();
            self.wants_focus = ui.is_sizing_pass();
        }
        if widgets::button(ui, "Browse…", "Choose it in a dialog.") {
            let dialog = PathDialog::for_field(cx, title, access, self.typed.clone());
            self.browser = Some(Modal::new(Box::new(dialog)));
        }
        let Some(browser) = &mut self.browser else {
            return;
        };
        match browser.show(ui.ctx(), cx) {
            Reply::Pending => {}
            Reply::Cancel => self.browser = None,
            Reply::Accept(_) => *self = Self::new(&browser.dialog.path(cx)),
        }
    }
}
