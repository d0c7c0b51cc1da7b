//! What the dialogs that write a theme share: the folder that they suggest, and their last rows.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::frame::{Reply, buttons_ui, fault_ui};
use super::path::start_folder;
use super::path_field::PathField;
use crate::editor::commands::ViewContext;
use hedgerow_core::store::Error;
use hedgerow_document::document::edits::naming::free_name;

/// A folder beside the level that is not there yet.
pub fn new_folder(cx: &ViewContext) -> PathField {
    let start = start_folder(cx);
    let folder = |ending: &str| cx.open.suggested_path(&start, ending);
    let is_taken = |ending: &str| cx.files().kind(&folder(ending)).is_some();
    PathField::new(&folder(&free_name("-theme", "-", is_taken)))
}

/// Shows why the last write failed, and then the buttons. The answer is offered only if there is a folder.
///
/// The answer writes the theme. If that fails, the dialog stays open and `fault` holds the cause.
pub fn write_buttons_ui(
    ui: &mut Ui,
    answer: (&str, &str),
    folder: Option<PathBuf>,
    fault: &mut Option<Error>,
    write: impl FnOnce(&Path) -> Result<(), Error>,
) -> Reply {
    if let Some(fault) = fault {
        fault_ui(ui, fault);
    }
    let reply = buttons_ui(ui, &[answer], folder.is_some());
    if let (Reply::Accept(_), Some(folder)) = (reply, folder) {
        *fault = write(&folder).err();
        if fault.is_some() {
            return Reply::Pending;
        }
    }
    reply
}
