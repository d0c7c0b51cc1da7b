//! Walks over cells, and the moves that play them.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::grid::{Cell, Edge, Grid, Side};
use crate::layout::{DoorIndex, Layout};

/// Where the player goes, and what is pressed for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    /// Each cell that is stood on, beginning with the first.
    pub cells: Vec<Cell>,
    /// A side for each turn: the steps, and the pushes that open doors.
    pub moves: Vec<Side>,
    opened: FxHashSet<DoorIndex>,
}

impl Walk {
    pub fn beginning_at(cell: Cell) -> Self {
        Self {
            cells: vec![cell],
            moves: Vec::new(),
            opened: FxHashSet::default(),
        }
    }

    pub fn steps(&self) -> usize {
        self.cells.len() - 1
    }

    pub fn end(&self) -> Cell {
        self.cells[self.steps()]
    }

    /// Opens the door on a side of the last cell, if there is one that is shut.
    pub(super) fn push(&mut self, layout: &Layout, side: Side) {
        if let Some(door) = layout.door_on(Edge::of(self.end(), side))
            && !layout.door(door).open
            && self.opened.insert(door)
        {
            self.moves.push(side);
        }
    }

    pub(super) fn step(&mut self, layout: &Layout, side: Side) {
        self.push(layout, side);
        self.moves.push(side);
        self.cells.push(self.end().step(side));
    }

    /// Goes on through cells, of which the first is the one that the walk ends on.
    pub fn follow(&mut self, layout: &Layout, cells: &[Cell]) {
        for pair in cells.windows(2) {
            if let Some(side) = pair[0].side_towards(pair[1]) {
                self.step(layout, side);
            }
        }
    }
}

/// For each cell, the mask of the sides to which it can be left. A door is passed only from those of its two sides
/// that `passes` allows.
pub fn steps_through(layout: &Layout, passes: impl Fn(DoorIndex, usize) -> bool) -> Grid<u8> {
    let mut steps = layout.step_grid();
    for (index, door) in layout.indexed_doors() {
        let outwards = [door.edge.side(), door.edge.side().opposite()];
        for side in [0, 1].into_iter().filter(|&side| !passes(index, side)) {
            for edge in door.edges() {
                let cell = edge.cells()[side];
                steps.set(cell, steps.get(cell) & !outwards[side].bit());
            }
        }
    }
    steps
}

/// A search over cells, nearest first, that can be run again and again at the cost of the cells that it comes to.
pub(super) struct Ripple {
    /// Each cell has the mask of the sides to which it can be left, as [`steps_through`] gives it.
    pub steps: Grid<u8>,
    /// The side towards which each cell was entered.
    entered: Grid<Option<Side>>,
    /// The indices of the cells of the last search, in order.
    found: Vec<u32>,
}

impl Ripple {
    pub fn new(steps: Grid<u8>) -> Self {
        Self {
            entered: Grid::new(steps.frame.size, None),
            steps,
            found: Vec::new(),
        }
    }

    /// Shows `visit` the index and the distance of each cell, until it breaks. Returns how many it was shown.
    pub fn spread(
        &mut self,
        from: Cell,
        mut visit: impl FnMut(usize, u32) -> ControlFlow<()>,
    ) -> usize {
        for index in self.found.drain(..) {
            self.entered[index as usize] = None;
        }
        let frame = self.steps.frame;
        self.found.push(frame.index(from) as u32);
        self.entered[frame.index(from)] = Some(Side::Down);
        let mut distance = 0;
        let mut end_of_ring = 1;
        let mut next = 0;
        while let Some(&index) = self.found.get(next) {
            let index = index as usize;
            if next == end_of_ring {
                distance += 1;
                end_of_ring = self.found.len();
            }
            next += 1;
            if visit(index, distance).is_break() {
                break;
            }
            let steps = self.steps[index];
            for (side, beside) in Side::ALL.into_iter().zip(frame.neighbours(index)) {
                if steps & side.bit() != 0 && self.entered[beside].is_none() {
                    self.entered[beside] = Some(side);
                    self.found.push(beside as u32);
                }
            }
        }
        next
    }

    /// The cells from `from` to the nearest that `is_goal` accepts, both included.
    pub fn route(&mut self, from: Cell, is_goal: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let frame = self.steps.frame;
        let mut goal = None;
        self.spread(from, |index, _| {
            if !is_goal(frame.cell(index)) {
                return ControlFlow::Continue(());
            }
            goal = Some(frame.cell(index));
            ControlFlow::Break(())
        });
        let mut cell = goal?;
        let mut cells = vec![cell];
        while cell != from {
            cell = cell.step(self.entered.get(cell)?.opposite());
            cells.push(cell);
        }
        cells.reverse();
        Some(cells)
    }
}
