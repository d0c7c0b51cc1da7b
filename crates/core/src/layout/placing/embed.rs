//! Chooses how a group lies in the plane: the order of the links round each room, which face of each block is its
//! outside, and which face holds the rooms that hang from the block.
//!
//! Several drawings of each block are compared. The one is taken whose faces have to stretch least to reach round the
//! rooms inside them.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::graph::{Forest, Group};
use super::planar::{Dart, Drafter, Face};
use super::problem::Problem;
use super::work::{Work, allowance};
use crate::chance::{Key, Stream};

/// How many drawings of a block are compared, at most.
const DRAWINGS: usize = 8;
/// How many of a drawing's faces are tried as its outside, beginning with the longest.
const OUTSIDES: usize = 4;
/// Chance adds less than this to the corridor that a drawing needs, so that seeds differ.
const JITTER: usize = 24;

#[derive(Default)]
pub struct Embedding {
    /// Each room's links, clockwise.
    pub rings: Vec<Vec<usize>>,
    /// The faces of each block with a loop, its outside first.
    pub faces: FxHashMap<usize, Vec<Face>>,
    /// For a room that is not on the outside of its block, the face that holds what hangs from it.
    pub inner_face: Vec<Option<usize>>,
}

impl Embedding {
    /// Returns None if the group cannot be drawn without crossing links.
    pub fn choose(
        problem: &Problem,
        forest: &Forest,
        group: &Group,
        key: Key,
        work: &mut Work,
    ) -> Option<Self> {
        let mut embedding = Self {
            rings: vec![Vec::new(); problem.rooms.len()],
            faces: FxHashMap::default(),
            inner_face: vec![None; problem.rooms.len()],
        };
        // For each room, this holds the link after which the next block's links go into the room's ring.
        let mut last_links = vec![None; problem.rooms.len()];
        for &index in &group.blocks {
            let block = &forest.blocks[index];
            let (first_link, [a, b]) = block.edges[0];
            let key = key.with(problem.links[first_link].key.0);
            let faces = if block.loops() == 0 {
                vec![vec![
                    Dart {
                        room: a,
                        link: first_link,
                    },
                    Dart {
                        room: b,
                        link: first_link,
                    },
                ]]
            } else {
                best_drawing(forest, index, &mut key.stream(), work)?
            };
            let homes = homes(forest, index, &faces, 0);
            let corners = corners(&faces);
            for (&room, &home) in block.rooms.iter().zip(&homes) {
                let ring = ring(&corners, &faces[home], room);
                let last = ring.last().copied();
                let own = &mut embedding.rings[room];
                if Some(room) == block.top {
                    let place = own.iter().position(|&link| Some(link) == last_links[room]);
                    let place = place.map_or(0, |place| place + 1);
                    own.splice(place..place, ring);
                    if last_links[room].is_none() || key.below(2) == 0 {
                        last_links[room] = last;
                    }
                } else {
                    *own = ring;
                    last_links[room] = last;
                    embedding.inner_face[room] = Some(home).filter(|&home| home != 0);
                }
            }
            if block.loops() > 0 {
                embedding.faces.insert(index, faces);
            }
        }
        Some(embedding)
    }
}

/// Maps a room and one of its links to the link that comes next clockwise round that room.
fn corners(faces: &[Face]) -> FxHashMap<(usize, usize), usize> {
    let mut next = FxHashMap::default();
    for face in faces {
        for (before, dart) in face.iter().zip(face.iter().cycle().skip(1)) {
            next.insert((dart.room, before.link), dart.link);
        }
    }
    next
}

/// Lists a room's links in one block clockwise, starting and ending at a face.
fn ring(corners: &FxHashMap<(usize, usize), usize>, face: &Face, room: usize) -> Vec<usize> {
    let mut ring: Vec<usize> = face
        .iter()
        .filter(|dart| dart.room == room)
        .map(|dart| dart.link)
        .collect();
    while let Some(&next) = ring.last().and_then(|&link| corners.get(&(room, link))) {
        if next == ring[0] {
            break;
        }
        ring.push(next);
    }
    ring
}

/// Draws a block a few times, and returns the faces of the drawing that needs least corridor, with the outside first.
fn best_drawing(
    forest: &Forest,
    index: usize,
    stream: &mut Stream,
    work: &mut Work,
) -> Option<Vec<Face>> {
    let block = &forest.blocks[index];
    let drafter = Drafter::new(block);
    let affordable = (allowance::DRAWINGS_OF_A_BLOCK / drafter.charge().price()).max(1) as usize;
    let mut best: Option<(usize, Vec<Face>)> = None;
    for _ in 0..block.loops().min(DRAWINGS).min(affordable) {
        let faces = drafter.draw(stream)?;
        work.charge(drafter.charge());
        let has_top = |face: &Face| {
            block
                .top
                .is_none_or(|top| face.iter().any(|dart| dart.room == top))
        };
        let mut outsides: Vec<usize> = (0..faces.len())
            .filter(|&face| has_top(&faces[face]))
            .collect();
        let appeal = |face: usize| {
            faces[face]
                .iter()
                .map(|dart| 2 + forest.beyond[dart.room].min(8) / 4)
                .sum::<usize>()
        };
        outsides.sort_by_cached_key(|&face| Reverse(appeal(face)));
        for &outside in outsides.iter().take(OUTSIDES) {
            let needed = corridor_needed(forest, index, &faces, outside) + stream.below(JITTER);
            if best.as_ref().is_none_or(|(least, _)| needed < *least) {
                let mut faces = faces.clone();
                faces.swap(0, outside);
                best = Some((needed, faces));
            }
        }
    }
    best.map(|(_, faces)| faces)
}

/// For each room of a block, the face that holds whatever hangs from the room. That is the outside if the room is on
/// it, and otherwise the room's longest face.
fn homes(forest: &Forest, block: usize, faces: &[Face], outside: usize) -> Vec<usize> {
    let rooms = &forest.blocks[block].rooms;
    let appeal = |face: usize| {
        if face == outside {
            usize::MAX
        } else {
            faces[face].len()
        }
    };
    let mut homes: Vec<Option<usize>> = vec![None; rooms.len()];
    for (index, face) in faces.iter().enumerate() {
        for dart in face {
            let home = &mut homes[rooms.partition_point(|&room| room < dart.room)];
            if home.is_none_or(|home| appeal(index) > appeal(home)) {
                *home = Some(index);
            }
        }
    }
    homes
        .into_iter()
        .map(|home| home.unwrap_or(outside))
        .collect()
}

/// Estimates how much corridor a drawing needs so that each face reaches round the rooms that it holds.
fn corridor_needed(forest: &Forest, block: usize, faces: &[Face], outside: usize) -> usize {
    let mut held = vec![0; faces.len()];
    for (&room, home) in forest.blocks[block]
        .rooms
        .iter()
        .zip(homes(forest, block, faces, outside))
    {
        if home != outside {
            held[home] += forest.beyond[room];
            held[outside] += 1 + forest.beyond[room];
        }
    }
    let mut needed = 0;
    for (face, held) in faces.iter().zip(held) {
        if held > 0 {
            // The way round the held rooms grows with the root of their number, and each room of the face covers a part
            // of it.
            let short_by = ((41 * 41 * held).isqrt() + 21).saturating_sub(5 * face.len());
            needed += short_by + short_by * short_by / (16 * face.len());
        }
    }
    needed
}
