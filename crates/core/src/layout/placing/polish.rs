//! Shortens what the search has made: a room with costly links is lifted, and put wherever they cost less.

use super::costs;
use super::graph::Group;
use super::outcome::PlacingEvent;
use super::search::{EFFORTS, Search};

use super::spots::Effort;

const ROUNDS: u64 = 2;
const EFFORT: Effort = Effort {
    facing: 48,
    judged: 4,
    ..EFFORTS[0]
};

/// None if the watch called it off.
pub fn polish(search: &mut Search, group: &Group) -> Option<()> {
    // No link is left to be shut in, so they may leave in any order.
    for &room in &group.rooms {
        search.plan.rings[room].clear();
    }
    let mut may_gain = vec![true; search.problem.rooms.len()];
    for round in 0..ROUNDS {
        for room in search.plan.order.clone().into_iter().rev() {
            if (search.watch.is_stale)() {
                return None;
            }
            if std::mem::take(&mut may_gain[room]) && move_if_better(search, room, round) {
                for neighbour in &search.graph.neighbours[room] {
                    may_gain[neighbour.room] = true;
                }
            }
        }
    }
    Some(())
}

fn move_if_better(search: &mut Search, room: usize, round: u64) -> bool {
    let links = search.graph.neighbours[room]
        .iter()
        .map(|neighbour| neighbour.link);
    let costs = links
        .clone()
        .filter_map(|link| Some(search.board.corridors[link].as_ref()?.cost));
    if costs.clone().all(|cost| cost <= costs::WORTH_POLISHING) {
        return false;
    }
    let cost: i32 = costs.sum();
    let stand = search.board.stand(room);
    let corridors: Vec<_> = links
        .filter_map(|link| Some((link, search.board.fill(link)?)))
        .collect();
    let links: Vec<usize> = corridors.iter().map(|&(link, _)| link).collect();
    search.board.lift(room);

    let events = search.trace.len();
    let key = search.problem.rooms[room].key.with(u64::MAX - round);
    // A leaf is cheap to try in many places.
    let straggles = links.len() == 1 && cost > costs::corridor(costs::SHORTEST_STRAGGLER, 2);
    let effort = if straggles { EFFORTS[1] } else { EFFORT };
    let better = search.best_fit(room, &links, &search.aim_at_middle(), effort, key, cost);
    search.trace.truncate(events);
    let Some(better) = better else {
        search.board.put(room, stand);
        for (link, corridor) in corridors {
            search.board.dig(link, corridor);
        }
        return false;
    };
    for link in links {
        search.record(|| PlacingEvent::Filled { link });
    }
    search.record(|| PlacingEvent::Lifted { room });
    search.reasons[room].moved = true;
    search.settle(room, better);
    true
}
