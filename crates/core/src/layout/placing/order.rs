//! Puts a group's rooms in the order in which they are placed: from the inside out.
//!
//! A block grows a face at a time and stays free of holes, so that the rooms still to come are always on the open side.
//! The rooms that hang into a face come before the room that closes that face. The rooms that a face adds to those
//! before it are called its ear.

use super::embed::Embedding;
use super::graph::{Forest, Group};
use super::planar::Face;

pub fn inside_out(
    forest: &Forest,
    group: &Group,
    embedding: &Embedding,
    links: usize,
) -> Vec<usize> {
    let mut order = Order {
        forest,
        embedding,
        rooms: Vec::new(),
        is_listed: vec![false; forest.beyond.len()],
        is_hung: vec![false; forest.beyond.len()],
        is_in_done_face: vec![false; links],
    };
    match group.core {
        Some(core) => {
            order.list_block(core);
            order.hang_from(forest.blocks[core].rooms.clone());
        }
        None => {
            order.list(group.hub);
            order.hang_from(vec![group.hub]);
        }
    }
    order.rooms
}

struct Order<'a> {
    forest: &'a Forest,
    embedding: &'a Embedding,
    rooms: Vec<usize>,
    is_listed: Vec<bool>,
    /// For each room, whether the blocks that hang from it have been listed.
    is_hung: Vec<bool>,
    is_in_done_face: Vec<bool>,
}

impl Order<'_> {
    fn list(&mut self, room: usize) {
        if !std::mem::replace(&mut self.is_listed[room], true) {
            self.rooms.push(room);
        }
    }

    /// Lists all the rooms that hang from these rooms, breadth first.
    fn hang_from(&mut self, mut rooms: Vec<usize>) {
        let mut next = 0;
        while let Some(&room) = rooms.get(next) {
            next += 1;
            if !std::mem::replace(&mut self.is_hung[room], true) {
                for &block in &self.forest.hanging[room] {
                    self.list_block(block);
                    rooms.extend(self.forest.blocks[block].own_rooms());
                }
            }
        }
    }

    /// Lists a block's rooms face by face. It starts with the face that has least of the outside, and then prefers
    /// short ears.
    fn list_block(&mut self, block: usize) {
        let top = self.forest.blocks[block].top;
        let Some(faces) = self.embedding.faces.get(&block) else {
            for room in self.forest.blocks[block].own_rooms() {
                self.list(room);
            }
            return;
        };
        let on_outside = |face: usize| {
            let is_outer =
                |room: usize| Some(room) == top || self.embedding.inner_face[room].is_none();
            8 * faces[face]
                .iter()
                .filter(|dart| is_outer(dart.room))
                .count()
                / faces[face].len()
        };
        let mut waiting: Vec<usize> = (1..faces.len()).collect();
        let has_top =
            |&face: &usize| top.is_none_or(|top| faces[face].iter().any(|dart| dart.room == top));
        let first = waiting.iter().copied().filter(has_top);
        let mut next = first.min_by_key(|&face| (on_outside(face), faces[face].len()));
        while let Some(face) = next {
            waiting.retain(|&other| other != face);
            self.list_face(faces, face, top);
            let ears = waiting
                .iter()
                .filter_map(|&face| Some((self.ear_length(&faces[face])?, face)));
            next = ears
                .min_by_key(|&(length, face)| length + on_outside(face) / 2)
                .map(|(_, face)| face);
        }
    }

    /// How many rooms a face adds. It is None unless the face meets the finished faces along just one stretch, since
    /// any other face would leave a hole.
    fn ear_length(&self, face: &Face) -> Option<usize> {
        let links = face
            .iter()
            .filter(|dart| self.is_in_done_face[dart.link])
            .count();
        let rooms = face.iter().filter(|dart| self.is_listed[dart.room]).count();
        (links > 0 && rooms == links + 1).then_some(face.len() - rooms)
    }

    /// Lists a face's new rooms from both ends of its ear. The room that closes the face is the one with least hanging
    /// into it.
    fn list_face(&mut self, faces: &[Face], face: usize, top: Option<usize>) {
        let mut ear: Vec<usize> = faces[face].iter().map(|dart| dart.room).collect();
        let start = ear
            .iter()
            .position(|&room| self.is_listed[room])
            .unwrap_or(0);
        ear.rotate_left(start);
        self.list(ear[0]);
        ear.retain(|&room| !self.is_listed[room]);

        let held = |room: usize| {
            if self.embedding.inner_face[room] == Some(face) {
                self.forest.beyond[room]
            } else {
                0
            }
        };
        let last =
            (0..ear.len()).min_by_key(|&place| (held(ear[place]), place.abs_diff(ear.len() / 2)));
        let mut places: Vec<usize> = (0..ear.len()).collect();
        places.sort_by_key(|&place| match last {
            Some(last) if place < last => place,
            Some(last) if place > last => ear.len() - 1 - place,
            _ => usize::MAX,
        });
        for room in places.into_iter().map(|place| ear[place]) {
            self.fill_face(faces, face, top);
            for other in 1..faces.len() {
                let mut darts = faces[other].iter();
                if darts.all(|dart| dart.room == room || self.is_listed[dart.room]) {
                    self.fill_face(faces, other, top);
                }
            }
            self.list(room);
        }
        self.fill_face(faces, face, top);
        for dart in &faces[face] {
            self.is_in_done_face[dart.link] = true;
        }
    }

    /// Lists the rooms that hang into a face from those of its rooms that are listed already.
    fn fill_face(&mut self, faces: &[Face], face: usize, top: Option<usize>) {
        let hangs_in = |&room: &usize| {
            let is_due = self.is_listed[room] && !self.is_hung[room];
            is_due && Some(room) != top && self.embedding.inner_face[room] == Some(face)
        };
        self.hang_from(
            faces[face]
                .iter()
                .map(|dart| dart.room)
                .filter(hangs_in)
                .collect(),
        );
    }
}
