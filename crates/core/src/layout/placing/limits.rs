//! Why links cannot be made: what is known before the search, and what is likeliest after it.

use super::board::Board;
use super::geometry::{gap_between, minus};
use super::given::Settled;
use super::outcome::Broken;
use super::placed_body::PlacedBody;
use super::problem::{AllowedPlace, Link, Problem, Room};
use super::route;
use crate::grid::Size;

/// A suggested map has this much ground, which the search is sure to manage with. It is in hundredths of what the rooms
/// and their walls cover.
const AMPLE: i64 = 450;
/// With less ground than this, in the same unit, the search may well fail. It then stops trying sooner, and blames the
/// map's size.
const SCARCE: i64 = 260;
/// A suggested map has sides of at least this many hundredths of the present ones, even if the ground seems ample.
const LEAST_GROWTH: i64 = 125;

/// Breaks the links that no search could make, so that no try is spent on them.
pub fn set_aside(board: &Board, settled: &mut Settled) {
    let problem = board.problem;
    let faults: Vec<Option<Broken>> = (0..problem.rooms.len())
        .map(|room| room_fault(board, room))
        .collect();
    let mut widths = vec![Vec::new(); problem.rooms.len()];
    for (link, result) in problem.links.iter().zip(settled) {
        if result.is_some() {
            continue;
        }
        let fault = link.rooms.iter().find_map(|&room| faults[room].clone());
        let fault = fault
            .or(link.crosses.then_some(Broken::Crossing))
            .or_else(|| {
                link.rooms
                    .iter()
                    .find_map(|&room| lacks_wall(board, room, &widths[room], link.width))
            })
            .or_else(|| length_fault(board, link));
        match fault {
            Some(fault) => *result = Some(Err(fault)),
            None => {
                for room in link.rooms {
                    widths[room].push(link.width);
                }
            }
        }
    }
}

/// The reason why a room can go nowhere, if there is one.
fn room_fault(board: &Board, room: usize) -> Option<Broken> {
    let wanted = &board.problem.rooms[room];
    if wanted.choices.is_empty() {
        return Some(Broken::RoomMissing { room });
    }
    let AllowedPlace::Within(area) = wanted.site else {
        return None;
    };
    let area = area.intersection(board.ground().size().area());
    for (choice, shape) in wanted.choices.iter().enumerate() {
        for turn in shape.turns.all() {
            let body = shape.figure.turned(turn);
            let fits = |origin| {
                board.fits(
                    room,
                    &PlacedBody {
                        body,
                        choice,
                        turn,
                        corner: minus(origin, shape.origin),
                    },
                )
            };
            if area.cells().any(fits) {
                return None;
            }
        }
    }
    Some(Broken::NoSpaceWithin { room })
}

/// The reason why a room that has mouths of the widths `taken` cannot take one more, if there is one.
fn lacks_wall(board: &Board, room: usize, taken: &[i32], width: i32) -> Option<Broken> {
    let widths = [taken, &[width]].concat();
    let wanted = &board.problem.rooms[room];
    if !wanted
        .choices
        .iter()
        .any(|choice| choice.figure.can_take(&widths))
    {
        return Some(no_wall_left(board.problem, room));
    }
    let placement = board.placement(room)?;
    let openings = &placement.body.openings(width).all;
    // A doorway to another fixed room needs no space beyond the wall.
    let is_shut_in = !openings
        .iter()
        .any(|opening| board.is_usable(room, opening));
    is_shut_in.then_some(Broken::ShutIn { room })
}

fn no_wall_left(problem: &Problem, room: usize) -> Broken {
    let wanted = &problem.rooms[room];
    let has_sockets = wanted
        .choices
        .iter()
        .any(|choice| choice.body().tiles.has_sockets);
    let links = problem
        .links
        .iter()
        .filter(|link| link.rooms.contains(&room));
    let widths: Vec<i32> = links.map(|link| link.width).collect();
    let fit_at = |&most: &i32| {
        let narrowed: Vec<i32> = widths.iter().map(|&width| width.min(most)).collect();
        let mut choices = wanted.choices.iter();
        choices.any(|choice| choice.figure.can_take(&narrowed))
    };
    let greatest = widths.iter().copied().max().unwrap_or(1);
    Broken::NoWallLeft {
        room,
        has_sockets,
        widest: (1..greatest).rev().find(fit_at),
    }
}

/// Breaks a link if walls, margins or fixed places keep its rooms farther apart than the link may be long.
fn length_fault(board: &Board, link: &Link) -> Option<Broken> {
    let [from, to] = link.rooms;
    let shortest = match (board.placement(from), board.placement(to)) {
        (Some(from), Some(to)) => gap_between(from.bounds(), to.bounds()),
        _ => board.gap(from, to).max(board.thickness().least()),
    };
    let shortest = shortest.max(1) as u32;
    (shortest > link.longest).then_some(Broken::Length {
        shortest: Some(shortest),
    })
}

/// The cells that the floating rooms cover with their walls and margins, each in its smallest shape.
fn ground_needed(problem: &Problem) -> i64 {
    let cover = |room: &Room| {
        let spans = room
            .choices
            .iter()
            .map(|choice| choice.body().span + room.margin);
        i64::from(spans.min().unwrap_or(0)).pow(2)
    };
    problem
        .rooms
        .iter()
        .filter(|room| !room.is_fixed())
        .map(cover)
        .sum()
}

pub fn is_ground_scarce(problem: &Problem) -> bool {
    let ground = problem.ground.count(problem.ground.size().area());
    i64::from(ground) * 100 < ground_needed(problem) * SCARCE
}

/// Whether each shape that a room may have can be used only once, and another room has it.
fn has_no_shape_left(board: &Board, room: usize) -> bool {
    let used = board.used_once();
    let mut choices = board.problem.rooms[room].choices.iter();
    choices.all(|choice| choice.once.is_some_and(|once| used.contains(&once)))
}

/// The likeliest reason why the search did not make a link.
pub fn why_broken(board: &Board, link: usize) -> Broken {
    let problem = board.problem;
    let link = &problem.links[link];
    let size = problem.ground.size();
    let ground = i64::from(problem.ground.count(size.area()));
    let needed = ground_needed(problem);
    let too_small = Broken::MapTooSmall {
        suggested: larger_map(problem, needed * AMPLE / 100 - ground),
    };

    let is_unplaced = |&room: &usize| !board.is_placed(room);
    if let Some(room) = link.rooms.into_iter().find(is_unplaced) {
        return match problem.rooms[room].site {
            _ if has_no_shape_left(board, room) => Broken::RoomMissing { room },
            AllowedPlace::Within(_) => Broken::NoSpaceWithin { room },
            AllowedPlace::Anywhere | AllowedPlace::Fixed(_) => too_small,
        };
    }
    let has_no_exit = |&room: &usize| {
        let openings = &board.placed(room).body.openings(link.width).all;
        !openings
            .iter()
            .any(|opening| board.leads_out(room, opening))
    };
    let is_fixed = |room: &usize| problem.rooms[*room].is_fixed();
    if let Some(room) = link.rooms.into_iter().filter(is_fixed).find(has_no_exit) {
        return Broken::ShutIn { room };
    }
    let both_fixed = link.rooms.iter().all(is_fixed);
    if !both_fixed && is_ground_scarce(problem) {
        return too_small;
    }
    if link.limits_length() {
        return Broken::Length { shortest: None };
    }
    let is_enclosed = |&room: &usize| route::is_enclosed(board, room, link);
    if let Some(room) = link.rooms.into_iter().filter(is_fixed).find(is_enclosed) {
        return Broken::ShutIn { room };
    }
    match link.rooms.into_iter().find(has_no_exit) {
        Some(room) => no_wall_left(problem, room),
        None => Broken::NoWay,
    }
}

/// Suggests a map of about the same proportions with `more_cells` more, and with space for the longest room twice over
/// each way.
fn larger_map(problem: &Problem, more_cells: i64) -> Size {
    let size = problem.ground.size();
    let cells = size.cells() as i64;
    let percent = ((cells + more_cells.max(0)) * 10_000 / cells)
        .isqrt()
        .max(LEAST_GROWTH);
    let floating = problem.rooms.iter().filter(|room| !room.is_fixed());
    let sizes = floating
        .flat_map(|room| &room.choices)
        .map(|choice| choice.body().tiles.size);
    let longest = sizes
        .map(|size| size.width.max(size.height))
        .max()
        .unwrap_or(0);
    let side = |side: i32| {
        ((i64::from(side) * percent / 100) as i32)
            .max(2 * longest + 4 * problem.thickness.most())
            .min(Size::MAX_SIDE)
    };
    Size::new(side(size.width), side(size.height))
}
