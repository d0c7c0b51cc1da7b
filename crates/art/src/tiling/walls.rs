//! The tiling table: a wall's quarter is chosen by the three neighbours that it touches.

use super::{Context, PlanSprite, Quarter};

/// The row of the tiling table that a quarter's vertical, horizontal and diagonal neighbours choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WallRule {
    Corner,
    OpenVertically,
    OpenHorizontally,
    Inner,
    Enclosed,
}

impl WallRule {
    pub const ALL: [WallRule; 5] = [
        WallRule::Corner,
        WallRule::OpenVertically,
        WallRule::OpenHorizontally,
        WallRule::Inner,
        WallRule::Enclosed,
    ];

    pub fn of(context: &Context, quarter: Quarter) -> WallRule {
        let (dx, dy) = quarter.outward();
        let vertical = context.is_open(0, dy);
        let horizontal = context.is_open(dx, 0);
        let diagonal = context.is_open(dx, dy);
        match (vertical, horizontal, diagonal) {
            (true, true, _) => WallRule::Corner,
            (true, false, _) => WallRule::OpenVertically,
            (false, true, _) => WallRule::OpenHorizontally,
            (false, false, true) => WallRule::Inner,
            (false, false, false) => WallRule::Enclosed,
        }
    }

    pub fn sprite(self, quarter: Quarter) -> PlanSprite {
        use PlanSprite::*;
        let [north_west, north_east, south_west, south_east] = match self {
            WallRule::Corner => [CornerNw, CornerNe, CornerSw, CornerSe],
            WallRule::OpenVertically => [EdgeN, EdgeN, EdgeS, EdgeS],
            WallRule::OpenHorizontally => [EdgeW, EdgeE, EdgeW, EdgeE],
            WallRule::Inner => [InnerWn, InnerEn, InnerWs, InnerEs],
            WallRule::Enclosed => [Grass; 4],
        };
        match quarter {
            Quarter::NorthWest => north_west,
            Quarter::NorthEast => north_east,
            Quarter::SouthWest => south_west,
            Quarter::SouthEast => south_east,
        }
    }

    /// Which neighbours chose it, in words.
    pub fn reason(self, quarter: Quarter) -> String {
        let (dx, dy) = quarter.outward();
        let vertical = if dy < 0 { "north" } else { "south" };
        let horizontal = if dx < 0 { "west" } else { "east" };
        match self {
            WallRule::Corner => format!("{vertical} and {horizontal} are open"),
            WallRule::OpenVertically => format!("{vertical} is open and {horizontal} is occupied"),
            WallRule::OpenHorizontally => {
                format!("{vertical} is occupied and {horizontal} is open")
            }
            WallRule::Inner => format!(
                "{vertical} and {horizontal} are occupied, and {vertical}-{horizontal} is open"
            ),
            WallRule::Enclosed => {
                format!("{vertical}, {horizontal} and {vertical}-{horizontal} are occupied")
            }
        }
    }
}
