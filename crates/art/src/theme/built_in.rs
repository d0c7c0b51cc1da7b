//! The themes that are compiled into the program.

/// A theme that is compiled into the program.
#[derive(Clone, Copy)]
pub struct BuiltInTheme {
    pub name: &'static str,
    pub(super) description: &'static str,
    /// A PNG file.
    pub(super) sheet: &'static [u8],
}

pub const BUILT_IN: [BuiltInTheme; 2] = [
    BuiltInTheme {
        name: "garden",
        description: hedgerow_assets::GARDEN.description,
        sheet: hedgerow_assets::GARDEN.sheet,
    },
    BuiltInTheme {
        name: "dungeon",
        description: hedgerow_assets::DUNGEON.description,
        sheet: hedgerow_assets::DUNGEON.sheet,
    },
];

/// The built-in themes as the first release had them, in the same order. Themes of format 1 borrow from them.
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
