use super::{Builder, Site, footprint};
use crate::chance::Stream;
use crate::grid::{Area, Cell};
use crate::level::Stencil;

/// The cells that the designer chose.
pub struct Painted<'a> {
    pub rows: &'a Stencil,
}

impl Builder for Painted<'_> {
    /// A painted room cannot float.
    fn fits(&self, _: &Site, _: Cell) -> bool {
        false
    }

    fn build(&self, site: &mut Site, origin: Cell, _: &mut Stream) -> u32 {
        footprint::take_largest_piece(site, self.rows.cells(origin, site.frame.size).map(Area::of))
    }
}
