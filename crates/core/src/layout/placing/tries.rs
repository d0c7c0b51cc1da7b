//! Tries each group until all its links are made, or the work allowed is done.
//!
//! A try that gets stuck takes up a few rooms and goes on. If that does not help, the next starts afresh with another
//! plan. When none succeeds, the one that got farthest is run again and leaves out what it cannot make.

use super::costs;
use super::geometry::gap_between;
use super::graph::Group;
use super::limits;
use super::outcome::PlacingEvent;
use super::plan::Planner;
use super::polish::polish;
use super::rearrange::rearrange;
use super::route::Leeway;
use super::search::{EFFORTS, Search};
use super::spots::Effort;
use super::tighten::tighten;
use crate::chance::Key;

const MOST_TRIES: usize = 200;
/// The work that the tries of a level may take, and what each room adds.
const WORK: u64 = 1_500_000;
const WORK_PER_ROOM: u64 = 25_000;
/// While there is hope they may take this much more for the square of the number of rooms, up to a limit.
const HOPEFUL_WORK: u64 = 12_000;
const MOST_WORK: u64 = 100_000_000;
/// The work after which the last try looks at fewer places.
const LAST_WORK: u64 = 500_000;
/// A plan whose sketch misses an anchored room by more cells is not worth trying.
const WORST_MISS: i64 = 6;

/// How a try that is stuck backs up.
struct Retreat {
    /// It may once, and once more for each so many rooms.
    rooms_per_setback: u64,
    /// How many rooms are taken up at most, and from how far, in spans of the stuck room.
    most_lifted: usize,
    reach: i32,
}

impl Retreat {
    /// A new try of a large group costs far more than mending this one.
    fn for_group(group: &Group) -> Self {
        if group.is_large() {
            Self {
                rooms_per_setback: 10,
                most_lifted: 20,
                reach: 2,
            }
        } else {
            Self {
                rooms_per_setback: 40,
                most_lifted: 8,
                reach: 1,
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WhenStuck {
    Stop,
    /// Also when the work allowed is done, since an earlier try has made every link.
    StopInTime,
    LeaveOut,
}

/// Where a try stopped.
struct Failure {
    /// How many rooms and links between fixed rooms it did not get to.
    left: usize,
    link: Option<usize>,
}

/// None if the watch called it off.
pub fn place_groups(search: &mut Search) -> Option<()> {
    let rooms = &search.problem.rooms;
    let mut groups: Vec<&Group> = search.forest.groups.iter().collect();
    groups.retain(|group| match group.rooms[..] {
        [room] => !rooms[room].is_fixed() && !rooms[room].choices.is_empty(),
        _ => true,
    });
    // Anchored groups come first, and of those that are alike in that, the largest.
    groups.sort_by_cached_key(|group| -(group.rooms.len() as i32));
    groups.sort_by_cached_key(|group| {
        usize::from(!group.rooms.iter().any(|&room| rooms[room].is_anchored()))
    });
    let mut rooms_left: u64 = groups.iter().map(|group| group.rooms.len() as u64).sum();
    let allowed = WORK + WORK_PER_ROOM * rooms_left;
    let hopeful = (allowed + HOPEFUL_WORK * rooms_left * rooms_left).min(MOST_WORK);
    for group in groups {
        let size = group.rooms.len() as u64;
        let [soft, hard] = [allowed, hopeful]
            .map(|work| search.work + work.saturating_sub(search.work) * size / rooms_left);
        rooms_left -= size;
        place_group(search, group, soft, hard)?;
    }
    Some(())
}

/// Tries go on until the `soft` count of work, or the `hard` one while there is hope.
fn place_group(search: &mut Search, group: &Group, soft: u64, hard: u64) -> Option<()> {
    let mut failures: Vec<Failure> = Vec::new();
    let most_tries = most_tries(search, group);
    while failures.len() < most_tries
        && search.work < hard
        && (search.work < soft || has_hope(search, &failures))
    {
        let attempt = failures.len() as u32;
        search.record(|| PlacingEvent::Try {
            number: attempt + 1,
        });
        let Err(failure) = run(search, group, [attempt; 2], WhenStuck::Stop, hard)? else {
            polish(search, group)?;
            return rearrange(search, group, attempt, |search, again, last_work| {
                let outcome = run(
                    search,
                    group,
                    [again, attempt],
                    WhenStuck::StopInTime,
                    last_work,
                )?;
                Some(outcome.is_ok())
            });
        };
        failures.push(failure);
        search.take_up_group(group);
    }
    let farthest = (0..failures.len())
        .min_by_key(|&attempt| failures[attempt].left)
        .unwrap_or(0);
    search.record(|| PlacingEvent::Try {
        number: failures.len() as u32 + 1,
    });
    let last_work = search.work + LAST_WORK + WORK_PER_ROOM / 2 * group.rooms.len() as u64;
    run(
        search,
        group,
        [farthest as u32; 2],
        WhenStuck::LeaveOut,
        last_work,
    )
    .map(drop)
}

/// Fixed rooms can only have their links dug in another order.
fn most_tries(search: &Search, group: &Group) -> usize {
    if group
        .rooms
        .iter()
        .any(|&room| !search.problem.rooms[room].is_fixed())
    {
        return MOST_TRIES;
    }
    let ends: usize = group
        .rooms
        .iter()
        .map(|&room| search.graph.neighbours[room].len())
        .sum();
    MOST_TRIES.min(2 * (ends - 2))
}

/// There is none if ground is scarce, or most tries have failed at one link.
fn has_hope(search: &Search, failures: &[Failure]) -> bool {
    let repeats = |failure: &Failure| {
        failures
            .iter()
            .filter(|other| other.link.is_some() && other.link == failure.link)
            .count()
    };
    let most = failures.iter().map(repeats).max().unwrap_or(0);
    (most < 4 || 3 * most < 2 * failures.len()) && !limits::is_ground_scarce(search.problem)
}

/// One try, with the shapes of that or an earlier one. None if the watch called it off.
fn run(
    search: &mut Search,
    group: &Group,
    [attempt, shapes_of]: [u32; 2],
    when_stuck: WhenStuck,
    last_work: u64,
) -> Option<Result<(), Failure>> {
    if (search.watch.is_stale)() {
        return None;
    }
    let planner = Planner {
        board: &search.board,
        graph: search.graph,
        forest: search.forest,
        group,
        attempt,
        shapes_of,
    };
    search.plan = planner.plan(&mut search.work);
    if search.plan.miss > WORST_MISS && when_stuck != WhenStuck::LeaveOut {
        return Some(Err(Failure {
            left: usize::MAX,
            link: None,
        }));
    }
    if let Err(failure) = link_fixed_rooms(search, group, when_stuck)? {
        return Some(Err(failure));
    }

    let mut waiting: Vec<usize> = search.plan.order.iter().rev().copied().collect();
    let mut placed = Vec::new();
    let mut setbacks = 0;
    let retreat = Retreat::for_group(group);
    let most_setbacks = 1 + waiting.len() as u64 / retreat.rooms_per_setback;
    while let Some(room) = waiting.pop() {
        if (search.watch.is_stale)() {
            return None;
        }
        if search.work > last_work && when_stuck == WhenStuck::StopInTime {
            return Some(Err(Failure {
                left: waiting.len() + 1,
                link: None,
            }));
        }
        let key = search.problem.rooms[room]
            .key
            .with(attempt.into())
            .with(setbacks);
        let is_hurried = search.work > last_work && when_stuck == WhenStuck::LeaveOut;
        let efforts = if is_hurried {
            &EFFORTS[..1]
        } else if group.is_large() && attempt == 0 && when_stuck == WhenStuck::Stop {
            &EFFORTS[..2]
        } else {
            &EFFORTS[..]
        };
        if search.place_room(room, key, efforts, costs::WALLS_IN / 2) {
            placed.push(room);
            let is_sketched = |&room: &usize| search.plan.targets[room].is_some();
            if !is_hurried && is_sketched(&room) && !waiting.iter().rev().any(is_sketched) {
                tighten(search, &placed);
            }
            continue;
        }
        let link = search.due_links(room).pop();
        if let Some(link) = link {
            search.record(|| PlacingEvent::Stuck { link });
        }
        if setbacks < most_setbacks && search.work < last_work {
            setbacks += 1;
            back_up(search, &retreat, room, &mut placed, &mut waiting);
        } else if when_stuck != WhenStuck::LeaveOut {
            return Some(Err(Failure {
                left: waiting.len() + 1,
                link,
            }));
        } else {
            place_anyhow(search, room, key, efforts);
        }
    }
    Some(Ok(()))
}

/// Digs the links between fixed rooms, the shortest first. Later tries shuffle them.
fn link_fixed_rooms(
    search: &mut Search,
    group: &Group,
    when_stuck: WhenStuck,
) -> Option<Result<(), Failure>> {
    let standing = group
        .rooms
        .iter()
        .filter(|&&room| search.board.stands[room].is_some());
    let mut links: Vec<usize> = standing.flat_map(|&room| search.due_links(room)).collect();
    let attempt = u64::from(search.plan.attempt);
    links.sort_unstable();
    links.dedup();
    links.sort_by_cached_key(|&link| {
        let wanted = &search.problem.links[link];
        let [from, to] = wanted.rooms.map(|room| search.board.stand(room).bounds());
        gap_between(from, to) as usize + wanted.key.with(attempt).below(1 + 8 * attempt) as usize
    });
    let map = search.problem.ground.size();

    for (place, &link) in links.iter().enumerate() {
        if (search.watch.is_stale)() {
            return None;
        }
        let detours = [30, 4 * (map.width + map.height)];
        if detours
            .into_iter()
            .any(|detour| link_standing_rooms(search, link, detour))
        {
            continue;
        }
        search.record(|| PlacingEvent::Stuck { link });
        if when_stuck != WhenStuck::LeaveOut {
            return Some(Err(Failure {
                left: search.plan.order.len() + links.len() - place,
                link: Some(link),
            }));
        }
        search.is_dropped[link] = true;
    }
    Some(Ok(()))
}

fn link_standing_rooms(search: &mut Search, link: usize, detour: i32) -> bool {
    let mut found = Vec::new();
    for keeps_off in [false, true] {
        let Some(corridor) = search.route(
            link,
            Leeway {
                detour,
                too_costly: i32::MAX,
                keeps_off,
            },
        ) else {
            break;
        };
        search.board.dig(link, corridor.clone());
        let worries = search.worries(corridor.bounds());
        search.board.fill(link);
        let (worry, shut_in) = search.added_worry(&worries);
        found.push((corridor.cost + worry, corridor));
        if shut_in.is_none() {
            break;
        }
    }
    let Some((_, corridor)) = found.into_iter().min_by_key(|&(cost, _)| cost) else {
        return false;
    };
    search.dig(link, corridor);
    true
}

/// Takes up the latest rooms near those that a stuck room is linked to, as long as no later room hangs on them. They
/// are placed again after it, unless it needs them.
fn back_up(
    search: &mut Search,
    retreat: &Retreat,
    stuck: usize,
    placed: &mut Vec<usize>,
    waiting: &mut Vec<usize>,
) {
    let ends: Vec<usize> = search
        .due_links(stuck)
        .iter()
        .map(|&link| search.problem.links[link].other(stuck))
        .collect();
    let reach = retreat.reach * search.span(stuck);
    let near: Vec<_> = ends
        .iter()
        .map(|&room| search.board.stand(room).bounds().grown(reach))
        .collect();
    let mut is_kept = vec![false; search.problem.rooms.len()];
    let mut lifted = Vec::new();
    for &room in placed.iter().rev() {
        let neighbours = &search.graph.neighbours[room];
        let corridors = neighbours
            .iter()
            .filter_map(|next| search.board.corridors[next.link].as_ref());
        let mut areas = corridors
            .flat_map(|corridor| corridor.areas.iter().copied())
            .chain([search.board.stand(room).bounds()]);
        let is_near = areas.any(|area| near.iter().any(|near| near.overlaps(area)));
        if lifted.len() < retreat.most_lifted
            && is_near
            && !neighbours.iter().any(|next| is_kept[next.room])
        {
            lifted.push(room);
        } else {
            is_kept[room] = true;
        }
    }
    placed.retain(|&room| is_kept[room]);
    for &room in &lifted {
        search.take_up(room);
    }
    let needed = lifted
        .iter()
        .position(|room| ends.contains(room))
        .unwrap_or(lifted.len());
    lifted.insert(needed, stuck);
    waiting.extend(lifted);
}

/// Places a room with as many of its links as can be made, and gives up the rest.
fn place_anyhow(search: &mut Search, room: usize, key: Key, efforts: &[Effort]) {
    let links = search.due_links(room);
    for &link in &links {
        search.is_dropped[link] = true;
    }
    let efforts = &efforts[..efforts.len().min(2)];
    let is_linked = links.iter().take(3).any(|&link| {
        search.is_dropped[link] = false;
        search.is_dropped[link] = !search.place_room(room, key, efforts, i32::MAX);
        !search.is_dropped[link]
    });
    let map = search.problem.ground.size();
    let anywhere = Effort {
        scattered: 1000,
        radius: 2 * map.width.max(map.height) / search.span(room),
        ..EFFORTS[2]
    };
    if !is_linked && !search.place_room(room, key, &[EFFORTS[1], anywhere], i32::MAX) {
        for neighbour in &search.graph.neighbours[room] {
            search.is_dropped[neighbour.link] = true;
        }
        return;
    }
    for link in links {
        if search.is_dropped[link] {
            search.is_dropped[link] =
                !link_standing_rooms(search, link, EFFORTS[2].detour * search.span(room));
        }
    }
}
