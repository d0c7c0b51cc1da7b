//! The arrows of the graph. Each shows its link's door, and is marked if this seed could not make it.

use egui::{Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::captions::Caption;
use super::picture::Scene;
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{Labels, arrow_head, icons, style};
use hedgerow_core::layout::LinkState;
use hedgerow_core::level::{LinkIndex, LinkKind};
use hedgerow_document::document::Picked;
use hedgerow_document::document::edits::links;

/// How near to an arrow counts as on it, in points.
const REACH: f32 = 7.0;
const SEGMENTS: usize = 64;
const LEAST_ZOOM_FOR_CAPTIONS: f32 = 0.3;

/// Draws the links, and returns the place in the level's list of the one under the pointer.
pub fn paint(ui: &Ui, cx: &ViewContext, scene: &Scene, pointer: Option<Pos2>) -> Option<usize> {
    let level = cx.level();
    let picked = match &cx.tools().picked {
        Picked::Link(ends) => links::position(level, ends),
        _ => None,
    };
    let mut labels = Labels::new(ui.painter());
    for &node in &scene.nodes {
        if ui.clip_rect().intersects(node) {
            labels.keep_clear(node);
        }
    }
    let mut pointed = None;
    for (index, (link, &[from, to])) in level.graph.links.iter().zip(&scene.links).enumerate() {
        let (Some(start), Some(end)) = (scene.node(from), scene.node(to)) else {
            continue;
        };
        if !ui.clip_rect().intersects(start.union(end).expand(60.0)) {
            continue;
        }
        let course = course(scene, start, end);
        let is_pointed =
            pointed.is_none() && pointer.is_some_and(|pointer| is_near(&course, pointer));
        if is_pointed {
            pointed = Some(index);
        }
        let placed = scene
            .derived
            .as_ref()
            .and_then(|derived| derived.report.layout().links().get(index));
        let crosses = scene.crossing.contains(&LinkIndex::new(index));
        let is_broken = crosses || placed.is_some_and(|placed| placed.state == LinkState::Broken);
        let colour = if picked == Some(index) {
            style::picked(ui)
        } else if is_broken {
            ui.visuals().error_fg_color
        } else if is_pointed {
            ui.visuals().strong_text_color()
        } else {
            ui.visuals().weak_text_color()
        };
        let width = (0.8 + 0.6 * link.width_in(level) as f32) * scene.camera.zoom.max(0.7);
        paint_course(
            ui.painter(),
            &course,
            Stroke::new(width, colour),
            is_broken || link.by == LinkKind::Tunnel,
        );

        // Short of halfway, so that the head stays clear.
        let middle = course[course.len() * 2 / 5];
        if is_broken {
            let sign = Rect::from_center_size(middle, Vec2::splat(14.0));
            labels.keep_clear(sign.expand(3.0));
            let beside = sign.right_center() + vec2(5.0, 0.0);
            Caption::of_broken_link(crosses).place(&mut labels, &[beside]);
            ui.painter()
                .circle_filled(middle, 10.0, ui.visuals().error_fg_color);
            icons::WARNING.paint(
                ui.painter(),
                sign.translate(vec2(0.0, -1.0)),
                style::backdrop(ui),
            );
        } else if scene.camera.scale().y > LEAST_ZOOM_FOR_CAPTIONS
            && let Some(caption) = Caption::of_door(link, &level.graph.rooms[to])
        {
            caption.place(&mut labels, &course);
        }
    }
    labels.paint();
    pointed
}

/// Points from the rim of one node to that of another. They bend where a straight line would pass
/// under a third.
fn course(scene: &Scene, start: Rect, end: Rect) -> Vec<Pos2> {
    /// Past this many nodes, arrows do not look for a way round.
    const MOST_AVOIDED: usize = 300;
    let curve = |bend: f32| -> Vec<Pos2> {
        let [from, to] = [start.center(), end.center()];
        let control =
            from.lerp(to, 0.5) + (to - from).normalized().rot90() * bend * scene.camera.zoom;
        let fractions = (0..=SEGMENTS).map(|step| step as f32 / SEGMENTS as f32);
        let points = fractions.map(|t| from.lerp(control, t).lerp(control.lerp(to, t), t));
        points
            .filter(|&point| !start.expand(1.0).contains(point) && !end.expand(2.0).contains(point))
            .collect()
    };
    let is_clear = |points: &Vec<Pos2>| {
        let others = scene
            .nodes
            .iter()
            .filter(|&&node| node != start && node != end);
        let mut near = others.filter(|node| node.intersects(start.union(end).expand(120.0)));
        !near.any(|node| points.iter().any(|&point| node.expand(3.0).contains(point)))
    };
    let are_side_by_side = start
        .expand2(vec2(30.0 * scene.camera.zoom, 0.0))
        .intersects(end);
    let bends: &[f32] = if are_side_by_side {
        &[-110.0, 110.0]
    } else if scene.nodes.len() <= MOST_AVOIDED {
        &[0.0, 90.0, -90.0, 170.0, -170.0]
    } else {
        &[]
    };
    let points = bends
        .iter()
        .map(|&bend| curve(bend))
        .find(is_clear)
        .unwrap_or_else(|| curve(0.0));
    if points.len() < 2 {
        vec![start.center(), end.center()]
    } else {
        points
    }
}

fn is_near(course: &[Pos2], pointer: Pos2) -> bool {
    course.windows(2).any(|ends| {
        let along = ends[1] - ends[0];
        let fraction =
            ((pointer - ends[0]).dot(along) / along.length_sq().max(0.01)).clamp(0.0, 1.0);
        pointer.distance(ends[0] + along * fraction) <= REACH
    })
}

pub fn paint_course(painter: &Painter, course: &[Pos2], stroke: Stroke, is_dashed: bool) {
    let [.., before, last] = *course else { return };
    if is_dashed {
        painter.extend(Shape::dashed_line(course, stroke, 6.0, 4.0));
    } else {
        painter.line(course.to_vec(), stroke);
    }
    painter.add(arrow_head(
        before,
        last,
        6.0 + 1.5 * stroke.width,
        stroke.color,
        Stroke::NONE,
    ));
}
