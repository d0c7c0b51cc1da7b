//! Shortens what the search has made: a room with costly links is lifted, and put wherever they cost less.

use super::aim::Aim;
use super::costs;
use super::effort::Effort;
use super::fit::best_fit;
use super::graph::Group;
use super::outcome::PlacingEvent;
use super::search::Search;

/// A room that moves may give its neighbours a better place, so they get one more round.
const ROUNDS: u64 = 2;

/// Goes through a finished group's rooms, the last placed first. Returns None if the caller called the search off.
pub fn polish(search: &mut Search, group: &Group) -> Option<()> {
    // No unmade link is left that could be shut in, so links may now leave their rooms in any order.
    for &room in &group.rooms {
        search.plan.clear_ring(room);
    }
    let mut may_gain = vec![true; search.problem().rooms.len()];
    for round in 0..ROUNDS {
        for room in search.plan.order().to_vec().into_iter().rev() {
            search.journal.unless_stopped()?;
            if std::mem::take(&mut may_gain[room]) && move_if_better(search, room, round) {
                for neighbour in search.links.of(room) {
                    may_gain[neighbour.room] = true;
                }
            }
        }
    }
    Some(())
}

/// Moves a room with a costly link if some spot makes its links cheaper in all. Returns whether the room moved.
fn move_if_better(search: &mut Search, room: usize, round: u64) -> bool {
    let links = search.links.of(room).iter().map(|neighbour| neighbour.link);
    let costs = links
        .clone()
        .filter_map(|link| Some(search.board.corridor(link)?.cost));
    if costs.clone().all(|cost| cost <= costs::WORTH_POLISHING) {
        return false;
    }
    let cost: i32 = costs.sum();
    let placement = search.board.placed(room);
    let corridors: Vec<_> = links
        .filter_map(|link| Some((link, search.board.fill(link)?)))
        .collect();
    let links: Vec<usize> = corridors.iter().map(|&(link, _)| link).collect();
    search.board.lift(room);

    let key = search.problem().rooms[room].key.with(u64::MAX - round);
    // A leaf has only one corridor to route, so a straggling leaf is cheap to try with a wider effort.
    let straggles = links.len() == 1 && cost > costs::corridor(costs::SHORTEST_STRAGGLER, 2);
    let effort = if straggles {
        Effort::WIDER
    } else {
        Effort::POLISHING
    };
    let aim = Aim::anywhere(search.plan.middle());
    // The trace still has the room in its old place, so it must not show the spots that are refused.
    let was_recording = search.journal.set_recording(false);
    let better = best_fit(search, room, &links, &aim, effort, key, cost);
    search.journal.set_recording(was_recording);
    let Some(better) = better else {
        search.board.put(room, placement);
        for (link, corridor) in corridors {
            search.board.dig(link, corridor);
        }
        return false;
    };
    for link in links {
        search.journal.record(|| PlacingEvent::Filled { link });
    }
    search.journal.record(|| PlacingEvent::Lifted { room });
    search.journal.reason_mut(room).moved = true;
    better.keep(search, room);
    true
}
