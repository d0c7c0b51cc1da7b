//! The light of markers, for a part of the map.
//!
//! Light is worked out for whole cells, fades to nothing at its radius, and stops at walls and partitions, whose near
//! side it lights. Between the middles of cells it is blended.

use crate::theme::Picture;
use hedgerow_core::grid::{Area, Cell, Edge, Side};
use hedgerow_core::layout::{CellKind, Layout, PlacedMarker};
use hedgerow_core::level::Colour;

/// Only this many lights shine on one view, the nearest to its middle, and none further than this many cells.
const MOST_LIGHTS: usize = 192;
const LONGEST_REACH: f32 = 24.0;
/// Lava shines by itself.
const GLOW: [f32; 3] = [255.0, 240.0, 200.0];
const WARM: Colour = (255, 214, 150);

#[derive(Clone, Copy, Debug)]
pub struct Light {
    /// The cell that it shines from.
    pub cell: Cell,
    /// Its middle, in cells.
    pub at: (f32, f32),
    pub radius: f32,
    pub colour: Colour,
}

impl Light {
    /// Gives the light that a marker casts, if any. A marker on a wall shines from the cell in front of it.
    pub fn of(layout: &Layout, marker: &PlacedMarker) -> Option<Light> {
        let marker_type = marker.marker_type.as_ref().filter(|own| own.light > 0)?;
        let area = marker.area();
        let mut cell = area.centre();
        if layout.shown_kind(cell) == CellKind::Wall {
            cell = Cell::new(cell.x, area.bottom);
        }
        Some(Light {
            cell,
            at: (
                (area.left + area.right) as f32 / 2.0,
                ((area.top + area.bottom) as f32 / 2.0).max(cell.y as f32),
            ),
            radius: (marker_type.light as f32).min(LONGEST_REACH),
            colour: marker_type.colour.unwrap_or(WARM),
        })
    }

    /// What the player carries, with their top left at a place.
    pub fn lantern(cell: Cell, (x, y): (f32, f32)) -> Light {
        Light {
            cell,
            at: (x + 0.5, y + 0.5),
            radius: 5.0,
            colour: (235, 225, 205),
        }
    }

    fn reach(&self) -> Area {
        Area::of(self.cell).grown(self.radius as i32 + 1)
    }

    /// From 1 at its middle to 0 at its radius.
    fn strength_at(&self, cell: Cell) -> f32 {
        let dx = cell.x as f32 + 0.5 - self.at.0;
        let dy = cell.y as f32 + 0.5 - self.at.1;
        let left = (1.0 - (dx * dx + dy * dy).sqrt() / (self.radius + 0.5)).max(0.0);
        left * left * (3.0 - 2.0 * left)
    }
}

/// Whether a straight line from one cell reaches another. Where it passes through a corner, either way round will do.
fn is_in_sight(layout: &Layout, from: Cell, to: Cell) -> bool {
    let across = if to.x < from.x {
        Side::Left
    } else {
        Side::Right
    };
    let down = if to.y < from.y { Side::Up } else { Side::Down };
    let width = (to.x - from.x).abs();
    let height = (to.y - from.y).abs();
    let passes = |cell: Cell, side: Side| {
        let next = cell.step(side);
        let is_clear = next == to || layout.shown_kind(next) == CellKind::Floor;
        is_clear && !layout.is_partition(Edge::of(cell, side))
    };
    let mut cell = from;
    while cell != to {
        // Which side of the cell the line leaves it by.
        let to_side = (2 * (cell.x - from.x).abs() + 1) * height;
        let to_end = (2 * (cell.y - from.y).abs() + 1) * width;
        let goes_across = to_side < to_end || (to_side == to_end && passes(cell, across));
        let side = if goes_across { across } else { down };
        if !passes(cell, side) {
            return false;
        }
        cell = cell.step(side);
    }
    true
}

/// How much of each channel is left on each cell of an area, from 0 to 255.
fn cell_light(layout: &Layout, area: Area, lights: &[Light], darkness: [u8; 3]) -> Vec<[f32; 3]> {
    let mut lights: Vec<&Light> = lights.iter().collect();
    lights.retain(|light| light.reach().overlaps(area));
    lights.sort_by_key(|light| light.cell.distance(area.centre()));
    let mut cells = vec![darkness.map(f32::from); area.size().cells()];
    for (cell, own) in area.cells().zip(&mut cells) {
        if layout.ground(cell) == Some("lava") {
            *own = GLOW;
        }
    }
    for light in lights.into_iter().take(MOST_LIGHTS) {
        let colour: [u8; 3] = light.colour.into();
        for cell in light.reach().intersection(area).cells() {
            let strength = light.strength_at(cell);
            if strength == 0.0 || !is_in_sight(layout, light.cell, cell) {
                continue;
            }
            for (channel, own) in cells[area.position(cell)].iter_mut().zip(colour) {
                *channel +=
                    (255.0 - *channel) * (1.15 * strength * f32::from(own) / 255.0).min(1.0);
            }
        }
    }
    cells
}

/// What to multiply the picture of an area by, with `samples` pixels each way for a cell.
pub fn light_map(
    layout: &Layout,
    area: Area,
    lights: &[Light],
    darkness: [u8; 3],
    samples: u32,
) -> Picture {
    let outer = area.grown(1);
    let cells = cell_light(layout, outer, lights, darkness);
    let stride = outer.width() as usize;
    // The cell whose middle is before a sample, and how far it is on to the next.
    let between = |sample: u32| {
        let place = (sample as f32 + 0.5) / samples as f32 + 0.5;
        (place as usize, place - (place as usize) as f32)
    };
    let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
    let width = area.width() as u32 * samples;
    let height = area.height() as u32 * samples;
    Picture::from_fn(width, height, |x, y| {
        let (column, right) = between(x);
        let (row, down) = between(y);
        let upper = &cells[row * stride + column..][..2];
        let lower = &cells[(row + 1) * stride + column..][..2];
        let channel = |index: usize| {
            let top = mix(upper[0][index], upper[1][index], right);
            let bottom = mix(lower[0][index], lower[1][index], right);
            mix(top, bottom, down) as u8
        };
        [channel(0), channel(1), channel(2), 255]
    })
}
