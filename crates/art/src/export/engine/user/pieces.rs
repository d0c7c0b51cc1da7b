//! Turns the tiles and sprites of a drawing into numbered pieces on the cells of the map.

use std::collections::BTreeSet;

use super::stacking::{LayerKey, MapTile, Piece};
use super::{Dialect, UserTilesets};
use crate::export::engine::shared_table::Table;
use crate::export::engine::shared_tiles::SharedTiles;
use crate::rules::DrawnTile;
use crate::scene::{Drawing, DrawnLayer, Layer, Stamp, Window};
use hedgerow_core::grid::{Area, Cell, Size};

/// One layer of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The theme's or an artist's colour, beneath all tiles.
    Fill,
    Sprites(Layer),
    /// By its place among a drawing's layers.
    Tiles(usize),
}

/// What the tiles of a layer give up, so that it does not become a great many.
#[derive(Clone, Copy, Default)]
pub struct Rounding {
    pub drops_offsets: bool,
    pub rounds_alpha: bool,
}

pub struct Cutter<'a> {
    pub tilesets: &'a UserTilesets,
    pub sprites: &'a SharedTiles,
    pub map: Size,
    /// The ids of the rules that move their tiles by chance.
    pub scattering: BTreeSet<u32>,
}

impl Cutter<'_> {
    /// Lists a layer's pieces in drawing order.
    pub fn pieces(
        &self,
        (window, drawing): (&Window, &Drawing),
        source: Source,
        rounding: Rounding,
        add: &mut impl FnMut(Piece),
    ) {
        match source {
            Source::Fill => {
                let area = window.area;
                let mut numbers = vec![Table::FILL; area.size().cells()];
                for &(cell, colour) in drawing
                    .backgrounds()
                    .iter()
                    .filter(|own| area.contains(own.0))
                {
                    numbers[area.position(cell)] =
                        self.sprites.table.background(colour).unwrap_or(Table::FILL);
                }
                for (place, number) in area.cells().zip(numbers) {
                    add(self.own_piece(place, Cell::default(), number, 0));
                }
            }
            Source::Sprites(Layer::Doors) => {
                self.sprites((window, drawing), Layer::Leaves, add);
                self.sprites((window, drawing), Layer::Signs, add);
            }
            Source::Sprites(layer) => self.sprites((window, drawing), layer, add),
            Source::Tiles(index) => {
                let layer = &drawing.layers[index];
                layer.tiles(|drawn| {
                    if let Some(piece) = self.tile(layer, drawn, rounding) {
                        add(piece);
                    }
                });
            }
        }
    }

    fn sprites(
        &self,
        (window, drawing): (&Window, &Drawing),
        layer: Layer,
        add: &mut impl FnMut(Piece),
    ) {
        let half = self.tilesets.cell_px / 2;
        drawing.stamps(layer, &mut |stamp: Stamp| {
            let (x, y) = stamp.at;
            // Partitions lie over their posts, which are on the corners of cells, and signs lie over doors.
            let is_partition = layer == Layer::Edges && x & y & 1 == 0;
            let rank = u8::from(is_partition || layer == Layer::Signs);
            if let Some(number) = self.sprites.first_tile(window, stamp) {
                let shift = Cell::new((x & 1) * half, (y & 1) * half);
                add(self.own_piece(Cell::new(x >> 1, y >> 1), shift, number, rank));
            }
        });
    }

    fn own_piece(&self, place: Cell, shift: Cell, number: u32, rank: u8) -> Piece {
        self.kept_on_map(Piece {
            tile: MapTile {
                place,
                number,
                nudge: Cell::default(),
            },
            key: LayerKey {
                rank,
                shift,
                ..LayerKey::default()
            },
            group: rank.into(),
        })
    }

    /// None if nothing of it shows on the map.
    fn tile(&self, layer: &DrawnLayer, drawn: DrawnTile, rounding: Rounding) -> Option<Piece> {
        let (tilesets, px) = (self.tilesets, self.tilesets.cell_px);
        let numbered = tilesets.numbered(drawn.tile)?;
        let offset = tilesets.scaled(drawn.tile.set, drawn.offset);
        let of_layer = tilesets.scaled(drawn.tile.set, layer.look.offset.into());
        let corner = Cell::new(drawn.cell.x * px, drawn.cell.y * px)
            .moved(offset.x + of_layer.x, offset.y + of_layer.y)
            .moved(numbered.corner.x, numbered.corner.y);
        let pixels = Area::sized(corner, numbered.size.width, numbered.size.height);
        if !pixels.overlaps(Size::new(self.map.width * px, self.map.height * px).area()) {
            return None;
        }

        let nearest = |offset: i32| (offset + px / 2).div_euclid(px);
        let step = Cell::new(nearest(offset.x), nearest(offset.y));
        let rest = offset.moved(-step.x * px, -step.y * px);
        let is_scattered = drawn.rule.is_some_and(|id| self.scattering.contains(&id));
        let (shift, nudge) = if is_scattered || rounding.drops_offsets {
            (Cell::default(), rest)
        } else {
            (rest, Cell::default())
        };
        let fade = match u8::MAX - drawn.alpha {
            fade if rounding.rounds_alpha => fade.saturating_add(32) & !63,
            fade => fade,
        };
        Some(self.kept_on_map(Piece {
            tile: MapTile {
                place: drawn.cell.moved(step.x, step.y),
                number: numbered.number,
                nudge,
            },
            key: LayerKey {
                rank: u8::from(shift != Cell::default() || fade != 0),
                set: (tilesets.dialect == Dialect::Ldtk).then_some(numbered.set),
                shift,
                anchor: numbered.anchor.moved(of_layer.x, of_layer.y),
                fade,
            },
            group: drawn.rule.unwrap_or(u32::MAX),
        }))
    }

    /// No layer is larger than the map, so a piece that reaches in from outside goes to a layer that lies further out.
    fn kept_on_map(&self, mut piece: Piece) -> Piece {
        let (wanted, px) = (piece.tile.place, self.tilesets.cell_px);
        let place = self.map.area().nearest(wanted);
        if place != wanted {
            piece.tile.place = place;
            piece.key.shift = piece
                .key
                .shift
                .moved((wanted.x - place.x) * px, (wanted.y - place.y) * px);
            piece.key.rank += 1;
        }
        piece
    }
}
