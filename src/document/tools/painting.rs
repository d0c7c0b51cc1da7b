//! Brush, eraser, line, shape and fill.

use super::{Outcome, Press, Tool, ToolContext, Tools};
use crate::document::edits::cells;
use crate::document::figures::stroke;
use crate::document::{How, Region};
use crate::grid::{Area, Cell};
use crate::level::{Level, Paint, PaintMap};

/// Past this many cells, a fill is only worked out when the button is down.
const MOST_CELLS_TO_FORESEE: usize = 512 * 512;

pub struct Gesture {
    tool: Tool,
    paint: Paint,
    from: Cell,
    pub last: Option<Cell>,
}

pub fn begin(tools: &Tools, press: Press) -> Gesture {
    let continues = press.shift && matches!(tools.tool, Tool::Brush | Tool::Eraser | Tool::Line);
    let erases = press.erase || tools.tool == Tool::Eraser;
    let from = match tools.last_point {
        Some(last_point) if continues => last_point,
        _ => press.spot.cell(),
    };
    Gesture {
        tool: tools.tool,
        paint: if erases { Paint::Blank } else { tools.paint },
        from,
        last: None,
    }
}

/// The connected cells that have the paint of one.
pub fn same_paint(map: &PaintMap, cell: Cell) -> Region {
    let Some(wanted) = map.get(cell) else {
        return Region::default();
    };
    Region::flood(cell, map.size().height, |y| {
        Region::runs_where(map.row(y).iter(), |&paint| paint == wanted)
    })
}

impl Gesture {
    /// What is painted when the pointer gets to a cell.
    fn region(&self, tools: &Tools, map: &PaintMap, to: Cell) -> Region {
        let region = match self.tool {
            Tool::Line => stroke(self.from, to, tools.brush),
            Tool::Shape => tools
                .figure
                .region(Area::spanning(self.from, to), tools.brush),
            Tool::Fill if tools.selection.contains(to) => tools.selection.clone(),
            Tool::Fill => same_paint(map, to),
            _ => stroke(self.last.unwrap_or(self.from), to, tools.brush),
        };
        tools.mirror.reflect(&region, map.size())
    }

    pub fn reach(&mut self, tools: &Tools, context: &mut ToolContext, to: Cell) -> Outcome {
        if self.last == Some(to) {
            return Ok(());
        }
        let (label, how) = match self.tool {
            Tool::Line => ("Line", How::Redraft),
            Tool::Shape => ("Shape", How::Redraft),
            Tool::Fill => ("Fill", How::Redraft),
            _ if self.paint == Paint::Blank => ("Erase", How::Extend),
            _ => ("Paint", How::Extend),
        };
        let region = self.region(tools, &context.document.settled().paint, to);
        self.last = Some(to);
        context.document.apply(label, how, |level| {
            cells::paint(&mut level.paint, &region, self.paint)
        })
    }
}

impl Tools {
    /// Takes up the paint of a cell.
    pub(super) fn pick_paint(&mut self, level: &Level, cell: Cell) {
        if let Some(paint) = level.paint.get(cell) {
            self.paint = paint;
        }
        if matches!(self.tool, Tool::Pick | Tool::Eraser) {
            self.tool = Tool::Brush;
        }
    }

    /// What a press would paint, and with which paint.
    pub fn foresee(&self, map: &PaintMap, press: Press) -> Option<(Region, Paint)> {
        let is_slow = self.tool == Tool::Fill && map.size().cells() > MOST_CELLS_TO_FORESEE;
        if !self.tool.paints() || self.is_busy() || press.alt || is_slow {
            return None;
        }
        let gesture = begin(self, press);
        Some((gesture.region(self, map, press.spot.cell()), gesture.paint))
    }

    /// The rectangle between the press and the pointer, while a line or a shape is dragged out.
    pub fn extent(&self) -> Option<Area> {
        let Some(super::Gesture::Paint(gesture)) = &self.gesture else {
            return None;
        };
        let spans = matches!(gesture.tool, Tool::Line | Tool::Shape);
        spans.then_some(Area::spanning(gesture.from, gesture.last?))
    }
}
