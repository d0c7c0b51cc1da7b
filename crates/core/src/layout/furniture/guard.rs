//! Keeps obstacles from spoiling one room.
//!
//! The room stays in one piece without a search: an obstacle cuts it exactly when it touches one mass of wall and
//! obstacles in two separate places, and so closes a ring. The masses are kept as sets.

use super::Exclusion;
use super::area_values::AreaValues;
use super::entrance::Entrance;
use super::lanes::Lanes;
use crate::grid::{Area, Cell, Sets};
use crate::layout::{Layout, Node};
use crate::level::MAX_WIDTH;

pub struct Guard {
    open: AreaValues<bool>,
    /// The cells that never get an obstacle, and why.
    kept: AreaValues<Option<Exclusion>>,
    /// The masses into which the cells that are not open fall. Cells that touch, even at a corner, are in one mass.
    masses: Sets,
    lanes: Vec<Lanes>,
}

impl Guard {
    pub fn new(
        layout: &Layout,
        room: Node,
        open: AreaValues<bool>,
        entrances: &[Entrance],
    ) -> Self {
        // An obstacle is in no room, so one beside another room would leave a gap in their partition.
        let is_another = |node: Node| node != room && node != Node::WALL;
        let mut kept = AreaValues::from_fn(open.area, |cell| {
            let mut beside = cell.neighbours().into_iter();
            let borders = open[cell] && beside.any(|next| is_another(layout.node_at(next)));
            borders.then_some(Exclusion::Partition)
        });
        if let Some(namesake) = layout.room_of(room).and_then(|hall| hall.hall_start()) {
            kept[namesake] = Some(Exclusion::Doorway);
        }
        for entrance in entrances {
            kept.fill(entrance.inside(entrance.width()), Some(Exclusion::Doorway));
        }
        let widths = 2..=MAX_WIDTH as i32;
        let mut guard = Self {
            lanes: widths
                .filter_map(|width| Lanes::between(entrances, width, &open))
                .collect(),
            masses: Sets::new(open.area.size().cells()),
            kept,
            open,
        };
        for cell in guard.open.area.cells() {
            if !guard.open[cell] {
                guard.join(cell, &[(-1, 0), (-1, -1), (0, -1), (1, -1)]);
            }
        }
        guard
    }

    /// What speaks against an obstacle on these open cells.
    pub fn objection(&mut self, area: Area) -> Option<Exclusion> {
        if let Some(why) = area.cells().find_map(|cell| self.kept[cell]) {
            return Some(why);
        }
        if self.is_split_by(area) {
            return Some(Exclusion::SplitsTheRoom);
        }
        let mut lanes = self.lanes.iter_mut();
        let narrows = lanes.any(|lanes| !lanes.make_way(area, &self.open));
        narrows.then_some(Exclusion::NarrowsTheWay)
    }

    /// Takes an obstacle against which there has just been no objection.
    pub fn close(&mut self, area: Area) {
        self.open.fill(area, false);
        let around = [
            (-1, -1),
            (0, -1),
            (1, -1),
            (-1, 0),
            (1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
        ];
        for cell in area.cells() {
            self.join(cell, &around);
        }
    }

    fn join(&mut self, cell: Cell, offsets: &[(i32, i32)]) {
        let area = self.open.area;
        for &(dx, dy) in offsets {
            let other = cell.moved(dx, dy);
            if area.contains(other) && !self.open[other] {
                self.masses
                    .join(area.position(cell) as u32, area.position(other) as u32);
            }
        }
    }

    /// Whether an obstacle would cut the room in two, or take the room's last cells.
    fn is_split_by(&mut self, area: Area) -> bool {
        let ring: Vec<Cell> = area.ring().collect();
        let is_beside = |cell: Cell| cell.distance(area.nearest(cell)) == 1;
        let Some(first) = ring
            .iter()
            .position(|&cell| self.open[cell] && is_beside(cell))
        else {
            return true;
        };
        let mut touched = Vec::new();
        let mut has_passed_floor = true;
        for &cell in ring[first..].iter().chain(&ring[..first]) {
            if self.open[cell] {
                // Floor that meets the obstacle only at a corner parts nothing.
                has_passed_floor |= is_beside(cell);
            } else if has_passed_floor {
                let mass = self.masses.find(self.open.area.position(cell) as u32);
                if touched.contains(&mass) {
                    return true;
                }
                touched.push(mass);
                has_passed_floor = false;
            }
        }
        false
    }
}
