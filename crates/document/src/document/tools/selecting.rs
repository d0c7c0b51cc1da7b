//! Selecting, and moving, turning and pasting what is selected.

use super::gestures::{Gesture, Pasting, SelectAim, SelectGesture};
use super::input::ToolResult;
use super::painting::same_paint;
use super::{MapPoint, Press, Tool, ToolContext, Tools};
use crate::document::edits::cells;
use crate::document::edits::lifted::Lifted;
use crate::document::{Clip, Region, Turn};
use hedgerow_core::grid::{Area, Cell, Mapping};
use hedgerow_core::layout::{Generated, Node};

pub fn begin(tools: &Tools, generated: Option<&Generated>, press: Press) -> SelectGesture {
    let from = press.spot.cell();
    let aim = if press.erase {
        SelectAim::Subtract
    } else if !press.shift && tools.selection.contains(from) {
        SelectAim::Move(Turn::default())
    } else {
        SelectAim::Add
    };
    let base = match aim {
        SelectAim::Add if !press.shift => Region::default(),
        _ => tools.selection.clone(),
    };
    SelectGesture {
        from,
        last: None,
        base,
        aim,
        generated: generated.cloned().map(Box::new),
    }
}

/// The connected cells that look like one: those of its room or tunnel, or the walls of its paint.
fn alike(context: &ToolContext, cell: Cell) -> Region {
    let map = &context.level().layers.paint;
    let layout = context.generated.map(|generated| &generated.layout);
    let Some(layout) = layout.filter(|layout| layout.size() == map.size()) else {
        return same_paint(map, cell);
    };
    let Some(wanted_paint) = map.get(cell) else {
        return Region::default();
    };
    let wanted = layout.node_at(cell);
    Region::flood(cell, map.size().height, |y| {
        let row = layout.nodes.row(y).iter().zip(map.row(y));
        Region::runs_where(row, |(&node, &paint)| {
            node == wanted && (node != Node::WALL || paint == wanted_paint)
        })
    })
}

impl SelectGesture {
    pub fn reach(&mut self, tools: &mut Tools, context: &mut ToolContext, to: Cell) -> ToolResult {
        if self.last.replace(to) == Some(to) {
            return Ok(());
        }
        let marked = || match tools.tool {
            Tool::Wand => alike(context, to),
            _ => Area::spanning(self.from, to)
                .intersection(context.level().size().area())
                .into(),
        };
        tools.selection = match self.aim {
            SelectAim::Add => self.base.with(&marked()),
            SelectAim::Subtract => self.base.without(&marked()),
            SelectAim::Move(turn) => {
                let by = (to.x - self.from.x, to.y - self.from.y);
                return tools.carry(context, self.generated.as_deref(), &self.base, by, turn);
            }
        };
        Ok(())
    }
}

impl Tools {
    fn carry(
        &mut self,
        context: &mut ToolContext,
        generated: Option<&Generated>,
        region: &Region,
        (dx, dy): (i32, i32),
        turn: Turn,
    ) -> ToolResult {
        let bounds = region.bounds();
        let size = context.level().size();
        let turned = turn.size(bounds.size());
        // Rounding towards zero, so that four quarter turns come back to the same place.
        let to = bounds.origin().moved(
            dx + (bounds.width() - turned.width) / 2,
            dy + (bounds.height() - turned.height) / 2,
        );
        let mapping = Mapping {
            from: bounds,
            to,
            turn,
        }
        .kept_on(size);
        let is_still = mapping.to == bounds.origin() && turn == Turn::default();
        context.redraft("Move", |level| {
            if !is_still {
                let lifted = Lifted::out_of(level, generated, region, &self.layers);
                cells::carry(level, region, mapping, &self.layers);
                lifted.lay(level, generated, mapping);
            }
        })?;
        self.selection = mapping.region(region).within(size.area());
        Ok(())
    }

    /// Flips or rotates what is being pasted or moved, or else the selection where it lies.
    pub fn turn(&mut self, context: &mut ToolContext, next: Turn) -> ToolResult {
        if let Some(pasting) = &mut self.pasting {
            pasting.turn = pasting.turn.then(next);
            return self.move_paste(context, None);
        }
        match &mut self.gesture {
            Some(Gesture::Select(SelectGesture {
                aim: SelectAim::Move(turn),
                last,
                from,
                ..
            })) => {
                *turn = turn.then(next);
                let to = last.take().unwrap_or(*from);
                self.drag(context, MapPoint::middle_of(to))
            }
            Some(_) => Ok(()),
            None if self.tool == Tool::Tile => {
                self.tiles.stamp.turn(next);
                Ok(())
            }
            None => self.shift_selection(context, (0, 0), next),
        }
    }

    /// Moves and turns the selection as one step.
    pub fn shift_selection(
        &mut self,
        context: &mut ToolContext,
        by: (i32, i32),
        turn: Turn,
    ) -> ToolResult {
        if self.selection.is_empty() || self.is_busy() {
            return Ok(());
        }
        context.document.finish();
        self.carry(
            context,
            context.generated,
            &self.selection.clone(),
            by,
            turn,
        )?;
        context.document.finish();
        Ok(())
    }

    pub fn begin_paste(
        &mut self,
        context: &mut ToolContext,
        mut clip: Clip,
        centre: Cell,
    ) -> ToolResult {
        self.cancel(context.document);
        context.document.finish();
        clip.fit_into(context.level());
        self.before = (self.picked.clone(), self.selection.clone());
        self.pasting = Some(Pasting {
            clip,
            centre,
            turn: Turn::default(),
        });
        self.move_paste(context, None)
    }

    /// Shows the paste around a cell, or anew where it is.
    pub(super) fn move_paste(&mut self, context: &mut ToolContext, to: Option<Cell>) -> ToolResult {
        let Some(pasting) = &mut self.pasting else {
            return Ok(());
        };
        match to {
            Some(to) if to == pasting.centre => return Ok(()),
            Some(to) => pasting.centre = to,
            None => {}
        }
        let mapping = Mapping::centred(pasting.clip.area(), pasting.centre, pasting.turn);
        self.selection = pasting
            .clip
            .region(mapping)
            .within(context.level().size().area());
        context.redraft("Paste", |level| {
            pasting.clip.paste(level, mapping, &self.layers)
        })
    }

    /// Puts the paste down. With Shift another follows, and the right button throws it away.
    pub(super) fn drop_paste(&mut self, context: &mut ToolContext, press: Press) -> ToolResult {
        if press.erase {
            self.cancel(context.document);
            return Ok(());
        }
        self.move_paste(context, Some(press.spot.cell()))?;
        context.document.finish();
        self.tool = Tool::Select;
        match &mut self.pasting {
            Some(pasting) if press.shift => pasting.clip.fit_into(context.level()),
            _ => self.pasting = None,
        }
        Ok(())
    }
}
