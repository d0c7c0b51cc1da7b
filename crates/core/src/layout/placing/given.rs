//! The links between fixed rooms that need no search: those whose cells are kept, and those whose rooms touch.

use rustc_hash::FxHashSet;

use super::board::Board;
use super::corridor::Corridor;
use super::geometry::{ahead, is_vertical, plus, square};
use super::openings::Opening;
use super::outcome::{Broken, CellsFault, Mouth, Passage};
use super::problem::Link;
use super::tiles::FigureTile;
use crate::grid::{Area, Cell, Side};

/// What has become of each link, or None while it is left to the search.
pub type Settled = Vec<Option<Result<Passage, Broken>>>;

/// Makes or breaks each link between fixed rooms that has kept cells, or whose rooms touch.
pub fn make_links(board: &mut Board) -> Settled {
    let mut settled = Vec::new();
    for (index, link) in board.problem.links.iter().enumerate() {
        let both_are_placed = link.rooms.iter().all(|&room| board.is_placed(room));
        settled.push(match link.cells.as_deref() {
            _ if !both_are_placed => None,
            Some(cells) if !cells.is_empty() => Some(dig_kept(board, index, cells)),
            _ => shared_border(board, link).map(Ok),
        });
    }
    settled
}

/// Puts a door in the middle of the longest straight border between two rooms, as wide as that border allows. Returns
/// None if the rooms do not touch.
fn shared_border(board: &Board, link: &Link) -> Option<Passage> {
    let [from, to] = link.rooms.map(|room| board.placed(room));
    if !from.bounds().grown(1).overlaps(to.bounds()) {
        return None;
    }
    let mut longest = None;
    let mut most = 0;
    for side in Side::ALL {
        let along = if is_vertical(side) {
            Side::Right
        } else {
            Side::Down
        };
        let borders = |cell: Cell| {
            from.tile(cell) == FigureTile::Floor
                && to.tile(ahead(cell, side, 1)) == FigureTile::Floor
        };
        for start in from
            .floor()
            .filter(|&cell| borders(cell) && !borders(ahead(cell, along, -1)))
        {
            let run = (0..)
                .take_while(|&steps| borders(ahead(start, along, steps)))
                .count() as i32;
            if run > most {
                most = run;
                longest = Some((start, side, along));
            }
        }
    }
    let (start, side, along) = longest?;
    let width = link.width.min(most);
    let cell = ahead(start, along, (most - width) / 2);
    let mouth = |cell, side| Mouth {
        cell,
        side,
        width: width as u32,
        squared: Vec::new(),
    };
    Some(Passage {
        cells: Vec::new(),
        length: 0,
        mouths: [
            mouth(cell, side),
            mouth(ahead(cell, side, 1), side.opposite()),
        ],
    })
}

fn dig_kept(board: &mut Board, link: usize, cells: &[Cell]) -> Result<Passage, Broken> {
    let corridor =
        kept_corridor(board, &board.problem.links[link], cells).map_err(Broken::Cells)?;
    let passage = board.passage(link, &corridor);
    if !board.problem.links[link].allows_length(passage.length) {
        return Err(Broken::Length {
            shortest: Some(passage.length),
        });
    }
    board.dig(link, corridor);
    Ok(passage)
}

/// Checks a link's kept cells against the rules that a routed corridor obeys, and makes a corridor of them.
fn kept_corridor<'a>(
    board: &Board<'a>,
    link: &Link,
    cells: &[Cell],
) -> Result<Corridor<'a>, CellsFault> {
    let ends = link.rooms.map(|room| board.placed(room));
    let is_taken = |cell: Cell| board.floor().has(cell) || !board.may_dig_through(cell, &ends);
    if let Some(&cell) = cells.iter().find(|&&cell| is_taken(cell)) {
        return Err(CellsFault::NotBlank(cell));
    }
    let is_other_floor = |cell: Cell| {
        board.floor().has(cell)
            && !ends
                .iter()
                .any(|end| end.tile(cell).is_open(board.thickness()))
    };
    if let Some(&cell) = cells
        .iter()
        .find(|&&cell| Area::of(cell).grown(1).cells().any(is_other_floor))
    {
        return Err(CellsFault::TouchesOtherFloor(cell));
    }

    if let Some(cell) = board.thinned_by(cells.iter().copied().map(Area::of)) {
        return Err(CellsFault::ThinWall(cell));
    }

    let kept: FxHashSet<Cell> = cells.iter().copied().collect();
    let openings = [
        kept_mouth(board, link, 0, cells, &kept)?,
        kept_mouth(board, link, 1, cells, &kept)?,
    ];
    let mut hall = kept;
    for (placement, opening) in ends.iter().zip(openings) {
        for &cell in &opening.squared {
            hall.remove(&plus(cell, placement.corner));
        }
    }

    // The corridor is wide enough if a square of the link's width can get from just inside one mouth to just inside the
    // other.
    let [start, goal] = [0, 1].map(|end| {
        let opening = openings[end];
        let outside = ends[end].on_map(opening.outside_square).origin();
        square(
            ahead(outside, opening.side, -link.width - opening.neck_length()),
            link.width,
        )
    });
    let is_open = |cell: Cell| hall.contains(&cell) || start.contains(cell) || goal.contains(cell);
    if !can_pass(start.origin(), goal.origin(), link.width, is_open) {
        return Err(CellsFault::TooNarrow);
    }
    let areas = cells
        .iter()
        .filter(|cell| hall.contains(cell))
        .map(|&cell| Area::of(cell))
        .collect();
    Ok(Corridor {
        openings,
        areas,
        cost: 0,
    })
}

/// Finds the opening that accounts for every kept cell beside the room at one end of a link.
fn kept_mouth<'a>(
    board: &Board<'a>,
    link: &Link,
    end: usize,
    cells: &[Cell],
    kept: &FxHashSet<Cell>,
) -> Result<&'a Opening, CellsFault> {
    let room = link.rooms[end];
    let placement = board.placed(room);
    let is_beside = |cell: &&Cell| {
        cell.neighbours()
            .iter()
            .any(|&next| placement.tile(next) == FigureTile::Floor)
    };
    let beside: Vec<&Cell> = cells.iter().filter(is_beside).collect();
    let matches = |opening: &&Opening| {
        let own = opening
            .through_wall()
            .cells()
            .chain(opening.squared.iter().copied());
        let own = own.map(|cell| plus(cell, placement.corner));
        own.clone().all(|cell| kept.contains(&cell))
            && beside
                .iter()
                .all(|&&cell| own.clone().any(|own| own == cell))
    };
    let openings = &placement.body.openings(link.width).all;
    // A tip of a cave that is one cell thick matches from both sides, and the mouth is on the side that has the corridor.
    let faces_away = |opening: &&Opening| {
        let mut outside = placement.on_map(opening.outside_square).cells();
        !outside.all(|cell| kept.contains(&cell))
    };
    openings
        .iter()
        .filter(matches)
        .min_by_key(faces_away)
        .ok_or(CellsFault::NoMouth { room })
}

/// Whether a square of this width can be pushed over open cells, from one place of its corner to another.
fn can_pass(start: Cell, goal: Cell, width: i32, is_open: impl Fn(Cell) -> bool) -> bool {
    let mut reached = FxHashSet::from_iter([start]);
    let mut waiting = vec![start];
    while let Some(corner) = waiting.pop() {
        for next in corner.neighbours() {
            if square(next, width).cells().all(&is_open) && reached.insert(next) {
                waiting.push(next);
            }
        }
    }
    reached.contains(&goal)
}
