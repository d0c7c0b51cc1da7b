//! Keeps the tiles of an LDtk level, so that it looks as it did.
//!
//! Art never stands in the way of an import. If any of it cannot be read, all of it is left out, and the reading says why.
//! The hidden layers and the background picture can be left out by themselves.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::art_file::ArtDefinitions;
use super::file::Tile as TileFields;
use super::layer::Layer;
use super::level::ChosenLevel;
use super::tilesets::UsedTilesets;
use crate::read::reading::Reading;
use crate::read::source::file_beside;
use crate::read::tiled::{self, PictureLayer};
use hedgerow_art::theme::PictureReader;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{
    DrawnForLayer, Flips, LayerLook, Level, MAX_TILE_LAYERS, RowWriter, StackedTile, Tile,
    TileLayer, TileStack, Tileset,
};
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{Error, Files, quoted};
use hedgerow_core::words::{count, listing};

/// The most tiles that are kept of one level.
const MAX_KEPT_TILES: usize = 4_000_000;

pub struct LevelArt<'a> {
    pub level: &'a ChosenLevel<'a>,
    pub definitions: &'a ArtDefinitions,
    /// The project's file, from `folder`.
    pub project: &'a str,
    /// The folder of the file that is being read.
    pub folder: &'a Path,
}

impl LevelArt<'_> {
    /// Gives a reading the level's tiles, if it has any. Returns whether it did.
    pub fn keep(&self, files: &dyn Files, reading: &mut Reading) -> bool {
        let mut losses = Vec::new();
        let with_tiles = self
            .added_to(files, reading.level.clone(), true)
            .or_else(|error| {
                let hidden = self
                    .level
                    .layers
                    .iter()
                    .filter(|it| !it.is_visible() && it.tileset_uid().is_some());
                let names = listing(hidden.map(|layer| quoted(layer.name())));
                if names.is_empty() {
                    return Err(error);
                }
                losses.push(format!("the hidden {names} ({error})"));
                self.added_to(files, reading.level.clone(), false)
            });
        match with_tiles.map(|level| self.finished(files, level, &mut losses)) {
            Ok(level) if level.layers.list.tiles.is_empty() => {
                if !losses.is_empty() {
                    reading.note(format!("left out {}", listing(losses)));
                }
                false
            }
            Ok(level) => {
                for tileset in level.definitions.tilesets.iter() {
                    let pictures = tileset.picture_paths();
                    reading
                        .parts
                        .extend(pictures.map(|path| self.folder.join(&**path)));
                }
                let layers = count(level.layers.list.tiles.len(), "tile layer");
                let but = if losses.is_empty() { "" } else { ", but for " };
                reading.note(format!("kept its art, in {layers}{but}{}", listing(losses)));
                reading.level = level;
                true
            }
            Err(error) => {
                reading.note(format!("left out its art: {error}"));
                false
            }
        }
    }

    /// Adds the background picture, and says which cells all the art was drawn for.
    fn finished(&self, files: &dyn Files, mut level: Level, losses: &mut Vec<String>) -> Level {
        if let Some(file) = self.level.fields.bg_rel_path.as_ref() {
            match self.with_picture(files, level.clone(), file) {
                Ok(with_picture) => level = with_picture,
                Err(error) => {
                    losses.push(format!("its background picture {} ({error})", quoted(file)))
                }
            }
        }
        // Where nothing shows, the theme must go on drawing the cells.
        if !level.layers.list.tiles.are_all_hidden() {
            level.layers.list.drawn_for = DrawnForLayer {
                background: self.level.background(),
                ..DrawnForLayer::of(&level.layers.paint, level.layers.ground())
            };
        }
        level
    }

    fn with_picture(
        &self,
        files: &dyn Files,
        mut level: Level,
        file: &str,
    ) -> Result<Level, Error> {
        let (fields, grid) = (&self.level.fields, &self.level.layers[self.level.grid]);
        let place = fields.bg_place.as_ref();
        let place = place.filter(|place| place.scale.iter().all(|scale| scale.0 == 1.0));
        let place = place.ok_or_else(|| Error::new("it is scaled"))?;
        let [x, y] = [0, 1].map(|axis| {
            let corner =
                place.top_left_px[axis].0 - place.crop_rect[axis].0 - grid.offset_px()[axis];
            corner.round().clamp(-1e8, 1e8) as i32
        });
        let mut name = "Background".to_owned();
        while level.layers.list.tiles.named(&name).is_some() {
            name += "_picture";
        }
        let picture = PictureLayer {
            look: LayerLook::new(name.into()),
            file: file_beside(&self.folder.join(self.project), file),
            corner: Cell::new(x, y),
            repeats: [fields.bg_pos.as_deref() == Some("Repeat"); 2],
            clear: None,
            cell_px: (grid.cell_px() as u32, grid.cell_px() as u32),
        };
        // LDtk too cuts the picture off at the level's edge.
        let (layer, _) = picture.cut_up(
            &mut tiled::PictureReader::new(files, self.folder),
            &mut level,
        )?;
        level.layers.list.tiles.edit().insert(0, layer);
        level.validate().map_err(Error::new)?;
        Ok(level)
    }

    fn added_to(
        &self,
        files: &dyn Files,
        mut level: Level,
        with_hidden: bool,
    ) -> Result<Level, Error> {
        let mut tilesets = UsedTilesets::new(self.definitions, self.project);
        let mut layers = Vec::new();
        let mut tile_count = 0;
        for layer in self.level.lowest_first() {
            if (layer.is_visible() || with_hidden)
                && let Some(tileset) = tilesets.get(layer.tileset_uid())?
            {
                check_room(layers.len(), MAX_TILE_LAYERS).map_err(Error::new)?;
                layers.push(self.read_layer(layer, tileset, level.size(), &mut tile_count)?);
            }
        }
        if tile_count == 0 {
            return Ok(level);
        }
        let mut reader = PictureReader::new(files);
        for tileset in &tilesets.tilesets {
            reader.load(tileset, self.folder, 1)?;
        }
        level.layers.list.tiles = layers.into();
        level.definitions.tilesets = tilesets.tilesets.into_iter().collect();
        level.validate().map_err(Error::new)?;
        Ok(level)
    }

    fn read_layer(
        &self,
        layer: &Layer,
        tileset: &Tileset,
        size: Size,
        tile_count: &mut usize,
    ) -> Result<TileLayer, Error> {
        let grid = &self.level.layers[self.level.grid];
        let cell_px = grid.cell_px() as u32;
        let mut stacks = Stacks {
            map: size.area(),
            cell_px: cell_px as i32,
            tile_px: tileset.tile_px.0 as i32,
            by_cell: FxHashMap::default(),
            last_drawn_at: FxHashMap::default(),
        };
        let lists = [layer.fields.grid_tiles, layer.fields.auto_layer_tiles];
        for list in lists.into_iter().flatten() {
            self.level.json.each(list, |fields: TileFields| {
                check_room(*tile_count, MAX_KEPT_TILES)?;
                // A tile that has since been cut off its sheet draws nothing.
                let id = u32::try_from(fields.id.0).ok();
                if let Some(id) = id.filter(|&id| tileset.region(id).is_some()) {
                    *tile_count += 1;
                    stacks.add(Tile::new(tileset.name.clone(), id), &fields);
                }
                Ok(())
            })?;
        }
        let mut kept = TileLayer::new(
            layer.look_on(grid, Some(self.definitions)),
            (cell_px, cell_px),
        );
        kept.heading.look.hidden = !layer.is_visible();
        // Rules would draw a hidden layer where it can be seen.
        kept.heading.by_rule = layer.fields.kind != "Tiles" && layer.is_visible();
        let mut writer = RowWriter::on(&mut kept.cells);
        for y in stacks.map.rows() {
            let row = stacks.map.row(y).cells();
            let row = row.map(|cell| stacks.by_cell.get(&cell));
            writer.put(Cell::new(0, y), row, |tiles| {
                Some(TileStack::from_iter(tiles?.iter().cloned()))
            });
        }
        Ok(kept)
    }
}

/// Sorts tiles that are listed in drawing order, each at any pixel, onto cells.
struct Stacks {
    map: Area,
    cell_px: i32,
    tile_px: i32,
    by_cell: FxHashMap<Cell, Vec<StackedTile>>,
    /// For each cell, the last cell in row order that holds a tile which shows on it.
    last_drawn_at: FxHashMap<Cell, Cell>,
}

impl Stacks {
    /// Cells are drawn in row order. So a tile goes on no earlier cell than any tile that it must cover, and its offset
    /// takes it back to its place.
    fn add(&mut self, tile: Tile, fields: &TileFields) {
        let [x, y] = fields.px.map(|px| px.0.clamp(-1e8, 1e8) as i32);
        let cell_at =
            |x: i32, y: i32| Cell::new(x.div_euclid(self.cell_px), y.div_euclid(self.cell_px));
        let last = self.tile_px - 1;
        let covered =
            Area::spanning(cell_at(x, y), cell_at(x + last, y + last)).intersection(self.map);
        if covered.is_empty() {
            return;
        }
        let mut home = Cell::new(covered.left, covered.bottom - 1);
        for cell in covered.cells() {
            home = home.max(self.last_drawn_at.get(&cell).copied().unwrap_or(home));
        }
        self.last_drawn_at
            .extend(covered.cells().map(|cell| (cell, home)));
        let flips = Flips::new(fields.flips.0 & 1 != 0, fields.flips.0 & 2 != 0, false);
        self.by_cell.entry(home).or_default().push(StackedTile {
            tile: tile.flipped(flips),
            offset: (
                x - home.x * self.cell_px,
                y + self.tile_px - (home.y + 1) * self.cell_px,
            ),
            alpha: (255.0 * fields.alpha.map_or(1.0, |alpha| alpha.0)).round() as u8,
        });
    }
}
