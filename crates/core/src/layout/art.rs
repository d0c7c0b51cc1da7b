//! The tiles that lie on a layout: those of each prefab, under its turn, and the level's own.
//!
//! A layout shares its layers with the level, and looks a cell up when it is asked. Where several lie on one cell, the
//! cell is one artist's in all layers: that of the first prefab that was drawn for it, or else the level's. A touch-up
//! wins over an artist's tile in its own layer, the level's touch-up wins over a prefab's, and a room's
//! wins over both.

use std::sync::Arc;

use super::headings::{merged_headings, place_of_look, place_of_name};
use crate::grid::{Area, Cell, Mapping, Region};
use crate::level::{
    DrawnFor, Flips, Kit, LayerHeading, LayerList, Level, Prefab, StackedTile, TileLayer,
    TileLayers, TileStack, Tileset,
};

/// Whose a tile is, which decides whether a theme may draw in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileOrigin {
    /// It stays for as long as the cells are what it was drawn for.
    Artist,
    /// It is what a rule once drew, and gives way to a theme that has rules for its layer.
    Rule,
    /// It always stays, in the place of what the rules of its layer draw.
    TouchUp,
}

/// One tile, or one blank, on a layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaidTile {
    /// Its layer's place among the layout's tile layers.
    pub layer: usize,
    pub cell: Cell,
    /// It is turned with its prefab. None is a blank.
    pub tile: Option<StackedTile>,
    pub origin: TileOrigin,
}

/// What all the layouts of a level have in common, whichever prefabs their seeds draw.
#[derive(Debug, PartialEq)]
pub struct LevelArt {
    pub tilesets: Vec<Arc<Tileset>>,
    pub headings: Vec<LayerHeading>,
    /// How many cells a tile can reach past its own.
    pub spill: i32,
}

impl LevelArt {
    /// None if neither the level nor a prefab that it can draw has any art.
    pub fn of(level: &Level, kit: &Kit) -> Option<Arc<Self>> {
        let mut lists = Vec::new();
        if kit.prefabs().iter().any(|prefab| prefab.layers.has_art()) {
            let prefabs = kit.placeable_prefabs(&level.graph).into_iter();
            lists.extend(prefabs.map(|prefab| &prefab.layers));
        }
        // A touch-up that was pasted from another level may have layers that this one lacks.
        let mut of_touch_ups = LayerList::default();
        for (_, touch_up) in level.touch_ups() {
            let is_new = |layer: &TileLayer| level.layers.list.tiles.named(layer.name()).is_none();
            of_touch_ups.tiles.add_like(&touch_up.tiles, is_new);
        }
        lists.extend([&of_touch_ups, &level.layers.list]);
        Self::of_lists(&lists, kit.placeable_tilesets(level))
    }

    pub fn of_lists(lists: &[&LayerList], tilesets: Vec<Arc<Tileset>>) -> Option<Arc<Self>> {
        // Markers can have tiles where no layer has.
        let has_art = !tilesets.is_empty() || lists.iter().any(|layers| layers.has_art());
        has_art.then(|| {
            Arc::new(Self {
                spill: spill_of(lists, &tilesets),
                tilesets,
                headings: merged_headings(lists),
            })
        })
    }
}

/// No less than any tile reaches, and found without a pass over the cells.
fn spill_of(lists: &[&LayerList], tilesets: &[Arc<Tileset>]) -> i32 {
    /// A tile that reaches further is cut off there, so that no picture of a few cells looks at the whole map.
    const FARTHEST: u32 = 64;
    let longer = |(x, y): (i32, i32)| x.unsigned_abs().max(y.unsigned_abs());
    let mut largest_tile = 0;
    for tileset in tilesets {
        for (width, height) in tileset
            .pictures
            .iter()
            .map(|own| own.size)
            .chain([tileset.tile_px])
        {
            largest_tile = largest_tile.max(width.max(height) + longer(tileset.offset));
        }
    }
    let mut spill = 0;
    for layer in lists.iter().flat_map(|layers| layers.tiles.iter()) {
        let stacked = layer
            .cells
            .values()
            .iter()
            .flat_map(|stack| stack.tiles.iter());
        let offset = stacked.map(|tile| longer(tile.offset)).max().unwrap_or(0);
        let LayerHeading { look, cell_px, .. } = &layer.heading;
        let cell_px = cell_px.0.min(cell_px.1).max(1);
        let pixels = largest_tile.saturating_sub(cell_px) + offset + longer(look.offset);
        spill = spill.max(pixels.div_ceil(cell_px));
    }
    spill.min(FARTHEST) as i32
}

/// The layers of a prefab or of the level, as they lie on the map.
#[derive(Clone, Debug, PartialEq)]
struct Sheet {
    layers: LayerList,
    /// For each of its tile layers, the place of the merged layer that has it.
    places: Vec<Option<usize>>,
    /// From the map to the cells of the layers.
    back: Mapping,
    flips: Flips,
}

impl Sheet {
    fn new(
        layers: &LayerList,
        mapping: Mapping,
        art: &LevelArt,
        place_of: fn(&[LayerHeading], &LayerHeading) -> Option<usize>,
    ) -> Self {
        let each = layers.tiles.iter();
        Self {
            places: each
                .map(|layer| place_of(&art.headings, &layer.heading))
                .collect(),
            layers: layers.clone(),
            back: mapping.inverse(),
            flips: mapping.turn.into(),
        }
    }

    fn area(&self) -> Area {
        self.back.from
    }

    fn drawn_for(&self, cell: Cell) -> Option<DrawnFor<'_>> {
        self.layers.drawn_for.get(self.back.cell(cell))
    }
}

/// What one cell of one layer shows, before it is turned.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    /// The place of the merged layer that has it.
    pub layer: usize,
    pub stack: &'a TileStack,
    pub flips: Flips,
    pub origin: TileOrigin,
}

/// The art of one layout.
#[derive(Clone, Debug, PartialEq)]
pub struct LaidArt {
    pub(super) of_level: Arc<LevelArt>,
    map: Area,
    /// The prefabs in the order of their rooms, then the level, and then the touch-ups of rooms.
    sheets: Vec<Sheet>,
    /// The cells that a player has yet to find. Their tiles would give them away.
    pub hidden: Region,
}

impl LaidArt {
    /// Each prefab comes with the mapping that takes its cells to the map.
    pub(super) fn new<'a>(
        of_level: Arc<LevelArt>,
        level: &Level,
        prefabs: impl Iterator<Item = (&'a Prefab, Mapping)>,
    ) -> Self {
        let map = level.size().area();
        let with_art = prefabs.filter(|(prefab, _)| prefab.layers.has_art());
        let sheet = |(prefab, mapping): (&Prefab, _)| {
            Sheet::new(&prefab.layers, mapping, &of_level, place_of_look)
        };
        let mut sheets: Vec<Sheet> = with_art.map(sheet).collect();
        let own = &level.layers.list;
        if own.has_art() {
            sheets.push(Sheet::new(
                own,
                Mapping::to_corner(map),
                &of_level,
                place_of_name,
            ));
        }
        Self {
            of_level,
            map,
            sheets,
            hidden: Region::default(),
        }
    }

    pub(super) fn lay_on_top(&mut self, tiles: TileLayers, mapping: Mapping) {
        let mut layers = LayerList::default();
        layers.tiles = tiles;
        if layers.has_art() {
            self.sheets
                .push(Sheet::new(&layers, mapping, &self.of_level, place_of_name));
        }
    }

    /// Whether a merged layer is there on this seed. A part of another is there only if a room or the level has it.
    pub fn has_layer(&self, layer: usize) -> bool {
        self.of_level.headings[layer].part_of.is_none()
            || self
                .sheets
                .iter()
                .any(|sheet| sheet.places.contains(&Some(layer)))
    }

    pub fn drawn_for(&self, cell: Cell) -> Option<DrawnFor<'_>> {
        let mut sheets = self
            .sheets
            .iter()
            .filter(|sheet| sheet.area().contains(cell));
        sheets
            .find_map(|sheet| sheet.drawn_for(cell))
            .filter(|_| self.map.contains(cell))
    }

    /// The rows of an area that any art lies on, each as the strip that holds that art.
    pub(super) fn rows(&self, area: Area) -> Vec<ArtRow<'_>> {
        let area = area.intersection(self.map);
        let mut rows: Vec<ArtRow> = Vec::new();
        rows.resize_with(area.rows().len(), || ArtRow {
            art: self,
            strip: Area::default(),
            sheets: Vec::new(),
        });
        for sheet in &self.sheets {
            let part = sheet.area().intersection(area);
            for y in part.rows() {
                let row = &mut rows[(y - area.top) as usize];
                row.strip = row.strip.union(part.row(y));
                row.sheets.push(sheet);
            }
        }
        rows.retain(|row| !row.sheets.is_empty());
        rows
    }
}

/// A part of one row of the map, with the sheets that lie on it.
pub struct ArtRow<'a> {
    art: &'a LaidArt,
    pub strip: Area,
    sheets: Vec<&'a Sheet>,
}

impl<'a> ArtRow<'a> {
    /// The cells of the strip that a sheet covers, each with its place in the strip.
    fn cells_of(&self, sheet: &Sheet) -> impl Iterator<Item = (usize, Cell)> + use<> {
        let (part, left) = (sheet.area().intersection(self.strip), self.strip.left);
        part.cells()
            .map(move |cell| ((cell.x - left) as usize, cell))
    }

    /// For each cell of the strip.
    pub fn drawn_for(&self) -> Vec<Option<DrawnFor<'a>>> {
        let mut drawn = vec![None; self.strip.width() as usize];
        for &sheet in &self.sheets {
            for (place, cell) in self.cells_of(sheet) {
                drawn[place] = drawn[place].or_else(|| sheet.drawn_for(cell));
            }
        }
        drawn
    }

    /// For each cell of the strip, in one merged layer. A layer and its parts have one stack to a cell between them.
    pub fn shown(&self, layer: usize) -> Vec<Option<Shown<'a>>> {
        let headings = &self.art.of_level.headings;
        let family = headings[layer].family();
        let mut shown = vec![None; self.strip.width() as usize];
        let mut has_artist = vec![false; shown.len()];
        for &sheet in &self.sheets {
            let placed = sheet.layers.tiles.iter().zip(&sheet.places);
            let placed = placed.filter_map(|(layer, place)| Some((layer, (*place)?)));
            let kin: Vec<_> = placed
                .filter(|&(_, place)| headings[place].family() == family)
                .collect();
            for (place, cell) in self.cells_of(sheet) {
                let own = sheet.back.cell(cell);
                let is_drawn = sheet.layers.drawn_for.kinds.get(own).is_some();
                let is_taken = has_artist[place] || shown[place].is_some();
                has_artist[place] |= is_drawn;
                for &(from, layer) in &kin {
                    let Some(stack) = from.cells.get(own) else {
                        continue;
                    };
                    let origin = match (stack.is_touch_up, from.heading.by_rule, is_drawn) {
                        (false, true, _) => TileOrigin::Rule,
                        (false, false, true) => TileOrigin::Artist,
                        _ => TileOrigin::TouchUp,
                    };
                    let is_taken = is_taken || shown[place].is_some();
                    if (origin == TileOrigin::TouchUp || !is_taken)
                        && !self.art.hidden.contains(cell)
                    {
                        shown[place] = Some(Shown {
                            layer,
                            stack,
                            flips: sheet.flips,
                            origin,
                        });
                    }
                }
            }
        }
        for own in &mut shown {
            own.take_if(|own| own.layer != layer);
        }
        shown
    }
}
