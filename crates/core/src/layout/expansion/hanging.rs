//! Chooses the room that each link with `Any` starts from.
//!
//! The level's links go in list order. Those of a pattern go as soon as its copy is joined to the start, so that the
//! level's later links can hang on what they add.

use rustc_hash::FxHashMap;

use super::draft::{Decision, Draft, DraftLink};
use super::record::{Choice, Chosen, LinkSource};
use crate::layout::choosing::{Chooser, LinkGraph};
use crate::level::LinkKind;
use crate::pause;

impl Draft<'_> {
    /// Moves those links to the end of the list, and returns the graph of all links, which has them in the same order.
    pub fn hang_links(&mut self) -> LinkGraph {
        let is_waiting = |link: &mut DraftLink| link.from.is_none();
        let mut waiting: Vec<DraftLink> = self.links.extract_if(.., is_waiting).collect();
        let mut graph = self.link_graph();
        let room_keys = self.room_keys();
        let mut earlier_links = FxHashMap::<usize, u64>::default();
        while !waiting.is_empty() {
            pause::point();
            let mut is_joined = graph.joined_to(graph.start);
            let mut link = waiting.remove(self.next_to_hang(&waiting, &is_joined));
            if let Some(entry) = self.entry_of(&link).filter(|&entry| !is_joined[entry]) {
                is_joined = graph.joined_to(entry);
            }
            let (Some(any), LinkSource::Link(by)) = (link.link.from.any(), link.source) else {
                continue;
            };
            let to = self.rooms[link.to].room.id.clone();
            let earlier = earlier_links.entry(link.to).or_default();
            let key = self.key_of(Decision::From, &to).with(*earlier);
            *earlier += 1;
            let chooser = Chooser {
                graph: &graph,
                room_keys: &room_keys,
                rooms: self.rooms_in(link.scope, &is_joined),
                answers: &|room, name| self.answers(room, name),
                adds_a_link: true,
            };
            let serves = |room: usize| {
                let has_a_gate = self.rooms[room].room.gate.is_some();
                room != link.to
                    && graph.neighbours(link.to).all(|(_, other)| other != room)
                    && !(has_a_gate && link.link.by == LinkKind::Tunnel)
            };
            let rooms = chooser.choose(any, &serves, key);
            let served = link.to..link.to + 1;
            if let Ok(rooms) = &rooms {
                link.from = Some(rooms[0].index());
                self.add_way(&link, &mut graph);
                self.links.push(link);
            }
            self.choices.push(Choice {
                by,
                about: to,
                rooms: served,
                what: Chosen::From(rooms),
            });
        }
        graph
    }

    /// The place of the first link of a joined copy, or else of the level's first, or else of the first of all.
    fn next_to_hang(&self, waiting: &[DraftLink], is_joined: &[bool]) -> usize {
        let is_ready = |link: &DraftLink| self.entry_of(link).is_some_and(|entry| is_joined[entry]);
        let of_level = || waiting.iter().position(|link| link.scope.is_none());
        waiting
            .iter()
            .position(is_ready)
            .or_else(of_level)
            .unwrap_or(0)
    }

    /// The entry of the copy that lists a link, if the copy has any room.
    fn entry_of(&self, link: &DraftLink) -> Option<usize> {
        let scope = &self.scopes[link.scope?];
        scope.rooms.contains(&scope.entry).then_some(scope.entry)
    }
}
