//! The obstacles that are known before any seed, which rooms must grow round.

use crate::grid::Area;
use crate::level::{Kit, Level, Paint, PaintMap};

/// The paint that rooms grow on, in which ground that blocks and solid markers `At` a cell are Wall.
pub fn paint_with_obstacles(level: &Level, kit: &Kit) -> PaintMap {
    let mut paint = level.layers.paint.clone();
    for (cell, ground) in kit.grounds_in(level.layers.ground()) {
        if kit.ground(ground).blocks {
            paint.set(cell, Paint::Wall);
        }
    }
    let map = level.size().area();
    for marker in level.graph.markers.iter() {
        if let Some(cell) = marker.certain_cell()
            && marker.depths.has(level.depth())
            && let Some(solid) = kit.type_of(&marker.kind).filter(|kind| kind.solid)
        {
            let size = marker.size(solid);
            let area = Area::sized(cell, size.width, size.height);
            if map.holds(area) {
                paint.fill(area, Paint::Wall);
            }
        }
    }
    paint
}
