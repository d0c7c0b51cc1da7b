//! The questions that a tree can ask about a cell, and what each costs.
//!
//! A price is in bits: a question is asked only where its answers save more than that in telling the example's tiles.
//! Artists look at near cells first, so a far cell must explain much more before it is believed.

use super::board::Kind;
use super::view::{Steps, View, each_step, step_bit, within};
use hedgerow_core::grid::Cell;

/// The most rows of face between a wall's cap and the floor. A pattern reaches no further.
pub const MAX_FACE: i32 = 3;

/// The price of a question about one of the four neighbours.
pub const NEAREST_PRICE: f64 = 2.0;

/// The least price of a question that is not about the eight neighbours.
pub const FAR_PRICE: f64 = 7.0;

/// A bit for each question of a list, which is set for yes.
pub type Answers = u128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ask {
    /// Whether any of these steps is among [`View::walls`].
    Walls(Steps),
    /// Whether this step is among [`View::grounds`].
    Grounds(Steps),
    /// Whether the cell lies on a lattice, as bricks and checkered floors do.
    Place(Lattice),
}

/// Every so many columns and rows, counted from a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    pub every: (i32, i32),
    pub start: Cell,
}

impl Lattice {
    pub const ALL: Lattice = Lattice {
        every: (1, 1),
        start: Cell::new(0, 0),
    };
    /// Every lattice that is asked about repeats after so many cells.
    pub const PERIOD: i32 = 12;

    pub fn has(self, cell: Cell) -> bool {
        (cell.x - self.start.x) % self.every.0 == 0 && (cell.y - self.start.y) % self.every.1 == 0
    }

    /// The cells that lie on both, if there are any.
    pub fn meet(self, other: Lattice) -> Option<Lattice> {
        let axis = |(every, start): (i32, i32), (their_every, their_start): (i32, i32)| {
            let is_shared =
                |at: &i32| (at - start) % every == 0 && (at - their_start) % their_every == 0;
            let mut shared = (0..2 * Self::PERIOD).filter(is_shared);
            let first = shared.next()?;
            Some((shared.next()? - first, first))
        };
        let (across, x) = axis((self.every.0, self.start.x), (other.every.0, other.start.x))?;
        let (down, y) = axis((self.every.1, self.start.y), (other.every.1, other.start.y))?;
        Some(Lattice {
            every: (across, down),
            start: Cell::new(x, y),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub ask: Ask,
    pub price: f64,
}

impl Ask {
    pub fn is_yes(self, view: View, cell: Cell) -> bool {
        match self {
            Ask::Walls(steps) => view.walls & steps != 0,
            Ask::Grounds(steps) => view.grounds & steps != 0,
            Ask::Place(lattice) => lattice.has(cell),
        }
    }

    pub fn steps(self) -> Steps {
        match self {
            Ask::Walls(steps) | Ask::Grounds(steps) => steps,
            Ask::Place(_) => 0,
        }
    }
}

pub fn answers(questions: &[Question], view: View, cell: Cell) -> Answers {
    let each = questions.iter().enumerate();
    each.map(|(place, own)| Answers::from(own.ask.is_yes(view, cell)) << place)
        .sum()
}

fn price_of(step: Cell) -> f64 {
    let (across, down) = (step.x.abs(), step.y.abs());
    match (across.max(down), across.min(down)) {
        (1, 0) => NEAREST_PRICE,
        (1, _) => 3.5,
        (2, 0) => FAR_PRICE,
        (2, 1) => 9.0,
        _ => 12.0,
    }
}

/// The questions about what a cell sees. `face` is the number of rows of face if it lies on top of a wall, and else 0.
///
/// The top of such a wall ends where the face begins, so its edges follow the floor *and* the faces. One question then
/// asks whether a neighbour is either, and what was seen beside floor is known beside a face as well.
pub fn about_view(kind: Kind, face: i32, has_grounds: bool) -> Vec<Question> {
    let middle = step_bit(Cell::new(0, 0));
    let mut questions = Vec::new();
    let mut add = |ask, price| questions.push(Question { ask, price });
    for step in each_step(within(1) & !middle).filter(|_| face > 0) {
        let column: Steps = (0..=face).map(|down| step_bit(step.moved(0, down))).sum();
        add(Ask::Walls(column & !middle), price_of(step));
    }
    let below: Steps = (3..=MAX_FACE + 1).map(|y| step_bit(Cell::new(0, y))).sum();
    for step in each_step((within(2) | below) & !middle) {
        // Where both would do, the question that knows of faces must win.
        let surcharge = if face > 0 { 2.0 } else { 0.0 };
        add(Ask::Walls(step_bit(step)), price_of(step) + surcharge);
    }
    for step in each_step(within(1) & !middle).filter(|_| has_grounds) {
        // A ground ends at a wall too. The edge of a ground that was only seen there is its edge everywhere.
        let surcharge = if matches!(kind, Kind::Ground(_)) {
            -0.25
        } else {
            1.0
        };
        add(Ask::Grounds(step_bit(step)), price_of(step) + surcharge);
    }
    questions
}

/// The questions about where a cell lies.
pub fn about_place() -> Vec<Question> {
    /// Chance puts a few tiles on some lattice easily, so a rhythm must show in many.
    const PRICE: f64 = 14.0;
    let mut questions = Vec::new();
    for every in [(2, 1), (1, 2), (2, 2), (3, 1), (1, 3), (4, 1), (1, 4)] {
        for (x, y) in (0..every.1).flat_map(|y| (0..every.0).map(move |x| (x, y))) {
            let start = Cell::new(x, y);
            questions.push(Question {
                ask: Ask::Place(Lattice { every, start }),
                price: PRICE + f64::from(every.0 * every.1),
            });
        }
    }
    questions
}
