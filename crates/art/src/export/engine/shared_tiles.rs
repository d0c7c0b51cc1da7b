//! One tileset for a theme, with the same numbers for every level and seed, and a layer for each part of the picture.
//!
//! Where stamps overlap, the [`Table`] nearly always has their stack. What it lacks goes into a further [`Plane`] of
//! that layer. With whole tiles, so does what lies across the cells' edges, on a grid that is shifted by half a cell.
//! Such a grid has no place for what lies across the map's top and left edges, which has grids that are shifted back.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::shared_table::{QUARTERS, Table};
use super::{Plane, Sheet, TileLayer, Tileset};
use crate::export::bands::{bands, window};
use crate::scene::{self, Layer, Stamp, Window};
use crate::theme::Picture;
use crate::theme::Theme;
use hedgerow_core::chance::Key;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Colour, Ground};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Progress};

const LAYERS: [(&str, Layer); 7] = [
    ("Floor", Layer::Floor),
    ("Ground", Layer::Ground),
    ("Shadows", Layer::Shadows),
    ("Walls", Layer::Walls),
    ("Edges", Layer::Edges),
    ("Caves", Layer::Caves),
    ("Doors", Layer::Doors),
];

pub struct SharedTiles {
    sheet: Sheet,
    pub(super) table: Table,
}

/// The planes of one layer over some of its places.
struct Planes<'a> {
    table: &'a Table,
    /// In tiles.
    area: Area,
    /// A number for each place, for as many depths as are in use, by the shift of their grid.
    grids: [Vec<Vec<u32>>; 9],
}

impl SharedTiles {
    /// The `grounds` that the theme has no art for come after its own tiles, and mark the picture's name.
    /// So do `backgrounds`, the colours beneath the tiles that artists drew.
    pub fn new(
        theme: Arc<Theme>,
        theme_name: &str,
        grounds: &[Ground],
        backgrounds: &BTreeSet<Colour>,
        cell_px: u32,
    ) -> Result<Self, Error> {
        let has_user_tiles = theme.has_user_tiles();
        let mut table = Table::of(theme.clone());
        let columns = (table.count() / 2).isqrt().next_power_of_two() as i32;
        let mut additions = None;
        for ground in grounds {
            if !theme.grounds.contains_key(&*ground.name) {
                table.add_plain_ground(ground);
                let (red, green, blue) = ground.colour;
                let colour = u32::from_be_bytes([0, red, green, blue]);
                let key = additions.unwrap_or(Key(0)).with_text(&ground.name);
                additions = Some(key.with(u64::from(colour)));
            }
        }
        for &(red, green, blue) in backgrounds {
            table.add_background((red, green, blue));
            let colour = u32::from_be_bytes([0, red, green, blue]);
            additions = Some(additions.unwrap_or(Key(0)).with(colour.into()));
        }
        let animations = table.add_animations(columns as usize);
        let tiles_per_cell = if table.is_whole { 1 } else { 2 };
        // Beside the user's tilesets, one of which may well have the theme's name, the sheet only fills their gaps.
        let (name, content) = if has_user_tiles {
            (format!("{theme_name}_sprites"), "sprites")
        } else {
            (theme_name.to_owned(), "tiles")
        };
        let sheet = Sheet {
            name,
            file: super::sheet::file_name(theme_name, content, &theme, cell_px, additions),
            tile_px: cell_px as i32 / tiles_per_cell,
            tiles_per_cell,
            columns,
            drawn_count: table.count(),
            grounds: table.ground_names.clone(),
            animations,
        };
        sheet.check_size()?;
        Ok(Self { sheet, table })
    }

    /// For a theme that lacks the pixels which the name is a hash of.
    pub fn rename_file(&mut self, file: &str) {
        self.sheet.file = file.to_owned();
    }

    /// The plane of a layer that every level has.
    fn usual_plane(&self, layer: Layer) -> Plane {
        let shift = i32::from(scene::is_on_corners(&self.table.theme, layer));
        Plane {
            depth: 0,
            shift: (shift, shift),
        }
    }

    /// The planes that a layer has where nothing is drawn in it.
    fn least_planes(&self, layer: Layer) -> Vec<Plane> {
        let usual = self.usual_plane(layer);
        if layer != Layer::Floor || usual.shift == (0, 0) {
            return vec![usual];
        }
        let shifts = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        shifts.map(|shift| Plane { shift, ..usual }).to_vec()
    }

    fn may_have_more_planes(&self, layer: Layer) -> bool {
        match layer {
            _ if self.table.is_whole => layer != Layer::Floor,
            Layer::Floor | Layer::Shadows | Layer::Walls => false,
            Layer::Ground => !self.table.theme.terrains.is_empty(),
            _ => true,
        }
    }

    /// The part of the map whose stamps can lie on some of a layer's cells.
    fn window_for(&self, snapshot: &Snapshot, cells: Area) -> Window {
        let around = cells.grown(self.table.is_whole.into());
        window(
            snapshot,
            around.intersection(snapshot.layout.size().area()),
            &self.table.theme,
        )
    }

    fn planes(&self, window: &Window, layer: Layer, cells: Area) -> Planes<'_> {
        let per_cell = self.sheet.tiles_per_cell;
        let origin = Cell::new(cells.left * per_cell, cells.top * per_cell);
        let mut planes = Planes {
            table: &self.table,
            area: Area::sized(origin, cells.width() * per_cell, cells.height() * per_cell),
            grids: Default::default(),
        };
        if layer == Layer::Floor {
            planes.fill(self.usual_plane(layer).shift);
        }
        window
            .drawing(&self.table.theme)
            .stamps(layer, &mut |stamp: Stamp| {
                if let Some(first) = self.first_tile(window, stamp) {
                    planes.add(stamp, first);
                }
            });
        planes
    }

    fn numbers_on(&self, snapshot: &Snapshot, layer: Layer, plane: Plane, cells: Area) -> Vec<u32> {
        let mut planes = self.planes(&self.window_for(snapshot, cells), layer, cells);
        let places = planes.area.size().cells();
        match planes.grid(plane.shift).get_mut(usize::from(plane.depth)) {
            Some(numbers) => std::mem::take(numbers),
            None => vec![0; places],
        }
    }

    pub(super) fn first_tile(&self, window: &Window, stamp: Stamp) -> Option<u32> {
        let theme = &self.table.theme;
        let drawing = match (stamp.tile, stamp.ground) {
            (Some(drawing), _) => drawing,
            (None, None) => theme.drawing(stamp.sprite, stamp.variant, stamp.at),
            (None, Some(ground)) => {
                let ground = window.ground(ground);
                let Some(art) = theme.grounds.get(&*ground.name) else {
                    return self.table.plain_ground(stamp.sprite, ground.colour);
                };
                art.piece(stamp.sprite).drawing(stamp.variant, stamp.at)
            }
        };
        Some(self.table.drawing(drawing))
    }
}

impl Planes<'_> {
    fn grid(&mut self, (x, y): (i32, i32)) -> &mut Vec<Vec<u32>> {
        &mut self.grids[(3 * y + x + 4) as usize]
    }

    /// Covers the map with the colour that lies beneath all tiles.
    fn fill(&mut self, shift: (i32, i32)) {
        let area = self.area;
        self.grid(shift)
            .push(vec![Table::FILL; area.size().cells()]);
        if shift != (0, 0) {
            let top = (area.left..=area.right).map(|x| (2 * x - 1, -1));
            let left = area.rows().map(|y| (-1, 2 * y + 1));
            top.chain(left)
                .for_each(|at| self.put_whole(at, Table::FILL));
        }
    }

    /// `x` and `y` are those of the tile's top left, in half cells.
    fn put_whole(&mut self, (x, y): (i32, i32), tile: u32) {
        let place = Cell::new(x.max(0) / 2, y.max(0) / 2);
        if x >= -1 && y >= -1 {
            self.put((x - 2 * place.x, y - 2 * place.y), place, tile);
        }
    }

    fn add(&mut self, stamp: Stamp, first_tile: u32) {
        let (x, y) = stamp.at;
        if self.table.is_whole {
            return self.put_whole(stamp.at, first_tile);
        }
        let parts = stamp.sprite.quarters().pow(2) as usize;
        for (&(column, row), tile) in QUARTERS[..parts].iter().zip(first_tile..) {
            self.put((0, 0), Cell::new(x + column, y + row), tile);
        }
    }

    fn put(&mut self, shift: (i32, i32), place: Cell, tile: u32) {
        let Self { table, area, .. } = *self;
        if !area.contains(place) {
            return;
        }
        let index = area.position(place);
        let depths = self.grid(shift);
        let taken = depths.iter().take_while(|depth| depth[index] != 0).count();
        if let Some(under) = depths[..taken].last_mut()
            && let Some(stack) = table.stack(tile, under[index])
        {
            under[index] = stack;
            return;
        }
        if taken == depths.len() {
            depths.push(vec![0; area.size().cells()]);
        }
        depths[taken][index] = tile;
    }

    fn in_use(&self) -> impl Iterator<Item = Plane> {
        let shifts = (0..9).map(|index| (index % 3 - 1, index / 3 - 1));
        let grids = shifts.zip(&self.grids);
        grids.flat_map(|(shift, depths)| {
            (0..depths.len() as u8).map(move |depth| Plane { depth, shift })
        })
    }
}

impl Tileset for SharedTiles {
    fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    fn layers(&self, snapshot: &Snapshot, progress: &Progress) -> Vec<TileLayer> {
        let mut found = BTreeMap::<&str, BTreeSet<Plane>>::new();
        for band in bands(snapshot.layout.size()).take_while(|_| !progress.is_cancelled()) {
            let window = self.window_for(snapshot, band);
            for (name, layer) in LAYERS {
                if self.may_have_more_planes(layer) {
                    let planes = self.planes(&window, layer, band);
                    found.entry(name).or_default().extend(planes.in_use());
                }
            }
        }
        let mut layers = Vec::new();
        for (name, layer) in LAYERS {
            let mut planes = Vec::from_iter(found.remove(name).unwrap_or_default());
            if planes.is_empty() {
                planes = self.least_planes(layer);
            }
            // What is on the cells' corners lies lowest, as posts do. Only a door's sign lies over the rest.
            let way = if layer == Layer::Doors { 1 } else { -1 };
            planes.sort_by_key(
                |&Plane {
                     depth,
                     shift: (x, y),
                 }| { (depth, way * (x.abs() + y.abs()), x.abs(), -x, -y) },
            );
            for (place, plane) in planes.into_iter().enumerate() {
                layers.push(TileLayer {
                    place,
                    plane,
                    ..TileLayer::new(name, Some(layer))
                });
            }
        }
        layers
    }

    fn numbers(&self, snapshot: &Snapshot, layer: Layer, plane: Plane, cells: Area) -> Vec<u32> {
        let (x, y) = plane.shift;
        if x >= 0 && y >= 0 {
            return self.numbers_on(snapshot, layer, plane, cells);
        }
        // A grid that is shifted back has tiles only in its first column or row.
        let rim = Area {
            right: if x < 0 { 1 } else { cells.right },
            bottom: if y < 0 { 1 } else { cells.bottom },
            ..cells
        };
        let mut numbers = vec![0; cells.size().cells()];
        if !rim.is_empty() {
            for (cell, number) in rim
                .cells()
                .zip(self.numbers_on(snapshot, layer, plane, rim))
            {
                numbers[cells.position(cell)] = number;
            }
        }
        numbers
    }

    fn picture(&self, number: u32) -> Picture {
        self.table.picture(number)
    }
}
