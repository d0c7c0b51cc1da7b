//! The neighbourhoods that a theme has no answer for.

use super::bits::StripSet;
use super::neighbourhood::Neighbourhood;
use super::program::Program;
use super::surroundings::{Surroundings, ValueIndex};
use hedgerow_core::grid::{Area, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gap {
    pub kind: GapKind,
    pub neighbourhood: Neighbourhood,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GapKind {
    /// No rule of any layer draws on the cell.
    Undrawn,
    /// Rules draw on the cell, but the examples that they were learnt from had none like it.
    Unshown,
}

impl Surroundings {
    pub fn neighbourhood(&self, cell: Cell) -> Neighbourhood {
        Neighbourhood::of(|step| self.value(cell.moved(step.x, step.y)) == ValueIndex::WALL)
    }
}

impl Program {
    /// Lists the cells of an area that are gaps, in row order. The surroundings are as for [`Self::run`].
    pub fn gaps(&self, surroundings: &Surroundings, area: Area, mut found: impl FnMut(Cell, Gap)) {
        let area = area.intersection(surroundings.area);
        let mut drawn = StripSet::empty(area);
        for layer in self.run(surroundings, area) {
            for (_, cells) in layer.by_rule() {
                drawn.add_all(cells);
            }
        }
        let shown = &self.book().shown;
        for cell in area.cells() {
            let is_drawn = drawn.contains(cell);
            if is_drawn && shown.is_empty() {
                continue;
            }
            let neighbourhood = surroundings.neighbourhood(cell);
            let kind = match is_drawn {
                false => GapKind::Undrawn,
                true if shown.contains(&neighbourhood) => continue,
                true => GapKind::Unshown,
            };
            found(
                cell,
                Gap {
                    kind,
                    neighbourhood,
                },
            );
        }
    }
}
