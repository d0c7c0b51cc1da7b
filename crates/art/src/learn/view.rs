//! What a cell sees round itself, as bits.

use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::Flips;

/// The steps that a cell can see. It sees further down, where the floor lies under the cap of a tall wall.
const SIGHT: Area = Area {
    left: -2,
    top: -2,
    right: 3,
    bottom: 5,
};
const WIDTH: i32 = SIGHT.right - SIGHT.left;

/// Some of the steps that a cell can see.
pub type Steps = u64;

/// A step alone, or none if it is out of sight.
pub fn step_bit(step: Cell) -> Steps {
    if SIGHT.contains(step) {
        1 << SIGHT.position(step)
    } else {
        0
    }
}

pub fn each_step(steps: Steps) -> impl Iterator<Item = Cell> {
    let places = (0..SIGHT.size().cells() as i32).filter(move |place| steps >> place & 1 == 1);
    places.map(|place| SIGHT.origin().moved(place % WIDTH, place / WIDTH))
}

/// The steps of at most so many cells each way.
pub fn within(reach: i32) -> Steps {
    let square = Area::of(Cell::new(0, 0)).grown(reach);
    square.cells().map(step_bit).sum()
}

pub fn flipped(steps: Steps, flips: Flips) -> Steps {
    each_step(steps)
        .map(|step| step_bit(flips.step(step)))
        .sum()
}

/// The cells in sight that are not what one would expect from the middle one. Deep in rock or floor there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct View {
    /// The open cells if the middle one is wall, or else the wall cells.
    pub walls: Steps,
    /// The cells that lack the middle one's ground if it has one, or else the cells that have any ground.
    pub grounds: Steps,
}

impl View {
    /// `differs` tells of a step whether it belongs to [`Self::walls`] and to [`Self::grounds`].
    pub fn of(differs: impl Fn(Cell) -> (bool, bool)) -> Self {
        let mut view = Self::default();
        for (place, step) in SIGHT.cells().enumerate() {
            let (by_wall, by_ground) = differs(step);
            view.walls |= Steps::from(by_wall) << place;
            view.grounds |= Steps::from(by_ground) << place;
        }
        view
    }

    pub fn only(self, steps: Steps) -> Self {
        Self {
            walls: self.walls & steps,
            grounds: self.grounds & steps,
        }
    }
}
