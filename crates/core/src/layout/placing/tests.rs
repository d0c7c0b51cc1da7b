//! What the search promises beyond a sound layout, which the tests of `layout` check.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::outcome::PlacingOutcome;
use super::*;
use crate::chance::{Key, Purpose};
use crate::grid::{Area, Cell, CellSet, Size, Thickness};

const TRACED: Watch = Watch {
    trace: true,
    stop: &|| false,
};

fn rectangle(width: i32, height: i32) -> ShapeChoice {
    let size = Size::new(width, height);
    let figure = Arc::new(RoomFigure::new(size, vec![FigureTile::Floor; size.cells()]));
    ShapeChoice {
        figure,
        weight: 1,
        once: None,
        turns: Turns::Any,
        origin: Cell::default(),
    }
}

fn problem(links: &[[usize; 2]], side: i32, seed: u32) -> Problem {
    let size = Size::new(side, side);
    let key = Key::new(Purpose::Other, seed);
    let mut ground = CellSet::new(size);
    ground.set_area(size.area().grown(-1), true);
    let choices = vec![rectangle(6, 6), rectangle(5, 9), rectangle(7, 8)];
    let room = |number: usize| Room {
        key: key.with(0).with(number as u64),
        shape_key: key.with(1).with(number as u64),
        has_own_seed: false,
        grows: false,
        margin: 0,
        site: AllowedPlace::Anywhere,
        choices: choices.clone(),
    };
    let link = |(number, &rooms): (usize, &[usize; 2])| Link {
        key: key.with(2).with(number as u64),
        rooms,
        width: 1,
        shortest: 0,
        longest: u32::MAX,
        is_tunnel: false,
        crosses: false,
        cells: None,
    };
    Problem {
        key,
        ground,
        floor: CellSet::new(size),
        thickness: Thickness::THIN,
        blank: CellSet::default(),
        rooms: (0..=links.concat().into_iter().max().unwrap())
            .map(room)
            .collect(),
        links: links.iter().enumerate().map(link).collect(),
    }
}

/// Two loops with branches.
fn dungeon() -> Vec<[usize; 2]> {
    let loops = [
        [0, 1],
        [1, 2],
        [2, 3],
        [3, 4],
        [4, 0],
        [2, 5],
        [5, 6],
        [6, 3],
    ];
    let branches = [[0, 7], [7, 8], [7, 9], [5, 10], [10, 11], [11, 12], [4, 13]];
    [&loops[..], &branches].concat()
}

fn lattice(side: usize) -> Vec<[usize; 2]> {
    let across = (0..side * side)
        .filter(|room| room % side > 0)
        .map(|room| [room - 1, room]);
    across
        .chain((side..side * side).map(|room| [room - side, room]))
        .collect()
}

fn solve(problem: &Problem) -> PlacingOutcome {
    place(problem, TRACED).unwrap()
}

fn is_whole(outcome: &PlacingOutcome) -> bool {
    outcome.links.iter().all(Result::is_ok)
}

fn floor(problem: &Problem, outcome: &PlacingOutcome, room: usize) -> Vec<Cell> {
    let Some(placement) = &outcome.rooms[room] else {
        return Vec::new();
    };
    let figure = &problem.rooms[room].choices[placement.choice].figure;
    figure
        .turned(placement.turn)
        .floor
        .cells(placement.corner)
        .collect()
}

fn fix(problem: &mut Problem, room: usize, area: Area) {
    problem.rooms[room].site = AllowedPlace::Fixed(area.origin());
    problem.rooms[room].choices = vec![ShapeChoice {
        turns: Turns::Only(0),
        ..rectangle(area.width(), area.height())
    }];
    problem.floor.set_area(area, true);
    problem.ground.set_area(area, false);
}

#[test]
fn the_events_played_in_order_end_in_the_outcome() {
    for (seed, side) in (0..9).zip([90, 44, 30].into_iter().cycle()) {
        let problem = problem(&lattice(4), side, seed);
        let outcome = solve(&problem);
        let mut rooms = BTreeMap::new();
        let mut links = BTreeMap::new();
        for event in outcome.trace.iter().cloned() {
            match event {
                PlacingEvent::Placed { room, cells } => {
                    assert!(rooms.insert(room, cells).is_none())
                }
                PlacingEvent::Dug { link, cells } => assert!(links.insert(link, cells).is_none()),
                PlacingEvent::Lifted { room } => assert!(rooms.remove(&room).is_some()),
                PlacingEvent::Filled { link } => assert!(links.remove(&link).is_some()),
                PlacingEvent::Try { .. }
                | PlacingEvent::Refused { .. }
                | PlacingEvent::Stuck { .. }
                | PlacingEvent::Straggles { .. } => {}
            }
        }
        for room in 0..problem.rooms.len() {
            assert_eq!(
                rooms.remove(&room).unwrap_or_default(),
                floor(&problem, &outcome, room)
            );
        }
        for (link, passage) in outcome.links.iter().enumerate() {
            assert_eq!(
                links.remove(&link),
                passage.as_ref().ok().map(Passage::kept_cells)
            );
        }
    }
}

#[test]
fn a_lattice_is_laid_out_at_every_width() {
    for width in 1..=5 {
        let mut problem = problem(&lattice(4), 140, width as u32);
        for link in &mut problem.links {
            link.width = width;
        }
        assert!(is_whole(&solve(&problem)), "at width {width}");
    }
}

#[test]
fn loops_reach_rooms_that_are_fixed_where_another_seed_put_them() {
    for seed in 0..10 {
        let other = problem(&lattice(5), 110, seed + 100);
        let placed = solve(&other);
        let mut problem = problem(&lattice(5), 110, seed);
        for room in [1, 12, 23] {
            fix(
                &mut problem,
                room,
                Area::around(floor(&other, &placed, room)),
            );
        }
        assert!(is_whole(&solve(&problem)), "on seed {seed}");
    }
}

#[test]
fn paint_far_away_moves_nothing() {
    for seed in 0..20 {
        let mut problem = problem(&dungeon(), 200, seed);
        let before = solve(&problem);
        problem
            .ground
            .set_area(Area::sized(Cell::new(5, 5), 25, 25), false);
        assert_eq!(solve(&problem).links, before.links);
    }
}

#[test]
fn a_new_leaf_leaves_most_rooms_in_place() {
    let mut stayed = 0;
    for seed in 0..56 {
        let before = solve(&problem(&dungeon(), 90, seed));
        let links = [dungeon(), vec![[seed as usize % 14, 14]]].concat();
        let after = solve(&problem(&links, 90, seed));
        let corner = |room: &Option<RoomPlacement>| room.as_ref().map(|room| room.corner);
        stayed += before
            .rooms
            .iter()
            .zip(&after.rooms)
            .filter(|(a, b)| corner(a) == corner(b))
            .count();
    }
    assert!(stayed > 56 * 14 * 7 / 10, "{stayed} stayed");
}

#[test]
fn seeds_are_compact_near_the_middle_and_differ_by_more_than_a_turn() {
    let mut arrangements = BTreeSet::new();
    let mut doorways = 0;
    for seed in 0..30 {
        let problem = problem(&dungeon(), 200, seed);
        let outcome = solve(&problem);
        let rooms: Vec<Area> = (0..14)
            .map(|room| Area::around(floor(&problem, &outcome, room)))
            .collect();
        assert!(
            rooms
                .iter()
                .all(|room| geometry::distance(room.centre(), Cell::new(100, 100)) < 50)
        );
        // Which room is nearest to each stays the same when all is turned or mirrored.
        let nearest = |room: usize| {
            let others = (0..14).filter(|&other| other != room);
            others.min_by_key(|&other| {
                geometry::distance(rooms[room].centre(), rooms[other].centre())
            })
        };
        arrangements.insert((0..14).map(nearest).collect::<Vec<_>>());
        doorways += outcome
            .links
            .iter()
            .flatten()
            .filter(|passage| passage.length == 1)
            .count();
    }
    assert_eq!(arrangements.len(), 30);
    assert!(doorways > 30 * 15 * 7 / 10, "{doorways} doorways");
}

#[test]
fn shapes_come_by_weight_and_once_only_once() {
    let mut counts = [0; 3];
    for seed in 0..50 {
        let mut problem = problem(&dungeon(), 90, seed);
        for room in &mut problem.rooms {
            room.choices[0].weight = 3;
            room.choices[2].once = Some(0);
        }
        let once_before = counts[2];
        for placement in solve(&problem).rooms.into_iter().flatten() {
            counts[placement.choice] += 1;
        }
        assert!(counts[2] <= once_before + 1);
    }
    assert!(
        (5 * counts[1] / 2..7 * counts[1] / 2).contains(&counts[0]),
        "{counts:?}"
    );
}

#[test]
fn a_map_that_is_too_small_is_told_a_size_that_does() {
    let outcome = solve(&problem(&dungeon(), 24, 1));
    let Some(Err(Broken::MapTooSmall { suggested })) =
        outcome.links.iter().find(|link| link.is_err())
    else {
        panic!("{:?}", outcome.links);
    };
    assert!(is_whole(&solve(&problem(&dungeon(), suggested.width, 1))));
}

#[test]
fn links_that_a_room_has_no_wall_for_are_set_aside_before_the_search() {
    let star: Vec<[usize; 2]> = (1..=6).map(|leaf| [0, leaf]).collect();
    let mut problem = problem(&star, 60, 1);
    problem.rooms[0].choices = vec![rectangle(1, 1)];
    let outcome = solve(&problem);
    assert!(outcome.links[..2].iter().all(Result::is_ok));
    assert_eq!(
        outcome.links[5],
        Err(Broken::NoWallLeft {
            room: 0,
            has_sockets: false,
            widest: None,
        })
    );
    assert!(outcome.rooms.iter().all(Option::is_some));
    assert!(
        !outcome
            .trace
            .iter()
            .any(|event| matches!(event, PlacingEvent::Stuck { .. }))
    );
}

#[test]
fn a_fixed_room_that_is_walled_in_breaks_only_its_own_link() {
    for space in [0, 4] {
        let mut problem = problem(&dungeon(), 90, 1);
        let room = Area::sized(Cell::new(10, 10), 5, 5);
        problem.ground.set_area(room.grown(space + 1), false);
        problem.ground.set_area(room.grown(space), true);
        fix(&mut problem, 13, room);
        let outcome = solve(&problem);
        assert!(outcome.links[..14].iter().all(Result::is_ok));
        assert_eq!(outcome.links[14], Err(Broken::ShutIn { room: 13 }));
    }
}

#[test]
fn only_links_that_must_cross_are_found() {
    assert_eq!(crossing_links(36, &lattice(6)), [0_usize; 0]);
    let three_by_three: Vec<[usize; 2]> = (0..9).map(|link| [link / 3, 3 + link % 3]).collect();
    assert_eq!(crossing_links(6, &three_by_three), [8]);
}
