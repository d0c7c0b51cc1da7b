//! A graph as dots and lines, small enough for a card. It runs from left to right.

use egui::{Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::{arrow_head, style};
use hedgerow_core::level::{DoorKind, Graph};
use hedgerow_document::document::diagram::{Diagram, Line, Node};

/// `hue_of` gives the number of a room's colour.
pub fn small_graph(
    ui: &Ui,
    rect: Rect,
    graph: &Graph,
    diagram: &Diagram,
    hue_of: impl Fn(usize) -> usize,
) {
    /// The most points on the screen for one of the diagram's.
    const LARGEST_SCALE: f32 = 0.34;
    let painter = ui.painter().with_clip_rect(rect);
    painter.rect_filled(rect, 4, style::backdrop(ui));
    let places = Vec::from_iter(
        diagram
            .places
            .iter()
            .map(|&(x, y)| pos2(y as f32, x as f32)),
    );
    let bounds = Rect::from_points(&places);
    let scale = (rect.shrink(9.0).size() / bounds.size().max(Vec2::splat(1.0)))
        .min(vec2(LARGEST_SCALE, 0.2));
    let at = |node: usize| rect.center() + (places[node] - bounds.center()) * scale;
    let radius = (22.0 * scale.x).min(36.0 * scale.y).clamp(1.5, 5.0);
    for &(line, ends) in &diagram.lines {
        let door = match line {
            Line::Link(link) => graph.links[link].door.as_ref(),
            Line::Loop(_) | Line::Tether => None,
        };
        let passes_a_node = (0..places.len())
            .any(|node| !ends.contains(&node) && is_between(at(node), ends.map(at), radius));
        paint_line(
            ui,
            &painter,
            ends.map(at),
            door,
            if passes_a_node { 3.0 * radius } else { 0.0 },
        );
    }
    for (place, node) in diagram.nodes.iter().enumerate() {
        let Node::Room(room) = *node else {
            painter.circle(
                at(place),
                0.7 * radius,
                style::backdrop(ui),
                (1.0, style::chosen(ui)),
            );
            continue;
        };
        // A room that stands for several is a longer bead.
        let length = if graph.rooms[room].stands_for_others() {
            3.4
        } else {
            2.0
        };
        let bead = Rect::from_center_size(at(place), vec2(length, 2.0) * radius);
        painter.rect(
            bead,
            radius,
            style::hue(hue_of(place)),
            (0.8, style::INK),
            egui::StrokeKind::Outside,
        );
    }
}

fn is_between(point: Pos2, [from, to]: [Pos2; 2], reach: f32) -> bool {
    let fraction = (point - from).dot(to - from) / from.distance_sq(to).max(0.01);
    (0.0..=1.0).contains(&fraction) && from.lerp(to, fraction).distance(point) < reach
}

/// A secret door is dashed, a lock is a square, and a door that leads one way is an arrowhead.
fn paint_line(
    ui: &Ui,
    painter: &egui::Painter,
    [from, to]: [Pos2; 2],
    door: Option<&DoorKind>,
    bend: f32,
) {
    let stroke = Stroke::new(1.2, ui.visuals().weak_text_color());
    let middle = from.lerp(to, 0.5) + (to - from).normalized().rot90() * bend;
    if door == Some(&DoorKind::Secret) {
        painter.extend(Shape::dashed_line(&[from, middle, to], stroke, 3.0, 2.5));
    } else {
        painter.line(vec![from, middle, to], stroke);
    }
    match door {
        Some(DoorKind::Locked(_) | DoorKind::SmallLock) => {
            painter.rect_filled(
                Rect::from_center_size(middle, Vec2::splat(5.0)),
                0,
                style::picked(ui),
            );
        }
        Some(door) if door.has_direction() => {
            let tip = middle + (to - middle).normalized() * 3.0;
            painter.add(arrow_head(from, tip, 6.0, stroke.color, Stroke::NONE));
        }
        _ => {}
    }
}
