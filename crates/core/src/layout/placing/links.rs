//! The links that are left to the search, and how far each of them has got.
//!
//! A link is *made* while its corridor is on the board. Otherwise it is *unmade*, unless the search has given it up.
//! An unmade link is *due* at a room if the room at its other end is placed.

use super::board::Board;
use super::graph::{Forest, Graph, Neighbour};

pub struct Links<'a> {
    graph: &'a Graph,
    forest: &'a Forest,
    is_given_up: Vec<bool>,
}

impl<'a> Links<'a> {
    /// `count` is the number of links in the problem, including those that are not in the graph.
    pub fn new(graph: &'a Graph, forest: &'a Forest, count: usize) -> Self {
        Self {
            graph,
            forest,
            is_given_up: vec![false; count],
        }
    }

    pub fn graph(&self) -> &'a Graph {
        self.graph
    }

    pub fn forest(&self) -> &'a Forest {
        self.forest
    }

    /// All of a room's links, each with the room at its other end.
    pub fn of(&self, room: usize) -> &'a [Neighbour] {
        &self.graph.neighbours[room]
    }

    pub fn made(&self, board: &Board, room: usize) -> impl Iterator<Item = usize> {
        let links = self.of(room).iter().map(|next| next.link);
        links.filter(|&link| board.corridor(link).is_some())
    }

    pub fn unmade(&self, board: &Board, room: usize) -> impl Iterator<Item = usize> {
        let links = self.of(room).iter().map(|next| next.link);
        links.filter(|&link| board.corridor(link).is_none() && !self.is_given_up[link])
    }

    /// The links that have to be dug when this room is placed.
    pub fn due(&self, board: &Board, room: usize) -> Vec<usize> {
        let is_due = |&link: &usize| board.is_placed(board.problem.links[link].other(room));
        self.unmade(board, room).filter(is_due).collect()
    }

    pub fn is_given_up(&self, link: usize) -> bool {
        self.is_given_up[link]
    }

    pub fn set_given_up(&mut self, link: usize, is_given_up: bool) {
        self.is_given_up[link] = is_given_up;
    }
}
