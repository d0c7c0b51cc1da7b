//! The room of a solid marker that has only walls and other obstacles round it, as a shelf in a crowded corner has.

use std::collections::VecDeque;

use crate::grid::{Cell, Grid, Side};
use crate::layout::{Layout, Node};

/// Gives each solid marker that has no room the nearest one over the obstacles round it.
pub fn find_rooms(layout: &mut Layout) {
    let mut markers = layout.markers.iter();
    if !markers.any(|marker| marker.is_solid() && marker.room.is_none()) {
        return;
    }
    let nearest = nearest_rooms(layout);
    for marker in &mut layout.markers {
        if marker.is_solid() && marker.room.is_none() {
            marker.room = Some(nearest.get(marker.cell)).filter(|&room| room != Node::WALL);
        }
    }
}

/// For each obstacle, the room that is fewest steps away over obstacles. All other cells have `Node::WALL`.
fn nearest_rooms(layout: &Layout) -> Grid<Node> {
    let mut nearest = Grid::new(layout.size(), Node::WALL);
    let mut queue: VecDeque<Cell> = VecDeque::new();
    for cell in layout.obstacles() {
        let mut neighbours = Side::ALL.into_iter().map(|side| cell.step(side));
        if let Some(room) = neighbours.find_map(|neighbour| layout.room_at(neighbour)) {
            nearest.set(cell, room.node());
            queue.push_back(cell);
        }
    }
    while let Some(cell) = queue.pop_front() {
        for neighbour in Side::ALL.map(|side| cell.step(side)) {
            if layout.is_obstacle(neighbour) && nearest.get(neighbour) == Node::WALL {
                nearest.set(neighbour, nearest.get(cell));
                queue.push_back(neighbour);
            }
        }
    }
    nearest
}
