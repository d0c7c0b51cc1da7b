use std::sync::Arc;

use super::flag::TUNNEL;
use super::{CellKind, Door, DoorIndex, Node, PlacedMarker, PlacedRoom, passage};
use crate::grid::{Cell, Edge, Grid, Pieces, Sets, Size};
use crate::level::{MarkerKind, Room, RoomIndex, ShapeKind, Text};

/// A level grown from one seed: cells, rooms, doors and markers.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The node of each cell.
    pub(crate) nodes: Grid<Node>,
    /// The bits of `passage` for each cell.
    pub(super) sides: Grid<u8>,
    pub(super) labels: Arc<[Label]>,
    /// The index of each hall's first cell.
    pub(super) halls: Vec<u32>,
    /// The cells of each node.
    pub(crate) sizes: Vec<u32>,
    /// Each room with a tunnel network that it touches.
    pub(crate) tunnel_ways: Vec<[Node; 2]>,
    pub(super) doors: Vec<Door>,
    pub(crate) markers: Vec<PlacedMarker>,
    /// The suite of each node that has cells.
    suites: Vec<u32>,
    pub(crate) suite_count: usize,
}

/// What a layout knows of a listed room.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub id: Text,
    pub name: Text,
    pub shape: ShapeKind,
}

impl Label {
    pub fn of(room: &Room) -> Self {
        Self {
            id: room.id.clone(),
            name: room.label().clone(),
            shape: room.shape.kind(),
        }
    }
}

/// A layout while its cells are being given to rooms.
pub struct Plot {
    pub flags: Grid<u8>,
    pub nodes: Grid<Node>,
    pub sizes: Vec<u32>,
    labels: Arc<[Label]>,
    halls: Vec<u32>,
}

impl Plot {
    pub fn new(flags: Grid<u8>, labels: Arc<[Label]>) -> Self {
        Self {
            nodes: Grid::new(flags.frame.size, Node::WALL),
            sizes: vec![0; labels.len()],
            flags,
            labels,
            halls: Vec::new(),
        }
    }

    /// Returns the new hall's node.
    pub fn add_hall(&mut self, first_cell: usize) -> Node {
        self.halls.push(first_cell as u32);
        self.sizes.push(0);
        Node::new(self.sizes.len() - 1)
    }

    /// A layout that has yet to get its doors and markers, and the flags.
    pub fn into_layout(self) -> (Layout, Grid<u8>) {
        let Self {
            flags,
            mut nodes,
            mut sizes,
            labels,
            halls,
        } = self;
        let first_tunnel = Node::new(sizes.len());
        let networks = Pieces::matching(&flags, TUNNEL, 0);
        sizes.extend(networks.sizes());
        let mut tunnel_ways = Vec::new();
        for (run, network) in networks.runs() {
            let node = Node::new(first_tunnel.index() + network);
            let beside = run
                .clone()
                .flat_map(|index| flags.frame.neighbours(index))
                .map(|next| nodes[next]);
            tunnel_ways.extend(
                beside
                    .filter(|&room| room < first_tunnel)
                    .map(|room| [room, node]),
            );
            nodes.values[run].fill(node);
        }
        tunnel_ways.sort_unstable();
        tunnel_ways.dedup();
        let sides = passage::without_doors(&nodes, first_tunnel);
        let (doors, markers, suites) = Default::default();
        (
            Layout {
                nodes,
                sides,
                labels,
                halls,
                sizes,
                tunnel_ways,
                doors,
                markers,
                suites,
                suite_count: 0,
            },
            flags,
        )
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

    /// The room of a floor cell. Walls and tunnels are in none.
    pub fn room_at(&self, cell: Cell) -> Option<PlacedRoom<'_>> {
        self.room_of(self.node_at(cell))
    }

    /// Every listed room in list order, empty ones too, and then the halls in row order.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = PlacedRoom<'_>> {
        (0..self.room_count()).map(|index| PlacedRoom {
            layout: self,
            index,
        })
    }

    /// The room at a place in [`Self::rooms`].
    pub fn room(&self, index: usize) -> Option<PlacedRoom<'_>> {
        (index < self.room_count()).then_some(PlacedRoom {
            layout: self,
            index,
        })
    }

    /// The doors, by their upper or left cell in row order.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The door between two neighbouring cells.
    pub fn door_between(&self, a: Cell, b: Cell) -> Option<&Door> {
        self.door_at(Edge::between(a, b)?)
    }

    /// The markers that found a cell.
    pub fn markers(&self) -> &[PlacedMarker] {
        &self.markers
    }

    /// Where play begins: at the start marker, or else on the first walkable cell in row order.
    pub fn start(&self) -> Option<Cell> {
        let first_walkable = || {
            Some(
                self.nodes.frame.cell(
                    self.nodes
                        .values
                        .iter()
                        .position(|&node| node != Node::WALL)?,
                ),
            )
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

    pub(crate) fn size(&self) -> Size {
        self.nodes.frame.size
    }

    pub(crate) fn listed_count(&self) -> usize {
        self.labels.len()
    }

    pub(crate) fn room_count(&self) -> usize {
        self.labels.len() + self.halls.len()
    }

    /// Every node before this one is a room.
    pub(crate) fn first_tunnel(&self) -> Node {
        Node::new(self.room_count())
    }

    pub(crate) fn kind_of_node(&self, node: Node) -> CellKind {
        CellKind::of_node(node, self.first_tunnel())
    }

    pub(crate) fn node_at(&self, cell: Cell) -> Node {
        self.nodes.get(cell)
    }

    /// Every node, empty rooms too.
    pub(crate) fn all_nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..self.sizes.len()).map(Node::new)
    }

    /// The listed room or the hall that a node is.
    pub(crate) fn room_of(&self, node: Node) -> Option<PlacedRoom<'_>> {
        self.room(node.index())
    }

    /// The listed room that a node is.
    pub(crate) fn listed(&self, node: Node) -> Option<RoomIndex> {
        (node.index() < self.listed_count()).then(|| RoomIndex::new(node.index()))
    }

    pub(crate) fn placed(&self, room: RoomIndex) -> PlacedRoom<'_> {
        PlacedRoom {
            layout: self,
            index: room.index(),
        }
    }

    pub(crate) fn cells_in(&self, node: Node) -> u32 {
        self.sizes[node.index()]
    }

    /// None for a wall, and for a room without cells.
    pub(crate) fn suite_of(&self, node: Node) -> Option<u32> {
        (*self.sizes.get(node.index())? > 0).then(|| self.suites[node.index()])
    }

    pub(crate) fn door(&self, door: DoorIndex) -> &Door {
        &self.doors[door.index()]
    }

    pub(crate) fn is_walkable(&self, cell: Cell) -> bool {
        self.node_at(cell) != Node::WALL
    }

    /// The pairs of nodes that doors join, in the order of the doors, and then those that tunnel mouths join.
    pub(crate) fn ways(&self) -> impl Iterator<Item = [Node; 2]> + Clone {
        self.doors
            .iter()
            .map(|door| door.rooms)
            .chain(self.tunnel_ways.iter().copied())
    }

    /// Takes doors that each stand on a border of their own, and finds the suites.
    pub(crate) fn set_doors(&mut self, mut doors: Vec<Door>) {
        doors.sort_unstable_by_key(|door| door.edge);
        doors
            .iter()
            .for_each(|door| passage::open(&mut self.sides, door.edge));
        self.doors = doors;
        let mut joined = Sets::new(self.sizes.len());
        for [a, b] in self.ways() {
            joined.join(a.index() as u32, b.index() as u32);
        }
        (self.suites, self.suite_count) = (vec![0; self.sizes.len()], 0);
        for node in (0..self.sizes.len()).filter(|&node| self.sizes[node] > 0) {
            let first = joined.find(node as u32) as usize;
            self.suites[node] = if first == node {
                self.suite_count as u32
            } else {
                self.suites[first]
            };
            self.suite_count += usize::from(first == node);
        }
    }
}
