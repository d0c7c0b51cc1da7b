//! Puts tiles and blanks on cells, and takes them off. Each goes into a touch-up of its cell's room, or else into the
//! level's own layer.

use std::collections::BTreeMap;

use super::touch_ups::{Upright, owner_of};
use hedgerow_core::grid::{Area, Cell, Region, strip};
use hedgerow_core::layout::{Generated, Layout};
use hedgerow_core::level::{
    Layer, LayerHeading, Level, RoomIndex, RowWriter, TileLayer, TileLayers, TileStack, TouchUp,
};

/// One layer of a level, as it lies on the layout that is on screen. The level must list the layer.
#[derive(Clone, Copy)]
pub struct TileSurface<'a> {
    pub generated: Option<&'a Generated>,
    pub layer: &'a LayerHeading,
    /// Whether tiles are to belong to rooms at all.
    pub follows_rooms: bool,
}

impl TileSurface<'_> {
    /// `stack_at` gives each cell's place in `stacks`.
    pub fn put(
        self,
        level: &mut Level,
        region: &Region,
        stacks: &[TileStack],
        stack_at: impl Fn(Cell) -> usize,
    ) {
        self.clear_touch_ups(level, region);
        let mut left = region.clone();
        for (room, cells) in self.cells_by_room(region) {
            let Some(generated) = self.generated else {
                continue;
            };
            let Some(upright) = Upright::of(level, generated, room, cells.bounds()) else {
                continue;
            };
            let touch_up = upright.edit(level);
            let own = upright.to_frame.region(&cells);
            let back = upright.to_frame.inverse();
            let outside = own.without(&touch_up.cells);
            let open = outside
                .cells()
                .filter(|&cell| !generated.layout.is_wall(back.cell(cell)));
            touch_up.openings = touch_up.openings.without(&outside).with(&open.collect());
            self.write(&mut touch_up.tiles, &own, stacks, |cell| {
                (stack_at(back.cell(cell)), false)
            });
            left = left.without(&cells);
        }
        let drawn_for = level.layers.list.drawn_for.clone();
        self.write(&mut level.layers.list.tiles, &left, stacks, |cell| {
            (stack_at(cell), drawn_for.get(cell).is_some())
        });
    }

    /// `code_at` gives a cell's place in `stacks`, and whether it lies among an artist's tiles.
    fn write(
        self,
        layers: &mut TileLayers,
        region: &Region,
        stacks: &[TileStack],
        code_at: impl Fn(Cell) -> (usize, bool),
    ) {
        if region.is_empty() {
            return;
        }
        let place = layers.place_of(&self.layer.look.name).unwrap_or_else(|| {
            layers.edit().push(TileLayer::from(self.layer.clone()));
            layers.len() - 1
        });
        let layer = &mut layers.edit()[place];
        // Without the mark, the next copy of an artist's hidden layer would take these tiles for the artist's.
        let is_among_others = layer.heading.by_rule || layer.heading.look.hidden;
        let mut writer = RowWriter::on(&mut layer.cells);
        for run in region.strips() {
            writer.put(
                run.origin(),
                run.cells().map(&code_at),
                |(place, is_among_art)| {
                    Some(TileStack {
                        is_touch_up: is_among_others || is_among_art,
                        ..stacks[place].clone()
                    })
                },
            );
        }
    }

    fn cells_by_room(self, region: &Region) -> BTreeMap<RoomIndex, Region> {
        /// Rock is passed over this many cells at a time.
        const PIECE: i32 = 32;
        let Some(generated) = self.generated.filter(|_| self.follows_rooms) else {
            return BTreeMap::new();
        };
        let mut cells = BTreeMap::<RoomIndex, Vec<Cell>>::new();
        for run in region.strips() {
            for left in run.columns().step_by(PIECE as usize) {
                let piece = strip(run.top, left..run.right.min(left + PIECE));
                if has_a_listed_room(&generated.layout, piece.grown(TouchUp::RIM)) {
                    for cell in piece.cells() {
                        if let Some(room) = owner_of(generated, cell) {
                            cells.entry(room).or_default().push(cell);
                        }
                    }
                }
            }
        }
        cells
            .into_iter()
            .map(|(room, cells)| (room, cells.into_iter().collect()))
            .collect()
    }

    /// The cells of a region that have a tile which the level or one of its touch-ups holds, and no rule drew.
    pub fn own_tiles(self, level: &Level, region: &Region) -> Region {
        let name = &self.layer.look.name;
        let has_tile = |layers: &TileLayers, cell: Cell| {
            layers.named(name).is_some_and(|layer| {
                let stack = layer.cells.get(cell);
                stack.is_some_and(|it| {
                    !it.tiles.is_empty() && (it.is_touch_up || !layer.heading.by_rule)
                })
            })
        };
        let mut cells = Vec::from_iter(
            region
                .cells()
                .filter(|&cell| has_tile(&level.layers.list.tiles, cell)),
        );
        for shown in self
            .generated
            .iter()
            .flat_map(|generated| generated.touch_ups_of(level))
        {
            let tiles = &level.graph.rooms[shown.room].touch_ups[shown.place].tiles;
            let back = shown.mapping.inverse();
            cells.extend(
                region
                    .within(back.from)
                    .cells()
                    .filter(|&cell| has_tile(tiles, back.cell(cell))),
            );
        }
        cells.into_iter().collect()
    }

    /// Takes a region's tiles and blanks out of the level and its touch-ups, so that rules and prefabs draw there.
    pub fn clear(self, level: &mut Level, region: &Region) {
        self.clear_touch_ups(level, region);
        if let Some(place) = level.layers.list.tiles.place_of(&self.layer.look.name) {
            level.layers.list.tiles.edit()[place].cells.clear(region);
        }
    }

    /// As [`Self::clear`], but an artist's tiles stay where the level itself holds them.
    pub fn restore(self, level: &mut Level, region: &Region) {
        self.clear_touch_ups(level, region);
        let list = &mut level.layers.list;
        let Some(place) = list.tiles.place_of(&self.layer.look.name) else {
            return;
        };
        let layer = &list.tiles[place];
        let is_by_hand = |&cell: &Cell| {
            let is_among_others = layer.heading.by_rule || list.drawn_for.get(cell).is_some();
            layer
                .cells
                .get(cell)
                .is_some_and(|stack| stack.is_touch_up || !is_among_others)
        };
        let by_hand: Region = region.cells().filter(is_by_hand).collect();
        list.tiles.edit()[place].cells.clear(&by_hand);
    }

    /// The frames of neighbours overlap, so a cell may be in several.
    fn clear_touch_ups(self, level: &mut Level, region: &Region) {
        let shown = self
            .generated
            .map(|generated| generated.touch_ups_of(level));
        for shown in shown.unwrap_or_default() {
            let back = shown.mapping.inverse();
            let part = region.within(back.from);
            let tiles = &level.graph.rooms[shown.room].touch_ups[shown.place].tiles;
            let Some(place) = tiles
                .place_of(&self.layer.look.name)
                .filter(|_| !part.is_empty())
            else {
                continue;
            };
            let touch_up = &mut level.graph.rooms.edit(shown.room.index()).touch_ups[shown.place];
            touch_up.clear_tiles(Some(place), &back.region(&part));
        }
    }
}

fn has_a_listed_room(layout: &Layout, area: Area) -> bool {
    let area = area.intersection(layout.size().area());
    area.rows().any(|y| {
        let row = &layout.nodes.row(y)[area.left as usize..area.right as usize];
        row.iter().any(|&node| layout.listed(node).is_some())
    })
}
