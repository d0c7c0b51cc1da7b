//! Dialogs. Only the top one is shown, and it has the keyboard and the pointer to itself.
//!
//! A dialog keeps what is typed into it, and queues an action when it is accepted. The question of
//! the level in view is shown once no other dialog is left.

mod add_tileset;
mod bringing;
mod choice;
mod copy_theme;
mod export;
mod frame;
mod help;
mod import;
mod listing;
mod new_level;
mod new_theme;
mod palette;
mod path;
mod path_field;
mod path_typing;
mod picture;
mod questions;
mod recovery;
mod resize;
mod rooms;
mod scatter;
mod sharing;
mod stored_files;
mod theme_folder;
mod theme_from;
mod tileset;

use std::path::PathBuf;

pub use add_tileset::AddTileset;
pub use choice::ChoiceDialog;
pub use copy_theme::CopyTheme;
pub use export::ExportAs;
pub use frame::Dialog;
pub use help::HelpSheet;
pub use import::Import;
pub use new_level::NewLevel;
pub use new_theme::NewTheme;
pub use palette::Palette;
pub use path::{PathDialog, start_folder};
pub use picture::ChoosePicture;
pub use recovery::RecoveryOffer;
pub use resize::Resize;
pub use rooms::ImportRooms;
pub use scatter::ScatterRooms;
pub use sharing::{PackAs, SiteDialog};
pub use stored_files::StoredFiles;
pub use theme_from::ThemeFromMap;
pub use tileset::TilesetTheme;

use super::commands::ViewContext;
use frame::{Modal, Reply};
use hedgerow_document::open_level::{Question, TabId};

/// A dialog that has been opened, with the tab that it is about, if it is about one.
struct Stacked {
    modal: Modal<dyn Dialog>,
    tab: Option<TabId>,
}

/// The dialog that puts a level's question.
struct Asked {
    modal: Modal<dyn Dialog>,
    tab: TabId,
    question: Question,
}

#[derive(Default)]
pub struct Dialogs {
    /// The last is on top.
    stack: Vec<Stacked>,
    asked: Option<Asked>,
}

impl Dialogs {
    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    /// Opens a dialog over the others. One that is about a tab keeps that tab in view.
    pub fn push(&mut self, dialog: Box<dyn Dialog>, tab: Option<TabId>) {
        let modal = Modal::new(dialog);
        self.stack.push(Stacked { modal, tab });
    }

    /// The tab that the top dialog is about.
    pub fn tab(&self) -> Option<TabId> {
        self.stack.last()?.tab
    }

    /// Offers dropped files to the top dialog, and returns whether it took them.
    pub fn take_dropped(&mut self, files: &[PathBuf]) -> bool {
        self.stack
            .last_mut()
            .is_some_and(|top| top.modal.dialog.take_dropped(files))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&dyn Dialog, Option<TabId>) -> bool) {
        self.stack
            .retain(|stacked| keep(&*stacked.modal.dialog, stacked.tab));
    }

    pub fn ui(&mut self, ctx: &egui::Context, cx: &ViewContext, tab: TabId) {
        // What goes wrong in the background waits for the end of a gesture.
        if cx.tools().is_busy() {
            return;
        }
        let Some(mut top) = self.stack.pop() else {
            self.question_ui(ctx, cx, tab);
            return;
        };
        match top.modal.show(ctx, cx) {
            Reply::Pending => self.stack.push(top),
            Reply::Cancel => top.modal.dialog.cancel(cx),
            Reply::Accept(button) => {
                if let Some(next) = top.modal.dialog.accept(cx, button) {
                    self.push(next, top.tab);
                }
            }
        }
    }

    fn question_ui(&mut self, ctx: &egui::Context, cx: &ViewContext, tab: TabId) {
        let kept = self.asked.take();
        let Some(question) = cx.open.question else {
            return;
        };
        let kept = kept.filter(|asked| asked.tab == tab && asked.question == *question);
        let mut asked = kept.unwrap_or_else(|| Asked {
            modal: Modal::new(questions::dialog_for(question, cx)),
            tab,
            question: question.clone(),
        });
        match asked.modal.show(ctx, cx) {
            Reply::Pending => self.asked = Some(asked),
            Reply::Cancel => asked.modal.dialog.cancel(cx),
            Reply::Accept(button) => {
                asked.modal.dialog.accept(cx, button);
            }
        }
    }
}
