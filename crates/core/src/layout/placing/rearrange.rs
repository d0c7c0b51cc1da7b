//! Tries a small group again while one of its corridors straggles, and keeps the arrangement whose links cost least.
//!
//! A room with few sockets can face the wrong way, and then its link goes round half of the dungeon. Moving one room does
//! not mend that. The rooms keep their shapes, or awkward prefabs would be drawn less often than their weights say.

use super::corridor::Corridor;
use super::costs;
use super::graph::Group;
use super::one_try::{Try, WhenStuck};
use super::outcome::{PlacementReason, PlacingEvent};
use super::placed_body::PlacedBody;
use super::polish::polish;
use super::search::Search;
use super::work::allowance;

/// Only a group with at most this many rooms is rearranged. A larger one nearly always has a long link somewhere, and
/// each try of it costs more.
const MOST_ROOMS: usize = 30;
/// The most further tries, however little work they take.
const MOST_TRIES: u32 = 16;
/// The corridors of a further try may have this many more spare cells than a straggler, since polishing may yet shorten
/// them. Longer ones are not looked for, because that is most of the work of a try that comes to nothing.
const LEEWAY: i32 = 4;
/// A corridor that bends round thick walls is longer however well its rooms stand, so it may have this many more spare
/// cells for each cell of their excess before it straggles.
const SPARE_PER_EXCESS: i32 = 3;

/// A copy of a group's rooms and corridors from a try that made all its links.
struct Arrangement<'a> {
    rooms: Vec<(usize, PlacedBody<'a>, PlacementReason)>,
    corridors: Vec<(usize, Corridor<'a>)>,
}

impl<'a> Arrangement<'a> {
    fn of(search: &Search<'a>, group: &Group) -> Self {
        let mut rooms = Vec::new();
        let mut corridors = Vec::new();
        for &room in &group.rooms {
            if !search.problem().rooms[room].is_fixed() {
                rooms.push((
                    room,
                    search.board.placed(room),
                    search.journal.reason(room).clone(),
                ));
            }
            for link in search.links.made(&search.board, room) {
                if let Some(corridor) = search.board.corridor(link)
                    && search.problem().links[link].rooms[0] == room
                {
                    corridors.push((link, corridor.clone()));
                }
            }
        }
        Self { rooms, corridors }
    }

    fn cost(&self) -> i64 {
        let costs = self.corridors.iter().map(|(_, corridor)| corridor.cost);
        costs.map(i64::from).sum()
    }

    /// A corridor straggles if it costs more than one with this many spare cells, which is about the width of the group's
    /// rooms.
    fn straggling_length(&self) -> i32 {
        let spans: i32 = self
            .rooms
            .iter()
            .map(|(_, placement, _)| placement.body.span)
            .sum();
        let mean_span = spans.checked_div(self.rooms.len() as i32).unwrap_or(0);
        mean_span.max(costs::SHORTEST_STRAGGLER)
    }

    /// Finds a link whose corridor costs more than one with so many spare cells and two bends. Links to anchored rooms
    /// do not count, since they may have to be long.
    fn longer_than(&self, spare_cells: i32, search: &Search) -> Option<usize> {
        let too_costly = costs::corridor(spare_cells, 2);
        let straggler = self.corridors.iter().find(|&&(link, ref corridor)| {
            corridor.cost > too_costly && !search.problem().is_anchored(link)
        });
        straggler.map(|&(link, _)| link)
    }

    fn put_back(self, search: &mut Search<'a>) {
        for (room, placement, reason) in self.rooms {
            search.put(room, placement);
            *search.journal.reason_mut(room) = reason;
        }
        for (link, corridor) in self.corridors {
            search.dig(link, corridor);
        }
    }
}

/// The group must be on the board as the try with the number `succeeded` left it. Returns None if the caller called the
/// search off.
pub fn rearrange(search: &mut Search, group: &Group, succeeded: u32) -> Option<()> {
    if group.rooms.len() > MOST_ROOMS {
        return Some(());
    }
    let first_work = search.work.done();
    let mut best = Arrangement::of(search, group);
    let mut best_is_on_board = true;
    let straggling =
        best.straggling_length() + SPARE_PER_EXCESS * search.board.thickness().excess();
    for attempt in succeeded + 1..=succeeded + MOST_TRIES {
        let is_far_off = best.longer_than(straggling * 5 / 2, search).is_some();
        let work_limit = first_work
            + if is_far_off {
                allowance::REARRANGING_FAR_OFF
            } else {
                allowance::REARRANGING
            };
        let straggler = best.longer_than(straggling, search);
        let Some(link) = straggler.filter(|_| search.work.done() < work_limit) else {
            break;
        };
        let again = Try {
            group,
            attempt,
            shapes_of: succeeded,
            when_stuck: WhenStuck::StopAtWorkLimit,
            work_limit,
            most_spare_cells: straggling + if is_far_off { straggling } else { LEEWAY },
        };
        search.journal.record(|| PlacingEvent::Straggles { link });
        search.take_up_group(group);
        search.journal.record(|| PlacingEvent::Try {
            number: attempt + 1,
        });
        best_is_on_board = false;
        if again.run(search)?.is_ok() {
            polish(search, group)?;
            let another = Arrangement::of(search, group);
            if another.cost() < best.cost() {
                best = another;
                best_is_on_board = true;
            }
        }
    }

    if !best_is_on_board {
        search.take_up_group(group);
        best.put_back(search);
    }
    Some(())
}
