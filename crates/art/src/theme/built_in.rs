//! The themes that are compiled into the program.

use hedgerow_assets::RuleFiles;

use super::THEME_FILE;
use crate::rules::RULES_FILE;

/// What each of them calls its sheet.
pub(super) const SHEET_FILE: &str = "sheet.png";

/// A theme that is compiled into the program.
#[derive(Clone, Copy)]
pub struct BuiltInTheme {
    pub name: &'static str,
    /// The place of the built-in theme whose sprites and things it has. Only a theme of rules has another's.
    pub lender: usize,
    pub(super) description: &'static str,
    /// A PNG file.
    pub(super) sheet: &'static [u8],
    pub(super) rules: Option<RuleFiles>,
}

pub const BUILT_IN: [BuiltInTheme; 3] = [
    BuiltInTheme {
        name: "garden",
        lender: 0,
        description: hedgerow_assets::GARDEN.description,
        sheet: hedgerow_assets::GARDEN.sheet,
        rules: None,
    },
    BuiltInTheme {
        name: "dungeon",
        lender: 1,
        description: hedgerow_assets::DUNGEON.description,
        sheet: hedgerow_assets::DUNGEON.sheet,
        rules: None,
    },
    BuiltInTheme {
        name: "castle",
        lender: 1,
        description: hedgerow_assets::CASTLE.description,
        sheet: hedgerow_assets::CASTLE.sheet,
        rules: Some(hedgerow_assets::CASTLE_RULES),
    },
];

impl BuiltInTheme {
    pub fn has_rules(&self) -> bool {
        self.rules.is_some()
    }

    /// The name of the built-in kit whose marker types it draws.
    pub fn kit(&self) -> &'static str {
        BUILT_IN[self.lender].name
    }

    /// The name and content of each file that it would have as a folder. Its description comes last, because a folder
    /// is a theme once it has that.
    pub fn files(&self) -> Vec<(&'static str, &'static [u8])> {
        let mut files = vec![(SHEET_FILE, self.sheet)];
        if let Some(own) = self.rules {
            files.push((own.tileset_name, own.tileset.as_bytes()));
            files.push((RULES_FILE, own.rules.as_bytes()));
        }
        files.push((THEME_FILE, self.description.as_bytes()));
        files
    }
}

/// The built-in themes of sprites as the first release had them, in the same order. Themes of format 1 borrow from them.
pub const FIRST_RELEASE: [(&str, &[u8]); 2] = [
    (
        hedgerow_assets::FIRST_GARDEN.description,
        hedgerow_assets::FIRST_GARDEN.sheet,
    ),
    (
        hedgerow_assets::FIRST_DUNGEON.description,
        hedgerow_assets::FIRST_DUNGEON.sheet,
    ),
];
