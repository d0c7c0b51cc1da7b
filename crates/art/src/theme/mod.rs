//! Sprite sheets.
//!
//! A [`Theme`] has sprites and pieces of ground, which lie on the grid of quarter cells, and things, which are the
//! art of custom markers and have any size.

mod cutting;
mod description;
mod file;
mod ground;
mod hints;
mod keys;
mod lettering;
mod picture;
mod portable;
mod sprite;
mod starter;
mod terrain;
mod thing;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub use ground::plain_ground;
pub use ground::{GROUND_PIECES, GroundArt, piece_name};
pub use keys::key_variant;
pub use lettering::{LETTER_HEIGHT, LETTER_WIDTH};
pub use picture::over;
pub use picture::{Picture, Pixel};
pub use portable::portable_files;
pub use sprite::{DoorPart, Sprite};
pub use starter::{Starter, a2_block, is_a2_sheet, write_starter};
pub use terrain::{
    Block, Joins, LoneTile, Placing, Role, SheetTile, TileLayout, add_terrain, new_theme_of,
    write_theme_of,
};
pub use terrain::{Terrain, Terrains, mask_of};
pub use thing::{Cutout, Thing};

use hedgerow_core::chance::Key;
use hedgerow_core::store::{Error, Files};

/// The name of the file that describes a theme's sheet.
pub const THEME_FILE: &str = "theme.ron";

/// A theme that is compiled into the program.
#[derive(Clone, Copy)]
pub struct BuiltInTheme {
    pub name: &'static str,
    description: &'static str,
    /// A PNG file.
    sheet: &'static [u8],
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
const FIRST_RELEASE: [(&str, &[u8]); 2] = [
    (
        hedgerow_assets::FIRST_GARDEN.description,
        hedgerow_assets::FIRST_GARDEN.sheet,
    ),
    (
        hedgerow_assets::FIRST_DUNGEON.description,
        hedgerow_assets::FIRST_DUNGEON.sheet,
    ),
];

/// A sprite's part of a theme's drawings, for each quarter of a cell that it can start in.
#[derive(Clone, Debug, PartialEq)]
pub struct Variants([Range<usize>; 4]);

impl Variants {
    fn everywhere(drawings: Range<usize>) -> Self {
        Self(std::array::from_fn(|_| drawings.clone()))
    }

    /// The places of all of them in the theme's drawings.
    pub fn all(&self) -> BTreeSet<usize> {
        self.0.iter().cloned().flatten().collect()
    }

    /// The place of a variant in the theme's drawings, when it starts at a position counted in quarters.
    pub fn drawing(&self, variant: u8, (x, y): (i32, i32)) -> usize {
        let drawings = &self.0[((y & 1) * 2 + (x & 1)) as usize];
        drawings.start + (u32::from(variant) % drawings.len() as u32) as usize
    }
}

/// The drawings of every sprite, at one size.
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// Even, so that a quarter is whole pixels.
    pub cell_px: u32,
    pub fill: Pixel,
    /// How much red, green and blue is left where no light falls.
    pub darkness: [u8; 3],
    /// Of sprites and grounds. Each is a quarter or a cell in size.
    pub drawings: Vec<Picture>,
    /// False for a theme that was made for the first release.
    pub knows_things: bool,
    /// For each sprite.
    variants: Vec<Variants>,
    /// The sprites that its file lists.
    own: BTreeSet<Sprite>,
    pub grounds: BTreeMap<String, GroundArt>,
    pub things: BTreeMap<String, Thing>,
    pub terrains: Terrains,
    /// Those of a level's marker types, by the type's name.
    pub pictures: BTreeMap<String, Arc<Picture>>,
    /// A hash of all that it was read from. A built-in theme has none, since it never changes.
    pub fingerprint: Option<Key>,
}

/// Where a theme comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ThemeSource {
    BuiltIn(usize),
    Folder(PathBuf),
}

impl ThemeSource {
    /// What a `theme` field means in a file that is in `folder`.
    pub fn named(name: &str, folder: &Path) -> Self {
        BUILT_IN
            .iter()
            .position(|built_in| built_in.name == name)
            .map_or_else(
                || ThemeSource::Folder(folder.join(name)),
                ThemeSource::BuiltIn,
            )
    }

    /// What the files of its tileset are named after.
    pub fn short_name(&self, files: &dyn Files) -> String {
        match self {
            ThemeSource::BuiltIn(index) => BUILT_IN[*index].name.to_owned(),
            ThemeSource::Folder(path) => {
                let folder = files.resolved(path);
                let name = folder.file_name().unwrap_or("theme".as_ref());
                name.to_string_lossy().replace(char::is_control, "_")
            }
        }
    }

    /// How a file in `folder` names this theme.
    pub fn name_from(&self, files: &dyn Files, folder: &Path) -> String {
        match self {
            ThemeSource::BuiltIn(index) => BUILT_IN[*index].name.to_owned(),
            ThemeSource::Folder(path) => {
                match hedgerow_core::store::relative(files, path, folder) {
                    name if BUILT_IN.iter().any(|theme| theme.name == name) => format!("./{name}"),
                    name => name,
                }
            }
        }
    }

    /// The files whose change would change the theme.
    pub fn paths(&self, files: &dyn Files) -> Vec<PathBuf> {
        if let ThemeSource::Folder(folder) = self {
            file::paths(files, folder)
        } else {
            Vec::new()
        }
    }

    pub fn load(&self, files: &dyn Files) -> Result<Arc<Theme>, Error> {
        match self {
            ThemeSource::BuiltIn(index) => Ok(Theme::built_in(*index)),
            ThemeSource::Folder(folder) => file::load(files, folder).map(Arc::new),
        }
    }
}

impl Theme {
    pub fn built_in(index: usize) -> Arc<Theme> {
        fn decode(index: usize) -> Arc<Theme> {
            let BuiltInTheme {
                description, sheet, ..
            } = BUILT_IN[index];
            Arc::new(
                file::embedded(description, sheet)
                    .unwrap_or_else(|error| panic!("a built-in theme: {error}")),
            )
        }
        static THEMES: [LazyLock<Arc<Theme>>; 2] =
            [LazyLock::new(|| decode(0)), LazyLock::new(|| decode(1))];
        THEMES[index].clone()
    }

    fn of_first_release(index: usize) -> Arc<Theme> {
        let (description, sheet) = FIRST_RELEASE[index];
        Arc::new(
            file::embedded(description, sheet)
                .unwrap_or_else(|error| panic!("a built-in theme: {error}")),
        )
    }

    /// Whether a sprite is its own, and not borrowed.
    pub fn draws(&self, sprite: Sprite) -> bool {
        self.own.contains(&sprite)
    }

    /// Whether its keys differ by name. A theme that draws the plain `key` and no `named_key` has that for all.
    pub fn colours_keys(&self) -> bool {
        self.variants[Sprite::NamedKey as usize] != self.variants[Sprite::Key as usize]
    }

    /// The place in `drawings` of a sprite's variant, when it starts at a position counted in quarters.
    pub fn drawing(&self, sprite: Sprite, variant: u8, at: (i32, i32)) -> usize {
        self.variants[sprite as usize].drawing(variant, at)
    }

    pub fn variants(&self, sprite: Sprite) -> &Variants {
        &self.variants[sprite as usize]
    }
}

impl Theme {
    pub fn quarter_px(&self) -> u32 {
        self.cell_px / 2
    }

    pub fn picture(&self, sprite: Sprite, variant: u8) -> &Picture {
        &self.drawings[self.drawing(sprite, variant, (0, 0))]
    }

    /// The same theme with cells of another even size.
    pub fn resized(self: &Arc<Self>, cell_px: u32) -> Arc<Theme> {
        if cell_px == self.cell_px {
            return self.clone();
        }
        let resize = |drawing: &Picture| {
            let side = drawing.width * cell_px / self.cell_px;
            drawing.resized(side, side)
        };
        Arc::new(Theme {
            cell_px,
            drawings: self.drawings.iter().map(resize).collect(),
            ..Theme::clone(self)
        })
    }

    /// The mean colour of a sprite over the fill, for views too small to draw it.
    pub fn tone(&self, sprite: Sprite) -> Pixel {
        let mut dot = Picture::filled(1, 1, self.fill);
        dot.draw(&self.picture(sprite, 0).resized(1, 1), 0, 0);
        dot.pixels[0]
    }

    /// The same for the top of a wall, with the hint that it was painted.
    pub fn painted_wall_tone(&self) -> Pixel {
        let mut dot = Picture::filled(1, 1, self.tone(Sprite::Grass));
        dot.draw(&self.picture(Sprite::HintWall, 0).resized(1, 1), 0, 0);
        dot.pixels[0]
    }
}

pub use file::{dress_from_bytes, from_bytes};

#[cfg(test)]
mod tests;
