//! The part of the map that play shows, and where its cells are on the screen.

use hedgerow_art::scene::Motion;
use hedgerow_core::game::Game;
use hedgerow_core::grid::{Area, Cell};

/// The side of the squares in which the background is composed and kept.
pub const CHUNK_CELLS: i32 = 8;

/// Which pixels of the map are in view.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub origin: (i32, i32),
    pub cell_px: i32,
    pub cells: Area,
}

impl Viewport {
    /// Follows the player as far as the map's edges allow, and centres a map that is smaller than the view.
    pub fn following(
        game: &Game,
        motion: Motion,
        cell_px: i32,
        (width, height): (u32, u32),
    ) -> Self {
        let view_start = |player: f32, map_cells: i32, view_px: u32| {
            let view_px = view_px as i32;
            let spare = map_cells * cell_px - view_px;
            if spare < 0 {
                return spare / 2;
            }
            let centred = pixel(player, cell_px) + (cell_px - view_px) / 2;
            // A cell beyond the edge keeps the outermost rows clear of the display.
            centred.clamp(-cell_px, spare + cell_px)
        };
        let (player_x, player_y) = motion.place(game.player);
        let left = view_start(player_x, game.layout().width(), width);
        let top = view_start(player_y, game.layout().height(), height);
        let cell_at = |x: i32, y: i32| Cell::new(x.div_euclid(cell_px), y.div_euclid(cell_px));
        let first = cell_at(left, top);
        let last = cell_at(left + width as i32 - 1, top + height as i32 - 1);
        Self {
            origin: (left, top),
            cell_px,
            cells: Area::spanning(first, last),
        }
    }

    /// The columns and rows of the chunks in view.
    pub fn chunks(self) -> Area {
        let chunk_of =
            |x: i32, y: i32| Cell::new(x.div_euclid(CHUNK_CELLS), y.div_euclid(CHUNK_CELLS));
        let first = chunk_of(self.cells.left, self.cells.top);
        let last = chunk_of(self.cells.right - 1, self.cells.bottom - 1);
        Area::spanning(first, last)
    }

    pub fn square(self, x: i32, y: i32, side: u32) -> Area {
        let corner = Cell::new(x - self.origin.0, y - self.origin.1);
        Area::sized(corner, side as i32, side as i32)
    }

    pub fn of_cell(self, cell: Cell) -> Area {
        self.of_square(cell, 1)
    }

    pub fn of_square(self, corner: Cell, cells: i32) -> Area {
        let side = (cells * self.cell_px) as u32;
        self.square(corner.x * self.cell_px, corner.y * self.cell_px, side)
    }
}

pub fn pixel(cells: f32, cell_px: i32) -> i32 {
    (cells * cell_px as f32).round() as i32
}
