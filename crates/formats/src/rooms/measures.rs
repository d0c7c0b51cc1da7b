//! The corridors and walls that suit some rooms.

use super::doorways::Doorway;
use super::plan::{Plan, open_cells};
use super::sockets::wall_beyond;
use hedgerow_core::counting::{commonest, tally};
use hedgerow_core::grid::Side;
use hedgerow_core::level::MAX_WIDTH;

/// Wall that is thicker than this on one side of a room is rock, which neighbours can share unseen.
const THICKEST_DRAWN_WALL: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Measures {
    door_widths: Vec<u32>,
    /// Across and down: what its walls on two opposite sides come to together. None for a room without tiles.
    wall_thickness: Option<(u32, u32)>,
}

impl Measures {
    pub fn of(plan: &Plan, doorways: &[Doorway], has_art: bool) -> Self {
        let thinnest = |side: Side| {
            let walls = open_cells(plan).filter_map(|cell| wall_beyond(plan, cell, side));
            walls
                .map(|wall| wall.len())
                .min()
                .unwrap_or(1)
                .min(THICKEST_DRAWN_WALL) as u32
        };
        let widths = doorways.iter().map(|doorway| doorway.width() as u32);
        Self {
            door_widths: widths.filter(|&width| width <= MAX_WIDTH).collect(),
            wall_thickness: has_art.then(|| {
                let [up, down, left, right] = Side::ALL.map(thinnest);
                (left + right, up + down)
            }),
        }
    }

    /// The width of most doorways.
    pub fn corridor_width(rooms: &[Measures]) -> Option<u32> {
        let widths = rooms.iter().flat_map(|room| &room.door_widths);
        commonest(&tally(widths.copied()))
    }

    /// The thickness at which most rooms keep their own walls whole beside each other.
    pub fn wall_thickness(rooms: &[Measures]) -> Option<(u32, u32)> {
        commonest(&tally(rooms.iter().filter_map(|room| room.wall_thickness)))
    }
}
