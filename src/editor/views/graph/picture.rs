//! Where the nodes and arrows of a level lie: in the graph, and for one frame on the screen.

use std::sync::Arc;

use egui::{Galley, Pos2, Rect, Ui, pos2, vec2};

use super::camera::GraphCamera;
use super::sentences;
use crate::editor::commands::ViewContext;
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{Graph, Level, LinkIndex, RoomIndex, Text};
use hedgerow_document::document::diagram::{Diagram, Node};
use hedgerow_document::document::graph_places::{NODE_SIZE, NodePlace, PITCH};
use hedgerow_document::live::Derived;

/// More could not be told apart.
pub const MOST_NODES: usize = 2000;

pub struct GraphPicture {
    /// The level that it was laid out for: the designer's, or that with a seed's own rooms and links.
    pub level: Level,
    pub is_of_seed: bool,
    /// The entry of the pattern that the level is a draft of.
    entry: Option<Text>,
    pub diagram: Diagram,
    /// The links that cannot be laid without crossing others.
    pub crossing: Vec<LinkIndex>,
}

/// The graph on the screen.
pub struct Scene<'a> {
    pub camera: GraphCamera,
    pub picture: &'a GraphPicture,
    /// For each of the diagram's nodes that is shown.
    pub nodes: Vec<Rect>,
    /// The words of the nodes that come after the rooms.
    pub sentences: Vec<Arc<Galley>>,
    /// What this seed made of those rooms and links, unless it is of other ones.
    pub derived: Option<Arc<Derived>>,
}

impl GraphPicture {
    /// The old picture if it still holds, or else a new one.
    pub fn follow(old: Option<Self>, cx: &ViewContext, shows_seed: bool) -> Self {
        let derived = cx.derived().filter(|_| shows_seed);
        let generated = derived.as_ref().map(|derived| &derived.report.generated);
        let level = generated.map_or(cx.level(), |generated| &generated.level);
        let entry = cx.pattern().map(|pattern| &pattern.entry);
        let holds = |old: &Self| {
            let (was, is) = (&old.level.graph, &level.graph);
            (&was.rooms, &was.links, &was.loops, &was.markers)
                == (&is.rooms, &is.links, &is.loops, &is.markers)
                && old.is_of_seed == generated.is_some()
                && old.entry.as_ref() == entry
        };
        old.filter(holds).unwrap_or_else(|| Self {
            level: level.clone(),
            is_of_seed: generated.is_some(),
            entry: entry.cloned(),
            diagram: match generated {
                Some(generated) => {
                    Diagram::of_seed(&level.graph, generated.linking.loops.len(), entry)
                }
                None => Diagram::of_plan(&level.graph, cx.kit(), entry),
            },
            crossing: if cx.has_a_plan() {
                Vec::new()
            } else {
                level.crossing_links()
            },
        })
    }

    pub fn node(&self, node: usize) -> Option<Rect> {
        let &(x, y) = self
            .diagram
            .places
            .get(node)
            .filter(|_| node < MOST_NODES)?;
        Some(Rect::from_center_size(
            pos2(x as f32, y as f32),
            vec2(NODE_SIZE.0 as f32, NODE_SIZE.1 as f32),
        ))
    }

    fn nodes(&self) -> impl Iterator<Item = Rect> {
        (0..).map_while(|node| self.node(node))
    }

    pub fn bounds(&self) -> Option<Rect> {
        // A pattern has the words for its entry and its exit over and under its nodes.
        let margin = if self.entry.is_some() { 22.0 } else { 0.0 };
        let bounds = self.nodes().reduce(|all, node| all.union(node))?;
        Some(bounds.expand2(vec2(0.0, margin)))
    }

    /// `moved` is a node that is being dragged, with its middle on the screen.
    pub fn scene(
        &self,
        ui: &Ui,
        cx: &ViewContext,
        camera: &GraphCamera,
        moved: Option<(RoomIndex, Pos2)>,
    ) -> Scene<'_> {
        // From afar, nodes take the gaps between them to stay large enough for a name.
        let pitch = vec2(PITCH.0 as f32, PITCH.1 as f32) * camera.scale();
        let least = (pitch - vec2(3.0, 6.0)).min(vec2(56.0, 17.0));
        let mut nodes = Vec::new();
        let mut sentences = Vec::new();
        for (place, &node) in self.nodes().zip(&self.diagram.nodes) {
            let mut size = (place.size() * camera.zoom).max(least);
            if !matches!(node, Node::Room(_)) {
                let (sentence, outline) = sentences::lay_out(ui, &self.level.graph, node, camera);
                sentences.push(sentence);
                size = outline;
            }
            nodes.push(Rect::from_center_size(
                camera.screen_from_graph(place.center()),
                size,
            ));
        }
        if let Some((room, middle)) = moved
            && let Some(node) = nodes.get_mut(room.index())
        {
            node.set_center(middle);
        }
        let is_of_this_graph = |derived: &Arc<Derived>| {
            let generated = &derived.report.generated;
            let grown = if self.is_of_seed {
                &generated.level.graph
            } else {
                &generated.plan.graph
            };
            grown.links == self.level.graph.links
                && grown.rooms.len() == self.level.graph.rooms.len()
        };
        Scene {
            camera: *camera,
            picture: self,
            nodes,
            sentences,
            derived: cx.derived().filter(is_of_this_graph),
        }
    }
}

impl Scene<'_> {
    /// The rooms and links that are drawn.
    pub fn graph(&self) -> &Graph {
        &self.picture.level.graph
    }

    pub fn generated(&self) -> Option<&Generated> {
        Some(&self.derived.as_ref()?.report.generated)
    }

    /// The nodes of the rooms.
    pub fn rooms(&self) -> &[Rect] {
        &self.nodes[..self.nodes.len() - self.sentences.len()]
    }

    pub fn node(&self, room: RoomIndex) -> Option<Rect> {
        self.rooms().get(room.index()).copied()
    }

    /// The room in the level's own list that a room of this seed is, is made of or is inside.
    fn outermost(&self, made: RoomIndex) -> RoomIndex {
        let expansion = self
            .generated()
            .and_then(|generated| generated.expansion.as_ref());
        expansion.map_or(made, |expansion| expansion.rooms[made.index()].outermost)
    }

    /// The drawn room that stands for a room of this seed.
    pub fn drawn_for(&self, made: RoomIndex) -> RoomIndex {
        if self.picture.is_of_seed {
            made
        } else {
            self.outermost(made)
        }
    }

    /// The room in the level's own list that a drawn room stands for.
    pub fn listed(&self, drawn: RoomIndex) -> RoomIndex {
        if self.picture.is_of_seed {
            self.outermost(drawn)
        } else {
            drawn
        }
    }

    pub fn listed_id(&self, drawn: RoomIndex) -> &Text {
        match self.generated().filter(|_| self.picture.is_of_seed) {
            Some(generated) => &generated.plan.graph.rooms[self.listed(drawn)].id,
            None => &self.graph().rooms[drawn].id,
        }
    }

    /// The uppermost room at a point, other than one.
    pub fn room_at(&self, point: Pos2, except: Option<RoomIndex>) -> Option<RoomIndex> {
        let mut rooms = (0..self.rooms().len()).rev().map(RoomIndex::new);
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
