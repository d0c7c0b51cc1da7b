//! What the editor does with files from the user's computer, once the page has read them.

use std::path::PathBuf;

use crate::editor::app::Editor;
use crate::editor::dialogs::AddTileset;
use hedgerow_core::words::count;
use hedgerow_document::shell::{BringRequest, FileChoice, FileReply};
use hedgerow_document::storage::{self, Arrived};

impl Editor {
    /// Stores the files, and hands them to the dialog that asked for them. Others are taken as dropped.
    pub(super) fn receive(
        &mut self,
        named: Vec<(String, Vec<u8>)>,
        request: Option<(BringRequest, FileReply)>,
    ) {
        let into = request
            .as_ref()
            .and_then(|(request, _)| request.into.as_deref());
        let arrived = match storage::bring_in(self.files(), named, into) {
            Ok(arrived) => arrived,
            Err(error) => return self.fail("The files could not be added", error),
        };
        self.say(sentence_on(&arrived));
        // A map's tilesets and pictures must come along with it, and are not meant to be opened.
        let (art, others): (Vec<PathBuf>, _) = arrived
            .chief
            .into_iter()
            .partition(|path| AddTileset::takes(path));
        if let Some((_, reply)) = request {
            let chief = if others.is_empty() { art } else { others };
            let only = <[PathBuf; 1]>::try_from(chief).map(|[only]| only);
            reply(FileChoice::Chosen(only.unwrap_or(arrived.folder)));
        } else if !others.is_empty() {
            self.take_dropped_files(others);
        } else if !art.is_empty()
            && !self.dialogs.take_dropped(&art)
            && self.open().open_theme().is_some()
        {
            self.take_dropped_files(art);
        }
    }
}

fn sentence_on(arrived: &Arrived) -> String {
    let added = match &arrived.files[..] {
        [only] => format!("Added {}", only.display()),
        files => format!(
            "Added {} to {}",
            count(files.len(), "file"),
            arrived.folder.display()
        ),
    };
    match &arrived.backups[..] {
        [] => added,
        [only] => format!("{added}. What was there is kept as {}", only.display()),
        backups => format!(
            "{added}. The {} that they replace are kept as .bak files.",
            count(backups.len(), "file")
        ),
    }
}
