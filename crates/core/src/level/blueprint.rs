//! The floor, walls and sockets of one room on one seed, before it has a place on the map.

use crate::grid::{Area, Cell, Grid, Pieces, Side, Size, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Nothing,
    Floor,
    /// Nothing takes or digs it, but neighbours may share it.
    Wall,
    /// Wall, unless a corridor enters here.
    Socket,
    /// Blocking ground or a solid marker: wall that is never dug or shared.
    Obstacle,
}

/// Its floor is one piece, or there is none. Cells are counted from its top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blueprint {
    size: Size,
    parts: Vec<Part>,
    has_sockets: bool,
    /// Whether some cell of its rectangle is no part of it.
    has_gaps: bool,
}

impl Blueprint {
    /// Takes parts in row order. All floor but the largest piece, or the first of the largest, becomes wall.
    pub fn new(size: Size, mut parts: Vec<Part>) -> Self {
        let mut floor = Grid::new(size, 0);
        for (cell, &part) in size.area().cells().zip(&parts) {
            floor.set(cell, u8::from(part == Part::Floor));
        }
        let pieces = Pieces::matching(&floor, 1, 0);
        let sizes = pieces.sizes();
        let largest = (0..pieces.count).rev().max_by_key(|&piece| sizes[piece]);
        for (run, piece) in pieces.runs() {
            if Some(piece) != largest {
                for index in run {
                    parts[size.area().position(floor.frame.cell(index))] = Part::Wall;
                }
            }
        }
        Self::of_one_piece(size, parts)
    }

    /// Takes parts in row order, whose floor is known to be one piece.
    pub fn of_one_piece(size: Size, parts: Vec<Part>) -> Self {
        Self {
            size,
            has_sockets: parts.contains(&Part::Socket),
            has_gaps: parts.contains(&Part::Nothing),
            parts,
        }
    }

    /// One cell, which is no part of it.
    pub fn empty() -> Self {
        Self::new(Size::new(1, 1), vec![Part::Nothing])
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn has_sockets(&self) -> bool {
        self.has_sockets
    }

    /// Whether it has anything but floor.
    pub fn has_walls(&self) -> bool {
        let is_solid = |part: &Part| !matches!(part, Part::Nothing | Part::Floor);
        self.parts.iter().any(is_solid)
    }

    /// In row order.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Its cells that are on the map when its top left is at `origin`, in row order.
    pub fn parts_at(&self, origin: Cell, map: Size) -> impl Iterator<Item = (Cell, Part)> {
        let area = Area::sized(origin, self.size.width, self.size.height);
        let cells = area.intersection(map.area()).cells();
        cells.map(move |cell| (cell, self.parts[area.position(cell)]))
    }

    /// The floor among [`Self::parts_at`].
    pub fn floor_at(&self, origin: Cell, map: Size) -> impl Iterator<Item = Cell> {
        let parts = self.parts_at(origin, map);
        parts.filter_map(|(cell, part)| (part == Part::Floor).then_some(cell))
    }

    pub fn part(&self, cell: Cell) -> Part {
        if self.size.contains(cell) {
            self.parts[self.size.area().position(cell)]
        } else {
            Part::Nothing
        }
    }

    /// Whether it is plain from its rectangle alone that a cell does not face the outside.
    pub fn encloses(&self, cell: Cell) -> bool {
        !self.has_gaps && self.size.area().grown(-1).contains(cell)
    }

    /// Whether a corridor may enter through a cell of its wall: a socket, or if it has none, a wall that is
    /// all there is between floor and the outside.
    pub fn may_open(&self, cell: Cell) -> bool {
        if self.has_sockets {
            return self.part(cell) == Part::Socket;
        }
        self.part(cell) == Part::Wall
            && Side::ALL.into_iter().any(|side| {
                self.part(cell.step(side.opposite())) == Part::Nothing
                    && self.part(cell.step(side)) == Part::Floor
            })
    }

    /// Whether a cell is a socket from which a straight line of further sockets leads through a thick wall to floor.
    pub fn is_outer_socket(&self, cell: Cell) -> bool {
        let leads_to_floor = |side: Side| {
            let mut inner = cell.step(side);
            while self.part(inner) == Part::Socket {
                inner = inner.step(side);
            }
            inner != cell.step(side) && self.part(inner) == Part::Floor
        };
        self.part(cell) == Part::Socket && Side::ALL.into_iter().any(leads_to_floor)
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let size = turn.size(self.size);
        let mut parts = vec![Part::Nothing; self.parts.len()];
        for (cell, &part) in self.size.area().cells().zip(&self.parts) {
            parts[size.area().position(turn.cell(cell, self.size))] = part;
        }
        Self {
            size,
            parts,
            has_sockets: self.has_sockets,
            has_gaps: self.has_gaps,
        }
    }
}
