//! Marks the room, link, door or marker that is picked, with the handles that it can be dragged by.

use egui::{Rect, StrokeKind, Vec2};

use crate::editor::views::links;
use crate::editor::views::markers::{self, MOST_MARKERS};
use crate::editor::widgets::Pen;
use crate::editor::widgets::style::{CHALK, GOLD, INK, LILAC, ROSE};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{Generated, Node};
use hedgerow_core::level::{DoorPlace, Level, MarkerFigure, Room, RoomIndex};
use hedgerow_document::document::edits::{self, doors, made};
use hedgerow_document::document::{
    Grip, Handle, Picked, Region, Tool, Tools, choices, figure_of, grips, handles,
};

pub fn paint(pen: &Pen, tools: &Tools, level: &Level, generated: Option<&Generated>) {
    if let Some(generated) = generated {
        paint_choices(pen, tools, level, generated);
    }
    if let Some(placed) = generated.and_then(|generated| tools.picked_drawn(&generated.layout)) {
        return pen.frame(placed.area(), GOLD);
    }
    match (&tools.picked, generated) {
        (Picked::Room(id), _) => {
            if let Some(generated) = generated {
                outline_rooms(pen, generated, id, GOLD);
            }
            if let Some(room) = level.room(id) {
                paint_range(pen, room);
                if tools.tool == Tool::Room {
                    paint_handles(pen, room);
                }
            }
        }
        (Picked::Door(place), Some(generated)) => paint_door(pen, generated, place),
        (Picked::Link(_) | Picked::Loop(_), Some(generated)) => {
            for link in edits::links::made_of(generated, &tools.picked) {
                links::paint_picked(pen, generated, &generated.layout.links()[link]);
            }
            ring_keys(pen, generated, &tools.picked);
        }
        (&Picked::Marker(index), Some(generated)) => {
            paint_marker(pen, level, generated, index);
            paint_figure(pen, tools, figure_of(level, Some(generated), index));
        }
        (Picked::Door(_) | Picked::Link(_) | Picked::Loop(_) | Picked::Marker(_), None)
        | (Picked::Patch(_) | Picked::Kit(_) | Picked::Nothing, _) => {}
    }
}

/// Tints and outlines the rooms that the picked `Any` could choose.
fn paint_choices(pen: &Pen, tools: &Tools, level: &Level, generated: &Generated) {
    let Some(role) = tools.any_role.or_first_of(&level.graph, &tools.picked) else {
        return;
    };
    for room in choices::could_choose(generated, &tools.picked, role) {
        let cells = cells_in_view(pen, generated, room);
        // The cells of a marker's or a patch's rooms have the colours of its rule.
        for strip in cells.strips().filter(|_| role != choices::AnyRole::Place) {
            pen.fill(strip, LILAC.gamma_multiply(0.33));
        }
        pen.outline(&cells, LILAC);
    }
}

/// All the rooms that the level's room with an id has become.
pub fn outline_rooms(pen: &Pen, generated: &Generated, id: &str, colour: egui::Color32) {
    for room in generated.rooms_made_of(id) {
        pen.outline(&cells_in_view(pen, generated, room), colour);
    }
}

/// The keys that the lock of the picked link has brought.
fn ring_keys(pen: &Pen, generated: &Generated, picked: &Picked) {
    for marker in generated.layout.markers() {
        if generated.added_marker(marker.index).is_some()
            && made::picked_by_marker(generated, marker.index, None) == *picked
        {
            pen.ring(
                markers::visible_rect(pen, marker.cell).center(),
                pen.lens.cell.max(16.0) * 0.8,
                GOLD,
            );
        }
    }
}

fn cells_in_view(pen: &Pen, generated: &Generated, room: RoomIndex) -> Region {
    let built = generated.built_cells(room);
    // Scraps add at most four cells to what a builder took.
    let near = if built.len() < 50_000 {
        Area::around(built).grown(5).intersection(pen.lens.view())
    } else {
        pen.cells_from(0.0)
    };
    let mut strips = Vec::new();
    for y in near.rows() {
        let is_own = |x| generated.layout.node_at(Cell::new(x, y)) == Node::from(room);
        for run in Region::runs_where(near.columns(), is_own) {
            let start = Cell::new(near.left + run.start, y);
            strips.push(Area::sized(start, run.len() as i32, 1));
        }
    }
    strips.into_iter().collect()
}

/// The rectangle that a floating room keeps within.
fn paint_range(pen: &Pen, room: &Room) {
    if room.at.is_none() && room.within.is_some() {
        pen.dashed_frame(room.range(pen.lens.size), GOLD);
    }
}

fn paint_handles(pen: &Pen, room: &Room) {
    for (handle, cell) in handles(room, pen.lens.size) {
        let at = pen.lens.screen_from_cell(cell);
        match handle {
            Handle::Origin => pen.dot(at, 6.0, GOLD),
            Handle::Size | Handle::Range => {
                let square = Rect::from_center_size(at, Vec2::splat(10.0));
                pen.painter
                    .rect(square, 1, CHALK, (1.5, INK), StrokeKind::Outside);
            }
        }
    }
}

/// The door, and the rest of the border that it can be dragged along.
fn paint_door(pen: &Pen, generated: &Generated, place: &DoorPlace) {
    let Some(edge) = doors::edge_of(generated, place) else {
        if let Some(stale) = place.edge() {
            pen.edge(stale, ROSE);
        }
        return;
    };
    let layout = &generated.layout;
    let mut border = Vec::new();
    layout.for_each_border(pen.cells_from(2.0), |other| {
        if other != edge && doors::is_same_pair(layout.nodes_at(other), layout.nodes_at(edge)) {
            border.push(pen.lens.screen_from_edge(other));
        }
    });
    pen.segments(&border, 1.0, GOLD);
    let [a, b] = edge.cells();
    pen.frame(Area::spanning(a, b), GOLD);
}

fn paint_marker(pen: &Pen, level: &Level, generated: &Generated, index: usize) {
    let placed = generated.layout.markers().iter();
    for marker in placed
        .filter(|marker| marker.index == index && marker.has_picture())
        .take(MOST_MARKERS)
    {
        pen.frame(marker.area(), GOLD);
    }
    if let Some(marker) = level.graph.markers.get(index)
        && let Some(cell) = marker.place.cell().filter(|_| !marker.is_a_line())
    {
        pen.frame(Area::of(cell), GOLD);
    }
}

/// With the zone tool it has a square on each point, and a dot where a new one can be pulled out.
fn paint_figure(pen: &Pen, tools: &Tools, figure: Option<(&MarkerFigure, Cell)>) {
    let Some((figure, cell)) = figure else { return };
    markers::paint_figure(pen, figure, cell, GOLD);
    if tools.tool != Tool::Zone {
        return;
    }
    for (grip, point) in grips(figure).into_iter().take(MOST_MARKERS) {
        let at = pen.lens.screen_from_spot((point + cell.into()).into());
        if matches!(grip, Grip::Corner(_)) {
            let square = Rect::from_center_size(at, Vec2::splat(8.0));
            pen.painter
                .rect(square, 1, CHALK, (1.5, INK), StrokeKind::Outside);
        } else if !tools.is_busy() {
            pen.dot(at, 3.0, CHALK);
        }
    }
}
