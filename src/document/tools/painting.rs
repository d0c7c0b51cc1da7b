//! Brush, eraser, line, shape and fill.

use super::{Bench, Desk, Outcome, Press, Tool};
use crate::document::edits::cells;
use crate::document::figures::stroke;
use crate::document::{How, Region};
use crate::grid::{Area, Cell};
use crate::level::{Paint, PaintMap};

/// Past this many cells, a fill is only worked out when the button is down.
const MOST_CELLS_TO_FORESEE: usize = 512 * 512;

pub struct Gesture {
    tool: Tool,
    paint: Paint,
    from: Cell,
    pub last: Option<Cell>,
}

pub fn begin(desk: &Desk, press: Press) -> Gesture {
    let continues = press.shift && matches!(desk.tool, Tool::Brush | Tool::Eraser | Tool::Line);
    Gesture {
        tool: desk.tool,
        paint: if press.erase || desk.tool == Tool::Eraser {
            Paint::Blank
        } else {
            desk.paint
        },
        from: desk
            .last_point
            .filter(|_| continues)
            .unwrap_or(press.spot.cell()),
        last: None,
    }
}

impl Gesture {
    /// What is painted when the pointer gets to a cell.
    fn region(&self, desk: &Desk, map: &PaintMap, to: Cell) -> Region {
        let region = match self.tool {
            Tool::Line => stroke(self.from, to, desk.brush),
            Tool::Shape => desk
                .figure
                .region(Area::spanning(self.from, to), desk.brush),
            Tool::Fill if desk.selection.contains(to) => desk.selection.clone(),
            Tool::Fill => map.get(to).map_or_else(Region::default, |old| {
                Region::flood(to, map.size().height, |y| {
                    Region::runs_where(map.row(y).iter(), |&paint| paint == old)
                })
            }),
            _ => stroke(self.last.unwrap_or(self.from), to, desk.brush),
        };
        desk.mirror.reflect(&region, map.size())
    }

    pub fn reach(&mut self, desk: &Desk, bench: &mut Bench, to: Cell) -> Outcome {
        if self.last == Some(to) {
            return Ok(());
        }
        let (label, how) = match self.tool {
            Tool::Line => ("Line", How::Redraft),
            Tool::Shape => ("Shape", How::Redraft),
            Tool::Fill => ("Fill", How::Redraft),
            _ => (
                if self.paint == Paint::Blank {
                    "Erase"
                } else {
                    "Paint"
                },
                How::Extend,
            ),
        };
        let region = self.region(desk, &bench.document.settled().paint, to);
        self.last = Some(to);
        bench.document.apply(label, how, |level| {
            cells::paint(&mut level.paint, &region, self.paint)
        })
    }
}

impl Desk {
    /// What a press would paint, and with which paint.
    pub fn foresee(&self, map: &PaintMap, press: Press) -> Option<(Region, Paint)> {
        let is_slow = self.tool == Tool::Fill && map.size().cells() > MOST_CELLS_TO_FORESEE;
        let gesture = (self.tool.paints() && !self.is_busy() && !press.alt && !is_slow)
            .then(|| begin(self, press))?;
        Some((gesture.region(self, map, press.spot.cell()), gesture.paint))
    }

    /// The rectangle between the press and the pointer, while a line or a shape is dragged out.
    pub fn extent(&self) -> Option<Area> {
        match &self.gesture {
            Some(super::Gesture::Paint(Gesture {
                tool: Tool::Line | Tool::Shape,
                from,
                last,
                ..
            })) => last.map(|last| Area::spanning(*from, last)),
            _ => None,
        }
    }
}
