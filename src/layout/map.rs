use std::sync::Arc;

use super::flag::TUNNEL;
use super::{CellKind, Door, PlacedMarker, PlacedRoom, passage};
use crate::grid::{Cell, Edge, Grid, Pieces, Sets, Size};
use crate::level::{MarkerKind, Room, ShapeKind, Text};

/// The node of a wall, and the suite of a room without cells.
pub const NO_NODE: u32 = u32::MAX;

/// A level grown from one seed: cells, rooms, doors and markers.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The node of each cell. Nodes are the listed rooms, then the halls, then the tunnel networks.
    pub(crate) nodes: Grid<u32>,
    /// The bits of `passage` for each cell.
    pub(super) sides: Grid<u8>,
    pub(super) labels: Arc<[Label]>,
    /// The index of each hall's first cell.
    pub(super) halls: Vec<u32>,
    /// The cells of each node.
    pub(crate) sizes: Vec<u32>,
    /// Each room with a tunnel network that it touches.
    pub(crate) tunnel_ways: Vec<[u32; 2]>,
    pub(super) doors: Vec<Door>,
    pub(crate) markers: Vec<PlacedMarker>,
    /// The suite of each node.
    pub(crate) suites: Vec<u32>,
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
    pub nodes: Grid<u32>,
    pub sizes: Vec<u32>,
    labels: Arc<[Label]>,
    halls: Vec<u32>,
}

impl Plot {
    pub fn new(flags: Grid<u8>, labels: Arc<[Label]>) -> Self {
        Self {
            nodes: Grid::new(flags.frame.size, NO_NODE),
            sizes: vec![0; labels.len()],
            flags,
            labels,
            halls: Vec::new(),
        }
    }

    /// Returns the new hall's node.
    pub fn add_hall(&mut self, first_cell: usize) -> u32 {
        self.halls.push(first_cell as u32);
        self.sizes.push(0);
        self.sizes.len() as u32 - 1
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
        let (rooms, networks) = (sizes.len() as u32, Pieces::matching(&flags, TUNNEL, 0));
        sizes.extend(networks.sizes());
        let mut tunnel_ways = Vec::new();
        for (run, network) in networks.runs() {
            let node = rooms + network as u32;
            let beside = run
                .clone()
                .flat_map(|index| flags.frame.neighbours(index))
                .map(|next| nodes[next]);
            tunnel_ways.extend(beside.filter(|&room| room < rooms).map(|room| [room, node]));
            nodes.values[run].fill(node);
        }
        tunnel_ways.sort_unstable();
        tunnel_ways.dedup();
        let sides = passage::without_doors(&nodes, rooms);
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
        self.room(self.nodes.get(cell) as usize)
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
        Some(&self.doors[self.door_on(Edge::between(a, b)?)?])
    }

    /// The markers that found a cell.
    pub fn markers(&self) -> &[PlacedMarker] {
        &self.markers
    }

    /// Where play begins: at the start marker, or else on the first walkable cell in row order.
    pub fn start(&self) -> Option<Cell> {
        let first_walkable = || {
            Some(
                self.nodes
                    .frame
                    .cell(self.nodes.values.iter().position(|&node| node != NO_NODE)?),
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

    pub(crate) fn kind_of_node(&self, node: u32) -> CellKind {
        CellKind::of_node(node, self.room_count() as u32)
    }

    pub(crate) fn is_walkable(&self, cell: Cell) -> bool {
        self.nodes.get(cell) != NO_NODE
    }

    /// The pairs of nodes that doors join, in the order of the doors, and then those that tunnel mouths join.
    pub(crate) fn ways(&self) -> impl Iterator<Item = [u32; 2]> + Clone {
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
            joined.join(a, b);
        }
        (self.suites, self.suite_count) = (vec![NO_NODE; self.sizes.len()], 0);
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
