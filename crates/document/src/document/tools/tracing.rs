//! Drawing a path or a polygon, a click for each point. The whole line is one step of history.

use super::input::ToolResult;
use super::zones::{least_points, new_marker};
use super::{MapPoint, Press, ToolContext, Tools};
use crate::document::Picked;
use crate::document::edits::touch_ups::{self, MarkerSource};
use hedgerow_core::grid::Point;
use hedgerow_core::level::{MarkerFigure, MarkerShape};

impl Tools {
    /// The points so far of the path or the polygon that is being drawn.
    pub fn traced_points(&self) -> &[Point] {
        self.tracing.as_ref().map_or(&[], |tracing| &tracing.points)
    }

    /// Adds a point. A click on the last one, on a polygon's first, or with the right button ends the line.
    pub(super) fn trace_to(&mut self, context: &mut ToolContext, press: Press) -> ToolResult {
        let Some(tracing) = &mut self.tracing else {
            return Ok(());
        };
        let point = self.snap.point(press.spot.into(), self.zone_shape);
        let is_on = |end: Option<&Point>| {
            end.is_some_and(|&end| {
                end == point || end.distance(press.spot.into()) <= f64::from(press.reach) / 2.0
            })
        };
        let closes = self.zone_shape == MarkerShape::Polygon && is_on(tracing.points.first());
        if press.erase || closes || is_on(tracing.points.last()) {
            return self.finish_tracing(context);
        }
        tracing.points.push(point);
        self.follow_with_trace(context, press.spot)
    }

    /// Shows the line as it would be with a point at the pointer.
    pub(super) fn follow_with_trace(
        &mut self,
        context: &mut ToolContext,
        spot: MapPoint,
    ) -> ToolResult {
        if let Some(tracing) = &mut self.tracing {
            tracing.next = self.snap.point(spot.into(), self.zone_shape);
            let mut points = tracing.points.clone();
            points.push(tracing.next);
            points.dedup();
            return self.draft_line(context, &points);
        }
        Ok(())
    }

    /// A drag draws a straight piece, as two clicks would.
    pub(super) fn let_go_of_trace(&mut self) {
        if let Some(tracing) = &mut self.tracing
            && tracing.is_held
        {
            tracing.is_held = false;
            tracing.points.push(tracing.next);
            tracing.points.dedup();
        }
    }

    /// Keeps the points that were clicked, if there are enough of them.
    pub fn finish_tracing(&mut self, context: &mut ToolContext) -> ToolResult {
        let Some(tracing) = self.tracing.take() else {
            return Ok(());
        };
        if tracing.points.len() < least_points(self.zone_shape) {
            context.document.cancel();
            self.picked = Picked::Nothing;
            return Ok(());
        }
        let outcome = self.draft_line(context, &tracing.points);
        context.document.finish();
        outcome
    }

    fn draft_line(&mut self, context: &mut ToolContext, points: &[Point]) -> ToolResult {
        let from_first = points.iter().map(|&point| point - points[0]).collect();
        let figure = MarkerFigure::through(self.zone_shape, points[0], from_first);
        let marker = new_marker(self, figure, context.level().size());
        let label = if self.zone_shape.is_zone() {
            "Add zone"
        } else {
            "Add path"
        };
        let generated = context.generated;
        touch_ups::check_putting_down(context.level(), generated, &MarkerSource::New, &marker)?;
        context.redraft(label, |level| {
            self.picked = Picked::Marker(touch_ups::put_down(
                level,
                generated,
                &MarkerSource::New,
                marker,
            ))
        })
    }
}
