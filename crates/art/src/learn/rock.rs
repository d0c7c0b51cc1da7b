//! What solid wall looks like, even to examples that only show its edges.

use std::collections::BTreeSet;

use super::board::{Board, Views};
use super::example::{Lesson, Stack};
use super::labels::{Label, Labels, commonest, tally};
use super::view::within;
use crate::theme::Pixel;
use hedgerow_core::grid::{Cell, Side};
use hedgerow_core::level::{Flips, Tile};

/// At most this many of a tileset's tiles are searched for a plain one.
const MAX_SEARCHED: u32 = 4096;
/// This many looks of a wall are enough to tell its colour.
const MAX_LOOKS: usize = 256;

/// The commonest colour along the sides of walls that are turned away from the floor. None if those are clear.
pub fn colour(lesson: &Lesson, board: &Board, views: &Views, layers: &[Labels]) -> Option<Pixel> {
    let walls = || board.teaching().filter(|&index| board.is_wall(index));
    let near = within(2);
    let is_solid = |index: usize| views.at(index).walls & near == 0;
    let shows_solid = walls().any(is_solid);
    let mut backs = Vec::new();
    for index in walls() {
        for side in Side::ALL {
            let is_last = board
                .beside(index, side)
                .is_none_or(|other| !board.spots[other].teaches);
            if if shows_solid {
                is_solid(index)
            } else {
                is_last
            } {
                let look: Vec<Label> = layers.iter().map(|layer| layer.cells[index]).collect();
                backs.push((look, side));
            }
        }
    }
    let mut looks = Vec::from_iter(tally(backs));
    looks.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut counts = tally([]);
    for ((look, side), count) in looks.into_iter().take(MAX_LOOKS) {
        let stacks = layers
            .iter()
            .zip(look)
            .flat_map(|(layer, label)| layer.stack(label));
        let picture = lesson.picture(stacks);
        let last = lesson.cell_px - 1;
        for along in 0..=last {
            let pixel = match side {
                Side::Up => picture.at(along, 0),
                Side::Down => picture.at(along, last),
                Side::Left => picture.at(0, along),
                Side::Right => picture.at(last, along),
            };
            *counts.entry(pixel).or_default() += count;
        }
    }
    commonest(&counts).filter(|pixel: &Pixel| pixel[3] == u8::MAX)
}

/// The tile that is most nearly all of one colour, from the tilesets of a layer's walls. It is empty if none is close.
pub fn plain_tile(lesson: &Lesson, board: &Board, labels: &Labels, colour: Pixel) -> Stack {
    let walls = board.teaching().filter(|&index| board.is_wall(index));
    let used: BTreeSet<Label> = walls.map(|index| labels.cells[index]).collect();
    let tiles = used.iter().flat_map(|&label| labels.stack(label));
    let names: BTreeSet<&str> = tiles.map(|(tile, _)| &*tile.set).collect();
    let mut best = (0.9, Stack::new());
    for loaded in names.into_iter().filter_map(|name| lesson.tileset(name)) {
        if loaded.tileset.tile_px != (lesson.cell_px, lesson.cell_px) {
            continue;
        }
        for id in 0..loaded.tileset.id_count().min(MAX_SEARCHED) {
            let tile = Tile::new(loaded.tileset.name.clone(), id);
            let pixels = loaded.tile(id, Flips::NONE).pixels;
            let share =
                pixels.iter().filter(|&&own| own == colour).count() as f64 / pixels.len() as f64;
            if share > best.0 && !lesson.forbids(&tile) {
                best = (share, vec![(tile, Cell::new(0, 0))]);
            }
        }
    }
    best.1
}
