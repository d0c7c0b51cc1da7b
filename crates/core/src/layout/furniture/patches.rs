//! Patches of ground grow in rooms, a cell at a time from a first, as caves do.

use rustc_hash::FxHashSet;

use super::floor::RoomFloor;
use super::furnisher::Furnisher;
use super::record::{Exclusion, FurnitureRule, PlacedPatch};
use crate::chance::{Key, Purpose, Stream};
use crate::grid::{Area, Cell};
use crate::level::{GroundIndex, Patch, RoomIndex};

/// One item of the level's list, at work in one room.
struct Growing<'a> {
    index: usize,
    patch: &'a Patch,
    ground: GroundIndex,
    stream: Stream,
    /// The cells of all patches so far.
    covered: &'a mut FxHashSet<Cell>,
}

impl Furnisher<'_> {
    pub(super) fn grow_patches(&mut self) {
        let generator = self.generator;
        let mut covered = FxHashSet::default();
        for (index, patch) in generator.level.graph.patches.iter().enumerate() {
            let Some(ground) = generator.kit.ground_index(&patch.ground) else {
                continue;
            };
            for (cell, key) in self.sites_of(index, patch) {
                let mut growing = Growing {
                    index,
                    patch,
                    ground,
                    stream: self.own_key(key).stream(),
                    covered: &mut covered,
                };
                self.with_floor(cell, |this, floor| this.grow_in(floor, &mut growing));
            }
        }
    }

    /// A cell of each room that a patch asks for, and the key that it draws from there.
    fn sites_of(&self, index: usize, patch: &Patch) -> Vec<(Cell, Key)> {
        let key = Key::new(Purpose::Patch, self.seed).with_text(&patch.ground);
        if let Some(cell) = patch.place.cell() {
            let key = key.at(cell, self.generator.level.settings.looks.decor.offset);
            return Vec::from_iter(self.layout.room_at(cell).map(|_| (cell, key)));
        }
        let only = self.generator.named_rooms.patches[index];
        let rooms = only.iter().chain(self.rooms_of(&patch.place));
        let site = |room: &RoomIndex| {
            let room_key = self.generator.room_keys[room.index()];
            Some((self.cell_in(*room)?, key.with(room_key.0)))
        };
        rooms.filter_map(site).collect()
    }

    fn grow_in(&mut self, floor: &mut RoomFloor, growing: &mut Growing) {
        if self.surveyed == Some(FurnitureRule::Patch(growing.index)) {
            for cell in floor.cells().collect::<Vec<_>>() {
                let verdict = self.excludes_patch(floor, growing, cell);
                self.furniture.survey.push((cell, verdict));
            }
        }
        let patch = growing.patch;
        if !growing.stream.key().happens(patch.chance) {
            return;
        }
        let mut starts = match patch.place.cell() {
            Some(cell) => vec![cell],
            None => floor.cells().collect(),
        };
        for _ in 0..patch.count.draw(&mut growing.stream) {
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
