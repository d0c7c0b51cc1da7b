//! A theme once it is cut from its sheet: the drawings of every sprite, ground and thing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hedgerow_core::chance::Key;

use super::{GroundArt, LoadedTileset, Picture, Pixel, Sprite, Terrains, Thing, Variants};
use crate::rules::Program;

/// The drawings of every sprite, at one size.
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// Even, so that a quarter is whole pixels.
    pub cell_px: u32,
    pub fill: Pixel,
    /// How much red, green and blue is left where no light falls.
    pub darkness: [u8; 3],
    /// These are the pictures of all sprites and grounds. Each is a quarter or a cell in size.
    pub drawings: Vec<Picture>,
    /// False for a theme that was made for the first release.
    pub knows_things: bool,
    /// Each sprite has its variants here.
    pub(super) variants: Vec<Variants>,
    /// The sprites that its file lists.
    pub(super) own: BTreeSet<Sprite>,
    pub grounds: BTreeMap<String, GroundArt>,
    pub things: BTreeMap<String, Thing>,
    pub terrains: Terrains,
    pub rules: Option<Arc<Program>>,
    /// The tilesets of the theme's rules in their order, and then a level's own tilesets.
    pub tilesets: Vec<Arc<LoadedTileset>>,
    /// What it was before its rules replaced any sprite.
    pub(super) without_rules: Option<Arc<Theme>>,
    /// The pictures of a level's marker types are kept by the type's name.
    pub pictures: BTreeMap<String, Arc<Picture>>,
    /// A hash of all that it was read from. A built-in theme has none, since it never changes.
    pub fingerprint: Option<Key>,
}

impl Theme {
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

    /// Gives the mean colour of the top of a wall, under the hint that it was painted.
    pub fn painted_wall_tone(&self) -> Pixel {
        let mut dot = Picture::filled(1, 1, self.tone(Sprite::Grass));
        dot.draw(&self.picture(Sprite::HintWall, 0).resized(1, 1), 0, 0);
        dot.pixels[0]
    }
}
