//! A plan, or a seed's graph, as nodes and arrows with their places.
//!
//! Besides its rooms, a plan has a small node for each `Any`. That of a link hangs under the first room that it names,
//! and the link's own room hangs under that. So the picture is of the plan alone, and stays still while seeds change.

use rustc_hash::FxHashMap;

use super::graph_places::{self, NodePlace, PITCH, Wish, on_the_sheet, overlap};
use hedgerow_core::level::{Any, Graph, Kit, List, MarkerKind, RoomIndex, RoomNames, Text};

/// How far the node of an `Any` lies under a room, and how far the room that it leads to lies under it.
const DROP_TO_ANY: i32 = 70;
const DROP_FROM_ANY: i32 = 88;

/// Each has the place of its item in the graph's list of rooms, links or loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Room(RoomIndex),
    /// The `Any` that a link starts from.
    From(usize),
    /// The `Any` that has the key of a link.
    Key(usize),
    Loop(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Link(usize),
    Loop(usize),
    /// It only shows what the node of an `Any` is about.
    Tether,
}

pub struct Diagram {
    /// The rooms come first, in their own order.
    pub nodes: Vec<Node>,
    /// The middle of each node.
    pub places: Vec<NodePlace>,
    /// Each with the places of its two ends among the nodes.
    pub lines: Vec<(Line, [usize; 2])>,
}

impl Diagram {
    /// `entry` is that of the pattern whose graph this is.
    pub fn of_plan(graph: &Graph, kit: &Kit, entry: Option<&Text>) -> Self {
        let names = RoomNames::in_graph(graph);
        // Without a start, `Any` chooses among the rooms that are joined to the first one.
        let root = root_of(graph, &names, entry)
            .or(graph.is_a_plan().then_some(0))
            .filter(|_| !graph.rooms.is_empty());
        let anchors = Anchors::of(graph, kit);
        let mut diagram = Self::of_rooms(graph);
        let mut wishes = Vec::from_iter(graph.rooms.iter().map(|room| Wish {
            dragged: room.graph_at,
            drop: PITCH.1,
        }));
        for (index, link) in graph.links.iter().enumerate() {
            let Ok(to) = names.by_id(&link.to).map(RoomIndex::index) else {
                continue;
            };
            let from = match link.from.any() {
                Some(any) => {
                    let node = diagram.nodes.len();
                    diagram.nodes.push(Node::From(index));
                    wishes[to].drop = DROP_FROM_ANY;
                    wishes.push(Wish {
                        dragged: over_dragged(&wishes, to),
                        drop: DROP_TO_ANY,
                    });
                    let anchor = anchors
                        .first(any, Some(to))
                        .or(root.filter(|&root| root != to));
                    diagram
                        .lines
                        .extend(anchor.map(|anchor| (Line::Tether, [anchor, node])));
                    Some(node)
                }
                None => link
                    .from
                    .room()
                    .and_then(|id| names.by_id(id).ok())
                    .map(RoomIndex::index),
            };
            diagram
                .lines
                .extend(from.map(|from| (Line::Link(index), [from, to])));
        }
        diagram.lay_out(&wishes, diagram.lines.len(), root);
        for (index, link) in graph
            .links
            .iter()
            .enumerate()
            .filter(|(_, link)| link.key.is_some())
        {
            let to = names.by_id(&link.to).ok().map(RoomIndex::index);
            diagram.add_note(Node::Key(index), Line::Tether, to);
        }
        for (index, item) in graph.loops.iter().enumerate() {
            match anchors.first(&item.to, None) {
                Some(to) => diagram.add_note(Node::Loop(index), Line::Loop(index), Some(to)),
                None => diagram.add_note(
                    Node::Loop(index),
                    Line::Tether,
                    anchors.first(&item.from, None),
                ),
            }
        }
        diagram
    }

    /// The last `loops` of its links are loops, which have no say in where the nodes lie.
    pub fn of_seed(graph: &Graph, loops: usize, entry: Option<&Text>) -> Self {
        let names = RoomNames::in_graph(graph);
        let mut diagram = Self::of_rooms(graph);
        for (index, link) in graph.links.iter().enumerate() {
            let ends = Vec::from_iter(link.ids().filter_map(|id| names.by_id(id).ok()));
            if let [from, to] = ends[..] {
                diagram
                    .lines
                    .push((Line::Link(index), [from.index(), to.index()]));
            }
        }
        let wishes = vec![
            Wish {
                dragged: None,
                drop: DROP_FROM_ANY
            };
            graph.rooms.len()
        ];
        let root = root_of(graph, &names, entry).or((!graph.rooms.is_empty()).then_some(0));
        diagram.lay_out(&wishes, diagram.lines.len().saturating_sub(loops), root);
        diagram
    }

    fn of_rooms(graph: &Graph) -> Self {
        let rooms = (0..graph.rooms.len()).map(RoomIndex::new);
        Self {
            nodes: rooms.map(Node::Room).collect(),
            places: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// The nodes hang by so many of the first lines.
    fn lay_out(&mut self, wishes: &[Wish], lines: usize, root: Option<usize>) {
        let ends = Vec::from_iter(self.lines[..lines].iter().map(|&(_, ends)| ends));
        self.places = graph_places::node_places(wishes, &ends, root);
    }

    /// Adds a node that nothing hangs from, in the nearest free place under or beside a room, or else under everything.
    fn add_note(&mut self, node: Node, line: Line, room: Option<usize>) {
        const NEAR: [(i32, i32); 5] = [(0, 1), (1, 0), (-1, 0), (1, 1), (-1, 1)];
        let (left, right, bottom) = self
            .places
            .iter()
            .fold((i32::MAX, i32::MIN, 0), |(left, right, bottom), &(x, y)| {
                (left.min(x), right.max(x), bottom.max(y))
            });
        let x = room.map_or(left.midpoint(right), |room| self.places[room].0);
        let near = room.into_iter().flat_map(|room| {
            let y = self.places[room].1;
            NEAR.map(|(across, down)| (x + across * PITCH.0, y + down * DROP_FROM_ANY))
        });
        let mut free = Vec::from_iter(
            near.filter(|&place| self.places.iter().all(|&other| !overlap(other, place))),
        );
        // A picture that grows wider is harder to read than one that grows taller.
        free.sort_by_key(|(x, _)| !(left..=right).contains(x));
        self.lines
            .extend(room.map(|room| (line, [self.nodes.len(), room])));
        self.nodes.push(node);
        self.places
            .push(free.first().copied().unwrap_or((x, bottom + DROP_FROM_ANY)));
    }
}

/// The entry of a pattern, or else the room that has the start.
fn root_of(graph: &Graph, names: &RoomNames, entry: Option<&Text>) -> Option<usize> {
    let start = || {
        graph
            .markers
            .iter()
            .find(|marker| marker.kind == MarkerKind::Start)?
            .place
            .room()
    };
    names
        .by_id(entry.or_else(start)?)
        .ok()
        .map(RoomIndex::index)
}

/// The place just over a room that was dragged, if no other such node is there.
fn over_dragged(wishes: &[Wish], room: usize) -> Option<NodePlace> {
    let (x, y) = on_the_sheet(wishes[room].dragged?);
    let place = (x, y - DROP_FROM_ANY);
    let mut dragged = wishes.iter().filter_map(|wish| wish.dragged);
    dragged
        .all(|other| !overlap(on_the_sheet(other), place))
        .then_some(place)
}

/// For each name, the listed rooms that answer to it, or whose patterns have rooms that do.
struct Anchors(FxHashMap<Text, Vec<usize>>);

impl Anchors {
    fn of(graph: &Graph, kit: &Kit) -> Self {
        let mut rooms = FxHashMap::<Text, Vec<usize>>::default();
        if graph.loops.is_empty() && graph.links.iter().all(|link| link.from.any().is_none()) {
            return Self(rooms);
        }
        for (index, room) in graph.rooms.iter().enumerate() {
            let mut add = |name: &Text| rooms.entry(name.clone()).or_default().push(index);
            if room.shape.pattern_name().is_some() {
                let alone = Graph {
                    rooms: List::from_iter([room.clone()]),
                    ..Graph::default()
                };
                kit.room_names(&alone).into_iter().for_each(&mut add);
            } else {
                room.names().for_each(&mut add);
            }
        }
        Self(rooms)
    }

    fn first(&self, any: &Any, except: Option<usize>) -> Option<usize> {
        let rooms = any.named.iter().filter_map(|name| self.0.get(name));
        rooms.flatten().copied().find(|&room| Some(room) != except)
    }
}
