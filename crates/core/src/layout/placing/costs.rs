//! What looks designed, as numbers: of two places for a room, the one that costs less is taken.
//!
//! Like every rule that reaches a layout, these are frozen once released.

/// Each cell of corridor beyond the shortest that the link may have.
pub const CELL: i32 = 16;
/// Being a corridor at all, rather than a doorway.
pub const CORRIDOR: i32 = 26;
pub const BEND: i32 = 24;

/// A mouth at the end of a wall that has space elsewhere.
pub const CORNER: i32 = 90;
/// Each bare end of a mouth in a wall that is too short to avoid it.
pub const SHORT_WALL: i32 = 7;
/// A mouth as far from the middle of its wall as it can be.
pub const OFF_CENTRE: i32 = 8;
pub const SQUARED_CELL: i32 = 4;
/// A mouth through stacked sockets, which is taken only where no other does nearly as well.
pub const THICK_WALL: i32 = 32;

/// Each cell from the middle, for a room that is not in the sketch.
pub const FROM_MIDDLE: i32 = 3;
/// The same for one that has rooms beyond it, which need space.
pub const BRANCH_FROM_MIDDLE: i32 = 1;
/// Each cell from its place, for a room that is in the sketch.
pub const FROM_SKETCH: i32 = 2;
/// How far from that place it may be before it is pulled ever harder, in hundredths of its span.
pub const FREE_STRAYING: i32 = 55;
/// Each cell by which a room is too far from one that it must reach through others.
pub const OVERSTRETCH: i32 = 15;
/// Being wholly surrounded, for each of the first few rooms that lie beyond it.
pub const CROWDING: i32 = 120;
/// The most that chance adds, so that seeds differ.
pub const JITTER: i32 = 20;

/// Leaving an unmade link only a corner to leave by.
pub const LEAVES_CORNER: i32 = 70;
/// Leaving an unmade link a mouth, but no way to open ground.
pub const LEAVES_POCKET: i32 = 2000;
/// Leaving an unmade link no mouth at all.
pub const WALLS_IN: i32 = 20_000;
/// A hindrance this great means a pocket or worse. It lies far from both sides, so corners do not blur the test.
pub const SERIOUS_HINDRANCE: i32 = LEAVES_POCKET / 2;
/// A hindrance this great means that a room is walled in, so only a group's last try accepts it.
pub const FATAL_HINDRANCE: i32 = WALLS_IN / 2;

/// More places are looked at for a room if one of its links would cost this.
pub const WORTH_A_SECOND_LOOK: i32 = 90;
/// Rooms are slid to shorten a link that costs more than the first, and go together if theirs costs at most the second.
pub const WORTH_SLIDING: i32 = 70;
pub const TIGHT: i32 = 45;
/// A room is tried elsewhere at the end if one of its links costs more than this.
pub const WORTH_POLISHING: i32 = 70;
/// However small the rooms are, a corridor with no more cells to spare is no reason for another try.
pub const SHORTEST_STRAGGLER: i32 = 12;
/// A shorter tunnel looks like a crack in a wall.
pub const TUNNEL_LENGTH: i32 = 3;

/// A corridor that is longer than it must be by some cells.
#[inline]
pub fn corridor(extra: i32, bends: i32) -> i32 {
    if extra <= 0 {
        return BEND * bends;
    }
    CORRIDOR + CELL * extra + extra * extra.min(CELL) / 4 + BEND * bends
}
