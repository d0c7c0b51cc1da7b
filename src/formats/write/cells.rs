//! The formats of cells only: `txt`, `csv`, `matrix` and `map`.

use std::io;

use crate::formats::Format;
use crate::grid::{Cell, Side, Size};
use crate::layout::{CellKind, Layout};
use crate::store::{Output, Progress};
use crate::words::count;

pub struct Cells<'a> {
    pub layout: &'a Layout,
    /// Whether each edge and corner between cells becomes a cell too.
    pub expand: bool,
}

impl Cells<'_> {
    pub fn size(&self) -> Size {
        let size = self.layout.size();
        if self.expand {
            Size::new(2 * size.width - 1, 2 * size.height - 1)
        } else {
            size
        }
    }

    fn kind(&self, at: Cell) -> CellKind {
        if !self.expand {
            return self.layout.kind(at);
        }
        // One cell twice, the cells on either side of an edge, or those across a corner.
        let (first, last) = (
            Cell::new(at.x / 2, at.y / 2),
            Cell::new((at.x + 1) / 2, (at.y + 1) / 2),
        );
        let passes = |cell: Cell, side: Side| self.layout.steps(cell) & side.bit() != 0;
        let across = first.x == last.x || passes(first, Side::Right) && passes(last, Side::Left);
        let down = first.y == last.y || passes(first, Side::Down) && passes(last, Side::Up);
        let around = [last, Cell::new(first.x, last.y), Cell::new(last.x, first.y)];
        match self.layout.kind(first) {
            _ if !(across && down) => CellKind::Wall,
            kind if around.iter().all(|&cell| self.layout.kind(cell) == kind) => kind,
            _ => CellKind::Floor,
        }
    }

    pub fn write(&self, format: Format, progress: &Progress, out: Output) -> io::Result<()> {
        let Size { width, height } = self.size();
        let (letters, has_commas) = match format {
            Format::Txt => (b".#=", false),
            Format::Map => (b".@.", false),
            _ => (b"012", true),
        };
        if format == Format::Map {
            write!(out, "type octile\nheight {height}\nwidth {width}\nmap\n")?;
        }
        let (step, mut line) = (1 + usize::from(has_commas), Vec::new());
        line.resize((width as usize - 1) * step + 1, b',');
        for y in 0..height {
            progress.reach(y, height)?;
            for (letter, x) in line.iter_mut().step_by(step).zip(0..) {
                *letter = letters[self.kind(Cell::new(x, y)) as usize];
            }
            let (before, after) = match format {
                Format::Matrix => (
                    if y == 0 { "[[" } else { " [" },
                    if y == height - 1 { "]]\n" } else { "],\n" },
                ),
                _ => ("", "\n"),
            };
            [before.as_bytes(), &line, after.as_bytes()]
                .into_iter()
                .try_for_each(|part| out.write_all(part))?;
        }
        Ok(())
    }

    /// What the file does not hold, as warnings.
    pub fn losses(&self, format: Format) -> Vec<String> {
        let (layout, mut losses) = (self.layout, Vec::new());
        let partitions = if self.expand {
            0
        } else {
            layout.partitions().len()
        };
        if partitions > 0 {
            losses.push(format!(
                "{} cannot hold partitions, and loses {}; --expand writes them as wall cells",
                format.name(),
                count(partitions, "partition")
            ));
        }
        let tunnels: u32 = layout.sizes[layout.room_count()..].iter().sum();
        if format == Format::Map && tunnels > 0 {
            losses.push(format!(
                "map cannot hold tunnels, and writes {} as floor",
                count(tunnels, "tunnel cell")
            ));
        }
        losses
    }
}
