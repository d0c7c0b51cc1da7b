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
        match (
            context.is_open(0, dy),
            context.is_open(dx, 0),
            context.is_open(dx, dy),
        ) {
            (true, true, _) => Rule::Corner,
            (true, false, _) => Rule::OpenVertically,
            (false, true, _) => Rule::OpenHorizontally,
            (false, false, true) => Rule::Inner,
            (false, false, false) => Rule::Enclosed,
        }
    }

    pub fn sprite(self, quarter: Quarter) -> PlanSprite {
        use PlanSprite::*;
        let by_quarter = match self {
            Rule::Corner => [CornerNw, CornerNe, CornerSw, CornerSe],
            Rule::OpenVertically => [EdgeN, EdgeN, EdgeS, EdgeS],
            Rule::OpenHorizontally => [EdgeW, EdgeE, EdgeW, EdgeE],
            Rule::Inner => [InnerWn, InnerEn, InnerWs, InnerEs],
            Rule::Enclosed => [Grass; 4],
        };
        by_quarter[quarter as usize]
    }

    /// Which neighbours chose it, in words.
    pub fn reason(self, quarter: Quarter) -> String {
        let (column, row) = quarter.position();
        let (vertical, horizontal) = (
            ["north", "south"][row as usize],
            ["west", "east"][column as usize],
        );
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
