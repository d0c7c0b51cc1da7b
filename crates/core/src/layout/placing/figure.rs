//! The shape of a room. A [`RoomFigure`] is the shape as it was drawn, and a [`Body`] is one of its turns, made ready
//! for the search. Bodies are made when first asked for, and kept for as long as the figure is.

use std::sync::OnceLock;

use super::geometry::{ahead, clockwise};
use super::openings::Openings;
use super::tiles::{FigureTile, FigureTiles, MAX_WIDTH};
use crate::grid::{Area, Cell, CellSet, Mask, Side, Size, Thickness};

pub struct RoomFigure {
    size: Size,
    tiles: Vec<FigureTile>,
    thickness: Thickness,
    opens_stacked_sockets: bool,
    bodies: [OnceLock<Box<Body>>; 8],
}

impl RoomFigure {
    /// The tiles are in row order, and their floor is one piece of at least one cell.
    pub fn new(size: Size, tiles: Vec<FigureTile>) -> Self {
        Self {
            size,
            tiles,
            thickness: Thickness::THIN,
            opens_stacked_sockets: false,
            bodies: Default::default(),
        }
    }

    /// Says how thick the walls round the figure are, and whether a mouth may lead through several rows of sockets, one
    /// behind the other. Where all walls are thick, that is an ordinary doorway and always may.
    pub fn with_walls(self, thickness: Thickness, opens_stacked_sockets: bool) -> Self {
        Self {
            thickness,
            opens_stacked_sockets: opens_stacked_sockets || thickness.is_thick(),
            ..Self::new(self.size, self.tiles)
        }
    }

    /// Returns a figure that has these cells as floor and nothing else, and the cell on which its top left lies.
    pub fn of_cells(cells: &[Cell]) -> (Self, Cell) {
        let bounds = Area::around(cells.iter().copied());
        let mut tiles = vec![FigureTile::Nothing; bounds.size().cells()];
        for &cell in cells {
            tiles[bounds.position(cell)] = FigureTile::Floor;
        }
        (Self::new(bounds.size(), tiles), bounds.origin())
    }

    /// Turn `t` mirrors left to right if `t` is 4 or more, and then turns `t` mod 4 quarters clockwise.
    pub fn turned(&self, turn: u8) -> &Body {
        self.bodies[usize::from(turn)].get_or_init(|| {
            let Size { width, height } = self.size;
            let size = if turn.is_multiple_of(2) {
                self.size
            } else {
                Size::new(height, width)
            };
            let mut tiles = vec![FigureTile::Nothing; self.tiles.len()];
            for (Cell { x, y }, &tile) in self.size.area().cells().zip(&self.tiles) {
                let x = if turn >= 4 { width - 1 - x } else { x };
                let cell = match turn % 4 {
                    0 => Cell::new(x, y),
                    1 => Cell::new(height - 1 - y, x),
                    2 => Cell::new(width - 1 - x, height - 1 - y),
                    _ => Cell::new(y, width - 1 - x),
                };
                tiles[size.area().position(cell)] = tile;
            }
            Box::new(Body::new(
                size,
                tiles,
                self.thickness,
                self.opens_stacked_sockets,
            ))
        })
    }

    /// Whether the figure's walls have space for a mouth of each of these widths at once. Walls that are thicker one
    /// way than the other may leave that space only when the figure lies on its side.
    pub fn can_take(&self, widths: &[i32]) -> bool {
        let has_space = |turn: u8| {
            widths.iter().all(|&width| {
                let as_wide = widths.iter().filter(|&&other| other >= width).count();
                as_wide <= self.turned(turn).openings(width).capacity
            })
        };
        has_space(0) || self.thickness.across != self.thickness.down && has_space(1)
    }
}

/// One turn of a figure, with the masks and measures that the search needs. All cells are counted from the top left of
/// the turned figure.
pub struct Body {
    pub tiles: FigureTiles,
    /// The floor as a set that other masks can be tested against.
    pub floor_bits: CellSet,
    /// The floor as a mask that can be laid on the map.
    pub floor: Mask,
    /// The floor and the wall round it, in which no other floor may lie.
    pub halo: Mask,
    /// The floor and every cell that touches it, if that is less than the halo.
    touched: Option<Mask>,
    /// The walls, including the sockets.
    pub walls: Mask,
    pub obstacles: Mask,
    /// The rectangle round the floor.
    pub bounds: Area,
    /// The room's size as one number: the side of a square that takes about as much space, with a wall on two sides.
    pub span: i32,
    /// The outer edges of the floor, clockwise, each as a floor cell and the side of it that faces out.
    pub outline: Vec<(Cell, Side)>,
    openings: [OnceLock<Openings>; MAX_WIDTH],
}

impl Body {
    fn new(
        size: Size,
        tiles: Vec<FigureTile>,
        thickness: Thickness,
        opens_stacked_sockets: bool,
    ) -> Self {
        let mut floor = CellSet::new(size);
        let mut walls = CellSet::new(size);
        let mut obstacles = CellSet::new(size);
        for (cell, tile) in size.area().cells().zip(&tiles) {
            match tile {
                FigureTile::Nothing => {}
                FigureTile::Floor => floor.set(cell, true),
                FigureTile::Wall | FigureTile::Socket => walls.set(cell, true),
                FigureTile::Obstacle => obstacles.set(cell, true),
            }
        }
        let floor_mask = Mask::of(&floor);
        let bounds = Area::around(floor_mask.cells(Cell::default()));
        let floor_cells = floor.count(bounds);
        let first = floor_mask.cells(Cell::default()).next();
        // The span must not depend on the turn, so each wall counts as the mean of the two thicknesses.
        let two_walls = 2 + thickness.excess();
        let walled = (2 * bounds.width() + two_walls) * (2 * bounds.height() + two_walls) / 4;
        let unused = bounds.width() * bounds.height() - floor_cells;
        let obstacles = Mask::of(&obstacles);
        let (halo, touched) = if thickness.is_thick() {
            let mut open = floor.clone();
            open.set_mask(&obstacles, Cell::default(), true);
            let halo = Mask::within(&open, thickness.across, thickness.down);
            (halo, Some(Mask::around(&floor)))
        } else {
            (Mask::around(&floor), None)
        };
        Self {
            tiles: FigureTiles::new(size, tiles, thickness, opens_stacked_sockets),
            halo,
            touched,
            walls: Mask::of(&walls),
            obstacles,
            bounds,
            span: (walled - unused / 3).isqrt().max(2),
            outline: first.map_or(Vec::new(), |first| outline(&floor, first)),
            floor: floor_mask,
            floor_bits: floor,
            openings: Default::default(),
        }
    }

    /// The floor and every cell that touches it.
    pub fn touched(&self) -> &Mask {
        self.touched.as_ref().unwrap_or(&self.halo)
    }

    pub fn openings(&self, width: i32) -> &Openings {
        self.openings[width as usize - 1]
            .get_or_init(|| Openings::of(&self.tiles, &self.outline, width))
    }
}

/// Follows the floor's edge from the top of its first cell in row order.
fn outline(floor: &CellSet, first: Cell) -> Vec<(Cell, Side)> {
    let mut edges = Vec::new();
    let mut edge = (first, Side::Up);
    loop {
        edges.push(edge);
        let (cell, side) = edge;
        let along = clockwise(side);
        let next = ahead(cell, along, 1);
        let diagonal = ahead(next, side, 1);
        edge = if floor.has(diagonal) {
            (diagonal, along.opposite())
        } else if floor.has(next) {
            (next, side)
        } else {
            (cell, along)
        };
        if edge == edges[0] {
            return edges;
        }
    }
}
