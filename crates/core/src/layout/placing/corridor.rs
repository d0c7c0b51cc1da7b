//! The corridor of one link, and the walk through it that gives its length.

use super::geometry::{ahead, minus, plus};
use super::openings::Opening;
use super::outcome::{Mouth, Passage};
use super::placed_body::PlacedBody;
use crate::grid::{Area, Cell, CellSet};

#[derive(Clone)]
pub struct Corridor<'a> {
    /// The openings by which the corridor meets `from` and `to`.
    pub openings: [&'a Opening; 2],
    /// Rectangles that together cover the corridor's cells. They may overlap, and a straight corridor has just one.
    pub areas: Vec<Area>,
    pub cost: i32,
}

impl Corridor<'_> {
    pub fn bounds(&self) -> Area {
        self.areas
            .iter()
            .copied()
            .fold(Area::default(), Area::union)
    }

    /// Returns the corridor's cells, those nearest to `from` first, and the number of cells on the shortest walk to
    /// `to`.
    pub fn walk(&self, [from, to]: [PlacedBody; 2]) -> (Vec<Cell>, u32) {
        let last_line = to.on_map(self.openings[1].innermost());
        let bounds = self.bounds();
        let inside = |cell: Cell| minus(cell, bounds.origin());
        let mut unseen = CellSet::new(bounds.size());
        for area in &self.areas {
            unseen.set_area(
                Area::sized(inside(area.origin()), area.width(), area.height()),
                true,
            );
        }
        let mut walked = Vec::new();
        for cell in from.on_map(self.openings[0].innermost()).cells() {
            unseen.set(inside(cell), false);
            walked.push((cell, 1));
        }
        let mut next = 0;
        while let Some(&(cell, steps)) = walked.get(next) {
            next += 1;
            for neighbour in cell.neighbours() {
                if unseen.has(inside(neighbour)) {
                    unseen.set(inside(neighbour), false);
                    walked.push((neighbour, steps + 1));
                }
            }
        }
        let arrival = walked.iter().find(|&&(cell, _)| last_line.contains(cell));
        let length = arrival.map_or(0, |&(_, steps)| steps);
        (walked.into_iter().map(|(cell, _)| cell).collect(), length)
    }

    pub fn passage(&self, ends: [PlacedBody; 2], width: i32) -> Passage {
        let (cells, length) = self.walk(ends);
        let mouth = |end: usize| {
            let opening = self.openings[end];
            let corner = ends[end].corner;
            Mouth {
                cell: ahead(plus(opening.innermost().origin(), corner), opening.side, -1),
                side: opening.side,
                width: width as u32,
                squared: opening
                    .squared
                    .iter()
                    .map(|&cell| plus(cell, corner))
                    .collect(),
            }
        };
        Passage {
            cells,
            length,
            mouths: [mouth(0), mouth(1)],
        }
    }
}
