//! Sprite sheets.
//!
//! A [`Theme`] has sprites and pieces of ground, which lie on the grid of quarter cells, and things, which are the
//! art of custom markers and have any size. It may also have tile rules, with the user's tilesets that they draw from.

mod a2;
mod built_in;
mod cutout;
mod cutting;
mod description;
mod drawings;
mod file;
mod ground;
mod guide;
mod hints;
mod keys;
mod lettering;
mod level_tilesets;
mod packed;
mod picture;
mod portable;
mod rule_folder;
mod source;
mod sprite;
mod starter;
mod terrain;
mod thing;
mod tilesets;
mod variants;
mod with_rules;

pub use a2::{a2_block, is_a2_sheet};
pub use built_in::BUILT_IN;
pub use cutout::Cutout;
pub use description::THEME_FILE;
pub use drawings::Theme;
pub use ground::plain_ground;
pub use ground::{GROUND_PIECES, GroundArt, piece_name};
pub use keys::key_variant;
pub use lettering::{LETTER_HEIGHT, LETTER_WIDTH};
pub use level_tilesets::LevelTilesets;
pub use packed::{pack_into, unpacked};
pub use picture::over;
pub use picture::{Picture, Pixel};
pub use portable::portable_files;
pub use rule_folder::RuleTheme;
pub use source::ThemeSource;
pub use sprite::Sprite;
pub use starter::{Starter, write_starter};
pub use terrain::{
    Block, Joins, LoneTile, MAX_FRAMES, Placing, Role, SheetFrame, SheetTile, TileLayout,
    add_terrains, new_theme_of, read_blocks, write_theme_of,
};
pub use terrain::{Terrain, Terrains, mask_of};
pub use thing::Thing;
pub use tilesets::{LoadedTileset, PictureReader};
pub use variants::Variants;
pub use with_rules::PLAYER_FIGURE;

pub use file::{dress_from_bytes, from_bytes, read_rules, without_pictures};

#[cfg(test)]
mod tests;
