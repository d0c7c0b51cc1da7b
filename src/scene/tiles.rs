//! Flattens stamps into quarter tiles.
//!
//! A map has few distinct quarters, so each is blended once and then only copied.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Layer, Stamp, Window};
use crate::theme::{Picture, Pixel, Theme};

/// One distinct quarter, numbered by the [`Tiles`] that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub u32);

impl Tile {
    pub const CLEAR: Tile = Tile(0);
    const FILL: Tile = Tile(1);
}

/// The tiles of a window's area in row order, two columns and two rows to a cell.
pub struct TileMap {
    pub width: usize,
    pub tiles: Vec<Tile>,
}

impl TileMap {
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.width)
    }
}

#[derive(Clone, Copy)]
enum Recipe {
    Plain(Pixel),
    /// A quarter of one of the theme's drawings.
    Piece {
        drawing: usize,
        column: u32,
        row: u32,
    },
    Over {
        top: Tile,
        under: Tile,
    },
}

#[derive(Clone, Copy)]
enum Cover {
    Nothing,
    Partial(Tile),
    Whole(Tile),
}

type Drawn = Vec<((u32, u32), Vec<Option<Picture>>)>;

pub struct Tiles {
    pub theme: Arc<Theme>,
    recipes: Vec<Recipe>,
    /// What each quarter of each drawing does to what lies under it.
    covers: Vec<[Cover; 4]>,
    stacks: FxHashMap<(Tile, Tile), Tile>,
    /// The pictures made so far, for each width and height that was asked for.
    pictures: Drawn,
}

impl Tiles {
    pub fn new(theme: Arc<Theme>) -> Self {
        let (mut recipes, px) = (
            vec![Recipe::Plain([0; 4]), Recipe::Plain(theme.fill)],
            theme.quarter_px(),
        );
        let mut cover = |drawing: usize, picture: &Picture, (column, row): (u32, u32)| {
            if column.max(row) * px >= picture.width {
                return Cover::Nothing;
            }
            let pixels = (row * px..(row + 1) * px)
                .flat_map(|y| &picture.row(y)[(column * px) as usize..][..px as usize]);
            let (least, most) = pixels.fold((255, 0), |(least, most), pixel| {
                (pixel[3].min(least), pixel[3].max(most))
            });
            let tile = Tile(recipes.len() as u32);
            recipes.push(Recipe::Piece {
                drawing,
                column,
                row,
            });
            match (least, most) {
                (_, 0) => Cover::Nothing,
                (255, _) => Cover::Whole(tile),
                _ => Cover::Partial(tile),
            }
        };
        let drawings = theme.drawings.iter().enumerate();
        let covers = drawings
            .map(|(index, picture)| {
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|part| cover(index, picture, part))
            })
            .collect();
        Self {
            theme,
            recipes,
            covers,
            stacks: FxHashMap::default(),
            pictures: Vec::new(),
        }
    }

    /// How many tiles there are so far.
    pub fn count(&self) -> usize {
        self.recipes.len()
    }

    /// Flattens some layers of a window. Without the background, the rest is clear.
    pub fn compose(&mut self, window: &Window, layers: &[Layer]) -> TileMap {
        let (area, base) = (
            window.area,
            if layers.contains(&Layer::Background) {
                Tile::FILL
            } else {
                Tile::CLEAR
            },
        );
        let (width, height) = (2 * area.width() as usize, 2 * area.height() as usize);
        let mut tiles = vec![base; width * height];
        let mut draw = |stamp: Stamp| {
            let covers = self.covers[self.theme.drawing(stamp.sprite, stamp.variant, stamp.at)];
            for (part, cover) in covers
                .into_iter()
                .enumerate()
                .take(stamp.sprite.quarters().pow(2) as usize)
            {
                let x = (stamp.at.0 - 2 * area.left + part as i32 % 2) as usize;
                let y = (stamp.at.1 - 2 * area.top + part as i32 / 2) as usize;
                if x < width && y < height {
                    tiles[y * width + x] = self.covered(tiles[y * width + x], cover);
                }
            }
        };
        layers
            .iter()
            .for_each(|&layer| window.stamps(layer, &mut draw));
        TileMap { width, tiles }
    }

    fn covered(&mut self, under: Tile, cover: Cover) -> Tile {
        match cover {
            Cover::Nothing => under,
            Cover::Whole(top) => top,
            Cover::Partial(top) if under == Tile::CLEAR => top,
            Cover::Partial(top) => *self.stacks.entry((top, under)).or_insert_with(|| {
                self.recipes.push(Recipe::Over { top, under });
                Tile(self.recipes.len() as u32 - 1)
            }),
        }
    }

    /// A tile's picture at any size.
    pub fn picture(&mut self, tile: Tile, width: u32, height: u32) -> &Picture {
        let shelf = self
            .pictures
            .iter()
            .position(|(size, _)| *size == (width, height))
            .unwrap_or_else(|| {
                self.pictures.push(((width, height), Vec::new()));
                self.pictures.len() - 1
            });
        let place = tile.0 as usize;
        if self.pictures[shelf]
            .1
            .get(place)
            .is_none_or(Option::is_none)
        {
            let picture = self.make(tile, width, height);
            self.pictures[shelf].1.resize(self.recipes.len(), None);
            self.pictures[shelf].1[place] = Some(picture);
        }
        self.pictures[shelf].1[place].get_or_insert_default()
    }

    fn make(&mut self, tile: Tile, width: u32, height: u32) -> Picture {
        let px = self.theme.quarter_px();
        match self.recipes[tile.0 as usize] {
            Recipe::Plain(pixel) => Picture::filled(width, height, pixel),
            _ if (width, height) != (px, px) => self.picture(tile, px, px).resized(width, height),
            Recipe::Piece {
                drawing,
                column,
                row,
            } => self.theme.drawings[drawing].cropped(column * px, row * px, px, px),
            Recipe::Over { top, under } => {
                let mut picture = self.picture(under, px, px).clone();
                picture.draw(self.picture(top, px, px), 0, 0);
                picture
            }
        }
    }

    /// The picture of some layers of a window, with quarters of `px` pixels.
    pub fn render(&mut self, window: &Window, layers: &[Layer], px: u32) -> Picture {
        let map = self.compose(window, layers);
        let (side, width) = (px as usize, map.width * px as usize);
        let mut picture =
            Picture::filled(width as u32, 2 * window.area.height() as u32 * px, [0; 4]);
        for (tiles, band) in map.rows().zip(picture.pixels.chunks_mut(width * side)) {
            for (column, &tile) in tiles.iter().enumerate() {
                let lines = self.picture(tile, px, px).pixels.chunks_exact(side);
                lines.enumerate().for_each(|(y, line)| {
                    band[y * width + column * side..][..side].copy_from_slice(line)
                });
            }
        }
        picture
    }
}
