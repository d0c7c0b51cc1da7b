//! Markers that are placed `At` a cell.
//!
//! A solid marker that is always there has been wall since before the rooms grew. A solid marker with a `chance` has
//! not, so it must pass the same tests as an obstacle that a rule places.
//!
//! A custom marker with a figure, as an artist's object is, stays on its cell even if that is wall. Only one on a
//! socket that the seed leaves shut is left out, so that no door or guard stands in a walled-up doorway.

use std::sync::Arc;

use super::furnisher::{Furnisher, Item};
use super::record::Exclusion;
use crate::chance::{Chance, Key, Purpose};
use crate::grid::{Area, Cell, Side};
use crate::layout::{Node, PlacedMarker};
use crate::level::{PrefabCell, Spot};

/// The pinned markers that have yet to get their cells.
#[derive(Default)]
pub(super) struct Unpinned<'a> {
    /// The solid markers whose cells are still floor.
    pub newcomers: Vec<(Item<'a>, PlacedMarker)>,
    /// The essential markers of prefabs whose cells the seed has walled up. They draw another cell of their room.
    pub walled_up: Vec<Item<'a>>,
}

impl<'a> Furnisher<'a> {
    pub(super) fn pin_markers(&mut self, items: impl Iterator<Item = Item<'a>>) -> Unpinned<'a> {
        let mut unpinned = Unpinned::default();
        for item in items {
            let Some(marker) = self.pinned_marker(item) else {
                continue;
            };
            if marker.is_solid()
                && marker
                    .area()
                    .cells()
                    .any(|cell| self.layout.is_walkable(cell))
            {
                unpinned.newcomers.push((item, marker));
            } else if let Err(cause) = self.pin(item, marker) {
                if item.must_move_off_wall() {
                    unpinned.walled_up.push(item);
                } else {
                    self.lose_pinned(item, cause);
                }
            }
        }
        unpinned
    }

    pub(super) fn pin_newcomers(&mut self, newcomers: Vec<(Item<'a>, PlacedMarker)>) {
        for (item, marker) in newcomers {
            if let Err(cause) = self.pin_on_floor(marker) {
                self.lose_pinned(item, cause);
            }
        }
    }

    /// An item's marker on its cell. It is None if the item has a rule instead, or if its chance leaves it out.
    fn pinned_marker(&mut self, item: Item) -> Option<PlacedMarker> {
        let written = item.listed.place.cell()?;
        let key = item.key(Purpose::Furniture, self.seed);
        let key = match item.of_prefab {
            Some(laid) => key
                .with(self.generator.room_keys[laid.room.index()].0)
                .at(written, (0, 0)),
            None => key.at(written, self.generator.level.settings.looks.decor.offset),
        };
        let chance = item.listed.chance;
        if chance != Chance::ALWAYS && !self.own_key(key).happens(chance) {
            return None;
        }
        let mut marker = if item.listed.kind.table().is_some() {
            // A cell holds one marker, whatever that costs.
            let purchase = self.buyer(item).buy_one(u32::MAX, self.own_key(key))?;
            self.note_costs(&purchase, 1);
            self.marker_on(
                Item {
                    listed: &purchase.marker,
                    ..item
                },
                written,
            )
        } else {
            self.marker_on(item, written)
        };
        if let Some(laid) = item.of_prefab {
            let size = laid.mapping.turn.size(marker.size);
            let unturned = Area::sized(written, size.width, size.height);
            marker.cell = laid.mapping.area(unturned).origin();
            marker.room = Some(laid.room.into());
        }
        Some(marker)
    }

    pub(super) fn pin(&mut self, item: Item, mut marker: PlacedMarker) -> Result<(), Exclusion> {
        let area = marker.area();
        if item.listed.stands_anywhere() && !marker.is_solid() {
            if item.is_on_a_socket() && !self.layout.is_walkable(marker.cell) {
                return Err(Exclusion::NoFloor);
            }
            // The margin of a prefab may hang over the edge of the map.
            let on_map = self.layout.size().area().nearest(marker.cell);
            if on_map != marker.cell {
                Arc::make_mut(&mut marker.listed).count_geometry_from(marker.cell, on_map);
                marker.cell = on_map;
            }
        } else if item.listed.spot == Spot::OnWall {
            if !self.layout.size().contains(marker.cell) || !self.layout.is_wall(marker.cell) {
                return Err(Exclusion::NotItsSpot);
            }
        } else if marker.is_solid() {
            if !self.layout.size().area().holds(area) {
                return Err(Exclusion::DoesNotFit);
            }
            let has_its_cells = match item.of_prefab {
                Some(_) => area.cells().all(|cell| self.is_a_prefabs_obstacle(cell)),
                None => item.listed.certain_cell().is_some(),
            };
            if !has_its_cells {
                return Err(Exclusion::NoFloor);
            }
            for cell in area.cells() {
                self.layout.mark_obstacle(cell);
            }
        } else if !self.layout.is_walkable(marker.cell) {
            return Err(Exclusion::NoFloor);
        }
        marker.room = marker.room.or_else(|| self.room_round(area));
        self.add(marker);
        Ok(())
    }

    pub(super) fn pin_on_floor(&mut self, mut marker: PlacedMarker) -> Result<(), Exclusion> {
        let mut area = marker.area();
        if marker.listed.spot == Spot::OnWall {
            if !area
                .row(area.top)
                .cells()
                .all(|cell| self.layout.is_wall(cell))
            {
                return Err(Exclusion::NotItsSpot);
            }
            area.top += 1;
        }
        let room = self
            .layout
            .room_at(area.origin())
            .ok_or(Exclusion::NoFloor)?;
        let room = room.node();
        if area.cells().any(|cell| self.layout.node_at(cell) != room) {
            return Err(Exclusion::DoesNotFit);
        }
        self.with_floor(area.origin(), |this, floor| {
            // A designer may narrow a way by hand, since the player still gets through.
            let is_by_hand = marker.listed.touch_up.is_some();
            match this.objection(floor, area) {
                Some(Exclusion::NarrowsTheWay) if is_by_hand => {}
                Some(why) => return Err(why),
                None => {}
            }
            this.block(floor, area);
            marker.room = Some(room);
            this.add(marker);
            Ok(())
        })
    }

    /// The room that a marker stands in, or else the nearest that it stands by, with the one to its south first.
    fn room_round(&self, area: Area) -> Option<Node> {
        let room_at = |cell: Cell| Some(self.layout.room_at(cell)?.node());
        let cell = area.origin();
        if self.layout.is_walkable(cell) {
            return room_at(cell);
        }
        let beside = [cell.step(Side::Down)].into_iter().chain(area.beside());
        beside.chain(area.ring()).find_map(room_at)
    }

    /// A prefab's marker goes without a warning where the seed has walled up its cell, or opened its socket.
    fn lose_pinned(&mut self, item: Item, cause: Exclusion) {
        if let Some(laid) = item.of_prefab
            && let Some(written) = item.listed.place.cell()
        {
            let size = laid.mapping.turn.size(self.marker_on(item, written).size);
            let mut cells = Area::sized(written, size.width, size.height).cells();
            let is_up_to_the_seed = |part: PrefabCell| part.varies() || part == PrefabCell::Socket;
            if cells.any(|cell| is_up_to_the_seed(laid.prefab.paint.get(cell))) {
                return;
            }
        }
        self.lose(item, item.of_prefab.map(|laid| laid.room), 1, cause);
    }
}

impl Item<'_> {
    fn is_on_a_socket(self) -> bool {
        let own = self.of_prefab.zip(self.listed.place.cell());
        own.is_some_and(|(laid, cell)| laid.prefab.paint.get(cell) == PrefabCell::Socket)
    }

    /// Whether it is an essential marker of a prefab, on a cell that is not drawn as wall.
    fn must_move_off_wall(self) -> bool {
        let (Some(laid), Some(cell)) = (self.of_prefab, self.listed.place.cell()) else {
            return false;
        };
        self.listed.is_essential()
            && !matches!(
                laid.prefab.paint.get(cell),
                PrefabCell::Wall | PrefabCell::Nothing
            )
    }

    /// The key of the item's draws, which is the same for all markers of one kind and name.
    pub(super) fn key(self, purpose: Purpose, seed: u32) -> Key {
        let kind = &self.listed.kind;
        Key::new(purpose, seed)
            .with_text(kind.word())
            .with_text(kind.name().map_or("", |name| name))
    }
}
