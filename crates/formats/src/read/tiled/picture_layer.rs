//! Makes a tile layer of one picture, by cutting it into cells. So it goes wherever its room goes, in every export.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::pictures::PictureReader;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{
    Colour, LayerLook, Level, RowWriter, StackedTile, Tile, TileLayer, TileSheet, TileStack,
    Tileset,
};
use hedgerow_core::store::Error;

/// The most cells that a picture which repeats is laid on.
const MOST_CELLS: usize = 1 << 20;

pub struct PictureLayer {
    /// Its offset is ignored.
    pub look: LayerLook,
    pub file: PathBuf,
    /// The picture's top left, in pixels from that of the map.
    pub corner: Cell,
    /// Across and down.
    pub repeats: [bool; 2],
    /// The colour that stands for no colour.
    pub clear: Option<Colour>,
    pub cell_px: (u32, u32),
}

/// A column or a row of a picture's pieces, where it lies on the map.
struct Strip {
    piece: i32,
    cell: i32,
    /// In pixels, from that cell.
    offset: i32,
}

/// Along one axis, where each piece of each repeat lies.
fn strips(start: i32, picture_px: i32, cell_px: i32, cells: i32, repeats: bool) -> Vec<Strip> {
    let mut starts = vec![start];
    if repeats {
        let first = start.rem_euclid(picture_px) - picture_px;
        starts = (first..cells.saturating_mul(cell_px))
            .step_by(picture_px as usize)
            .collect();
    }
    let mut strips = Vec::new();
    for start in starts {
        for piece in 0..(picture_px + cell_px - 1) / cell_px {
            let at = start + piece * cell_px;
            let cell = (at + cell_px / 2).div_euclid(cell_px);
            let offset = at - cell * cell_px;
            strips.push(Strip {
                piece,
                cell,
                offset,
            });
        }
    }
    strips
}

impl PictureLayer {
    /// Gives a level the picture's tileset, and returns the layer with whether the map's edge cuts some of it off.
    pub fn cut_up(
        self,
        reader: &mut PictureReader,
        level: &mut Level,
    ) -> Result<(TileLayer, bool), Error> {
        let (path, picture) = reader.open(&self.file)?;
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let mut tileset = Tileset {
            name: Tileset::name_for(&format!("picture-{stem:.40}")),
            tile_px: self.cell_px,
            sheet: Some(TileSheet {
                picture: path,
                size: (picture.width, picture.height),
                clear: self.clear,
                counts_cut_tiles: true,
                ..TileSheet::default()
            }),
            ..Tileset::default()
        };
        tileset.validate().map_err(Error::new)?;
        let map = level.size();
        let whole = Size::new(picture.width as i32, picture.height as i32);
        let px = Size::new(self.cell_px.0 as i32, self.cell_px.1 as i32);
        let [across, down] = self.repeats;
        if across && whole.width < px.width || down && whole.height < px.height {
            return Err(Error::new("it repeats more than once in a cell"));
        }
        if (across || down) && map.cells() > MOST_CELLS {
            return Err(Error::new(
                "it repeats over more cells than the limit of 2^20",
            ));
        }
        let is_clear = |id: u32| {
            let region = tileset
                .region(id)
                .map(|(_, region)| region.intersection(whole.area()));
            let mut pixels = region.into_iter().flat_map(Area::cells);
            pixels.all(|at| picture.at(at.x as u32, at.y as u32)[3] == 0)
        };
        let are_clear: Vec<bool> = (0..tileset.id_count()).map(is_clear).collect();

        let known = &mut level.definitions.tilesets;
        while known
            .iter()
            .any(|own| own.name == tileset.name && *own != tileset)
        {
            tileset.name = format!("{}_2", tileset.name).into();
        }
        let columns = strips(self.corner.x, whole.width, px.width, map.width, across);
        let rows = strips(self.corner.y, whole.height, px.height, map.height, down);
        let mut look = self.look;
        look.style.picture = true;
        look.offset = (columns[0].offset, rows[0].offset);
        let mut is_cut = false;
        let mut stacks = BTreeMap::<Cell, Vec<StackedTile>>::new();
        for row in &rows {
            for column in &columns {
                let id = (row.piece * tileset.grid().width + column.piece) as u32;
                let cell = Cell::new(column.cell, row.cell);
                if are_clear[id as usize] {
                    continue;
                }
                if !map.contains(cell) {
                    is_cut |= !across && !down;
                    continue;
                }
                stacks.entry(cell).or_default().push(StackedTile {
                    tile: Tile::new(tileset.name.clone(), id),
                    offset: (column.offset - look.offset.0, row.offset - look.offset.1),
                    alpha: u8::MAX,
                });
            }
        }
        let mut layer = TileLayer::new(look, self.cell_px);
        let mut writer = RowWriter::on(&mut layer.cells);
        let used = Area::around(stacks.keys().copied());
        for y in used.rows() {
            let row = used.row(y).cells().map(|cell| stacks.get(&cell));
            writer.put(Cell::new(used.left, y), row, |tiles| {
                Some(TileStack::from_iter(tiles?.iter().cloned()))
            });
        }
        if known.iter().all(|own| *own != tileset) {
            known.push(tileset);
        }
        Ok((layer, is_cut))
    }
}
