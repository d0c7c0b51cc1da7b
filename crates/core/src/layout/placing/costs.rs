//! The prices by which placing compares spots and corridors. The cheaper of two looks more designed, and is taken.
//!
//! Only the ratios matter, and the yardstick is [`CELL`], one needless cell of corridor. Like every rule that reaches a
//! layout, these prices are part of users' seeds and do not change once released.

/// The cost of each cell by which a corridor differs from its link's best length.
pub const CELL: i32 = 16;
/// The cost of being longer than the best length at all, so that a doorway clearly beats a short corridor.
pub const CORRIDOR: i32 = 26;
/// The cost of each bend. A straight corridor may be a cell longer than a bent one and still win.
pub const BEND: i32 = 24;

/// The cost of a mouth at the end of a wall that has space elsewhere. A few cells of corridor look better than that.
pub const CORNER: i32 = 90;
/// The cost of each side of a mouth that has no wall beside it, in a wall too short to avoid that. It is small, because
/// the room may have nothing better.
pub const SHORT_WALL: i32 = 7;
/// The cost of a mouth as far from the middle of its wall as it can be. It is less than a cell, so centring a mouth is
/// never worth a longer corridor.
pub const OFF_CENTRE: i32 = 8;
/// The cost of each cell that is dug to square off a mouth in a ragged wall, which changes the room's shape.
pub const SQUARED_CELL: i32 = 4;
/// The cost of a mouth through stacked sockets, so that one is taken only where no other mouth does nearly as well. It
/// is not charged where all walls are thick.
pub const STACKED_SOCKETS: i32 = 32;

/// The cost of each cell between the group's middle and a leaf that is not in the sketch. It keeps dungeons compact.
pub const FROM_MIDDLE: i32 = 3;
/// A room with others beyond it pays less for its distance from the middle, because those rooms need space.
pub const BRANCH_FROM_MIDDLE: i32 = 1;
/// The cost of each cell between a sketched room and its target.
pub const FROM_SKETCH: i32 = 2;
/// How far a room may be from its target, in hundredths of its span, before the plan's stray cost applies too.
pub const FREE_STRAYING: i32 = 55;
/// The cost of each cell by which a room is too far from a placed room two links away. It is about the price of the
/// cell of corridor that will be needed later.
pub const OVERSTRETCH: i32 = 15;
/// The weight of having little open ground round a room that has others beyond it. A room whose surroundings are a
/// quarter taken pays this much.
pub const CROWDING: i32 = 120;
/// Chance adds less than this to the cost of each spot, so that seeds differ. It is less than any corridor costs, so
/// chance alone never prefers a corridor to a doorway.
pub const JITTER: i32 = 20;

/// The hindrance of a room whose unmade links can get out only by using a corner.
pub const LEAVES_CORNER: i32 = 70;
/// The hindrance of a room whose unmade links have mouths, but no way from there to open ground. It outweighs a very
/// long corridor, because the try will probably get stuck there.
pub const LEAVES_POCKET: i32 = 2000;
/// The hindrance of a room that has no mouth left for an unmade link, which is sure to fail.
pub const WALLS_IN: i32 = 20_000;
/// A hindrance this great means a pocket or worse. It lies far from both sides, so corners do not blur the test.
pub const SERIOUS_HINDRANCE: i32 = LEAVES_POCKET / 2;
/// A hindrance this great means that a room is walled in, so only a group's last try accepts it.
pub const FATAL_HINDRANCE: i32 = WALLS_IN / 2;

/// A room is tried with a wider effort if one of its corridors costs this much, as one with a mouth at a corner does.
pub const WORTH_A_SECOND_LOOK: i32 = 90;
/// Rooms are slid to shorten a corridor that costs more than this, as a straight one with three spare cells does.
pub const WORTH_SLIDING: i32 = 70;
/// Two rooms slide together if their corridor costs at most this, which leaves it at most one spare cell.
pub const TIGHT: i32 = 45;
/// A room is tried elsewhere at the end if one of its corridors costs more than this.
pub const WORTH_POLISHING: i32 = 70;
/// However small the rooms are, a corridor with at most this many spare cells is no reason for another try.
pub const SHORTEST_STRAGGLER: i32 = 12;
/// The best length of a tunnel. A shorter one looks like a crack in a wall.
pub const TUNNEL_LENGTH: i32 = 3;

/// The costs of a long corridor and of straying grow with the square of a length up to this many cells, and evenly
/// beyond it.
pub const QUADRATIC_UP_TO: i32 = 16;

/// The cost of a corridor with `extra` cells more than it needs. It grows faster than the length, so that two short
/// corridors beat one long one.
#[inline]
pub fn corridor(extra: i32, bends: i32) -> i32 {
    if extra <= 0 {
        return BEND * bends;
    }
    CORRIDOR + CELL * extra + extra * extra.min(QUADRATIC_UP_TO) / 4 + BEND * bends
}
