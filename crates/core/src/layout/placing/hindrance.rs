//! What a change to the board costs the links that are not made yet.
//!
//! Rooms are placed one at a time, so a spot that is cheap now can wall in a room whose links come later. A room's
//! hindrance is the cost of the ways out that its unmade links have left. A change is charged only what it adds to
//! that: measure with [`Hindrances::near`] while the change is on the board, undo it, and call [`Hindrances::added`].

use super::costs;
use super::exits::Exits;
use super::openings::Opening;
use super::outlet::Outlet;
use super::search::Search;
use super::tiles::MAX_WIDTH;
use super::work::Charge;
use crate::grid::Area;

/// Only rooms within two walls and this many cells of a change are measured, because measuring is slow.
const NEAR: i32 = 5;
/// The side of the free square that counts as space for a leaf, in hundredths of its span.
const LEAF_SPACE: i32 = 120;
/// A room with further links needs a larger square, since those links must get out of it too.
const BRANCH_SPACE: i32 = 180;

/// The hindered rooms near a change, each with its hindrance while the change was on the board.
pub struct Hindrances(Vec<(usize, i32)>);

/// The part of some hindrances that is due to the change.
#[derive(Default)]
pub struct AddedHindrance {
    pub cost: i32,
    /// A room whose unmade links the change leaves no way to open ground.
    pub shut_in: Option<usize>,
}

impl Hindrances {
    pub fn near(search: &mut Search, changed: Area) -> Self {
        search.work.charge(Charge::RoomScan {
            rooms: search.problem().rooms.len(),
        });
        let mut hindered = Vec::new();
        let thickness = search.board.thickness();
        let near = thickness.around(thickness.around(changed.grown(NEAR)));
        for room in search.board.rooms_near(near) {
            if search.links.unmade(&search.board, room).next().is_some() {
                search.work.charge(Charge::Hindrance);
                let hindrance = hindrance(search, room);
                if hindrance > 0 {
                    hindered.push((room, hindrance));
                }
            }
        }
        Self(hindered)
    }

    /// Compares the hindrances with those on the board as it is now, after the change has been undone.
    pub fn added(self, search: &mut Search) -> AddedHindrance {
        let mut added = AddedHindrance::default();
        for (room, with_change) in self.0 {
            search.work.charge(Charge::Hindrance);
            let without = if search.board.is_placed(room) {
                hindrance(search, room)
            } else {
                0
            };
            added.cost += (with_change - without).max(0);
            if with_change - without > costs::SERIOUS_HINDRANCE {
                added.shut_in = Some(room);
            }
        }
        added
    }
}

/// The cost of the best ways out that all of a placed room's unmade links can have at once.
fn hindrance(search: &Search, room: usize) -> i32 {
    let Search {
        board, links, plan, ..
    } = search;
    let placement = board.placed(room);
    let mut space = 0;
    for link in links.unmade(board, room) {
        let other = board.problem.links[link].other(room);
        let is_leaf = links.of(other).len() == 1;
        let percent = if is_leaf { LEAF_SPACE } else { BRANCH_SPACE };
        space = space.max(plan.span(other) * percent / 100);
    }
    let mut outlets: [Option<Outlet>; MAX_WIDTH] = Default::default();
    for link in links.unmade(board, room) {
        let width = board.problem.links[link].width;
        outlets[width as usize - 1]
            .get_or_insert_with(|| Outlet::new(board, placement.bounds(), width, space));
    }
    let leads_out = |opening: &Opening| board.leads_out(room, opening);
    let escapes = |opening: &Opening| {
        let outside = placement.on_map(opening.outside_square);
        let outlet = outlets[outside.width() as usize - 1].as_ref();
        outlet.is_some_and(|outlet| outlet.reaches(outside.origin())) && leads_out(opening)
    };
    let exits = Exits::new(board, links, plan);
    if exits.can_leave(room, |opening| !opening.at_corner && escapes(opening)) {
        0
    } else if exits.can_leave(room, escapes) {
        costs::LEAVES_CORNER
    } else if exits.can_leave(room, leads_out) {
        costs::LEAVES_POCKET
    } else {
        costs::WALLS_IN
    }
}
