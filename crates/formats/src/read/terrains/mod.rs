//! The terrains of a tileset that says where they are, whichever tool made it.
//!
//! A terrain may have edges towards several others. In a theme it gets those towards the terrain that it will lie beside:
//! a ground or the walls towards the floor, and the floor towards the walls. A theme does not record where its blocks
//! came from, so they are known again by the pixels of their plain tiles.

mod cutting;
mod pictures;
mod set;

use std::collections::BTreeMap;

pub use pictures::Pictures;
pub use set::{Colours, Look, MAX_COLOURS, Place, Set, SetTile, weight_of};

use hedgerow_art::theme::{Block, Picture, Role};
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::listing;

pub const MAX_SETS: usize = 1000;
/// The most tiles in all the sets of a file.
pub const MAX_SET_TILES: usize = 100_000;

pub struct TerrainSets {
    sets: Vec<Set>,
    pictures: Pictures,
}

/// What a terrain brings to a theme.
pub struct CutTerrain {
    /// Its own block, and then any that replace the theme's so as to meet it.
    pub blocks: Vec<(Role, Block)>,
    /// What the user should know.
    pub notes: Vec<String>,
}

impl CutTerrain {
    /// For a block that was found on a picture by its layout.
    pub fn of_block(role: &Role, block: Block) -> Self {
        Self {
            notes: Vec::from_iter(cutting::note_on_lacking(&block)),
            blocks: vec![(role.clone(), block)],
        }
    }

    pub fn block(&self) -> &Block {
        &self.blocks[0].1
    }
}

impl TerrainSets {
    /// None if no set has a terrain with a tile.
    pub(super) fn of(mut sets: Vec<Set>, pictures: Pictures) -> Option<Self> {
        sets.retain(|set| !set.colours.is_empty() && !set.tiles.is_empty());
        (!sets.is_empty()).then_some(Self { sets, pictures })
    }

    /// Each terrain's set and colour.
    fn terrains(&self) -> Vec<(&Set, u8)> {
        let mut terrains = Vec::new();
        for set in &self.sets {
            terrains.extend((1..=set.colours.len() as u8).map(|colour| (set, colour)));
        }
        terrains
    }

    /// Each as `Set/Colour`, or by its own name where its set has none.
    pub fn names(&self) -> Vec<String> {
        let name = |(set, colour): (&Set, u8)| match set.name.as_str() {
            "" => set.colour_name(colour),
            name => format!("{name}/{}", set.colour_name(colour)),
        };
        self.terrains().into_iter().map(name).collect()
    }

    /// The place among [`Self::names`] of the first terrain that a colour, a set or both name.
    pub fn find(&self, wanted: &str) -> Result<usize, Error> {
        let names = self.names();
        let terrains = self.terrains();
        let is_wanted = |name: &str| name.eq_ignore_ascii_case(wanted);
        let by_colour = || {
            terrains
                .iter()
                .position(|&(set, colour)| is_wanted(&set.colour_name(colour)))
        };
        let by_set = || terrains.iter().position(|(set, _)| is_wanted(&set.name));
        let found = names.iter().position(|name| is_wanted(name));
        found.or_else(by_colour).or_else(by_set).ok_or_else(|| {
            let all = listing(names.iter().map(|name| quoted(name)));
            Error::new(format!(
                "no terrain is called {}; it has {all}",
                quoted(wanted)
            ))
        })
    }

    /// The picture that the first tile of a terrain lies on, if that can be read.
    pub fn picture_of(&self, terrain: usize) -> Option<&Picture> {
        let &(set, colour) = self.terrains().get(terrain)?;
        let has_it =
            |tile: &&SetTile| tile.colours.contains(&colour) || tile.middle == Some(colour);
        let tile = set.tiles.iter().find(has_it)?;
        self.pictures.get(tile.look.place.picture).ok()
    }

    /// Takes a place among [`Self::names`], and the blocks that the theme has so far.
    pub fn cut(
        &self,
        terrain: usize,
        role: &Role,
        theme: &BTreeMap<Role, Block>,
    ) -> Result<CutTerrain, Error> {
        let Some(&(set, colour)) = self.terrains().get(terrain) else {
            return Err(Error::new("the tileset has no such terrain"));
        };
        let known = theme.iter().filter(|(own, _)| *own != role);
        let known = known.filter_map(|(own, block)| Some((own, self.colour_of(set, block)?)));
        let mut colours: BTreeMap<&Role, u8> = known.collect();
        colours.insert(role, colour);
        let neighbour = |role: &Role| match role {
            Role::Floor => colours.get(&Role::Walls).copied(),
            Role::Walls => colours.get(&Role::Floor).copied(),
            Role::Ground(_)
                if theme.contains_key(&Role::Floor) || colours.contains_key(&Role::Floor) =>
            {
                colours.get(&Role::Floor).copied()
            }
            // Without a floor of its own, a theme has the bare tile of its walls.
            Role::Ground(_) => colours
                .get(&Role::Walls)
                .map(|&walls| set.usual_partner(walls)),
        };
        let wanted = neighbour(role);
        let partner = partner_for(set, colour, wanted);
        let (block, mut notes) = cutting::block(set, &self.pictures, colour, partner)?;
        notes.extend(note_on_edges(set, colour, partner, wanted));
        let mut blocks = vec![(role.clone(), block)];
        for (&other, &colour) in colours.iter().filter(|(own, _)| **own != role) {
            let wanted = neighbour(other);
            let partner = partner_for(set, colour, wanted);
            if wanted == Some(partner)
                && let Some(block) = self.cut_again(set, colour, partner, &theme[other])
            {
                let name = set.colour_name(partner);
                notes.push(format!("gave {other} its edges towards {}", quoted(&name)));
                blocks.push((other.clone(), block));
            }
        }
        Ok(CutTerrain { blocks, notes })
    }

    /// The colour whose plain tile a block has.
    fn colour_of(&self, set: &Set, block: &Block) -> Option<u8> {
        let full = block
            .tiles
            .iter()
            .find(|tile| tile.mask == Some(block.joins.full()))?;
        let picture = block.picture_at(full.at);
        let is_it = |tile: &SetTile| {
            tile.look.place.size == (block.tile_px, block.tile_px)
                && self.pictures.cut(tile.look).is_ok_and(|own| own == picture)
        };
        (1..=set.colours.len() as u8).find(|&colour| set.full_tiles(colour).any(is_it))
    }

    /// A block with other edges in place of `old`, unless that has them already, or has been changed by hand.
    fn cut_again(&self, set: &Set, colour: u8, partner: u8, old: &Block) -> Option<Block> {
        let cut = |partner| Some(cutting::block(set, &self.pictures, colour, partner).ok()?.0);
        let is_old = |block: &Block| block.tiles == old.tiles && block.sheet == old.sheet;
        let new = cut(partner).filter(|new| !is_old(new))?;
        let mut earlier = set
            .partners(colour)
            .into_iter()
            .filter_map(|(other, _)| cut(other));
        earlier.any(|block| is_old(&block)).then_some(new)
    }
}

/// The colour that a terrain gets its edges towards: the wanted one, unless the set has far fewer tiles for that.
fn partner_for(set: &Set, colour: u8, wanted: Option<u8>) -> u8 {
    let kinds = |partner: u8| {
        let masks = set.masks(colour, partner).into_iter().map(|(mask, _)| mask);
        std::collections::BTreeSet::from_iter(masks).len()
    };
    let usual = set.usual_partner(colour);
    let meets = |other: u8| set.partners(colour).iter().any(|&(own, _)| own == other);
    wanted
        .filter(|&other| meets(other) && 2 * kinds(other) >= kinds(usual))
        .unwrap_or(usual)
}

/// Says which edges were taken, where there was a choice or they are not the wanted ones.
fn note_on_edges(set: &Set, colour: u8, partner: u8, wanted: Option<u8>) -> Option<String> {
    if partner == 0 {
        return None;
    }
    let taken = format!(
        "took its edges towards {}",
        quoted(&set.colour_name(partner))
    );
    match wanted.filter(|wanted| ![0, colour, partner].contains(wanted)) {
        Some(wanted) => Some(format!(
            "{taken}, as the set has too few towards {}",
            quoted(&set.colour_name(wanted))
        )),
        None => (set.partners(colour).len() > 1).then_some(taken),
    }
}
