//! The links as a graph: its connected groups, and the blocks of each.
//!
//! A block is a single link that lies on no loop, or else a largest set of links in which any two share a loop.
//! Blocks meet at rooms, and form a tree.

use std::cmp::Reverse;

/// A new try of a group with more rooms than this costs so much that the search would rather mend the present one.
const LARGE_GROUP: usize = 70;

/// Each room's links, with the room at the other end of each.
pub struct Graph {
    pub neighbours: Vec<Vec<Neighbour>>,
}

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub room: usize,
    pub link: usize,
}

/// A link with the rooms at its ends.
pub type GraphEdge = (usize, [usize; 2]);

impl Graph {
    pub fn new(rooms: usize, edges: impl IntoIterator<Item = GraphEdge>) -> Self {
        let mut neighbours = vec![Vec::new(); rooms];
        for (link, [a, b]) in edges {
            neighbours[a].push(Neighbour { room: b, link });
            neighbours[b].push(Neighbour { room: a, link });
        }
        Self { neighbours }
    }

    /// Returns the rooms that can be reached from `start` and are not yet seen, nearest first, and marks them as seen.
    pub fn spread(&self, start: usize, seen: &mut [bool]) -> Vec<usize> {
        let mut rooms = vec![start];
        seen[start] = true;
        let mut next = 0;
        while let Some(&room) = rooms.get(next) {
            next += 1;
            for neighbour in &self.neighbours[room] {
                if !std::mem::replace(&mut seen[neighbour.room], true) {
                    rooms.push(neighbour.room);
                }
            }
        }
        rooms
    }

    /// The blocks of the group that holds a room, by Hopcroft and Tarjan's search. Each has its links in order.
    /// `depths` must be 0 for all rooms of the group.
    pub fn blocks(&self, start: usize, depths: &mut [usize]) -> Vec<Vec<GraphEdge>> {
        struct Visit {
            room: usize,
            next_neighbour: usize,
            /// The least depth that a link from here or below leads back to.
            highest: usize,
            /// The index in `open` of the link that led to this room.
            first_edge: usize,
        }
        let mut blocks = Vec::new();
        let mut open: Vec<GraphEdge> = Vec::new();
        let mut path = vec![Visit {
            room: start,
            next_neighbour: 0,
            highest: 1,
            first_edge: 0,
        }];
        depths[start] = 1;
        while let Some(mut visit) = path.pop() {
            let depth = depths[visit.room];
            if let Some(&Neighbour { room, link }) =
                self.neighbours[visit.room].get(visit.next_neighbour)
            {
                visit.next_neighbour += 1;
                let edge = (link, [visit.room.min(room), visit.room.max(room)]);
                let is_new = depths[room] == 0;
                if !is_new && depths[room] + 1 < depth {
                    visit.highest = visit.highest.min(depths[room]);
                    open.push(edge);
                }
                path.push(visit);
                if is_new {
                    depths[room] = depth + 1;
                    path.push(Visit {
                        room,
                        next_neighbour: 0,
                        highest: depth + 1,
                        first_edge: open.len(),
                    });
                    open.push(edge);
                }
            } else if let Some(parent) = path.last_mut() {
                parent.highest = parent.highest.min(visit.highest);
                if visit.highest + 1 >= depth {
                    let mut block = open.split_off(visit.first_edge);
                    block.sort_by_key(|&(link, _)| link);
                    blocks.push(block);
                }
            }
        }
        blocks
    }
}

pub struct Block {
    pub edges: Vec<GraphEdge>,
    /// The block's rooms, sorted by index.
    pub rooms: Vec<usize>,
    /// The room that the block hangs from. It is None for a group's core.
    pub top: Option<usize>,
}

impl Block {
    pub fn new(edges: Vec<GraphEdge>) -> Self {
        let mut rooms: Vec<usize> = edges.iter().flat_map(|&(_, ends)| ends).collect();
        rooms.sort_unstable();
        rooms.dedup();
        Self {
            edges,
            rooms,
            top: None,
        }
    }

    pub fn loops(&self) -> usize {
        self.edges.len() + 1 - self.rooms.len()
    }

    /// The block's rooms, without the one that it hangs from.
    pub fn own_rooms(&self) -> impl Iterator<Item = usize> {
        self.rooms
            .iter()
            .copied()
            .filter(|&room| Some(room) != self.top)
    }
}

/// Rooms that links join, directly or not.
pub struct Group {
    pub rooms: Vec<usize>,
    /// A room near the middle of the group's tree, from which a group without a core is placed outwards.
    pub hub: usize,
    /// The block with the most loops, unless that is a single loop with under a sixth of the rooms. All other blocks
    /// hang from the core, or from the hub if there is no core.
    pub core: Option<usize>,
    /// The group's blocks, each after the one that it hangs from.
    pub blocks: Vec<usize>,
}

impl Group {
    pub fn is_large(&self) -> bool {
        self.rooms.len() > LARGE_GROUP
    }
}

/// The groups of a graph, each as a tree of blocks.
pub struct Forest {
    pub groups: Vec<Group>,
    pub blocks: Vec<Block>,
    /// The blocks that hang from each room.
    pub hanging: Vec<Vec<usize>>,
    /// How many rooms hang from each room, directly or not.
    pub beyond: Vec<usize>,
}

impl Forest {
    pub fn new(graph: &Graph, rooms: impl IntoIterator<Item = usize>) -> Self {
        let count = graph.neighbours.len();
        let mut forest = Self {
            groups: Vec::new(),
            blocks: Vec::new(),
            hanging: vec![Vec::new(); count],
            beyond: vec![0; count],
        };
        let mut seen = vec![false; count];
        let mut depths = vec![0; count];
        for start in rooms {
            if !seen[start] {
                let rooms = graph.spread(start, &mut seen);
                let blocks = graph.blocks(start, &mut depths);
                forest.add_group(rooms, blocks);
            }
        }
        forest
    }

    fn add_group(&mut self, mut rooms: Vec<usize>, mut blocks: Vec<Vec<GraphEdge>>) {
        rooms.sort_unstable();
        blocks.sort_by_key(|edges| edges.first().map_or(0, |&(link, _)| link));
        let first = self.blocks.len();
        self.blocks.extend(blocks.into_iter().map(Block::new));
        let own = first..self.blocks.len();

        self.hang(&rooms, own.clone(), None, rooms[0]);
        let hub = self.hub(&rooms);
        let most_loops = own
            .clone()
            .min_by_key(|&block| Reverse(self.blocks[block].loops()));
        let core = most_loops.filter(|&block| match self.blocks[block].loops() {
            0 => false,
            1 => 6 * self.blocks[block].rooms.len() >= rooms.len(),
            _ => true,
        });
        let blocks = self.hang(&rooms, own, core, hub);
        self.groups.push(Group {
            rooms,
            hub,
            core,
            blocks,
        });
    }

    /// Hangs a group's blocks from its core or else from a room, and returns them from the top down.
    fn hang(
        &mut self,
        rooms: &[usize],
        blocks: std::ops::Range<usize>,
        core: Option<usize>,
        top: usize,
    ) -> Vec<usize> {
        for &room in rooms {
            self.hanging[room].clear();
            self.beyond[room] = 0;
        }
        for block in blocks {
            for &room in &self.blocks[block].rooms {
                self.hanging[room].push(block);
            }
        }
        let mut order = Vec::new();
        match core {
            Some(core) => order.push((core, None)),
            None => order.extend(self.hanging[top].iter().map(|&block| (block, Some(top)))),
        }
        let mut next = 0;
        while let Some(&(block, top)) = order.get(next) {
            next += 1;
            self.blocks[block].top = top;
            for room in self.blocks[block].own_rooms() {
                self.hanging[room].retain(|&other| other != block);
                order.extend(self.hanging[room].iter().map(|&below| (below, Some(room))));
            }
        }
        for &(block, top) in order.iter().rev() {
            if let Some(top) = top {
                self.beyond[top] += self.rooms_from(block);
            }
        }
        order.into_iter().map(|(block, _)| block).collect()
    }

    /// Counts a block's own rooms and all the rooms that hang from them.
    pub fn rooms_from(&self, block: usize) -> usize {
        self.blocks[block]
            .own_rooms()
            .map(|room| 1 + self.beyond[room])
            .sum()
    }

    /// The first room that has no more than two thirds of the group on any side, or else the one that comes
    /// nearest to that. The very best balanced room would change too easily when a room is added.
    fn hub(&self, rooms: &[usize]) -> usize {
        let largest_side = |room: usize| {
            let above = rooms.len() - 1 - self.beyond[room];
            let below = self.hanging[room]
                .iter()
                .map(|&block| self.rooms_from(block));
            below.fold(above, usize::max).max(2 * rooms.len() / 3)
        };
        rooms
            .iter()
            .copied()
            .min_by_key(|&room| largest_side(room))
            .unwrap_or_default()
    }
}
