//! The map as the rule of thick walls sees it, while rooms are built on it and connect digs.
//!
//! Whatever opens cells answers only for the cells that it makes thin. Those that were thin before are the designer's
//! doing, and so is painted wall. There are two ways to keep the rule. What grows or is dug opens the thin cells too,
//! which are its *slivers*. What has a footprint gives up cells until no wall beside it is thin.

use rustc_hash::FxHashSet;

use crate::grid::{Area, Cell, CellSet, LocalSet, Size, Thickness};

pub struct ThickWalls {
    pub thickness: Thickness,
    /// The cells that are no wall: floor, tunnel, reserved origins and the obstacles of prefabs.
    open: CellSet,
    /// The cells that were Blank before any room was built.
    blank: CellSet,
    /// Where rooms may open cells, which is a wall away from the map's edge.
    pub inside: Area,
}

impl ThickWalls {
    pub fn new(thickness: Thickness, open: CellSet, blank: CellSet) -> Self {
        Self {
            thickness,
            inside: thickness.inside(open.size().area()),
            open,
            blank,
        }
    }

    /// Ground that is all Blank, and whose edge is not the map's.
    pub fn on_open_ground(thickness: Thickness, size: Size) -> Self {
        let mut blank = CellSet::new(size);
        blank.set_area(size.area(), true);
        Self {
            inside: size.area(),
            ..Self::new(thickness, CellSet::new(size), blank)
        }
    }

    pub fn open(&mut self, cell: Cell) {
        self.open.set(cell, true);
    }

    pub fn is_all_wall(&self, area: Area) -> bool {
        !self.open.has_any(area)
    }

    /// Whether a room may have a cell, as far as the map's edge goes.
    pub fn is_off_the_edge(&self, cell: Cell) -> bool {
        self.inside.contains(cell) || self.open.has(cell)
    }

    /// The Blank cells that would become thin if these were opened.
    pub fn thinned_by(&self, cells: &[Cell]) -> Vec<Cell> {
        self.thinned_by_set(&LocalSet::of(cells.iter().copied().map(Area::of)))
    }

    fn thinned_by_set(&self, dug: &LocalSet) -> Vec<Cell> {
        let mut thinned = self.thickness.thinned_by(&self.open, dug);
        thinned.retain(|&cell| self.blank.has(cell));
        thinned
    }

    /// The slivers of some cells, each after one of those or an earlier sliver that it lies beside. Returns None if a
    /// sliver cannot be reached in that way, and so could not be part of the same room or corridor.
    pub fn slivers_of(&self, cells: &[Cell]) -> Option<Vec<Cell>> {
        let mut left = FxHashSet::from_iter(self.thinned_by(cells));
        let mut slivers = Vec::new();
        let mut next = 0;
        while !left.is_empty() {
            let from = *cells
                .get(next)
                .or_else(|| slivers.get(next - cells.len()))?;
            slivers.extend(
                from.neighbours()
                    .into_iter()
                    .filter(|cell| left.remove(cell)),
            );
            next += 1;
        }
        Some(slivers)
    }

    /// Whether a room could grow from a cell.
    pub fn allows_origin(&self, cell: Cell) -> bool {
        self.is_off_the_edge(cell) && self.thinned_by(&[cell]).is_empty()
    }

    /// Whether a room could have all of a footprint. With `draws_its_walls`, the thin walls that the footprint has by
    /// itself are exempt.
    pub fn allows(&self, strips: &[Area], draws_its_walls: bool) -> bool {
        let own = LocalSet::of(strips.iter().copied());
        self.on_the_edge(strips).next().is_none()
            && self.thinned_by_room(&own, draws_its_walls).is_empty()
    }

    /// What is left of a footprint that gives up cells for the walls' sake, or None if it need give up none. What is left
    /// may be in pieces, and has to be trimmed again once some of them are dropped.
    pub fn trimmed(&self, strips: &[Area], draws_its_walls: bool) -> Option<Vec<Cell>> {
        let mut own = LocalSet::of(strips.iter().copied());
        let on_the_edge: Vec<Cell> = self.on_the_edge(strips).collect();
        for &cell in &on_the_edge {
            own.remove(Area::of(cell));
        }
        let thinned = self.thinned_by_room(&own, draws_its_walls);
        if on_the_edge.is_empty() && thinned.is_empty() {
            return None;
        }
        for cell in thinned {
            // The cell was not thin without this room, so some block over it has no other floor.
            let blocks = self
                .thickness
                .blocks_over(cell)
                .filter(|&block| self.is_all_wall(block));
            if let Some(block) = blocks.min_by_key(|&block| own.count(block)) {
                own.remove(block);
            }
        }
        let cells = strips.iter().flat_map(|strip| strip.cells());
        Some(cells.filter(|&cell| own.has(cell)).collect())
    }

    fn on_the_edge(&self, strips: &[Area]) -> impl Iterator<Item = Cell> {
        let near = strips.iter().filter(|&&strip| !self.inside.holds(strip));
        near.flat_map(|strip| strip.cells())
            .filter(|&cell| !self.is_off_the_edge(cell))
    }

    fn thinned_by_room(&self, own: &LocalSet, draws_its_walls: bool) -> Vec<Cell> {
        let mut thinned = self.thinned_by_set(own);
        if draws_its_walls && !thinned.is_empty() {
            let by_itself = self
                .thickness
                .thin_cells(own.bounds(), |x, y| own.word(x, y));
            let by_itself = FxHashSet::from_iter(by_itself);
            thinned.retain(|cell| !by_itself.contains(cell));
        }
        thinned
    }
}
