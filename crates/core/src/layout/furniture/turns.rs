//! Decides how many markers of which kind each rule places in which room, before any of them has a cell.

use std::rc::Rc;

use super::buying::{Buyer, Purchase};
use super::furnisher::{Furnisher, Item};
use super::record::{Exclusion, FurnitureRule};
use crate::chance::{Chance, Key, Purpose};
use crate::grid::Cell;
use crate::level::{Any, MarkerPlace, RoomIndex};

/// One item's turn in one room, with one kind of marker.
#[derive(Clone)]
pub(super) struct Turn<'a> {
    pub item: Item<'a>,
    pub purchase: Purchase,
    pub room: RoomIndex,
    /// The key that ranks the room's cells.
    pub key: Key,
    /// How many markers the turn places. It is None if the item's chance gives this room none.
    pub count: Option<u32>,
    /// With fewer than this, some are reported as left out.
    pub least: u32,
    /// The cells of the markers that were placed ahead of this turn.
    pub ahead: Vec<Cell>,
    /// All the rooms that the item is spread over. They take the markers that this room has no space for.
    pub others: Option<Rc<[RoomIndex]>>,
}

impl<'a> Turn<'a> {
    fn new(item: Item<'a>, purchase: Purchase, room: RoomIndex, seed: u32) -> Self {
        let bought = Item {
            listed: &purchase.marker,
            ..item
        };
        Self {
            key: bought.key(Purpose::Marker, seed),
            item,
            purchase,
            room,
            count: Some(1),
            least: 1,
            ahead: Vec::new(),
            others: None,
        }
    }

    /// The item, as if it listed the very marker that this turn places.
    pub fn bought(&self) -> Item<'_> {
        Item {
            listed: &self.purchase.marker,
            ..self.item
        }
    }
}

impl<'a> Furnisher<'a> {
    pub(super) fn turns(&mut self, items: impl Iterator<Item = Item<'a>>) -> Vec<Turn<'a>> {
        let mut turns = Vec::new();
        for item in items {
            if let MarkerPlace::Any(any) = &item.listed.place {
                turns.extend(self.spread_turns(item, any));
                continue;
            }
            let only = match item.of_prefab {
                Some(laid) => Some(laid.room),
                None => self.generator.named_rooms.markers[item.index],
            };
            let mut rooms = Vec::from_iter(only);
            rooms.extend(self.rooms_of(&item.listed.place, item.listed.inside.as_deref()));
            for room in rooms {
                if !self.growth.built(room).is_absent {
                    self.add_turns_in(item, room, &mut turns);
                }
            }
        }
        turns
    }

    fn add_turns_in(&mut self, item: Item<'a>, room: RoomIndex, turns: &mut Vec<Turn<'a>>) {
        let count = self.draw_count(item, room);
        if let Some(budget) = count.filter(|_| item.listed.kind.table().is_some()) {
            let key = item.key(Purpose::Table, self.seed);
            let key = self.own_key(key.with(self.generator.room_keys[room.index()].0));
            let purchases = self.buyer(item).spend(budget, &mut key.stream());
            let dealt = purchases.into_iter().map(|purchase| (purchase, room));
            turns.extend(self.turns_of(item, dealt));
            return;
        }
        turns.push(Turn {
            count,
            least: item.listed.count_at(self.generator.level.depth()).min,
            ..Turn::new(item, Purchase::plain(item.listed), room, self.seed)
        });
    }

    /// Draws how many markers a turn places. Returns None if the item's chance gives this room none.
    fn draw_count(&mut self, item: Item, room: RoomIndex) -> Option<u32> {
        let listed = item.listed;
        let count = listed.count_at(self.generator.level.depth());
        // A pinned marker that has lost its cell has had its chance drawn already.
        let is_certain = listed.chance == Chance::ALWAYS || listed.place.cell().is_some();
        if is_certain && count.min == count.max {
            return Some(count.max);
        }
        let key = item.key(Purpose::Furniture, self.seed);
        let key = self.own_key(key.with(self.generator.room_keys[room.index()].0));
        key.happens(listed.chance)
            .then(|| count.draw(&mut key.stream()))
    }

    /// Deals an item's markers round its rooms, so that each room has its turn before any gets another.
    fn spread_turns(&mut self, item: Item<'a>, any: &Any) -> Vec<Turn<'a>> {
        let listed = item.listed;
        let inside = listed.inside.as_deref();
        let key = item.key(Purpose::Spread, self.seed);
        let key = self.own_key(key.with_text(inside.unwrap_or_default()));
        let rooms = self.spread(FurnitureRule::Marker(item.index), any, inside, key);
        if !key.happens(listed.chance) {
            return Vec::new();
        }
        let mut stream = key.stream();
        let count = listed.count_at(self.generator.level.depth());
        let drawn = count.draw(&mut stream);
        let rooms: Rc<[RoomIndex]> = match rooms {
            Ok(rooms) => rooms.into(),
            Err(filter) => {
                if count.min > 0 && listed.chance == Chance::ALWAYS {
                    self.lose(item, None, count.min, Exclusion::NoRoom(filter));
                }
                return Vec::new();
            }
        };
        let purchases = self.buyer(item).spend(drawn, &mut stream).into_iter();
        let mut turns = self.turns_of(item, purchases.zip(rooms.iter().copied().cycle()));
        for turn in &mut turns {
            turn.others = Some(rooms.clone());
        }
        turns
    }

    /// One turn for all the like markers of a room, in the order of the rooms.
    fn turns_of(
        &self,
        item: Item<'a>,
        dealt: impl Iterator<Item = (Purchase, RoomIndex)>,
    ) -> Vec<Turn<'a>> {
        let mut dealt = Vec::from_iter(dealt);
        dealt.sort_by_key(|&(_, room)| room);
        let mut turns: Vec<Turn> = Vec::new();
        for (purchase, room) in dealt {
            let mut of_room = turns.iter_mut().rev().take_while(|turn| turn.room == room);
            match of_room.find(|turn| turn.purchase == purchase) {
                Some(turn) => {
                    turn.least += 1;
                    turn.count = Some(turn.least);
                }
                None => turns.push(Turn::new(item, purchase, room, self.seed)),
            }
        }
        turns
    }

    pub(super) fn buyer<'i>(&self, item: Item<'i>) -> Buyer<'i>
    where
        'a: 'i,
    {
        Buyer {
            kit: &self.generator.kit,
            depth: self.generator.level.depth(),
            least_costs: &self.generator.groundwork.least_costs,
            rule: item.listed,
        }
    }
}
