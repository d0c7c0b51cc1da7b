//! Patches of ground grow in rooms, a cell at a time from a first, as caves do.

use rustc_hash::FxHashSet;

use super::floor::RoomFloor;
use super::furnisher::Furnisher;
use super::record::{Exclusion, FurnitureRule, PlacedPatch};
use crate::chance::{Chance, Key, Purpose, Stream};
use crate::grid::{Area, Cell};
use crate::level::{Amount, GroundIndex, MarkerPlace, Patch, RoomIndex};

/// One item of the level's list, at work in one room.
struct Growing<'a> {
    index: usize,
    patch: &'a Patch,
    /// How many it grows here, and the chance that it grows any.
    count: Amount,
    chance: Chance,
    ground: GroundIndex,
    stream: Stream,
    /// The cells of all patches so far.
    covered: &'a mut FxHashSet<Cell>,
}

/// A room that a patch asks for.
struct Site {
    /// Some cell of the room.
    cell: Cell,
    /// The key that the patch draws from there.
    key: Key,
    count: Amount,
    chance: Chance,
}

/// Deals a number round some rooms, so that each has its turn before any gets another.
fn shares(rooms: &[RoomIndex], count: u32) -> Vec<(RoomIndex, Amount)> {
    let room_count = rooms.len() as u32;
    let share = |place: u32| count / room_count + u32::from(place < count % room_count);
    let rooms = rooms.iter().zip(0..);
    rooms
        .map(|(&room, place)| (room, share(place).into()))
        .collect()
}

impl Furnisher<'_> {
    pub(super) fn grow_patches(&mut self) {
        let generator = self.generator;
        let mut covered = FxHashSet::default();
        for (index, patch) in generator.level.graph.patches.iter().enumerate() {
            let Some(ground) = generator.kit.ground_index(&patch.ground) else {
                continue;
            };
            if !patch.depths.has(generator.level.depth()) {
                continue;
            }
            for Site {
                cell,
                key,
                count,
                chance,
            } in self.sites_of(index, patch)
            {
                let mut growing = Growing {
                    index,
                    count,
                    chance,
                    patch,
                    ground,
                    stream: self.own_key(key).stream(),
                    covered: &mut covered,
                };
                self.with_floor(cell, |this, floor| this.grow_in(floor, &mut growing));
            }
        }
    }

    fn sites_of(&mut self, index: usize, patch: &Patch) -> Vec<Site> {
        let level = &self.generator.level;
        let key = Key::new(Purpose::Patch, self.seed).with_text(&patch.ground);
        let count = patch.per_depth.added_to(patch.count, level.depth());
        let mut chance = patch.chance;
        let rooms: Vec<(RoomIndex, Amount)> = match &patch.place {
            &MarkerPlace::At(x, y) => {
                let cell = Cell::new(x, y);
                let key = key.at(cell, level.settings.looks.decor.offset);
                let site = Site {
                    cell,
                    key,
                    count,
                    chance,
                };
                return Vec::from_iter(self.layout.room_at(cell).map(|_| site));
            }
            MarkerPlace::Any(any) => {
                let key = self.own_key(key);
                let rooms = self.spread(FurnitureRule::Patch(index), any, None, key);
                // The chance is for all of its rooms together.
                let happens = key.happens(std::mem::replace(&mut chance, Chance::ALWAYS));
                let drawn = if happens {
                    count.draw(&mut key.stream())
                } else {
                    0
                };
                shares(&rooms.unwrap_or_default(), drawn)
            }
            place => {
                let only = self.generator.named_rooms.patches[index];
                let rooms = only.into_iter().chain(self.rooms_of(place, None));
                rooms.map(|room| (room, count)).collect()
            }
        };
        let site = |(room, count): (RoomIndex, Amount)| {
            let key = key.with(self.generator.room_keys[room.index()].0);
            Some(Site {
                cell: self.cell_in(room)?,
                key,
                count,
                chance,
            })
        };
        rooms.into_iter().filter_map(site).collect()
    }

    fn grow_in(&mut self, floor: &mut RoomFloor, growing: &mut Growing) {
        if self.surveyed == Some(FurnitureRule::Patch(growing.index)) {
            for cell in floor.cells().collect::<Vec<_>>() {
                let verdict = self.excludes_patch(floor, growing, cell);
                self.furniture.survey.push((cell, verdict));
            }
        }
        let patch = growing.patch;
        if !growing.stream.key().happens(growing.chance) {
            return;
        }
        let mut starts = match patch.place.cell() {
            Some(cell) => vec![cell],
            None => floor.cells().collect(),
        };
        for _ in 0..growing.count.draw(&mut growing.stream) {
            let asked = patch.cells.draw(&mut growing.stream);
            let first = self.furniture.patch_cells.len();
            let mut rim = Vec::new();
            for taken in 0..asked {
                // A cell is on the rim once for each neighbour in the patch, which keeps the patch round.
                let choices = if taken == 0 { &mut starts } else { &mut rim };
                let Some(cell) = self.draw_free(floor, growing, choices) else {
                    break;
                };
                self.take(floor, growing, cell);
                rim.extend(cell.neighbours());
            }
            let cells = first..self.furniture.patch_cells.len();
            if !cells.is_empty() {
                self.furniture.patches.push(PlacedPatch {
                    patch: growing.index,
                    room: floor.room,
                    asked,
                    cells,
                });
            }
        }
    }

    fn draw_free(
        &self,
        floor: &mut RoomFloor,
        growing: &mut Growing,
        choices: &mut Vec<Cell>,
    ) -> Option<Cell> {
        while !choices.is_empty() {
            let cell = choices.swap_remove(growing.stream.below(choices.len()));
            if self.excludes_patch(floor, growing, cell).is_none() {
                return Some(cell);
            }
        }
        None
    }

    fn excludes_patch(
        &self,
        floor: &mut RoomFloor,
        growing: &Growing,
        cell: Cell,
    ) -> Option<Exclusion> {
        if self.layout.node_at(cell) != floor.room || growing.covered.contains(&cell) {
            Some(Exclusion::Taken)
        } else if self.generator.kit.ground(growing.ground).blocks {
            self.objection(floor, Area::of(cell))
        } else {
            None
        }
    }

    fn take(&mut self, floor: &mut RoomFloor, growing: &mut Growing, cell: Cell) {
        if self.generator.kit.ground(growing.ground).blocks {
            self.block(floor, Area::of(cell));
        }
        self.layout.set_ground(cell, growing.ground);
        growing.covered.insert(cell);
        self.furniture.patch_cells.push(cell);
    }
}
