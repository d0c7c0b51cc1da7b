//! Draws a block without crossings, as a list of faces, by Demoucron's path addition.
//!
//! One loop is drawn first. What is left falls into fragments, each of which must go whole into a face that has
//! all the rooms where it is attached. A path through one fragment then splits such a face in two, until nothing is
//! left. A fragment with only one such face goes first, and one with none proves that links must cross.

use super::graph::{Block, Graph, Neighbour};
use super::work::Charge;
use crate::chance::Stream;

/// One step of a walk, which leaves a room by a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dart {
    pub room: usize,
    pub link: usize,
}

/// The walk round a face, with the face on the left: anticlockwise, unless it is the outside.
pub type Face = Vec<Dart>;

/// Draws one block. Inside it, the block's rooms and links are numbered from 0.
pub struct Drafter<'a> {
    block: &'a Block,
    graph: Graph,
    ends: Vec<[usize; 2]>,
}

/// A part of the block that is not drawn yet: either one link between two drawn rooms, or a connected set of undrawn
/// rooms with all their links.
struct Fragment {
    /// A way into the fragment from a drawn room.
    entry: Dart,
    /// The drawn rooms that the fragment touches.
    attached: Vec<usize>,
}

/// A drawing that is under way.
struct Draft {
    faces: Vec<Face>,
    /// The faces that each room is on. The list is empty while the room is not drawn.
    faces_at: Vec<Vec<usize>>,
    is_drawn: Vec<bool>,
}

impl<'a> Drafter<'a> {
    /// The block must have a loop.
    pub fn new(block: &'a Block) -> Self {
        let number = |room: usize| block.rooms.partition_point(|&other| other < room);
        let ends: Vec<[usize; 2]> = block
            .edges
            .iter()
            .map(|(_, ends)| ends.map(number))
            .collect();
        let graph = Graph::new(block.rooms.len(), ends.iter().copied().enumerate());
        Self { block, graph, ends }
    }

    /// The work that one drawing counts as.
    pub fn charge(&self) -> Charge {
        Charge::Drawing {
            loops: self.block.loops(),
            links: self.ends.len(),
        }
    }

    /// Returns the faces of a drawing chosen by chance, or None if the block cannot be drawn without crossings.
    pub fn draw(&self, stream: &mut Stream) -> Option<Vec<Face>> {
        let mut draft = self.first_loop(stream.below(self.ends.len()))?;
        for _ in 1..self.block.loops() {
            let fragments = self.fragments(&draft);
            let homes: Vec<Vec<usize>> = fragments
                .iter()
                .map(|fragment| draft.homes(fragment))
                .collect();
            let forced = (0..homes.len()).filter(|&index| homes[index].len() < 2);
            let chosen = match forced.min_by_key(|&index| homes[index].len()) {
                Some(index) => index,
                None => stream.below(homes.len()),
            };
            let face = *homes[chosen].get(stream.below(homes[chosen].len()))?;
            let entry = fragments[chosen].entry;
            let path = self.path(entry, |room| {
                room != entry.room && !draft.faces_at[room].is_empty()
            })?;
            self.split(&mut draft, face, &path);
        }
        for dart in draft.faces.iter_mut().flatten() {
            *dart = Dart {
                room: self.block.rooms[dart.room],
                link: self.block.edges[dart.link].0,
            };
        }
        Some(draft.faces)
    }

    fn head(&self, dart: Dart) -> usize {
        let [a, b] = self.ends[dart.link];
        if a == dart.room { b } else { a }
    }

    fn reversed(&self, path: &[Dart]) -> Vec<Dart> {
        path.iter()
            .rev()
            .map(|&dart| Dart {
                room: self.head(dart),
                link: dart.link,
            })
            .collect()
    }

    fn first_loop(&self, link: usize) -> Option<Draft> {
        let room = self.ends[link][0];
        let path = self.path(Dart { room, link }, |other| other == room)?;
        let mut draft = Draft {
            faces: Vec::new(),
            faces_at: vec![Vec::new(); self.block.rooms.len()],
            is_drawn: vec![false; self.ends.len()],
        };
        draft.add_face(self.reversed(&path));
        draft.add_face(path);
        Some(draft)
    }

    /// The shortest path that begins with a dart and ends at the first room that is a goal.
    fn path(&self, entry: Dart, is_goal: impl Fn(usize) -> bool) -> Option<Vec<Dart>> {
        let mut seen = vec![false; self.block.rooms.len()];
        seen[entry.room] = !is_goal(entry.room);
        seen[self.head(entry)] = true;
        // Each dart in the queue comes with the index of the dart before it on its path.
        let mut queue = vec![(entry, 0)];
        let mut next = 0;
        loop {
            let (dart, _) = *queue.get(next)?;
            let room = self.head(dart);
            if is_goal(room) {
                break;
            }
            for &Neighbour { room: other, link } in &self.graph.neighbours[room] {
                if link != dart.link && !std::mem::replace(&mut seen[other], true) {
                    queue.push((Dart { room, link }, next));
                }
            }
            next += 1;
        }
        let mut path = vec![queue[next].0];
        while next != 0 {
            next = queue[next].1;
            path.push(queue[next].0);
        }
        path.reverse();
        Some(path)
    }

    fn fragments(&self, draft: &Draft) -> Vec<Fragment> {
        let is_placed = |room: usize| !draft.faces_at[room].is_empty();
        let mut fragments = Vec::new();
        let mut seen = vec![false; self.block.rooms.len()];
        for (link, &[a, b]) in self.ends.iter().enumerate() {
            let (room, inner) = if is_placed(a) { (a, b) } else { (b, a) };
            if draft.is_drawn[link] || !is_placed(room) || seen[inner] {
                continue;
            }
            let mut attached = vec![room];
            let mut waiting = vec![inner];
            while let Some(next) = waiting.pop() {
                if is_placed(next) {
                    attached.push(next);
                } else if !std::mem::replace(&mut seen[next], true) {
                    waiting.extend(
                        self.graph.neighbours[next]
                            .iter()
                            .map(|neighbour| neighbour.room),
                    );
                }
            }
            fragments.push(Fragment {
                entry: Dart { room, link },
                attached,
            });
        }
        fragments
    }

    /// Draws a path across a face, which becomes two faces.
    fn split(&self, draft: &mut Draft, face: usize, path: &[Dart]) {
        let back = self.reversed(path);
        let mut walk = std::mem::take(&mut draft.faces[face]);
        let place = |walk: &Face, room: usize| {
            walk.iter()
                .position(|dart| dart.room == room)
                .unwrap_or_default()
        };
        let start = place(&walk, path[0].room);
        walk.rotate_left(start);
        let mut other = walk.split_off(place(&walk, back[0].room));
        for dart in &other {
            draft.faces_at[dart.room].retain(|&index| index != face);
        }
        for dart in &back {
            draft.faces_at[dart.room].push(face);
        }
        walk.extend(back);
        draft.faces[face] = walk;
        other.extend(path);
        draft.add_face(other);
    }
}

impl Draft {
    fn add_face(&mut self, face: Face) {
        for dart in &face {
            self.faces_at[dart.room].push(self.faces.len());
            self.is_drawn[dart.link] = true;
        }
        self.faces.push(face);
    }

    /// The faces that a fragment could go into.
    fn homes(&self, fragment: &Fragment) -> Vec<usize> {
        let mut homes = self.faces_at[fragment.entry.room].clone();
        homes.retain(|face| {
            fragment
                .attached
                .iter()
                .all(|&room| self.faces_at[room].contains(face))
        });
        homes
    }
}
