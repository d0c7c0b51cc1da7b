//! A dialog that is a text and some buttons, each of which queues an action.

use egui::Ui;

use super::frame::{Dialog, Next, Reply, buttons_ui, text_ui};
use crate::editor::commands::{Action, ViewContext};
use hedgerow_core::words::count;

pub struct ChoiceDialog {
    title: String,
    text: String,
    /// The label and tooltip of each button.
    buttons: Vec<(&'static str, &'static str)>,
    actions: Vec<Option<Action>>,
    on_cancel: Option<Action>,
}

impl ChoiceDialog {
    pub fn new(title: &str, text: impl ToString) -> Self {
        Self {
            title: title.to_owned(),
            text: text.to_string(),
            buttons: Vec::new(),
            actions: Vec::new(),
            on_cancel: None,
        }
    }

    /// Enter gives the first answer, so that is never one which loses anything.
    pub fn answer(
        mut self,
        label: &'static str,
        tip: &'static str,
        action: impl Into<Option<Action>>,
    ) -> Self {
        self.buttons.push((label, tip));
        self.actions.push(action.into());
        self
    }

    pub fn on_cancel(self, action: Action) -> Self {
        Self {
            on_cancel: Some(action),
            ..self
        }
    }

    /// Asks before a file is written over.
    pub fn replace(path: &std::path::Path, keep: Option<Action>, replace: Action) -> Self {
        Self::new(
            "Replace the file?",
            format!("{} is there already.", path.display()),
        )
        .answer("Keep it", "Write nothing.", keep)
        .answer("Replace", "Write over it.", replace)
    }

    /// Asks before a file and so many more are written over.
    pub fn replace_all(first: &std::path::Path, more: usize, replace: Action) -> Self {
        if more == 0 {
            return Self::replace(first, None, replace);
        }
        let more = count(more, "more file");
        let text = format!("{} and {more} are there already.", first.display());
        Self::new("Replace the files?", text)
            .answer("Keep them", "Write nothing.", None)
            .answer("Replace", "Write over them.", replace)
    }

    pub fn about() -> Self {
        let text = format!(
            "{}.\n\nVersion {}. Licence: {}.",
            env!("CARGO_PKG_DESCRIPTION"),
            env!("CARGO_PKG_VERSION"),
            env!("CARGO_PKG_LICENSE"),
        );
        Self::new("Hedgerow", text)
    }
}

impl Dialog for ChoiceDialog {
    fn title(&self) -> &str {
        &self.title
    }

    fn ui(&mut self, ui: &mut Ui, _: &ViewContext) -> Reply {
        text_ui(ui, &self.text);
        buttons_ui(ui, &self.buttons, true)
    }

    fn accept(mut self: Box<Self>, cx: &ViewContext, button: usize) -> Next {
        if let Some(action) = self.actions.swap_remove(button) {
            cx.send(action);
        }
        None
    }

    fn cancel(self: Box<Self>, cx: &ViewContext) {
        if let Some(action) = self.on_cancel {
            cx.send(action);
        }
    }
}
