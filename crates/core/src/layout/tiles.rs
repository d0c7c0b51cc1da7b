//! What a layout tells of the tiles on it. `art` says which of them win where several lie on one cell.

use std::sync::Arc;

use super::art::{ArtRow, LaidArt, LevelArt, Shown};
use super::growth::Growth;
use super::{LaidTile, Layout, ShownTouchUp, TileOrigin};
use crate::grid::{Area, Cell, Mapping, Region};
use crate::level::{
    DrawnFor, Kit, Layer, LayerHeading, LayerList, Level, RowWriter, TileLayer, TileLayers,
    TileStack, Tileset, TouchUp,
};

impl Layout {
    /// Whether its level, or any prefab that the level can draw, has tile layers or was drawn by an artist.
    pub fn has_tiles(&self) -> bool {
        self.art.is_some()
    }

    /// The tilesets that its tiles can be of, which are the same on every seed. Their paths lead from the level's folder.
    pub fn tilesets(&self) -> &[Arc<Tileset>] {
        self.art.as_ref().map_or(&[], |art| &art.of_level.tilesets)
    }

    /// The tile layers of its level and of all prefabs that the level can draw, merged by name, from the bottom up. They
    /// are the same on every seed.
    pub fn tile_layers(&self) -> &[LayerHeading] {
        self.art.as_ref().map_or(&[], |art| &art.of_level.headings)
    }

    /// How many cells any of its tiles can reach past its own.
    pub fn tile_spill(&self) -> i32 {
        self.art.as_ref().map_or(0, |art| art.of_level.spill)
    }

    /// The tiles and blanks on the cells of an area, in the order in which they are drawn: by layer, row and column, and
    /// within a cell from the bottom up. A tile that is large or has an offset shows on other cells too.
    pub fn tiles_within(&self, area: Area) -> impl Iterator<Item = LaidTile> {
        self.art.iter().flat_map(move |art| art.tiles_within(area))
    }

    /// What an artist drew a cell as. This looks at each prefab with art, so ask [`Self::drawn_for_within`] of many cells.
    pub fn drawn_for(&self, cell: Cell) -> Option<DrawnFor<'_>> {
        self.art.as_ref()?.drawn_for(cell)
    }

    /// The cells of an area that an artist drew, in row order.
    pub fn drawn_for_within(&self, area: Area) -> impl Iterator<Item = (Cell, DrawnFor<'_>)> {
        self.art_rows(area).into_iter().flat_map(|row| {
            let cells = row.strip.cells().zip(row.drawn_for());
            cells.filter_map(|(cell, drawn)| Some((cell, drawn?)))
        })
    }

    /// All the art of an area as layers that a level could have for its own, which look the same.
    pub fn flattened_art(&self, area: Area) -> LayerList {
        let mut list = LayerList::default();
        let rows = self.art_rows(area);
        let mut kinds = RowWriter::on(&mut list.drawn_for.kinds);
        for row in &rows {
            let drawn = row.drawn_for();
            let codes = drawn.iter().map(|drawn| drawn.map(|drawn| drawn.kind));
            kinds.put(row.strip.origin(), codes, |kind| kind);
            for (cell, drawn) in row.strip.cells().zip(drawn) {
                let Some(drawn) = drawn else { continue };
                list.drawn_for.background = list.drawn_for.background.or(drawn.background);
                if drawn.ground.is_some() {
                    list.drawn_for.ground.set(cell, drawn.ground);
                }
            }
        }
        for (place, heading) in self.tile_layers().iter().enumerate() {
            if !self.art.as_ref().is_some_and(|art| art.has_layer(place)) {
                continue;
            }
            let mut layer = TileLayer::from(heading.clone());
            let mut writer = RowWriter::on(&mut layer.cells);
            for row in &rows {
                let shown = row.strip.cells().zip(row.shown(place));
                let codes = shown.map(|(cell, shown)| {
                    let Shown {
                        stack,
                        flips,
                        origin,
                        ..
                    } = shown?;
                    let is_among_others = heading.by_rule || list.drawn_for.get(cell).is_some();
                    Some((
                        stack,
                        flips,
                        origin == TileOrigin::TouchUp && is_among_others,
                    ))
                });
                writer.put(row.strip.origin(), codes, |code| {
                    let (stack, flips, is_touch_up) = code?;
                    Some(TileStack {
                        is_touch_up,
                        ..stack.flipped(flips)
                    })
                });
            }
            list.tiles.edit().push(layer);
        }
        list
    }

    fn art_rows(&self, area: Area) -> Vec<ArtRow<'_>> {
        self.art.as_ref().map_or(Vec::new(), |art| art.rows(area))
    }

    /// Takes the layers that a level has for its own, and all of its tilesets, which markers may use too.
    pub fn set_art(&mut self, level: &Level) {
        let tilesets = &level.definitions.tilesets;
        let art = LevelArt::of_lists(&[&level.layers.list], tilesets.slice(0..tilesets.len()));
        self.art = art.map(|art| Arc::new(LaidArt::new(art, level, std::iter::empty())));
    }

    /// Its tiles by themselves. None unless it [has any](Self::has_tiles).
    pub fn art(&self) -> Option<&Arc<LaidArt>> {
        self.art.as_ref()
    }

    /// The art of a level, of the prefabs that its rooms have on this seed, and of the touch-ups that show.
    pub(super) fn laid_art(
        &self,
        art: Arc<LevelArt>,
        level: &Level,
        kit: &Kit,
        growth: &Growth,
        shown: &[ShownTouchUp],
    ) -> Arc<LaidArt> {
        let prefabs = growth.rooms.iter().filter_map(|built| {
            let drawn = built.prefab.filter(|_| !built.steps.is_empty())?;
            Some((kit.prefab(drawn.prefab), drawn.mapping(kit, built.origin?)))
        });
        let mut art = LaidArt::new(art, level, prefabs);
        for shown in shown {
            let touch_up = &level.graph.rooms[shown.room].touch_ups[shown.place];
            art.lay_on_top(self.fitting_tiles(touch_up, shown.mapping), shown.mapping);
        }
        Arc::new(art)
    }

    /// A touch-up's tiles, without those round its room that were put on wall and would lie in a doorway, or the reverse.
    fn fitting_tiles(&self, touch_up: &TouchUp, mapping: Mapping) -> TileLayers {
        let is_misplaced = |&cell: &Cell| {
            !touch_up.cells.contains(cell)
                && self.is_wall(mapping.cell(cell)) == touch_up.openings.contains(cell)
        };
        let cells = touch_up.tiles.iter().flat_map(|layer| layer.cells.cells());
        let misplaced: Region = cells.map(|(cell, _)| cell).filter(is_misplaced).collect();
        let mut tiles = touch_up.tiles.clone();
        if !misplaced.is_empty() {
            tiles.clear(&misplaced);
        }
        tiles
    }
}

impl LaidArt {
    /// As [`Layout::tile_layers`].
    pub fn layers(&self) -> &[LayerHeading] {
        &self.of_level.headings
    }

    /// As [`Layout::tiles_within`].
    pub fn tiles_within(&self, area: Area) -> impl Iterator<Item = LaidTile> {
        let rows = self.rows(area);
        let row_count = rows.len();
        let layers = (0..self.layers().len()).filter(|&layer| self.has_layer(layer));
        let in_order = layers.flat_map(move |layer| (0..row_count).map(move |row| (layer, row)));
        in_order.flat_map(move |(layer, row)| self.tiles_of(&rows[row], layer))
    }

    fn tiles_of(&self, row: &ArtRow, layer: usize) -> Vec<LaidTile> {
        let mut tiles = Vec::new();
        let shown = row.shown(layer);
        for (cell, shown) in row.strip.cells().zip(shown) {
            let Some(Shown {
                stack,
                flips,
                origin,
                ..
            }) = shown
            else {
                continue;
            };
            let laid = |tile| LaidTile {
                layer,
                cell,
                tile,
                origin,
            };
            if stack.tiles.is_empty() {
                tiles.push(laid(None));
            }
            tiles.extend(
                stack
                    .tiles
                    .iter()
                    .map(|tile| laid(Some(tile.flipped(flips)))),
            );
        }
        tiles
    }
}
