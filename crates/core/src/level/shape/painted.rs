//! A painted room takes the cells that the designer chose.

use std::fmt;

use serde::Deserialize;

use super::Editing;
use super::{About, Builder, Manner, Rules, Site, Stencil, Stock, footprint};
use crate::chance::Stream;
use crate::grid::{Area, Cell, Size};
use crate::grid::{Mapping, Turn};
use crate::level::syntax::list;
use crate::store::quoted;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Painted {
    pub rows: Stencil,
}

impl Painted {
    pub const ABOUT: About = About {
        name: "painted",
        summary: "The cells that you paint, the same on every seed.",
        takes_a_cell: "as part of its painted footprint",
        manner: Manner::HandMade,
        can_float: false,
    };

    /// Becomes these cells, and returns the origin that puts it on them.
    fn repaint(&mut self, cells: &[Cell]) -> Cell {
        let (origin, rows) = Stencil::of(cells);
        self.rows = rows;
        origin
    }
}

impl Default for Painted {
    fn default() -> Self {
        let (_, rows) = Stencil::of(&[Cell::default()]);
        Self { rows }
    }
}

impl fmt::Display for Painted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Painted(rows: {})", list(self.rows.rows().map(quoted)))
    }
}

impl Rules for Painted {
    fn builder(&self, _: &mut Stream, _: &Stock) -> Box<dyn Builder + '_> {
        Box::new(self.clone())
    }

    fn largest_footprint(&self, _: Option<Cell>, map: Size) -> u64 {
        self.rows.cell_count().min(map.cells()) as u64
    }

    fn surest_cells(&self, origin: Cell, map: Size) -> Vec<Cell> {
        self.rows.cells(origin, map).take(1024).collect()
    }
}

impl Builder for Painted {
    /// A painted room cannot float.
    fn fits(&self, _: &Site, _: Cell) -> bool {
        false
    }

    fn reach(&self) -> Area {
        let anywhere = Size::new(Size::MAX_SIDE, Size::MAX_SIDE);
        Area::around(self.rows.cells(Cell::default(), anywhere))
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        let cells = self.rows.cells(origin, site.frame.size);
        footprint::take_largest_piece(site, cells.map(Area::of))
    }
}

impl Editing for Painted {
    fn carry(&mut self, at: Option<Cell>, mapping: Mapping, map: Size) -> Option<Cell> {
        if mapping.turn == Turn::default() {
            return Some(mapping.cell(at?));
        }
        let cells = self.rows.cells(at?, map);
        let turned: Vec<Cell> = cells.map(|cell| mapping.cell(cell)).collect();
        Some(self.repaint(&turned))
    }

    fn cut_down(&mut self, origin: Cell, map: Size) -> Option<Cell> {
        let cells = self.rows.cells(origin, map);
        let kept: Vec<Cell> = cells.filter(|&cell| map.contains(cell)).collect();
        if kept.is_empty() {
            return None;
        }
        Some(self.repaint(&kept))
    }
}
