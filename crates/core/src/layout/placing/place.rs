//! The passes of placing, in their order.

use super::board::Board;
use super::graph::{Forest, Graph};
use super::journal::Watch;
use super::links::Links;
use super::outcome::{PlacingEvent, PlacingOutcome, RoomPlacement};
use super::problem::Problem;
use super::search::Search;
use super::{given, limits, tries};

/// Places the floating rooms and digs the links. Returns None if the watch called the search off.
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
    let to_make = Links::new(&graph, &forest, problem.links.len());
    let mut search = Search::new(board, to_make, watch);
    for (link, result) in settled.iter().enumerate() {
        if let Some(Ok(passage)) = result {
            search.journal.record(|| PlacingEvent::Dug {
                link,
                cells: passage.cells.clone(),
            });
        }
    }
    tries::place_groups(&mut search)?;

    let set_aside = (0..settled.len())
        .filter(|&link| matches!(settled[link], Some(Err(_))))
        .collect();
    let mut links = Vec::new();
    for (link, result) in settled.into_iter().enumerate() {
        links.push(match (result, search.board.corridor(link)) {
            (Some(result), _) => result,
            (None, Some(corridor)) => Ok(search.board.passage(link, corridor)),
            (None, None) => Err(limits::why_broken(&search.board, link)),
        });
    }
    Some(PlacingOutcome {
        rooms: (0..problem.rooms.len())
            .map(|room| found_place(&search, room))
            .collect(),
        links,
        set_aside,
        trace: search.journal.into_events(),
    })
}

/// The place that the search found for a room. A fixed room has none.
fn found_place(search: &Search, room: usize) -> Option<RoomPlacement> {
    let floats = !search.problem().rooms[room].is_fixed();
    let placement = search.board.placement(room).filter(|_| floats)?;
    Some(RoomPlacement {
        choice: placement.choice,
        turn: placement.turn,
        corner: placement.corner,
        reason: search.journal.reason(room).clone(),
    })
}
