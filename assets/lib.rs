//! The art, kits and templates that are built into Hedgerow. This crate promises nothing: depend on `hedgerow`.

/// A theme's `theme.ron`, and its sheet as a PNG file.
pub struct ThemeFiles {
    pub description: &'static str,
    pub sheet: &'static [u8],
}

/// What a theme of rules has besides: its `rules.ron`, and the Tiled tileset of its sheet.
#[derive(Clone, Copy)]
pub struct RuleFiles {
    pub rules: &'static str,
    pub tileset_name: &'static str,
    pub tileset: &'static str,
}

macro_rules! theme_in {
    ($folder:literal) => {
        ThemeFiles {
            description: include_str!(concat!($folder, "/theme.ron")),
            sheet: include_bytes!(concat!($folder, "/sheet.png")),
        }
    };
}

pub const GARDEN: ThemeFiles = theme_in!("garden");
pub const DUNGEON: ThemeFiles = theme_in!("dungeon");
pub const CASTLE: ThemeFiles = theme_in!("castle");
pub const CASTLE_RULES: RuleFiles = RuleFiles {
    rules: include_str!("castle/rules.ron"),
    tileset_name: "castle.tsx",
    tileset: include_str!("castle/castle.tsx"),
};
/// Themes of format 1 were painted to go with this art, and borrow from it.
pub const FIRST_GARDEN: ThemeFiles = theme_in!("first-release/garden");
pub const FIRST_DUNGEON: ThemeFiles = theme_in!("first-release/dungeon");

pub const GARDEN_KIT: &str = include_str!("kits/garden.ron");
pub const DUNGEON_KIT: &str = include_str!("kits/dungeon.ron");
/// The patterns that both kits have.
pub const CYCLES: &str = include_str!("patterns/cycles.ron");
pub const GRAPH_TEMPLATE: &str = include_str!("templates/graph.ron");
pub const DEAD_ENDS_TEMPLATE: &str = include_str!("templates/dead-ends.ron");
pub const RING_TEMPLATE: &str = include_str!("templates/ring.ron");
pub const CYCLES_TEMPLATE: &str = include_str!("templates/cycles.ron");
/// A PNG file.
pub const ICON: &[u8] = include_bytes!("icon.png");
