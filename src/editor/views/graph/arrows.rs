//! The arrows of the graph. Each shows its link's door, and is marked if this seed could not make it.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use rustc_hash::FxHashSet;

use super::captions::Caption;
use super::picture::Scene;
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{Labels, arrow_head, icons, style};
use hedgerow_core::level::{LinkIndex, LinkKind};
use hedgerow_document::document::diagram::Line;
use hedgerow_document::document::edits::links::{self, Origin};
use hedgerow_document::document::{LinkId, Picked};

/// How near to an arrow counts as on it, in points.
const REACH: f32 = 7.0;
const SEGMENTS: usize = 64;
const LEAST_ZOOM_FOR_CAPTIONS: f32 = 0.3;

/// Draws the lines, and returns what a click on the one under the pointer would pick.
pub fn paint(ui: &Ui, cx: &ViewContext, scene: &Scene, pointer: Option<Pos2>) -> Option<Picked> {
    let mut labels = Labels::new(ui.painter());
    for &node in &scene.nodes {
        if ui.clip_rect().intersects(node) {
            labels.keep_clear(node);
        }
    }
    let (picked, broken) = (picked_lines(cx, scene), broken_links(scene));
    let pairs = FxHashSet::from_iter(scene.picture.diagram.lines.iter().map(|&(_, ends)| ends));
    let mut pointed = None;
    for &(line, [from, to]) in &scene.picture.diagram.lines {
        let (Some(&start), Some(&end)) = (scene.nodes.get(from), scene.nodes.get(to)) else {
            continue;
        };
        if !ui.clip_rect().intersects(start.union(end).expand(60.0)) {
            continue;
        }
        // A link to a row and the link back from it would lie on each other.
        let is_paired = pairs.contains(&[to, from]);
        let course = if from == to {
            ring(scene, start)
        } else {
            course(scene, start, end, is_paired)
        };
        if line == Line::Tether {
            ui.painter()
                .line(course, (1.0, style::chosen(ui).gamma_multiply(0.35)));
            continue;
        }
        let is_pointed =
            pointed.is_none() && pointer.is_some_and(|pointer| is_near(&course, pointer));
        if is_pointed {
            pointed = picked_by(scene, line);
        }
        let highlight = if picked.contains(&line) {
            Some(style::picked(ui))
        } else {
            is_pointed.then(|| ui.visuals().strong_text_color())
        };
        match line {
            Line::Link(index) => {
                let arrow = Arrow {
                    scene,
                    index,
                    to,
                    course: &course,
                    is_broken: broken.contains(&index),
                };
                arrow.paint(ui, &mut labels, highlight);
            }
            Line::Loop(_) | Line::Tether => {
                let stroke = Stroke::new(
                    1.4 * scene.camera.zoom.max(0.7),
                    highlight.unwrap_or(style::chosen(ui)),
                );
                paint_course(ui.painter(), &course, stroke, true);
            }
        }
    }
    labels.paint();
    pointed
}

fn picked_lines(cx: &ViewContext, scene: &Scene) -> Vec<Line> {
    let picked = &cx.tools().picked;
    match (picked, scene.generated()) {
        (_, Some(generated)) if scene.picture.is_of_seed => links::made_of(generated, picked)
            .into_iter()
            .map(Line::Link)
            .collect(),
        (Picked::Link(id), _) => Vec::from_iter(id.position(scene.graph()).map(Line::Link)),
        (&Picked::Loop(index), _) => vec![Line::Loop(index)],
        _ => Vec::new(),
    }
}

fn picked_by(scene: &Scene, line: Line) -> Option<Picked> {
    match line {
        Line::Link(link) if scene.picture.is_of_seed => {
            Some(links::picked_by(scene.generated()?, link))
        }
        Line::Link(link) => Some(Picked::Link(LinkId::of(scene.graph(), link))),
        Line::Loop(index) => Some(Picked::Loop(index)),
        Line::Tether => None,
    }
}

/// The places of the drawn links that this seed could not make, or not all copies of.
fn broken_links(scene: &Scene) -> FxHashSet<usize> {
    let mut broken = FxHashSet::from_iter(scene.picture.crossing.iter().map(|link| link.index()));
    let Some(generated) = scene.generated() else {
        return broken;
    };
    let placed = generated.layout.links().iter().enumerate();
    for (link, _) in placed.filter(|(_, placed)| placed.is_broken()) {
        if scene.picture.is_of_seed {
            broken.insert(link);
        } else if let Origin::Link(listed) = links::origin(generated, link) {
            broken.insert(listed);
        }
    }
    broken
}

/// The arrow of one of the drawn links.
struct Arrow<'a> {
    scene: &'a Scene<'a>,
    index: usize,
    /// The place of the room that it leads to.
    to: usize,
    course: &'a [Pos2],
    is_broken: bool,
}

impl Arrow<'_> {
    fn paint(&self, ui: &Ui, labels: &mut Labels, highlight: Option<Color32>) {
        let Self {
            scene,
            index,
            course,
            is_broken,
            ..
        } = *self;
        let level = &scene.picture.level;
        let link = &level.graph.links[index];
        let made = scene.generated().filter(|_| scene.picture.is_of_seed);
        let is_loop = made.is_some_and(|generated| generated.layout.links()[index].is_loop);
        let is_chosen = is_loop || link.from.any().is_some();
        let colour = match highlight {
            Some(colour) => colour,
            None if is_broken => ui.visuals().error_fg_color,
            None if is_chosen => style::chosen(ui),
            None => ui.visuals().weak_text_color(),
        };
        let width = (0.8 + 0.6 * link.width_in(level) as f32) * scene.camera.zoom.max(0.7);
        let is_dashed = is_broken || is_chosen || link.by == LinkKind::Tunnel;
        paint_course(ui.painter(), course, Stroke::new(width, colour), is_dashed);
        if is_broken {
            self.paint_warning(ui, labels);
        } else if scene.camera.scale().y > LEAST_ZOOM_FOR_CAPTIONS
            && let Some(caption) = Caption::of_link(link, &level.graph.rooms[self.to], is_loop)
        {
            caption.place(labels, course);
        }
    }

    fn paint_warning(&self, ui: &Ui, labels: &mut Labels) {
        // Short of halfway, so that the head stays clear.
        let middle = self.course[self.course.len() * 2 / 5];
        let sign = Rect::from_center_size(middle, Vec2::splat(14.0));
        labels.keep_clear(sign.expand(3.0));
        let crosses = self
            .scene
            .picture
            .crossing
            .contains(&LinkIndex::new(self.index));
        Caption::of_broken_link(crosses).place(labels, &[sign.right_center() + vec2(5.0, 0.0)]);
        ui.painter()
            .circle_filled(middle, 10.0, ui.visuals().error_fg_color);
        icons::WARNING.paint(
            ui.painter(),
            sign.translate(vec2(0.0, -1.0)),
            style::backdrop(ui),
        );
    }
}

/// The course of a link from the last room of a row back to its first, round the node's right side.
fn ring(scene: &Scene, node: Rect) -> Vec<Pos2> {
    let radii = vec2(16.0 * scene.camera.zoom.max(0.6), 0.35 * node.height());
    let angles = (0..=SEGMENTS).map(|step| std::f32::consts::PI * step as f32 / SEGMENTS as f32);
    angles
        .map(|angle| node.right_center() + radii * vec2(angle.sin(), angle.cos()))
        .collect()
}

/// Points from the rim of one node to that of another. They bend where a straight line would pass
/// under a third.
fn course(scene: &Scene, start: Rect, end: Rect, is_paired: bool) -> Vec<Pos2> {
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
    let bends: &[f32] = if is_paired {
        &[50.0, 110.0]
    } else if are_side_by_side {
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
