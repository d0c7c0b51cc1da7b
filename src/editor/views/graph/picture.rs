//! Where the nodes and arrows of a level lie: in the graph, and for one frame on the screen.

use std::sync::Arc;

use egui::{Pos2, Rect, pos2, vec2};

use super::camera::GraphCamera;
use crate::editor::commands::ViewContext;
use hedgerow_core::level::{Level, LinkIndex, RoomIndex};
use hedgerow_document::document::graph_places::{self, NODE_SIZE, NodePlace, PITCH};
use hedgerow_document::live::Derived;

/// More could not be told apart.
pub const MOST_NODES: usize = 2000;

pub struct GraphPicture {
    /// The level that it was laid out for.
    level: Level,
    places: Vec<NodePlace>,
    links: Vec<[RoomIndex; 2]>,
    crossing: Vec<LinkIndex>,
}

/// The graph on the screen.
pub struct Scene {
    pub camera: GraphCamera,
    /// By room.
    pub nodes: Vec<Rect>,
    /// The rooms of each of the level's links.
    pub links: Vec<[RoomIndex; 2]>,
    /// The links that cannot be laid without crossing others.
    pub crossing: Vec<LinkIndex>,
    /// What this seed made of those rooms and links, unless it is of other ones.
    pub derived: Option<Arc<Derived>>,
}

impl GraphPicture {
    /// The old picture if it still holds, or else a new one.
    pub fn follow(old: Option<Self>, level: &Level) -> Self {
        let holds = |old: &Self| {
            old.level.graph.rooms == level.graph.rooms
                && old.level.graph.links == level.graph.links
                && old.level.graph.markers == level.graph.markers
        };
        old.filter(holds).unwrap_or_else(|| {
            let mut places = graph_places::node_places(level);
            places.truncate(MOST_NODES);
            Self {
                level: level.clone(),
                places,
                links: graph_places::link_ends(level),
                crossing: level.crossing_links(),
            }
        })
    }

    pub fn node(&self, room: RoomIndex) -> Option<Rect> {
        let &(x, y) = self.places.get(room.index())?;
        Some(Rect::from_center_size(
            pos2(x as f32, y as f32),
            vec2(NODE_SIZE.0 as f32, NODE_SIZE.1 as f32),
        ))
    }

    fn nodes(&self) -> impl Iterator<Item = Rect> {
        (0..self.places.len()).filter_map(|room| self.node(RoomIndex::new(room)))
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.nodes().reduce(|all, node| all.union(node))
    }

    /// `moved` is a node that is being dragged, with its middle on the screen.
    pub fn scene(
        &self,
        cx: &ViewContext,
        camera: &GraphCamera,
        moved: Option<(RoomIndex, Pos2)>,
    ) -> Scene {
        // From afar, nodes take the gaps between them to stay large enough for a name.
        let pitch = vec2(PITCH.0 as f32, PITCH.1 as f32) * camera.scale();
        let least = (pitch - vec2(3.0, 6.0)).min(vec2(56.0, 17.0));
        let on_screen = |node: Rect| {
            let size = (node.size() * camera.zoom).max(least);
            Rect::from_center_size(camera.screen_from_graph(node.center()), size)
        };
        let mut nodes: Vec<Rect> = self.nodes().map(on_screen).collect();
        if let Some((room, middle)) = moved
            && let Some(node) = nodes.get_mut(room.index())
        {
            node.set_center(middle);
        }
        let is_of_this_graph = |derived: &Arc<Derived>| {
            let grown = derived.report.level();
            grown.graph.links == self.level.graph.links
                && grown.graph.rooms.len() == self.level.graph.rooms.len()
        };
        Scene {
            camera: *camera,
            nodes,
            links: self.links.clone(),
            crossing: self.crossing.clone(),
            derived: cx.derived().filter(is_of_this_graph),
        }
    }
}

impl Scene {
    pub fn node(&self, room: RoomIndex) -> Option<Rect> {
        self.nodes.get(room.index()).copied()
    }

    /// The uppermost node at a point, other than one.
    pub fn room_at(&self, point: Pos2, except: Option<RoomIndex>) -> Option<RoomIndex> {
        let mut rooms = (0..self.nodes.len()).rev().map(RoomIndex::new);
        rooms.find(|&room| Some(room) != except && self.nodes[room.index()].contains(point))
    }

    /// The place in the graph of a point of the screen, on a grid that makes nodes easy to line up.
    pub fn place_at(&self, point: Pos2) -> NodePlace {
        const GRID: f32 = 8.0;
        let place = self.camera.graph_from_screen(point);
        let snapped = |along: f32| ((along / GRID).round() * GRID) as i32;
        (snapped(place.x), snapped(place.y))
    }
}
