//! One room as its furniture sees it. Each measure is taken when a rule first asks for it.

use std::cell::OnceCell;

use super::area_values::AreaValues;
use super::entrance::Entrance;
use super::guard::Guard;
use crate::grid::{Area, Cell, Side};
use crate::layout::{CellKind, Door, Layout, Node};

pub struct RoomFloor {
    pub room: Node,
    /// The cells that the room had before any rule placed an obstacle, in a rectangle that holds its walls too.
    had: AreaValues<bool>,
    entrances: Vec<Entrance>,
    door_distances: OnceCell<AreaValues<u32>>,
    depths: OnceCell<AreaValues<u32>>,
    guard: Option<Guard>,
}

impl RoomFloor {
    /// The floor of the room that holds a cell. `doors` are that room's doors.
    pub fn of(layout: &Layout, cell: Cell, doors: &[Door]) -> Self {
        let room = layout.node_at(cell);
        let bounds = bounds_from(layout, cell);
        let had = AreaValues::from_fn(bounds.grown(1), |cell| layout.node_at(cell) == room);
        let mut entrances: Vec<_> = doors.iter().map(|door| entrance_of(door, room)).collect();
        if !layout.tunnel_ways.is_empty() {
            for cell in bounds.cells().filter(|&cell| had[cell]) {
                let is_tunnel = |side: &Side| layout.kind(cell.step(*side)) == CellKind::Tunnel;
                if let Some(side) = Side::ALL.into_iter().find(is_tunnel) {
                    entrances.push(Entrance {
                        threshold: Area::of(cell),
                        inwards: side.opposite(),
                    });
                }
            }
        }
        Self {
            room,
            had,
            entrances,
            door_distances: OnceCell::new(),
            depths: OnceCell::new(),
            guard: None,
        }
    }

    /// The rectangle round its cells and its walls.
    pub fn area(&self) -> Area {
        self.had.area
    }

    /// The room's cells in row order, including those that have become obstacles.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.area().grown(-1).cells().filter(|&cell| self.had[cell])
    }

    /// Steps along rows and columns to the nearest threshold.
    pub fn door_distance(&self, cell: Cell) -> u32 {
        let distances = self.door_distances.get_or_init(|| {
            let mut distances = AreaValues::new(self.area(), u32::MAX);
            for entrance in &self.entrances {
                distances.fill(entrance.threshold, 0);
            }
            spread(distances)
        });
        distances[cell]
    }

    /// Steps along rows and columns to the nearest cell outside the room. Its obstacles are inside it.
    pub fn depth(&self, layout: &Layout, cell: Cell) -> u32 {
        let depths = self.depths.get_or_init(|| {
            let bounds = self.area().grown(-1);
            spread(AreaValues::from_fn(self.area(), |cell| {
                let is_inside = self.had[cell] || bounds.contains(cell) && layout.is_obstacle(cell);
                if is_inside { u32::MAX } else { 0 }
            }))
        });
        depths[cell]
    }

    pub fn guard(&mut self, layout: &Layout) -> &mut Guard {
        self.guard
            .get_or_insert_with(|| Guard::new(layout, self.room, self.had.clone(), &self.entrances))
    }
}

/// The rectangle round the room that holds a cell. It grows for as long as the room has a cell just outside it.
fn bounds_from(layout: &Layout, cell: Cell) -> Area {
    let room = layout.node_at(cell);
    let mut bounds = Area::of(cell);
    loop {
        let beyond = bounds.beside().filter(|&cell| layout.node_at(cell) == room);
        let wider = bounds.union(Area::around(beyond));
        if wider == bounds {
            return bounds;
        }
        bounds = wider;
    }
}

fn entrance_of(door: &Door, room: Node) -> Entrance {
    let side = usize::from(door.rooms[1] == room);
    let outwards_of_first = door.edge.side();
    Entrance {
        threshold: Area::around(door.edges().map(|edge| edge.cells()[side])),
        inwards: match side {
            0 => outwards_of_first.opposite(),
            _ => outwards_of_first,
        },
    }
}

/// Turns zeros among the greatest number into each cell's distance from the nearest zero.
fn spread(mut sheet: AreaValues<u32>) -> AreaValues<u32> {
    let width = sheet.area.width() as usize;
    let values = &mut sheet.values;
    // Once from the top left, and once more with the sheet turned half round.
    for _ in 0..2 {
        for row in (0..values.len()).step_by(width) {
            for index in row..row + width {
                if index > row {
                    values[index] = values[index].min(values[index - 1].saturating_add(1));
                }
                if row > 0 {
                    values[index] = values[index].min(values[index - width].saturating_add(1));
                }
            }
        }
        values.reverse();
    }
    sheet
}
