//! Takes the slack out of rooms that were placed by a sketch, which spaces them generously. The room at one end of a
//! long link slides towards the other end. It takes along the rooms that it is joined to by doorways and those that it
//! pushes, and the links from that cluster to the other rooms are dug again.

use std::cmp::Reverse;

use super::corridor::Corridor;
use super::costs;
use super::geometry::{ahead, minus, plus, shifted};
use super::hindrance::Hindrances;
use super::outcome::PlacingEvent;
use super::placed_body::PlacedBody;
use super::route::{Leeway, route};
use super::search::Search;
use super::work::{Charge, allowance};
use crate::grid::{Area, Cell, Side};

/// One slide can make way for another, so the links are gone through up to this many times.
const PASSES: usize = 3;
/// The most rooms that slide together.
const MOST_SLIDING: usize = 30;

/// Rooms that slide together.
struct Cluster {
    rooms: Vec<usize>,
    /// The links among the cluster's rooms, whose corridors move with them.
    inner: Vec<usize>,
    /// The links to other rooms, which are dug again.
    outer: Vec<usize>,
}

/// Shortens the costly links of these rooms, the costliest first.
pub fn tighten(search: &mut Search, rooms: &[usize]) {
    let mut links = made_links_of(search, rooms);
    let work_limit = search.work.done() + allowance::TIGHTENING;
    for _ in 0..PASSES {
        let mut has_gained = false;
        links.sort_by_key(|&link| Reverse(cost(search, link)));
        for &link in &links {
            if cost(search, link) > costs::WORTH_SLIDING && search.work.done() < work_limit {
                has_gained |= shorten(search, link);
            }
        }
        if !has_gained {
            break;
        }
    }
}

fn cost(search: &Search, link: usize) -> i32 {
    search
        .board
        .corridor(link)
        .map_or(0, |corridor| corridor.cost)
}

/// How far a link's other mouth lies from its mouth at `room`, measured towards `side`.
fn reach(search: &Search, link: usize, room: usize, side: Side) -> i32 {
    let wanted = &search.problem().links[link];
    let Some(corridor) = search.board.corridor(link) else {
        return 0;
    };
    let mouth = |room| {
        search
            .board
            .placed(room)
            .on_map(corridor.openings[wanted.end_at(room)].line)
            .origin()
    };
    let apart = minus(mouth(wanted.other(room)), mouth(room));
    let (dx, dy) = side.delta();
    apart.x * dx + apart.y * dy
}

/// Slides each end of a link towards the other in each direction that helps. Returns whether any slide was kept.
fn shorten(search: &mut Search, link: usize) -> bool {
    let mut has_gained = false;
    for side in Side::ALL {
        for room in search.problem().links[link].rooms {
            let wanted = reach(search, link, room, side);
            if wanted <= 0 {
                continue;
            }
            let Some(cluster) = cluster(search, link, room, side) else {
                continue;
            };
            let steps = best_steps(search, &cluster, side, wanted);
            has_gained |= steps > 0 && slide(search, &cluster, side, steps);
        }
    }
    // A corridor that still winds is dug again with no room moving, since its way may have become free.
    let is_winding = search
        .board
        .corridor(link)
        .is_some_and(|corridor| corridor.areas.len() > 4);
    let alone = Cluster {
        rooms: Vec::new(),
        inner: Vec::new(),
        outer: vec![link],
    };
    has_gained | (is_winding && slide(search, &alone, Side::Up, 0))
}

/// Finds all the rooms that must move if `start` moves a step. Returns None if those are too many, or include a fixed
/// room or the link's other end.
fn cluster(search: &mut Search, link: usize, start: usize, side: Side) -> Option<Cluster> {
    let goal = search.problem().links[link].other(start);
    let mut rooms = vec![start];
    let mut next = 0;
    while let Some(&room) = rooms.get(next) {
        next += 1;
        search.work.charge(Charge::ClusterRoom);
        search.work.charge(Charge::RoomScan {
            rooms: search.problem().rooms.len(),
        });
        let placement = search.board.placed(room);
        let is_pushed = |&other: &usize| {
            let theirs = search.board.placed(other);
            let corner = minus(ahead(placement.corner, side, 1), theirs.corner);
            theirs
                .body
                .floor_bits
                .has_any_of(&placement.body.halo, corner)
        };
        let tight = search
            .links
            .made(&search.board, room)
            .filter(|&link| cost(search, link) <= costs::TIGHT);
        let joined = tight.map(|link| search.problem().links[link].other(room));
        for other in joined.chain(
            search
                .board
                .rooms_near(
                    placement
                        .bounds()
                        .grown(1 + search.board.thickness().most()),
                )
                .filter(is_pushed),
        ) {
            if !rooms.contains(&other) {
                rooms.push(other);
            }
        }
        let is_movable =
            !search.problem().rooms[room].is_fixed() && search.plan.choice(room).is_some();
        if rooms.contains(&goal) || rooms.len() > MOST_SLIDING || !is_movable {
            return None;
        }
    }
    let links = made_links_of(search, &rooms);
    let is_inner = |&link: &usize| {
        search.problem().links[link]
            .rooms
            .iter()
            .all(|room| rooms.contains(room))
    };
    let (inner, outer) = links.into_iter().partition(is_inner);
    Some(Cluster {
        rooms,
        inner,
        outer,
    })
}

/// The number of steps after which a cluster's outer links would be shortest, if nothing were in the way.
fn best_steps(search: &Search, cluster: &Cluster, side: Side, most: i32) -> i32 {
    let reach_of = |&link: &usize| {
        let [from, to] = search.problem().links[link].rooms;
        let is_from_inside = cluster.rooms.contains(&from);
        reach(search, link, if is_from_inside { from } else { to }, side)
    };
    let reaches: Vec<i32> = cluster.outer.iter().map(reach_of).collect();
    let length = |steps: i32| {
        reaches
            .iter()
            .map(|reach| (reach - steps).abs())
            .sum::<i32>()
    };
    (0..=most).min_by_key(|&steps| length(steps)).unwrap_or(0)
}

/// Slides a cluster as far as it can go, up to `most` steps. The slide is kept only if the cluster's links then cost
/// less. Returns whether it was kept.
fn slide(search: &mut Search, cluster: &Cluster, side: Side, most: i32) -> bool {
    let placements: Vec<(usize, PlacedBody)> = cluster
        .rooms
        .iter()
        .map(|&room| (room, search.board.placed(room)))
        .collect();
    let links = || cluster.inner.iter().chain(&cluster.outer).copied();
    let corridors: Vec<(usize, Corridor)> = links()
        .filter_map(|link| Some((link, search.board.fill(link)?)))
        .collect();
    let (inner, outer) = corridors.split_at(cluster.inner.len());
    for &room in &cluster.rooms {
        search.board.lift(room);
    }

    let offset = |steps: i32| ahead(Cell::default(), side, steps);
    let fits = |&steps: &i32| has_space(search, &placements, inner, offset(steps));
    let steps = (1..=most).take_while(fits).last().unwrap_or(0);
    search.work.charge(Charge::Slide {
        rooms: placements.len(),
        steps: steps as usize,
    });

    // The slide is first tried out, because the new corridors must leave the unmade links no worse off.
    let mut hindrances = None;
    if steps > 0 || most == 0 {
        for &(room, placement) in &placements {
            search.board.put(room, moved(placement, offset(steps)));
        }
        if let Some(dug) = dig_again(search, inner, outer, offset(steps)) {
            let changed = cluster
                .rooms
                .iter()
                .map(|&room| search.board.placed(room).bounds())
                .fold(dug, Area::union);
            hindrances = Some(Hindrances::near(search, changed));
        }
    }

    // Everything is put back as it was, since the hindrances are measured against that.
    let new_placements: Vec<_> = cluster
        .rooms
        .iter()
        .filter_map(|&room| Some((room, search.board.placement(room)?)))
        .collect();
    let new_corridors: Vec<_> = links()
        .filter_map(|link| Some((link, search.board.fill(link)?)))
        .collect();
    for &room in &cluster.rooms {
        search.board.lift(room);
    }
    for (room, placement) in placements {
        search.board.put(room, placement);
    }
    for (link, corridor) in corridors {
        search.board.dig(link, corridor);
    }
    if hindrances.is_none_or(|hindrances| hindrances.added(search).cost > 0) {
        return false;
    }

    for link in links() {
        search.board.fill(link);
        search.journal.record(|| PlacingEvent::Filled { link });
    }
    for &room in &cluster.rooms {
        search.take_up(room);
        search.journal.reason_mut(room).moved = true;
    }
    for (room, placement) in new_placements {
        search.put(room, placement);
    }
    for (link, corridor) in new_corridors {
        search.dig(link, corridor);
    }
    true
}

fn moved(placement: PlacedBody<'_>, offset: Cell) -> PlacedBody<'_> {
    PlacedBody {
        corner: plus(placement.corner, offset),
        ..placement
    }
}

/// Whether rooms that have been lifted, and the corridors among them, fit at an offset from where they were.
fn has_space<'a>(
    search: &Search<'a>,
    placements: &[(usize, PlacedBody<'a>)],
    corridors: &[(usize, Corridor<'a>)],
    offset: Cell,
) -> bool {
    let board = &search.board;
    let room_fits =
        |&(room, placement): &(usize, PlacedBody<'a>)| board.fits(room, &moved(placement, offset));
    let is_free = |area: Area| {
        board.ground().has_all(area) && !board.floor().has_any(board.thickness().around(area))
    };
    let mut areas = corridors.iter().flat_map(|(_, corridor)| &corridor.areas);
    placements.iter().all(room_fits) && areas.all(|&area| is_free(shifted(area, offset)))
}

/// Digs the links of a cluster that has moved, and returns the area that the outer ones span. Returns None unless they
/// cost less in all than they did.
fn dig_again<'a>(
    search: &mut Search<'a>,
    inner: &[(usize, Corridor<'a>)],
    outer: &[(usize, Corridor<'a>)],
    offset: Cell,
) -> Option<Area> {
    for (link, corridor) in inner {
        let mut ends = search.problem().links[*link]
            .rooms
            .into_iter()
            .zip(corridor.openings);
        if !ends.all(|(room, opening)| search.board.is_clear_behind(room, opening)) {
            return None;
        }
        let areas = corridor
            .areas
            .iter()
            .map(|&area| shifted(area, offset))
            .collect();
        search.board.dig(*link, Corridor { areas, ..*corridor });
    }
    // Each link may spend what the links before it have saved, and a little more in the hope that later links will save
    // that too.
    let mut saved = 0;
    let mut dug = Area::default();
    let mut outer: Vec<&(usize, Corridor)> = outer.iter().collect();
    outer.sort_by_key(|(_, corridor)| corridor.cost);
    for (place, (link, old)) in outer.iter().enumerate() {
        let hope = if place + 1 < outer.len() {
            costs::CELL * (2 + (offset.x + offset.y).abs())
        } else {
            0
        };
        let too_costly = old.cost + saved + hope;
        let corridor = route(
            search,
            *link,
            Leeway {
                detour: too_costly / costs::CELL,
                too_costly,
                keeps_off: false,
            },
        )?;
        saved += old.cost - corridor.cost;
        dug = dug.union(corridor.bounds());
        search.board.dig(*link, corridor);
    }
    Some(dug)
}

/// The links that have been dug to any of these rooms, each once and in order.
fn made_links_of(search: &Search, rooms: &[usize]) -> Vec<usize> {
    let links = rooms
        .iter()
        .flat_map(|&room| search.links.made(&search.board, room));
    let mut links: Vec<usize> = links.collect();
    links.sort_unstable();
    links.dedup();
    links
}
