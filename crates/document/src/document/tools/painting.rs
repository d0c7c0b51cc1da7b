//! Brush, eraser, line, shape and fill.

use super::gestures::{Gesture, PaintGesture};
use super::input::ToolResult;
use super::{Press, Tool, ToolContext, Tools};
use crate::document::figures::stroke;
use crate::document::{EditLayer, How, Material, Region, signs};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{Generated, Layout};
use hedgerow_core::level::{Level, PaintMap, Text};

/// Past this many cells, a fill is only worked out when the button is down.
const MOST_CELLS_TO_FORESEE: usize = 512 * 512;

pub fn begin(tools: &Tools, generated: Option<&Generated>, press: Press) -> PaintGesture {
    let continues = press.shift && matches!(tools.tool, Tool::Brush | Tool::Eraser | Tool::Line);
    let erases = press.erase || tools.tool == Tool::Eraser;
    let from = match tools.last_point {
        Some(last_point) if continues => last_point,
        _ => press.spot.cell(),
    };
    PaintGesture {
        tool: tools.tool,
        material: if erases {
            tools.material.erased()
        } else {
            tools.material.clone()
        },
        layout: generated.map(|generated| generated.layout.clone()),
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

/// The connected cells that have the ground of one. Where none is painted, they end with its room.
fn same_ground(level: &Level, layout: Option<&Layout>, cell: Cell) -> Region {
    let size = level.size();
    if !size.contains(cell) {
        return Region::default();
    }
    let wanted = level.layers.ground().get(cell);
    let is_in_room =
        |other| layout.is_none_or(|layout| layout.node_at(other) == layout.node_at(cell));
    Region::flood(cell, size.height, |y| {
        let row = (0..size.width).map(|x| Cell::new(x, y));
        Region::runs_where(row, |other| {
            level.layers.ground().get(other) == wanted && (wanted.is_some() || is_in_room(other))
        })
    })
}

impl PaintGesture {
    /// What is painted when the pointer gets to a cell.
    fn region(&self, tools: &Tools, level: &Level, to: Cell) -> Region {
        let map = &level.layers.paint;
        let region = match self.tool {
            Tool::Line => stroke(self.from, to, tools.brush),
            Tool::Shape => tools
                .figure
                .region(Area::spanning(self.from, to), tools.brush),
            Tool::Fill if tools.selection.contains(to) => tools.selection.clone(),
            Tool::Fill if self.material.layer() == EditLayer::Ground => {
                same_ground(level, self.layout.as_deref(), to)
            }
            Tool::Fill => same_paint(map, to),
            _ => stroke(self.last.unwrap_or(self.from), to, tools.brush),
        };
        tools.mirror.reflect(&region, map.size())
    }

    pub fn reach(&mut self, tools: &Tools, context: &mut ToolContext, to: Cell) -> ToolResult {
        if self.last == Some(to) {
            return Ok(());
        }
        let (label, how) = match self.tool {
            Tool::Line => ("Line", How::Redraft),
            Tool::Shape => ("Shape", How::Redraft),
            Tool::Fill => ("Fill", How::Redraft),
            _ if self.material == self.material.erased() => ("Erase", How::Extend),
            _ => ("Paint", How::Extend),
        };
        let region = self.region(tools, context.document.settled(), to);
        self.last = Some(to);
        context
            .document
            .apply(label, how, |level| self.material.put(level, &region))
    }
}

impl Tools {
    /// Takes up what is uppermost on a cell: its sign, its ground or its paint.
    pub(super) fn pick_paint(&mut self, level: &Level, cell: Cell) {
        if let Some(sign) = signs::at(&level.layers, cell) {
            self.material = Material::Sign(sign);
        } else if let Some(ground) = level
            .layers
            .ground()
            .get(cell)
            .filter(|_| self.layers.shows(EditLayer::Ground))
        {
            self.take_ground(ground.clone());
        } else if let Some(paint) = level.layers.paint.get(cell) {
            self.material = Material::Paint(paint);
        }
        if matches!(self.tool, Tool::Pick | Tool::Eraser) {
            self.tool = Tool::Brush;
        }
    }

    pub fn take_ground(&mut self, ground: Text) {
        self.material = Material::Ground(ground.clone());
        self.ground = ground;
    }

    /// What a press would paint, and with what.
    pub fn foresee(
        &self,
        level: &Level,
        generated: Option<&Generated>,
        press: Press,
    ) -> Option<(Region, Material)> {
        let is_slow = self.tool == Tool::Fill && level.size().cells() > MOST_CELLS_TO_FORESEE;
        let is_free = self.layers.is_free(self.material.layer());
        if !self.tool.paints() || !is_free || self.is_busy() || press.alt || is_slow {
            return None;
        }
        let gesture = begin(self, generated, press);
        Some((
            gesture.region(self, level, press.spot.cell()),
            gesture.material,
        ))
    }

    /// The rectangle between the press and the pointer, while a line or a shape is dragged out.
    pub fn extent(&self) -> Option<Area> {
        let Some(Gesture::Paint(gesture)) = &self.gesture else {
            return None;
        };
        let spans = matches!(gesture.tool, Tool::Line | Tool::Shape);
        spans.then_some(Area::spanning(gesture.from, gesture.last?))
    }
}
