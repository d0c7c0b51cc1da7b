//! The state of the search, in five parts that know nothing of it.
//!
//! The methods here change the board and tell the journal. Code that only tries something out changes the board
//! directly and puts it back, so that the trace does not show it.

use super::board::Board;
use super::corridor::Corridor;
use super::graph::Group;
use super::journal::{Journal, Watch};
use super::links::Links;
use super::outcome::PlacingEvent;
use super::placed_body::PlacedBody;
use super::plan::GroupPlan;
use super::problem::Problem;
use super::work::Work;

pub struct Search<'a> {
    /// What is on the map.
    pub board: Board<'a>,
    /// Which links there are to make.
    pub links: Links<'a>,
    /// What the present try sets out to do.
    pub plan: GroupPlan,
    /// The count that decides when tries stop.
    pub work: Work,
    /// What the caller is told.
    pub journal: Journal<'a>,
}

impl<'a> Search<'a> {
    pub fn new(board: Board<'a>, links: Links<'a>, watch: Watch<'a>) -> Self {
        Self {
            journal: Journal::new(watch, board.problem.rooms.len()),
            board,
            links,
            plan: GroupPlan::default(),
            work: Work::default(),
        }
    }

    pub fn problem(&self) -> &'a Problem {
        self.board.problem
    }

    pub fn put(&mut self, room: usize, placement: PlacedBody<'a>) {
        self.board.put(room, placement);
        self.journal.record(|| PlacingEvent::Placed {
            room,
            cells: placement.floor().collect(),
        });
    }

    pub fn dig(&mut self, link: usize, corridor: Corridor<'a>) {
        self.journal.record(|| PlacingEvent::Dug {
            link,
            cells: self.board.passage(link, &corridor).kept_cells(),
        });
        self.board.dig(link, corridor);
    }

    /// Fills in a room's corridors, and takes the room off the board unless it is fixed.
    pub fn take_up(&mut self, room: usize) {
        for link in self.links.of(room).iter().map(|next| next.link) {
            if self.board.fill(link).is_some() {
                self.journal.record(|| PlacingEvent::Filled { link });
            }
        }
        if !self.problem().rooms[room].is_fixed() && self.board.is_placed(room) {
            self.board.lift(room);
            self.journal.record(|| PlacingEvent::Lifted { room });
        }
    }

    pub fn take_up_group(&mut self, group: &Group) {
        for &room in &group.rooms {
            self.take_up(room);
        }
    }
}
