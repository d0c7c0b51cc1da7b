//! One try at a group: a plan is made, the links between fixed rooms are dug, and the floating rooms are placed in the
//! plan's order. Begin reading at [`Try::run`].

use super::costs;
use super::effort::Effort;
use super::fit::place_room;
use super::geometry::gap_between;
use super::graph::Group;
use super::hindrance::Hindrances;
use super::outcome::PlacingEvent;
use super::plan::Planner;
use super::retreat::Retreat;
use super::route::{Leeway, route};
use super::search::Search;
use super::tighten::tighten;
use crate::chance::Key;

/// A link between fixed rooms is first looked for with a detour of this many cells, which keeps the wave small.
const SHORT_DETOUR: i32 = 30;
/// Each try adds up to this many more cells by chance to the lengths by which the links between fixed rooms are ordered.
const SHUFFLE_PER_TRY: u64 = 8;
/// A room that cannot have all its links is tried with just one of them, for at most this many links.
const SINGLE_LINKS_TRIED: usize = 3;

/// What a try does at a room that finds no place, once it may not back up any more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhenStuck {
    /// The try fails, and another follows.
    Stop,
    /// The try fails, and it also fails as soon as its work is used up, since an earlier try has made every link.
    StopAtWorkLimit,
    /// The try gives up links and goes on, because it is the last.
    LeaveOut,
}

/// Where a try stopped.
pub struct Failure {
    /// How many floating rooms, and links between fixed rooms, the try did not get to. It is `usize::MAX` if the
    /// try never began to place, which ranks it last when the farthest try is chosen.
    pub left: usize,
    /// The link at which the try was stuck, if a link is to blame.
    pub link: Option<usize>,
}

pub struct Try<'g> {
    pub group: &'g Group,
    /// The try's number, from 0. It goes into the keys of the try's draws, so that each try goes another way.
    pub attempt: u32,
    /// The number of the try whose shapes the rooms get.
    pub shapes_of: u32,
    pub when_stuck: WhenStuck,
    /// The count of work from which the try no longer backs up.
    pub work_limit: u64,
    /// The most cells beyond its best length that a bent corridor may have, unless it leads to an anchored room.
    pub most_spare_cells: i32,
}

impl<'g> Try<'g> {
    /// A try with shapes of its own, whose corridors may be of any length.
    pub fn new(group: &'g Group, attempt: u32, when_stuck: WhenStuck, work_limit: u64) -> Self {
        Self {
            group,
            attempt,
            shapes_of: attempt,
            when_stuck,
            work_limit,
            most_spare_cells: i32::MAX,
        }
    }

    /// A try that fails leaves on the board what it has placed. Returns None if the caller called the search off.
    pub fn run(&self, search: &mut Search) -> Option<Result<(), Failure>> {
        search.journal.unless_stopped()?;
        let planner = Planner {
            board: &search.board,
            graph: search.links.graph(),
            forest: search.links.forest(),
            group: self.group,
            attempt: self.attempt,
            shapes_of: self.shapes_of,
            most_spare_cells: self.most_spare_cells,
        };
        search.plan = planner.plan(&mut search.work);
        if !search.plan.reaches_anchors() && self.when_stuck != WhenStuck::LeaveOut {
            return Some(Err(Failure {
                left: usize::MAX,
                link: None,
            }));
        }
        match self.link_fixed_rooms(search)? {
            Ok(()) => self.place_floating_rooms(search),
            failed => Some(failed),
        }
    }

    /// Digs the links between fixed rooms, the shortest first. Later tries shuffle that order more and more.
    fn link_fixed_rooms(&self, search: &mut Search) -> Option<Result<(), Failure>> {
        let board = &search.board;
        let fixed = self
            .group
            .rooms
            .iter()
            .filter(|&&room| board.is_placed(room));
        let mut links: Vec<usize> = fixed
            .flat_map(|&room| search.links.due(board, room))
            .collect();
        links.sort_unstable();
        links.dedup();
        let attempt = u64::from(self.attempt);
        links.sort_by_key(|&link| {
            let [from, to] = board.ends(link).map(|end| end.bounds());
            let key = board.problem.links[link].key.with(attempt);
            gap_between(from, to) as u64 + key.below(1 + SHUFFLE_PER_TRY * attempt)
        });
        let map = search.problem().ground.size();
        let long_detour = 4 * (map.width + map.height);

        for (done, &link) in links.iter().enumerate() {
            search.journal.unless_stopped()?;
            if link_placed_rooms(search, link, SHORT_DETOUR)
                || link_placed_rooms(search, link, long_detour)
            {
                continue;
            }
            search.journal.record(|| PlacingEvent::Stuck { link });
            if self.when_stuck != WhenStuck::LeaveOut {
                let left = search.plan.order().len() + links.len() - done;
                return Some(Err(Failure {
                    left,
                    link: Some(link),
                }));
            }
            search.links.set_given_up(link, true);
        }
        Some(Ok(()))
    }

    fn place_floating_rooms(&self, search: &mut Search) -> Option<Result<(), Failure>> {
        // The next room is the last in this list, so that backing up can push rooms back onto it.
        let mut waiting: Vec<usize> = search.plan.order().iter().rev().copied().collect();
        let mut placed = Vec::new();
        let mut setbacks = 0;
        let retreat = Retreat::for_group(self.group);
        // Thick walls shut a room in sooner, and backing up once more is cheaper than the tries that it saves.
        let for_thick_walls = u64::from(search.board.thickness().is_thick());
        let most_setbacks = retreat.most_setbacks(waiting.len()) + for_thick_walls;
        while let Some(room) = waiting.pop() {
            search.journal.unless_stopped()?;
            let left = waiting.len() + 1;
            let is_late = search.work.done() > self.work_limit;
            if is_late && self.when_stuck == WhenStuck::StopAtWorkLimit {
                return Some(Err(Failure { left, link: None }));
            }
            let is_hurried = is_late && self.when_stuck == WhenStuck::LeaveOut;
            let efforts = self.efforts(is_hurried);
            let key = search.problem().rooms[room]
                .key
                .with(self.attempt.into())
                .with(setbacks);
            if place_room(search, room, key, efforts, costs::FATAL_HINDRANCE) {
                placed.push(room);
                // The sketched rooms slide together after the last of them, before other rooms fill the gaps.
                let is_sketched = |&room: &usize| search.plan.target(room).is_some();
                if !is_hurried && is_sketched(&room) && !waiting.iter().rev().any(is_sketched) {
                    tighten(search, &placed);
                }
                continue;
            }
            let link = search.links.due(&search.board, room).pop();
            if let Some(link) = link {
                search.journal.record(|| PlacingEvent::Stuck { link });
            }
            if setbacks < most_setbacks && search.work.done() < self.work_limit {
                setbacks += 1;
                retreat.back_up(search, room, &mut placed, &mut waiting);
            } else if self.when_stuck == WhenStuck::LeaveOut {
                place_anyhow(search, room, key, efforts);
            } else {
                return Some(Err(Failure { left, link }));
            }
        }
        Some(Ok(()))
    }

    /// The efforts that a room may use, from the narrowest.
    fn efforts(&self, is_hurried: bool) -> &'static [Effort] {
        if is_hurried {
            &[Effort::NEAR]
        } else if self.group.is_large() && self.attempt == 0 && self.when_stuck == WhenStuck::Stop {
            &[Effort::NEAR, Effort::WIDER]
        } else {
            &[Effort::NEAR, Effort::WIDER, Effort::WIDEST]
        }
    }
}

/// Digs a link whose rooms are both placed, and returns whether it could. If the shortest corridor would shut a room
/// in, one that keeps off the rooms is looked for too, and the cheaper of the two is dug.
fn link_placed_rooms(search: &mut Search, link: usize, detour: i32) -> bool {
    let mut found = Vec::new();
    for keeps_off in [false, true] {
        let leeway = Leeway {
            detour,
            too_costly: i32::MAX,
            keeps_off,
        };
        let Some(corridor) = route(search, link, leeway) else {
            break;
        };
        search.board.dig(link, corridor.clone());
        let hindrances = Hindrances::near(search, corridor.bounds());
        search.board.fill(link);
        let added = hindrances.added(search);
        found.push((corridor.cost + added.cost, corridor));
        if added.shut_in.is_none() {
            break;
        }
    }
    let Some((_, corridor)) = found.into_iter().min_by_key(|&(cost, _)| cost) else {
        return false;
    };
    search.dig(link, corridor);
    true
}

/// Places a room with as many of its links as can be made, and gives up the rest. The room is placed by one link, or
/// failing that by none, and its other links are then dug from wherever it is.
fn place_anyhow(search: &mut Search, room: usize, key: Key, efforts: &[Effort]) {
    let links = search.links.due(&search.board, room);
    for &link in &links {
        search.links.set_given_up(link, true);
    }
    // Only the two narrowest efforts are used for each single link. The whole map is searched once, below.
    let efforts = &efforts[..efforts.len().min(2)];
    let is_linked = links.iter().take(SINGLE_LINKS_TRIED).any(|&link| {
        search.links.set_given_up(link, false);
        let is_placed = place_room(search, room, key, efforts, i32::MAX);
        search.links.set_given_up(link, !is_placed);
        is_placed
    });
    let map = search.problem().ground.size();
    let span = search.plan.span(room);
    let whole_map = Effort::whole_map(map.width.max(map.height), span);
    if !is_linked && !place_room(search, room, key, &[Effort::WIDER, whole_map], i32::MAX) {
        for neighbour in search.links.of(room) {
            search.links.set_given_up(neighbour.link, true);
        }
        return;
    }
    for link in links {
        if search.links.is_given_up(link) {
            let is_made = link_placed_rooms(search, link, Effort::WIDEST.detour * span);
            search.links.set_given_up(link, !is_made);
        }
    }
}
