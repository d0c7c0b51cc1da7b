//! A layout while its cells are being given to rooms, by the generator or by the reader of an export.

use std::sync::Arc;

use super::flag::TUNNEL;
use super::map::Furnishing;
use super::{Label, Layout, Marks, Node, PlacedPrefab, RoomDraw, passage};
use crate::grid::{Grid, Pieces};
use crate::level::RoomIndex;

#[derive(Clone)]
pub struct Plot {
    pub flags: Grid<u8>,
    pub marks: Marks,
    pub nodes: Grid<Node>,
    /// The number of cells of each node.
    pub sizes: Vec<u32>,
    labels: Arc<[Label]>,
    /// What the seed drew for each listed room. The list stays empty until some room has drawn something.
    draws: Vec<RoomDraw>,
    halls: Vec<u32>,
}

impl Plot {
    pub fn new(flags: Grid<u8>, labels: Arc<[Label]>) -> Self {
        Self {
            nodes: Grid::new(flags.frame.size, Node::WALL),
            sizes: vec![0; labels.len()],
            draws: Vec::new(),
            flags,
            marks: Marks::default(),
            labels,
            halls: Vec::new(),
        }
    }

    pub fn set_prefab(&mut self, room: RoomIndex, prefab: PlacedPrefab) {
        self.draw_of(room).prefab = Some(prefab);
    }

    pub fn set_absent(&mut self, room: RoomIndex) {
        self.draw_of(room).is_absent = true;
    }

    fn draw_of(&mut self, room: RoomIndex) -> &mut RoomDraw {
        self.draws.resize(self.labels.len(), RoomDraw::default());
        &mut self.draws[room.index()]
    }

    /// Returns the new hall's node. Halls are added in the row order of their first cells.
    pub fn add_hall(&mut self, first_cell: usize) -> Node {
        self.halls.push(first_cell as u32);
        self.sizes.push(0);
        Node::new(self.sizes.len() - 1)
    }

    /// Returns a layout that has yet to get its doors, links and markers, and the flags of its cells.
    pub fn into_layout(mut self) -> (Layout, Grid<u8>) {
        let first_tunnel = Node::new(self.sizes.len());
        let tunnel_ways = self.add_tunnel_networks();
        let layout = Layout {
            sides: passage::without_doors(&self.nodes, first_tunnel),
            nodes: self.nodes,
            labels: self.labels,
            draws: self.draws,
            halls: self.halls,
            sizes: self.sizes,
            tunnel_ways,
            doors: Vec::new(),
            links: Vec::new(),
            markers: Vec::new(),
            furnishing: Furnishing::default(),
            art: None,
            suites: Vec::new(),
            suite_count: 0,
        };
        (layout, self.flags)
    }

    /// Gives each network a node, and returns each room with a network that it touches.
    fn add_tunnel_networks(&mut self) -> Vec<[Node; 2]> {
        let first_tunnel = Node::new(self.sizes.len());
        let networks = Pieces::matching(&self.flags, TUNNEL, 0);
        self.sizes.extend(networks.sizes());
        let mut ways = Vec::new();
        for (run, network) in networks.runs() {
            let node = Node::new(first_tunnel.index() + network);
            for index in run.clone() {
                for beside in self.nodes.frame.neighbours(index) {
                    if self.nodes[beside] < first_tunnel {
                        ways.push((self.nodes[beside].index(), node.index()));
                    }
                }
            }
            self.nodes.values[run].fill(node);
        }
        ways.sort_unstable();
        ways.dedup();
        let ways = ways.into_iter();
        ways.map(|(room, network)| [room, network].map(Node::new))
            .collect()
    }
}
