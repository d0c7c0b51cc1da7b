//! The cells of a room's shape: its floor, and the walls and sockets that a prefab brings with it.

use crate::grid::{Cell, Size, Thickness};

/// The widest corridor, as the length of a table by width.
pub const MAX_WIDTH: usize = crate::level::MAX_WIDTH as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureTile {
    Nothing,
    Floor,
    /// A prefab's wall, which neighbouring rooms may share.
    Wall,
    /// A cell of wall through which the designer lets a link enter.
    Socket,
    /// Wall that is never dug or shared.
    Obstacle,
}

impl FigureTile {
    /// Whether other floor keeps a whole wall away from this tile. An obstacle is not drawn as wall, so thick walls
    /// begin behind it.
    #[inline]
    pub fn is_open(self, thickness: Thickness) -> bool {
        self == FigureTile::Floor || self == FigureTile::Obstacle && thickness.is_thick()
    }
}

/// The tiles of one turn of a figure, counted from its top left.
pub struct FigureTiles {
    pub size: Size,
    /// A room that has sockets can be entered only through them.
    pub has_sockets: bool,
    /// Whether a mouth may lead through several rows of sockets, one behind the other.
    pub opens_stacked_sockets: bool,
    /// The wall that the figure needs round it, which is measured from its floor.
    pub thickness: Thickness,
    tiles: Vec<FigureTile>,
}

impl FigureTiles {
    /// The tiles are in row order.
    pub fn new(
        size: Size,
        tiles: Vec<FigureTile>,
        thickness: Thickness,
        opens_stacked_sockets: bool,
    ) -> Self {
        Self {
            size,
            has_sockets: tiles.contains(&FigureTile::Socket),
            opens_stacked_sockets,
            thickness,
            tiles,
        }
    }

    pub fn get(&self, cell: Cell) -> FigureTile {
        if self.size.contains(cell) {
            self.tiles[(cell.y * self.size.width + cell.x) as usize]
        } else {
            FigureTile::Nothing
        }
    }
}
