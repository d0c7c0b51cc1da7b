//! The formats of cells only: `txt`, `csv`, `matrix` and `map`.

use std::io;

use crate::export_format::{CellFormat, ExportFormat};
use hedgerow_core::grid::{Cell, Side, Size};
use hedgerow_core::layout::{CellKind, Layout};
use hedgerow_core::store::{Output, Progress};
use hedgerow_core::words::count;

pub struct Cells<'a> {
    pub layout: &'a Layout,
    /// Whether each edge and corner between cells becomes a cell too.
    pub expand: bool,
}

fn letter(format: CellFormat, kind: CellKind) -> u8 {
    match (format, kind) {
        (CellFormat::Txt | CellFormat::Map, CellKind::Floor) => b'.',
        (CellFormat::Txt, CellKind::Wall) => b'#',
        (CellFormat::Txt, CellKind::Tunnel) => b'=',
        (CellFormat::Map, CellKind::Wall) => b'@',
        (CellFormat::Map, CellKind::Tunnel) => b'.',
        (CellFormat::Csv | CellFormat::Matrix, _) => b'0' + kind as u8,
    }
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
        let first = Cell::new(at.x / 2, at.y / 2);
        let last = Cell::new((at.x + 1) / 2, (at.y + 1) / 2);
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

    pub fn write(&self, format: CellFormat, progress: &Progress, out: Output) -> io::Result<()> {
        let Size { width, height } = self.size();
        let has_commas = matches!(format, CellFormat::Csv | CellFormat::Matrix);
        if format == CellFormat::Map {
            write!(out, "type octile\nheight {height}\nwidth {width}\nmap\n")?;
        }
        let step = if has_commas { 2 } else { 1 };
        let mut line = vec![b','; (width as usize - 1) * step + 1];
        for y in 0..height {
            progress.reach(y, height)?;
            for (place, x) in line.iter_mut().step_by(step).zip(0..) {
                *place = letter(format, self.kind(Cell::new(x, y)));
            }
            if format == CellFormat::Matrix {
                out.write_all(if y == 0 { b"[[" } else { b" [" })?;
                out.write_all(&line)?;
                out.write_all(if y == height - 1 { b"]]\n" } else { b"],\n" })?;
            } else {
                out.write_all(&line)?;
                out.write_all(b"\n")?;
            }
        }
        Ok(())
    }

    /// What the file does not hold, as warnings.
    pub fn losses(&self, format: ExportFormat) -> Vec<String> {
        let layout = self.layout;
        let mut losses = Vec::new();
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
        if format == ExportFormat::Map && tunnels > 0 {
            losses.push(format!(
                "map cannot hold tunnels, and writes {} as floor",
                count(tunnels, "tunnel cell")
            ));
        }
        losses
    }
}
