//! Sorts the tiles of one layer of the picture into the layers of a file, so that what was drawn later stays on top.

use hedgerow_core::grid::{Area, Cell};

/// One tile in a layer of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapTile {
    pub place: Cell,
    pub number: u32,
    /// The pixels by which it is off its place. Only LDtk can hold these.
    pub nudge: Cell,
}

/// What all the tiles in a layer of a file have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LayerKey {
    /// Tiles of a higher rank usually lie on top, so sorting by it first spares layers.
    pub rank: u8,
    /// The place of their tileset, in a format that has one to a layer.
    pub set: Option<usize>,
    /// How far their places are from the cells, in pixels.
    pub shift: Cell,
    /// How much further they are moved only because of where the format draws a tile of their size.
    pub anchor: Cell,
    /// 0 is opaque.
    pub fade: u8,
}

/// Sublayers sort from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sublayer {
    pub depth: u16,
    pub key: LayerKey,
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub tile: MapTile,
    pub key: LayerKey,
    /// Pieces of one group, such as those of a rule, may overlap in any order unless they lie on one place. Else each
    /// tile of a row could push the next into a further layer.
    pub group: u32,
}

/// The tiles on one place of one grid.
#[derive(Clone, Copy, Default)]
struct Pile {
    /// One more than the depth of the last, and the same before that one's group began.
    height: u16,
    height_before: u16,
    group: u32,
}

pub struct Stacker {
    area: Area,
    cell_px: i32,
    piles: Vec<(LayerKey, Vec<Pile>)>,
}

impl Stacker {
    pub fn new(area: Area, cell_px: i32) -> Self {
        Self {
            area,
            cell_px,
            piles: Vec::new(),
        }
    }

    /// Takes pieces in drawing order. Gives the lowest sublayer that lies over all that a piece overlaps, or None if the
    /// piece is outside the area.
    pub fn put(&mut self, piece: Piece) -> Option<Sublayer> {
        let Piece { tile, key, group } = piece;
        if !self.area.contains(tile.place) {
            return None;
        }
        let mut depth = 0;
        for (other, piles) in &self.piles {
            for place in self.overlapped(piece, other.shift).cells() {
                let pile = piles[self.area.position(place)];
                let is_peer = pile.group == group && place != tile.place;
                let under = if is_peer {
                    pile.height_before
                } else {
                    pile.height
                };
                depth = depth.max(under.saturating_sub((*other < key).into()));
            }
        }
        let known = self.piles.iter().position(|(other, _)| *other == key);
        let index = known.unwrap_or_else(|| {
            self.piles
                .push((key, vec![Pile::default(); self.area.size().cells()]));
            self.piles.len() - 1
        });
        let pile = &mut self.piles[index].1[self.area.position(tile.place)];
        if pile.group != group {
            (pile.height_before, pile.group) = (pile.height, group);
        }
        pile.height = depth.saturating_add(1);
        Some(Sublayer { depth, key })
    }

    /// The places that a piece overlaps on a grid with some shift.
    fn overlapped(&self, piece: Piece, shift: Cell) -> Area {
        let place = piece.tile.place;
        if shift == piece.key.shift {
            return Area::of(place);
        }
        let apart = piece.key.shift.moved(-shift.x, -shift.y);
        let at = |extra: i32| {
            let cells = |px: i32| (px + extra).div_euclid(self.cell_px);
            place.moved(cells(apart.x), cells(apart.y))
        };
        Area::spanning(at(0), at(self.cell_px - 1)).intersection(self.area)
    }
}
