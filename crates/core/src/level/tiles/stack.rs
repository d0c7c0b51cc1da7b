//! What one cell of a tile layer holds, and the word that a file has for it.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::tile::{Flips, Tile};
use super::tileset::{MAX_TILE_PX, Tileset};
use crate::grid::Cell;
use crate::level::values::Text;
use crate::store::quoted;

/// A tile as it stands on a cell: with its bottom left corner on the cell's, unless it has an offset.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StackedTile {
    pub tile: Tile,
    /// In pixels of the art.
    pub offset: (i32, i32),
    /// From 0, which is not seen, to 255.
    pub alpha: u8,
}

impl From<Tile> for StackedTile {
    fn from(tile: Tile) -> Self {
        Self {
            tile,
            offset: (0, 0),
            alpha: u8::MAX,
        }
    }
}

impl StackedTile {
    pub fn flipped(&self, flips: Flips) -> Self {
        let offset = flips.step(self.offset.into());
        Self {
            tile: self.tile.flipped(flips),
            offset: (offset.x, offset.y),
            alpha: self.alpha,
        }
    }

    /// Reads a tile, which `@3,-2` may follow for its offset, and then `*128` for its alpha.
    fn parse(word: &str, usual: &Text) -> Result<Self, String> {
        let refusal = |what| format!("{} has no {what}", quoted(word));
        let (rest, alpha) = word.split_once('*').unwrap_or((word, "255"));
        let (tile, offset) = rest.split_once('@').unwrap_or((rest, "0,0"));
        let offset = offset
            .split_once(',')
            .and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)));
        Ok(Self {
            tile: Tile::parse(tile, usual)?,
            offset: offset.ok_or_else(|| refusal("offset such as 3,-2 after its @"))?,
            alpha: alpha
                .parse()
                .map_err(|_| refusal("alpha from 0 to 255 after its *"))?,
        })
    }

    fn write(&self, f: &mut fmt::Formatter, usual: &str) -> fmt::Result {
        write!(f, "{}", self.tile.spelt(usual))?;
        if self.offset != (0, 0) {
            write!(f, "@{},{}", self.offset.0, self.offset.1)?;
        }
        if self.alpha != u8::MAX {
            write!(f, "*{}", self.alpha)?;
        }
        Ok(())
    }
}

/// The tiles on one cell of one layer. Without any it is a *blank*, which also takes away what a rule drew there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileStack {
    /// From the bottom up.
    pub tiles: Arc<[StackedTile]>,
    /// Whether it was placed by hand among an artist's tiles or a rule's. It then stays whatever becomes of its cell.
    /// On any other cell every stack does.
    pub is_touch_up: bool,
}

impl From<Tile> for TileStack {
    fn from(tile: Tile) -> Self {
        Self::from_iter([StackedTile::from(tile)])
    }
}

impl FromIterator<StackedTile> for TileStack {
    fn from_iter<I: IntoIterator<Item = StackedTile>>(tiles: I) -> Self {
        Self {
            tiles: tiles.into_iter().collect(),
            is_touch_up: false,
        }
    }
}

impl TileStack {
    /// The most tiles in one.
    pub const MAX_HEIGHT: usize = 64;

    pub fn blank() -> Self {
        Self::default()
    }

    pub fn flipped(&self, flips: Flips) -> Self {
        self.changed(|tile| tile.flipped(flips))
    }

    pub(super) fn changed(&self, change: impl Fn(&StackedTile) -> StackedTile) -> Self {
        Self {
            tiles: self.tiles.iter().map(change).collect(),
            is_touch_up: self.is_touch_up,
        }
    }

    pub fn validate(&self) -> Result<(), String> {
        if self.tiles.len() > Self::MAX_HEIGHT {
            let limit = Self::MAX_HEIGHT;
            return Err(format!("a cell has more tiles than the limit of {limit}"));
        }
        for StackedTile { tile, offset, .. } in self.tiles.iter() {
            if !Tileset::is_name(&tile.set) {
                return Err(format!("{} cannot be a tileset's name", quoted(&tile.set)));
            }
            let Cell { x, y } = Cell::from(*offset);
            if x.unsigned_abs().max(y.unsigned_abs()) > MAX_TILE_PX {
                return Err(format!(
                    "a tile's offset is past the limit of {MAX_TILE_PX} pixels"
                ));
            }
        }
        Ok(())
    }

    /// Reads `-` for a blank, or tiles with `+` between them. A touch-up has `!` after that.
    pub(super) fn parse(word: &str, usual: &Text) -> Result<Self, String> {
        let tiles = word.strip_suffix('!').unwrap_or(word);
        let words = tiles.split('+').filter(|_| tiles != "-");
        let words = words.take(Self::MAX_HEIGHT + 1);
        let stack = Self {
            tiles: words
                .map(|word| StackedTile::parse(word, usual))
                .collect::<Result<_, _>>()?,
            is_touch_up: tiles.len() < word.len(),
        };
        if usual.is_empty() && stack.tiles.iter().any(|own| own.tile.set.is_empty()) {
            return Err(format!(
                "{} names no tileset, and nor does its layer",
                quoted(word)
            ));
        }
        stack.validate().map(|()| stack)
    }

    /// What [`Self::parse`] reads.
    pub(super) fn spelt(&self, usual: &str) -> impl Display {
        fmt::from_fn(move |f| {
            if self.tiles.is_empty() {
                f.write_str("-")?;
            }
            for (index, tile) in self.tiles.iter().enumerate() {
                if index > 0 {
                    f.write_str("+")?;
                }
                tile.write(f, usual)?;
            }
            if self.is_touch_up {
                f.write_str("!")?;
            }
            Ok(())
        })
    }
}
