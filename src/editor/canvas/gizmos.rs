//! What the editor draws over the art: markers, the selection, handles, and what the pointer is about to do.

use egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{Pen, Sprites};
use crate::document::edits::doors;
use crate::document::{Desk, Handle, Picked, Region, Spot, Tool, handles, nearest_border};
use crate::editor::Editor;
use crate::editor::style::{CHALK, GOLD, INK, ROSE, SKY};
use crate::grid::{Area, Cell};
use crate::layout::{Generated, PlacedMarker};
use crate::level::{DoorPlace, Level, MarkerKind, Room, RoomIndex};
use crate::scene::marker_sprite;
use crate::theme::Sprite;

const MOST_MARKERS: usize = 4000;

/// The start, the exit and keys can be seen from any distance.
pub fn markers(pen: &Pen, sprites: &mut Sprites, markers: &[PlacedMarker]) {
    let view = pen.lens.view();
    let matters = |marker: &PlacedMarker| {
        marker.kind().is_single() || matches!(marker.kind(), MarkerKind::Key(_))
    };
    let shown = markers
        .iter()
        .filter(|marker| view.contains(marker.cell) && (pen.lens.cell >= 4.0 || matters(marker)));
    for marker in shown.take(MOST_MARKERS) {
        let rect = pen.rect(marker.cell);
        let rect = if matters(marker) {
            rect.union(Rect::from_center_size(rect.center(), Vec2::splat(16.0)))
        } else {
            rect
        };
        sprites.paint(
            &pen.painter,
            marker_sprite(marker.kind()),
            rect,
            Color32::WHITE,
        );
    }
}

pub fn paint(editor: &mut Editor, pen: &Pen, generated: Option<&Generated>) {
    let (desk, level) = (&editor.desk, editor.document.level());
    if editor.preferences.grid {
        pen.grid(1, INK.gamma_multiply(0.45));
    }
    mirror_axes(pen, desk);
    pen.walk(editor.play.route(level), SKY);
    match (desk.tool, generated) {
        (Tool::Room, _) => origins(pen, level),
        (Tool::Door, Some(generated)) => door_tags(pen, generated),
        (Tool::Marker, Some(generated)) => marker_tags(pen, generated),
        _ => {}
    }
    picked(pen, desk, level, generated);
    pen.outline(&desk.selection, SKY);
    if let Some(area) = desk
        .extent()
        .or(Some(desk.selection.bounds()).filter(|_| desk.is_busy()))
        .filter(|area| !area.is_empty())
    {
        pen.label(
            pen.lens.screen_from_area(area).center_top() - vec2(0.0, 4.0),
            Align2::CENTER_BOTTOM,
            &area.size().to_string(),
            CHALK,
        );
    }
    desk.asked
        .into_iter()
        .for_each(|spot| pen.frame(Area::of(spot.cell()), GOLD));
    if let Some(spot) = editor.canvas.pointer.filter(|_| !desk.is_busy()) {
        cursor(pen, desk, &mut editor.canvas.sprites, generated, spot);
    }
    if let Some((cell, since)) = editor.canvas.beacon {
        let age = (editor.ctx.input(|input| input.time) - since) as f32;
        let closing = (1.0 - age / 0.5).max(0.0);
        pen.ring(
            pen.lens.screen_from_cell(cell),
            pen.lens.cell.max(10.0) * 0.9 + 90.0 * closing * closing,
            GOLD,
        );
        if closing > 0.0 {
            editor.ctx.request_repaint();
        }
    }
}

fn mirror_axes(pen: &Pen, desk: &Desk) {
    let map = pen.lens.screen_from_area(pen.lens.size.area());
    let (seen, middle) = (map.intersect(pen.lens.rect), map.center());
    let upright = [
        egui::pos2(middle.x, seen.top()),
        egui::pos2(middle.x, seen.bottom()),
    ];
    let level = [
        egui::pos2(seen.left(), middle.y),
        egui::pos2(seen.right(), middle.y),
    ];
    for (_, ends) in [
        (desk.mirror.left_right, upright),
        (desk.mirror.top_bottom, level),
    ]
    .into_iter()
    .filter(|axis| axis.0)
    {
        pen.painter
            .extend(Shape::dashed_line(&ends, Stroke::new(1.5, GOLD), 8.0, 6.0));
    }
}

fn origins(pen: &Pen, level: &Level) {
    let view = pen.cells_from(4.0);
    let placed = level
        .rooms
        .iter()
        .filter(|room| !room.is_painted())
        .filter_map(|room| room.at);
    placed
        .filter(|&at| view.contains(at))
        .take(MOST_MARKERS)
        .for_each(|at| pen.dot(pen.lens.screen_from_cell(at), 3.5, CHALK));
}

fn door_tags(pen: &Pen, generated: &Generated) {
    for (_, door) in super::doors_in(&generated.layout, pen.cells_from(6.0)) {
        pen.ring(pen.lens.screen_from_door(door), pen.lens.cell * 0.55, CHALK);
        door.kind
            .key()
            .into_iter()
            .for_each(|key| tag(pen, door.edge.cell, key));
    }
}

fn marker_tags(pen: &Pen, generated: &Generated) {
    let view = pen.cells_from(10.0);
    for marker in generated
        .layout
        .markers()
        .iter()
        .filter(|marker| view.contains(marker.cell))
        .take(300)
    {
        marker
            .kind()
            .name()
            .into_iter()
            .for_each(|name| tag(pen, marker.cell, name));
    }
}

fn tag(pen: &Pen, cell: Cell, text: &str) {
    pen.label(
        pen.rect(cell).center_top() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        text,
        CHALK,
    );
}

fn picked(pen: &Pen, desk: &Desk, level: &Level, generated: Option<&Generated>) {
    match (&desk.picked, generated) {
        (Picked::Room(id), _) => {
            if let Some((generated, index)) =
                generated.and_then(|generated| Some((generated, generated.level.room_index(id)?)))
            {
                pen.outline(&cells_of(pen, generated, index), GOLD);
            }
            level
                .room(id)
                .into_iter()
                .for_each(|room| room_handles(pen, room, desk.tool == Tool::Room));
        }
        (Picked::Door(place), Some(generated)) => door(pen, generated, place),
        (&Picked::Marker(index), Some(generated)) => {
            let placed = generated
                .layout
                .markers()
                .iter()
                .filter(|marker| marker.index == index)
                .map(|marker| marker.cell);
            let listed = level
                .markers
                .get(index)
                .and_then(|marker| marker.place.cell());
            placed
                .take(MOST_MARKERS)
                .chain(listed)
                .for_each(|cell| pen.frame(Area::of(cell), GOLD));
        }
        _ => {}
    }
}

/// The cells of a room that are in view.
fn cells_of(pen: &Pen, generated: &Generated, room: RoomIndex) -> Region {
    let (nodes, view) = (&generated.layout.nodes, pen.lens.view());
    let built = generated.built_cells(room);
    // Scraps add at most four cells to what a builder took.
    let near = if built.len() < 50_000 {
        Area::around(built).grown(5).intersection(view)
    } else {
        pen.cells_from(0.0)
    };
    let runs = |y| {
        Region::runs_where(near.columns(), move |x| {
            nodes.get(Cell::new(x, y)) == room.into()
        })
    };
    let strip = |y, run: std::ops::Range<i32>| {
        Area::sized(Cell::new(near.left + run.start, y), run.len() as i32, 1)
    };
    near.rows()
        .flat_map(|y| runs(y).into_iter().map(move |run| strip(y, run)))
        .collect()
}

fn room_handles(pen: &Pen, room: &Room, can_drag: bool) {
    if room.at.is_none() && room.within.is_some() {
        let range = pen.lens.screen_from_area(room.range(pen.lens.size));
        let corners = [
            range.left_top(),
            range.right_top(),
            range.right_bottom(),
            range.left_bottom(),
            range.left_top(),
        ];
        pen.painter.rect_stroke(
            range,
            0,
            Stroke::new(3.0, INK.gamma_multiply(0.7)),
            StrokeKind::Middle,
        );
        pen.painter.extend(Shape::dashed_line(
            &corners,
            Stroke::new(1.5, GOLD),
            7.0,
            5.0,
        ));
    }
    for (handle, cell) in handles(room, pen.lens.size)
        .into_iter()
        .filter(|_| can_drag)
    {
        let at = pen.lens.screen_from_cell(cell);
        match handle {
            Handle::Origin => pen.dot(at, 6.0, GOLD),
            Handle::Size | Handle::Range => {
                pen.painter.rect(
                    Rect::from_center_size(at, Vec2::splat(10.0)),
                    1,
                    CHALK,
                    (1.5, INK),
                    StrokeKind::Outside,
                );
            }
        }
    }
}

fn door(pen: &Pen, generated: &Generated, place: &DoorPlace) {
    let Some(edge) = doors::edge_of(generated, place) else {
        return place
            .edge()
            .into_iter()
            .for_each(|stale| pen.edge(stale, ROSE));
    };
    let (layout, mut border) = (&generated.layout, Vec::new());
    layout.for_each_border(pen.cells_from(2.0), |other| {
        if doors::is_same_pair(layout.nodes_at(other), layout.nodes_at(edge)) && other != edge {
            border.push(pen.lens.screen_from_edge(other));
        }
    });
    pen.segments(&border, 1.0, GOLD);
    let [a, b] = edge.cells();
    pen.frame(Area::spanning(a, b), GOLD);
}

fn cursor(
    pen: &Pen,
    desk: &Desk,
    sprites: &mut Sprites,
    generated: Option<&Generated>,
    spot: Spot,
) {
    let cell = spot.cell();
    match desk.tool {
        Tool::Door => generated
            .and_then(|generated| nearest_border(&generated.layout, spot))
            .into_iter()
            .for_each(|edge| pen.edge(edge, SKY)),
        _ if !pen.lens.size.contains(cell) => {}
        Tool::Marker => {
            let sprite: Sprite = marker_sprite(&desk.marker_kind);
            sprites.paint(
                &pen.painter,
                sprite,
                pen.rect(cell),
                Color32::WHITE.gamma_multiply(0.6),
            );
            pen.frame(Area::of(cell), CHALK);
        }
        // These show the outline of what they would paint.
        Tool::Brush | Tool::Eraser | Tool::Line | Tool::Shape => {}
        _ => pen.frame(Area::of(cell), CHALK),
    }
}
