//! Tries each group until all its links are made, or the work allowed is done.
//!
//! A try that gets stuck takes up a few rooms and goes on. If that does not help, the next starts afresh with another
//! plan. When none succeeds, the one that got farthest is run again and leaves out what it cannot make.

use std::cmp::Reverse;

use super::graph::Group;
use super::limits;
use super::one_try::{Failure, Try, WhenStuck};
use super::outcome::PlacingEvent;
use super::polish::polish;
use super::rearrange::rearrange;
use super::search::Search;
use super::work::allowance;

/// The tries of a tiny group take so little work that they need a limit on their number too.
const MOST_TRIES: usize = 200;
/// So many tries must have failed at one link before that link counts as hopeless.
const HOPELESS_REPEATS: usize = 4;

/// Places every group. Each gets a share of the work that is left, by its number of rooms. Returns None if the caller
/// called the search off.
pub fn place_groups(search: &mut Search) -> Option<()> {
    let rooms = &search.problem().rooms;
    let mut groups: Vec<&Group> = search.links.forest().groups.iter().collect();
    groups.retain(|group| match group.rooms[..] {
        [room] => !rooms[room].is_fixed() && !rooms[room].choices.is_empty(),
        _ => true,
    });
    // Anchored groups come first, as they cannot make way for others. Among the rest the largest come first.
    groups.sort_by_cached_key(|group| {
        let is_anchored = group.rooms.iter().any(|&room| rooms[room].is_anchored());
        Reverse((is_anchored, group.rooms.len()))
    });
    let mut rooms_left: u64 = groups.iter().map(|group| group.rooms.len() as u64).sum();
    let allowances = [
        allowance::tries(rooms_left),
        allowance::hopeful_tries(rooms_left),
    ];
    for group in groups {
        let size = group.rooms.len() as u64;
        let done = search.work.done();
        let [soft, hard] =
            allowances.map(|work| done + work.saturating_sub(done) * size / rooms_left);
        rooms_left -= size;
        place_group(search, group, soft, hard)?;
    }
    Some(())
}

/// Tries a group until the count of work reaches `soft`, or `hard` as long as there is hope.
fn place_group(search: &mut Search, group: &Group, soft: u64, hard: u64) -> Option<()> {
    let mut failures: Vec<Failure> = Vec::new();
    let most_tries = most_tries(search, group);
    while failures.len() < most_tries
        && search.work.done() < hard
        && (search.work.done() < soft || has_hope(search, &failures))
    {
        let attempt = failures.len() as u32;
        search.journal.record(|| PlacingEvent::Try {
            number: attempt + 1,
        });
        let Err(failure) = Try::new(group, attempt, WhenStuck::Stop, hard).run(search)? else {
            polish(search, group)?;
            return rearrange(search, group, attempt);
        };
        failures.push(failure);
        search.take_up_group(group);
    }
    let farthest = (0..failures.len())
        .min_by_key(|&attempt| failures[attempt].left)
        .unwrap_or(0);
    search.journal.record(|| PlacingEvent::Try {
        number: failures.len() as u32 + 1,
    });
    let work_limit = search.work.done() + allowance::last_try(group.rooms.len() as u64);
    let last_try = Try::new(group, farthest as u32, WhenStuck::LeaveOut, work_limit);
    last_try.run(search).map(drop)
}

/// A group of nothing but fixed rooms can only have its links dug in another order, so it gets few tries.
fn most_tries(search: &Search, group: &Group) -> usize {
    if group
        .rooms
        .iter()
        .any(|&room| !search.problem().rooms[room].is_fixed())
    {
        return MOST_TRIES;
    }
    let ends: usize = group
        .rooms
        .iter()
        .map(|&room| search.links.of(room).len())
        .sum();
    // Each link has two ends, so this is four tries for each link after the first.
    MOST_TRIES.min(2 * (ends - 2))
}

/// Whether another try has a fair chance. It has none if ground is scarce, or if two thirds of the tries have failed at
/// the same link.
fn has_hope(search: &Search, failures: &[Failure]) -> bool {
    let repeats = |failure: &Failure| {
        failures
            .iter()
            .filter(|other| other.link.is_some() && other.link == failure.link)
            .count()
    };
    let most = failures.iter().map(repeats).max().unwrap_or(0);
    (most < HOPELESS_REPEATS || 3 * most < 2 * failures.len())
        && !limits::is_ground_scarce(search.problem())
}
