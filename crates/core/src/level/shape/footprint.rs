//! What the shapes with a fixed footprint share.

use super::Site;
use crate::grid::{Area, Cell, LocalSet, Pieces, Run, Size};

/// Takes the largest piece of the available cells of some strips, and returns how many cells the strips have.
///
/// The strips are one row high, on the map, and in row order. Of two pieces of one size, the first is taken.
pub fn take_largest_piece(site: &mut Site, strips: impl Iterator<Item = Area>) -> u32 {
    let (runs, asked) = largest_piece(site, strips);
    for index in runs.into_iter().flat_map(Run::indices) {
        site.take(index);
    }
    asked
}

/// The runs that [`take_largest_piece`] takes, in row order, and how many cells the strips have.
pub fn largest_piece(site: &mut Site, strips: impl Iterator<Item = Area>) -> (Vec<Run>, u32) {
    let (mut runs, asked) = largest_free_piece(site, strips);
    if site.has_thick_walls() {
        runs = trimmed(site, runs);
    }
    (runs, asked)
}

/// Gives up cells until no wall beside the runs is too thin, and keeps the largest piece of the rest.
fn trimmed(site: &mut Site, mut runs: Vec<Run>) -> Vec<Run> {
    let frame = site.frame;
    let strips_of = |runs: &[Run]| -> Vec<Area> {
        let strip = |run: &Run| {
            Area::sized(
                frame.cell(run.start as usize),
                run.indices().len() as i32,
                1,
            )
        };
        runs.iter().map(strip).collect()
    };
    let whole = strips_of(&runs);
    let mut strips = whole.clone();
    while let Some(left) = site.trimmed(&strips) {
        (runs, _) = largest_free_piece(site, left.into_iter().map(Area::of));
        strips = strips_of(&runs);
    }
    if strips != whole {
        let kept = LocalSet::of(strips.into_iter());
        let cells = whole.into_iter().flat_map(Area::cells);
        site.given_up = cells.filter(|&cell| !kept.has(cell)).collect();
    }
    runs
}

fn largest_free_piece(site: &Site, strips: impl Iterator<Item = Area>) -> (Vec<Run>, u32) {
    let mut runs = Vec::with_capacity(16);
    let mut asked = 0;
    for strip in strips.filter(|strip| !strip.is_empty()) {
        let indices = site.frame.span(strip.top, strip.columns());
        asked += indices.len() as u32;
        if site.is_all_available(strip) {
            add_run(&mut runs, Run::new(indices));
            continue;
        }
        for index in indices {
            if site.is_available(index) {
                add_run(&mut runs, Run::new(index..index + 1));
            }
        }
    }
    let stride = site.frame.stride as u32;
    let is_stacked =
        |pair: &[Run]| pair[0].start + stride < pair[1].end && pair[1].start < pair[0].end + stride;
    // The usual case, in which nothing has cut it.
    if runs.windows(2).all(is_stacked) {
        return (runs, asked);
    }
    let pieces = Pieces::of(site.frame, runs);
    let sizes = pieces.sizes();
    let largest = (0..pieces.count).rev().max_by_key(|&piece| sizes[piece]);
    let runs = pieces.runs().filter(|&(_, piece)| Some(piece) == largest);
    (runs.map(|(run, _)| Run::new(run)).collect(), asked)
}

fn add_run(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last) if last.end == run.start => last.end = run.end,
        _ => runs.push(run),
    }
}

/// How many cells of a rectangle can be on the map. It begins `reach` cells above and left of the origin.
pub fn cells_on_map(at: Option<Cell>, reach: u64, [width, height]: [u64; 2], map: Size) -> u64 {
    let along = |at: Option<i32>, length: u64, side: i32| match at {
        Some(at) => {
            let start = (at as u64).saturating_sub(reach);
            let end = (at as u64 + length - reach).min(side as u64);
            end - start
        }
        None => length.min(side as u64),
    };
    along(at.map(|at| at.x), width, map.width) * along(at.map(|at| at.y), height, map.height)
}

/// The cells of a rectangle that are on the map and near an origin.
pub fn cells_near(area: Area, origin: Cell, map: Size) -> Vec<Cell> {
    let near = Area::of(origin).grown(16).intersection(map.area());
    area.intersection(near).cells().collect()
}
