//! Turns the pointer's events into presses, drags and releases for the tool in hand.
//!
//! Events are taken one by one, because a whole fast stroke can fall between two frames. They are
//! read through the last frame's lens, which is the map that the user saw.

use egui::{Context, Event, PointerButton, Pos2};

use super::Canvas;
use super::press::press_at;
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{Camera, Lens, SURFACE_RIM};
use hedgerow_core::level::ShapeKind;
use hedgerow_document::document::{MapPoint, TileShape, Tool, Tools};

/// Whether the tool follows the pointer's whole way, and not only where it ends up.
fn is_freehand(tools: &Tools) -> bool {
    match tools.tool {
        _ if tools.is_pasting() => false,
        Tool::Brush | Tool::Eraser => true,
        Tool::Tile => tools.tiles.shape == TileShape::Brush,
        Tool::Room => tools.room_kind == ShapeKind::Painted,
        _ => false,
    }
}

/// This frame's moves, presses and releases, as far as they matter to the tool.
fn pointer_events(ctx: &Context, tools: &Tools) -> Vec<Event> {
    let mut events = Vec::new();
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::PointerMoved(_) => {
                if !is_freehand(tools) && matches!(events.last(), Some(Event::PointerMoved(_))) {
                    events.pop();
                }
                events.push(event);
            }
            Event::PointerButton { .. } => events.push(event),
            _ => {}
        }
    }
    events
}

/// Whether nothing else has a claim to the pointer.
fn is_free(ctx: &Context, cx: &ViewContext) -> bool {
    !Camera::has_pointer(ctx) && !cx.facts.has_dialog && !cx.facts.had_popup
}

impl Canvas {
    /// Returns whether a button went down on the canvas.
    pub(in crate::editor::views) fn read_pointer(
        &mut self,
        ctx: &Context,
        cx: &ViewContext,
    ) -> bool {
        let mut was_pressed = false;
        if let Some(lens) = self.lens
            && cx.facts.view.has_canvas()
        {
            for event in pointer_events(ctx, cx.tools()) {
                let was_held = self.held.is_some();
                self.follow_event(ctx, cx, &lens, event);
                was_pressed |= !was_held && self.held.is_some();
            }
            self.follow_hover(ctx, cx, &lens);
        }
        // The release may have happened while another view or tab was shown.
        if let Some(button) = self.held
            && !ctx.input(|input| input.pointer.button_down(button))
        {
            self.release(cx);
        }
        was_pressed
    }

    fn follow_event(&mut self, ctx: &Context, cx: &ViewContext, lens: &Lens, event: Event) {
        match event {
            Event::PointerMoved(point) => {
                let is_followed = cx.tools().follows_pointer() && self.is_under(ctx, lens, point);
                if self.held.is_some() || is_followed {
                    cx.send(Action::Drag(lens.spot_from_screen(point)));
                }
            }
            Event::PointerButton {
                pos,
                button: button @ (PointerButton::Primary | PointerButton::Secondary),
                pressed: true,
                modifiers,
            } if self.held.is_none() && is_free(ctx, cx) && self.is_under(ctx, lens, pos) => {
                self.held = Some(button);
                self.beacon = None;
                let spot = lens.spot_from_screen(pos);
                if cx.facts.is_choosing_cell {
                    cx.send(Action::RunUntil(spot.cell()));
                } else {
                    cx.send(Action::Press(press_at(lens, spot, button, modifiers)));
                }
            }
            Event::PointerButton {
                pos,
                button,
                pressed: false,
                ..
            } if self.held == Some(button) => {
                cx.send(Action::Drag(lens.spot_from_screen(pos)));
                self.release(cx);
            }
            _ => {}
        }
    }

    fn release(&mut self, cx: &ViewContext) {
        self.held = None;
        cx.send(Action::Release);
    }

    pub(super) fn follow_hover(&mut self, ctx: &Context, cx: &ViewContext, lens: &Lens) {
        self.pointer = ctx
            .input(|input| input.pointer.hover_pos())
            .filter(|&point| is_free(ctx, cx) && self.is_under(ctx, lens, point))
            .map(|point| lens.spot_from_screen(point));
        let is_on_map = |spot: &MapPoint| lens.size.contains(spot.cell());
        self.last_spot = self
            .pointer
            .filter(is_on_map)
            .or(self.last_spot.filter(is_on_map));
    }

    /// Whether the canvas is what lies under a point of the screen.
    fn is_under(&self, ctx: &Context, lens: &Lens, point: Pos2) -> bool {
        let is_covered = ctx
            .layer_id_at(point)
            .is_some_and(|layer| Some(layer) != self.layer);
        lens.rect.shrink(SURFACE_RIM).contains(point) && !is_covered
    }
}
