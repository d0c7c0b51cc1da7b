//! Draws a theme with the rules that its tab holds, saved or not.

use std::path::PathBuf;
use std::sync::Arc;

use super::themes::Themes;
use hedgerow_art::rules::Rulebook;
use hedgerow_art::theme::Theme;
use hedgerow_core::store::{Error, Files};

/// The rules in a theme's tab.
#[derive(Clone)]
pub struct OpenRules {
    pub folder: PathBuf,
    pub book: Arc<Rulebook>,
    pub is_unsaved: bool,
}

struct Applied {
    /// The theme as its files have it.
    stored: Arc<Theme>,
    book: Arc<Rulebook>,
    theme: Arc<Theme>,
    fault: Option<Error>,
}

#[derive(Default)]
pub struct EditedRules {
    /// None unless the level's theme is open in a tab.
    pub open: Option<OpenRules>,
    applied: Option<Applied>,
}

impl EditedRules {
    /// To be called after each [`Themes::follow`].
    pub fn apply_to(&mut self, themes: &mut Themes, files: &dyn Files) {
        let last = self.applied.take();
        // While its files are being read again, the theme in use is still the one that was made here.
        if let Some(last) = last
            .as_ref()
            .filter(|last| Arc::ptr_eq(&last.theme, &themes.theme))
        {
            themes.theme = last.stored.clone();
        }
        let Some(open) = &self.open else { return };
        let applied = match last.filter(|last| Arc::ptr_eq(&last.stored, &themes.theme)) {
            Some(last) if Arc::ptr_eq(&last.book, &open.book) => last,
            // The last theme has the pictures of the tilesets that are not saved yet.
            Some(last) => Applied::of(files, open, &themes.theme, &last.theme),
            None => Applied::of(files, open, &themes.theme, &themes.theme),
        };
        themes.theme = applied.theme.clone();
        themes.fault = applied.fault.clone().or(themes.fault.take());
        self.applied = Some(applied);
    }
}

impl Applied {
    fn of(files: &dyn Files, open: &OpenRules, stored: &Arc<Theme>, last: &Arc<Theme>) -> Self {
        let is_as_stored = match &stored.rules {
            Some(program) => *program.book() == open.book,
            None => open.book.tilesets.is_empty(),
        };
        let made = match is_as_stored {
            true => Ok(stored.clone()),
            false => last
                .with_rules(files, &open.folder, Rulebook::clone(&open.book))
                .map(Arc::new),
        };
        Self {
            stored: stored.clone(),
            book: open.book.clone(),
            fault: made.as_ref().err().cloned(),
            theme: made.unwrap_or_else(|_| last.clone()),
        }
    }
}
