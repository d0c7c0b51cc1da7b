//! Hands the pointer's events to the tool in hand.

use egui::{Event, Modifiers, PointerButton, Pos2, Ui};

use super::{Lens, RIM};
use crate::document::{Press, Tool};
use crate::editor::Editor;
use crate::level::ShapeKind;

pub fn press_at(lens: &Lens, point: Pos2, button: PointerButton, held: Modifiers) -> Press {
    let erase = button == PointerButton::Secondary;
    Press {
        spot: lens.spot_from_screen(point),
        erase,
        shift: held.shift,
        alt: held.alt,
        reach: 8.0 / lens.cell,
    }
}

/// Events are taken one by one, because a whole fast stroke can fall between two frames.
pub fn follow(editor: &mut Editor, ui: &Ui, lens: &Lens, is_panning: bool) {
    let is_free = !is_panning && editor.dialogs.is_empty() && !editor.panels.had_popup;
    let is_over = |point| {
        lens.rect.shrink(RIM).contains(point)
            && ui
                .ctx()
                .layer_id_at(point)
                .is_none_or(|layer| layer == ui.layer_id())
    };
    let desk = &editor.desk;
    let is_freehand = !desk.is_pasting()
        && (matches!(desk.tool, Tool::Brush | Tool::Eraser)
            || desk.tool == Tool::Room && desk.room_kind == ShapeKind::Painted);
    let mut events = ui.input(|input| input.events.clone());
    events.retain(|event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. }));
    let mut events = events.into_iter().peekable();
    while let Some(event) = events.next() {
        match event {
            Event::PointerMoved(_)
                if !is_freehand && matches!(events.peek(), Some(Event::PointerMoved(_))) => {}
            Event::PointerMoved(point)
                if editor.canvas.held.is_some() || editor.desk.is_pasting() && is_over(point) =>
            {
                editor.with_tool(|desk, bench| desk.drag(bench, lens.spot_from_screen(point)));
            }
            Event::PointerButton {
                pos,
                button: button @ (PointerButton::Primary | PointerButton::Secondary),
                pressed: true,
                modifiers,
            } if is_free && is_over(pos) && editor.canvas.held.is_none() => {
                press(editor, press_at(lens, pos, button, modifiers));
                editor.canvas.held = Some(button);
            }
            Event::PointerButton {
                pos,
                button,
                pressed: false,
                ..
            } if editor.canvas.held == Some(button) => {
                editor.with_tool(|desk, bench| desk.drag(bench, lens.spot_from_screen(pos)));
                release(editor);
            }
            _ => {}
        }
    }
    // The release may have happened while another view was shown.
    if editor
        .canvas
        .held
        .is_some_and(|button| !ui.input(|input| input.pointer.button_down(button)))
    {
        release(editor);
    }
    let pointer = ui
        .input(|input| input.pointer.hover_pos())
        .filter(|&point| is_free && is_over(point));
    editor.canvas.pointer = pointer.map(|point| lens.spot_from_screen(point));
    let on_map = editor
        .canvas
        .pointer
        .filter(|spot| lens.size.contains(spot.cell()));
    editor.canvas.last_spot = on_map
        .or(editor.canvas.last_spot)
        .filter(|spot| lens.size.contains(spot.cell()));
}

fn press(editor: &mut Editor, press: Press) {
    editor.canvas.beacon = None;
    if editor.grow.is_choosing {
        return editor.run_until(press.spot.cell());
    }
    editor.grow.pause();
    editor.with_tool(|desk, bench| desk.press(bench, press));
    editor.panels.follow_tool(editor.desk.tool);
}

fn release(editor: &mut Editor) {
    editor.canvas.held = None;
    editor.desk.release(&mut editor.document);
}
