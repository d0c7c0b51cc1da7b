//! The sixteen patterns of a tunnel: each side that is open to floor gets a mouth.

use super::Context;
use hedgerow_core::grid::Side::{self, Down, Left, Right, Up};

/// Which sides of a tunnel are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Covered,
    MouthUp,
    MouthDown,
    ThroughVertical,
    MouthLeft,
    BendUpLeft,
    BendDownLeft,
    ForkLeft,
    MouthRight,
    BendUpRight,
    BendDownRight,
    ForkRight,
    ThroughHorizontal,
    ForkUp,
    ForkDown,
    Crossing,
}

use Pattern::*;

impl Pattern {
    pub fn of(context: &Context) -> Pattern {
        Pattern::of_sides(Side::ALL.map(|side| context.is_open_on(side)))
    }

    pub fn all() -> [Pattern; 16] {
        std::array::from_fn(|mask| {
            Pattern::of_sides(Side::ALL.map(|side| mask as u8 & side.bit() != 0))
        })
    }

    /// Takes up, down, left and right.
    fn of_sides(open: [bool; 4]) -> Pattern {
        match open {
            [false, false, false, false] => Covered,
            [true, false, false, false] => MouthUp,
            [false, true, false, false] => MouthDown,
            [true, true, false, false] => ThroughVertical,
            [false, false, true, false] => MouthLeft,
            [true, false, true, false] => BendUpLeft,
            [false, true, true, false] => BendDownLeft,
            [true, true, true, false] => ForkLeft,
            [false, false, false, true] => MouthRight,
            [true, false, false, true] => BendUpRight,
            [false, true, false, true] => BendDownRight,
            [true, true, false, true] => ForkRight,
            [false, false, true, true] => ThroughHorizontal,
            [true, false, true, true] => ForkUp,
            [false, true, true, true] => ForkDown,
            [true, true, true, true] => Crossing,
        }
    }

    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// In drawing order.
    pub fn mouths(self) -> &'static [Side] {
        self.facts().1
    }

    fn facts(self) -> (&'static str, &'static [Side]) {
        match self {
            Covered => ("covered", &[]),
            MouthUp => ("mouth up", &[Up]),
            MouthDown => ("mouth down", &[Down]),
            ThroughVertical => ("through up-down", &[Up, Down]),
            MouthLeft => ("mouth left", &[Left]),
            BendUpLeft => ("bend up-left", &[Up, Left]),
            BendDownLeft => ("bend down-left", &[Down, Left]),
            ForkLeft => ("fork left", &[Up, Down, Left]),
            MouthRight => ("mouth right", &[Right]),
            BendUpRight => ("bend up-right", &[Up, Right]),
            BendDownRight => ("bend down-right", &[Down, Right]),
            ForkRight => ("fork right", &[Up, Down, Right]),
            ThroughHorizontal => ("through left-right", &[Left, Right]),
            ForkUp => ("fork up", &[Up, Left, Right]),
            ForkDown => ("fork down", &[Down, Left, Right]),
            Crossing => ("crossing", &[Up, Down, Left, Right]),
        }
    }
}
