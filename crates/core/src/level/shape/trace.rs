//! What builders did on the way to each step, where a step is one cell taken. Cells are grid indices.

use std::ops::Range;

#[derive(Default)]
pub struct Trace {
    steps: Vec<StepDetail>,
    retired: Vec<u32>,
    next: StepDetail,
}

#[derive(Clone, Copy, Default)]
pub struct StepDetail {
    /// The growth candidate that was grown from, or 0, which is on the rim, for none.
    from: u32,
    /// The mask of the sides on which that candidate had an available neighbour.
    pub sides: u8,
    /// Whether the cell was taken because it would have been too thin a wall.
    pub is_sliver: bool,
    retired_end: u32,
}

impl StepDetail {
    pub fn candidate(self) -> Option<usize> {
        (self.from != 0).then_some(self.from as usize)
    }
}

impl Trace {
    pub fn retire(&mut self, candidate: usize) {
        self.retired.push(candidate as u32);
    }

    pub fn grow_from(&mut self, candidate: usize, sides: u8) {
        self.next.from = candidate as u32;
        self.next.sides = sides;
    }

    pub fn take_as_sliver(&mut self) {
        self.next.is_sliver = true;
    }

    pub fn finish_step(&mut self) {
        self.next.retired_end = self.retired.len() as u32;
        self.steps.push(std::mem::take(&mut self.next));
    }

    /// A cave that stops short retires its last candidates in a step that takes nothing.
    pub fn drop_unfinished_step(&mut self) {
        self.retired.truncate(self.retired_before(self.steps.len()));
    }

    /// Adds the steps of a builder that worked on another map, whose indices `on_map` converts.
    pub fn append(&mut self, other: &Trace, on_map: impl Fn(usize) -> usize) {
        for (step, detail) in other.steps.iter().enumerate() {
            for &candidate in other.retired(step..step + 1) {
                self.retire(on_map(candidate as usize));
            }
            if let Some(candidate) = detail.candidate() {
                self.grow_from(on_map(candidate), detail.sides);
            }
            self.next.is_sliver = detail.is_sliver;
            self.finish_step();
        }
    }

    pub fn detail(&self, step: usize) -> StepDetail {
        self.steps[step]
    }

    /// The candidates that were retired in a range of steps.
    pub fn retired(&self, steps: Range<usize>) -> &[u32] {
        &self.retired[self.retired_before(steps.start)..self.retired_before(steps.end)]
    }

    fn retired_before(&self, step: usize) -> usize {
        match step.checked_sub(1) {
            Some(last) => self.steps[last].retired_end as usize,
            None => 0,
        }
    }
}
