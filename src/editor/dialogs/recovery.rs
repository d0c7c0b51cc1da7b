//! Offers back the unsaved work of an editor that has ended.

use egui::Ui;

use super::frame::{Dialog, Next, Reply, buttons_ui, text_ui};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets;
use hedgerow_core::words::count;
use hedgerow_document::open_level::Orphan;

const DISCARD: (&str, &str) = ("Discard", "Delete the recovery copy.");

pub struct RecoveryOffer(pub Orphan);

impl RecoveryOffer {
    fn age(&self, cx: &ViewContext) -> String {
        let age = cx.workers().date().duration_since(self.0.written);
        let minutes = age.unwrap_or_default().as_secs() / 60;
        match minutes {
            0..120 => count(minutes.max(1), "minute"),
            120..2880 => count(minutes / 60, "hour"),
            _ => count(minutes / 1440, "day"),
        }
    }
}

impl Dialog for RecoveryOffer {
    fn title(&self) -> &str {
        match self.0.work {
            Ok(_) => "Recover unsaved work?",
            Err(_) => "A recovery copy is damaged",
        }
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        let work = match &self.0.work {
            Ok(work) => work,
            Err(error) => {
                text_ui(
                    ui,
                    &format!("{error}\n\nIt is text, which you may be able to mend."),
                );
                return buttons_ui(
                    ui,
                    &[("Keep", "Leave the file where it is."), DISCARD],
                    true,
                );
            }
        };
        let name = match (work.file.known_as(), work.level.name()) {
            (Some(file), _) => file.display().to_string(),
            (None, "") => "an untitled level".to_owned(),
            (None, name) => widgets::brief(name),
        };
        let what = match &work.rules {
            Some(rules) => format!("the theme {}", rules.file.folder.display()),
            None => format!("{name} ({})", work.level.size()),
        };
        let age = self.age(cx);
        let text = format!(
            "Hedgerow ended with unsaved work on {what}, {age} ago. Cancel keeps it for the next start."
        );
        text_ui(ui, &text);
        buttons_ui(ui, &[("Recover", "Go on where you were."), DISCARD], true)
    }

    fn accept(self: Box<Self>, cx: &ViewContext, button: usize) -> Next {
        if button > 0 {
            cx.send(Action::DiscardRecovery(Box::new(self.0)));
        } else if self.0.work.is_ok() {
            cx.send(Action::Recover(Box::new(self.0)));
        }
        None
    }
}
