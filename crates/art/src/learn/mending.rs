//! Mends the cells that were called wall or floor for the sake of play, and are drawn as the other.
//!
//! A door in a wall's face can be walked into, and a barrel cannot. Taken at their word, they would teach that a face
//! has no end beside a doorway, and that some walls look like floor.

use rustc_hash::FxHashMap;

use super::board::{Board, Kind};
use super::labels::{BARE, Label, Labels};
use hedgerow_core::grid::Side;

/// A tile that lies on no more cells than this may be a door.
const RARE: u32 = 4;

/// How often something was seen, and how often it was wall.
#[derive(Clone, Copy, Default)]
struct Record {
    seen: u32,
    walls: u32,
}

impl Record {
    fn add(&mut self, is_wall: bool) {
        self.seen += 1;
        self.walls += u32::from(is_wall);
    }

    fn is_mostly_wall(self) -> bool {
        self.seen > RARE && 4 * self.walls >= 3 * self.seen
    }

    fn is_mostly_floor(self) -> bool {
        self.seen > RARE && 4 * self.walls <= self.seen
    }
}

/// Goes by the layer that draws most walls with tiles of their own.
pub fn mend(board: &mut Board, layers: &[Labels]) {
    let surveys = layers.iter().map(|labels| {
        let mut under = FxHashMap::<Label, Record>::default();
        for index in board.teaching() {
            under
                .entry(labels.cells[index])
                .or_default()
                .add(board.is_wall(index));
        }
        let is_wall_tile = |&index: &usize| {
            let label = labels.cells[index];
            label != BARE && under[&label].is_mostly_wall()
        };
        (board.teaching().filter(is_wall_tile).count(), labels, under)
    });
    let Some((wall_tiles, labels, under)) = surveys.max_by_key(|&(count, ..)| count) else {
        return;
    };
    if 2 * wall_tiles
        < board
            .teaching()
            .filter(|&index| board.is_wall(index))
            .count()
    {
        return;
    }
    let mut beside = FxHashMap::<(Label, Side), Record>::default();
    for index in board.teaching() {
        for side in Side::ALL {
            if let Some(other) = board.beside(index, side) {
                beside
                    .entry((labels.cells[index], side))
                    .or_default()
                    .add(board.is_wall(other));
            }
        }
    }
    let mut mended = Vec::new();
    for index in board
        .teaching()
        .filter(|&index| labels.cells[index] != BARE)
    {
        let own = under[&labels.cells[index]];
        let expects_wall = |&side: &Side| {
            let other = board.beside(index, side);
            let record =
                other.and_then(|other| beside.get(&(labels.cells[other], side.opposite())));
            record.is_some_and(|record| record.is_mostly_wall())
        };
        if board.is_wall(index) && own.is_mostly_floor() {
            mended.push((index, Kind::Floor));
        } else if own.walls == 0
            && own.seen <= RARE
            && Side::ALL.into_iter().filter(expects_wall).count() >= 3
        {
            mended.push((index, Kind::Wall));
        }
    }
    for (index, kind) in mended {
        board.spots[index].kind = kind;
    }
}
