//! Puts rooms to the filters of an `Any`, one filter after another, so that the one which leaves nothing can be named.

use super::{LinkGraph, Standing};
use crate::chance::Key;
use crate::layout::Barrier;
use crate::level::{Any, Filter, Pick, RoomIndex};

/// The rooms that an `Any` could choose, with those that it prefers first, or else the filter that left none.
pub type RoomChoice = Result<Vec<RoomIndex>, Filter>;

/// All that one choice is made from.
pub struct Chooser<'a> {
    pub graph: &'a LinkGraph,
    /// The hash of each room's id. A room's rank hangs on that and not on its place, so one more room seldom changes a
    /// choice.
    pub room_keys: &'a [Key],
    /// The rooms that are joined, and in the right copy of a pattern.
    pub rooms: Vec<usize>,
    /// Whether a room answers to a name.
    pub answers: &'a dyn Fn(usize, &str) -> bool,
    /// Whether the chosen room gets one more link.
    pub adds_a_link: bool,
}

impl Chooser<'_> {
    /// `serves` is the last filter, and `key` the choice's own.
    pub fn choose(self, any: &Any, serves: &dyn Fn(usize) -> bool, key: Key) -> RoomChoice {
        let Self { graph, answers, .. } = self;
        let mut rooms = self.rooms;
        let mut keep = |filter: Filter, passes: &dyn Fn(usize) -> bool| {
            rooms.retain(|&room| passes(room));
            if rooms.is_empty() {
                Err(filter)
            } else {
                Ok(())
            }
        };
        let needs_standings =
            any.main_path.is_some() || any.far.is_some() || any.pick != Pick::Random;
        let standings = if needs_standings {
            graph.standings()
        } else {
            Vec::new()
        };

        keep(Filter::Joined, &|_| true)?;
        if !any.named.is_empty() {
            keep(Filter::Named, &|room| {
                any.named.iter().any(|name| answers(room, name))
            })?;
        }
        keep(Filter::Not, &|room| {
            !any.not.iter().any(|name| answers(room, name))
        })?;
        match any.dead_end {
            Some(true) => keep(Filter::DeadEnd, &|room| graph.link_count(room) == 1)?,
            Some(false) => keep(Filter::DeadEnd, &|room| graph.link_count(room) > 1)?,
            None => {}
        }
        if let Some(wanted) = any.main_path {
            keep(Filter::MainPath, &|room| {
                standings[room].is_on_main_path == wanted
            })?;
        }
        if let Some((least, most)) = any.far {
            let farthest = standings.iter().filter_map(|it| it.hops).max();
            let farthest = u64::from(farthest.unwrap_or(0).max(1));
            let allowed = u64::from(least.0) * farthest..=u64::from(most.0) * farthest;
            let is_allowed = |hops: u32| allowed.contains(&(1000 * u64::from(hops)));
            keep(Filter::Far, &|room| {
                standings[room].hops.is_some_and(is_allowed)
            })?;
        }
        if let Some(lock) = &any.before {
            let before = reach_without(graph, lock);
            keep(Filter::Before, &|room| before[room])?;
        }
        if let Some(lock) = &any.behind {
            let (before, all) = (
                reach_without(graph, lock),
                graph.reach(graph.start, |_| true),
            );
            keep(Filter::Behind, &|room| all[room] && !before[room])?;
        }
        let usual = self.adds_a_link.then_some(Any::USUAL_MOST_LINKS);
        if let Some(most) = any.most_links.or(usual) {
            let added = usize::from(self.adds_a_link);
            keep(Filter::MostLinks, &|room| {
                graph.link_count(room) + added <= most as usize
            })?;
        }
        keep(Filter::Serves, serves)?;

        rooms.sort_by_cached_key(|&room| {
            let distance = distance_from_best(any.pick, &standings, room);
            (distance, key.with(self.room_keys[room].0))
        });
        Ok(rooms.into_iter().map(RoomIndex::new).collect())
    }
}

/// The rooms that can be reached from the start without passing a lock that asks for this key.
fn reach_without(graph: &LinkGraph, key: &str) -> Vec<bool> {
    let lock = graph.key(key).map(Barrier::Key);
    graph.reach(graph.start, |way| {
        lock.is_none_or(|lock| !graph.ways()[way].barriers.contains(&lock))
    })
}

/// A room that no way leads to comes last, whichever end is wanted.
fn distance_from_best(pick: Pick, standings: &[Standing], room: usize) -> u32 {
    match pick {
        Pick::Random => 0,
        Pick::Nearest => standings[room].hops.unwrap_or(u32::MAX),
        Pick::Farthest => standings[room]
            .hops
            .map_or(u32::MAX, |hops| u32::MAX - 1 - hops),
    }
}
