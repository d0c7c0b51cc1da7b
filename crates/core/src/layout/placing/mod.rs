//! Places linked rooms and digs their links.
//!
//! [`place`] turns a [`Problem`] into an [`PlacingOutcome`] in these passes:
//!
//! 1. `given`: links that need no search are made: kept cells, and fixed rooms that touch.
//! 2. `limits`: links that can never be made are set aside, each with its reason.
//! 3. `tries`: each group of linked rooms is tried until all its links are made. One try
//!    - draws the rooms' `shapes`;
//!    - makes a `plan`, for which it chooses how the graph lies in the plane (`embed`), draws a `sketch` of it that
//!      reaches the fixed rooms, and puts the rooms in `order` from the inside out;
//!    - places the rooms one by one (`search`): it samples `spots`, digs each promising one's corridors (`route`),
//!      and sees that unmade links keep their `exits`;
//!    - slides the sketched rooms together to `tighten` their links, before the outer trees are placed.
//! 4. `polish`: rooms with long links are tried elsewhere.
//! 5. `rearrange`: if a corridor still straggles, a few more tries are made with the same shapes, and the best is kept.
//! 6. `limits` says why any link that is left was not made.
//!
//! All of it is in integers and bounded by counts of work, so a seed gives the same outcome on every machine.

mod bits;
mod board;
mod corridor;
mod costs;
mod crossings;
mod embed;
mod exits;
mod figure;
mod geometry;
mod given;
mod graph;
mod limits;
mod openings;
mod order;
mod outcome;
mod plan;
mod planar;
mod polish;
mod problem;
mod rearrange;
mod relax;
mod route;
mod search;
mod shapes;
mod sketch;
mod spots;
mod tighten;
mod tries;
mod tutte;
mod wave;

pub use bits::CellSet;
pub use crossings::crossing_links;
pub use figure::{FigureTile, RoomFigure};
pub use outcome::{
    Broken, CellsFault, Passage, PlacementReason, PlacingEvent, PlacingOutcome, RoomPlacement,
};
pub use outcome::{Pull, SpotRefusal};
pub use problem::{AllowedPlace, Link, Problem, Room, ShapeChoice, Turns};

use board::Board;
use graph::{Forest, Graph};
use search::Search;

/// How the caller follows the search. It changes nothing in the outcome.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// Whether to record [`PlacingEvent`]s.
    pub trace: bool,
    /// Asked before each room. Once it says yes, the search stops.
    pub is_stale: &'a dyn Fn() -> bool,
}

/// None if the watch called it off.
pub fn place(problem: &Problem, watch: Watch) -> Option<PlacingOutcome> {
    let mut board = Board::new(problem);
    let mut settled = given::make_links(&mut board);
    limits::set_aside(&board, &mut settled);

    let ends = problem.links.iter().map(|link| link.rooms).enumerate();
    let graph = Graph::new(
        problem.rooms.len(),
        ends.filter(|&(link, _)| settled[link].is_none()),
    );
    let forest = Forest::new(&graph, 0..problem.rooms.len());
    let mut search = Search::new(board, &graph, &forest, watch);
    for (link, result) in settled.iter().enumerate() {
        if let Some(Ok(passage)) = result {
            search.record(|| PlacingEvent::Dug {
                link,
                cells: passage.cells.clone(),
            });
        }
    }
    tries::place_groups(&mut search)?;

    let mut links = Vec::new();
    for (link, result) in settled.into_iter().enumerate() {
        links.push(match (result, &search.board.corridors[link]) {
            (Some(result), _) => result,
            (None, Some(corridor)) => Ok(corridor.passage(&search.board, link)),
            (None, None) => Err(limits::why_broken(&search.board, link)),
        });
    }
    Some(PlacingOutcome {
        rooms: (0..problem.rooms.len())
            .map(|room| search.placement(room))
            .collect(),
        links,
        trace: search.trace,
    })
}

#[cfg(test)]
mod tests;
