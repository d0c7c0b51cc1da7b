use super::Growth;
use crate::grid::Cell;
use crate::layout::Layout;

/// One cell taken by a builder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub room: usize,
    pub cell: Cell,
    /// The growth candidate that a cave grew from.
    pub from: Option<Cell>,
    /// The mask of the sides on which that candidate had an available neighbour.
    pub sides: u8,
    pub retired: Vec<Cell>,
}

impl Step {
    /// Every look at a candidate either retires it or grows from it.
    pub fn probes(&self) -> usize {
        self.retired.len() + usize::from(self.from.is_some())
    }
}

/// What caves did on the way to each step.
#[derive(Default)]
pub struct Trace {
    steps: Vec<Detail>,
    retired: Vec<u32>,
    next: Detail,
}

#[derive(Clone, Copy, Default)]
struct Detail {
    /// 0, which is on the rim, for none.
    from: u32,
    sides: u8,
    retired_end: u32,
}

impl Trace {
    pub fn retire(&mut self, index: usize) {
        self.retired.push(index as u32);
    }

    pub fn grow_from(&mut self, index: usize, sides: u8) {
        (self.next.from, self.next.sides) = (index as u32, sides);
    }

    pub fn finish_step(&mut self) {
        self.steps.push(Detail {
            retired_end: self.retired.len() as u32,
            ..std::mem::take(&mut self.next)
        });
    }

    /// A cave that stops short retires its last candidates in a step that takes nothing.
    pub fn drop_unfinished_step(&mut self) {
        self.retired.truncate(self.retired_before(self.steps.len()));
    }

    fn retired_before(&self, step: usize) -> usize {
        step.checked_sub(1)
            .map_or(0, |last| self.steps[last].retired_end as usize)
    }
}

impl Growth {
    pub fn step(&self, step: usize, layout: &Layout) -> Step {
        let cell = |index: u32| layout.nodes.frame.cell(index as usize);
        let detail = self
            .trace
            .as_ref()
            .map(|trace| trace.steps[step])
            .unwrap_or_default();
        Step {
            room: layout.nodes[self.taken[step] as usize] as usize,
            cell: cell(self.taken[step]),
            from: (detail.from != 0).then(|| cell(detail.from)),
            sides: detail.sides,
            retired: self
                .retired(step..step + 1)
                .iter()
                .map(|&index| cell(index))
                .collect(),
        }
    }

    /// The indices of the candidates retired in a range of steps.
    pub fn retired(&self, steps: std::ops::Range<usize>) -> &[u32] {
        self.trace.as_ref().map_or(&[], |trace| {
            &trace.retired[trace.retired_before(steps.start)..trace.retired_before(steps.end)]
        })
    }
}
