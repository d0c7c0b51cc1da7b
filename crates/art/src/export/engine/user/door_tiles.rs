//! The tiles that a game must change to open or shut a door, under a theme of rules.

use std::collections::BTreeMap;

use super::layers::UserLayers;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Door;

/// A place that has another tile when a door is open than when it is shut. 0 is no tile.
pub struct DoorTile<'a> {
    pub layer: &'a str,
    pub place: Cell,
    pub shut: u32,
    pub open: u32,
}

impl UserLayers<'_> {
    /// From the lowest layer up, and in row order.
    pub fn door_tiles(&self, door: &Door) -> Vec<DoorTile<'_>> {
        let Some(views) = self.views_of(door) else {
            return Vec::new();
        };
        let mut numbers = BTreeMap::<_, [u32; 2]>::new();
        for (state, window) in [&views.shut, &views.open].into_iter().enumerate() {
            let drawing = window.drawing(&self.cutter.tilesets.theme);
            for family in 0..self.families.len() {
                self.stack((window, &drawing), family, views.cells, |sublayer, tile| {
                    numbers.entry((family, sublayer, tile.place)).or_default()[state] = tile.number;
                });
            }
        }
        numbers.retain(|_, [shut, open]| shut != open);
        let tiles = numbers
            .into_iter()
            .filter_map(|((family, sublayer, place), [shut, open])| {
                let mut layers = self.layers.iter();
                let layer =
                    layers.find(|layer| (layer.family, layer.sublayer) == (family, sublayer))?;
                Some(DoorTile {
                    layer: &layer.name,
                    place,
                    shut,
                    open,
                })
            });
        tiles.collect()
    }
}
