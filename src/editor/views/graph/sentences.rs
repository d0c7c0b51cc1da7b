//! What the small nodes of a plan say. A node is as large as its words.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Galley, Ui, Vec2, vec2};

use super::camera::GraphCamera;
use crate::editor::widgets::plan_words;
use hedgerow_core::level::Graph;
use hedgerow_document::document::diagram::Node;
use hedgerow_document::document::graph_places::PITCH;

/// What a node says in full, and where space is short.
pub fn words(graph: &Graph, node: Node) -> [String; 2] {
    match node {
        Node::Room(_) => Default::default(),
        Node::From(link) => {
            let any = graph.links[link].from.any().cloned().unwrap_or_default();
            [
                plan_words::any(graph, &any),
                plan_words::any_in_short(graph, &any),
            ]
        }
        Node::Key(link) => {
            let link = &graph.links[link];
            let key = format!("{} key", link.brought_key().map_or("small", |name| name));
            let rooms = plan_words::any(graph, &link.key.as_deref().cloned().unwrap_or_default());
            [format!("{key} in {rooms}"), key]
        }
        Node::Loop(index) => [
            plan_words::loops(graph, &graph.loops[index]),
            "loops".to_owned(),
        ],
    }
}

/// The words of a node as they fit at this zoom, and the size of the node round them.
pub fn lay_out(ui: &Ui, graph: &Graph, node: Node, camera: &GraphCamera) -> (Arc<Galley>, Vec2) {
    /// The height that is free between the nodes over it and under it, in the graph's own points.
    const HEIGHT: f32 = 54.0;
    let padding = vec2(7.0, 4.0) * camera.zoom.clamp(0.4, 1.5);
    let space = vec2(PITCH.0 as f32 - 6.0, HEIGHT) * camera.scale() - 2.0 * padding;
    let size = (11.0 * camera.zoom).round().max(9.0);
    let fitted = |text: String| {
        let mut job = LayoutJob::simple(
            text,
            FontId::proportional(size),
            Color32::PLACEHOLDER,
            space.x,
        );
        job.halign = Align::Center;
        job.wrap.max_rows = ((space.y / (1.15 * size)) as usize).max(1);
        ui.painter().layout_job(job)
    };
    let [full, short] = words(graph, node);
    let mut galley = fitted(full);
    if galley.elided {
        galley = fitted(short);
    }
    let outline = galley.size() + 2.0 * padding;
    (galley, outline)
}
