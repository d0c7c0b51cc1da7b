//! A set of terrains whose tiles are drawn to meet each other, as Tiled and Godot both have them.
//!
//! Its terrains are known by their colours, which count from 1. The colour 0 is no terrain.

use std::collections::BTreeSet;
use std::sync::Arc;

use hedgerow_art::theme::{Joins, Pixel, SheetTile, mask_of};
use hedgerow_core::level::Flips;

pub const MAX_COLOURS: usize = 254;

/// A colour for each side and corner of a tile, clockwise from the top.
pub type Colours = [u8; 8];

/// A rectangle of pixels on one of the file's pictures.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub picture: usize,
    pub at: (u32, u32),
    pub size: (u32, u32),
}

/// What a tile shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    pub place: Place,
    pub flips: Flips,
    /// What its pixels are multiplied by.
    pub tint: Pixel,
}

impl Look {
    pub fn plain(place: Place) -> Self {
        Self {
            place,
            flips: Flips::NONE,
            tint: [u8::MAX; 4],
        }
    }
}

#[derive(Clone)]
pub struct SetTile {
    pub look: Look,
    /// Each with its milliseconds. A tile that stands still has none.
    pub frames: Arc<[(Place, u32)]>,
    pub weight: u32,
    pub colours: Colours,
    /// The colour of its middle. Tiled does not say.
    pub middle: Option<u8>,
}

/// A tile's weight, from its odds against a usual tile.
pub fn weight_of(odds: f64) -> u32 {
    (odds * f64::from(SheetTile::USUAL_WEIGHT)).round() as u32
}

pub struct Set {
    /// It may be empty where the file has no other.
    pub name: String,
    pub joins: Joins,
    pub colours: Vec<String>,
    pub tiles: Vec<SetTile>,
    /// The ways in which a tile may be flipped to stand in for one that is lacking.
    pub turns: Vec<Flips>,
}

impl Set {
    pub fn colour_name(&self, colour: u8) -> String {
        let name = self.colours.get(usize::from(colour).wrapping_sub(1));
        let name = name.filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| colour.to_string())
    }

    /// The other colours of a tile, at the places that this kind of set looks at.
    fn others(&self, tile: &SetTile, colour: u8) -> impl Iterator<Item = u8> {
        let counted = self.joins.full();
        let places = (0..8).filter(move |place| counted >> place & 1 == 1);
        let colours = tile.colours;
        places
            .map(move |place| colours[place])
            .filter(move |&other| other != colour)
    }

    /// None for a tile that is another terrain's, or that shows no terrain but has no place as a bare tile.
    fn mask(&self, tile: &SetTile, colour: u8) -> Option<u8> {
        let mut mask = 0;
        for (place, &own) in tile.colours.iter().enumerate() {
            mask |= u8::from(own == colour) << place;
        }
        mask &= self.joins.full();
        let belongs = match (tile.middle, self.joins) {
            (None, _) => true,
            (Some(_), Joins::Corners) if mask != 0 => true,
            (Some(middle), Joins::Blob | Joins::Sides) if middle == colour => true,
            (Some(middle), _) => middle != colour && self.others(tile, middle).next().is_none(),
        };
        belongs.then_some(mask)
    }

    /// The colours that share some tile with this one and no third, those that do so most often first.
    pub fn partners(&self, colour: u8) -> Vec<(u8, usize)> {
        let mut meetings = [0_usize; 256];
        for tile in &self.tiles {
            let mut others = self.others(tile, colour);
            if let Some(other) = others.next()
                && others.all(|more| more == other)
                && self
                    .mask(tile, colour)
                    .is_some_and(|mask| mask != 0 || tile.middle == Some(colour))
            {
                meetings[usize::from(other)] += 1;
            }
        }
        let mut partners: Vec<_> = (0..=u8::MAX).zip(meetings).collect();
        partners.retain(|&(_, count)| count > 0);
        partners.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        partners
    }

    pub fn usual_partner(&self, colour: u8) -> u8 {
        self.partners(colour).first().map_or(0, |&(other, _)| other)
    }

    /// The tiles that are all of one colour.
    pub fn full_tiles(&self, colour: u8) -> impl Iterator<Item = &SetTile> {
        self.tiles.iter().filter(move |tile| {
            self.others(tile, colour).next().is_none()
                && self.mask(tile, colour).is_some()
                && (self.joins == Joins::Corners
                    || tile.middle.is_none_or(|middle| middle == colour))
        })
    }

    /// The colour that this one is only the background of: the set has all of that one's blob, and not of its own.
    pub fn foreground_of(&self, colour: u8) -> Option<u8> {
        let is_whole = |colour: u8, partner: u8| {
            let masks: BTreeSet<_> = self
                .masks(colour, partner)
                .into_iter()
                .map(|(mask, _)| mask)
                .collect();
            Joins::Blob.masks().all(|mask| masks.contains(&Some(mask)))
        };
        let partner = self.usual_partner(colour);
        let is_behind = self.joins == Joins::Blob
            && partner != 0
            && is_whole(partner, self.usual_partner(partner))
            && !is_whole(colour, partner);
        is_behind.then_some(partner)
    }

    /// Each tile in which a colour meets no other but `partner`, with its mask. One that is all the partner's is bare.
    pub fn masks(&self, colour: u8, partner: u8) -> Vec<(Option<u8>, SetTile)> {
        let mut found = Vec::new();
        for tile in &self.tiles {
            if self.others(tile, colour).all(|other| other == partner) {
                found.extend(self.mask(tile, colour).map(|mask| (mask, tile)));
            }
        }
        let is_bare =
            |mask, tile: &SetTile| mask == 0 && tile.middle.is_some_and(|own| own != colour);
        // A tile with a corner that no blob has stands in only where there is no true one.
        let of_terrain = found.iter().filter(|&&(mask, tile)| !is_bare(mask, tile));
        let true_masks: BTreeSet<u8> = of_terrain.map(|&(mask, _)| mask).collect();
        let mut masks = Vec::new();
        for (mask, tile) in found {
            let reduced = self.joins.reduced(mask);
            if reduced == mask || !true_masks.contains(&reduced) {
                masks.push(((!is_bare(mask, tile)).then_some(reduced), tile.clone()));
            }
        }
        self.add_turned(&mut masks);
        masks
    }

    fn add_turned(&self, masks: &mut Vec<(Option<u8>, SetTile)>) {
        let drawn = masks.len();
        for &flips in &self.turns {
            let known: BTreeSet<Option<u8>> = masks.iter().map(|&(mask, _)| mask).collect();
            for index in 0..drawn {
                let mask = masks[index].0.map(|mask| flipped(mask, flips));
                if !known.contains(&mask) {
                    let mut tile = masks[index].1.clone();
                    tile.look.flips = tile.look.flips.then(flips);
                    masks.push((mask, tile));
                }
            }
        }
    }
}

fn flipped(mask: u8, flips: Flips) -> u8 {
    mask_of(|x, y| {
        let x = if flips.horizontal { -x } else { x };
        let y = if flips.vertical { -y } else { y };
        let source = if flips.diagonal { (y, x) } else { (x, y) };
        mask & mask_of(|dx, dy| (dx, dy) == source) != 0
    })
}
