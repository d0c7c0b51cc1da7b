//! The cells of all examples in one numbering, with what each of them is.

use rustc_hash::FxHashMap;

use super::example::{Example, ExampleCell};
use super::view::View;
use crate::rules::{Demand, FLOOR, Rulebook, WALL};
use hedgerow_core::grid::{Cell, Side, Size};
use hedgerow_core::level::{Flips, Text};

/// The cells of any further grounds count as plain floor.
const MAX_GROUNDS: usize = 64;

/// Each kind of cell has rules of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Wall,
    /// A ground is known by its place in [`Board::grounds`].
    Ground(u8),
    Floor,
}

/// What the artist imagined beyond the map's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    Repeat,
    All(Kind),
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub cell: Cell,
    /// The size of the example that the cell is in.
    size: Size,
    pub kind: Kind,
    /// Whether its own tiles can be learnt from.
    pub teaches: bool,
}

pub struct Board {
    /// Example after example, each in row order.
    pub spots: Vec<Spot>,
    pub grounds: Vec<Text>,
}

/// What each cell of a board sees.
pub struct Views {
    pub beyond: Beyond,
    /// For each cell, a place in `distinct`.
    pub places: Vec<u32>,
    pub distinct: Vec<View>,
}

impl Views {
    pub fn at(&self, index: usize) -> View {
        self.distinct[self.places[index] as usize]
    }
}

impl Board {
    pub fn new(examples: &[Example]) -> Self {
        let mut board = Self {
            spots: Vec::new(),
            grounds: Vec::new(),
        };
        for example in examples {
            for (place, cell) in example.size.area().cells().enumerate() {
                let own = example.cells.get(place).unwrap_or(&ExampleCell::Outside);
                let kind = match own {
                    ExampleCell::Wall | ExampleCell::Outside => Kind::Wall,
                    ExampleCell::Floor | ExampleCell::Unknown => Kind::Floor,
                    ExampleCell::Ground(name) => board.kind_of_ground(name),
                };
                board.spots.push(Spot {
                    cell,
                    size: example.size,
                    kind,
                    teaches: !matches!(own, ExampleCell::Outside | ExampleCell::Unknown),
                });
            }
        }
        board
    }

    fn kind_of_ground(&mut self, name: &Text) -> Kind {
        if let Some(place) = self.grounds.iter().position(|own| own == name) {
            return Kind::Ground(place as u8);
        }
        if self.grounds.len() == MAX_GROUNDS || Rulebook::is_kind_of_cell(name) {
            return Kind::Floor;
        }
        self.grounds.push(name.clone());
        Kind::Ground(self.grounds.len() as u8 - 1)
    }

    /// The cells that can be learnt from.
    pub fn teaching(&self) -> impl Iterator<Item = usize> {
        (0..self.spots.len()).filter(|&index| self.spots[index].teaches)
    }

    pub fn is_wall(&self, index: usize) -> bool {
        self.spots[index].kind == Kind::Wall
    }

    /// The cell that a step leads to, if it is on the same map.
    pub fn stepped(&self, index: usize, step: Cell) -> Option<usize> {
        let Spot { cell, size, .. } = self.spots[index];
        let distance = (step.y * size.width + step.x) as isize;
        let is_on_map = size.contains(cell.moved(step.x, step.y));
        is_on_map.then(|| index.wrapping_add_signed(distance))
    }

    pub fn beside(&self, index: usize, side: Side) -> Option<usize> {
        self.stepped(index, side.delta().into())
    }

    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let sides = Side::ALL.into_iter();
        sides.filter_map(move |side| self.beside(index, side))
    }

    /// Whether all cells within some steps are on the map.
    pub fn is_inner(&self, index: usize, reach: i32) -> bool {
        let Spot { cell, size, .. } = self.spots[index];
        size.contains(cell.moved(-reach, -reach)) && size.contains(cell.moved(reach, reach))
    }

    pub fn kind_at(&self, index: usize, step: Cell, beyond: Beyond) -> Kind {
        match (self.stepped(index, step), beyond) {
            (Some(other), _) => self.spots[other].kind,
            (None, Beyond::All(kind)) => kind,
            (None, Beyond::Repeat) => {
                let Spot { cell, size, .. } = self.spots[index];
                let area = size.area();
                let nearest = area.nearest(cell.moved(step.x, step.y));
                self.spots[index - area.position(cell) + area.position(nearest)].kind
            }
        }
    }

    /// What a cell would see if its map were flipped.
    pub fn view(&self, index: usize, beyond: Beyond, flips: Flips) -> View {
        let own = self.spots[index].kind;
        // A quarter turn is the only flip that does not undo itself, and three of any flip undo it.
        let back = flips.then(flips).then(flips);
        View::of(|step| {
            let other = self.kind_at(index, back.step(step), beyond);
            let by_ground = match own {
                Kind::Ground(_) => other != own,
                Kind::Wall | Kind::Floor => matches!(other, Kind::Ground(_)),
            };
            ((other == Kind::Wall) != (own == Kind::Wall), by_ground)
        })
    }

    pub fn views(&self, beyond: Beyond) -> Views {
        let mut known = FxHashMap::default();
        let mut distinct = Vec::new();
        let places = (0..self.spots.len()).map(|index| {
            let view = self.view(index, beyond, Flips::NONE);
            *known.entry(view).or_insert_with(|| {
                distinct.push(view);
                distinct.len() as u32 - 1
            })
        });
        Views {
            beyond,
            places: places.collect(),
            distinct,
        }
    }

    /// The connected pieces of the cells that have a key, in which neighbours belong together if their keys are equal.
    pub fn pieces<K: PartialEq>(&self, key: impl Fn(usize) -> Option<K>) -> Vec<Vec<usize>> {
        let mut is_taken = vec![false; self.spots.len()];
        let mut pieces = Vec::new();
        for first in 0..self.spots.len() {
            let own = if is_taken[first] { None } else { key(first) };
            if own.is_none() {
                continue;
            }
            is_taken[first] = true;
            let mut piece = vec![first];
            let mut visited = 0;
            while let Some(&index) = piece.get(visited) {
                visited += 1;
                for other in self.neighbours(index) {
                    if !is_taken[other] && key(other) == own {
                        is_taken[other] = true;
                        piece.push(other);
                    }
                }
            }
            pieces.push(piece);
        }
        pieces
    }

    /// The demand that only cells of one kind meet.
    pub fn demand(&self, kind: Kind) -> Demand {
        match kind {
            Kind::Wall => Demand::is(WALL),
            Kind::Ground(place) => Demand::is(&self.grounds[usize::from(place)]),
            Kind::Floor => Demand::is(FLOOR),
        }
    }
}
