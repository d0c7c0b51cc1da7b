//! Writes the folder of a theme that is made of rules.

use std::path::Path;
use std::sync::Arc;

use super::description::THEME_VERSION;
use super::{BUILT_IN, THEME_FILE, Theme, file};
use crate::rules::{RULES_FILE, Rulebook};
use hedgerow_core::level::Colour;
use hedgerow_core::store::{self, Error, Files, Guard, quoted};

/// A theme of rules that has not been written yet.
#[derive(Clone, Debug)]
pub struct RuleTheme {
    /// Its paths lead from the folder that the theme is for.
    pub book: Rulebook,
    /// The colour beneath all tiles.
    pub fill: Colour,
    /// The built-in theme that supplies what the rules and figures do not draw.
    pub base: usize,
}

impl RuleTheme {
    /// It has no darkness, so that in play an artist's tiles keep their colours, whichever theme is the base.
    fn description(&self) -> String {
        format!(
            "Theme(\n    format: {THEME_VERSION},\n    cell_px: {},\n    fill: {:?},\n    darkness: (255, 255, 255),\n    base: {},\n)\n",
            self.book.cell_px,
            self.fill,
            quoted(BUILT_IN[self.base].name),
        )
    }

    /// The theme that [`Self::write`] would make in a folder. The folder must be there, since paths lead through it.
    pub fn load(&self, files: &dyn Files, folder: &Path) -> Result<Theme, Error> {
        self.book
            .validate()
            .map_err(|flaw| Error::new(flaw.cause))?;
        let plain = file::without_pictures(&self.description(), None)?;
        Arc::new(plain).with_rules(files, folder, self.book.clone())
    }

    /// Writes it into a folder that holds no theme.
    pub fn write(&self, files: &dyn Files, folder: &Path) -> Result<(), Error> {
        self.book
            .validate()
            .map_err(|flaw| Error::new(flaw.cause))?;
        for path in [THEME_FILE, RULES_FILE].map(|name| folder.join(name)) {
            if store::exists(files, &path) {
                let cause = "this file is already there; choose a new folder";
                return Err(Error::new(cause).in_file(&path));
            }
        }
        store::create_folder(files, folder)?;
        // A folder is a theme once it has its description, so that comes last.
        for (name, text) in [
            (RULES_FILE, self.book.to_string()),
            (THEME_FILE, self.description()),
        ] {
            store::replace_with_bytes(files, &folder.join(name), Guard::NONE, text.as_bytes())?;
        }
        Ok(())
    }
}
