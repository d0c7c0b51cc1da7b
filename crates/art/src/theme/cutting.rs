//! Cuts a sheet into a theme, and fills in what its description leaves out.
//!
//! A sprite is the theme's own, or else a plainer one that the theme draws, or else its base's. A theme of format 1
//! was painted to go with the art of the first release, so it borrows from that wherever it can.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::description::{
    Description, PieceKey, Pieces, Places, QUARTER_SUFFIXES, SpriteKey, ThingPlaces,
};
use super::{GROUND_PIECES, GroundArt, Picture, Sprite, Theme, Thing, Variants, hints, keys};
use hedgerow_core::grid::Size;
use hedgerow_core::store::Whole;

#[derive(Default)]
pub struct Bases {
    pub first_release: Option<Arc<Theme>>,
    pub built_in: Option<Arc<Theme>>,
}

/// Takes a description whose drawings are all on the sheet.
pub fn cut(description: &Description, sheet: &Picture, cell_px: u32, bases: Bases) -> Theme {
    let mut cutter = Cutter {
        description,
        sheet,
        quarter_px: cell_px / 2,
        bases,
        drawings: Vec::new(),
        variants: Vec::new(),
        drawn: BTreeSet::new(),
    };
    cutter.cut_sprites();
    let grounds = cutter.cut_grounds();
    let things = cutter.cut_things();
    let (red, green, blue) = description.fill.unwrap_or((128, 128, 128));
    let base_darkness = cutter.bases.built_in.map(|base| base.darkness);
    let darkness = description.darkness.map(<[u8; 3]>::from).or(base_darkness);
    Theme {
        cell_px,
        fill: [red, green, blue, 255],
        darkness: darkness.unwrap_or([255; 3]),
        drawings: cutter.drawings,
        knows_things: description.format.0 >= 2 || !description.things.is_empty(),
        variants: cutter.variants,
        own: cutter.drawn,
        grounds,
        things,
        terrains: Default::default(),
        rules: None,
        tilesets: Vec::new(),
        without_rules: None,
        pictures: BTreeMap::new(),
        fingerprint: None,
    }
}

struct Cutter<'a> {
    description: &'a Description,
    sheet: &'a Picture,
    quarter_px: u32,
    bases: Bases,
    drawings: Vec<Picture>,
    variants: Vec<Variants>,
    /// The sprites that the description lists.
    drawn: BTreeSet<Sprite>,
}

impl Cutter<'_> {
    fn crop(&self, places: &Places, (width, height): (u32, u32)) -> Vec<Picture> {
        let px = self.quarter_px;
        let crop = |&Whole((x, y))| self.sheet.cropped(x * px, y * px, width * px, height * px);
        places.0.iter().map(crop).collect()
    }

    fn add(&mut self, drawings: Vec<Picture>) -> Range<usize> {
        let start = self.drawings.len();
        self.drawings.extend(drawings);
        start..self.drawings.len()
    }

    fn add_own(&mut self, sprite: Sprite, places: &Places) -> Range<usize> {
        let mut drawings = self.crop(places, (sprite.quarters(), sprite.quarters()));
        if matches!(sprite, Sprite::NamedKey | Sprite::NamedLock) {
            drawings = keys::in_all_colours(&drawings);
        }
        self.add(drawings)
    }

    fn add_resized(&mut self, sprite: Sprite, drawings: &[Picture]) -> Variants {
        let side = sprite.quarters() * self.quarter_px;
        let resized = drawings.iter().map(|drawing| drawing.resized(side, side));
        Variants::everywhere(self.add(resized.collect()))
    }

    /// What `listed` has for a sprite under each suffix, and where it has nothing, what `otherwise` gives.
    fn listed_or<'p>(
        &mut self,
        sprite: Sprite,
        listed: impl Fn(SpriteKey) -> Option<&'p Places>,
        otherwise: impl FnOnce(&mut Self) -> Variants,
    ) -> Variants {
        let mut variants = match listed(SpriteKey { sprite, suffix: "" }) {
            Some(places) => Variants::everywhere(self.add_own(sprite, places)),
            None => otherwise(self),
        };
        for (range, suffix) in variants.0.iter_mut().zip(QUARTER_SUFFIXES) {
            if let Some(places) = listed(SpriteKey { sprite, suffix }) {
                *range = self.add_own(sprite, places);
            }
        }
        variants
    }

    fn cut_sprites(&mut self) {
        let listed = &self.description.sprites;
        self.drawn.extend(listed.keys().map(|key| key.sprite));
        for &sprite in Sprite::ALL {
            let variants = self.listed_or(
                sprite,
                |key| listed.get(&key),
                |cutter| cutter.left_out(sprite),
            );
            self.variants.push(variants);
        }
    }

    /// Whether a sprite is the theme's own, or one of the first release that it borrows.
    fn keeps(&self, sprite: Sprite) -> bool {
        let first_release = self.bases.first_release.as_ref();
        self.drawn.contains(&sprite) || first_release.is_some_and(|base| base.draws(sprite))
    }

    fn left_out(&mut self, sprite: Sprite) -> Variants {
        if sprite.is_hint() {
            let rock = &self.drawings[self.variants[Sprite::Grass as usize].0[0].start];
            let drawings = hints::drawings(sprite, rock.resized(1, 1).pixels[0]);
            return self.add_resized(sprite, &drawings);
        }
        if let Some(plainer) = sprite.plainer()
            && self.keeps(plainer)
        {
            return self.variants[plainer as usize].clone();
        }
        // A locked door that was not drawn for the coloured locks has a lock of its own.
        let is_unwanted = sprite == Sprite::NamedLock
            && (self.keeps(Sprite::LockedH) || self.keeps(Sprite::LockedV));
        let bases = [&self.bases.first_release, &self.bases.built_in];
        let base = bases.into_iter().flatten().find(|base| base.draws(sprite));
        match base.cloned() {
            Some(base) if !is_unwanted => {
                let range = base.variants[sprite as usize].0[0].clone();
                self.add_resized(sprite, &base.drawings[range])
            }
            _ => self.add_resized(sprite, &[Picture::filled(1, 1, [0; 4])]),
        }
    }

    fn cut_grounds(&mut self) -> BTreeMap<String, GroundArt> {
        let mut grounds = BTreeMap::new();
        for (name, pieces) in &self.description.grounds {
            grounds.insert(name.clone(), self.cut_ground(pieces));
        }
        let Some(base) = self.bases.built_in.clone() else {
            return grounds;
        };
        for (name, art) in &base.grounds {
            grounds.entry(name.clone()).or_insert_with(|| {
                let borrow = |piece| {
                    let range = art.piece(piece).0[0].clone();
                    self.add_resized(piece, &base.drawings[range])
                };
                GroundArt(GROUND_PIECES.map(borrow).into())
            });
        }
        grounds
    }

    fn cut_ground(&mut self, listed: &Pieces) -> GroundArt {
        let mut pieces = Vec::<Variants>::new();
        for piece in GROUND_PIECES {
            let middle = |_: &mut Self| pieces[0].clone();
            let variants = self.listed_or(piece, |key| listed.0.get(&PieceKey(key)), middle);
            pieces.push(variants);
        }
        GroundArt(pieces)
    }

    fn cut_things(&self) -> BTreeMap<String, Thing> {
        let base = self.bases.built_in.as_ref();
        let mut things = base.map(|base| base.things.clone()).unwrap_or_default();
        if self.drawn.contains(&Sprite::Chest) {
            things.remove(Sprite::Chest.name());
        }
        for (name, places) in &self.description.things {
            things.insert(name.clone(), self.cut_thing(places));
        }
        things
    }

    fn cut_thing(&self, listed: &ThingPlaces) -> Thing {
        let (width, height) = listed.quarters();
        let cut = |places: &Places, quarters| {
            let drawings = self.crop(places, quarters);
            drawings.into_iter().map(Arc::new).collect()
        };
        let turned = listed.turned.as_ref();
        Thing {
            size: Size::new(listed.size.0.into(), listed.size.1.into()),
            margin: listed.margin.into(),
            is_animated: listed.animated,
            drawings: cut(&listed.at, (width, height)),
            turned: turned.map_or(Vec::new(), |places| cut(places, (height, width))),
        }
    }
}
