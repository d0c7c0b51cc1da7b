//! What the shapes with a [`Blueprint`] share. Their origin is its top left.
//!
//! The builder takes the floor. Raising the walls is for `layout`, which knows what may be dug.

use super::{Builder, DrawnPrefab, Site, footprint};
use crate::chance::Stream;
use crate::grid::{Area, Cell, Size};
use crate::level::{Blueprint, Part};

pub struct BlueprintBuilder {
    blueprint: Blueprint,
    drawn: Option<DrawnPrefab>,
    /// The order in which its floor is taken. Without one it is row order.
    strokes: Vec<Stroke>,
}

/// A cell of a blueprint, as the method that made it came to it.
pub struct Stroke {
    pub cell: Cell,
    /// The cell that it was dug from, and the mask of the sides on which that one could have gone on.
    pub from: Option<(Cell, u8)>,
}

impl BlueprintBuilder {
    /// The blueprint is already turned.
    pub fn new(blueprint: Blueprint, drawn: Option<DrawnPrefab>) -> Self {
        Self {
            blueprint,
            drawn,
            strokes: Vec::new(),
        }
    }

    /// The strokes cover the blueprint's floor once.
    pub fn in_order(blueprint: Blueprint, strokes: Vec<Stroke>) -> Self {
        Self {
            strokes,
            ..Self::new(blueprint, None)
        }
    }

    /// The floor is judged by itself, as it will be when it is taken, and with the obstacles, which are not drawn as wall.
    fn keeps_walls_thick(&self, site: &Site, origin: Cell) -> bool {
        [&[Part::Floor][..], &[Part::Floor, Part::Obstacle]]
            .into_iter()
            .all(|open| {
                let parts = self.blueprint.parts_at(origin, site.frame.size);
                site.keeps_walls_thick(
                    parts
                        .filter(|(_, part)| open.contains(part))
                        .map(|(cell, _)| Area::of(cell)),
                )
            })
    }
}

impl Builder for BlueprintBuilder {
    fn fits(&self, site: &Site, origin: Cell) -> bool {
        let map = site.frame.size;
        let Size { width, height } = self.blueprint.size();
        map.contains(origin.moved(width - 1, height - 1))
            && self.blueprint.parts_at(origin, map).all(|(cell, part)| {
                let index = site.frame.index(cell);
                match part {
                    Part::Nothing => true,
                    Part::Floor => site.is_available(index),
                    Part::Wall | Part::Socket => site.can_be_wall(index),
                    Part::Obstacle => site.is_available(index) && site.can_be_wall(index),
                }
            })
            && self.keeps_walls_thick(site, origin)
    }

    fn reach(&self) -> Area {
        self.blueprint.size().area()
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        let strips = self
            .blueprint
            .floor_at(origin, site.frame.size)
            .map(Area::of);
        if self.strokes.is_empty() {
            return footprint::take_largest_piece(site, strips);
        }
        let frame = site.frame;
        let Size { width, height } = self.blueprint.size();
        let whole = Area::sized(origin, width, height);
        let is_uncut = frame.size.area().holds(whole)
            && site.is_all_available(whole)
            && !site.has_thick_walls();
        let (runs, asked) = if is_uncut {
            (Vec::new(), self.strokes.len() as u32)
        } else {
            footprint::largest_piece(site, strips)
        };
        let index_in_piece = |cell: Cell| {
            let cell = cell.moved(origin.x, origin.y);
            let index = frame.size.contains(cell).then(|| frame.index(cell))?;
            if is_uncut {
                return Some(index);
            }
            let run = runs.get(runs.partition_point(|run| run.end as usize <= index))?;
            run.indices().contains(&index).then_some(index)
        };
        for stroke in &self.strokes {
            let Some(index) = index_in_piece(stroke.cell) else {
                continue;
            };
            if let (Some(trace), Some((from, sides))) = (site.trace(), stroke.from)
                && let Some(from) = index_in_piece(from)
            {
                trace.grow_from(from, sides);
            }
            site.take(index);
        }
        asked
    }

    fn blueprint(&self) -> Option<&Blueprint> {
        Some(&self.blueprint)
    }

    fn drawn_prefab(&self) -> Option<DrawnPrefab> {
        self.drawn
    }
}
