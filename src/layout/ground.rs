//! Ground finds its cells: first each room's own, and over it what is painted.

use super::growth::Growth;
use super::{CellKind, Generator, Layout};
use crate::level::{Kit, Level, Paint, PaintMap};

/// The paint that rooms grow on, in which ground that blocks is Wall.
pub fn paint_with_obstacles(level: &Level, kit: &Kit) -> PaintMap {
    let mut paint = level.paint.clone();
    for (cell, ground) in level.ground.cells() {
        if kit.blocks(ground) {
            paint.set(cell, Paint::Wall);
        }
    }
    paint
}

pub fn lay(generator: &Generator, growth: &Growth, layout: &mut Layout) {
    let Generator { level, kit, .. } = generator;
    let frame = layout.nodes.frame;
    for (index, room) in level.indexed_rooms() {
        let Some(ground) = room.ground.as_ref().and_then(|name| kit.ground_index(name)) else {
            continue;
        };
        for &taken in growth.taken_by(index) {
            layout.set_ground(frame.cell(taken as usize), ground);
        }
    }
    for (cell, name) in level.ground.cells() {
        let Some(ground) = kit.ground_index(name) else {
            continue;
        };
        if kit.ground(ground).blocks {
            layout.mark_obstacle(cell);
        }
        if layout.shown_kind(cell) == CellKind::Floor {
            layout.set_ground(cell, ground);
        }
    }
}
