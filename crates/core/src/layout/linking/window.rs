//! Routes one link between two rooms that are on the map, looking only at a window of it.

use super::figures::{bits_of, fixed_room, ground_of};
use crate::chance::Key;
use crate::grid::{Area, Cell, CellSet, Grid, Thickness};
use crate::layout::Plot;
use crate::layout::flag::{DIGGABLE, FLOOR, TUNNEL};
use crate::layout::placing::{self, Passage, Problem, RoomFigure, Watch};

pub struct Window {
    /// Its cells are counted from the top left of the window.
    problem: Problem,
    corner: Cell,
}

impl Window {
    /// Each of the `ends` is a figure with the cell of its top left.
    pub fn new(
        plot: &Plot,
        area: Area,
        thickness: Thickness,
        key: Key,
        ends: [(RoomFigure, Cell); 2],
    ) -> Self {
        let mut flags = Grid::new(area.size(), 0);
        for (y, row) in (0..).zip(plot.flags.frame.rows(area)) {
            for (flags, index) in flags.row_mut(y).iter_mut().zip(row) {
                *flags = plot.flags[index] & (DIGGABLE | FLOOR | TUNNEL);
            }
        }
        let room = |(figure, corner): (RoomFigure, Cell)| {
            fixed_room(key, (figure, corner.moved(-area.left, -area.top)))
        };
        let problem = Problem {
            key,
            thickness,
            blank: if thickness.is_thick() {
                bits_of(&flags, DIGGABLE)
            } else {
                CellSet::default()
            },
            ground: ground_of(&flags, thickness),
            floor: bits_of(&flags, FLOOR | TUNNEL),
            rooms: ends.map(room).into(),
            links: Vec::new(),
        };
        Self {
            problem,
            corner: area.origin(),
        }
    }

    /// A passage of at least one cell between the two ends, in the cells of the map. Placing sees none of the obstacles
    /// of other rooms, so where walls are thick the caller must test it.
    pub fn route(&mut self, width: u32, longest: u32, is_tunnel: bool) -> Option<Passage> {
        self.problem.links = vec![placing::Link {
            key: self.problem.key,
            rooms: [0, 1],
            width: width as i32,
            shortest: 1,
            longest,
            is_tunnel,
            crosses: false,
            cells: None,
        }];
        let watch = Watch {
            trace: false,
            stop: &|| false,
        };
        let mut passage = placing::place(&self.problem, watch)?.links.pop()?.ok()?;
        let mouths = passage.mouths.iter_mut();
        let of_mouths = mouths.flat_map(|mouth| mouth.squared.iter_mut().chain([&mut mouth.cell]));
        for cell in passage.cells.iter_mut().chain(of_mouths) {
            *cell = cell.moved(self.corner.x, self.corner.y);
        }
        (!passage.cells.is_empty()).then_some(passage)
    }
}
