//! Where links lead, and where a zip goes.

use egui::{TextEdit, Ui};

use super::choice::ChoiceDialog;
use super::frame::{Dialog, Next, Reply, buttons_ui, fault_ui, text_ui};
use super::path::start_folder;
use super::path_field::PathField;
use crate::editor::commands::{Action, Command, ViewContext};
use crate::editor::preferences::Preferences;
use crate::editor::widgets::{self, field};
use hedgerow_core::store;
use hedgerow_document::shell::Access;

pub struct SiteDialog {
    typed: String,
    /// The command that is waiting for the address.
    then: Option<Command>,
    /// Whether an address has been given that is none. One that is still being typed is not complained of.
    was_refused: bool,
}

impl SiteDialog {
    pub fn new(preferences: &Preferences, then: Option<Command>) -> Self {
        let typed = preferences.site.clone().unwrap_or_default();
        Self {
            typed,
            then,
            was_refused: false,
        }
    }

    /// A whole link may be pasted, and gives its site. An empty address stands for no site.
    fn site(&self) -> Option<&str> {
        let site = self.typed.split('#').next()?.trim();
        if site.is_empty() {
            return Some(site);
        }
        let rest = site
            .strip_prefix("https://")
            .or(site.strip_prefix("http://"))?;
        (!rest.is_empty() && !rest.contains(char::is_whitespace)).then_some(site)
    }
}

impl Dialog for SiteDialog {
    fn title(&self) -> &str {
        "Site for links"
    }

    fn ui(&mut self, ui: &mut Ui, _: &ViewContext) -> Reply {
        text_ui(
            ui,
            "A link opens Hedgerow in a browser. Give the address at which your team has it. The level travels in the link, and is never sent to that site.\n\nIf you have no site, leave this empty. Your teammate then pastes the link on the map in their own editor.",
        );
        let edit = TextEdit::singleline(&mut self.typed)
            .hint_text("https://example.org/hedgerow/")
            .desired_width(f32::INFINITY);
        let field = ui.add(edit).accessible_name("Address of the site");
        if self.was_refused && self.site().is_none() {
            fault_ui(
                ui,
                "An address begins with https:// or http://, and has no spaces.",
            );
        }
        let reply = buttons_ui(
            ui,
            &[("Use it", "Make links to this address from now on.")],
            true,
        );
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if reply == Reply::Accept(0) && self.site().is_none() {
            self.was_refused = true;
            return Reply::Pending;
        }
        reply
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let site = self.site()?.to_owned();
        cx.change_preferences(|preferences| preferences.site = Some(site));
        cx.run(self.then?);
        None
    }
}

pub struct PackAs(PathField);

impl PackAs {
    pub fn new(cx: &ViewContext) -> Self {
        Self(PathField::new(
            &cx.open.suggested_path(&start_folder(cx), ".zip"),
        ))
    }
}

impl Dialog for PackAs {
    fn title(&self) -> &str {
        "Pack as a zip"
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        widgets::hint(
            ui,
            "It holds this level with its kits, its art and the other floors of its run.",
        );
        field(ui, "File", "The zip to write.", |ui| {
            self.0.ui(ui, cx, "Pack to", Access::Write);
        });
        buttons_ui(ui, &[("Pack", "Write the file.")], !self.0.typed.is_empty())
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let mut path = self.0.path(cx)?;
        if !store::has_zip_extension(&path) {
            path.add_extension("zip");
        }
        let pack = Action::Pack(path.clone());
        if cx.files().is_file(&path) {
            return Some(Box::new(ChoiceDialog::replace(&path, None, pack)));
        }
        cx.send(pack);
        None
    }
}
