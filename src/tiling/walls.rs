//! The tiling table: a wall's quarter is chosen by the three neighbours that it touches.

use super::{Context, PlanSprite, Quarter};

/// The row of the tiling table that a quarter's vertical, horizontal and diagonal neighbours choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Corner,
    OpenVertically,
    OpenHorizontally,
    Inner,
    Enclosed,
}

impl Rule {
    pub const ALL: [Rule; 5] = [
        Rule::Corner,
        Rule::OpenVertically,
        Rule::OpenHorizontally,
        Rule::Inner,
        Rule::Enclosed,
    ];

    pub fn of(context: &Context, quarter: Quarter) -> Rule {
        let (dx, dy) = quarter.outward();
        let vertical = context.is_open(0, dy);
        let horizontal = context.is_open(dx, 0);
        let diagonal = context.is_open(dx, dy);
        match (vertical, horizontal, diagonal) {
            (true, true, _) => Rule::Corner,
            (true, false, _) => Rule::OpenVertically,
            (false, true, _) => Rule::OpenHorizontally,
            (false, false, true) => Rule::Inner,
            (false, false, false) => Rule::Enclosed,
        }
    }

    pub fn sprite(self, quarter: Quarter) -> PlanSprite {
        use PlanSprite::*;
        let [north_west, north_east, south_west, south_east] = match self {
            Rule::Corner => [CornerNw, CornerNe, CornerSw, CornerSe],
            Rule::OpenVertically => [EdgeN, EdgeN, EdgeS, EdgeS],
            Rule::OpenHorizontally => [EdgeW, EdgeE, EdgeW, EdgeE],
            Rule::Inner => [InnerWn, InnerEn, InnerWs, InnerEs],
            Rule::Enclosed => [Grass; 4],
        };
        match quarter {
            Quarter::NorthWest => north_west,
            Quarter::NorthEast => north_east,
            Quarter::SouthWest => south_west,
            Quarter::SouthEast => south_east,
        }
    }

    /// Which neighbours chose it, in words.
    #[cfg(feature = "_formats")]
    pub fn reason(self, quarter: Quarter) -> String {
        let (dx, dy) = quarter.outward();
        let vertical = if dy < 0 { "north" } else { "south" };
        let horizontal = if dx < 0 { "west" } else { "east" };
        match self {
            Rule::Corner => format!("{vertical} and {horizontal} are open"),
            Rule::OpenVertically => format!("{vertical} is open and {horizontal} is occupied"),
            Rule::OpenHorizontally => format!("{vertical} is occupied and {horizontal} is open"),
            Rule::Inner => format!(
                "{vertical} and {horizontal} are occupied, and {vertical}-{horizontal} is open"
            ),
            Rule::Enclosed => {
                format!("{vertical}, {horizontal} and {vertical}-{horizontal} are occupied")
            }
        }
    }
}
