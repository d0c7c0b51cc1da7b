//! The tiles and markers of touch-ups that lie in a selection. They are moved, copied and cleared with it, unless it
//! carries their whole room, which takes them along by itself.

use std::collections::{BTreeMap, BTreeSet};

use super::cells;
use super::tiles::TileSurface;
use super::touch_ups::{self, MarkerSource};
use crate::document::layers::{EditLayer, EditLayers};
use hedgerow_core::grid::{Cell, Mapping, Region};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{Kit, LayerHeading, Level, Marker, Room, TileStack};

/// What was lifted from touch-ups, as it lay on the map.
#[derive(Default)]
pub struct Lifted {
    markers: Vec<Marker>,
    tiles: Vec<(LayerHeading, BTreeMap<Cell, TileStack>)>,
}

impl Lifted {
    /// Takes them out of a level, on the layers that are free.
    pub fn out_of(
        level: &mut Level,
        generated: Option<&Generated>,
        region: &Region,
        layers: &EditLayers,
    ) -> Self {
        let mut lifted = Self::default();
        let Some(generated) = generated else {
            return lifted;
        };
        let size = level.size();
        let stays = |room: &Room| {
            !(layers.is_free(EditLayer::Rooms) && cells::carries_room(region, room, size))
        };
        if layers.is_free(EditLayer::Tiles) {
            lifted.take_tiles(level, generated, region, stays);
        }
        // The layout may be older than the list.
        if layers.is_free(EditLayer::Markers) && generated.plan.graph.markers == level.graph.markers
        {
            let mut taken = BTreeSet::new();
            for placed in generated.layout.markers() {
                let room = placed.listed.touch_up.and(placed.listed.place.room());
                if region.contains(placed.cell)
                    && room.and_then(|id| level.room(id)).is_some_and(stays)
                {
                    lifted.markers.push(touch_ups::lifted(placed));
                    taken.insert(placed.index);
                }
            }
            let mut places = 0..;
            level
                .graph
                .markers
                .retain(|_| places.next().is_none_or(|place| !taken.contains(&place)));
        }
        lifted
    }

    fn take_tiles(
        &mut self,
        level: &mut Level,
        generated: &Generated,
        region: &Region,
        stays: impl Fn(&Room) -> bool,
    ) {
        for shown in generated.touch_ups_of(level) {
            let back = shown.mapping.inverse();
            let part = region.within(back.from);
            if part.is_empty() || !stays(&level.graph.rooms[shown.room]) {
                continue;
            }
            let touch_up = &mut level.graph.rooms.edit(shown.room.index()).touch_ups[shown.place];
            for layer in touch_up.tiles.iter() {
                let turned = |cell| {
                    Some((
                        cell,
                        layer
                            .cells
                            .get(back.cell(cell))?
                            .flipped(shown.mapping.turn.into()),
                    ))
                };
                self.tiles.push((
                    layer.heading.clone(),
                    part.cells().filter_map(turned).collect(),
                ));
            }
            touch_up.clear_tiles(None, &back.region(&part));
        }
    }

    /// Puts them where a mapping takes them. Without a layout, none belongs to a room.
    pub fn lay(self, level: &mut Level, generated: Option<&Generated>, mapping: Mapping) {
        let map = level.size().area();
        for (layer, tiles) in &self.tiles {
            let places: BTreeMap<Cell, usize> = tiles
                .keys()
                .map(|&cell| mapping.cell(cell))
                .zip(0..)
                .collect();
            let stacks = Vec::from_iter(
                tiles
                    .values()
                    .map(|stack| stack.flipped(mapping.turn.into())),
            );
            let region: Region = places.keys().copied().collect();
            let surface = TileSurface {
                generated,
                layer,
                follows_rooms: true,
            };
            surface.put(level, &region.within(map), &stacks, |cell| places[&cell]);
        }
        let kit = Kit::of(level);
        for mut marker in self.markers {
            let Some(cell) = marker.place.cell() else {
                continue;
            };
            marker.place = map.nearest(marker.turn_with(cell, mapping, &kit)).into();
            touch_ups::put_down(level, generated, &MarkerSource::New, marker);
        }
    }
}
