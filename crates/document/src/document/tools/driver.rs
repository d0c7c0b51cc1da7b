//! Turns presses, drags and releases into the gestures of the tool in hand.

use super::gestures::Gesture;
use super::input::ToolResult;
use super::{
    MapPoint, Press, Tool, ToolContext, Tools, doors, links, markers, painting, rooms, selecting,
    tiles, wires, zones,
};
use crate::document::{Document, EditLayer};
use hedgerow_core::level::Fault;

impl Tools {
    pub fn press(&mut self, context: &mut ToolContext, press: Press) -> ToolResult {
        if self.pasting.is_some() {
            return self.drop_paste(context, press);
        }
        if self.tracing.is_some() {
            return self.trace_to(context, press);
        }
        if self.gesture.is_some() {
            return Ok(());
        }
        context.document.finish();
        if let Some(aim) = self.aim.take() {
            return wires::choose(self, context, aim, press);
        }
        self.before = (self.picked.clone(), self.selection.clone());
        self.gesture = self.begin(context, press)?;
        self.drag(context, press.spot)
    }

    /// None if the press is all that there is to do.
    fn begin(&mut self, context: &mut ToolContext, press: Press) -> Result<Option<Gesture>, Fault> {
        let cell = press.spot.cell();
        self.drawn = None;
        let tool = if press.alt && self.tool != Tool::Tile {
            Tool::Pick
        } else {
            self.tool
        };
        if let Some(layer) = self.layer_of(tool) {
            self.layers.check(layer)?;
        }
        Ok(match tool {
            Tool::Pick => {
                self.pick_paint(context.level(), cell);
                None
            }
            Tool::Why => {
                let asks = !press.erase && context.level().size().contains(cell);
                self.asked = asks.then_some(press.spot);
                None
            }
            Tool::Select | Tool::Wand => Some(Gesture::Select(selecting::begin(
                self,
                context.generated,
                press,
            ))),
            Tool::Tile => tiles::begin(self, context, press)?
                .map(Box::new)
                .map(Gesture::Tile),
            Tool::Room => rooms::begin(self, context, press)?
                .map(Box::new)
                .map(Gesture::Room),
            Tool::Link => {
                links::begin(self, context, press)?.map(|link| Gesture::Link(Box::new(link)))
            }
            Tool::Door => doors::begin(self, context, press)?.map(Gesture::Door),
            Tool::Marker => markers::begin(self, context, press)?
                .map(Box::new)
                .map(Gesture::Marker),
            Tool::Zone => zones::begin(self, context, press)?
                .map(Box::new)
                .map(Gesture::Zone),
            Tool::Wire => wires::begin(self, context, press)?.map(Gesture::Wire),
            Tool::Brush | Tool::Eraser | Tool::Line | Tool::Shape | Tool::Fill => Some(
                Gesture::Paint(painting::begin(self, context.generated, press)),
            ),
        })
    }

    /// What a tool changes, if that is one layer.
    fn layer_of(&self, tool: Tool) -> Option<EditLayer> {
        match tool {
            Tool::Room | Tool::Link => Some(EditLayer::Rooms),
            Tool::Door => Some(EditLayer::Doors),
            Tool::Tile => Some(EditLayer::Tiles),
            Tool::Marker | Tool::Zone | Tool::Wire => Some(EditLayer::Markers),
            _ if tool.paints() => Some(self.material.layer()),
            _ => None,
        }
    }

    /// Follows the pointer, whether or not a button is down.
    pub fn drag(&mut self, context: &mut ToolContext, spot: MapPoint) -> ToolResult {
        if self.tracing.is_some() {
            return self.follow_with_trace(context, spot);
        }
        let Some(mut gesture) = self.gesture.take() else {
            return self.move_paste(context, Some(spot.cell()));
        };
        let outcome = match &mut gesture {
            Gesture::Paint(gesture) => gesture.reach(self, context, spot.cell()),
            Gesture::Tile(gesture) => gesture.reach(self, context, spot.cell()),
            Gesture::Select(gesture) => gesture.reach(self, context, spot.cell()),
            Gesture::Room(gesture) => gesture.reach(self, context, spot.cell()),
            Gesture::Link(gesture) => gesture.reach(self, context, spot),
            Gesture::Door(gesture) => gesture.reach(self, context, spot),
            Gesture::Marker(gesture) => gesture.reach(self, context, spot.cell()),
            Gesture::Zone(gesture) => gesture.reach(self, context, spot),
            Gesture::Wire(gesture) => {
                gesture.reach(context, spot);
                Ok(())
            }
        };
        self.gesture = Some(gesture);
        outcome
    }

    /// Commits exactly what the gesture has shown.
    pub fn release(&mut self, context: &mut ToolContext) -> ToolResult {
        self.let_go_of_trace();
        let Some(gesture) = self.gesture.take() else {
            return Ok(());
        };
        let mut outcome = Ok(());
        match gesture {
            Gesture::Paint(gesture) => self.last_point = gesture.last,
            Gesture::Tile(gesture) => {
                self.last_point = gesture.last;
                outcome = gesture.finish(self, context);
            }
            Gesture::Link(gesture) => outcome = gesture.draft(self, context),
            Gesture::Marker(gesture) => outcome = gesture.finish(self, context),
            Gesture::Wire(gesture) => outcome = gesture.finish(context),
            _ => {}
        }
        context.document.finish();
        outcome
    }

    /// Takes back the gesture or the paste that is going on. Returns whether there was one.
    pub fn cancel(&mut self, document: &mut Document) -> bool {
        let was_busy = self.is_busy();
        if was_busy {
            document.cancel();
            self.gesture = None;
            self.pasting = None;
            self.tracing = None;
            (self.picked, self.selection) = std::mem::take(&mut self.before);
        }
        self.aim.take().is_some() || was_busy
    }
}
