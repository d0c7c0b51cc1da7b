//! The finished layout.
//!
//! Each cell holds its [`Node`]: a listed room, a hall, a tunnel network or wall. Doors and tunnel mouths are the
//! ways between nodes, and nodes that ways join are a suite.

use std::sync::Arc;

use super::art::LaidArt;
use super::{CellKind, Door, DoorIndex, Label, Node, PlacedLink, PlacedMarker, RoomDraw};
use crate::grid::{Area, Cell, Grid, Sets, Size};
use crate::level::{Ground, Level, MarkerKind, MarkerType, RoomIndex};

/// A level grown from one seed: cells, rooms, doors and markers.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The node of each cell.
    pub nodes: Grid<Node>,
    /// The bits of `passage` for each cell.
    pub(super) sides: Grid<u8>,
    pub(super) labels: Arc<[Label]>,
    /// What the seed drew for each listed room. The list is empty if no room drew anything.
    pub(super) draws: Vec<RoomDraw>,
    /// The index of each hall's first cell.
    pub(super) halls: Vec<u32>,
    /// The number of cells of each node.
    pub sizes: Vec<u32>,
    /// Pairs of a room and a tunnel network that the room touches.
    pub tunnel_ways: Vec<[Node; 2]>,
    pub(super) doors: Vec<Door>,
    /// What became of each link, in the order of the level's list.
    pub links: Vec<PlacedLink>,
    pub markers: Vec<PlacedMarker>,
    pub(super) furnishing: Furnishing,
    /// The tiles on it, which the methods in `tiles` read.
    pub(super) art: Option<Arc<LaidArt>>,
    /// The suite of each node that has cells.
    pub(super) suites: Vec<u32>,
    pub suite_count: usize,
}

/// The ground and the obstacles of a layout, which the methods in `furnishing` read and write.
#[derive(Clone, Debug, PartialEq)]
pub struct Furnishing {
    pub(super) grounds: Arc<[Ground]>,
    pub(super) marker_types: Arc<[Arc<MarkerType>]>,
    /// Each cell's ground and whether it is an obstacle. There is no grid until some cell has either.
    pub(super) covers: Option<Grid<u32>>,
}

impl Default for Furnishing {
    fn default() -> Self {
        Self {
            grounds: Ground::built_in().clone(),
            marker_types: Arc::default(),
            covers: None,
        }
    }
}

impl Layout {
    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.size().width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.size().height
    }

    /// What a cell is. Everything off the map is wall.
    pub fn kind(&self, cell: Cell) -> CellKind {
        self.kind_of_node(self.nodes.get(cell))
    }

    /// The doors, by their upper or left cell in row order.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The markers that found a cell.
    pub fn markers(&self) -> &[PlacedMarker] {
        &self.markers
    }

    /// Where play begins: at the start marker, or else on the first walkable cell in row order.
    pub fn start(&self) -> Option<Cell> {
        let first_walkable = || {
            let index = self
                .nodes
                .values
                .iter()
                .position(|&node| node != Node::WALL)?;
            Some(self.nodes.frame.cell(index))
        };
        self.marker_cell(&MarkerKind::Start).or_else(first_walkable)
    }

    /// The cell of the exit marker.
    pub fn exit(&self) -> Option<Cell> {
        self.marker_cell(&MarkerKind::Exit)
    }

    fn marker_cell(&self, kind: &MarkerKind) -> Option<Cell> {
        self.markers
            .iter()
            .find(|marker| marker.kind() == kind)
            .map(|marker| marker.cell)
    }

    pub fn size(&self) -> Size {
        self.nodes.frame.size
    }

    /// What became of each of the level's links, in list order.
    pub fn links(&self) -> &[PlacedLink] {
        &self.links
    }

    /// The rectangle round each of [`Self::rooms`], which is empty for a room without cells.
    pub fn room_bounds(&self) -> Vec<Area> {
        let mut bounds = vec![Area::default(); self.room_count()];
        for y in 0..self.height() {
            let mut x = 0;
            for run in self.nodes.row(y).chunk_by(Node::eq) {
                let length = run.len() as i32;
                if let Some(area) = bounds.get_mut(run[0].index()) {
                    *area = area.union(Area::sized(Cell::new(x, y), length, 1));
                }
                x += length;
            }
        }
        bounds
    }

    /// The part of the map that is worth a picture. Linked rooms keep together, and leave the rest of their map empty.
    pub fn inhabited(&self) -> Area {
        if self.links.is_empty() {
            self.size().area()
        } else {
            self.around_floor()
        }
    }

    /// The rectangle round all floor and tunnels, with a rim. It is the whole map if there are none.
    pub fn around_floor(&self) -> Area {
        const RIM: i32 = 3;
        let map = self.size().area();
        let mut bounds = Area::default();
        for y in map.rows() {
            let is_open = |&node: &Node| node != Node::WALL;
            let row = self.nodes.row(y);
            if let (Some(first), Some(last)) =
                (row.iter().position(is_open), row.iter().rposition(is_open))
            {
                bounds = bounds.union(Area::spanning(
                    Cell::new(first as i32, y),
                    Cell::new(last as i32, y),
                ));
            }
        }
        if bounds.is_empty() {
            map
        } else {
            bounds.grown(RIM).intersection(map)
        }
    }

    pub fn listed_count(&self) -> usize {
        self.labels.len()
    }

    pub fn room_count(&self) -> usize {
        self.labels.len() + self.halls.len()
    }

    /// Every node before this one is a room.
    pub fn first_tunnel(&self) -> Node {
        Node::new(self.room_count())
    }

    pub fn kind_of_node(&self, node: Node) -> CellKind {
        CellKind::of_node(node, self.first_tunnel())
    }

    pub fn node_at(&self, cell: Cell) -> Node {
        self.nodes.get(cell)
    }

    /// Every node, empty rooms too.
    pub fn all_nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..self.sizes.len()).map(Node::new)
    }

    /// The listed room that a node is.
    pub fn listed(&self, node: Node) -> Option<RoomIndex> {
        (node.index() < self.listed_count()).then(|| RoomIndex::new(node.index()))
    }

    pub fn cells_in(&self, node: Node) -> u32 {
        self.sizes[node.index()]
    }

    /// The suite that a node is in. A wall and a room without cells are in none.
    pub fn suite_of(&self, node: Node) -> Option<u32> {
        (*self.sizes.get(node.index())? > 0).then(|| self.suites[node.index()])
    }

    pub fn door(&self, door: DoorIndex) -> &Door {
        &self.doors[door.index()]
    }

    pub fn indexed_doors(&self) -> impl Iterator<Item = (DoorIndex, &Door)> {
        let doors = self.doors.iter().enumerate();
        doors.map(|(index, door)| (DoorIndex::new(index), door))
    }

    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.node_at(cell) != Node::WALL
    }

    /// The pairs of nodes that doors join, in the order of the doors, and then those that tunnel mouths join.
    pub fn ways(&self) -> impl Iterator<Item = [Node; 2]> + Clone {
        self.doors
            .iter()
            .map(|door| door.rooms)
            .chain(self.tunnel_ways.iter().copied())
    }

    /// Takes what became of a level's links, and notes their widths and their halls.
    pub(super) fn set_links(&mut self, mut links: Vec<PlacedLink>, level: &Level) {
        for (link, listed) in links.iter_mut().zip(level.graph.links.iter()) {
            link.width = listed.width_in(level);
            let node = link.cells.first().map(|&cell| self.node_at(cell));
            link.hall = node.filter(|node| node.index() < self.room_count());
        }
        self.links = links;
    }

    /// Suites are numbered in the order of their first nodes.
    pub(super) fn number_suites(&mut self) {
        let mut joined = Sets::new(self.sizes.len());
        for [a, b] in self.ways() {
            joined.join(a.index() as u32, b.index() as u32);
        }
        self.suites = vec![0; self.sizes.len()];
        self.suite_count = 0;
        for node in (0..self.sizes.len()).filter(|&node| self.sizes[node] > 0) {
            let first = joined.find(node as u32) as usize;
            if first == node {
                self.suites[node] = self.suite_count as u32;
                self.suite_count += 1;
            } else {
                self.suites[node] = self.suites[first];
            }
        }
    }
}
