//! Flattens stamps into quarter tiles.
//!
//! A map has few distinct quarters, so each is blended once and then only copied. A [`Tile`] is the number of a recipe:
//! a colour, a piece of one of the theme's drawings or of a whole tile, or one tile over another. Pixels are made only on demand.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cuts::Cut;
use super::{DrawnLayer, Layer, Stamp, Window};
use crate::theme::{Picture, Pixel, Sprite, Theme, plain_ground};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Colour, Ground};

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
    /// A quarter of a whole tile, by its place among those that have been cut.
    Cut(usize),
    /// A piece of a ground that the theme has no art for.
    Ground(Sprite, Colour),
    Over {
        top: Tile,
        under: Tile,
    },
}

/// What a piece of a drawing does to what lies under it.
#[derive(Clone, Copy)]
enum Cover {
    Nothing,
    Partial(Tile),
    Whole(Tile),
}

/// What a whole tile does to each quarter that it touches, counted from its cell.
type Covers = Arc<[(Cell, Cover)]>;

/// The column and row of each quarter of a drawing. A small drawing has only the first.
const PARTS: [(u32, u32); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// Once its quarters could take this many pixels, a [`Tiles`] forgets them before its next picture.
const MOST_PIXELS: usize = 64 << 20;

/// The pictures of one size that have been made so far, by tile.
struct PictureCache {
    size: (u32, u32),
    pictures: Vec<Option<Picture>>,
}

pub struct Tiles {
    pub theme: Arc<Theme>,
    recipes: Vec<Recipe>,
    /// For each drawing, in the order of [`PARTS`].
    covers: Vec<[Cover; 4]>,
    /// The tile that a top tile makes over another.
    stacks: FxHashMap<(Tile, Tile), Tile>,
    plain_grounds: FxHashMap<(Sprite, Colour), Tile>,
    cuts: FxHashMap<Cut, Covers>,
    cut_pictures: Vec<Picture>,
    backgrounds: FxHashMap<Colour, Tile>,
    shelves: Vec<PictureCache>,
}

impl Tiles {
    pub fn new(theme: Arc<Theme>) -> Self {
        let mut tiles = Self {
            recipes: vec![Recipe::Plain([0; 4]), Recipe::Plain(theme.fill)],
            covers: Vec::new(),
            stacks: FxHashMap::default(),
            plain_grounds: FxHashMap::default(),
            cuts: FxHashMap::default(),
            cut_pictures: Vec::new(),
            backgrounds: FxHashMap::default(),
            shelves: Vec::new(),
            theme,
        };
        for drawing in 0..tiles.theme.drawings.len() {
            let covers = PARTS.map(|(column, row)| tiles.add_piece(drawing, column, row));
            tiles.covers.push(covers);
        }
        tiles
    }

    fn add_piece(&mut self, drawing: usize, column: u32, row: u32) -> Cover {
        let px = self.theme.quarter_px();
        let picture = &self.theme.drawings[drawing];
        if column.max(row) * px >= picture.width {
            return Cover::Nothing;
        }
        let mut least_alpha = u8::MAX;
        let mut most_alpha = 0;
        for y in row * px..(row + 1) * px {
            for &[.., alpha] in &picture.row(y)[(column * px) as usize..][..px as usize] {
                least_alpha = least_alpha.min(alpha);
                most_alpha = most_alpha.max(alpha);
            }
        }
        let tile = Tile(self.recipes.len() as u32);
        self.recipes.push(Recipe::Piece {
            drawing,
            column,
            row,
        });
        if most_alpha == 0 {
            Cover::Nothing
        } else if least_alpha == u8::MAX {
            Cover::Whole(tile)
        } else {
            Cover::Partial(tile)
        }
    }

    /// How many tiles there are so far.
    pub fn count(&self) -> usize {
        self.recipes.len()
    }

    /// Flattens some layers of a window. Without the background, the rest is clear.
    pub fn compose(&mut self, window: &Window, layers: &[Layer]) -> TileMap {
        let base = if layers.contains(&Layer::Background) {
            Tile::FILL
        } else {
            Tile::CLEAR
        };
        let area = window.area;
        let width = 2 * area.width() as usize;
        let mut map = TileMap {
            width,
            tiles: vec![base; width * 2 * area.height() as usize],
        };
        let theme = self.theme.clone();
        let drawing = window.drawing(&theme);
        for &part in layers.iter().flat_map(|layer| drawing.parts(layer)) {
            if part == Layer::Floor {
                self.add_backgrounds(&mut map, area, drawing.backgrounds());
            }
            if let Layer::Tiles | Layer::UpperTiles | Layer::Overhead = part {
                for (_, layer) in drawing.layers_in(part) {
                    if !layer.look.hidden {
                        self.add_tiles(&mut map, window, layer);
                    }
                }
            } else {
                drawing.stamps(part, &mut |stamp| self.add_stamp(&mut map, window, stamp));
            }
        }
        map
    }

    fn add_backgrounds(&mut self, map: &mut TileMap, area: Area, backgrounds: &[(Cell, Colour)]) {
        for &(cell, colour) in backgrounds {
            let tile = *self.backgrounds.entry(colour).or_insert_with(|| {
                self.recipes
                    .push(Recipe::Plain([colour.0, colour.1, colour.2, u8::MAX]));
                Tile(self.recipes.len() as u32 - 1)
            });
            for (column, row) in PARTS {
                let quarter = Cell::new(2 * cell.x + column as i32, 2 * cell.y + row as i32);
                self.cover(map, area, quarter, Cover::Whole(tile));
            }
        }
    }

    fn add_stamp(&mut self, map: &mut TileMap, window: &Window, stamp: Stamp) {
        let covers = match (stamp.tile, stamp.ground) {
            (Some(drawing), _) => self.covers[drawing],
            (None, Some(ground)) => [self.ground_cover(window.ground(ground), stamp); 4],
            (None, None) => self.covers[self.theme.drawing(stamp.sprite, stamp.variant, stamp.at)],
        };
        let parts = stamp.sprite.quarters().pow(2) as usize;
        for ((column, row), cover) in PARTS.into_iter().zip(covers).take(parts) {
            let quarter = Cell::from(stamp.at).moved(column as i32, row as i32);
            self.cover(map, window.area, quarter, cover);
        }
    }

    fn add_tiles(&mut self, map: &mut TileMap, window: &Window, layer: &DrawnLayer) {
        let on_map = window.decorator.size().area();
        let mut last: Option<(Cut, Covers)> = None;
        layer.tiles(|drawn| {
            let cut = Cut::of(drawn, &layer.look);
            // A rule draws the same tile many times in a row.
            last.take_if(|(known, _)| *known != cut);
            let (_, covers) = last.get_or_insert_with(|| (cut, self.covers_of(cut)));
            for &(step, cover) in covers.iter() {
                let quarter = step.moved(2 * drawn.cell.x, 2 * drawn.cell.y);
                if on_map.contains(Cell::new(quarter.x >> 1, quarter.y >> 1)) {
                    self.cover(map, window.area, quarter, cover);
                }
            }
        });
    }

    fn covers_of(&mut self, cut: Cut) -> Covers {
        if let Some(known) = self.cuts.get(&cut) {
            return known.clone();
        }
        let mut covers = Vec::new();
        for (step, picture) in cut.quarters(&self.theme) {
            let tile = Tile(self.recipes.len() as u32);
            let is_opaque = picture.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
            covers.push((
                step,
                if is_opaque {
                    Cover::Whole(tile)
                } else {
                    Cover::Partial(tile)
                },
            ));
            self.recipes.push(Recipe::Cut(self.cut_pictures.len()));
            self.cut_pictures.push(picture);
        }
        self.cuts.entry(cut).or_insert(covers.into()).clone()
    }

    /// Covers a quarter of the whole map, if it is in the area that `map` shows.
    fn cover(&mut self, map: &mut TileMap, area: Area, quarter: Cell, cover: Cover) {
        // What is left of the area or above it becomes too large.
        let x = (quarter.x - 2 * area.left) as usize;
        let y = (quarter.y - 2 * area.top) as usize;
        if x < map.width && y < 2 * area.height() as usize {
            let tile = &mut map.tiles[y * map.width + x];
            *tile = self.covered(*tile, cover);
        }
    }

    fn ground_cover(&mut self, ground: &Ground, stamp: Stamp) -> Cover {
        if let Some(art) = self.theme.grounds.get(&*ground.name) {
            let drawing = art.piece(stamp.sprite).drawing(stamp.variant, stamp.at);
            return self.covers[drawing][0];
        }
        let known = self.plain_grounds.entry((stamp.sprite, ground.colour));
        Cover::Whole(*known.or_insert_with(|| {
            self.recipes
                .push(Recipe::Ground(stamp.sprite, ground.colour));
            Tile(self.recipes.len() as u32 - 1)
        }))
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
        let shelf = self.shelf_for((width, height));
        let place = tile.0 as usize;
        let is_made = matches!(self.shelves[shelf].pictures.get(place), Some(Some(_)));
        if !is_made {
            let picture = self.make(tile, width, height);
            let pictures = &mut self.shelves[shelf].pictures;
            pictures.resize(self.recipes.len(), None);
            return pictures[place].insert(picture);
        }
        self.shelves[shelf].pictures[place].get_or_insert_default()
    }

    fn shelf_for(&mut self, size: (u32, u32)) -> usize {
        if let Some(index) = self.shelves.iter().position(|shelf| shelf.size == size) {
            return index;
        }
        self.shelves.push(PictureCache {
            size,
            pictures: Vec::new(),
        });
        self.shelves.len() - 1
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
            Recipe::Cut(place) => self.cut_pictures[place].clone(),
            Recipe::Ground(piece, colour) => plain_ground(piece, colour, px),
            Recipe::Over { top, under } => {
                let mut picture = self.picture(under, px, px).clone();
                picture.draw(self.picture(top, px, px), 0, 0);
                picture
            }
        }
    }

    /// The picture of some layers of a window, with quarters of `px` pixels.
    pub fn render(&mut self, window: &Window, layers: &[Layer], px: u32) -> Picture {
        // Tiles that are scattered by the pixel make new quarters without end.
        if self.recipes.len() * (self.theme.quarter_px() as usize).pow(2) > MOST_PIXELS {
            *self = Self::new(self.theme.clone());
        }
        let map = self.compose(window, layers);
        let shelf = self.shelf_for((px, px));
        let side = px as usize;
        let width = map.width * side;
        let height = 2 * window.area.height() as u32 * px;
        let mut picture = Picture::filled(width as u32, height, [0; 4]);
        for (tiles, band) in map.rows().zip(picture.pixels.chunks_mut(width * side)) {
            for (column, &tile) in tiles.iter().enumerate() {
                let picture = match self.shelves[shelf].pictures.get(tile.0 as usize) {
                    Some(Some(made)) => made,
                    _ => self.picture(tile, px, px),
                };
                copy_square(&picture.pixels, side, &mut band[column * side..], width);
            }
        }
        picture
    }
}

/// Copies a square of pixels to the start of some rows. From afar a tile has so few that a call for each row would show.
fn copy_square(square: &[Pixel], side: usize, rows: &mut [Pixel], row_length: usize) {
    match *square {
        [only] => rows[0] = only,
        [top_left, top_right, bottom_left, bottom_right] => {
            rows[..2].copy_from_slice(&[top_left, top_right]);
            rows[row_length..][..2].copy_from_slice(&[bottom_left, bottom_right]);
        }
        _ => {
            for (y, line) in square.chunks_exact(side).enumerate() {
                rows[y * row_length..][..side].copy_from_slice(line);
            }
        }
    }
}
